"""The organiser's side of the evening: what they are shown, and what they may order."""

from tourney.durations import clock
from tourney.supervisor.organiser import ORDERS, Attendance, Attendee
from tourney.web.evening.judges import HumanJudge, JoinRefused
from tourney.web.evening.pages import status
from tourney.web.evening.presence import is_waited_for, why_away
from tourney.web.evening.state import EveningPhase, EveningState
from tourney.web.server import Site

_TITLES = {"join": "Judges join at", "watch": "Projector"}


def run_command(line: str, now: EveningState) -> str:
    """Carries out a typed order, and says what came of it."""
    verb, _, name = line.strip().partition(" ")
    try:
        match verb.lower(), name.strip():
            case "start", "":
                return _start(now)
            case "pause", "":
                return _pause(now, not now.paused)
            case "skip", "":
                return _skip(now)
            case "end", "":
                return _end(now)
            case "remove", who:
                return _remove(now, now.judges.named(who))
            case "free", who:
                return f"{now.judges.free(who).name} can now join from any browser, by that name."
            case "fps", number:
                return now.equipment.set_least_fps(number)
            case "waive", "":
                now.judges.waive_practice()
                return "Nobody has to practise."
            case "waive", who:
                (judge := now.judges.named(who)).to_practise.clear()
                return f"{judge.name} does not have to practise."
    except JoinRefused as refusal:
        return str(refusal)
    return f"No such order. Type one of: {ORDERS}"


def _start(now: EveningState) -> str:
    if now.paused:
        _pause(now, False)
    if now.round and now.round.begun:
        return "The round is on."
    seated, before_a_round = now.judges.seated, now.phase in (EveningPhase.LOBBY, EveningPhase.BREAK)
    if before_a_round and not any(judge.visit for judge in seated):
        raise JoinRefused("Nobody is connected.")
    if before_a_round and not any(judge.can_play for judge in seated):
        raise JoinRefused("Nobody has done the practice. Type waive to do without it.")
    now.hurried = True
    if before_a_round and (left_out := [judge.name for judge in seated if judge.to_practise]):
        return f"Going on. Still to practise, and so not in this round: {', '.join(left_out)}."
    return "Going on."


def _pause(now: EveningState, paused: bool) -> str:
    if now.round and now.round.alias_table.round_started:
        now.round.pause(paused)
    now.paused = paused
    return "Paused. Type pause again to go on." if paused else "Going on."


def _skip(now: EveningState) -> str:
    if now.phase is EveningPhase.BREAK:
        now.skipped = True
        return f"Round {now.number} will not be played."
    if not (now.round and now.round.begun):
        raise JoinRefused("A round can be skipped while it is on, or in the break before it.")
    if now.paused:
        _pause(now, False)
    now.round.end_early()
    return f"Round {now.number} ends here. Its votes count."


def _end(now: EveningState) -> str:
    if now.phase is not EveningPhase.TRUTH:
        raise JoinRefused("The evening ends after the truth. To stop sooner, press Ctrl-C.")
    now.told_to_end += 1
    if (missing := now.yet_to_see_the_truth()) and now.told_to_end == 1:
        return f"Yet to see the truth: {', '.join(missing)}. Type end again to end all the same."
    now.hurried, now.paused = True, False
    return "The evening is over."


def _remove(now: EveningState, judge: HumanJudge) -> str:
    judge.removed, judge.claimable = True, False
    if now.round and judge in now.playing:
        now.playing.remove(judge)
        now.round.dismiss(judge.name)
    return f"{judge.name} is out, and the seat is free. Votes already cast stay; `tourney forget` removes them."


def attendance(now: EveningState, site: Site) -> Attendance:
    left = status(now)["secondsLeft"]
    return Attendance(
        headline=_headline(now) + (" (paused)" if now.paused else ""),
        advice=_advice(now),
        people=tuple(_attendee(judge, now) for judge in now.judges.seated),
        seats=now.judges.seats,
        links={_TITLES[door]: link for door, link in site.links.items()},
        on_loopback=site.on_loopback,
        in_lobby=now.phase is EveningPhase.LOBBY,
        clock="" if left is None else clock(left),
        in_play=bool(now.round and now.round.begun),
        turned_away=tuple(now.equipment.turned_away.values()) if now.judges.has_room else (),
    )


def _headline(now: EveningState) -> str:
    which = f"{now.number}/{now.settings.rounds}" + (f" on {now.map_name}" if now.map_name else "")
    if now.phase is EveningPhase.ROUND:
        return f"Round {which}" + ("" if now.round and now.round.begun else ": getting ready")
    others = {
        EveningPhase.LOBBY: "Lobby",
        EveningPhase.LAST_CARDS: "The last cards",
        EveningPhase.TRUTH: "The judges see the truth",
    }
    return others.get(now.phase, f"Break before round {which}")


def _advice(now: EveningState) -> str:
    seated = now.judges.seated
    if now.paused:
        return "Nothing goes on until you type pause again, or start."
    if now.phase is EveningPhase.TRUTH and (missing := now.yet_to_see_the_truth()):
        return f"Yet to see the truth: {', '.join(missing)}. Type end not to wait."
    if now.note and now.phase is EveningPhase.BREAK and now.seconds is None:
        return f"{now.note} Play goes on when everyone is back and ready, or when you type start."
    if now.note:
        return now.note
    if now.phase in (EveningPhase.LOBBY, EveningPhase.BREAK) and any(judge.to_practise for judge in seated):
        return "Each judge gives two practice verdicts before their first round. Type waive to do without."
    if now.phase is EveningPhase.LOBBY:
        return "Play begins when every seat is ready, or when you type start."
    if now.phase is EveningPhase.BREAK and any(not judge.online for judge in seated):
        return "Whoever is offline gets another minute, and then sits this round out. Type start not to wait."
    return ""


def _attendee(judge: HumanJudge, now: EveningState) -> Attendee:
    page = judge.visit.page if judge.visit and judge.online else None
    fps, delay = (page.fps, page.delay) if page else (None, None)
    slow = fps is not None and fps < now.equipment.least_fps
    return Attendee(judge.name, _doing(judge, now), is_waited_for(judge, now), fps, delay, slow)


def _doing(judge: HumanJudge, now: EveningState) -> str:
    if judge.has_seen_the_truth:
        return "has seen the truth"
    if not judge.online:
        return "offline"
    if judge.practising or judge.to_practise:
        return "practising" if judge.practising else "has to practise"
    if now.phase is EveningPhase.ROUND:
        return str(why_away(judge, now) or "playing") if judge in now.playing else "plays next round"
    return "ready" if judge.ready else "here"
