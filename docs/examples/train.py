#!/usr/bin/env python3
"""Trains a policy on one of Sortie's tasks, by actor-critic, with NumPy alone.

    python3 train.py duel --record duel.rec

Every soldier has the same network, with one hidden layer. It scores waiting, strides and the
task's own actions, and gives a query, whose product with an enemy's features scores that attack.
"""

import argparse
from typing import NamedTuple

import numpy as np

from sortie import Batch, Outcome
from sortie.batch import FIRST_ATTACK, LEAVE_ALONE, OTHER_FEATURES, OWN_FEATURES
from sortie.policies import DISTANCE, HEALTH, RANGE, SEEN, Array, enemies_of, score

RUNS, STEPS, HIDDEN = 32, 16, 64  # each update learns from RUNS times STEPS
RATE, DISCOUNT, TRACE = 0.004, 0.99, 0.85
QUERY = OTHER_FEATURES + 1
SCALES = np.array([1, 4, 4, 4, 1, 4, 1, 1], np.float32)  # lengths come as shares of 24 units


def inputs_of(batch: Batch) -> tuple[Array, Array]:
    """Each soldier's features, with a summary of those it sees; and each enemy's."""
    own, enemies = batch.observations[..., :OWN_FEATURES], enemies_of(batch)
    others = batch.observations[..., OWN_FEATURES:].reshape(*own.shape[:2], -1, OTHER_FEATURES)
    friends = others[:, :, :-enemies.shape[2]] * SCALES
    margin = (own[..., RANGE, None] - enemies[..., DISTANCE]) * enemies[..., SEEN]
    targets = np.concatenate([enemies * SCALES, np.tanh(12 * margin)[..., None]], -1)
    nearest = np.where(enemies[..., SEEN] > 0, enemies[..., DISTANCE], 2).argmin(-1)
    threat = np.take_along_axis(targets, nearest[..., None, None], 2)[:, :, 0]
    parts = [4 * own - 2, threat, targets.mean(2), friends.sum(2) / own.shape[1]]
    return np.concatenate([*parts, np.ones_like(own[..., :1])], -1), targets


class Thought(NamedTuple):
    features: Array
    targets: Array
    hidden: Array
    chances: Array  # of each action
    shares: Array  # of each soldier in the squad's value; none for the fallen
    value: Array  # the squad's return to come


class Network:
    def __init__(self, batch: Batch, random: np.random.Generator) -> None:
        inputs = inputs_of(batch)[0].shape[-1]
        outputs = 1 + QUERY + batch.masks.shape[2] - batch.soldiers[1]
        self.layers = [random.standard_normal((inputs, HIDDEN), np.float32) / inputs**0.5,
                       np.zeros((HIDDEN, outputs), np.float32)]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.layers]

    def think(self, batch: Batch) -> Thought:
        features, targets = inputs_of(batch)
        hidden = np.maximum(features @ self.layers[0], 0)
        value, query, first, last = np.split(hidden @ self.layers[1],
                                             [1, 1 + QUERY, 1 + QUERY + FIRST_ATTACK], -1)
        scores = np.concatenate([first, (targets @ query[..., None])[..., 0], last], -1)
        scores = np.where(batch.masks, scores, -np.inf)
        weights = np.exp(scores - scores.max(-1, keepdims=True))
        shares = np.sign(batch.observations[..., HEALTH]) / batch.soldiers[0]
        return Thought(features, targets, hidden, weights / weights.sum(-1, keepdims=True), shares,
                       (value[..., 0] * shares).sum(-1))

    def learn(self, past: Thought, actions: Array, advantages: Array, rate: float) -> None:
        """One step of Adam, towards actions that did better than the value had foretold."""
        chosen = np.eye(past.chances.shape[-1], dtype=np.float32)[actions]
        pull = (chosen - past.chances) * (advantages / (advantages.std() + 1e-3))[:, None, None]
        first, attacks, last = np.split(
            pull, [FIRST_ATTACK, FIRST_ATTACK + past.targets.shape[2]], -1)
        at_outputs = np.concatenate([(advantages[:, None] * past.shares)[..., None],
                                     (attacks[..., None] * past.targets).sum(2), first, last], -1)
        at_hidden = at_outputs @ self.layers[1].T * (past.hidden > 0)
        for layer, moments, below, above in zip(self.layers, self.moments,
                                                (past.features, past.hidden),
                                                (at_hidden, at_outputs)):
            slope = np.tensordot(below, above, ((0, 1), (0, 1)))
            moments[0] += 0.1 * (slope - moments[0])
            moments[1] += 0.01 * (slope**2 - moments[1])
            layer += rate * moments[0] / (np.sqrt(moments[1]) + 1e-6)


def choose(chances: Array, random: np.random.Generator | None) -> Array:
    """An action by its chance or, with no generator, the likeliest."""
    luck = random.exponential(size=chances.shape) if random else 1
    return np.asarray((chances / luck).argmax(-1))


def train(task: str, updates: int, ticks: int, threads: int) -> Network:
    random = np.random.default_rng(0)
    with Batch(task, RUNS, ticks=ticks, threads=threads) as batch:
        batch.reset(random.integers(2**31, size=RUNS))
        network, wins = Network(batch, random), []
        for update in range(1, updates + 1):
            thoughts, actions, surprises, goes_on = [network.think(batch)], [], [], []
            for _ in range(STEPS):
                actions.append(choose(thoughts[-1].chances, random))
                batch.step(actions[-1])
                surprise = batch.rewards[:, 0] - thoughts[-1].value
                goes_on.append(batch.outcomes == Outcome.PLAYING)
                wins += list(batch.outcomes[~goes_on[-1]] == Outcome.WON_BY_0)
                batch.reset(np.where(goes_on[-1], LEAVE_ALONE, random.integers(2**31, size=RUNS)))
                thoughts.append(network.think(batch))
                surprises.append(surprise + DISCOUNT * thoughts[-1].value * goes_on[-1])
            for step in reversed(range(STEPS - 1)):
                surprises[step] += DISCOUNT * TRACE * surprises[step + 1] * goes_on[step]
            network.learn(Thought(*map(np.concatenate, zip(*thoughts[:-1]))),
                          np.concatenate(actions), np.concatenate(surprises),
                          RATE * (1 - update / updates))
            if update % 100 == 0:
                print(f"update {update}: it won {sum(wins)} of {len(wins)}", flush=True)
                wins = []
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy, and print how often it wins.")
    parser.add_argument("task")
    parser.add_argument("--updates", type=int, default=600)
    parser.add_argument("--ticks", type=int, default=15, help="in a step")
    parser.add_argument("--episodes", type=int, default=500, help="to try it on at the end")
    parser.add_argument("--sample", action="store_true", help="try it with actions by chance")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--record", metavar="FILE", help="record an episode of the trained policy")
    args = parser.parse_args()
    network = train(args.task, args.updates, args.ticks, args.threads)
    random = np.random.default_rng(0) if args.sample else None
    share = score(args.task, lambda batch: choose(network.think(batch).chances, random),
                  args.episodes, args.record, args.ticks)
    print(f"{share:.1%}")


if __name__ == "__main__":
    main()
