"""A study's results as tables, and the organiser's list of ids. Only that list has the panel's ids."""

from collections.abc import Iterator
from datetime import datetime

from judging.votes import Kind
from tourney.files.csv_tables import inert
from tourney.record.clips import Clip
from tourney.record.export import Row
from tourney.record.privacy.pseudonyms import NameRemover, pseudonyms
from tourney.record.study.facts import Participant, Stage, Task, Vote
from tourney.record.study.panel_ids import read_ids
from tourney.record.study.reader import Study

_CLIP = ("target", "target_kind", "tournament", "round", "start", "length")
_VOTE = ("confidence", "reason", "time", "response_seconds", "watched_seconds", "frame_rate")
_PROGRESS = ("stage", "votes", "failed_checks", "excluded_by", "consented", "minutes")


class StudyTables:
    """Gives the rows of each table, header first. The excluded are in them all, and marked."""

    def __init__(self, study: Study, anonymise: bool = False) -> None:
        self._study, self._kinds, self._excluded = study, study.tournaments.kinds, study.excluded()
        people = [name for name, kind in self._kinds.items() if kind is Kind.HUMAN]
        programs = self._kinds.keys() - people
        self._new_names = pseudonyms(people if anonymise else (), programs)
        self._without_names = NameRemover(self._new_names, programs)

    def by_name(self) -> dict[str, Iterator[Row]]:
        return {
            "participants": self._participants(),
            "clip_votes": self._votes(Task.SINGLE, _CLIP, ("human", "bot")),
            "pair_votes": self._votes(Task.PAIR, [f"{s}_{c}" for s in "ab" for c in _CLIP], ("a", "b")),
            "attention_checks": self._checks(),
            "design_changes": self._changes(),
        }

    def ids(self) -> Iterator[Row]:
        ids = {each.participant: each for each in read_ids(self._study.path).values()}
        more = list(dict.fromkeys(name for each in ids.values() for name in each.parameters))
        yield "id", "participant", "finished", "passed_checks", *_PROGRESS, *map(inert, more)
        for who in self._study.participants:
            if given := ids.get(who.name):
                marks = int(who.stage is Stage.FINISHED), int(self._study.passed_checks(who))
                parameters = (inert(given.parameters.get(name)) for name in more)
                yield inert(given.id), who.name, *marks, *self._progress(who), *parameters

    def _participants(self) -> Iterator[Row]:
        people = self._study.participants
        questions = list(dict.fromkeys(name for who in people for name in who.answers))
        yield "participant", *_PROGRESS, "device", "design", *(f"answer_{name}" for name in questions)
        for who in people:
            answers = (self._text(who.answers.get(name, "")) for name in questions)
            yield who.name, *self._progress(who), who.device, who.design, *answers

    def _progress(self, who: Participant) -> Row:
        rules = " ".join(self._excluded.get(who.name, ()))
        return who.stage, len(who.judged), who.failed_checks, rules, _time(who.consented), round(who.minutes, 1)

    def _votes(self, task: Task, clips: Row, words: tuple[str, str]) -> Iterator[Row]:
        yield "participant", "position", *clips, "says", "correct", *_VOTE, "excluded", "synthetic"
        for each in self._study.votes(task):
            shown = (cell for clip in each.clips for cell in self._clip(clip))
            verdict = words[not each.vote.says_human], int(each.right)
            synthetic = self._study.tournaments.rehearsal or Kind.STAND_IN in map(self._kinds.get, each.players)
            marks = int(each.participant in self._excluded), int(synthetic)
            yield each.participant, each.position, *shown, *verdict, *self._vote(each.vote), *marks

    def _checks(self) -> Iterator[Row]:
        yield "participant", "position", "asked_for", "asked_confidence", "says", "passed", *_VOTE
        for who in self._study.participants:
            for position, trial in who.trials.items():
                if trial.asks_for and trial.vote:
                    asked, said = ("human" if each else "bot" for each in (trial.asks_for[0], trial.vote.says_human))
                    outcome = asked, trial.asks_for[1], said, int(not trial.failed)
                    yield who.name, position, *outcome, *self._vote(trial.vote)

    def _changes(self) -> Iterator[Row]:
        yield "time", "votes_before", "setting", "change"
        for change in self._study.changes:
            yield _time(change.at), change.votes_before, change.setting, inert(str(change))

    def _clip(self, clip: Clip) -> Row:
        file, player = self._study.tournaments.files[clip.tournament], self._study.tournaments.player(clip)
        name = inert(self._new_names.get(player, player))
        return name, self._kinds[player], inert(file.path.name), file.rounds[clip.attempt], clip.start, clip.length

    def _vote(self, vote: Vote) -> Row:
        measured = vote.response_seconds, vote.watched_seconds, vote.frame_rate
        return vote.confidence, self._text(vote.reason), _time(vote.at), *measured

    def _text(self, text: str) -> str:
        return inert(self._without_names(text))


def _time(time: datetime) -> str:
    return time.isoformat(timespec="seconds")
