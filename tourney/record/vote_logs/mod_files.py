"""Joins the files of the BotPrize mod's XML log into one log. The mod begins a new file every three minutes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cmp_to_key
from itertools import chain
from pathlib import Path

import numpy as np

from tourney.errors import InputError
from tourney.plurals import count
from tourney.record.vote_logs.mod_xml import MatchPart, is_scores_file, is_xml_log, read_parts
from tourney.record.vote_logs.rows import LogRows, Numbering

_Pair = tuple[str, str]  # the aliases of a judge and a target


def mod_files(path: Path) -> list[Path]:
    """The mod's files in a folder, or the path itself if it is one of them."""
    try:
        found = list(path.iterdir()) if path.is_dir() else [path]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    return [file for file in found if is_scores_file(file) or is_xml_log(file)]


def in_order(files: Sequence[Path]) -> list[Path]:
    """Each file once, by the time in its name, with the scores last."""
    distinct = {file.resolve(): file for file in sorted(files, reverse=True)}
    return sorted(distinct.values(), key=lambda file: (is_scores_file(file), _opened(file), file))


def _opened(file: Path) -> list[int]:
    numbers = _numbers(file.name)
    return numbers[2::-1] + numbers[3:]  # a name begins with the day, month and year


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", text)]


def read_mod_rows(files: Sequence[Path], one_kind_a_name: bool) -> tuple[LogRows, list[str]]:
    """Of files that are `in_order`. Also gives notes on what was skipped or is missing."""
    matches, notes = defaultdict[tuple[str, str], list[MatchPart]](list), list[str]()
    logs = [file for file in files if not is_scores_file(file)]
    for file in logs:
        parts, is_cut_off = read_parts(file)
        if is_cut_off:
            notes.append(f"warning: {file.name} is cut off, so any tags after its last whole one are lost")
        for part in parts:
            matches[part.time.casefold(), part.level.casefold()].append(part)
    if not matches:
        why = "ends before it names its match" if logs else "holds a match's scores but no tags"
        raise InputError(f"{files[0]} {why}: give all the mod's files, or their folder")
    numbering, rows = Numbering(one_kind_a_name), list[tuple[int, ...]]()
    for key in sorted(matches, key=lambda key: (_numbers(key[0]), key)):
        parts = in_order_of_play(matches[key], notes)
        rows += chain.from_iterable(_as_numbers(part, numbering) for part in parts)
        notes += _on_gaps(parts)
    if skipped := len(files) - len(logs):
        notes.append(f"skipped {count(skipped, 'file')} of scores")
    return numbering.log(np.array(rows, np.int64), Counter()), notes


def in_order_of_play(parts: list[MatchPart], notes: list[str]) -> list[MatchPart]:
    """Of one match's parts, whose files are `in_order`. Adds a note for each copy that it leaves out."""
    return _as_played(_without_copies(parts, notes))


def _as_numbers(part: MatchPart, numbering: Numbering) -> Iterator[tuple[int, ...]]:
    for guess in part.guesses:
        try:
            yield numbering.row(part.level, part.time, guess.correct, guess.attempt, *guess.target, *guess.judge)
        except InputError as error:
            raise InputError(f"{part.path}: line {guess.line}: {error}") from error


def _without_copies(parts: list[MatchPart], notes: list[str]) -> list[MatchPart]:
    """A copy that was made during play has only the first tags of its original."""
    kept, by_first_tag = set[MatchPart](), defaultdict[object, list[MatchPart]](list)
    for part in sorted((part for part in parts if part.guesses), key=lambda part: -len(part.guesses)):
        alike = by_first_tag[part.guesses[0]]
        if original := next((each for each in alike if each.guesses[: len(part.guesses)] == part.guesses), None):
            notes.append(f"skipped {part.path.name}, whose tags are all in {original.path.name}")
        else:
            alike.append(part)
            kept.add(part)
    return [part for part in parts if part in kept]


def _attempts(part: MatchPart) -> Iterator[tuple[_Pair | None, int]]:
    """There is no pair if the mod did not know one of the two."""
    for guess in part.guesses:
        is_known = "unknown" not in (guess.judge[0], guess.target[0])
        yield (guess.judge[2], guess.target[2]) if is_known else None, (_numbers(guess.attempt) or [0])[0]


def _as_played(parts: list[MatchPart]) -> list[MatchPart]:
    """Attempts are counted on from file to file. Where they do not tell which is the earlier, the names decide."""
    latest = {part: {pair: attempt for pair, attempt in _attempts(part) if pair} for part in parts}

    def compare(one: MatchPart, other: MatchPart) -> int:
        a, b = latest[one], latest[other]
        return sum((a[pair] > b[pair]) - (a[pair] < b[pair]) for pair in a.keys() & b.keys())

    return sorted(parts, key=cmp_to_key(compare))


def _on_gaps(parts: list[MatchPart]) -> list[str]:
    """A missing file shows as attempts that were skipped. So do tags with an unknown player, which are allowed for."""
    seen, unknown = defaultdict[_Pair, set[int]](set), Counter[int]()
    for pair, attempt in chain.from_iterable(map(_attempts, parts)):
        if pair:
            seen[pair].add(attempt)
        else:
            unknown[attempt] += 1
    skipped = sum(max(attempts) - len(attempts - {0}) for attempts in seen.values())
    explained = sum(
        min(tags, sum(0 < attempt < max(attempts) and attempt not in attempts for attempts in seen.values()))
        for attempt, tags in unknown.items()
    )
    if skipped == explained:
        return []
    return [
        f"warning: {parts[0].level} at {parts[0].time} lacks at least {count(skipped - explained, 'tag')}, so some "
        "votes may be missing or out of date. Give every file of the match"
    ]
