"""How a library tells that two commands are one entrant."""

import attrs
import pytest

from judging.votes import Kind
from tourney.record.facts import PlayerRecord
from tourney.record.known_players import identify, read_logs, starter_logs, write_logs
from tourney.record.program_names import program_name


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("java -jar rex.jar {host} {port}", "rex.jar"),
        ("/opt/jdk8/bin/java -Xmx256m -Dpogamut.ut2004.bot.port={port} -jar ../lab/rex.jar", "rex.jar"),
        (r"C:\jdk\java.exe -jar 'C:\my bots\rex.jar' localhost 3000", "rex.jar"),
        ("java -cp lib/all.jar:. bots.Hunter", "bots.Hunter"),
        ("java -jar all.jar mirror", "all.jar mirror"),
        ("python3.12 -u 'lab/my bot.py' {host}:{port}", "'my bot.py'"),
        ("python -m rex --port={port}", "rex"),
        ("./build/rex 127.0.0.1:{port}", "rex"),
        ("docker run --rm rex {port}", "docker run rex"),
        ("tourney_bots.hunter:Hunter", "tourney_bots.hunter:Hunter"),
        ("bot 2 final.py:Rex", "bot 2 final.py:Rex"),
        ("it's", "it's"),
    ],
)
def test_a_command_is_known_by_what_it_runs(source, name):
    assert (program_name(source), program_name(name)) == (name, name)


def test_reserved_seats_are_known_by_name():
    players = [PlayerRecord(name, Kind.BOT, "reserved") for name in ("rex", "team 1", "team 2")]
    assert len({program_name(identity) for identity, _ in identify(players, 1).values()}) == 3


def test_a_library_that_holds_a_whole_command_knows_the_same_bot_under_another(tmp_path):
    older = attrs.evolve(starter_logs()[0], player="java -jar old/rex.jar {host} {port}", kind=Kind.BOT)
    write_logs(tmp_path / "old.known.json", [older], "an earlier release")

    [log] = read_logs(tmp_path / "old.known.json")
    today = PlayerRecord("Rex", Kind.BOT, "java -Xmx1g -jar rex.jar {host} {port}")
    assert identify([today], 1) == {"Rex": (log.player, log.kind)}
