"""Lets compiled code call a Python function, which becomes machine code only as part of its caller.

numba's own `register_jitable` optimises each function and makes machine code of it, along with all that it calls.
With calls ten deep, that would compile most of the engine many times.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any

from numba import types
from numba.core import codegen, compiler
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer, infer_global
from numba.extending import lower_builtin


class _Unfinished(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A library of LLVM code that is neither optimised nor turned into machine code, only linked into callers."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def register_subroutine(function: Callable[..., Any], options: Mapping[str, Any]) -> None:
    """Arguments must be given by position. `options` are those of `numba.njit`."""

    @functools.cache
    def lowered(arguments: tuple[Any, ...]) -> Any:
        flags, context = compiler.Flags(), cpu_target.target_context
        cpu_target.options.parse_as_flags(flags, {**options, "nopython": True, "no_cpython_wrapper": True})
        flags.no_compile = True
        library = _Unfinished(context.codegen(), function.__name__)
        return compiler.compile_extra(cpu_target.typing_context, context, function, arguments, None, flags, {}, library)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        """Gives numba the function's signature for the types of a call's arguments."""

        key = staticmethod(function)

        def generic(self, arguments: tuple[Any, ...], named: Mapping[str, Any]) -> Any:
            return None if named else lowered(tuple(map(types.unliteral, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = lowered(tuple(signature.args))
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, values)

    infer_global(function, types.Function(infer(Typing)))
    lower_builtin(function, types.VarArg(types.Any))(call)
