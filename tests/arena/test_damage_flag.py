import math
import re
import subprocess
import sys

import pytest

from tests.support.stock_server import Wire
from tourney.gamebots.vocabulary import read_message

ANY_PORTS = ["--bot-port", "0", "--control-port", "0", "--observer-port", "0"]


@pytest.mark.parametrize(
    ("flags", "scale"), [("", 1), ("--rules botprize2012", 0.4), ("--rules botprize2012 --damage 0.7", 0.7)]
)
def test_damage_follows_the_rules_unless_it_is_given(flags, scale):
    command = [sys.executable, "-m", "tourney", "arena", "--map", "hollow", "--seed", "1", *ANY_PORTS, *flags.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            port = int(re.match(r"BotServerPort:(\d+)", process.stdout.readline())[1])
            target, shooter = Wire(port), Wire(port)
            with target.socket, shooter.socket:
                target.send("INIT")
                me = read_message(target.until("SLF")[-1])
                (x, y, z), angle = me.location, me.rotation[1] / 65536 * math.tau
                ahead = f"{x + 150 * math.cos(angle)},{y + 150 * math.sin(angle)},{z}"
                shooter.send(f"INIT {{Location {ahead}}}", f"SHOOT {{Location {x},{y},{z}}}")
                assert f"{{Damage {int(7 * scale)}}}" in shooter.until("HIT")[-1], "a bullet does 7"
        finally:
            process.kill()
