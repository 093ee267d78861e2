"""What `run`, `resume` and experiments share: playing a tournament at the terminal, and saying how it ended."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from json import dumps
from pathlib import Path

from rich.console import Console

from judging.standings import Results
from tourney.cli.shared.watching import WatchServer, require_watchable
from tourney.errors import InputError
from tourney.processes.garbage import loading
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_folders import with_folders_listed
from tourney.supervisor.entrants.seats import Seat, arrange_seats
from tourney.supervisor.people import PeopleHooks
from tourney.supervisor.resume import ResumeState
from tourney.supervisor.rounds.elsewhere import PlayedElsewhere
from tourney.supervisor.rounds.progress import Progress
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Outcome, Tournament, is_at_full_speed
from tourney.terminal.live.display import watch
from tourney.terminal.results.standings import print_results
from tourney.terminal.stopping import stop_requests
from tourney.terminal.text import say


def new_tournament(
    settings: Settings, folder: Path, watched: bool = False, jobs: int | None = None
) -> tuple[Tournament, Settings]:
    if watched:
        require_watchable(settings)
    settings = with_folders_listed(settings, folder)
    seats = arrange_seats(settings, folder)
    elsewhere = _rounds_ahead(settings, seats, jobs)
    return Tournament(settings, seats, folder, watched=watched, elsewhere=elsewhere), settings


def resumed_tournament(earlier: ResumeState, jobs: int | None = None) -> tuple[Tournament, Settings]:
    settings, seats = earlier.settings, earlier.seats()
    elsewhere = _rounds_ahead(settings, seats, jobs)
    return Tournament(settings, seats, earlier.folder, earlier, elsewhere=elsewhere), settings


def _rounds_ahead(settings: Settings, seats: list[Seat], jobs: int | None) -> PlayedElsewhere | None:
    if not is_at_full_speed(settings, seats):
        if jobs is not None:
            raise InputError("jobs does nothing in real time, where one round is played after another")
        return None
    from tourney.jobs.pools import PoolOptions
    from tourney.jobs.rounds_ahead import RoundsAhead  # which imports the engine

    return RoundsAhead(PoolOptions(jobs).jobs)


def play_at_the_terminal(
    prepare: Callable[[], tuple[Tournament, Settings]],
    json: bool,
    print_tables: Callable[[Results, Console], None] = print_results,
    resume_command: str = "tourney resume",
) -> int:
    """Plays the tournament that `prepare` makes, and gives the exit status."""
    console = Console(file=sys.stderr if json else sys.stdout)
    with ExitStack() as held:
        # What a bot prints must not end up among the results.
        with redirect_stdout(sys.stderr):
            with loading():
                tournament, settings = prepare()
                if tournament.at_full_speed:
                    from tourney.arena.warm_up import warm_up

                    warm_up(lambda note: say(console, note))
            server = held.enter_context(closing(WatchServer(console, tournament.at_full_speed)))
            with stop_requests() as should_stop, _display_and_people(settings, console) as (show, people_hooks):
                show = server.around(show) if tournament.watched else show
                outcome = tournament.play(show, should_stop, people_hooks, lambda note: say(console, note))
        status = _print_outcome(outcome, settings, console, None if json else print_tables, resume_command)
        if outcome.complete:
            server.serve_until_stopped()
    return status


@contextmanager
def _display_and_people(
    settings: Settings, console: Console
) -> Iterator[tuple[Callable[[Progress], None], PeopleHooks]]:
    if settings.humans:
        from tourney.terminal.live.organiser import open_organiser_console
        from tourney.web.evening.evening import Evening

        with open_organiser_console(console) as organiser:
            yield organiser.show_progress, Evening(settings, organiser)
    else:
        with watch(console) as show:
            yield show, PeopleHooks()


def _print_outcome(
    outcome: Outcome,
    settings: Settings,
    console: Console,
    print_tables: Callable[[Results, Console], None] | None,
    resume_command: str,
) -> int:
    """Without `print_tables`, the results are printed as JSON."""
    results = outcome.results
    # Scoring the file takes a while, and for a whole tournament of bots it gives the standings that we have.
    if results and (outcome.error or not (print_tables and outcome.complete) or settings.humans or settings.on_ut2004):
        results = _as_recorded(results)
    is_kept = bool(results and Path(str(results.file)).exists())
    if results:
        if print_tables is None:
            print(dumps(results.as_json(), indent=2))
        elif results.rounds or results.cut_short:
            print_tables(results, console)
    if results and is_kept:
        say(console, f"Seed {settings.seed}. Recorded in {results.file}")
        if not outcome.complete:
            say(console, f"To go on: {resume_command} {_quoted(str(results.file))}", "bold")
    if outcome.error:
        say(Console(stderr=True), f"tourney: {outcome.error}{'. What was played is kept.' if is_kept else ''}")
        return 1
    return 0 if outcome.complete else 130


def _as_recorded(live: Results) -> Results:
    """The file may lack what a full disk refused."""
    try:
        with TournamentReader(str(live.file)) as file:
            return file.results()
    except InputError:  # a full disk can keep even a reader out
        return live


def _quoted(path: str) -> str:
    path = f"./{path}" if path.startswith("-") else path
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(path)
