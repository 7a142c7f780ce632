#!/usr/bin/env python3
"""A Gymnasium environment of one's own over the package's, with one observation for the squad.

Run it to see how a random player and a simple one do: sortie_env.py PATH/sortie-sim TASK
"""

import argparse
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

sys.path.append(str(Path(__file__).resolve().parents[2] / "server/python"))  # if not installed

from sortie import TASKS, policies  # noqa: E402
from sortie.batch import FIRST_ATTACK, FIRST_STRIDE, WAIT  # noqa: E402
from sortie.gym import SquadEnv  # noqa: E402

__all__ = ["FIRST_ATTACK", "FIRST_STRIDE", "TASKS", "WAIT", "SortieEnv"]

Json = dict[str, Any]
Floats = NDArray[np.float32]
Actions = NDArray[np.int64]

FULL_HEALTH = 100


class SortieEnv(SquadEnv):
    """An observation has a row for each soldier, friends first: seen, x, y and health."""

    def __init__(self, task: str = "duel", program: str | Path = "") -> None:
        """With a `program`, it uses the library of that build."""
        library = Path(program).resolve().parent.parent / "lib/libsortie.so"
        if program and library.exists():
            os.environ["SORTIE_LIBRARY"] = str(library)
        super().__init__(task)
        self.friends, self.enemies = self.batch.soldiers
        self.observation_space = gymnasium.spaces.Box(0, 1, (self.friends + self.enemies, 4))
        self.run = self.batch.run(0)
        self.size: list[float] = []
        self.seen: dict[int, Json] = {}  # by id, which counts from 1
        self.health = [1.0, 1.0]  # the share that each side has left

    def _observe(self) -> tuple[Floats, Json]:
        for ground in self.run.maps():
            self.size = [ground["width"], ground["height"]]
        self.seen = {soldier["id"]: soldier for soldier in self.run.view(0)["soldiers"]}
        everyone = self.run.trace()["soldiers"]
        self.health = [sum(s["hp"] for s in everyone if s["squad"] == squad) / count / FULL_HEALTH
                       for squad, count in enumerate(self.batch.soldiers)]
        return self.observe(), super()._observe()[1]

    def observe(self) -> Floats:
        rows = np.zeros((self.friends + self.enemies, 4), np.float32)
        width, height = self.size
        for number, s in self.seen.items():
            rows[number - 1] = 1, s["x"] / width, s["y"] / height, s["hp"] / FULL_HEALTH
        return rows

    def action_mask(self) -> tuple[NDArray[np.int8], ...]:
        """In the shape that `action_space.sample` takes."""
        return tuple(self.batch.masks[0].copy())


def at_random(env: SortieEnv) -> Actions:
    actions: Actions = env.action_space.sample(env.action_mask())
    return actions


def on_the_weakest(env: SortieEnv) -> Actions:
    actions: Actions = policies.scripted(env.batch)[0]
    return actions


def mean_return(env: SortieEnv, policy: Callable[[SortieEnv], Actions], episodes: int) -> float:
    total = 0.0
    for seed in range(episodes):
        env.reset(seed=seed)
        env.action_space.seed(seed)
        is_over = False
        while not is_over:
            _, reward, has_ended, is_out_of_time, _ = env.step(policy(env))
            total, is_over = total + reward, has_ended or is_out_of_time
    return total / episodes


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a task at random, and with a simple rule.")
    parser.add_argument("program", help="the path of sortie-sim")
    parser.add_argument("task", choices=TASKS)
    args = parser.parse_args()
    with SortieEnv(args.task, args.program) as env:
        print(json.dumps({policy.__name__: round(mean_return(env, policy, 20), 2)
                          for policy in (at_random, on_the_weakest)}))


if __name__ == "__main__":
    main()
