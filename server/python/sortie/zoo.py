"""PettingZoo's parallel interface, in which each soldier is an agent."""

from collections.abc import Sequence

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from sortie.batch import WAIT, Batch, Outcome, Task
from sortie.library import Error
from sortie.run import Json

Observations = dict[str, NDArray[np.float32]]


class SoldiersEnv(ParallelEnv):  # type: ignore[misc]
    """Each has its squad's reward. The fallen stay until the end, since they may be revived."""

    metadata = {"name": "sortie_v0", "render_modes": []}
    render_mode = None

    def __init__(self, task: Task = "duel", squads: Sequence[int] = (0, 1),
                 ticks: int = 15) -> None:
        batch = self.batch = Batch(task, 1, squads, ticks)
        self.squad_of = {f"squad{squad}_{rank}": squad
                         for squad in batch.squads for rank in range(batch.soldiers[squad])}
        self.possible_agents = list(self.squad_of)
        self.agents: list[str] = []
        self.observation_spaces = {agent: Box(-1, 1, batch.observations.shape[2:])
                                   for agent in self.squad_of}
        self.action_spaces = {agent: Discrete(batch.masks.shape[2]) for agent in self.squad_of}
        self._random = np.random.default_rng()

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None,
              options: Json | None = None) -> tuple[Observations, Json]:
        self._random = self._random if seed is None else np.random.default_rng(seed)
        self.batch.reset([self._random.integers(2**31)])
        self.agents = list(self.squad_of)
        return self._observe()

    def step(self, actions: dict[str, int]) -> tuple[Observations, Json, Json, Json, Json]:
        """An agent that is given no action waits."""
        if strangers := actions.keys() - self.squad_of:
            raise Error(f"there is no agent {min(strangers)!r}")
        self.batch.step([[actions.get(agent, WAIT) for agent in self.squad_of]])
        observations, infos = self._observe()
        outcome = Outcome(self.batch.outcomes[0])
        rewards = {name: float(self.batch.rewards[0, self.squad_of[name]]) for name in self.agents}
        terminated = dict.fromkeys(self.agents, Outcome.PLAYING < outcome < Outcome.OUT_OF_TIME)
        truncated = dict.fromkeys(self.agents, outcome == Outcome.OUT_OF_TIME)
        self.agents = self.agents if outcome == Outcome.PLAYING else []
        return observations, rewards, terminated, truncated, infos

    def _observe(self) -> tuple[Observations, Json]:
        winner = int(self.batch.outcomes[0]) - Outcome.WON_BY_0
        infos = {agent: {"action_mask": mask, "won": self.squad_of[agent] == winner}
                 for agent, mask in zip(self.agents, self.batch.masks[0].copy())}
        return dict(zip(self.agents, self.batch.observations[0].copy())), infos

    def close(self) -> None:
        self.batch.close()


parallel_env = SoldiersEnv
