"""Writes a new study: a commented design that fits its tournaments, with texts for consent and the debrief."""

import json
import math
import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from string import Template

import attrs

from judging.votes import Kind
from tourney.errors import InputError, already_exists
from tourney.files.versioned_json import check_writable
from tourney.record.storage.disk import as_write_error
from tourney.record.study.dealing import Dealer
from tourney.record.study.design import DESIGN_VERSION, EXPERIENCE, UNSCORED_SECONDS, Design, is_design
from tourney.record.study.storage import PRIVATE, RESULTS
from tourney.record.study.tournaments import Tournaments

_TEMPLATES = Path(__file__).parent / "templates"
_USUAL_LENGTHS = (30, 20, 10, 5)  # seconds, in order of preference
_FEWEST_CLIPS = 6  # for each participant, before shorter clips are tried
_SECONDS_TO_VOTE, _SECONDS_TO_READ = 10, 120


def write_new_study(files: Sequence[Path], out: Path, players: Sequence[str], clip_seconds: float | None) -> list[Path]:
    """With no `players`, it studies every entrant that has a clip. Gives the files that it wrote."""
    if not is_design(out):
        raise InputError(f"--out must end in .toml, by which other commands know a study, not {out}")
    texts = {name: out.with_name(f"{out.stem}-{name}.md") for name in ("consent", "debrief")}
    for path in (out, *texts.values()):
        check_writable(path)
    for path in (RESULTS.path(out), PRIVATE.path(out)):
        if path.exists():
            raise already_exists(path)
    design = _fitting_design(Tournaments(files), players, [clip_seconds] if clip_seconds else _USUAL_LENGTHS)
    values = attrs.asdict(design, recurse=False) | attrs.asdict(design.panel) | attrs.asdict(design.exclude)
    values |= {name: path.name for name, path in texts.items()} | attrs.asdict(EXPERIENCE)
    values |= {"tournaments": [_seen_from(out, file) for file in files], "version": DESIGN_VERSION}
    values |= {"seed": secrets.randbelow(10**6), "completion_code": secrets.token_hex(4).upper()}
    written = {key: json.dumps(value, ensure_ascii=False, default=str) for key, value in values.items()}
    with as_write_error(out):
        for name, path in texts.items():
            path.write_text(sample_text(name) + "\n", encoding="utf-8")
        out.write_text(Template(_template("study.toml")).substitute(written), encoding="utf-8")
    return [out, *texts.values()]


def sample_text(name: str) -> str:
    """Of "consent" or "debrief"."""
    return _template(f"{name}.md").strip()


def usual_minutes(design: Design) -> int:
    """A guess at how long a participant takes, until a pilot has measured it."""
    unscored = design.attention_checks + design.practice
    watching = design.clip_seconds * (design.clips + 2 * design.pairs)
    watching += min(design.clip_seconds, UNSCORED_SECONDS) * unscored
    return math.ceil((watching + _SECONDS_TO_VOTE * (design.clips + design.pairs + unscored) + _SECONDS_TO_READ) / 60)


def _fitting_design(tournaments: Tournaments, players: Sequence[str], lengths: Sequence[float]) -> Design:
    """The longest clips, and then the most, of which the tournaments have enough."""
    named, people = tournaments.cast(players)
    entrants = [name for name, kind in tournaments.kinds.items() if kind is Kind.BOT]
    if not people:
        raise InputError("no person played in those files, so there is nobody to compare the bots with")
    problem = None
    for seconds in lengths:
        usual = Design(("",), (), "", clip_seconds=seconds)
        clips = tournaments.clips(usual.clip_length)
        if not any(clips.values()):
            problem = f"nobody has a clip of {seconds:g} seconds. Only rounds in tourney's own arena can be shown"
            continue
        bots = named or [name for name in entrants if clips[name]]
        shown = (*bots, *(people if len(people) < len(tournaments.humans) else ()))
        for number in range(usual.clips, 1 if seconds == lengths[-1] else _FEWEST_CLIPS - 1, -1):
            design = attrs.evolve(usual, players=shown, clips=number, human_share=0.5 if len(bots) < 2 else 0.33)
            try:
                Dealer(design, clips, bots, people)
            except InputError as error:
                problem = str(error)
            else:
                return design
    raise InputError(f"cannot make a study of those files: {problem}")


def _seen_from(design_path: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(file.resolve(), design_path.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.resolve().as_posix()


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
