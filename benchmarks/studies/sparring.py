"""Duels of `sparring`, the environments' compiled opponent, with another bot on every shipped map."""

import argparse

import numpy as np
from scipy.stats import binomtest

from tourney.arena.maps.catalogue import load_map, shipped_maps
from tourney.env import ACTION_CHOICES
from tourney.env.game_setup import build_routes
from tourney.env.games_with_bots import GamesWithBots
from tourney.env.options import EnvOptions


def duel_scores(level, rival, seeds, seconds):
    """A row for each seed, of sparring's score and the rival's."""
    options = EnvOptions(learners=0, players=2, opponent=["sparring", rival], seconds_per_episode=seconds)
    games = GamesWithBots(level, build_routes(level), options)
    games.start(seeds)
    for _ in range(options.steps):
        games.step(np.zeros((len(seeds), 0, len(ACTION_CHOICES)), int))
    return np.array([game.world.players["score"][np.argsort(~game.seats["spars"])] for game in games.games])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", default="native:skill=3")
    parser.add_argument("--duels", type=int, default=5, help="on each map")
    parser.add_argument("--seconds", type=int, default=300, help="of each duel")
    options, everything = parser.parse_args(), []
    for name in shipped_maps():
        scores = duel_scores(load_map(name), options.rival, range(1, options.duels + 1), options.seconds)
        print(f"{name:12} sparring {scores[:, 0].sum():4}, {options.rival} {scores[:, 1].sum():4}", flush=True)
        everything += scores.tolist()
    ours, theirs = np.array(everything).T
    won, lost = int((ours > theirs).sum()), int((ours < theirs).sum())
    low, high = binomtest(won, won + lost).proportion_ci()
    print(f"In all {ours.sum()} to {theirs.sum()}. sparring won {won} and lost {lost} of {len(ours)} duels", end=" ")
    print(f"(95% interval of its share of the decided: {low:.0%} to {high:.0%}).")


if __name__ == "__main__":
    main()
