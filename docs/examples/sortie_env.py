#!/usr/bin/env python3
"""A Gymnasium environment over `sortie-sim play`. ../programmers/bots.md describes it.

Run it to see how a random player and a simple one do: sortie_env.py PATH/sortie-sim TASK
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]
Floats = NDArray[np.float32]
Actions = NDArray[np.int64]

WIDTH, HEIGHT, DOORWAY = 24, 14, 2
FIELD = ["." * WIDTH] * HEIGHT
ROOMS = ["." * 12 + ("." if y == DOORWAY else "#") + "." * 11 for y in range(HEIGHT)]
# The map, how many friends and enemies, and whether the enemy advances.
TASKS = {"duel": (FIELD, 3, 3, True), "outnumbered": (FIELD, 10, 11, True),
         "room": (ROOMS, 5, 2, False)}
TICKS_A_STEP = 15
FULL_HEALTH = 100
STRIDES = [(0, -2), (2, 0), (0, 2), (-2, 0)]
WAIT, FIRST_STRIDE, FIRST_ATTACK = 0, 1, 1 + len(STRIDES)


def scenario_of(task: str) -> Json:
    rows, friends, enemies, advances = TASKS[task]

    def squad(team: int, count: int, x: float) -> Json:
        places = [[x, (HEIGHT - count) // 2 + i + 0.5] for i in range(count)]
        return {"team": team, "soldiers": [{"at": at} for at in places]}

    advance = {"squad": 1, "order": "attack_move", "to": [2.5, HEIGHT / 2]}
    return {"map": rows, "seconds": 60, "rules": {"wipe_return": 0, "revive_time": 0},
            "squads": [squad(0, friends, 2.5), squad(1, enemies, WIDTH - 2.5)],
            "orders": [advance] if advances else []}


class SortieEnv(gymnasium.Env[Floats, Actions]):  # type: ignore[misc]
    """An observation has a row for each soldier, friends first: seen, x, y and health."""

    def __init__(self, task: str = "duel", program: str = "sortie-sim") -> None:
        self.rows, self.friends, self.enemies, _ = TASKS[task]
        self.observation_space = gymnasium.spaces.Box(0, 1, (self.friends + self.enemies, 4))
        self.action_space = gymnasium.spaces.MultiDiscrete(
            [FIRST_ATTACK + self.enemies] * self.friends)
        self.file = tempfile.NamedTemporaryFile("w", suffix=".json")
        print(json.dumps(scenario_of(task)), file=self.file, flush=True)
        self.game = subprocess.Popen([program, "play", self.file.name], text=True,
                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.seen: dict[int, Json] = {}  # by id, which counts from 1
        self.health = [1.0, 1.0]  # the share that each side has left

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Floats, Json]:
        super().reset(seed=seed)
        self.ask([{"reset": int(self.np_random.integers(2**31))}])
        return self.observe(), {"action_mask": self.action_mask()}

    def step(self, actions: Actions) -> tuple[Floats, float, bool, bool, Json]:
        """An action that the mask rules out counts as waiting."""
        mask, before = self.action_mask(), self.health
        orders = [self.order(i + 1, int(action)) for i, action in enumerate(actions)
                  if action != WAIT and mask[i][action]]
        is_out_of_time = self.ask([*orders, {"step": TICKS_A_STEP}])
        ours, theirs = self.health
        has_won = theirs == 0 and ours > 0
        reward = before[1] - theirs - (before[0] - ours) / 2 + has_won
        info = {"action_mask": self.action_mask(), "won": has_won}
        return self.observe(), reward, ours == 0 or theirs == 0, is_out_of_time, info

    def close(self) -> None:
        if self.game.poll() is None:
            self.game.communicate()
        self.file.close()

    def ask(self, lines: list[Json]) -> bool:
        assert self.game.stdin and self.game.stdout
        print(*map(json.dumps, lines), sep="\n", file=self.game.stdin, flush=True)
        answer = json.loads(self.game.stdout.readline())
        views = answer["views"]
        self.seen = {soldier["id"]: soldier for soldier in views[0]["soldiers"]}
        # The reward may know more than the player does.
        self.health = [
            sum(s["hp"] for s in view["soldiers"] if s["squad"] == squad) / count / FULL_HEALTH
            for squad, (view, count) in enumerate(zip(views, (self.friends, self.enemies)))]
        return bool(answer["done"])

    def observe(self) -> Floats:
        rows = np.zeros((self.friends + self.enemies, 4), np.float32)
        for number, s in self.seen.items():
            rows[number - 1] = 1, s["x"] / WIDTH, s["y"] / HEIGHT, s["hp"] / FULL_HEALTH
        return rows

    def stride(self, soldier: int, action: int) -> list[float]:
        dx, dy = STRIDES[action - FIRST_STRIDE]
        return [self.seen[soldier]["x"] + dx, self.seen[soldier]["y"] + dy]

    def enemy(self, action: int) -> int:
        return self.friends + 1 + action - FIRST_ATTACK

    def order(self, soldier: int, action: int) -> Json:
        who = {"squad": 0, "soldiers": [soldier]}
        if action < FIRST_ATTACK:
            return {**who, "order": "move", "to": self.stride(soldier, action)}
        return {**who, "order": "attack", "id": self.enemy(action)}

    def is_open(self, soldier: int, action: int) -> bool:
        if action == WAIT or self.seen[soldier]["hp"] == 0:
            return action == WAIT
        if action < FIRST_ATTACK:
            x, y = self.stride(soldier, action)
            return 0 < x < WIDTH and 0 < y < HEIGHT and self.rows[int(y)][int(x)] == "."
        return bool(self.seen.get(self.enemy(action), {}).get("hp"))

    def action_mask(self) -> tuple[NDArray[np.int8], ...]:
        """In the shape that `action_space.sample` takes."""
        actions = range(FIRST_ATTACK + self.enemies)
        return tuple(np.array([self.is_open(soldier, action) for action in actions], np.int8)
                     for soldier in range(1, self.friends + 1))


def at_random(env: SortieEnv) -> Actions:
    actions: Actions = env.action_space.sample(env.action_mask())
    return actions


def on_the_weakest(env: SortieEnv) -> Actions:
    """All attack the weakest enemy in sight, or else make for the doorway and go on east."""
    foes = [(s["hp"], number) for number, s in env.seen.items() if s["squad"] == 1 and s["hp"] > 0]
    if foes:
        return np.full(env.friends, FIRST_ATTACK + min(foes)[1] - env.friends - 1)
    lanes = [env.seen[i + 1]["y"] - DOORWAY - 0.5 for i in range(env.friends)]
    return np.array([FIRST_STRIDE + (0 if off > 1 else 2 if off < -1 else 1) for off in lanes])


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
