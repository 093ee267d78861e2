"""The data dictionary: what a row of each table is, and each column's type and meaning."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

TEXT, WHOLE, NUMBER = "text", "whole number", "number"


class Column(NamedTuple):
    """What a column holds."""

    type: str
    meaning: str


_ROWS = {
    "players": "a player's totals in one tournament",
    "rounds": "a round",
    "votes": "a tag that counts as a vote",
    "tags": "a shot with the judging gun that hit a player",
    "absences": "a time for which a person was away",
    "cards": "a judge's comment on a vote",
    "clip_votes": "a viewer's vote on a clip",
    "frags": "a death in a fight",
    "penalties": "the outcome of a vote under cec2011 rules",
    "faults": "something that a player did wrong, or that went wrong with it",
    "playlogs": "two successive sightings of an opponent",
    "poses": "a living player at one moment",
    "shots": "one leg of a shot's flight: to its next bounce, or its end",
    "hits": "one loss of health",
    "pickups": "an item that a player took",
}
_KIND = "bot, human, native (the game's own bot) or stand-in (a synthetic script in a person's place)."
_SHARES = {"humanness": "human judges' votes on the player", "accuracy": "the player's own votes"}
# A key with a table's name overrides the plain one.
_COLUMNS = {
    "tournament": (TEXT, "The tournament file's name, or its number if anonymised."),
    "round": (WHOLE, "The round's number in its tournament, from 1. Empty between rounds."),
    "t": (NUMBER, "Game seconds since the round began. A real second is 1.1 game seconds."),
    "synthetic": (WHOLE, "1 throughout a rehearsal, and otherwise on rows that name a stand-in."),
    "cut_short": (WHOLE, "1 in an unfinished round, and on totals that include one."),
    "not_fully_blind": (WHOLE, "1 if people judged on a stock UT2004 server, which gives bots away."),
    "name": (TEXT, "The player's name."),
    "player": (TEXT, "The player's name."),
    "kind": (TEXT, _KIND),
    **{f"{who}_kind": (TEXT, f"The {who}'s kind: {_KIND}") for who in ("judge", "target", "opponent")},
    "program": (TEXT, "The program that played."),
    "frags": (WHOLE, "How many opponents the player killed."),
    "deaths": (WHOLE, "How often the player died."),
    "score": (WHOLE, "Frags less suicides, with the points for votes under cec2011 rules."),
    "humanness_count": (WHOLE, "How many of the human judges' votes on the player said human."),
    "accuracy_count": (WHOLE, "How many of the player's own votes were right."),
    **{f"{figure}_of": (WHOLE, f"The number of {votes}.") for figure, votes in _SHARES.items()},
    **{
        f"{figure}_{end}": (NUMBER, f"The {end} end of the 95% interval of {figure}, 0 to 1. Empty with too few votes.")
        for figure in _SHARES
        for end in ("low", "high")
    },
    "map": (TEXT, "The map's name."),
    "seed": (WHOLE, "The round's seed."),
    "played": (NUMBER, "Game seconds played. Empty if the round never ended."),
    "judge": (TEXT, "Who judged."),
    "viewer": (TEXT, "Who watched the clip."),
    "target": (TEXT, "Who was judged."),
    "says": (TEXT, "The verdict: human or bot."),
    "correct": (WHOLE, "1 if the verdict was right. In a rehearsal, stand-ins count as human."),
    "in_humanness": (WHOLE, "1 if the judge counts as human, so that its votes make humanness."),
    "target_away": (WHOLE, "1 if the target was away."),
    "start": (NUMBER, "When it began, in game seconds since the round began."),
    "end": (NUMBER, "When they came back, in game seconds. Empty if they did not."),
    "why": (TEXT, "Why they counted as away."),
    "length": (NUMBER, "The clip's length in game seconds."),
    "confidence": (WHOLE, "How sure they were, from 1 to 5. May be empty."),
    "reason": (TEXT, "Their reason, in their own words."),
    "killer": (TEXT, "Who killed. For a suicide, empty or the victim."),
    "victim": (TEXT, "Who was hurt or killed."),
    "attacker": (TEXT, "Who did the damage. Empty if nobody did."),
    "cause": (TEXT, "The game's name for the type of damage."),
    "fatal": (WHOLE, "0 if the loser was already dead."),
    "fault": (TEXT, "The kind of fault, such as crash."),
    "detail": (TEXT, "What happened."),
    "scored": (WHOLE, "0 in an attempt at a round that was set aside."),
    "observer": (TEXT, "Who saw."),
    "opponent": (TEXT, "Who was seen."),
    "distance": (NUMBER, "Between the two at the first sighting, in Unreal units."),
    "approach": (NUMBER, "How far the opponent moved, in Unreal units. Positive if it ended nearer."),
    "interval": (NUMBER, "Game seconds between the sightings."),
    "playlogs.weapon": (TEXT, "The opponent's weapon at the first sighting."),
    "weapon": (WHOLE, "The key that selects the weapon, 1 to 9. Only in CSV files."),
    "weapon_name": (TEXT, "The weapon. link-gun is also the judging gun. Empty if unknown or none, as in a fall."),
    **{axis: (NUMBER, f"The position's {axis}, in Unreal units. z is up.") for axis in "xyz"},
    **{f"shots.{axis}": (NUMBER, f"The {axis} at which the leg began, in Unreal units.") for axis in "xyz"},
    **{f"end_{axis}": (NUMBER, f"The {axis} at which the leg ended, in Unreal units.") for axis in "xyz"},
    **{f"v{axis}": (WHOLE, f"Velocity along {axis}, in Unreal units a game second.") for axis in "xyz"},
    "yaw": (WHOLE, "The direction of view, from x toward y, with 65536 to a full turn."),
    "pitch": (WHOLE, "How far the view is above level, with 65536 to a full turn."),
    "crouched": (WHOLE, "1 if crouching."),
    "airborne": (WHOLE, "1 if off the ground."),
    "firing": (WHOLE, "0 for no fire, 1 for primary and 2 for alternate."),
    "health": (WHOLE, "Health points."),
    "armour": (WHOLE, "Armour points."),
    "alt": (WHOLE, "1 for alternate fire."),
    "duration": (NUMBER, "Game seconds in flight."),
    "falls": (WHOLE, "1 if the leg is an arc under gravity."),
    "blast": (WHOLE, "The radius of the explosion that ends the leg, in Unreal units."),
    "damage": (WHOLE, "Health lost, after armour."),
    "item": (TEXT, "The kind of item, or dropped-weapon for one that a player left."),
}


def describe(table: str, column: str) -> Column:
    return Column(*(_COLUMNS.get(f"{table}.{column}") or _COLUMNS[column]))


def dictionary_text(
    columns: Mapping[str, Sequence[str]],
    rows: Mapping[str, str] = _ROWS,
    describe: Callable[[str, str], Column] = describe,
) -> str:
    """As Markdown, for the tables that have these columns."""
    lines = ["# Data dictionary", "", "The files are UTF-8. Text that a spreadsheet would run has a leading `'`."]
    for table, names in columns.items():
        lines += ["", f"## {table}.csv", "", f"One row is {rows[table]}.", ""]
        lines += ["| Column | Type | Meaning |", "|---|---|---|"]
        lines += [f"| `{name}` | {' | '.join(describe(table, name))} |" for name in names]
    return "\n".join([*lines, ""])
