"""The organiser's side of the evening: what they are shown, and the commands that they may type."""

from tourney.durations import clock
from tourney.supervisor.organiser import ORGANISER_COMMANDS, Attendance, Attendee
from tourney.supervisor.rounds.phase import Phase
from tourney.web.evening.judges import HumanJudge, Refusal
from tourney.web.evening.pages import status
from tourney.web.evening.presence import is_waited_for, why_away
from tourney.web.evening.state import EveningPhase, EveningState
from tourney.web.server import Site

_TITLES = {"join": "Judges join at", "watch": "Projector"}


def run_command(line: str, state: EveningState) -> str:
    """Carries out a typed command, and says what came of it."""
    verb, _, name = line.strip().partition(" ")
    try:
        match verb.lower(), name.strip():
            case "start", "":
                return _start(state)
            case "pause", "":
                return _pause(state, not state.paused)
            case "skip", "":
                return _skip(state)
            case "end", "":
                return _end(state)
            case "remove", who:
                return _remove(state, state.judges.named(who))
            case "free", who:
                return f"{state.judges.free(who).name} can now join from any browser, by that name."
            case "fps", number:
                return state.equipment.set_least_fps(number)
            case "waive", "":
                state.judges.waive_practice()
                return "Nobody has to practise."
            case "waive", who:
                (judge := state.judges.named(who)).to_practise.clear()
                return f"{judge.name} does not have to practise."
    except Refusal as refusal:
        return str(refusal)
    return f"No such command. Type one of: {ORGANISER_COMMANDS}"


def _start(state: EveningState) -> str:
    if state.paused:
        _pause(state, False)
    if state.in_play:
        return "The round is on."
    seated, before_a_round = state.judges.seated, state.phase in (EveningPhase.LOBBY, EveningPhase.BREAK)
    if before_a_round and not any(judge.browser for judge in seated):
        raise Refusal("Nobody is connected.")
    if before_a_round and not any(judge.can_play for judge in seated):
        raise Refusal("Nobody has done the practice. Type waive to do without it.")
    if state.round and state.round.phase is Phase.HELD:
        state.round.hurry()
    else:
        state.start_typed = True
    if before_a_round and (left_out := [judge.name for judge in seated if judge.to_practise]):
        return f"Going on. Still to practise, and so not in this round: {', '.join(left_out)}."
    return "Going on."


def _pause(state: EveningState, paused: bool) -> str:
    if paused and state.round and state.settings.botprize_mod:
        raise Refusal("The BotPrize mod cannot be paused. You can pause the break after this round.")
    if state.round and state.round.has_reached(Phase.STARTING):
        state.round.pause(paused)
    state.paused = paused
    return "Paused. Type pause again to go on." if paused else "Going on."


def _skip(state: EveningState) -> str:
    if state.phase is EveningPhase.BREAK:
        state.skipped = True
        return f"Round {state.number} will not be played."
    if not (state.round and state.in_play):
        raise Refusal("A round can be skipped while it is on, or in the break before it.")
    if state.paused:
        _pause(state, False)
    state.round.end_early()
    return f"Round {state.number} ends here. Its votes count."


def _end(state: EveningState) -> str:
    if state.phase is not EveningPhase.TRUTH:
        raise Refusal("The evening ends after the truth. To stop sooner, press Ctrl-C.")
    state.told_to_end += 1
    if (missing := state.yet_to_see_the_truth()) and state.told_to_end == 1:
        return f"Yet to see the truth: {', '.join(missing)}. Type end again to end all the same."
    state.start_typed, state.paused = True, False
    return "The evening is over."


def _remove(state: EveningState, judge: HumanJudge) -> str:
    judge.removed, judge.claimable = True, False
    if state.round and judge in state.playing:
        state.playing.remove(judge)
        state.round.dismiss(judge.name)
    return f"{judge.name} is out, and the seat is free. Votes already cast stay; `tourney forget` removes them."


def attendance(state: EveningState, site: Site) -> Attendance:
    left = status(state)["secondsLeft"]
    return Attendance(
        headline=_headline(state) + (" (paused)" if state.paused else ""),
        advice=_advice(state),
        people=tuple(_attendee(judge, state) for judge in state.judges.seated),
        seats=state.judges.seats,
        links={_TITLES[name]: link for name, link in site.links.items()},
        on_loopback=site.on_loopback,
        in_lobby=state.phase is EveningPhase.LOBBY,
        clock="" if left is None else clock(left),
        in_play=state.in_play,
        turned_away=tuple(state.equipment.turned_away.values()) if state.judges.has_room else (),
    )


def _headline(state: EveningState) -> str:
    which = f"{state.number}/{state.settings.rounds}" + (f" on {state.map_name}" if state.map_name else "")
    if state.phase is EveningPhase.ROUND:
        return f"Round {which}" + ("" if state.in_play else ": getting ready")
    others = {
        EveningPhase.LOBBY: "Lobby",
        EveningPhase.LAST_CARDS: "The last cards",
        EveningPhase.TRUTH: "The judges see the truth",
    }
    return others.get(state.phase, f"Break before round {which}")


def _advice(state: EveningState) -> str:
    seated = state.judges.seated
    if state.paused:
        return "Nothing goes on until you type pause again, or start."
    if state.phase is EveningPhase.TRUTH and (missing := state.yet_to_see_the_truth()):
        return f"Yet to see the truth: {', '.join(missing)}. Type end not to wait."
    if state.note and state.phase is EveningPhase.BREAK and state.seconds is None:
        return f"{state.note} Play goes on when everyone is back and ready, or when you type start."
    if state.note:
        return state.note
    if state.phase in (EveningPhase.LOBBY, EveningPhase.BREAK) and any(judge.to_practise for judge in seated):
        return "Each judge gives two practice verdicts before their first round. Type waive to do without."
    if state.phase is EveningPhase.LOBBY:
        return "Play begins when every seat is ready, or when you type start."
    if state.phase is EveningPhase.BREAK and any(not judge.online for judge in seated):
        return "Whoever is offline gets another minute, and then sits this round out. Type start not to wait."
    return ""


def _attendee(judge: HumanJudge, state: EveningState) -> Attendee:
    page = judge.browser.page if judge.browser and judge.online else None
    fps, delay = (page.fps, page.delay) if page else (None, None)
    slow = fps is not None and fps < state.equipment.least_fps
    return Attendee(judge.name, _doing(judge, state), is_waited_for(judge, state), fps, delay, slow)


def _doing(judge: HumanJudge, state: EveningState) -> str:
    if judge.has_seen_the_truth:
        return "has seen the truth"
    if not judge.online:
        return "offline"
    if judge.practising or judge.to_practise:
        return "practising" if judge.practising else "has to practise"
    if state.phase is EveningPhase.ROUND:
        return str(why_away(judge, state) or "playing") if judge in state.playing else "plays next round"
    return "ready" if judge.ready else "here"
