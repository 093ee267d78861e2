import attrs
import numpy as np
import pytest

from judging.fights.match import Match, WeaponKind
from judging.votes import Kind, Rules
from tests.support.fights.duels import COLUMNS, duel, rows_of, write_rows
from tourney.cli import main
from tourney.errors import InputError
from tourney.gamedata.weapons import Weapon
from tourney.record.facts import PlayerRecord
from tourney.record.fights.recordings import read_fight_recording
from tourney.record.fights.sources import read_matches
from tourney.record.writer import TournamentWriter
from tourney.tracks import POSE, SHOT

DUEL = duel(0, rate=20)
HEADER, *ROWS = rows_of(DUEL)


def columns(match):
    tracks = (attrs.asdict(track, recurse=False) for track in match.tracks)
    return [{name: np.asarray(value).tolist() for name, value in track.items() if name != "life"} for track in tracks]


def changed(name, change):
    place = HEADER.index(name)
    return [HEADER, *([*row[:place], change(row[place]), *row[place + 1 :]] for row in ROWS)]


@pytest.mark.parametrize(
    ("name", "rows", "dialect"),
    [
        ("a.csv", [HEADER, *ROWS], {}),
        ("a.csv.gz", [HEADER, *ROWS], {}),
        ("a.csv", [HEADER, *ROWS], {"quoting": 1}),
        ("a.csv", [HEADER, *ROWS], {"quoting": 2}),
        ("a.csv", [["A duel"], [], [name.upper() for name in HEADER], *ROWS[:9], [""] * 10, HEADER, *ROWS[9:]], {}),
        ("a.csv", [[str(cell).replace(".", ",") for cell in row] for row in (HEADER, *ROWS)], {"delimiter": ";"}),
        ("a.csv", [[*row[::-1], "more"] for row in (HEADER, *ROWS)], {"delimiter": "\t"}),
        ("a.csv", [HEADER, *sorted(ROWS, key=lambda row: (row[1], -row[0]))], {}),
        ("a.csv", [HEADER, *ROWS, *ROWS], {}),
        ("a.csv", changed("firing", bool), {}),
        ("a.csv", changed("kind", lambda kind: f" {kind.title()}"), {}),
        ("a.csv", [HEADER, *ROWS, [99, "ann", "", "NA", "", "", "", 0, "", ""]], {}),
    ],
)
def test_a_recording_is_read_however_it_was_saved(tmp_path, name, rows, dialect):
    assert columns(read_fight_recording(write_rows(tmp_path / name, rows, **dialect))) == columns(DUEL)


def test_the_optional_columns(tmp_path):
    rows = [[*COLUMNS, "team", "weapon", "shot"]]
    for step, (alive, weapon) in enumerate([(1, "Rail"), (0, ""), (1, "lightning"), (1, "spoon")]):
        rows += [[step / 10, name, 0, 0, 0, 0, 350, alive, 1, team, weapon, step % 2] for name, team in TEAMS.items()]
    a, b, c = read_fight_recording(write_rows(tmp_path / "a.csv", rows)).tracks
    assert (a.kind, a.life.tolist(), a.shot.tolist(), a.pitch[0]) == (None, [0, 1, 1], [False, False, True], -10)
    assert a.weapon_kind.tolist() == [WeaponKind.FLICK, WeaponKind.TRACK, WeaponKind.OTHER]
    assert a.team[0] == b.team[0] != c.team[0] == 0


TEAMS = {"a": "red", "b": "Red", "c": 0}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([HEADER], "no rows below its header"),
        ([row[:6] + row[7:] for row in (HEADER, *ROWS)], "no column pitch"),
        ([HEADER, ROWS[0], ["soon", *ROWS[1][1:]]], "line 3: t must be a plain number"),
        (changed("x", lambda x: ""), "'ann' is alive at t = 0, but has no x"),
        (changed("x", lambda x: "inf"), "x must be a plain number"),
        (changed("player", lambda name: ""), "has no player"),
        (changed("player", lambda name: "Player"), "often in two places at one t"),
        (changed("alive", lambda alive: 0), "no row of a living player"),
        (changed("kind", lambda kind: "humna"), "unknown kind 'humna'"),
        ([HEADER, *ROWS, [99, *ROWS[0][1:-1], "bot"]], "marked both bot and human"),
        (changed("t", lambda t: 1000 * t), "must be in seconds, with 10 rows a second"),
        (changed("yaw", np.radians), "radians"),
        (changed("pitch", lambda pitch: 182 * pitch), "pitch reaches"),
        (changed("y", lambda y: -y), "yaw is replaced by -yaw[.]"),
        (changed("yaw", lambda yaw: yaw - 90), "yaw is replaced by yaw [+] 90"),
        (changed("pitch", lambda pitch: -pitch), "Pitch must be positive up"),
        ([HEADER, *([0, n, *ROWS[0][2:]] for n in range(129))], "over the limit of 128"),
    ],
)
def test_a_faulty_recording_is_refused_with_the_cause(tmp_path, rows, message):
    with pytest.raises(InputError, match=f"a.csv.*{message}"):
        read_fight_recording(write_rows(tmp_path / "a.csv", rows))


def test_kinds_can_be_left_unread(tmp_path):
    (match,) = read_matches([write_rows(tmp_path / "a.csv", changed("kind", lambda kind: "?"))], kinds=False)
    assert columns(match) == columns(Match("", [attrs.evolve(track, kind=None) for track in DUEL.tracks]))


def test_a_tournament_and_its_export_give_the_same_play_as_a_recording(tmp_path):
    players = [PlayerRecord(track.player, Kind.HUMAN) for track in DUEL.tracks]
    with TournamentWriter(tmp_path / "t.db", rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as file:
        file.begin_round(1, map_name="DM-Hall", map_text="{}", seed=1, aliases={})
        for seat, track in enumerate(DUEL.tracks):
            poses, shots = np.zeros(len(track.t), POSE), np.zeros(2, SHOT)
            poses["player"], poses["t"], poses["firing"], poses["weapon"] = seat, 1.1 * track.t, track.firing, 9
            poses["x"], poses["y"], poses["z"] = (track.position * (1, -1, 1)).T
            poses["yaw"], poses["pitch"] = np.round(-track.yaw * 65536 / 360) % 65536, track.pitch * 65536 / 360
            for name in ("t", "player", "x", "y", "z"):
                shots[name] = poses[name][[3, 7]]
            shots["x"][1] += 500  # after a bounce
            file.add_track("poses", poses)
            file.add_track("shots", shots)
        file.end_round(played=27, finished=True, learned={})
    assert main(["export", str(tmp_path / "t.db"), "--out", str(tmp_path / "tables")]) == 0
    (stored,), (exported,) = (read_matches([tmp_path / name]) for name in ("t.db", "tables"))
    assert columns(stored) == columns(exported)
    assert len(list(read_matches([tmp_path / "t.db", tmp_path / "tables"]))) == 1
    for ours, given in zip(stored.tracks, DUEL.tracks, strict=True):
        for name in ("t", "position", "pitch", "firing"):
            assert getattr(ours, name) == pytest.approx(getattr(given, name), abs=0.01)
        assert (ours.yaw - given.yaw + 1) % 360 == pytest.approx(1, abs=0.01)
        assert (Weapon[ours.weapon[0].upper()], ours.weapon_kind[0]) == (Weapon.LIGHTNING_GUN, WeaponKind.FLICK)
        assert np.flatnonzero(ours.shot).tolist() == [3]

    listed = tmp_path / "tables" / "players.csv"
    listed.write_bytes(listed.read_bytes().replace(b"human", b"secret"))
    (blind,) = read_matches([tmp_path / "tables"], kinds=False)
    assert [(track.player, track.kind) for track in blind.tracks] == [(track.player, None) for track in stored.tracks]
    with pytest.raises(InputError, match="secret"):
        list(read_matches([tmp_path / "tables"]))
