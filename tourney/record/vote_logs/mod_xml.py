"""Reads one file of the BotPrize mod's XML log.

No XML parser accepts it, since the mod escapes nothing and often leaves out the closing tag. So a value ends only where
the rest of its element follows.
"""

import codecs
import re
from pathlib import Path

import attrs

from tourney.errors import InputError
from tourney.files.text import read_bytes

MAX_FILE_BYTES = 100_000_000  # three minutes of tags

_VALUE = r'"((?:(?!"\s+alias\s*=).){0,200}?)"'
_NAME = r'"((?:(?!<guess correct).){0,200}?)"'  # a player can type anything


def _element(tag: str, *keys: str) -> str:
    return f"<{tag}" + "".join(rf"\s+{key}\s*=\s*{_NAME if key == 'name' else _VALUE}" for key in keys) + r"\s*"


def _player(role: str) -> str:
    # The group is atomic, so that a damaged element fails at once.
    return rf"\s*(?>{_element(role, 'type', 'name', 'alias', 'skill')}(?:>\s*</{role}>|/>))"


_ROOT = re.compile(_element("match_data", "level", "time") + "/?>")
_GUESS = re.compile(
    rf"(?>{_element('guess', 'correct', 'attempt')}>){_player('player')}{_player('guesser')}\s*</guess>"
)
_FILLER = re.compile(r"(?:\s+|<\?[^>]*>|<!--.*?-->|</match_data>)*+", re.DOTALL)
_SCORE = re.compile(rb".* score -?[\d.]+\s*")


@attrs.frozen
class Guess:
    """One tag as the mod logs it. The `target` and the `judge` are each a type, a name and an alias."""

    correct: str
    attempt: str
    target: tuple[str, str, str]
    judge: tuple[str, str, str]
    line: int = attrs.field(eq=False)
    skills: tuple[str, str] = attrs.field(eq=False)  # the target's and the judge's


@attrs.frozen(eq=False)
class MatchPart:
    """The tags of some three minutes of the match that began at `time`."""

    path: Path
    level: str
    time: str
    guesses: list[Guess] = attrs.Factory(list)


def is_xml_log(path: Path) -> bool:
    """Goes by the content, but by the name if the server stopped before it had written enough."""
    if (head := _head(path)) is None:
        return False
    head = head.replace(b"\0", b"").lstrip(codecs.BOM_UTF8 + codecs.BOM_UTF16 + b" \t\r\n")
    if head.startswith(b"<") and b"<match_data" in head:
        return True
    return path.name.casefold().startswith("botprize") and head[:1] in (b"", b"<")


def is_scores_file(path: Path) -> bool:
    """The mod writes one beside the log when a match ends. It holds no tags."""
    head = _head(path) if ".scores" in path.name.casefold() else None
    return head is not None and all(map(_SCORE.fullmatch, head.strip().splitlines()[:1]))


def _head(path: Path) -> bytes | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return file.read(1000)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_parts(path: Path) -> tuple[list[MatchPart], bool]:
    """Also says whether the file is cut off inside an element. It has one part, unless files were joined."""
    text, parts = _text(path), list[MatchPart]()
    start, end, line = 0, 0, 1
    while filler := _FILLER.match(text, end):
        line, start = line + text.count("\n", start, filler.end()), filler.end()
        if parts and (found := _GUESS.match(text, start)):
            correct, attempt, kind, name, alias, skill, by_kind, by_name, by_alias, by_skill = found.groups()
            target, judge = (kind, name, alias), (by_kind, by_name, by_alias)
            parts[-1].guesses.append(Guess(correct, attempt, target, judge, line, (skill, by_skill)))
        elif found := _ROOT.match(text, start):
            parts.append(MatchPart(path, found[1].strip(), found[2].strip()))
        else:
            break
        end = found.end()
    rest = text[start:]
    if "</guess>" in rest or "</match_data>" in rest or rest.count("<guess ") > 1:
        expected = "a guess with its player and guesser" if parts else "match_data with its level and time"
        raise InputError(f"{path}: line {line}: expected {expected}, as the mod writes it, but found {rest[:60]!r}")
    return parts, not parts or not "</match_data>".startswith(rest.rstrip("\0"))


def _text(path: Path) -> str:
    content = read_bytes(path, MAX_FILE_BYTES)
    text = content.removeprefix(codecs.BOM_UTF8).decode("iso-8859-1")
    says_unicode = content.startswith(codecs.BOM_UTF8) or re.match(r"<\?xml[^>]*utf-", text, re.IGNORECASE)
    if "<\0" in text[:4] or (says_unicode and not text.isascii()):
        raise InputError(f"{path} was saved again in another encoding: use the mod's own file, which is ISO-8859-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")
