"""The same inputs give the same observations in an environment and, from behind the gateway, in a tournament."""

import gymnasium
import numpy as np
import pytest

import tourney.env
from judging.votes import Kind, Rules
from tests.support.learner import choose, play
from tourney.agent.policy.bot import PolicyBot
from tourney.env import OBSERVATION_NAMES
from tourney.errors import InputError
from tourney.gamebots.vocabulary import read_command, read_message
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.bot_classes import BotClass
from tourney.supervisor.entrants.seats import Grant, Seat, bot_seat, native_seat
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament


def repeating_seat(number, actions, heard, step_seconds, on_the_wire):
    """A bot that takes these actions, and notes its observations in `heard`. Both go by step."""

    class Repeater(PolicyBot):
        def act(self, observation):
            step = round(self.world.time / step_seconds) - 1
            heard[step] = observation
            return actions[step]

        def on_message(self, message):
            super().on_message(read_message(message.line()) if on_the_wire else message)

        def send(self, command):
            super().send(read_command(command.line()) if on_the_wire else command)

    program = BotClass("repeater", "repeater", Repeater, ours=True)
    return Seat(f"repeater{number}", Kind.BOT, program, Repeater.Options(), Grant(cycle=step_seconds))


@pytest.mark.parametrize(
    ("level", "agents", "others", "step_seconds", "on_the_wire"),
    [
        ("Hollow", 2, [], 0.2, False),
        ("Warren", 4, [], 0.25, True),
        ("Hollow", 1, ["hunter", "native"], 0.1, False),
    ],
)
def test_the_same_inputs_give_the_same_observations(tmp_path, level, agents, others, step_seconds, on_the_wire):
    options = {"map": level, "seconds_per_step": step_seconds, "seconds_per_episode": 66 - step_seconds}
    env = tourney.env.parallel_env(agents, players=agents + len(others), opponent=others or None, **options)
    rng, seen, taken = np.random.default_rng(1), [env.reset(seed=5)[0]], []
    while env.agents:
        taken.append({agent: choose(observation, rng) for agent, observation in seen[-1].items()})
        seen.append(env.step(taken[-1])[0])
    expected = np.array([list(step.values()) for step in seen[:-1]])

    heard = np.zeros_like(expected)
    seats = [
        repeating_seat(number, [step[agent] for step in taken], heard[:, number], step_seconds, on_the_wire)
        for number, agent in enumerate(env.possible_agents)
    ]
    seats += [native_seat(name, 3) if name == "native" else bot_seat(name) for name in others]
    settings = Settings(rules=Rules.DEATHMATCH, rounds=1, minutes=1, maps=(level,), seed=5, out=tmp_path / "t.db")
    assert Tournament(settings, seats).play(lambda _: None, lambda: False).complete

    with TournamentReader(tmp_path / "t.db") as file:
        assert file.faults(file.attempts[0]) == []
    # A line rounds a ray's end, and where a wall is at half a hundredth of a unit, that may go either way.
    leeway = [5e-5 * (on_the_wire and name.startswith("ray.")) for name in OBSERVATION_NAMES]
    differences = np.argwhere(abs(heard - expected) > leeway).tolist()
    assert [(step, OBSERVATION_NAMES[index]) for step, _, index in differences] == []
    varied = {name for name, column in zip(OBSERVATION_NAMES, expected.T, strict=True) if len(np.unique(column)) > 1}
    assert varied >= {
        "self.alive", "self.damage_taken", "self.damage_dealt", "self.crouched", "opponent0.firing", "item3.distance",
        "projectile0.speed_up", "ray.floor_left", "way_to_opponent.right", "way_to_health.distance",
        "opponent0.drift_right", "opponent0.drift_up",
    }  # fmt: skip


@pytest.mark.parametrize("opponent", ["sparring", ["sparring", "ice", "native:skill=5"]])
def test_a_saved_episode_holds_what_the_learner_lived_through(tmp_path, opponent):
    env = gymnasium.make("tourney/Deathmatch-v0", map="Hollow", players=4, opponent=opponent, seconds_per_episode=45)
    observations, parts = play(env, seed=3)
    env.unwrapped.save_episode(tmp_path / "episode.db")

    with TournamentReader(tmp_path / "episode.db") as file:
        (attempt,) = file.attempts
        frags, poses = file.frags(attempt), np.concatenate(list(file.track(attempt, "poses")))
        assert file.results() is not None
        assert file.faults(attempt) == []
    assert sum(frag.victim == "learner_0" for frag in frags) == parts["death"].sum() > 0
    poses = poses[(poses["player"] == 0) & (np.round(poses["t"] * 20) % 5 == 0)]
    healths = observations[:, OBSERVATION_NAMES.index("self.health")]
    assert np.round(healths[healths > 0] * 199).tolist() == poses["health"].tolist()

    with pytest.raises(InputError, match="already exists"):
        env.unwrapped.save_episode(tmp_path / "episode.db")
