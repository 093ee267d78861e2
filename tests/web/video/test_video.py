import csv
import os
import signal
import subprocess
import sys

import av
import numpy as np
import pytest

from tests.support.studies import write_design
from tests.support.web.known_tournament import LEVEL, write_tournament
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import DROP, HIT, SHOT
from tourney.web.video.browser import find_browser
from tourney.web.video.scenes import round_scene

TINY = ["--height", "90", "--fps", "1"]


@pytest.fixture
def chromium():
    """The command starts its own, and CI must have one."""
    try:
        find_browser(None)
    except InputError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tournament(tmp_path / "t.db", maps=(LEVEL, None))
    return tmp_path


def _with_a_third_round(path, **tracks):
    """Like the first, with these tracks too."""
    with TournamentReader(path) as file:
        first = file.rounds[0]
        text, [tracks["poses"]] = file.map_text(first), file.track(first, "poses")
    with TournamentWriter.reopen(path) as file:
        file.begin_round(3, map_name=first.map_name, map_text=text, seed=1, aliases=first.aliases)
        for name, rows in tracks.items():
            file.add_track(name, rows)
        file.add_looks({"Sleeper": 654_321})


def _pictures(path):
    with av.open(path) as container:
        return [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]


@pytest.mark.usefixtures("chromium")
def test_a_video_plays_anywhere_and_shows_a_dropped_weapon_while_it_lies(here):
    out_of_sight = np.array([(9.6, 1, 2, 0, -900, 300, 0, 0, -950, 300, 0, 0, 0)], SHOT)
    _with_a_third_round(here / "t.db", shots=out_of_sight, drops=np.array([(10.2, 0, 8, 40, 300, -10, 0.5)], DROP))
    words = "video t.db --round 3 --player sleeper --view first --start 8.5 --seconds 2 --height 90 --fps 2"
    assert main(words.split()) == 0

    path = here / "t-round-3-Sleeper.mp4"
    assert sorted(each.name for each in here.iterdir()) == [path.name, "t.db"]
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")
    with av.open(path) as container:
        video, audio = container.streams
        assert (video.name, video.pix_fmt, video.width, video.height, audio.name) == ("h264", "yuv420p", 160, 90, "aac")
        assert container.duration / av.time_base == pytest.approx(2, abs=0.05)
        assert max(abs(frame.to_ndarray()).max() for frame in container.decode(audio)) > 0.01
    first, second, with_weapon, last = (picture[74:, 35:95] for picture in _pictures(path))
    assert abs(with_weapon - first).mean() > 3 * max(abs(second - first).mean(), abs(last - first).mean())


@pytest.mark.usefixtures("chromium")
def test_a_studys_clips_are_blind_and_go_on_after_ctrl_c(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_design(tmp_path, players=["rex", "Bo"], clips=2)
    words = ["video", "study.toml", "--clips", "2", *TINY]
    with subprocess.Popen([sys.executable, "-m", "tourney", *words], stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "clip 2 of 2" in line)
        process.send_signal(signal.SIGINT)
        assert ("Stopped" in process.stdout.read(), process.wait()) == (True, 130)
    [finished] = (tmp_path / "study-videos").iterdir()
    kept = finished.read_bytes()

    assert main(words) == 0
    assert "2 clips, 1 of them new" in capsys.readouterr().out
    assert finished.read_bytes() == kept
    with (tmp_path / "study-videos-key.csv").open() as file:
        key = list(csv.DictReader(file))
    assert sorted((row["player"], row["human"], row["seconds"]) for row in key) == [
        ("Bo", "1", "5.0"),
        ("rex", "0", "5.0"),
    ]
    paths = sorted((tmp_path / "study-videos").iterdir())
    assert [row["video"] for row in key] == [path.name for path in paths]
    for path in paths:
        with av.open(path) as container:
            assert set(container.metadata) == {"major_brand", "minor_version", "compatible_brands", "encoder"}
        assert len(_pictures(path)) == 5
    assert main([*words, "--view", "first"]) == 2
    assert "nothing is overwritten" in capsys.readouterr().err


def test_a_rounds_camera_cuts_to_the_action_and_people_can_be_unnamed(here):
    _with_a_third_round(here / "t.db", hits=np.array([(3, 0, 2, 2, 50), (20, 3, 1, 2, 50)], HIT))
    scene, _ = round_scene(here / "t.db", 3, None, 0, None, anonymise=True)
    assert scene.cuts == [(0, 2), (16, 1)]
    assert scene.names == ["Frostbite", "person-1", "Epicurus", "Sleeper"]
    assert scene.stream.looks[3] == 654_321


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--out t.db", "ends in .mp4"),
        ("--out old.mp4", "nothing is overwritten"),
        ("--round 2", "UT2004 server"),
        ("--round 7", "Its rounds: 1, 2"),
        ("--player frostbit", "Frostbite"),
        ("--start 30 --seconds 20", "lasts 40 seconds"),
        ("--seconds nan", "must be from"),
        ("--height 721", "even"),
        ("--clips 3", "does nothing"),
        ("--browser ./none", "name it with --browser"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(here, capsys, flags, message):
    (here / "old.mp4").write_text("mine")
    any_program = [] if "--browser" in flags else ["--browser", sys.executable]
    assert main(["video", "t.db", *any_program, *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert (len(list(here.iterdir())), (here / "old.mp4").read_text()) == (2, "mine")


def test_without_the_extra_it_says_what_to_install(here, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "tourney.web.video.mp4", raising=False)
    assert main(["video", "t.db"]) == 2
    assert "pip install '.[video]'" in capsys.readouterr().err
