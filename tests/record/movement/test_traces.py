import gzip
import shutil

import attrs
import numpy as np
import pytest

from judging.movement.comparison import NotEnoughRecordings, compare
from judging.votes import Kind
from tests.support.movement.walkers import wander, write_trace
from tourney.errors import InputError
from tourney.record.movement.sources import read_recordings

CLEAN = "t,x,y,z,yaw\n1.0,1200.5,-2,3,65000\n1.25,1300,-2,3,500\n"


def read(folder, content, name="DM-Hall.ann.1.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_recordings([folder / name])[0]


def test_stretches_are_even_and_their_yaw_is_unwrapped(tmp_path):
    (stretch,) = read(tmp_path, CLEAN).stretches(8)
    assert (stretch.t.tolist(), stretch.x[1]) == ([1, 1.125, 1.25], 1250.25)
    assert stretch.yaw.tolist() == [65000, 65518, 66036]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "Ann on Monday\n\n" + CLEAN.upper() + ",,,,\n",
        'note, yaw, z, y, x, t\na,65000,3,-2,"1200.5",1\nb,500,3,-2,1.3e3,1.25\n',
        CLEAN + "t,x,y,z,yaw\n1.25,1300,-2,3,500\n",
    ],
)
def test_a_trace_as_a_spreadsheet_saves_it(tmp_path, content):
    got = read(tmp_path, content)
    assert (got.t.tolist(), got.x.tolist(), got.yaw.tolist()) == ([1, 1.25], [1200.5, 1300], [65000, 500])


def test_the_name_gives_the_map_and_the_person(tmp_path):
    got = read(tmp_path, gzip.compress(CLEAN.encode()), "DM-Hall.v2.Zoë.12.CSV.GZ")
    assert (got.map, got.player, got.kind, got.velocity) == ("DM-Hall.v2", "Zoë", Kind.HUMAN, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("t,x,y,z,yaw\n", "no movement"),
        (CLEAN.replace("yaw", "pitch"), "no column yaw"),
        (CLEAN.replace("t,", "t,x,"), "column x twice"),
        (CLEAN.replace("1300", "nan"), "line 3: x must be a plain number"),
        (CLEAN.replace("1300", '"1,300"'), "line 3: x must be a plain number"),
        (CLEAN.replace(",", ";").replace("1300", "1,300"), "line 3: x must be a plain number"),
        (CLEAN + "1.5,2\n", "line 4: the header has 5 columns"),
        (CLEAN + "0.5,0,0,0,0\n", "line 4: t goes back"),
        (CLEAN.replace("1.25", "251"), "must be in seconds"),
        ("t,x,y,z,yaw\n" + "".join(f"{i / 10},0,0,0,{i * 7}\n" for i in range(50)), "degrees or radians"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN + "9" * 20_000, "over the limit"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "bytes",
)
def test_a_bad_trace_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def test_bad_files_and_folders(tmp_path):
    with pytest.raises(InputError, match="holds no traces"):
        read_recordings([tmp_path])
    with pytest.raises(InputError, match="cannot read"):
        read_recordings([tmp_path / "absent"])
    with pytest.raises(InputError, match="named as a trace is"):
        read(tmp_path, CLEAN, "monday.csv")
    with pytest.raises(InputError, match="damaged"):
        read(tmp_path, gzip.compress(CLEAN.encode())[:-12], "DM-Hall.ann.1.csv.gz")


def test_a_copy_counts_once_so_that_it_cannot_be_both_learnt_and_tested(tmp_path):
    first = write_trace(tmp_path / "DM-Hall.ann.1.csv", wander(1, 5))
    write_trace(tmp_path / "DM-Hall.ann.2.csv", wander(2, 5))
    shutil.copy(first, tmp_path / "DM-Hall.ann.3.csv")
    (tmp_path / "LICENSE.txt").write_text("not a trace")
    found = read_recordings([tmp_path, first])
    assert [each.name for each in found] == ["DM-Hall.ann.1", "DM-Hall.ann.2"]
    assert np.allclose(found[1].x, wander(2, 5).x, atol=0.01)


def test_a_copy_that_is_cut_short_counts_once_and_on_one_side(tmp_path):
    whole, other = wander(1, 60), wander(2, 60)
    cut = attrs.evolve(whole, **{name: getattr(whole, name)[5:-300] for name in ("t", "x", "y", "z", "yaw")})
    for number, recording in enumerate((cut, whole, other)):
        write_trace(tmp_path / f"DM-Hall.ann.{number}.csv", recording)
    assert [each.name for each in read_recordings([tmp_path])] == ["DM-Hall.ann.1", "DM-Hall.ann.2"]
    with pytest.raises(NotEnoughRecordings, match="besides the player's own"):
        compare([whole, other], [cut])


def test_positions_in_metres_are_refused(tmp_path):
    run = wander(1, 30)
    write_trace(path := tmp_path / "DM-Hall.ann.1.csv", attrs.evolve(run, x=run.x / 50, y=run.y / 50))
    with pytest.raises(InputError, match="must be in Unreal units"):
        read_recordings([path])


def test_missing_velocities_do_no_harm(tmp_path):
    assert read(tmp_path, "t,x,y,z,yaw,vx,vy,vz\n1,0,0,0,0,NA,NA,NA\n1.25,99,0,0,0,1,2,3\n").velocity is None
