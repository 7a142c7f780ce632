"""Gymnasium's interfaces, in which one policy commands a whole squad.

    gymnasium.make("sortie.gym:sortie/duel-v0")
    gymnasium.make_vec("sortie.gym:sortie/duel-v0", 64, threads=4)
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, MultiDiscrete
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from sortie.batch import LEAVE_ALONE, TASKS, Batch, Outcome, Task
from sortie.run import Json

Array = NDArray[Any]
SEEDS = 2**31


def spaces_of(batch: Batch) -> tuple[Box, MultiDiscrete]:
    _, agents, actions = batch.masks.shape
    return Box(-1, 1, batch.observations.shape[1:]), MultiDiscrete([actions] * agents)


class SquadEnv(gymnasium.Env):  # type: ignore[misc]
    def __init__(self, task: Task = "duel", squad: int = 0, ticks: int = 15) -> None:
        self.batch, self.squad = Batch(task, 1, [squad], ticks), squad
        self.observation_space, self.action_space = spaces_of(self.batch)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        super().reset(seed=seed)
        self.batch.reset([self.np_random.integers(SEEDS)])
        return self._observe()

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Json]:
        self.batch.step([action])
        observation, info = self._observe()
        outcome = Outcome(self.batch.outcomes[0])
        return (observation, float(self.batch.rewards[0, self.squad]),
                Outcome.PLAYING < outcome < Outcome.OUT_OF_TIME, outcome == Outcome.OUT_OF_TIME,
                info)

    def _observe(self) -> tuple[Array, Json]:
        """The mask is in the shape that `action_space.sample` takes."""
        return self.batch.observations[0].copy(), {
            "action_mask": tuple(self.batch.masks[0].copy()),
            "won": bool(self.batch.outcomes[0] == Outcome.WON_BY_0 + self.squad)}

    def close(self) -> None:
        self.batch.close()


class SquadVectorEnv(gymnasium.vector.VectorEnv):  # type: ignore[misc]
    """A run that has ended starts again at the next step, which ignores its action."""

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, task: Task = "duel", squad: int = 0, ticks: int = 15,
                 threads: int = 1) -> None:
        self.batch, self.squad = Batch(task, num_envs, [squad], ticks, threads), squad
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = spaces_of(self.batch)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Array, Json]:
        super().reset(seed=seed)
        self._start((options or {}).get("reset_mask", True))
        return self._observe()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Json]:
        were_over = self.batch.outcomes != Outcome.PLAYING
        self.batch.step(actions)
        rewards = self.batch.rewards[:, self.squad].copy()
        if were_over.any():
            self._start(were_over)
        observations, info = self._observe()
        truncated = self.batch.outcomes == Outcome.OUT_OF_TIME
        terminated = (self.batch.outcomes != Outcome.PLAYING) & ~truncated
        return observations, rewards, terminated, truncated, info

    def _start(self, which: Array | bool) -> None:
        seeds = self.np_random.integers(SEEDS, size=self.num_envs)
        self.batch.reset(np.where(which, seeds, LEAVE_ALONE))

    def _observe(self) -> tuple[Array, Json]:
        everyone = np.ones(self.num_envs, bool)
        return self.batch.observations.copy(), {
            "action_mask": self.batch.masks.copy(), "_action_mask": everyone,
            "won": self.batch.outcomes == Outcome.WON_BY_0 + self.squad, "_won": everyone}

    def close_extras(self, **_: Any) -> None:
        self.batch.close()


for name in TASKS:
    gymnasium.register(f"sortie/{name}-v0", "sortie.gym:SquadEnv", kwargs={"task": name},
                       vector_entry_point="sortie.gym:SquadVectorEnv")
