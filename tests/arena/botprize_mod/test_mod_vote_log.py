"""The vote log that the arena's BotPrize mode leaves on disk, against the description of the mod."""

import re
import signal
import subprocess
import sys
from datetime import datetime
from xml.etree import ElementTree

import pytest

from tests.support.stock_server import Wire
from tests.support.waiting import wait_until
from tourney.arena.botprize_mod.vote_log import VoteLog
from tourney.cli import main

FIRST = "BotPrize3_6_2014_9_5_7"
HEAD = b'<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<match_data level="DM-Hall" time="2014-6-3 9:5:00">\r\n'
END = b"</match_data>\r\n"
ANY_PORTS = ["--bot-port", "0", "--control-port", "0", "--observer-port", "0"]


def guesses_in(data):
    """The attributes of each guess, of its player and of its guesser."""
    root = ElementTree.fromstring(data.removesuffix(END) + END)
    return [(guess.attrib, guess.find("player").attrib, guess.find("guesser").attrib) for guess in root]


def test_a_killed_server_leaves_unescaped_latin_1_with_no_closing_tag(scene):
    judge = scene.judge("Zoë & <Co>", more="{DesiredSkill 4}")
    target = scene.bot('"Rex"', 300)
    scene.tag(judge, target.id)
    scene.server.kill()
    [(name, data)] = scene.files().items()
    assert name == f"{FIRST}.tmp"
    assert data.startswith(
        HEAD
        + b'<guess correct="yes" attempt="1">\r\n'
        + b'<player type="bot" name=""Rex"" alias = "%s" skill="7"></player>\r\n' % target.alias.encode()
        + b'<guesser type="bot" name="Zo\xeb & <Co>" alias = "%s" skill="4"></guesser>\r\n' % judge.alias.encode()
        + b"</guess>\r\n"
    )
    assert data.endswith(b"</guess>\r\n")


@pytest.mark.parametrize(("kind", "right_verdict"), [("human", True), ("epic", False)])
def test_both_modes_share_a_count_and_only_correctness_is_stored(scene, kind, right_verdict):
    judge = scene.judge("Judge", 0, -2000)
    scene.person("Lovelace")
    _, person, native = scene.server.players().items()
    (name, target), (_, other) = (person, native) if kind == "human" else (native, person)
    scene.hold(other, -2900, 2900), scene.hold(target, 300, -2000)
    for verdict in (right_verdict, not right_verdict):
        scene.tag(judge, scene.server.wire_id(name), verdict)
    logged = [each for each in guesses_in(scene.files()[f"{FIRST}.tmp"]) if each[2]["name"] == "Judge"]
    assert [guess["attempt"] for guess, _, _ in logged] == [str(number + 1) for number in range(len(logged))]
    assert re.fullmatch("(yes)+(no)+", "".join(guess["correct"] for guess, _, _ in logged))
    skill = "0" if kind == "human" else str(int(target.row.skill))
    assert logged[0][1] == {"type": kind, "name": name, "alias": target.name, "skill": skill}


def test_a_shooter_who_has_died_is_unknown(scene):
    judge, target = scene.judge("Judge", more="{ManualSpawn True}"), scene.bot("Target", 900)
    judge.send(f"SHOOT {{Target {target.id}}}")
    judge.until("HIT")
    scene.server.call(scene.server.arena.match.kill, judge.truth)
    scene.play(2)
    guessers = [guesser for _, _, guesser in guesses_in(scene.files()[f"{FIRST}.tmp"])]
    assert guessers[-1] == {"type": "unknown", "name": "unknown", "alias": "", "skill": "0"}


def test_a_shooters_table_holds_32_aliases_and_is_lost_on_leaving(scene):
    judge, target = scene.judge("Judge"), scene.bot("Target", 100)
    for alias in [*range(33), 32, 0]:
        target.ask(f"SETNAME {{Name A{alias}}}")
        scene.tag(judge, target.id)
    logged = guesses_in(b"".join(scene.files().values()).replace(END + HEAD, b""))
    assert {guess["attempt"] for guess, player, _ in logged if player["alias"] == "A32"} == {"1"}
    assert logged[-1][0]["attempt"] != "1"
    judge.socket.close()
    wait_until(lambda: "Judge" not in scene.server.players())
    scene.tag(scene.judge("Judge"), target.id)
    assert scene.server.guesses[0][len(logged)].attempt == 1


def test_files_rotate_every_180_seconds_and_the_end_adds_the_scores(scene):
    judge, target = scene.judge("Judge"), scene.bot("Target", 300)
    scene.tag(judge, target.id)
    for _ in range(18):
        scene.play(10)
        judge.ask()  # or it would be a slow reader, and lose lines
    scene.tag(judge, target.id)
    second = "BotPrize3_6_2014_9_7_50"  # the game runs at 1.1 times the clock
    assert list(scene.files()) == [f"{FIRST}.log", f"{second}.tmp"]
    scene.person("Lovelace")
    scene.server.call(judge.truth.state.__setitem__, "score", 3)
    scene.server.run_out_the_clock()
    judge.until("FIN")
    files = scene.files()
    assert list(files) == [f"{FIRST}.log", f"{second}.log", f"{second}.scores.log"]
    *logs, scores = files.values()
    assert all(data.startswith(HEAD) and data.endswith(END) for data in logs)
    attempts = [[int(guess["attempt"]) for guess, _, by in guesses_in(data) if by["name"] == "Judge"] for data in logs]
    assert attempts[1][0] == attempts[0][-1] + 1
    assert scores == b"Judge score 3\r\nTarget score 0\r\nLovelace score 0\r\n"


def test_synthetic_people_tag_under_their_names_and_the_log_gives_back_each_verdict(scene):
    scene.bot("Entrant", 800, 800)
    scene.person("Lovelace"), scene.person("Mr Babbage")

    def each_has_said_both():
        scene.play(30)
        said = {(each.guesser.name, each.says_human) for each in scene.server.guesses[0] if each.target.alias}
        return said >= {(name, verdict) for name in ("Lovelace", "Mr_Babbage") for verdict in (False, True)}

    scene.server.arena.match.frag_limit = 0
    wait_until(each_has_said_both)
    scene.server.kill()
    logged = guesses_in(b"".join(scene.files().values()).replace(END + HEAD, b""))
    read = [
        (by["name"], player["name"], (guess["correct"] == "yes") == (player["type"] == "human"))
        for guess, player, by in logged
        if player["type"] != "unknown"
    ]
    truth = [each for each in scene.server.guesses[0] if each.target.type != "unknown"]
    assert read == [(each.guesser.name, each.target.name, each.says_human) for each in truth]


def test_an_earlier_file_is_never_written_over(tmp_path):
    for _ in range(2):
        VoteLog(tmp_path, "DM-Hall", datetime(2014, 6, 3, 9, 5, 7))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [HEAD, HEAD]


def test_the_command_serves_the_mod_and_writes_in_user_logs(tmp_path):
    command = [sys.executable, "-m", "tourney", "arena", "--botprize-mod", "--map", "hollow", *ANY_PORTS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            assert process.stdout.readline() == "GB server on.\n"
            bot = Wire(int(re.match(r"BotServerPort:(\d+)", process.stdout.readline())[1]))
            with bot.socket:
                heard = "\n".join(bot.ask("READY", "INIT {Name Entrant}"))
        finally:
            process.send_signal(signal.SIGTERM)
    assert re.search(r"\{FragLimit 25\} \{TimeLimit 120\}.*BotPrizeMutator.*BotId DM-Hollow.GBxBot0", heard, re.S)
    assert [path.suffix for path in (tmp_path / "UserLogs").iterdir()] == [".tmp"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--botprize-mod --stock", "leave out --stock"),
        ("--botprize-mod --rules deathmatch", "leave out --rules"),
        ("--botprize-mod --damage 1", "leave out --damage"),
        ("--botprize-mod --natives 1", "leave out --natives"),
        ("--stock --user-logs here", "user-logs does nothing without --botprize-mod"),
        (f"--botprize-mod --user-logs {sys.executable}", "cannot write the vote log"),
    ],
)
def test_settings_that_cannot_hold_are_refused(capsys, arguments, expected):
    assert main(["arena", *ANY_PORTS, *arguments.split(maxsplit=2)]) == 2
    assert expected in capsys.readouterr().err
