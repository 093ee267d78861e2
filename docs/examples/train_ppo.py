"""Trains a policy with stable-baselines3, exports it as an ONNX model, and enters it in a tournament.

pip install 'tourney[env]' stable-baselines3 onnx
python docs/examples/train_ppo.py --minutes 30 --out mine.onnx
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
from stable_baselines3.common.vec_env import VecEnv

import tourney.env

ARENAS, STEPS_BETWEEN_UPDATES, SECONDS_PER_STEP, MAP = 128, 32, 0.25, "DM-Hollow"
REWARDS = {"frag": 1.0, "death": -0.2, "suicide": -0.5, "damage_dealt": 0.02, "new_weapon": 0.3, "pickup": 0.02}

SEEN, AIM_RIGHT, AIM_UP, PITCH, FIRING = map(
    tourney.env.OBSERVATION_NAMES.index,
    ["opponent0.present", "opponent0.aim_right", "opponent0.aim_up", "self.pitch", "self.firing"],
)


def aim_reward(observations):
    """Chance hits are too rare to learn from, so this pays for facing an opponent, and for looking level."""
    seen, error = observations[:, SEEN], np.hypot(observations[:, AIM_RIGHT], observations[:, AIM_UP])
    on_target = (0.1 + 0.1 * observations[:, FIRING]) * np.exp(-4 * error)
    return seen * (0.1 * (1.4 - error) + on_target) - 0.1 * abs(observations[:, PITCH])


class ForStableBaselines(VecEnv):
    """stable-baselines3 has a vector interface of its own, which resets in an episode's last step."""

    def __init__(self, env):
        self.env, self.totals, self.episodes = env, dict.fromkeys(tourney.env.REWARD_PARTS, 0.0), 0
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self):
        return self.env.reset(seed=self._seeds[0])[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, _, over, info = self.env.step(self.actions)
        rewards = rewards + aim_reward(observations)
        for part in self.totals:
            self.totals[part] += info["reward_parts"][part].sum()
        infos = [{} for _ in over]
        if over.all():
            infos = [{"terminal_observation": last, "TimeLimit.truncated": True} for last in observations]
            observations, self.episodes = self.env.reset()[0], self.episodes + self.num_envs
        return observations, rewards, over, infos

    def take_means(self):
        """Of each part of the reward, for each episode since the last call."""
        means = {part: total / self.episodes for part, total in self.totals.items()}
        self.totals, self.episodes = dict.fromkeys(self.totals, 0.0), 0
        return means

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


def train(minutes, seed):
    """Prints the curve: the mean of each part of the reward in an episode of 128 s against three `sparring`s."""
    options = {"map": MAP, "rewards": REWARDS, "seconds_per_step": SECONDS_PER_STEP, "seconds_per_episode": 128}
    env = ForStableBaselines(gymnasium.make_vec("tourney/Deathmatch-v0", num_envs=ARENAS, players=4, **options))
    model = PPO(
        "MlpPolicy", env, n_steps=STEPS_BETWEEN_UPDATES, batch_size=512, n_epochs=3, learning_rate=1e-3, gamma=0.92,
        gae_lambda=0.8, ent_coef=0.003, policy_kwargs={"net_arch": [128, 128]}, seed=seed, device="cpu",
    )  # fmt: skip
    # Nearly every random choice of weapon or leap spoils a shot, so begin by making those seldom.
    sizes = env.action_space.nvec
    firsts = dict(zip(tourney.env.ACTION_CHOICES, np.cumsum(sizes) - sizes, strict=True))
    with torch.no_grad():
        for part, choice, bias in (
            ("weapon", 0, 4),
            ("leap", 0, 3),
            ("stance", 0, 3),
            ("look", 0, 3),
            ("forward", 1, 1),
        ):
            model.policy.action_net.bias[firsts[part] + choice] = bias
    start = time.monotonic()
    print("minutes", "steps", *tourney.env.REWARD_PARTS, sep="\t")
    while time.monotonic() - start < 60 * minutes:
        model.learn(ARENAS * round(128 / SECONDS_PER_STEP), reset_num_timesteps=False)
        means = (f"{mean:.2f}" for mean in env.take_means().values())
        print(f"{(time.monotonic() - start) / 60:.1f}", model.num_timesteps, *means, sep="\t", flush=True)
    return model


def export(model, path):
    """The network gives logits, from which `policy` draws its actions as PPO did."""
    network = torch.nn.Sequential(model.policy.mlp_extractor.policy_net, model.policy.action_net)
    torch.onnx.export(network, (torch.zeros(1, len(tourney.env.OBSERVATION_NAMES)),), path, dynamo=False)
    saved = onnx.load(path)
    onnx.helper.set_model_props(saved, {"seconds_per_step": str(SECONDS_PER_STEP)})
    onnx.save(saved, path)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=30, help="of training")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("mine.onnx"))
    options = parser.parse_args()
    if options.out.exists() or not options.out.parent.is_dir():
        parser.error(f"{options.out} must be a new file in a folder that exists")
    torch.set_num_threads(1)
    export(train(options.minutes, options.seed), options.out)
    duel = f"--rules deathmatch --maps {MAP} --stand-ins 0 --native-skills 3 --rounds 10 --minutes 5"
    entry = f"policy:model={options.out}:cycle={SECONDS_PER_STEP}"
    subprocess.run([sys.executable, "-m", "tourney", "run", "--bots", entry, *duel.split()], check=True)


if __name__ == "__main__":
    main()
