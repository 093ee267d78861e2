"""What each browser is shown, given where the evening stands."""

import math
from typing import Any

import trio

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.web.evening.connections.websocket import BrowserSocket
from tourney.web.evening.judges import HumanJudge
from tourney.web.evening.practice import TARGETS
from tourney.web.evening.state import EveningPhase, EveningState


def show_door(
    visit: BrowserSocket, now: EveningState, in_another_tab: HumanJudge | None, in_another_browser: HumanJudge | None
) -> None:
    """The judges are those whose seat this browser has, or had."""
    judges = now.judges
    visit.show(
        "page",
        phase="door",
        consent=judges.consent,
        room=judges.has_room and not now.is_ending,
        over=now.is_ending,
        leastFps=now.equipment.least_fps if now.needs_equipment else None,
        awaited=judges.awaited,
        inAnotherTab=in_another_tab and in_another_tab.name,
        inAnotherBrowser=in_another_browser and in_another_browser.name,
        **_format(now),
    )


def show_judge(judge: HumanJudge, visit: BrowserSocket, now: EveningState, nursery: trio.Nursery) -> None:
    """`nursery` is for the relay to the arena, if the judge needs one."""
    mine = {"name": judge.name, "ready": judge.ready, **_format(now)}
    if judge.removed:
        visit.show("page", phase="removed")
    elif now.phase is EveningPhase.TRUTH:
        visit.show("page", phase="truth", **now.truths.get(judge.name, {"played": []}), **mine)
    elif now.round and judge in now.playing:
        _show_round(judge, visit, now, nursery)
        return
    elif judge.practising and now.practice:
        _show_practice(judge, visit, now, nursery)
        return
    elif now.phase is EveningPhase.LAST_CARDS or (now.phase is EveningPhase.BREAK and not now.is_new(judge)):
        last = now.phase is EveningPhase.LAST_CARDS
        mine |= {"last": last, "closed": now.cards_closed, "map": now.map_name, "note": now.note}
        visit.show("page", phase="break", cards=_cards(judge, now), **_which_attempt(now), **mine)
    else:
        mine |= {"late": now.phase is EveningPhase.ROUND, "practice": now.may_practise(judge)}
        mine |= {"toPractise": sorted(judge.to_practise), "targets": TARGETS, "tried": judge.practice_tags}
        visit.show("page", phase="lobby", **mine)
    if visit.room:
        visit.enter(0, None)
    visit.show("status", **status(now))


def _show_practice(judge: HumanJudge, visit: BrowserSocket, now: EveningState, nursery: trio.Nursery) -> None:
    assert now.practice
    visit.show("page", phase="practice", open=bool(now.practice.room.port), toPractise=sorted(judge.to_practise))
    now.practice.room.admit(visit, nursery, "guest", now.practice.name_of(judge))
    visit.show("status", **status(now) | {"practice": True, "paused": False, "countdown": None, "waiting": False})
    visit.show("tags", tags=judge.practice_tags)


def _show_round(judge: HumanJudge, visit: BrowserSocket, now: EveningState, nursery: trio.Nursery) -> None:
    assert now.round
    alias = now.round.aliases[judge.name]
    if now.room:
        visit.show("page", phase="game", map=now.map_name)
        now.room.admit(visit, nursery, "seat", alias)
        visit.show("tags", tags=now.votes(judge))
    else:
        others = sorted(set(now.round.aliases.values()) - {alias}) if now.settings.rules.judging else []
        notice = now.round.notices.get(judge.name, "")
        ballot = {"you": alias, "aliases": others, "votes": now.votes(judge), "open": now.round.begun}
        visit.show("page", phase="ballot", notice=notice, **ballot, **_which_attempt(now))
    visit.show("status", **status(now))


def status(now: EveningState) -> dict[str, Any]:
    seated, round_ = now.judges.seated, now.round
    left = (round_.plan.length - round_.referee.played) / GAME_SECONDS_PER_SECOND if round_ else now.seconds
    counting = round_ is not None and not round_.begun
    return {
        "stage": now.phase,
        "round": now.number,
        "rounds": now.settings.rounds,
        "secondsLeft": None if left is None else math.ceil(left - 1e-6),
        "countdown": math.ceil(now.seconds) if counting and now.seconds is not None else None,
        "waiting": counting and now.seconds is None,
        "paused": now.paused,
        "practice": False,
        "seats": now.judges.seats,
        "here": len(seated),
        "ready": sum(judge.ready and not judge.to_practise for judge in seated),
    }


def _format(now: EveningState) -> dict[str, Any]:
    settings = now.settings
    return {"rules": settings.rules, "rounds": settings.rounds, "minutes": settings.minutes, "ballot": settings.outside}


def _which_attempt(now: EveningState) -> dict[str, Any]:
    """What a page puts on each entry."""
    return {"of": now.attempt and {"round": now.attempt.round, "attempt": now.attempt.key}}


def _cards(judge: HumanJudge, now: EveningState) -> list[dict[str, Any]]:
    if not (now.attempt and now.attempt.finished):
        return []
    cards = []
    for alias, said in sorted(now.votes(judge).items()):
        card = now.attempt.cards[judge.name].get(alias)
        cards.append(
            {
                "alias": alias,
                "said": said,
                "confidence": card and card.confidence,
                "reason": card.reason if card else "",
            }
        )
    return cards
