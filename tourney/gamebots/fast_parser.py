"""Reads a line in one step if it is spelled as we would write it, which nearly all lines in play are.

Each kind of line gets one regular expression and one function, generated as attrs generates `__init__`.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from tourney.gamebots import values

Field = tuple[str, Callable[[str], Any], Any]  # its wire name, its reader and its default

_TEXT = r"([^}]+)"
_REAL = r"(-?[0-9]{1,9}(?:\.[0-9]*)?)"  # few enough digits to be in range
# For each reader, the texts that need no care and an expression of their groups that gives the same value.
_PLAIN: dict[Callable[[str], Any], tuple[str, str]] = {
    str: (_TEXT, "{0}"),
    values.read_ref: (_TEXT, "None if {0} == 'None' else {0}"),
    values.read_flag: ("(True|False)", "{0} == 'True'"),
    values.read_integer: ("(-?[0-9]{1,9})", "int({0})"),
    values.read_real: (_REAL, "float({0})"),
    values.read_triple: (f"{_REAL},{_REAL},{_REAL}", "float({0}), float({1}), float({2})"),
}


def make_fast_parser(kind: type, word: str, fields: Sequence[Field]) -> Callable[[str], Any]:
    """A function that gives the line as a `kind`, or None if it has to be read by the general parser."""
    pattern, groups, arguments = re.escape(word), list[str](), []
    for index, (name, reader, _) in enumerate(fields):
        texts, expression = _PLAIN[reader]
        own = [f"text{index}_{part}" for part in range(re.compile(texts).groups)]
        pattern += rf"(?: \{{{name} {texts}\}}|)"  # the empty alternative is quicker than a question mark
        groups += own
        arguments.append(f"defaults[{index}] if {own[0]} is None else ({expression.format(*own)})")
    scope: dict[str, Any] = {
        "kind": kind,
        "match": re.compile(pattern).fullmatch,
        "defaults": [default for _, _, default in fields],
    }
    source = f"""
def read(line):
    if found := match(line):
        [{", ".join(groups)}] = found.groups()
        return kind({", ".join(arguments)})
"""
    exec(compile(source, f"<fast parser for {word}>", "exec"), scope)
    return scope["read"]
