"""What each browser is shown, given where the evening stands."""

import math
from typing import Any

import trio

from tourney.agent.physics import GAME_SECONDS_PER_SECOND
from tourney.web.evening.judges import Judge
from tourney.web.evening.programme import Phase, Programme
from tourney.web.evening.visit import Visit


def show_door(visit: Visit, now: Programme) -> None:
    judges = now.judges
    has_room = judges.has_room and now.phase not in (Phase.LAST_CARDS, Phase.TRUTH)
    visit.show("page", phase="door", consent=judges.consent, room=has_room, awaited=judges.awaited, **_format(now))


def show_judge(judge: Judge, visit: Visit, now: Programme, nursery: trio.Nursery) -> None:
    """`nursery` is for the relay to the arena, if the judge needs one."""
    mine = {"name": judge.name, "ready": judge.ready, **_format(now)}
    if judge.removed:
        visit.show("page", phase="removed")
    elif now.phase is Phase.TRUTH:
        visit.show("page", phase="truth", **now.truths.get(judge.name, {"played": []}), **mine)
    elif now.phase is Phase.LOBBY and judge.practising and now.practice:
        visit.show("page", phase="practice", open=bool(now.practice.room.port))
        now.practice.room.admit(visit, nursery, "guest", now.practice.name_of(judge))
        visit.show("status", **status(now) | {"practice": True, "paused": False})
        visit.show("tags", tags=judge.tags)
        return
    elif now.round and judge in now.playing:
        _show_round(judge, visit, now, nursery)
        return
    elif now.phase in (Phase.BREAK, Phase.LAST_CARDS):
        last = now.phase is Phase.LAST_CARDS
        visit.show("page", phase="break", last=last, map=now.map_name, note=now.note, cards=_cards(judge, now), **mine)
    else:
        in_lobby = now.phase is Phase.LOBBY
        visit.show("page", phase="lobby", late=not in_lobby, practice=in_lobby and bool(now.practice), **mine)
    if visit.room:
        visit.enter(0, None)
    visit.show("status", **status(now))


def _show_round(judge: Judge, visit: Visit, now: Programme, nursery: trio.Nursery) -> None:
    assert now.round
    alias = now.round.aliases[judge.name]
    if now.room:
        visit.show("page", phase="game", map=now.map_name)
        now.room.admit(visit, nursery, "seat", alias)
    else:
        others = sorted(set(now.round.aliases.values()) - {alias}) if now.settings.rules.judging else []
        notice = now.round.notices.get(judge.name, "")
        visit.show("page", phase="ballot", you=alias, aliases=others, notice=notice, open=now.round.begun)
    visit.show("status", **status(now))
    visit.show("tags", tags=judge.tags)


def status(now: Programme) -> dict[str, Any]:
    seated, round_ = now.judges.seated, now.round
    left = (round_.plan.length - round_.referee.played) / GAME_SECONDS_PER_SECOND if round_ else now.seconds
    counting = round_ is not None and not round_.begun
    return {
        "round": now.number,
        "rounds": now.settings.rounds,
        "secondsLeft": None if left is None else math.ceil(left - 1e-6),
        "countdown": math.ceil(now.seconds) if counting and now.seconds is not None else None,
        "waiting": counting and now.seconds is None,
        "paused": now.paused,
        "practice": False,
        "seats": now.judges.seats,
        "here": len(seated),
        "ready": sum(judge.ready for judge in seated),
    }


def _format(now: Programme) -> dict[str, Any]:
    settings = now.settings
    return {"rules": settings.rules, "rounds": settings.rounds, "minutes": settings.minutes, "ballot": settings.outside}


def _cards(judge: Judge, now: Programme) -> list[dict[str, Any]]:
    cards = []
    for alias, said in sorted(judge.tags.items()) if now.takes_cards else ():
        card = judge.cards.get(alias)
        cards.append(
            {
                "alias": alias,
                "said": said,
                "confidence": card and card.confidence,
                "reason": card.reason if card else "",
            }
        )
    return cards
