"""The teachers here are synthetic: scripts whose aim and footwork are known."""

import json
import random

import numpy as np
import pytest

from tests.support.arena.table import Table, dummy, give, standing
from tests.support.maps.small_maps import hall
from tourney.agent import UNITS_PER_DEGREE, bearing, turn_between
from tourney.cli import main
from tourney.record.fights.sources import read_matches
from tourney_bots.imitation.features import SIZE
from tourney_bots.imitation.mixture import LEAST_SPREAD, OUTPUTS, draw_stroke
from tourney_bots.understudy.bot import Understudy
from tourney_bots.understudy.lab.aim_clips import WARM_UP, Clips, draw_clips
from tourney_bots.understudy.lab.aim_fitting import AimLearner, loss_slope
from tourney_bots.understudy.lab.closed_loop import draw_strokes, fit_in_closed_loop, play
from tourney_bots.understudy.lab.fight_fitting import FightData
from tourney_bots.understudy.model_file import read_models

TOO_HIGH, STRAFES_FOR = 12.0, 1.0


def write_duel(path, minutes, kind="human", life=np.inf):
    """In metres, at 20 rows a second. The teacher strafes, and keeps its aim TOO_HIGH above an opponent who weaves."""
    rng, t = np.random.default_rng(1), np.arange(0, 60 * minutes, 0.05)
    own = 0.35j * np.cumsum(np.where(t % (2 * STRAFES_FOR) < STRAFES_FOR, 1, -1))
    other = 12 + 0.35j * np.cumsum(np.repeat(rng.permuted([[1, -1]] * len(t), axis=1), 13)[: len(t)])
    wanted = np.c_[np.angle(other - own, deg=True), np.full(len(t), TOO_HIGH - 2.5)]
    view, firing = wanted.copy(), t % 2 < 1.5
    for row in range(1, len(t)):
        jolt = rng.normal(0, 0.5 if rng.random() < 0.98 else 10, 2)
        view[row] = view[row - 1] + 0.3 * (wanted[row] - view[row - 1]) + jolt
    lines = ["t,player,kind,x,y,z,yaw,pitch,alive,firing,weapon"]
    for time, here, there, (yaw, pitch), fires in zip(t, own, other, view, firing, strict=True):
        state = f"{time % life < life - 0.1:d},{fires:d}"
        lines.append(f"{time:.2f},crane,{kind},0,{here.imag:.2f},0,{yaw:.2f},{pitch:.2f},{state},machinegun")
        lines.append(f"{time:.2f},prey,bot,12,{there.imag:.2f},0,180,0,1,0,machinegun")
    path.write_text("\n".join(lines))
    return path


def aim_at_a_dummy(options):
    """The median error to the side, and the median pitch."""
    table = Table(hall(), seed=1)
    other, seat = (
        dummy(table, standing(700, 200)),
        table.seat(Understudy, standing(0, 0), learned=Understudy.load(options)),
    )
    give(table, seat, "minigun")
    rows = []
    for _ in range(100):
        table.play(0.1)
        rows.append((abs(turn_between(seat.state["yaw"], bearing(seat.position, other.position))), seat.state["pitch"]))
    return np.median(rows, axis=0) / UNITS_PER_DEGREE


def test_it_takes_on_its_teachers_aim_and_rhythm(tmp_path, capsys):
    duel, out = write_duel(tmp_path / "duel.csv", 5.2), tmp_path / "crane.json"
    assert main(["understudy", "train", str(duel), "--out", str(out), "--credit", "A synthetic teacher"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "minutes of fights by 1 player." in said
    assert "Its movement will be the shipped model's." in said
    assert "crane" not in json.dumps(json.loads(out.read_text()))

    aside, pitch = aim_at_a_dummy(Understudy.Options(model=out))
    assert aside < 8
    assert pitch > aim_at_a_dummy(Understudy.Options())[1] + TOO_HIGH / 2
    stops = read_models(out)[1].rhythm.stops[0]
    assert stops[1:7].max() < 0.2 < stops[9:12].max()


@pytest.mark.parametrize("flaw", [{"minutes": 1}, {"minutes": 6, "kind": "bot"}, {"minutes": 6, "kind": "stand-in"}])
def test_too_little_fighting_by_people_is_refused(tmp_path, capsys, flaw):
    out = tmp_path / "model.json"
    assert main(["understudy", "train", str(write_duel(tmp_path / "duel.csv", **flaw)), "--out", str(out)]) == 2
    assert "needs 5 minutes of people fighting" in " ".join(capsys.readouterr().err.split())
    assert not out.exists()


def test_lives_too_short_for_a_clip_are_refused(tmp_path, capsys):
    duel, out = write_duel(tmp_path / "duel.csv", 6, life=4), tmp_path / "model.json"
    assert main(["understudy", "train", str(duel), "--out", str(out)]) == 2
    assert "6 seconds of unbroken play" in " ".join(capsys.readouterr().err.split())
    assert not out.exists()


def test_the_discriminator_alone_draws_its_play_toward_the_teachers(tmp_path):
    class WithoutLikelihood(AimLearner):
        def likelihood_slopes(self, count):
            return [np.zeros_like(each) for each in (*self.layers, self.styles)]

    [own] = FightData.of(read_matches([write_duel(tmp_path / "duel.csv", 5.2)]), 1).bouts.values()
    rng = np.random.default_rng(1)
    learner = WithoutLikelihood(Clips.of(list(draw_clips(own, 0, 300, rng))), rng)

    def usual_stroke():
        clips = learner.clips[np.arange(300)]
        play(learner, clips, learner.styles[clips.people], rng)
        return np.median(abs(clips.strokes[:, WARM_UP:, 1]))

    teachers, untrained = np.median(abs(learner.clips.strokes[..., 1])), usual_stroke()
    fit_in_closed_loop(learner, rng, lambda share: None)
    assert abs(usual_stroke() - teachers) < 0.7 * abs(untrained - teachers)


def drawn_in_play(outputs, features, numbers):
    rng = random.Random(1)
    drawn = np.array(
        [draw_stroke(*row, rng, steadiness=1) for row in zip(outputs.tolist(), features.tolist(), strict=True)]
    )
    drawn[:, 2] = drawn[:, 2] > 0
    return drawn


@pytest.mark.parametrize("draw", [drawn_in_play, draw_strokes])
def test_training_and_play_read_the_outputs_alike(draw):
    """The slope of the likelihood averages to nothing over strokes drawn from the same outputs, and only those."""
    numbers = np.random.default_rng(1)
    outputs, features = (np.tile(numbers.normal(0, 0.5, size), (20_000, 1)) for size in (OUTPUTS, SIZE))
    drawn = draw(outputs, features, numbers)

    def worst_slope(at):
        slopes = loss_slope(at, features, drawn, np.full(len(drawn), LEAST_SPREAD))
        return np.max(abs(slopes.mean(axis=0)) / (slopes.std(axis=0) + 1e-9)) * len(drawn) ** 0.5

    assert worst_slope(outputs) < 4.5 < worst_slope(outputs + 0.05)
