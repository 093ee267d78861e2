"""What each browser is shown, given where the evening stands."""

import math
from typing import Any

import trio

from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.web.evening.connections.websocket import BrowserSocket
from tourney.web.evening.judges import HumanJudge
from tourney.web.evening.practice import TARGETS
from tourney.web.evening.state import EveningPhase, EveningState


def show_join_page(
    browser: BrowserSocket,
    state: EveningState,
    in_another_tab: HumanJudge | None,
    in_another_browser: HumanJudge | None,
) -> None:
    """For a browser without a seat. The two judges are those whose seat it holds in another tab, and once held."""
    judges = state.judges
    browser.show(
        "page",
        phase="door",
        consent=judges.consent,
        room=judges.has_room and not state.is_ending,
        over=state.is_ending,
        leastFps=state.equipment.least_fps if state.needs_equipment else None,
        awaited=judges.awaited,
        inAnotherTab=in_another_tab and in_another_tab.name,
        inAnotherBrowser=in_another_browser and in_another_browser.name,
        **_format(state),
    )


def show_judge(judge: HumanJudge, browser: BrowserSocket, state: EveningState, nursery: trio.Nursery) -> None:
    """`nursery` is for the relay to the arena, if the judge needs one."""
    mine = {"name": judge.name, "ready": judge.ready, **_format(state)}
    if judge.removed:
        browser.show("page", phase="removed")
    elif state.phase is EveningPhase.TRUTH:
        browser.show("page", phase="truth", **state.truths.get(judge.name, {"played": []}), **mine)
    elif state.round and judge in state.playing:
        _show_round(judge, browser, state, nursery)
        return
    elif judge.practising and state.practice:
        _show_practice(judge, browser, state, nursery)
        return
    elif state.phase is EveningPhase.LAST_CARDS or (state.phase is EveningPhase.BREAK and not state.is_new(judge)):
        last = state.phase is EveningPhase.LAST_CARDS
        mine |= {"last": last, "closed": state.cards_closed, "map": state.map_name, "note": state.note}
        browser.show("page", phase="break", cards=_cards(judge, state), **_which_attempt(state), **mine)
    else:
        mine |= {"late": state.phase is EveningPhase.ROUND, "practice": state.may_practise(judge)}
        mine |= {"toPractise": sorted(judge.to_practise), "targets": TARGETS, "tried": judge.practice_tags}
        browser.show("page", phase="lobby", **mine)
    if browser.room:
        browser.enter(0, None)
    browser.show("status", **status(state))


def _show_practice(judge: HumanJudge, browser: BrowserSocket, state: EveningState, nursery: trio.Nursery) -> None:
    assert state.practice
    browser.show("page", phase="practice", open=bool(state.practice.room.port), toPractise=sorted(judge.to_practise))
    state.practice.room.admit(browser, nursery, "guest", state.practice.name_of(judge))
    browser.show("status", **status(state) | {"practice": True, "paused": False, "countdown": None, "waiting": False})
    browser.show("tags", tags=judge.practice_tags)


def _show_round(judge: HumanJudge, browser: BrowserSocket, state: EveningState, nursery: trio.Nursery) -> None:
    assert state.round
    alias = state.round.aliases[judge.name]
    if state.room:
        browser.show("page", phase="game", map=state.map_name)
        state.room.admit(browser, nursery, "seat", alias)
        browser.show("tags", tags=state.votes(judge))
    else:
        others = sorted(set(state.round.aliases.values()) - {alias}) if state.round.plan.by_ballot else []
        notice = state.round.notices.get(judge.name, "")
        ballot = {"you": alias, "aliases": others, "votes": state.votes(judge), "open": state.in_play}
        if state.settings.botprize_mod:  # where a judge's alias is the server's to give
            ballot |= {"you": judge.name, "votes": {}, **_format(state)}
        browser.show("page", phase="ballot", notice=notice, **ballot, **_which_attempt(state))
    browser.show("status", **status(state))


def status(state: EveningState) -> dict[str, Any]:
    seated, round_ = state.judges.seated, state.round
    left = (round_.plan.length - round_.played) / GAME_SECONDS_PER_SECOND if round_ else state.seconds
    counting = round_ is not None and not state.in_play
    return {
        "stage": state.phase,
        "round": state.number,
        "rounds": state.settings.rounds,
        "secondsLeft": None if left is None else max(math.ceil(left - 1e-6), 0),
        "countdown": math.ceil(state.seconds) if counting and state.seconds is not None else None,
        "waiting": counting and state.seconds is None,
        "paused": state.paused,
        "practice": False,
        "seats": state.judges.seats,
        "here": len(seated),
        "ready": sum(judge.ready and not judge.to_practise for judge in seated),
    }


def _format(state: EveningState) -> dict[str, Any]:
    settings = state.settings
    return {
        "rules": settings.rules,
        "rounds": settings.rounds,
        "minutes": settings.minutes,
        "ballot": settings.on_stock_server,
        "botprizeMod": settings.botprize_mod,
    }


def _which_attempt(state: EveningState) -> dict[str, Any]:
    """What a page puts on each entry."""
    return {"of": state.attempt and {"round": state.attempt.round, "attempt": state.attempt.key}}


def _cards(judge: HumanJudge, state: EveningState) -> list[dict[str, Any]]:
    if not (state.attempt and state.attempt.finished):
        return []
    cards = []
    for alias, said in sorted(state.votes(judge).items()):
        card = state.attempt.cards[judge.name].get(alias)
        cards.append(
            {
                "alias": alias,
                "said": said,
                "confidence": card and card.confidence,
                "reason": card.reason if card else "",
            }
        )
    return cards
