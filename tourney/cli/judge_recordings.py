"""`tourney judge fit --recordings`"""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console

from judging.conduct.comparison import FEWEST_PLAYERS
from judging.conduct.people_fitting import FEWEST_SECONDS, PeopleFitter
from tourney.errors import InputError
from tourney.files.versioned_json import check_writable
from tourney.plurals import count
from tourney.record.judges import JudgeOrigin, write_judge
from tourney.record.labelled_matches import read_labelled
from tourney.terminal.text import say

_LONGEST_CREDIT = 2000


def fit_to_recordings(paths: Sequence[Path], out: Path, credit: str) -> None:
    if not paths:
        raise InputError("name the files to train on after --recordings")
    if len(credit) > _LONGEST_CREDIT:
        raise InputError(f"--credit is over the limit of {_LONGEST_CREDIT:,} characters")
    check_writable(out)
    console, matches = Console(), list(read_labelled(paths))
    say(
        console,
        f"Learning from {count(len(matches), 'match', 'matches')}, which takes a few seconds for each hour of play.",
    )
    fitter = PeopleFitter(matches)
    programs = [who.name for who in fitter.players if not who.human]
    people = len(fitter.players) - len(programs)
    found = f"{count(people, 'person', 'people')} and {count(len(programs), 'bot program')}"
    if min(people, len(programs)) < FEWEST_PLAYERS:
        raise InputError(
            f"the recordings have {found} with {FEWEST_SECONDS} s of play near an opponent, and the judge needs "
            f"{FEWEST_PLAYERS} of each. Stand-ins count as neither, and all bots outside tournament files as one"
        )
    model = fitter.model(credit)
    logs = sum(who in fitter.players for _, known in matches for who in known.values())
    write_judge(out, model, JudgeOrigin(False, people, 0, len(programs), logs))
    say(console, f"Fitted to {found}: {', '.join(programs)}.")
    say(
        console, "Its probability of a human runs from {:.1%} to {:.1%}; more players widen that.".format(*model.bounds)
    )
    say(console, f"Wrote {out}. Test it on other players with `tourney judge verdicts FILE --model {out}`.")
