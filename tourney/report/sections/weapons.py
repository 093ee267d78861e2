"""Which weapons each player carried, and fragged with."""

from collections.abc import Mapping

from judging.votes import Kind
from tourney.gamedata.weapons import WEAPON_NAMES, Weapon
from tourney.report.document import Cell, Column, Document
from tourney.report.play_totals import PlayTotals
from tourney.report.wording import KINDS, by_kind, heading, listed, number


def add_weapons(document: Document, play: PlayTotals, kinds: Mapping[str, Kind], link_gun_judges: bool) -> None:
    holders = [name for name in kinds if play.held[name]]
    killers = [name for name in kinds if play.frags[name]]
    sentences = []
    if holders:
        table = _time_held(document, play, {name: kinds[name] for name in holders})
        sentences += [
            f"{table} shows which weapons were carried.",
            _link_gun(play, holders, kinds) if link_gun_judges else "",
        ]
    if killers:
        table = _frags(document, play, {name: kinds[name] for name in killers})
        totals = {weapon: sum(play.frags[name][weapon] for name in killers) for weapon in Weapon}
        most, every = max(totals.values()), sum(play.frags[name].total() for name in killers)
        leaders = [f"the {_title(weapon)}" for weapon, count in totals.items() if count == most]
        each = " each" if leaders[1:] else ""
        sentences.append(
            f"The most frags came from {listed(leaders)}: {most:,}{each} of {every:,} ({table})."
            if most
            else f"The frags in {table} are of no known weapon."
        )
    document.say(*sentences)


def _time_held(document: Document, play: PlayTotals, kinds: Mapping[str, Kind]) -> str:
    def row(name: str) -> list[Cell]:
        shares = {weapon: play.held[name][weapon] / play.held[name].total() for weapon in Weapon}
        return [
            Cell(name),
            *(
                Cell("<1" if 0 < s < 0.005 else number(s * 100), _about(name, kinds, weapon) | {"share": s}, s**0.7)
                for weapon, s in shares.items()
            ),
        ]

    caption = "Weapon in hand, as a percentage of each player’s recorded time alive."
    return document.table("weapons-held", caption, _columns(False), by_kind(list(kinds), kinds, row), shading="more")


def _frags(document: Document, play: PlayTotals, kinds: Mapping[str, Kind]) -> str:
    others = any(play.frags[name][None] for name in kinds)

    def row(name: str) -> list[Cell]:
        frags = play.frags[name]
        return [
            Cell(name),
            *(
                Cell(number(frags[w]), _about(name, kinds, w) | {"frags": frags[w]}, (frags[w] / frags.total()) ** 0.7)
                for w in [*Weapon, *[None] * others]
            ),
        ]

    caption = "Frags by the weapon that made them."
    return document.table(
        "weapons-frags",
        caption,
        _columns(others),
        by_kind(list(kinds), kinds, row),
        shading="more of that player’s frags",
    )


def _link_gun(play: PlayTotals, holders: list[str], kinds: Mapping[str, Kind]) -> str:
    groups = {kind: [play.held[name] for name in holders if kinds[name] is kind] for kind in KINDS}
    shares = [
        f"{sum(held[Weapon.LINK_GUN] for held in group) / sum(held.total() for held in group):.0%} of the time for "
        f"{heading(kind).lower()}"
        for kind, group in groups.items()
        if group
    ]
    shares[1:] = [share.replace(" of the time", "") for share in shares[1:]]
    return f"Under these rules the Link Gun gives verdicts and is not for fighting. It was in hand {listed(shares)}."


def _about(name: str, kinds: Mapping[str, Kind], weapon: Weapon | None) -> dict[str, object]:
    return {"name": name, "kind": kinds[name], "weapon": WEAPON_NAMES[weapon] if weapon else "other"}


def _title(weapon: Weapon) -> str:
    return WEAPON_NAMES[weapon].replace("-", " ").title()


def _columns(others: bool) -> list[Column]:
    return [Column("Player", "name"), *(Column(_title(w).split()[0]) for w in Weapon), *[Column("Other")] * others]
