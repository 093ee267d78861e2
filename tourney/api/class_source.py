"""Writes out a class of a notebook or script as a module, with the imports, definitions and values that it uses."""

import ast
import dis
import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from itertools import takewhile
from pathlib import PurePath
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


class NotCopyable(Exception):
    """Its text names what cannot be written as source."""


def is_importable(thing: Any) -> bool:
    module = getattr(thing, "__module__", "__main__")
    return module != "__main__" and getattr(sys.modules.get(module), getattr(thing, "__name__", ""), None) is thing


def module_text(kind: type) -> str:
    writer = _Writer(vars(sys.modules[kind.__module__]))
    writer.define(kind)
    while writer.used_later:
        writer.bind(writer.used_later.pop(0))
    return "\n\n".join(dict.fromkeys(writer.statements)) + "\n"


class _Writer:
    """`namespace` has the notebook's or script's variables."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.statements: list[str] = []
        self.used_later: list[str] = []  # by functions, when they are called
        self._namespace, self._bound, self._defined = namespace, set[str](), dict[str, Any]()

    def bind(self, dotted: str) -> None:
        """Gives a variable its present value. `dotted` is its name, with the attributes that are read from it."""
        name, *attributes = dotted.split(".")
        if name not in self._namespace or name.startswith("__"):
            return
        value = self._namespace[name]
        if isinstance(value, ModuleType):
            path = value.__name__
            self.statements.append(f"import {path}" + f" as {name}" * (name != path))
            while attributes and (path := f"{path}.{attributes.pop(0)}") in sys.modules:
                self.statements.append(f"import {path}")
        elif name not in self._bound:
            self._bound.add(name)
            if statement := self._import_of(name, value):
                self.statements.append(statement)
            else:
                self._assign(name, value)

    def define(self, thing: Any) -> str:
        """Adds the definition of a class or function, and gives its name."""
        name = thing.__name__
        if name not in self._defined:
            self._defined[name], text = thing, self._source(thing)
            for dotted, at_once in _globals_in(compile(text, name, "exec", dont_inherit=True)):
                may_be_called = isinstance(thing, FunctionType) and not isinstance(self._namespace.get(dotted), type)
                (self.bind if at_once or may_be_called else self.used_later.append)(dotted)
            self.statements.append(text)
            if type(thing) is type and not issubclass(thing, tuple):  # its attributes may have been set since
                for key, value in vars(thing).items():
                    own = getattr(value, "__qualname__", "").startswith(f"{name}.")
                    decorated = hasattr(value, "__get__") and not isinstance(value, FunctionType)
                    if not (own or decorated or key.startswith("__")):
                        self._assign(f"{name}.{key}", value)
        if self._defined[name] is not thing:
            raise NotCopyable(f"two different things named {name}")
        return str(name)

    def _import_of(self, name: str, value: Any) -> str | None:
        """The `from ... import` that gave a variable its value, if one did."""
        for node in _nodes_in(self._texts()):
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                module = getattr(node, "module", "")
                if (alias.asname or alias.name) == name and getattr(sys.modules.get(module), alias.name, self) is value:
                    return f"from {module} import {ast.unparse(alias)}"
        return None

    def _texts(self, file: str | None = None) -> list[str]:
        """Of a file, or else of the script, or else of the notebook's cells, the latest first."""
        file = file or self._namespace.get("__file__")
        return ["".join(linecache.getlines(file))] if file else self._namespace.get("In", [])[::-1]

    def _assign(self, target: str, value: Any) -> None:
        try:
            expression = self._expression(value)
        except (NotCopyable, RecursionError) as error:
            raise NotCopyable(
                f"{target}, which holds {error if isinstance(error, NotCopyable) else 'itself'}"
            ) from None
        if expression != target:
            self.statements.append(f"{target} = {expression}")

    def _expression(self, value: Any) -> str:
        kind = type(value)
        if value is None or kind in (bool, int, str, bytes, range):
            return repr(value)
        if kind is float:
            return repr(value) if np.isfinite(value) else f"float('{value}')"
        if kind in (list, tuple, set, frozenset, dict):
            items = list(map(self._expression, value.items() if kind is dict else value))
            listed = "".join(f"{item}, " for item in (sorted(items) if kind in (set, frozenset) else items))
            return f"({listed})" if kind is tuple else f"{kind.__name__}([{listed}])"
        if isinstance(value, Enum):
            return f"{self._expression(kind)}[{value.name!r}]"
        if isinstance(value, PurePath):
            return f"{self._expression(kind)}({str(value)!r})"
        if (kind is np.ndarray or isinstance(value, np.generic)) and value.dtype.kind in "biufU":
            return f"{self._expression(np.array)}({self._expression(value.tolist())}, {value.dtype.str!r})[()]"
        if is_importable(value):
            self.statements.append(f"import {value.__module__}")
            return f"{value.__module__}.{value.__name__}"
        if isinstance(value, type | FunctionType):
            return self.define(value)
        raise NotCopyable(f"an object of the class {kind.__name__}")

    def _source(self, thing: Any) -> str:
        """A notebook's class does not know its cell, but its methods do. Otherwise the latest of its name is taken."""
        members = [thing] if isinstance(thing, FunctionType) else vars(thing).values()
        own = (each for each in members if isinstance(each, FunctionType) and each.__globals__ is self._namespace)
        code = next((each.__code__ for each in own if each.__code__.co_qualname.split(".")[0] == thing.__name__), None)
        for node in _nodes_in(self._texts(code.co_filename if code else None)):
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == thing.__qualname__:
                first, last = min(each.lineno for each in (node, *node.decorator_list)), node.end_lineno or 0
                if not code or first <= code.co_firstlineno <= last:
                    return ast.unparse(node)
        raise NotCopyable(f"{thing.__name__}, which is not defined at the top level of a cell or script")


def _nodes_in(texts: list[str]) -> Iterator[ast.AST]:
    for text in texts:
        with suppress(SyntaxError):  # a cell that never ran
            for statement in ast.parse(text).body[::-1]:
                yield from ast.walk(statement)


def _globals_in(code: CodeType, at_once: bool = True) -> Iterator[tuple[str, bool]]:
    """Each as `name.attribute`, and whether it is read already when the definition runs."""
    stored, steps = set(), list(dis.get_instructions(code))
    for index, step in enumerate(steps):
        if step.opname == "STORE_NAME":
            stored.add(step.argval)
        elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval not in stored:
            read = takewhile(lambda each: each.opname in ("LOAD_ATTR", "LOAD_METHOD"), steps[index + 1 :])
            yield ".".join(each.argval for each in (step, *read)), at_once
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            waits = inner.co_flags & inspect.CO_OPTIMIZED and (inner.co_name[0] != "<" or inner.co_name == "<lambda>")
            yield from _globals_in(inner, at_once and not waits)
