"""Works out a tournament's figures from the BotPrize mod's folder of logs. It uses nothing of tourney's."""

import re
from collections import Counter

_PLAYER = r'type="(\w+)" name="(.*?)" alias = "(.*?)" skill="\d+"></\w+>\s*'
_GUESS = re.compile(rf'<guess correct="(yes|no)" attempt="\d+">\s*<player {_PLAYER}<guesser {_PLAYER}</guess>')


def ended_matches(folder, player):
    """The text of the log, and the scores by name, of each short match that this player saw to its end."""
    for path in sorted(folder.glob("*.scores.log"), key=lambda path: path.stat().st_mtime_ns):
        scores = {name: int(score) for name, score in re.findall(r"(.*) score (-?\d+)", path.read_text("latin-1"))}
        if player in scores:
            yield path.with_name(path.name.replace(".scores", "")).read_text("latin-1"), scores


def figures(logs, strangers=()):
    """Humanness by people's votes, and accuracy, each as a count and its total. All natives go by "native"."""
    totals = Counter()
    for text in logs:
        last = {}
        for correct, kind, name, alias, by_kind, by_name, by_alias in _GUESS.findall(text):
            if "unknown" not in (kind, by_kind) and not {name, by_name} & {*strangers}:
                last[(by_kind, by_name, by_alias), (kind, name, alias)] = correct == "yes"
        for ((by_kind, by_name, _), (kind, name, _)), right in last.items():
            totals["accuracy", "native" if by_kind == "epic" else by_name, right] += 1
            if by_kind == "human":
                totals["humanness", "native" if kind == "epic" else name, right == (kind == "human")] += 1
    return {
        (figure, name): (totals[figure, name, True], totals[figure, name, True] + totals[figure, name, False])
        for figure, name, _ in totals
    }
