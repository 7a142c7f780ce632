"""Policies to compare with, each for a batch that controls one squad."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sortie.batch import FIRST_ATTACK, OTHER_FEATURES, WAIT, Batch, Outcome, Task
from sortie.run import File

Array = NDArray[Any]
Policy = Callable[[Batch], Array]

HEALTH, X, Y, RANGE, STUNNED, CARRIES, BUSY, TIME = range(8)  # an agent's own first features
SEEN, DX, DY, DISTANCE, THEIR_HEALTH, THEIR_RANGE = range(6)  # and those of each other soldier
FIRST_TEST_SEED = 2**31  # above those that the environments draw


def enemies_of(batch: Batch) -> Array:
    """[runs][agents][enemies][features]"""
    count = batch.soldiers[1 - batch.squads[0]]
    rows = batch.observations[..., -count * OTHER_FEATURES:]
    return rows.reshape(*rows.shape[:2], count, OTHER_FEATURES)


def nothing(batch: Batch) -> Array:
    return np.full(batch.masks.shape[:2], WAIT)


def at_random(seed: int = 0) -> Policy:
    random = np.random.default_rng(seed)
    return lambda batch: np.asarray((random.random(batch.masks.shape) * batch.masks).argmax(-1))


def scripted(batch: Batch) -> Array:
    """Attacks the weakest in range, or else the nearest in sight. With none, it goes through the
    task's own actions as time passes, but a carrier takes the last."""
    own, enemies = batch.observations, enemies_of(batch)
    is_in_range = enemies[..., DISTANCE] < own[..., RANGE, None]
    costs = np.where(is_in_range, enemies[..., THEIR_HEALTH], 2 + enemies[..., DISTANCE])
    attack = FIRST_ATTACK + np.where(enemies[..., SEEN] > 0, costs, np.inf).argmin(-1)
    first, end = FIRST_ATTACK + enemies.shape[2], batch.masks.shape[2]
    errand = np.minimum(first + (own[..., TIME] * (end - first)).astype(int), end - 1)
    choice = np.where(enemies[..., SEEN].any(-1), attack, errand if end > first else WAIT)
    return np.where(own[..., CARRIES] > 0, end - 1, choice)


def play(batch: Batch, policy: Policy, seeds: Array) -> Array:
    """Plays each run to its end, and returns the sums of their rewards."""
    batch.reset(seeds)
    returns = np.zeros(batch.runs)
    while (batch.outcomes == Outcome.PLAYING).any():
        batch.step(policy(batch))
        returns += batch.rewards[:, batch.squads[0]]
    return returns


def score(task: Task, policy: Policy, episodes: int = 500, record: File | None = None,
          ticks: int = 15) -> float:
    """The share that it wins as squad 0. The first episode may be recorded."""
    with Batch(task, episodes, ticks=ticks) as batch:
        seeds = FIRST_TEST_SEED + np.arange(episodes)
        batch.reset(seeds)
        batch.run(0).record(record)
        play(batch, policy, seeds)
        batch.run(0).record(None)
        return float(np.mean(batch.outcomes == Outcome.WON_BY_0))
