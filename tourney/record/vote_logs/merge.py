"""Adds the BotPrize mod's vote log to the tournament that was played on its server."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import attrs

from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.editing import editing
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.record.vote_logs.mod_rounds import ModRounds
from tourney.record.vote_logs.reading import grouped, log_name, read_log
from tourney.record.vote_logs.rows import LoggedPlayer, LogRows

_Verdict = tuple[str, str, bool]  # judge, target, and whether it says human


@attrs.frozen
class _Row:
    attempt: int
    correct: bool
    target: LoggedPlayer
    judge: LoggedPlayer


@attrs.define
class MergeSummary:
    """What became of a log's rows. Tags are counted by round and judge, and the other rows by the reason.

    `notes` say which of its files were skipped, cut off or missing.
    """

    added: Counter[tuple[int, str]] = attrs.Factory(Counter)
    left_out: Counter[str] = attrs.Factory(Counter)
    notes: list[str] = attrs.Factory(list)


def merge_log(path: Path, *logs: Path) -> MergeSummary:
    """Adds all the tags that fit, or none on an error. `logs` are one CSV file, or the mod's files or their folder.

    A judge who has votes in a round already gets no more there, unless those came from a part of this log.
    """
    if len(groups := grouped(logs)) != 1:
        odd = f", which {groups[0][0]} is not" if groups else ""
        raise InputError(f"name one vote log to merge: a CSV file by itself, or else files of the mod's XML{odd}")
    (files,) = groups
    log = log_name(str(files[0]), len(files))
    with FactReader(path) as file:
        if not file.rules.judging:
            raise InputError(f"{path} was played under {file.rules} rules, which have no votes")
        if any(file.map_text(attempt) for attempt in file.attempts[:1]):
            raise InputError(f"{path} was played in our arena, which records its own tags")
    # Its names are our aliases, which go to a bot in one round and to a person in the next.
    rows, notes = read_log(files, one_kind_a_name=False)
    summary = MergeSummary(notes=notes)
    with editing(path) as db:
        with FactReader(path) as file:
            verdicts = _Matcher(file, summary.left_out).place(rows)
            if not verdicts:
                why = "; ".join(reason for reason, _ in summary.left_out.most_common(3)) or "it has no rows"
                raise InputError(f"no row of {log} belongs to this tournament: {why}")
            sources = {attempt.key: _sources(file, attempt) for attempt in file.attempts}
            attempts = {attempt.key: attempt for attempt in file.attempts}
            partial = [
                (key, judge) for key in verdicts for judge in _merged_in_part(file, attempts[key], verdicts[key])
            ]
        for key, judge in partial:
            db.execute("DELETE FROM tags WHERE attempt = ? AND judge = ?", (key, judge))
            db.execute("DELETE FROM merges WHERE attempt = ? AND judge = ?", (key, judge))
            del sources[key][judge]
        for key, placed in verdicts.items():
            attempt, taken = attempts[key], sources[key]
            for judge, target, says_human in placed:
                if judge in taken:
                    summary.left_out[f"{judge} has votes {taken[judge]} in round {attempt.round}"] += 1
                    continue
                # The log has no times. Of tags with one time, the later row is the later tag.
                tag = key, attempt.played or 0.0, judge, target, says_human
                db.execute("INSERT INTO tags VALUES (?, ?, ?, ?, ?)", tag)
                summary.added[attempt.round, judge] += 1
            judges = sorted({judge for judge, _, _ in placed} - taken.keys())
            name = log_name(files[0].name, len(files)).encode(errors="backslashreplace").decode()
            db.executemany("INSERT INTO merges VALUES (?, ?, ?)", [(key, judge, name) for judge in judges])
    return summary


def was_merged(path: Path, log: LogRows) -> bool:
    """Whether the tournament file holds tags from any log of these rounds."""
    with FactReader(path) as file:
        merged = {attempt.key for attempt in file.attempts if file.merged_judges(attempt)}
        return bool(merged and merged.intersection(_Matcher(file, Counter()).place(log)))


def _merged_in_part(file: FactReader, attempt: Attempt, placed: Sequence[_Verdict]) -> list[str]:
    """The judges whose merged tags are some of these but not all, as when a file of the match was missing."""
    had = Counter((tag.judge, tag.target, tag.says_human) for tag in file.tags(attempt))
    gain, lose = ({judge for judge, _, _ in tags} for tags in (Counter(placed) - had, had - Counter(placed)))
    return [judge for judge in file.merged_judges(attempt) if judge in gain - lose]


def _sources(file: FactReader, attempt: Attempt) -> dict[str, str]:
    merged = {judge: f"from {log}" for judge, log in file.merged_judges(attempt).items()}
    return {tag.judge: "by ballot" for tag in file.tags(attempt)} | merged


class _Matcher:
    """Finds the round of each row. Players join under that round's aliases, so it must be on the map and have both."""

    def __init__(self, file: FactReader, left_out: Counter[str]) -> None:
        self._attempts, self._left_out = file.attempts, left_out
        self._mod_rounds = ModRounds(file) if file.settings.get("botprize_mod") else None
        kinds = {player.name: Kind.BOT if player.kind is Kind.STAND_IN else player.kind for player in file.players}
        self._by_alias: dict[int, dict[tuple[str, Kind | None], str]] = {
            attempt.key: {(plain_name(alias), kinds.get(name)): name for name, alias in attempt.aliases.items()}
            for attempt in file.attempts
        }

    def place(self, log: LogRows) -> dict[int, list[_Verdict]]:
        """The verdicts of each attempt, in the order in which they were given."""
        by_log_round: dict[int, list[_Row]] = defaultdict(list)
        for number, attempt, correct, target, judge in log.rows.tolist():
            row = _Row(attempt, bool(correct), log.players[target], log.players[judge])
            if row.judge.kind and row.target.kind:
                by_log_round[number].append(row)
            else:
                self._left_out["the mod did not know one of the players"] += 1
        verdicts: dict[int, list[_Verdict]] = defaultdict(list)
        for number, rows in by_log_round.items():
            # Whoever joins again has a new alias, under which the attempts begin afresh.
            pairs = {pair: at for at, pair in enumerate(dict.fromkeys((row.judge, row.target) for row in rows))}
            rows.sort(key=lambda row: (pairs[row.judge, row.target] if self._mod_rounds else 0, row.attempt))
            for key, placed in self._place_rows(*log.rounds[number], rows).items():
                verdicts[key] += placed
        return verdicts

    def _place_rows(self, level: str, time: str, rows: list[_Row]) -> dict[int, list[_Verdict]]:
        """For rows with one map and time. They can span rounds that had no map change between them."""
        title = f"{level} at {time}"
        on_the_map = [each for each in self._attempts if each.map_name.casefold() == level.casefold()]
        if self._mod_rounds and on_the_map:
            return self._place_by_the_mods_aliases(self._mod_rounds, title, rows, on_the_map)
        readings = {attempt.key: [self._read(row, attempt) for row in rows] for attempt in on_the_map}
        placed: dict[int, list[_Verdict]] = {}
        rest = set(range(len(rows)))
        while fits := {key: fit for key, read in readings.items() if (fit := {at for at in rest if read[at]})}:
            best = max(fits, key=lambda key: len(fits[key]))
            if len(tied := [each.round for each in on_the_map if fits.get(each.key) == fits[best]]) > 1:
                self._left_out[f"{title} fits rounds {' and '.join(map(str, tied))} equally well"] += len(rows)
                return {}
            placed[best] = [verdict for at in sorted(fits[best]) if (verdict := readings[best][at])]
            rest -= fits[best]
        # Aliases recur, so a few rows of another tournament's match can fit by chance.
        if len(rest) >= len(rows) / 2:
            why = "has other players than the rounds on that map" if on_the_map else "is on a map that was not played"
            self._left_out[f"{title} {why}"] += len(rows)
            return {}
        if rest:
            self._left_out[f"a player in {title} had no seat"] += len(rest)
        return placed

    def _place_by_the_mods_aliases(
        self, rounds: ModRounds, title: str, rows: list[_Row], on_the_map: list[Attempt]
    ) -> dict[int, list[_Verdict]]:
        placed: dict[int, list[_Verdict]] = defaultdict(list)
        attempts = rounds.attempts_of([(row.judge, row.target) for row in rows], on_the_map)
        for row, attempt in zip(rows, attempts, strict=True):
            if attempt is None:
                self._left_out[f"{title} has other players than the rounds on that map"] += 1
            elif verdict := self._read(row, attempt):
                placed[attempt.key].append(verdict)
            else:
                self._left_out[f"a player in {title} had no seat"] += 1
        return placed

    def _read(self, row: _Row, attempt: Attempt) -> _Verdict | None:
        judge, target = self._real_name(row.judge, attempt), self._real_name(row.target, attempt)
        if judge is None or target is None or judge == target:
            return None
        return judge, target, row.correct == (row.target.kind is Kind.HUMAN)

    def _real_name(self, player: LoggedPlayer, attempt: Attempt) -> str | None:
        """The mod logs the name with which a player joined, and an alias of its own if it gave one."""
        if self._mod_rounds:
            return self._mod_rounds.name_of(player, attempt)
        by_alias_and_kind = self._by_alias[attempt.key]
        by_name, by_alias = (
            by_alias_and_kind.get((plain_name(text), player.kind)) for text in (player.name, player.alias)
        )
        return by_name or by_alias
