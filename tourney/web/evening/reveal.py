"""What each judge is told at the end, read from the file so that it agrees with the standings."""

from pathlib import Path
from typing import Any

from judging.votes import Kind
from tourney.record.reader import TournamentReader

_KINDS = {Kind.BOT: "bot", Kind.NATIVE: "native bot", Kind.HUMAN: "human", Kind.STAND_IN: "synthetic stand-in"}


def truths(path: Path) -> dict[str, dict[str, Any]]:
    """By the judge's name."""
    with TournamentReader(path) as file:
        results = file.results()
        rounds = [(attempt, file.round_tags(attempt)) for attempt in file.rounds]
    kinds, told = results.kinds, {}
    for me in results.players:
        if me.kind is Kind.HUMAN:
            played = []
            for attempt, cast in rounds:
                said = {
                    vote.target: "human" if vote.says_human else "bot" for vote in cast.votes() if vote.judge == me.name
                }
                away = {vote.target for vote in cast.left_out() if vote.judge == me.name}
                others = [
                    {"alias": alias, "name": name, "kind": _KINDS[kinds[name]], "said": said.get(name)}
                    | {"right": (said[name] == "human") == (kinds[name] is Kind.HUMAN) if name in said else None}
                    | ({"away": True} if name in away else {})
                    for name, alias in sorted(attempt.aliases.items(), key=lambda pair: pair[1])
                    if name != me.name
                ]
                if you := attempt.aliases.get(me.name):
                    played.append({"round": attempt.round, "map": attempt.map_name, "you": you, "players": others})
            figures = {key: me.as_json()[key] for key in ("accuracy", "humanness", "frags", "deaths", "away_votes")}
            told[me.name] = {"played": played, "notFullyBlind": results.not_fully_blind, **figures}
    return told
