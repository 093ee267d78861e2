"""`tourney study`"""

import csv
import shlex
import sys
from pathlib import Path
from typing import Annotated, Literal

import trio
from cyclopts import App, Parameter
from rich.console import Console

from tourney.addresses import Hosting
from tourney.cli.shared.options import NO_FLAGS, Flags, flags_from, require_within
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.plurals import count
from tourney.record.study.design import LONGEST_CLIP, SHORTEST_CLIP, Design, load_design
from tourney.record.study.export import StudyTables
from tourney.record.study.facts import Stage
from tourney.record.study.panel_ids import read_ids
from tourney.record.study.reader import Study
from tourney.record.study.storage import PRIVATE
from tourney.record.study.template import sample_text, usual_minutes, write_new_study
from tourney.terminal.stopping import stop_signals
from tourney.terminal.study_status import print_status, print_warnings
from tourney.terminal.text import say
from tourney.web.links import read_links, serving_at_kept_links
from tourney.web.server import Site
from tourney.web.study.serving import open_study

app = App(name="study", help="Have participants from a panel judge clips over the internet.")


@app.command
def new(
    *files: Path,
    out: Path = Path("study.toml"),
    players: Annotated[str | None, Parameter(show_default="every entrant")] = None,
    clip_seconds: Annotated[float | None, Parameter(show_default="30, or less if play is short")] = None,
) -> None:
    """Write a study's design, with texts for consent and the debrief.

    Parameters
    ----------
    files
        The tournament files to cut clips from.
    out
        The design to write. Nothing is overwritten.
    players
        The bots to study, with commas between.
    clip_seconds
        The length of a clip, 5 to 300.
    """
    if not files:
        raise InputError("name the tournament files to cut clips from, as in `tourney study new evening.db`")
    require_within("--clip-seconds", clip_seconds, SHORTEST_CLIP, LONGEST_CLIP)
    names = [name.strip() for name in (players or "").split(",") if name.strip()]
    console, written = Console(), write_new_study(files, out, names, clip_seconds)
    say(console, f"Wrote {', '.join(map(str, written))}")
    say(console, f"It studies {', '.join((design := load_design(out)).players)}. {_summary(design)}")
    say(console, f"To see how many participants you need: tourney plan {shlex.quote(str(out))}")
    say(console, f"Edit the files, and try it with: tourney study serve {shlex.quote(str(out))}", "bold")


@app.command
@flags_from(Hosting)
def serve(design: Path, /, *, flags: Flags = NO_FLAGS) -> None:
    """Run a study until Ctrl-C. Started again, it goes on at the same link.

    Parameters
    ----------
    design
        The study's design, from `tourney study new`.
    """
    trio.run(_serve, console := Console(), design, structure(dict(flags), Hosting))
    say(console, f"Stopped. Every vote is saved. {_to_report(design)}")


@app.command
def status(design: Path, /, *, ids: Literal["all", "finished", "passed"] | None = None) -> None:
    """Show how far a study has got, also while it runs.

    Parameters
    ----------
    design
        The study's design.
    ids
        Print only the panel's ids, one on each line: of those who finished, or of those who also passed the attention
        checks. `all` prints a CSV table, with each id's pseudonym and progress.
    """
    console, study = Console(), Study(design)
    if ids and study.participants and not PRIVATE.path(design).exists():
        raise InputError(f"{PRIVATE.path(design)}, which has the ids, is missing")
    if ids == "all":
        csv.writer(sys.stdout, lineterminator="\n").writerows(StudyTables(study).ids())
    elif ids:
        finished = [who for who in study.participants if who.stage is Stage.FINISHED]
        wanted = {who.name for who in finished if ids == "finished" or study.passed_checks(who)}
        sys.stdout.writelines(f"{each.id}\n" for each in read_ids(design).values() if each.participant in wanted)
    else:
        print_status(console, study)
        if link := study.stored.id and read_links(_links_name(study.stored.id)).join:
            say(console, f"It was last served at: {_panel_link(link, study.design)}")
        say(console, _to_report(design))


async def _serve(console: Console, path: Path, hosting: Hosting) -> None:
    def note(text: str) -> None:
        say(console, text)

    with open_study(path, note) as served, trio.open_signal_receiver(*stop_signals()) as signals:
        async with (
            serving_at_kept_links(_links_name(served.id), served.routes, hosting, note) as site,
            trio.open_nursery() as nursery,
        ):
            _announce(console, served.study, site)
            nursery.start_soon(served.prepare_clips, note)
            await anext(signals)
            nursery.cancel_scope.cancel()


def _announce(console: Console, study: Study, site: Site) -> None:
    design, link = study.design, site.links["participants"]
    say(console, _summary(design))
    print_warnings(console, study)
    if design.consent == sample_text("consent"):
        say(console, "The consent text is still the sample. Put in your own before you post the study.", "yellow")
    say(console, f"Participants go to: {_panel_link(link, design)}", "bold")
    say(console, f"Preview it, saving nothing, at: {site.links['preview']}")
    if site.on_loopback:
        say(console, "Only this machine can open those. For the internet, add --public-url.")
    elif link.startswith("http:"):
        say(console, "Those links are not HTTPS, so others on the way can read ids and votes.", "yellow")
    say(console, f"Each vote is saved as it comes. Ctrl-C stops it. {_to_report(study.path)}")


def _summary(design: Design) -> str:
    parts = [count(number, noun) for number, noun in ((design.clips, "clip"), (design.pairs, "pair")) if number]
    return (
        f"{count(design.participants, 'participant')} will each judge {' and '.join(parts)} of "
        f"{design.clip_seconds:g} s, in about {usual_minutes(design)} minutes."
    )


def _panel_link(link: str, design: Design) -> str:
    """Prolific fills in its own placeholders. Another panel's are for the researcher to write."""
    if (name := design.panel.id_parameter) == "PROLIFIC_PID":
        return link + "?" + "&".join(f"{each}={{{{%{each}%}}}}" for each in (name, *design.panel.other_parameters))
    return f"{link}?{name}=THEIR_ID" if name else link


def _links_name(study_id: str) -> str:
    return f"{study_id} study"


def _to_report(design: Path) -> str:
    return f"For the results: tourney report {shlex.quote(str(design))} --out results.html"
