"""The outcome of `tourney compare`."""

import json
from statistics import fmean
from typing import Any

from rich.console import Console

from tourney.jobs.comparison import BotComparison
from tourney.jobs.saved_results import other_code_note
from tourney.jobs.sequential_test import SequentialResult
from tourney.plurals import count
from tourney.terminal.text import say


def print_comparison(comparison: BotComparison, asked: dict[str, Any], console: Console, as_json: bool) -> None:
    pairs, test = comparison.pairs, comparison.test
    duels = [duel for pair in pairs for duel in pair.scores]
    found: dict[str, Any] = asked | {
        "verdict": test.verdict,
        "pairs": len(pairs),
        "wins": sum(a > b for a, b in duels),
        "draws": sum(a == b for a, b in duels),
        "losses": sum(a < b for a, b in duels),
        "share": fmean(pair.share for pair in pairs),
        "low": test.low,
        "high": test.high,
        "mean_scores": [fmean(scores) for scores in zip(*duels, strict=True)],
        "faults": [sum(counts) for counts in zip(*(pair.faults for pair in pairs), strict=True)],
    }
    for note in other_code_note([pair.code for pair in pairs], "pairs"):
        say(console, note, "yellow")
    for side, faults in zip("AB", found["faults"], strict=True):
        if faults:
            advice = "and those duels count. `tourney run` shows why"
            say(console, f"warning: {side} had {count(faults, 'fault')}, such as a crash or a hang, {advice}", "yellow")
    if comparison.duel_folder:
        kept, found["duel_folder"] = comparison.kept_duels, str(comparison.duel_folder)
        if kept:
            say(
                console,
                f"{comparison.duel_folder} has {count(len(kept), 'duel')}. To watch one: tourney replay {kept[0]}",
            )
        if missing := len(duels) - len(kept):
            say(
                console, f"No file for {count(missing, 'duel')}: --keep-duels keeps only those that it plays.", "yellow"
            )
    if as_json:
        print(json.dumps(found, indent=2))
        return
    verdicts = {
        SequentialResult.A: "A is the stronger.",
        SequentialResult.B: "B is the stronger.",
        SequentialResult.LEVEL: f"They are level: A's share is within {100 * asked['margin']:g} points of a half.",
        SequentialResult.UNDECIDED: (
            "Undecided. To go on, repeat the command with that --out and a higher --most-pairs."
        ),
    }
    for line in (
        "A: {a}",
        "B: {b}",
        f"In {count(len(pairs), 'pair')} of duels A won {{wins}}, drew {{draws}} and lost {{losses}}.",
        "The mean score was {mean_scores[0]:.1f} to {mean_scores[1]:.1f}.",
        f"A's share is {{share:.1%}} ({100 * (1 - asked['error_rate']):g}% interval: {{low:.1%}} to {{high:.1%}}).",
        "Seed {seed}. Kept in {file}",
    ):
        say(console, line.format_map(found))
    say(console, verdicts[test.verdict], "bold")
