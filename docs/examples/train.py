#!/usr/bin/env python3
"""Trains a policy on one of Sortie's tasks by evolution strategies, with NumPy alone.

    python3 train.py duel --record duel.rec

Every soldier has the same weights. They give each of its actions a score, from its own features,
those of the nearest enemy in sight and, for an attack, those of the target. It takes the best.
"""

import argparse
from functools import partial

import numpy as np

from sortie import Batch
from sortie.batch import FIRST_ATTACK, OTHER_FEATURES, OWN_FEATURES
from sortie.policies import DISTANCE, RANGE, SEEN, TIME, Array, enemies_of, play, score

PAIRS, EPISODES = 32, 4  # of opposite changes to the weights, and for each of those
NOISE, RATE = 0.5, 0.5
SCALES = np.array([1, 4, 4, 4, 1, 4, 1, 1], np.float32)  # lengths are shares of 24 units
CONTEXT = OWN_FEATURES + OTHER_FEATURES + 4


def act(weights: Array, batch: Batch) -> Array:
    """`weights` is [runs][CONTEXT][columns]. The first column is for attacks."""
    own, enemies = batch.observations[..., :OWN_FEATURES], enemies_of(batch)
    is_near = (enemies[..., DISTANCE] < own[..., RANGE, None]) * enemies[..., SEEN]
    nearest = np.where(enemies[..., SEEN] > 0, enemies[..., DISTANCE], 2).argmin(-1)
    threat = np.take_along_axis(enemies, nearest[..., None, None], 2)[:, :, 0] * SCALES
    clock = own[..., TIME, None] * np.float32(2 * np.pi)
    context = np.concatenate([own - 0.5, threat, is_near.max(-1, keepdims=True), np.sin(clock),
                              np.cos(clock), np.ones_like(clock)], -1)
    scores = context @ weights[..., 2:]
    of_targets = (enemies * SCALES) @ weights[:, None, :OTHER_FEATURES, 1:2]
    attacks = (context @ weights[..., :1] + of_targets[..., 0]
               + is_near * weights[:, None, -1:, 1])
    scores = np.concatenate([scores[..., :FIRST_ATTACK], attacks, scores[..., FIRST_ATTACK:]], -1)
    return np.asarray(np.where(batch.masks, scores, -np.inf).argmax(-1))


def train(task: str, generations: int, threads: int) -> Array:
    random = np.random.default_rng(0)
    with Batch(task, 2 * PAIRS * EPISODES, threads=threads) as batch:
        columns = 2 + batch.masks.shape[2] - batch.soldiers[1]
        weights = np.zeros((CONTEXT, columns), np.float32)
        for generation in range(generations):
            changes = random.standard_normal((PAIRS, CONTEXT, columns), np.float32)
            changes = np.concatenate([changes, -changes])
            tried = np.repeat(weights + NOISE * changes, EPISODES, 0)
            seeds = np.tile(random.integers(2**31, size=PAIRS * EPISODES), 2)  # a pair's are equal
            returns = play(batch, partial(act, tried), seeds).reshape(2, PAIRS, -1).mean(-1)
            leads = returns[0] - returns[1]
            weights += RATE * np.tensordot(leads / (leads.std() + 1e-6), changes[:PAIRS], 1) / PAIRS
            if generation % 10 == 0:
                print(f"generation {generation}: a mean return of {returns.mean():.2f}", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy, and print the share that it wins.")
    parser.add_argument("task")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--record", metavar="FILE", help="record an episode of the trained policy")
    args = parser.parse_args()
    weights = train(args.task, args.generations, args.threads)
    print(f"{score(args.task, partial(act, weights[None]), record=args.record):.1%}")


if __name__ == "__main__":
    main()
