import json
import shutil
from pathlib import Path

import pytest

from tests.support.inline_pool import Inline
from tests.support.paths import SAMPLES
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.files.locks import sole_writer
from tourney.jobs.packed_tournament import pack, play_packed
from tourney.jobs.series import read_index
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_sources import gather
from tourney.supervisor.settings import Settings

SMALL = "run --bots hunter,advanced --stand-ins 0 --natives 1 --rounds 1 --minutes 0.3 --maps hollow --json"
LAB_BOT = """
from pathlib import Path
import attrs
from tactics import Base

class Mine(Base):
    @attrs.frozen
    class Options:
        model: Path = Path()

    @classmethod
    def load(cls, options):
        return options.model.read_text()

    def restore(self, learned):
        assert learned == "weights"
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tourney(capsys, arguments, status=0):
    assert main(arguments.split()) == status
    printed = capsys.readouterr()
    return json.loads(printed.out) if status == 0 else printed.err


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def test_a_series_resumes_pools_its_files_and_holds_ordinary_tournaments(capsys, monkeypatch):
    Inline(stop_after=1).install(monkeypatch)
    assert "--out series" in tourney(capsys, f"{SMALL} --repeat 2 --out series", 130)
    workers = Inline().install(monkeypatch)
    pooled = tourney(capsys, f"{SMALL} --repeat 3 --out series")

    assert [job.name for job in workers.played] == ["tournament 2", "tournament 3"]
    assert pooled == tourney(capsys, "score series/001.db series/002.db series/003.db --json")
    with TournamentReader(Path("series/002.db")) as second, TournamentReader(Path("series/003.db")) as third:
        assert second.seed != third.seed
    alone = tourney(capsys, f"{SMALL} --seed {second.seed}")
    assert alone["players"] == tourney(capsys, "score series/002.db --json")["players"]

    assert "rules was" in tourney(capsys, f"{SMALL} --repeat 3 --out series --rules deathmatch", 2)
    with sole_writer(Path("series"), is_folder=True):
        assert "being written by another tourney" in tourney(capsys, f"{SMALL} --repeat 3 --out series", 2)
    shutil.copy("series/001.db", "series/004.db")
    assert "004.db is not of this series" in tourney(capsys, f"{SMALL} --repeat 4 --out series", 2)


def test_a_worker_needs_none_of_the_labs_files():
    write({"lab/mine.py": LAB_BOT, "lab/tactics.py": "from tourney_bots.hunter import Hunter as Base"})
    write({"lab/model.txt": "weights", "lab/map.json": map_text(load_map("hollow"))})
    bots = (f"{Path('lab/mine.py').resolve()}:model=lab/model.txt", "hunter")
    settings = Settings(bots=bots, maps=("lab/map.json",), stand_ins=0, natives=0, rounds=1, minutes=0.05)
    packed = pack(settings, Path(), for_a_cluster=True)
    shutil.rmtree("lab")

    with play_packed(packed, seed=1) as (results, _):
        assert [(player.name, player.faults) for player in results.players] == [("mine", ()), ("hunter", ())]
    assert packed.identity["bot_files"].keys() == packed.identity["models"].keys() == {"mine"}


def test_a_bots_sources_are_what_it_imports_and_nothing_else(tmp_path):
    write({"labs/pack/__init__.py": "", "labs/pack/bot.py": "from . import aim\nimport os, common.maths"})
    write({"labs/pack/aim.py": "from .bot import x\nfrom tools import y", "labs/tools.py": "", "common/maths.py": ""})
    write({"labs/pack/unused.py": "", "analysis.py": ""})
    first, *others = gather(tmp_path / "labs/pack/bot.py", tmp_path, "one")
    assert first == "one/pack/bot.py"
    assert set(others) == {"one/pack/__init__.py", "one/pack/aim.py", "one/tools.py", "common/maths.py"}


def test_the_first_version_of_the_index_is_read():
    shutil.copy(SAMPLES / "jobs" / "series-version1.json", "series.json")
    index = read_index(Path())
    assert (index.settings["seed"], len(index.codes)) == (720783666, 2)


def test_a_series_from_before_the_damage_setting_was_played_at_1(capsys):
    Path("old").mkdir()
    shutil.copy(SAMPLES / "jobs" / "series-version1.json", "old/series.json")
    command = "run --rounds 1 --minutes 0.2 --repeat 3 --out old"
    assert "damage was 1.0, and is now 0.4" in tourney(capsys, command, 2)
    assert "damage" not in tourney(capsys, f"{command} --damage 1", 2)
    assert [file.name for file in Path("old").glob("*.db")] == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--repeat 2 --humans 1", "repeat is for bots alone"),
        ("--repeat 2 --server 127.0.0.1", "repeat needs our own arena"),
        ("--repeat 2 --bots reserved", "started by hand"),
        ("--repeat 2 --out one.db", "out is a folder"),
        ("--repeat 0", "repeat must be from 1"),
        ("--jobs 2 --speed 2", "jobs does nothing in real time"),
        ("--jobs 0", "jobs must be from 1"),
        ("--scheduler 127.0.0.1:1", "scheduler does nothing without repeat"),
    ],
)
def test_what_cannot_be_repeated_is_refused(capsys, flags, message):
    assert message in tourney(capsys, f"run {flags}", 2)
    assert not list(Path().iterdir())
