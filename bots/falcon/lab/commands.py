"""`tourney falcon`"""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter
from rich.console import Console

from tourney.cli.shared.options import NO_FLAGS, Flags, RandomSeed, flags_from, require_within
from tourney.errors import InputError
from tourney.plurals import count
from tourney.supervisor.settings import random_seed
from tourney.terminal.text import say

from ..parameters import Parameters

if TYPE_CHECKING:
    from ..knowledge import TrialResult

app = App(name="falcon", help="Train FALCONBot, read what it has learned, and redo its paper's studies.")
_MOST_TRIALS = 10_000
_PARAMETER_HELP = {
    "operations": "How a rule is matched and learned: combinatorial, fuzzy or art2.",
    "vigilance": "How closely a rule must match to be used. Three numbers: for the state, the action and the reward.",
    "learning_rate": "How far a rule moves towards what it is taught. Three numbers, as for --vigilance.",
    "contribution": "How much the state, the action and the reward each count in choosing a rule. They add up to 1.",
    "choice": "The paper's choice parameters, above 0. Three numbers, as for --vigilance.",
    "td_rate": "The learning rate of the temporal-difference (TD) rule, which estimates the reward of a step.",
    "discount": "How much the next step's reward counts in the TD rule.",
    "teaching": "direct teaches a reward as it is; td puts every step through the TD rule.",
    "idle_reward": "The TD rule's reward for a step that has none.",
    "epsilon": "The share of random decisions in the first trial.",
    "decay": "Taken off epsilon after each trial.",
}


@app.command
@flags_from(Parameters, helps=_PARAMETER_HELP)
def train(
    *,
    out: Path,
    start: Annotated[Path | None, Parameter(name="--from")] = None,
    trials: int = 30,
    opponent: str = "advanced",
    map: str = "DM-Warren",
    seed: RandomSeed = None,
    behaviours: Literal["learn", "fixed", "random"] = "learn",
    weapons: Literal["learn", "fixed", "expert"] = "learn",
    shuffle_weapons: int | None = None,
    plot: Path | None = None,
    flags: Flags = NO_FLAGS,
) -> int:
    """Play trials, which are duels to a score of 25, and save what is learned after each.

    Parameters
    ----------
    out
        The knowledge file to write. It must not exist.
    start
        A knowledge file to go on from, whose parameters replace the defaults below. Without one, it knows nothing.
    trials
        How many trials to play.
    opponent
        A bot, as for `tourney run --bots`.
    map
        A shipped map or a map file.
    seed
        One seed gives one result.
    behaviours
        Learn them, keep their rules fixed, or choose at random.
    weapons
        Learn them, keep their rules fixed, or leave the choice to the server's expert.
    shuffle_weapons
        Shuffle the weapons' damage with this seed.
    plot
        Also draw the learning curve in this new PNG, SVG or PDF file.
    """
    from tourney.arena.maps.catalogue import load_map
    from tourney.arena.warm_up import warm_up
    from tourney.supervisor.entrants.seats import bot_seat

    from ..knowledge import Knowledge, write_knowledge
    from . import training
    from .curve import plot_curve, text_curve

    require_within("trials", trials, 1, _MOST_TRIALS)
    _check_outputs(out, plot)
    options = {**flags, **({"knowledge": str(start)} if start else {"fresh": True})}
    falcon = bot_seat({"program": "falcon", "behaviours": behaviours, "weapons": weapons, **options})
    rival, level, console = bot_seat(opponent), load_map(map), Console()
    seed = random_seed() if seed is None else seed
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
    say(
        console,
        f"{count(len(saved.trials), 'trial is', 'trials are')} in {out}. To use them: --bots falcon:knowledge={out}",
    )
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
    file: Annotated[Path | None, Parameter(show_default="the shipped one")] = None,
    /,
    *,
    network: Literal["both", "behaviour", "weapons"] = "both",
    top: int | None = None,
) -> None:
    """Print the rules in words, the most rewarding first.

    Parameters
    ----------
    file
        A knowledge file.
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
            say(console, f"{name.capitalize()}: {count(len(codes), 'rule')}", "bold")
            for code in sorted(range(len(codes)), key=codes.reward_of, reverse=True)[:top]:
                lines = [
                    textwrap.fill(line, console.width, subsequent_indent=" " * 6) for line in in_words(codes, code)
                ]
                console.out("", *lines, sep="\n", highlight=False)
            say(console, "")
