"""Any bot can hold the judging gun, so it must not decide a verdict."""

import json
from pathlib import Path

import attrs
import pytest

from judging.neural_gas.library import UPDATE, Library
from judging.neural_gas.nearest import K, KnownGases
from judging.playlog import Sample
from judging.votes import Kind
from tests.support.log_styles import CHARGER, LURKER, known, library, players, samples
from tests.support.paths import SAMPLES
from tourney.record.known_players import ENCODING, read_logs, starter_logs, stored_gas, write_logs
from tourney_bots.ice.judge import GasJudge

GUN = "link-gun"


def verdict(gases, log):
    judge = GasJudge(gases, ENCODING, K, len(log), UPDATE, final=False)
    for sample in log:
        judge.add_sample(sample)
    for _ in range(30):
        judge.advance()
    return judge.pending_verdict("other")


def test_the_gun_counts_as_the_weapon_before_it():
    def points(*weapons):
        return ENCODING.points([(500, weapon, 0) for weapon in weapons]).tolist()

    assert points(GUN, "minigun", GUN, GUN) == points("assault-rifle", "minigun", "minigun", "minigun")


def test_a_bot_that_draws_the_gun_is_judged_as_before_even_if_only_humans_were_seen_with_it():
    judges = [known(f"judge-{n}", Kind.HUMAN, (LURKER[0], GUN, LURKER[2])) for n in range(12)]
    gases = KnownGases.of(library(judges, players(Kind.BOT, CHARGER, 6)))
    log = samples((800, *CHARGER[1:]), seed=0, size=100)
    assert verdict(gases, [log[0], *(attrs.evolve(sample, weapon=GUN) for sample in log[1:])]) is False
    assert verdict(gases, log) is False


def test_the_shipped_library_does_not_call_bots_human_for_holding_nothing_else():
    """As Pogamut's HunterBot does. Each of these was once called human."""
    logs = starter_logs()
    gases = KnownGases.of(Library([log for log in logs if "Hunter" not in log.player], ENCODING))
    hunters = [log.readings[:100] for log in logs if "Hunter" in log.player][:7]
    held = [[Sample(0, "other", gap, GUN, speed / 4, 0.25) for gap, _, speed in log] for log in hunters]
    assert [verdict(gases, log) for log in held] == [False] * 7


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_version_of_the_library_gives_gases_without_the_gun(version):
    path = SAMPLES / "ice" / f"version-{version}.known.json"
    logs = read_logs(path)
    assert json.loads(path.read_text())["version"] == version
    assert version == 1 or any(weapon == GUN for log in logs for _, weapon, _ in log.readings)
    write_logs(Path("again.json"), logs, "")
    for log, again in zip(logs, read_logs(Path("again.json")), strict=True):
        assert log.gas == pytest.approx(stored_gas(log.readings), abs=1e-3)
        assert (again, again.gas.tolist()) == (log, log.gas.tolist())
