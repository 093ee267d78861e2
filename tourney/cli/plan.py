"""`tourney plan`"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from json import dumps
from pathlib import Path
from typing import Annotated, Any

import attrs
from cyclopts import Parameter
from rich.console import Console

from judging.stats.contrasts import MAX_ENTRANTS
from judging.stats.planning import BOTPRIZE_2014, MAX_ROUNDS, Comparison, habits, need
from judging.stats.power import USUAL_VARIATION, Variation
from judging.stats.results import DEFAULT_MARGIN
from judging.stats.study_planning import MAX_PARTICIPANTS, ClipStudy, plan_study
from judging.votes import Kind
from tourney.cli.shared.options import Json, require_within
from tourney.errors import InputError
from tourney.record.analysis.analyse import Analysis, analyse, check_share
from tourney.record.study.design import Design
from tourney.record.study.pilots import measured, suggested
from tourney.record.study.scoring import read_with_studies
from tourney.supervisor.settings import DEFAULT_ROUNDS
from tourney.terminal.results.plans import Aims, print_plan, print_study_plan
from tourney.terminal.text import say

_PANELS = (4, 6, 8, 12, 16, 24, 32, 48, 64)
_STUDIES = (12, 24, 48, 96, 192, 384)
_MAX_JUDGES = 10_000
_USUAL: Mapping[str, Any] = {
    **{name: attrs.fields_dict(Design)[name].default for name in ("clips", "pairs", "human_share", "votes_per_clip")},
    "bots": 2,
    "humans": 4,
    "rounds": DEFAULT_ROUNDS,
}


def _or_design(name: str) -> Parameter:
    return Parameter(show_default=f"the design's, or {_USUAL[name]}")


@Parameter(name="*", group="A study of clips")
@dataclass(frozen=True, kw_only=True)
class StudyFlags:
    """Any of these asks for the plan of a study, in which participants judge recorded clips.

    Parameters
    ----------
    participants
        Plan for this many, not counting those who will be excluded.
    clips
        How many clips each participant judges as human or bot.
    pairs
        In how many pairs of clips each participant picks the human.
    votes_per_clip
        How many participants see the same clip.
    human_share
        The share of the single clips that show a person.
    """

    participants: Annotated[int | None, Parameter(show_default="several numbers")] = None
    clips: Annotated[int | None, _or_design("clips")] = None
    pairs: Annotated[int | None, _or_design("pairs")] = None
    votes_per_clip: Annotated[int | None, _or_design("votes_per_clip")] = None
    human_share: Annotated[float | None, _or_design("human_share")] = None


def plan(
    *pilots: Path,
    precision: float = 0.15,
    margin: float = DEFAULT_MARGIN,
    difference: float = 0.2,
    bots: Annotated[int | None, Parameter(show_default="the pilot's, or 2")] = None,
    judges: Annotated[int | None, Parameter(show_default="several numbers of judges")] = None,
    rounds: Annotated[int | None, Parameter(show_default=f"{DEFAULT_ROUNDS}, or for clips the pilot's")] = None,
    study: StudyFlags | None = None,
    json: Json = False,
) -> None:
    """Work out how many judges and rounds, or participants and clips, you need to measure and compare bots.

    Parameters
    ----------
    pilots
        Tournament files, vote logs or studies that show how your judges vote. Without any, they vote like BotPrize
        2014's. A study's design (study.toml) is planned as it stands, even before it has votes.
    precision
        Half the width of the 95% interval that you want for humanness, the share of votes that call a bot human: 0.05
        means 5 percentage points either way.
    margin
        How near the humans' humanness a bot's must be to count as equivalent.
    difference
        The true difference in humanness between two bots that you want to be able to show.
    bots
        How many bots are compared with each other. More bots make more pairs to correct for.
    judges
        Plan for this many judges.
    rounds
        Also show what this many rounds give. For a study, the recorded rounds that its clips come from.
    """
    typed = {name: value for name, value in asdict(study or StudyFlags()).items() if value is not None}
    aims = Aims(precision, margin, difference)
    _check(aims, typed, bots, judges, rounds)
    console = Console(stderr=json)
    pilot = analyse(pilots, read=read_with_studies) if pilots else None
    (in_play, *on_clips), notes = _variations(pilot) if pilot else ([None] * 3, [])
    has_design, rehearsal = bool(pilot and pilot.studies), bool(pilot and pilot.results.rehearsal)
    if pilot and not (in_play or any(on_clips) or has_design or typed):
        raise InputError("not enough to plan from: a pilot needs two judges whose votes vary, on bots and on humans")
    for note in notes:
        say(console, note)

    # Where only clips are planned, the judges are the participants.
    plans_play = bool(judges and "participants" in typed) if typed else bool(in_play or not pilot)
    assumed = habits(pilot.votes, pilot.results.kinds) if pilot and in_play else BOTPRIZE_2014
    entrants = list(pilot.results.kinds.values()).count(Kind.BOT) if pilot else 0
    comparison = Comparison(difference, bots or max(entrants, 2), in_play or USUAL_VARIATION)
    played, panels = rounds or DEFAULT_ROUNDS, [judges] if judges else _PANELS
    needs = [need(assumed, size, played, precision, margin, comparison) for size in panels if plans_play]

    studies = []
    if typed or has_design or any(on_clips):
        settings = _study_settings(suggested(pilots, pilot) if pilot else {}, typed, bots, rounds)
        only = typed.get("participants") or judges
        sizes = [only] if only else sorted({*_STUDIES, settings.get("participants", _STUDIES[0])})
        for task in _tasks(settings):
            found = on_clips[task.paired] or on_clips[not task.paired] or in_play or USUAL_VARIATION
            studies.append(plan_study(task, found, sizes, difference, precision, margin))

    if json:
        asked = {"format": 1, "rehearsal": rehearsal, **attrs.asdict(aims), "rounds": played, "bots": comparison.bots}
        of_play = {"assumed": attrs.asdict(assumed), "variation": attrs.asdict(comparison.assumed)}
        plans = {"plans": list(map(attrs.asdict, needs)), "studies": list(map(attrs.asdict, studies))}
        print(dumps(asked | of_play | plans, indent=2))
        return
    if needs:
        print_plan(
            needs, assumed, played, aims, comparison.bots, console, from_pilot=bool(in_play), rehearsal=rehearsal
        )
    source = "clips" if any(on_clips) else "play" if in_play else ""
    for made in studies:
        print_study_plan(made, aims, console, pilot_votes_on=source, rehearsal=rehearsal)


def _check(aims: Aims, typed: Mapping[str, Any], bots: int | None, judges: int | None, rounds: int | None) -> None:
    for name, share in attrs.asdict(aims).items():
        check_share(f"--{name}", share)
    if judges is not None and not 2 <= judges <= _MAX_JUDGES:
        raise InputError(f"--judges is from 2 to {_MAX_JUDGES:,}, not {judges}: one judge gives no interval")
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise InputError(f"--rounds is from 1 to {MAX_ROUNDS}, not {rounds}")
    require_within("--bots", bots, 2, MAX_ENTRANTS)
    limits = {"participants": (2, MAX_PARTICIPANTS), "clips": (0, 200), "pairs": (0, 100), "human_share": (0, 0.9)}
    for name, value in typed.items():
        require_within(f"--{name.replace('_', '-')}", value, *limits.get(name, (1, MAX_PARTICIPANTS)))


def _variations(pilot: Analysis) -> tuple[list[Variation | None], list[str]]:
    """Of the pilot's votes in play, on one clip, and on two; and the notes on it."""
    tables = {"in play": pilot.votes, "on clips": pilot.clip_votes, "on pairs of clips": pilot.pair_votes}
    found = [measured(*each, pilot.results.kinds) for each in zip(pilot.panels, tables.values(), strict=True)]
    if not (pilot.first_person and any(player.gap for player in pilot.first_person.players)):
        found[0] = None
    unused = (
        where for (where, votes), assumed in zip(tables.items(), found, strict=True) if len(votes) and not assumed
    )
    return found, [*pilot.notes, *(f"warning: the pilot's votes {where} are too few to plan from" for where in unused)]


def _study_settings(
    of_pilot: Mapping[str, Any], typed: Mapping[str, Any], bots: int | None, rounds: int | None
) -> dict[str, Any]:
    """What is typed overrides the pilot's design, and that the usual one."""
    settings = {**_USUAL, "clips": 0 if "pairs" in typed else _USUAL["clips"], **of_pilot, **typed}
    if rounds and "clips_recorded" in settings:
        settings["clips_recorded"] = math.ceil(settings["clips_recorded"] * rounds / settings["rounds"])
    return settings | {"bots": bots or settings["bots"], "rounds": rounds or settings["rounds"]}


def _tasks(settings: Mapping[str, Any]) -> Iterator[ClipStudy]:
    if not settings["clips"] + settings["pairs"]:
        raise InputError("--clips and --pairs are both 0, so there is nothing to judge")
    shared = {name: settings[name] for name in ("bots", "humans", "human_share", "votes_per_clip", "rounds")}
    for paired, each in ((False, settings["clips"]), (True, settings["pairs"])):
        task = ClipStudy(paired, each, **shared, clips_recorded=settings.get("clips_recorded"))
        if each and task.on_humans == each:
            raise InputError(f"with a human share of {task.human_share:g}, none of the {each} clips shows a bot")
        if each:
            yield task
