"""How the tournament was played and scored, in enough detail to do it again."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from judging.votes import Kind, Rules
from tourney.agent.bot import COMMON_CYCLE, COMMON_SKILL
from tourney.gamedata.physics import FULL_TURN, GAME_SECONDS_PER_SECOND, TURN_RATE
from tourney.plurals import count
from tourney.record.analysis.analyse import Analysis
from tourney.record.facts import PlayerRecord
from tourney.record.stored_settings import recorded_damage
from tourney.report.document import Cell, Column, Document, Group
from tourney.report.file_data import FileData
from tourney.report.sections.rounds import RoundNames
from tourney.report.sections.study_methods import on_study, study_name
from tourney.report.wording import KINDS, NONE, listed, named

_RULES = {
    Rules.BOTPRIZE2012: "everyone fights everyone under an alias, and tags the others as human or bot. A tag does "
    "no harm and can be changed",
    Rules.CEC2011: "everyone fights everyone under an alias, and judges with the Link Gun. A right tag kills its "
    "target and earns 10 points, and a wrong one kills the judge and costs 10",
    Rules.DEATHMATCH: "everyone fights everyone, and nobody judges",
}
_PARAGRAPHS = (("votes", "intervals", "adjusted"), ("verdict", "prize"), ("contrasts",))


def add_methods(
    document: Document, analysis: Analysis, files: Sequence[Path], tournaments: Sequence[FileData], names: RoundNames
) -> None:
    recorded = {tournament.path: tournament for tournament in tournaments}
    logged = Counter(played.file for played in analysis.rounds)
    for study in analysis.studies:
        for paragraph in on_study(study, analysis):
            document.say(*paragraph)
    document.say(
        *(f"The rules are {each}: {_RULES[each]}." for each in dict.fromkeys(t.rules for t in tournaments)),
        *(
            _on_tournament(recorded[path], names.file(path))
            if path in recorded
            else f"The file {names.file(path)} is a BotPrize vote log of {count(logged[path], 'round')}."
            for path in files
        ),
        "A vote log records no play, seed or versions." if len(tournaments) < len(files) else "",
        "The files are pooled by player name." if len(files) > 1 else "",
        _renamed(analysis),
        _add_seats(document, tournaments, names, analysis.without_names),
    )
    notes = [f"{_without_folders(note, names, analysis).rstrip('.')}." for note in analysis.notes]
    document.say(*notes)
    document.cautions += [note for note in notes if "warning: " in note]
    methods = {key: text.replace("'", "’") for key, text in analysis.methods.items()}
    for keys in _PARAGRAPHS:
        document.say(*(methods.pop(key, "") for key in keys))
    document.say(_clips(analysis), *methods.values())
    made = listed(f"{package} {version(package)}" for package in ("tourney", "numpy", "scipy", "matplotlib"))
    method = f", by the method “{analysis.method}” and with a margin of {analysis.margin:g}" if analysis.method else ""
    document.say(f"This page was made with {made}{method}.")


def _on_tournament(tournament: FileData, name: str) -> str:
    settings, maps = tournament.settings, dict.fromkeys(attempt.map_name for attempt in tournament.scored)
    length = f" of {settings['minutes']:g} min" if isinstance(settings.get("minutes"), int | float) else ""
    planned = settings.get("rounds")
    short = f" (of {planned:,} planned)" if isinstance(planned, int) and planned > len(tournament.scored) else ""
    where = (
        "on an outside GameBots2004 server" if tournament.on_ut2004 else "in tourney’s own arena, which is not UT2004"
    )
    where += " with the BotPrize mod" if settings.get("botprize_mod") else ""
    versions = listed(f"{program} {number}" for program, number in tournament.versions.items())
    sentences = [
        f"The file {name}, begun on {tournament.created[:10]} with the id {tournament.id[:8]}, holds",
        f"{count(len(tournament.scored), 'round')}{length}{short}{f' on {listed(maps)}' if maps else ''}.",
        f"It was played {where}, with the seed {tournament.seed}, under {versions}.",
    ]
    if (damage := recorded_damage(settings)) is not None:
        sentences.append("Damage was not scaled." if damage == 1 else f"All damage was multiplied by {damage}.")
    if (shuffle := settings.get("shuffle_weapons")) is not None:
        sentences.append(f"The weapons’ damage was shuffled with the seed {shuffle}.")
    if tournament.merged:
        sentences.append(f"Tags were added from {listed(Path(log).name for log in tournament.merged)}.")
    return " ".join(sentences)


def _clips(analysis: Analysis) -> str:
    clips = {remark.clip for remark in analysis.reasons if remark.clip and not remark.in_study}
    lengths = sorted({round(length / GAME_SECONDS_PER_SECOND, 1) for _, length in clips})
    if not lengths:
        return ""
    which = "Outside the study, clips" if analysis.studies else "Clips"
    return (
        f"{which} lasted {listed(f'{length:g}' for length in lengths)} s. Each followed one player, without names "
        "or what any tag said. They were dealt evenly across the players, from the stretches in which the player "
        "both moved and fought, so time spent stuck or idle is under-represented."
    )


def _renamed(analysis: Analysis) -> str:
    pairs = ((analysis.without_names(name), row) for names in analysis.names.values() for name, row in names.items())
    changes = [f"{named(name)} as {named(row)}" for name, row in dict.fromkeys(pairs) if name != row]
    return f"These names are counted as another: {'; '.join(changes)}." if changes else ""


def _add_seats(
    document: Document, tournaments: Sequence[FileData], names: RoundNames, without_names: Callable[[str], str]
) -> str:
    if not tournaments:
        return ""
    groups = [
        Group(
            names.file(tournament.path) if len(tournaments) > 1 else "",
            [_seat(player, names.file(tournament.path), without_names) for player in tournament.players],
        )
        for tournament in tournaments
    ]
    columns = [
        Column("Player", "name"),
        Column("Kind", "word"),
        *(Column(t, "prose") for t in ("Program and options", "Grants")),
    ]
    caption = (
        "The seats. A grant is a departure from the common limits, which are an aiming skill of "
        f"{COMMON_SKILL:g}, a cycle of {COMMON_CYCLE:g} game seconds between updates, no refills of ammunition, "
        f"and turns of at most {TURN_RATE:g} units a game second, of which {FULL_TURN} make a circle."
    )
    label = document.table("seats", caption, columns, groups)
    granted = dict.fromkeys(p.name for r in tournaments for p in r.players if p.grants and p.kind is Kind.BOT)
    if not granted:
        return f"{label} lists the seats; no entrant had a grant."
    whose = listed(map(named, granted))
    document.cautions.append(f"Not every entrant played under the common limits: {whose} had grants ({label}).")
    return f"{label} lists the seats; {whose} played with grants."


def _seat(player: PlayerRecord, file: str, without_names: Callable[[str], str]) -> list[Cell]:
    # A person's options are their consent, which is not for publication.
    options = "" if player.kind is Kind.HUMAN else without_names(_pairs(player.options))
    program, grants = "" if player.kind is Kind.HUMAN else without_names(player.program), _pairs(player.grants)
    return [
        Cell(player.name, {"file": file, "name": player.name}),
        Cell(KINDS[player.kind], {"kind": player.kind}),
        Cell(
            f"{program} ({options})" if options else program or NONE,
            {"program": program, "options": options, "code": player.code, "setup": player.setup},
        ),
        Cell(grants or NONE, {"grants": grants}),
    ]


def _pairs(values: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in values.items()
        if value is not None
    )


def _without_folders(note: str, names: RoundNames, analysis: Analysis) -> str:
    studies = {Path(study.file): study_name(study, analysis) for study in analysis.studies}
    for path, title in (names.titles | studies).items():
        note = note.replace(str(path), title)
    return note
