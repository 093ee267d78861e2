"""`tourney falcon`"""

import secrets
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter
from rich.console import Console

from tourney.errors import InputError
from tourney.terminal.text import say

if TYPE_CHECKING:
    from ..knowledge import TrialResult

app = App(name="falcon", help="Train FALCONBot, read what it has learned, and redo its paper's studies.")
_MOST_TRIALS = 10_000


@app.command
def train(
    *,
    out: Path,
    start: Annotated[Path | None, Parameter(name="--from")] = None,
    trials: int = 30,
    opponent: str = "advanced",
    map: str = "DM-Warren",
    seed: int | None = None,
    behaviours: Literal["learn", "fixed", "random"] = "learn",
    weapons: Literal["learn", "fixed", "expert"] = "learn",
    shuffle_weapons: int | None = None,
    plot: Path | None = None,
    operations: str | None = None,
    vigilance: str | None = None,
    learning_rate: str | None = None,
    contribution: str | None = None,
    choice: str | None = None,
    td_rate: float | None = None,
    discount: float | None = None,
    teaching: str | None = None,
    idle_reward: float | None = None,
    epsilon: float | None = None,
    decay: float | None = None,
) -> int:
    """Play 1-on-1 trials to 25, and save what is learned after each.

    Parameters
    ----------
    out
        The knowledge file to write. It must not exist.
    start
        A knowledge file to go on from, with its parameters. Default: start from nothing.
    trials
        How many trials to play.
    opponent
        A bot, as for `tourney run --bots`.
    map
        A shipped map or a map file.
    seed
        One seed gives one result. Default: a random one.
    behaviours
        Learn them, keep their rules fixed, or choose at random.
    weapons
        Learn them, keep their rules fixed, or leave the choice to the server's expert.
    shuffle_weapons
        Shuffle the weapons' damage with this seed.
    plot
        Also draw the learning curve in this new PNG, SVG or PDF file.
    operations
        combinatorial (the default), fuzzy or art2.
    vigilance
        For the state, action and reward fields. Default: 0.8,1,0.2.
    learning_rate
        Default: 0.2,0.2,0.1.
    contribution
        They add up to 1. Default: 0.3,0.3,0.4.
    choice
        Default: 0.1,0.1,0.1.
    td_rate
        Default: 0.5.
    discount
        Default: 0.5.
    teaching
        direct (the default) teaches a reward as it is; td puts every step through the TD rule.
    idle_reward
        The TD rule's reward for a step that has none. Default: 0.25.
    epsilon
        The share of random decisions in the first trial. Default: 0.5.
    decay
        Taken off epsilon after each trial. Default: 0.02.
    """
    given = dict(locals())

    import attrs

    from tourney.arena.maps.catalogue import load_map
    from tourney.arena.warm_up import warm_up
    from tourney.supervisor.entrants.seats import bot_seat

    from ..knowledge import Knowledge, write_knowledge
    from ..parameters import Parameters
    from . import training
    from .curve import plot_curve, text_curve

    if not 1 <= trials <= _MOST_TRIALS:
        raise InputError(f"trials must be from 1 to {_MOST_TRIALS}, not {trials}")
    _check_outputs(out, plot)
    options = {name: given[name] for name in attrs.fields_dict(Parameters) if given[name] is not None}
    options |= {"knowledge": str(start)} if start else {"fresh": True}
    falcon = bot_seat({"program": "falcon", "behaviours": behaviours, "weapons": weapons, **options})
    rival, level, console = bot_seat(opponent), load_map(map), Console()
    seed = secrets.randbelow(10**9) if seed is None else seed
    warm_up(lambda note: say(console, note))

    saved = Knowledge.from_json(falcon.knowledge)
    last = len(saved.trials) + trials
    write_knowledge(saved, out)
    say(console, f"falcon against {rival.name} on {level.name}, seed {seed}")
    say(console, "   trial   score  epsilon  from rules  behaviour rules  weapon rules", "bold")
    try:
        for knowledge in training.train(falcon, rival, level, trials, seed, shuffle_weapons):
            write_knowledge(saved := knowledge, out, own=True)
            say(console, _row(len(saved.trials), last, saved.trials[-1]))
    except KeyboardInterrupt:
        changes = f"--from {out} --trials {last - len(saved.trials)} --seed {seed}, a new --out and no --epsilon"
        say(console, f"Stopped. To go on, repeat the command with {changes}.")
    if saved.trials:
        say(console, "")
        for line in text_curve(saved.trials, console.width):
            say(console, line)
        if plot:
            plot_curve(saved.trials, plot)
    say(console, f"{len(saved.trials)} trials are in {out}. To use them: --bots falcon:knowledge={out}")
    return 0 if len(saved.trials) == last else 130


def _check_outputs(out: Path, plot: Path | None) -> None:
    from tourney.files.versioned_json import check_writable

    if plot and plot.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"the plot must be a .png, .svg or .pdf file, not {plot}")
    if plot and plot.resolve() == out.resolve():
        raise InputError("--out and --plot name the same file")
    for path in filter(None, (out, plot)):
        check_writable(path)


def _row(number: int, last: int, trial: "TrialResult") -> str:
    return (
        f"{f'{number}/{last}':>8}  {trial.score:>3}:{trial.opponent_score:<3} {trial.epsilon:7.2f}"
        f"  {trial.from_rules:10.1%}  {trial.behaviour_rules:15}  {trial.weapon_rules:12}"
    )


app.command(f"{__package__}.experiment_command:experiment", name="experiment", help="Redo studies of the paper.")


@app.command
def rules(
    file: Path | None = None, /, *, network: Literal["both", "behaviour", "weapons"] = "both", top: int | None = None
) -> None:
    """Print the rules in words, the most rewarding first.

    Parameters
    ----------
    file
        A knowledge file. Default: the shipped one.
    network
        Whose rules to print.
    top
        Print only this many of each network's.
    """
    from ..knowledge import read_knowledge
    from ..options import shipped_knowledge
    from .rules_text import behaviour_rule, weapon_rule

    if top is not None and top < 1:
        raise InputError(f"top must be 1 or more, not {top}")
    knowledge, console = read_knowledge(file) if file else shipped_knowledge(), Console()
    networks = {"behaviour": (knowledge.behaviour, behaviour_rule), "weapons": (knowledge.weapons, weapon_rule)}
    for name, (codes, in_words) in networks.items():
        if network in ("both", name):
            say(console, f"{name.capitalize()}: {len(codes)} rules", "bold")
            for code in sorted(range(len(codes)), key=codes.reward_of, reverse=True)[:top]:
                lines = [
                    textwrap.fill(line, console.width, subsequent_indent=" " * 6) for line in in_words(codes, code)
                ]
                console.out("", *lines, sep="\n", highlight=False)
            say(console, "")
