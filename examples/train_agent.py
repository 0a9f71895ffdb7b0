"""Trains a linear policy against `greedy` by policy gradient, then rates it in the arena.

python examples/train_agent.py --rounds 60 --weights agent.npy
"""

import argparse
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from stortok import Move, View, arena
from stortok.envs import BatchEnv
from stortok.network import action_mask, actions, observe

Array = np.typing.NDArray[Any]


def logits(weights: Array, observations: Array, masks: Array) -> Array:
    """Observations are capped at 1, so that the few counts do not drown the cards."""
    return np.where(masks, np.minimum(observations, 1) @ weights, -np.inf)


class Agent:
    def __init__(self, weights: str) -> None:
        self.weights = np.load(weights)

    def choose(self, view: View, rng: Random) -> Move:
        seen = observe(view, by_strength=True), action_mask(view, by_strength=True)
        return actions(view, by_strength=True)[logits(self.weights, *seen).argmax()]


def gradient(env: BatchEnv, weights: Array, rng: np.random.Generator) -> tuple[Array, float]:
    """Plays one game at every table, and gives the REINFORCE gradient and the share lost."""
    tables = np.arange(env.size)
    seats = tables % env.players
    step, playing, rewards, decisions = env.reset(), np.ones(env.size, bool), np.zeros(env.size), []
    while playing.any():
        moves = step.masks.argmax(axis=1)  # By strength, the first legal move is `greedy`'s.
        mine = np.flatnonzero(playing & (step.seats == seats))
        scores = logits(weights, step.observations[mine], step.masks[mine])
        moves[mine] = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        chances = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        decisions.append((mine, step.observations[mine], np.eye(37)[moves[mine]] - chances))
        step = env.step(moves)
        rewards += playing * step.rewards[tables, seats]
        playing &= ~step.dones
    table, seen, surprise = map(np.concatenate, zip(*decisions, strict=True))
    advantage = (rewards - rewards.mean())[table, None]
    slope = np.minimum(seen, 1).T.astype(np.float32) @ (surprise * advantage).astype(np.float32)
    return slope, 1 / env.players - rewards.mean()


def train(rounds: int, rules: str) -> Array:
    env, rng = BatchEnv(512, rules=rules, seed=1, by_strength=True), np.random.default_rng(1)
    weights = np.zeros((env.reset().observations.shape[1], 37), np.float32)
    for number in range(rounds):
        slope, lost = gradient(env, weights, rng)
        weights += slope / (np.linalg.norm(slope) + 1e-9)
        if number % 10 == 0:
            print(f"round {number}: lost {lost:.1%}")
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--rules", default="french")
    parser.add_argument("--weights", default="agent.npy")
    options = parser.parse_args()
    with Path(options.weights).open("wb") as file:
        np.save(file, train(options.rounds, options.rules))
    name = f"{__file__}:Agent,weights={options.weights}"
    report = arena.run([name, "greedy"], rules=options.rules, deals=options.deals, seed=1)
    low, high = report.standing(name).interval
    print(
        f"Stortok rate against greedy: {report.bots[0].stortok_rate:.1%} ({low:.1%} to {high:.1%})"
    )
