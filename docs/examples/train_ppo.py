"""Trains a policy with stable-baselines3, exports it as an ONNX model, and duels a native with it.

pip install 'tourney[env]' stable-baselines3 onnx
python docs/examples/train_ppo.py --out mine.onnx
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import onnx
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

from tourney.env import ACTION_CHOICES, OBSERVATION_NAMES, REWARD_PARTS

ARENAS, SECONDS_PER_STEP, SECONDS_PER_EPISODE, MAP = 256, 0.25, 256, "DM-Hollow"
REWARDS = {"frag": 1, "death": -1, "damage_dealt": 0.02, "damage_taken": -0.007, "new_weapon": 0.3, "pickup": 0.02}
WAYS = [f"way_to_{goal}.right" for goal in ("weapon", "ammo", "health", "armour", "opponent")]
# Nearly every random leap or change of weapon spoils a shot, so the first policy favours these choices.
FIRST_LOGITS = {"forward": {1: 1.5}, "leap": {0: 3}, "stance": {0: 3}, "trigger": {1: 1}, "weapon": {0: 3}}


def places(*names):
    return [OBSERVATION_NAMES.index(name) for name in names]


GUIDES = places(
    "opponent0.present", "opponent0.aim_right", "opponent0.aim_up", "self.pitch",
    "self.speed_ahead", "self.speed_right", "way_to_weapon.ahead", "way_to_weapon.right",
)  # fmt: skip


def layers(outputs):
    return nn.Sequential(
        nn.Linear(len(OBSERVATION_NAMES), 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU(), nn.Linear(128, outputs)
    )


class Mouse(nn.Module):
    """Logits for `turn` or `look`: a bell curve over the degrees, so that what is learned of one serves its neighbours.

    Its middle is a weighted sum of some directions in the observation. The network gives the weights and the width.
    """

    def __init__(self, name, directions, scale):
        super().__init__()
        self.degrees, self.places, self.scale = torch.tensor(ACTION_CHOICES[name]), places(*directions), scale
        self.size = len(directions) + 2

    def forward(self, outputs, observations):
        middle = outputs[:, :1] + (outputs[:, 2:] * observations[:, self.places]).sum(1, keepdim=True)
        precision = torch.exp(outputs[:, 1:2].clamp(-3, 3)) * 2
        return -3 * torch.log1p(((self.degrees / self.scale - middle) * precision) ** 2)


class Actor(nn.Module):
    """From observations to the logits of every choice, in the order of `ACTION_CHOICES`."""

    def __init__(self):
        super().__init__()
        self.mice = {
            "turn": Mouse("turn", ["opponent0.aim_right", "opponent0.drift_right", "opponent0.right", *WAYS], 30),
            "look": Mouse("look", ["opponent0.aim_up", "opponent0.drift_up", "self.pitch"], 15),
        }
        self.sizes = {name: len(choices) for name, choices in ACTION_CHOICES.items()}
        self.sizes |= {name: mouse.size for name, mouse in self.mice.items()}
        self.layers = layers(sum(self.sizes.values()))
        first = [FIRST_LOGITS.get(name, {}).get(n, 0.0) for name, size in self.sizes.items() for n in range(size)]
        self.layers[-1].bias.data = torch.tensor(first)

    def forward(self, observations):
        outputs = dict(zip(self.sizes, self.layers(observations).split(list(self.sizes.values()), 1), strict=True))
        outputs |= {name: mouse(outputs[name], observations) for name, mouse in self.mice.items()}
        return torch.cat(list(outputs.values()), 1)


class Policy(ActorCriticPolicy):
    """Puts our networks in place of stable-baselines3's last layers, with none before them."""

    def __init__(self, observation_space, action_space, learning_rate, **options):
        super().__init__(observation_space, action_space, learning_rate, net_arch=[], **options)
        self.action_net, self.value_net = Actor(), layers(1)
        self.optimizer = torch.optim.Adam(self.parameters(), learning_rate(1), eps=1e-5, fused=True)


def guidance(observations):
    """Chance hits and finds are too rare to learn from. So this pays for aiming, and else for running to a weapon."""
    seen, aim_right, aim_up, pitch, speed_ahead, speed_right, way_ahead, way_right = observations[:, GUIDES].T
    aiming = 0.1 * (1.4 - np.hypot(aim_right, aim_up))
    running = 0.2 * (speed_ahead * way_ahead + speed_right * way_right) + 0.03 * way_ahead
    return np.where(seen, aiming + running / 4, running) - 0.2 * abs(pitch)


class ForStableBaselines(VecEnv):
    """stable-baselines3 has a vector interface of its own, which resets in an episode's last step. Prints the curve."""

    def __init__(self, env, guided_steps):
        self.env, self.guided_steps, self.steps, self.totals = env, guided_steps, 0, np.zeros(len(REWARD_PARTS))
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self):
        print("steps", "minutes", *REWARD_PARTS, sep="\t")
        return self.env.reset(seed=self._seeds[0])[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, _, over, info = self.env.step(self.actions)
        self.steps += self.num_envs
        self.totals += [info["reward_parts"][part].mean() for part in REWARD_PARTS]
        rewards = rewards + max(0, 1 - self.steps / self.guided_steps) * guidance(observations)
        infos = [{} for _ in over]
        if over.all():
            print(self.steps, *(f"{n:.1f}" for n in (time.process_time() / 60, *self.totals)), sep="\t", flush=True)
            infos = [{"terminal_observation": last, "TimeLimit.truncated": True} for last in observations]
            observations, self.totals[:] = self.env.reset()[0], 0
        return observations, rewards, over, infos

    def close(self):
        self.env.close()

    def get_attr(self, attr_name, indices=None):
        return [getattr(self.env, attr_name)] * self.num_envs

    def set_attr(self, attr_name, value, indices=None):
        setattr(self.env, attr_name, value)

    def env_method(self, method_name, *arguments, indices=None, **options):
        return [getattr(self.env, method_name)(*arguments, **options)] * self.num_envs

    def env_is_wrapped(self, wrapper_class, indices=None):
        return [False] * self.num_envs


def train(steps, seed):
    options = {"map": MAP, "seconds_per_step": SECONDS_PER_STEP, "seconds_per_episode": SECONDS_PER_EPISODE}
    duels = gymnasium.make_vec("tourney/Duel-v0", num_envs=ARENAS, rewards=REWARDS, **options)
    env = ForStableBaselines(duels, guided_steps=steps / 2)
    model = PPO(
        Policy, env, n_steps=32, batch_size=1024, n_epochs=2, learning_rate=lambda left: 1e-4 + 1.4e-3 * left,
        gamma=0.975, gae_lambda=0.8, ent_coef=0.001, seed=seed, device="cpu",
    )  # fmt: skip
    return model.learn(steps)


def export(model, path):
    """The network gives logits, from which `policy` draws its actions as PPO did."""
    torch.onnx.export(model.policy.action_net, (torch.zeros(1, len(OBSERVATION_NAMES)),), path, dynamo=False)
    saved = onnx.load(path)
    onnx.helper.set_model_props(saved, {"seconds_per_step": str(SECONDS_PER_STEP)})
    onnx.save(saved, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=9_500_000, help="of training")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("mine.onnx"))
    options = parser.parse_args()
    if options.out.exists() or not options.out.parent.is_dir():
        parser.error(f"{options.out} must be a new file in a folder that exists")
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    export(train(options.steps, options.seed), options.out)
    duel = [f"policy:model={options.out}:cycle={SECONDS_PER_STEP}", "native:skill=3", "--maps", MAP]
    subprocess.run([sys.executable, "-m", "tourney", "compare", *duel, "--seed", str(options.seed)], check=True)


if __name__ == "__main__":
    main()
