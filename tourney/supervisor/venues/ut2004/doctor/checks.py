"""Checks that a server can hold a tournament. It leaves no setting changed, and keeps out of a game in progress."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import trio

from tourney.agent.bot import COMMON_CYCLE
from tourney.errors import InputError, ServerError
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.handshake import Role
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.record.vote_logs.mod_files import mod_files
from tourney.supervisor.settings import Settings
from tourney.supervisor.venues.client import BROKEN, ServerAddress
from tourney.supervisor.venues.ut2004.botprize_mod.log_folder import folders_of_a_running_server, folders_of_a_server_in
from tourney.supervisor.venues.ut2004.botprize_mod.server import NO_LIMIT, limits_in_words
from tourney.supervisor.venues.ut2004.doctor.findings import Finding, Grade
from tourney.supervisor.venues.ut2004.doctor.handshake import PortCheck, Stuck
from tourney.supervisor.venues.ut2004.doctor.ini import check_ini
from tourney.supervisor.venues.ut2004.launcher import Launcher, child_named, system_folder
from tourney.supervisor.venues.ut2004.maps import installed_as, is_deathmatch, with_the_loaded
from tourney.supervisor.venues.ut2004.mod_detection import has_botprize_mod, runs_botprize_mod
from tourney.supervisor.venues.ut2004.roster import PlayerType, type_of
from tourney.supervisor.venues.ut2004.settings_backup import is_within_reach

_TIMED_FOR, _PACE_TOLERANCE = 1.5, 1.25
_MOD_MINUTES, _LONGEST_USUAL_MATCH, _PROBE_NAME = 10, 30, "doctor"
_BOT_BLOCKS: dict[type[Message], str] = {
    m.GameInfo: "GameInfo",
    m.ItemClass: "ITC",
    m.NavPoint: "NavPoints",
    m.ItemsStart: "Inventory",
}
_PRECAUTIONS = (
    "have each judge take the steps on their page, which cover the message that names a bot at each respawn, "
    "and check each one's GameBots2004.ini with `tourney doctor --ini`"
)
_UNFREEZE = "unpause the game, and set bIterative=False in GameBots2004.ini"


def check_folder(folder: Path) -> list[Finding]:
    system, findings = system_folder(folder), []
    if is_the_mod := has_botprize_mod(folder):
        findings.append(Finding(Grade.OK, f"{system} has the BotPrize mod"))
    for name in ("GameBots2004.u", "GameBots2004.ini"):
        if child_named(system, name):
            findings.append(Finding(Grade.OK, f"{system} has {name}"))
        else:
            findings.append(Finding(Grade.PROBLEM, f"{system} has no {name}", "copy it there from GameBots2004"))
    for path in filter(None, (child_named(system, name) for name in ("GameBots2004.ini", "UT2004.ini"))):
        try:
            findings += check_ini(path, Grade.WARNING, is_the_mod)  # perhaps nobody plays in a server's folder
        except InputError as error:
            findings.append(Finding(Grade.PROBLEM, str(error), "copy it again from the original"))
    return findings


def _others_in(port: PortCheck) -> list[m.Player]:
    """On the mod, every id is like a native's, and natives come only with people."""
    players = [each for each in port.description.players if not each.spectator]
    if runs_botprize_mod(port.description):
        return players
    return [each for each in players if type_of(each.id) is not PlayerType.NATIVE]


class Doctor:
    """Tries each port in turn, and passes each finding to `tell` as it is made."""

    def __init__(self, settings: Settings, tell: Callable[[Finding], None]) -> None:
        self.found_the_mod = False
        self._maps, self._user_logs, self._tell = settings.maps, settings.user_logs, tell
        self._in_use = False
        self._launched_in: Path | None = None
        self._probe: c.Init | None = None  # with which to observe our bot

    async def launch_and_examine(self, launcher: Launcher, folder: Path) -> None:
        self._launched_in, self.found_the_mod = system_folder(folder), has_botprize_mod(folder)
        launcher.on_note = lambda note: self._tell(Finding(Grade.WARNING, note))
        try:
            address = await launcher.launch(launcher.first_map(()), _MOD_MINUTES if self.found_the_mod else None)
            self._tell(Finding(Grade.OK, "the server starts, and names its ports"))
            await self.examine(address)
        except ServerError as error:
            self._tell(
                Finding(
                    Grade.PROBLEM,
                    str(error),
                    "get `ucc server` to run by hand, as docs/how-to/use-a-ut2004-server.md shows",
                )
            )
        finally:
            await launcher.aclose()

    async def examine(self, address: ServerAddress) -> None:
        checks = {Role.CONTROL: self._check_control, Role.BOT: self._check_bot, Role.OBSERVER: self._check_observer}
        with ExitStack() as connections:
            for role, check in checks.items():
                port = PortCheck(address, role, self._tell)
                with suppress(Stuck):
                    await port.connect()
                    connections.enter_context(closing(port.connection))
                    await port.shake_hands()
                    self.found_the_mod |= runs_botprize_mod(port.description)
                    await check(port)

    async def _check_control(self, port: PortCheck) -> None:
        info = port.description.info
        if others := _others_in(port):
            self._in_use = True
            fix = "a tournament removes bots that have no seat; people have to leave or to register"
            fix = "whoever has no seat in the tournament has to leave" if self.found_the_mod else fix
            port.note(Grade.WARNING, f"in the game already: {', '.join(repr(each.name[:30]) for each in others)}", fix)
        elif m.PlayersStart not in port.kinds:
            self._in_use = True
            fix = "set bExportPlayers=True under [GameBots2004.ControlConnection]"
            port.note(Grade.WARNING, "does not say who is playing", fix)
        if not info.level:
            raise port.stuck("no NFO", "set bExportGameInfo=True under [GameBots2004.ControlConnection]")
        if not is_deathmatch(info.gametype):
            port.note(Grade.PROBLEM, f"plays {info.gametype}", "start it with ?game=GameBots2004.BotDeathMatch")
        if self.found_the_mod:
            self._check_the_mods_matches(port)
            self._check_the_vote_log(port)
        else:
            self._check_a_stock_game(port)
        await self._check_maps(port)
        if info.game_paused or info.bots_paused:
            self._in_use = True
            raise port.stuck("the game or its bots are paused, so it cannot be checked in play", _UNFREEZE)
        await self._check_clock(port)
        if not self.found_the_mod:  # which never pauses
            await self._check_pause(port)

    def _check_a_stock_game(self, port: PortCheck) -> None:
        info = port.description.info
        raised = is_within_reach(info.frag_limit) or is_within_reach(info.time_limit)
        limits = f"frag limit {info.frag_limit}, time limit {info.time_limit}"
        port.note(Grade.OK, f"on {info.level}; {limits}{', which a tournament lifts and puts back' if raised else ''}")
        if port.description.has_judging_gun:
            port.note(Grade.OK, "this is tourney's arena with its judging gun, and not the BotPrize mod: ballots")
        else:
            port.note(Grade.OK, "the game has no judging gun: ballots")
        port.note(Grade.WARNING, "a stock server gives bots away to people, so it is not fully blind", _PRECAUTIONS)
        if self._user_logs:
            port.note(Grade.PROBLEM, "a server without the BotPrize mod has no vote log", "leave out --user-logs")

    def _check_the_mods_matches(self, port: PortCheck) -> None:
        info = port.description.info
        port.note(Grade.OK, f"on {info.level}, with the BotPrize mod: people vote with its judging gun")
        if self._launched_in:  # a tournament sets the limits and maps itself
            return
        if not is_within_reach(info.time_limit):
            port.note(Grade.PROBLEM, *NO_LIMIT)
        elif is_within_reach(info.frag_limit) or info.time_limit > _LONGEST_USUAL_MATCH:
            port.note(Grade.WARNING, f"each round would be a match of {limits_in_words(info)}", NO_LIMIT[1])
        else:
            port.note(Grade.OK, f"each round will be a match of {limits_in_words(info)}")
        if self._maps:
            fix = "leave out --maps and put them in the server's own map list, or have --ut2004 launch it"
            port.note(Grade.PROBLEM, "the mod takes no order to change the map", fix)

    def _check_the_vote_log(self, port: PortCheck) -> None:
        fix = "give the server's UserLogs folder as --user-logs, over a network share if need be"
        try:
            if self._launched_in and not self._user_logs:
                folders = list(filter(mod_files, folders_of_a_server_in(self._launched_in)))
            else:
                folders = folders_of_a_running_server(self._user_logs, port.connection.local_port)
        except InputError as error:
            self._tell(Finding(Grade.PROBLEM, str(error), fix))
            return
        if folders:
            self._tell(Finding(Grade.OK, f"the vote log can be read in {folders[0]}"))
        else:
            later = "or else add the votes afterwards with `tourney merge`"
            self._tell(Finding(Grade.WARNING, "the mod's vote log cannot be read from here", f"{fix}, {later}"))

    async def _check_maps(self, port: PortCheck) -> None:
        answer = await port.ask(c.GetMaps(), m.MapsEnd, fix="install GameBots2004 again")
        listed = [each.name for each in answer if isinstance(each, m.MapName)]
        port.note(Grade.OK, f"{len(listed)} maps{'' if self._maps else ': ' + ', '.join(listed)}")
        for name in self._maps:
            try:
                port.note(Grade.OK, f"has {installed_as(name, with_the_loaded(listed, port.description.info.level))}")
            except InputError as error:
                port.note(Grade.PROBLEM, str(error), "correct the name, or copy the .ut2 file into its Maps folder")

    async def _check_clock(self, port: PortCheck) -> None:
        stamps: list[tuple[float, float]] = []
        while len(stamps) < 3 or stamps[-1][0] < stamps[0][0] + _TIMED_FOR:
            end = (await port.ask(None, m.BatchEnd, fix=_UNFREEZE))[-1]
            assert isinstance(end, m.BatchEnd)
            stamps.append((trio.current_time(), end.time))
        wall, game = (last - first for first, last in zip(stamps[0], stamps[-1], strict=True))
        pace, period = game / wall / GAME_SECONDS_PER_SECOND, game / (len(stamps) - 1)
        if 1 / _PACE_TOLERANCE < pace < _PACE_TOLERANCE:
            port.note(Grade.OK, "the clock runs at normal speed")
        else:
            fix = "a tournament sets the speed itself; if it is 1 already, give the server a less busy machine"
            fix = "set GameSpeed=1, and give the server a less busy machine" if self.found_the_mod else fix
            port.note(Grade.WARNING, f"the clock runs at {pace:.1f} times normal speed", fix)
        if period > 0.2:
            fix = "set UpdateTime=0.1 under [GameBots2004.ControlConnection]"
            port.note(Grade.WARNING, f"poses come only every {period:.2f} s", fix)

    async def _check_pause(self, port: PortCheck) -> None:
        if self._in_use:
            port.note(Grade.SKIPPED, "pausing, which would disturb the game")
            return
        with suppress(*BROKEN):  # the next step reports it
            await port.connection.say(c.Pause(pause_all=True), c.Pause(pause_all=False))
        if any(isinstance(each, m.Paused) for each in await port.ask(c.Ping(), m.Pong, fix=_UNFREEZE)):
            port.note(Grade.OK, "can pause the game")
        else:
            port.note(Grade.WARNING, "cannot pause", "set bAllowPause=True under [GameBots2004.ControlConnection]")

    async def _check_bot(self, port: PortCheck) -> None:
        description = port.description
        for kind, switch in _BOT_BLOCKS.items():
            if kind not in port.kinds:
                fix = f"set bExport{switch}=True under [GameBots2004.BotConnection]"
                port.note(Grade.PROBLEM, f"the handshake has no {kind.keyword}", fix)
        links = sum(map(len, description.links.values()))
        if links:
            port.note(
                Grade.OK,
                f"{len(description.nav_points)} navigation points, {links} links, {len(description.items)} items",
            )
        elif description.nav_points:
            port.note(Grade.PROBLEM, "the map has no links", "build its paths in UnrealEd, or choose another")
        if self._in_use or _others_in(port):
            port.note(Grade.SKIPPED, "joining, which would disturb the game")
            return
        answer = await port.ask(c.Init(name=_PROBE_NAME), m.Inited, fix="start the server with ?MaxPlayers=32")
        await port.ask(None, m.Spawned, fix="choose a map that has player starts")
        name = (await port.ask(None, m.Self, fix=_UNFREEZE))[-1].attributes()["Name"]
        await port.ask(None, m.BatchEnd, fix=_UNFREEZE)
        port.note(Grade.OK, "a bot joins, spawns and gets batches")
        if name != _PROBE_NAME and not self.found_the_mod:
            fix = "start it with ?mutator=GameBots2004.BotPrizeMutator, and set bExportMutators=True in its ini"
            port.note(Grade.PROBLEM, "renames players as the BotPrize mod does, but does not list its mutator", fix)
        for each in answer:
            if isinstance(each, m.Configured) and each.vision_time != COMMON_CYCLE:
                port.note(Grade.PROBLEM, f"bots see every {each.vision_time:g} s", f"set visionTime={COMMON_CYCLE}")
            elif isinstance(each, m.Inited):
                self._probe = c.Init(id=each.bot_id) if name == _PROBE_NAME else c.Init(name=name)

    async def _check_observer(self, port: PortCheck) -> None:
        if not self._probe:
            port.note(Grade.SKIPPED, "following a player, since our bot has not joined")
            return
        fix = "set bAllowObservingServer=True in GameBots2004.ini"
        answer = await port.ask(self._probe, m.Self, m.UnknownPlayer, m.CannotObserve, fix=fix)
        if not isinstance(answer[-1], m.Self):
            raise port.stuck(f"answers {answer[-1].keyword} when asked to follow our bot", fix)
        await port.ask(None, m.BatchEnd, fix=_UNFREEZE)
        port.note(Grade.OK, "follows a player")
