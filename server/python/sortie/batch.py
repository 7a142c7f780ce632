"""Many runs of one task, as NumPy's arrays."""

import enum
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sortie.library import Arrays, BatchDesc, Error, Shape, call
from sortie.run import File, Json, Run

TASKS = {name: Path(__file__).with_name("tasks") / f"{name}.json"
         for name in ("duel", "skirmish", "outnumbered", "room", "building", "flag")}

Task = File | Json  # one of those names, or any scenario of two squads

WAIT, FIRST_STRIDE, FIRST_ATTACK = 0, 1, 5
OWN_FEATURES, OTHER_FEATURES = 16, 8
LEAVE_ALONE = -1  # in place of a seed


class Outcome(enum.IntEnum):
    PLAYING = 0
    WON_BY_0 = 1
    WON_BY_1 = 2
    DRAWN = 3
    OUT_OF_TIME = 4


class Batch:
    """Each call writes over the same four arrays. `squads` are those under control."""

    def __init__(self, task: Task = "duel", runs: int = 1, squads: Sequence[int] = (0,),
                 ticks: int = 15, threads: int = 1) -> None:
        if not squads or set(squads) - {0, 1} or min(runs, ticks, threads) < 1:
            raise Error("a batch controls squad 0, 1 or both; runs, ticks and threads start at 1")
        self.runs, self.squads = runs, sorted(set(squads))
        desc = BatchDesc(runs, sum(1 << squad for squad in self.squads), ticks, threads)
        shape = Shape()
        with Run(TASKS.get(task, task) if isinstance(task, str) else task) as run:
            self.warnings = run.log()
            self._handle: int = call("batch_open", run.handle, desc, shape)
        self._close = weakref.finalize(self, call, "batch_close", self._handle)
        self.soldiers: list[int] = list(shape.soldiers)  # by squad
        self.observations = np.zeros((runs, shape.agents, shape.features), np.float32)
        self.masks = np.zeros((runs, shape.agents, shape.actions), np.int8)
        self.rewards = np.zeros((runs, 2), np.float32)
        self.outcomes = np.zeros(runs, np.int8)
        # The library writes to these, whatever is later assigned to those names.
        self._owned: list[NDArray[Any]] = [self.observations, self.masks, self.rewards,
                                           self.outcomes]
        self._arrays = Arrays(*(array.ctypes.data for array in self._owned))

    @property
    def handle(self) -> int:
        if not self._close.alive:
            raise Error("this batch is closed")
        return self._handle

    def _pass(self, name: str, given: ArrayLike, kind: type, shape: tuple[int, ...]) -> None:
        array = np.asarray(given)
        if array.shape != shape or array.dtype.kind not in "iu":
            raise Error(f"expected whole numbers in the shape {shape}, "
                        f"not {array.dtype} in the shape {array.shape}")
        array = np.ascontiguousarray(array, kind)
        call(name, self.handle, array.ctypes.data, self._arrays)

    def reset(self, seeds: ArrayLike) -> None:
        """A seed for each run, or LEAVE_ALONE."""
        self._pass("batch_reset", seeds, np.int64, self._owned[3].shape)

    def step(self, actions: ArrayLike) -> None:
        """An action for each agent of each run. A run that is over stands still."""
        self._pass("batch_step", actions, np.int32, self._owned[1].shape[:2])

    def run(self, index: int) -> Run:
        """To look at, clone or record."""
        handle = call("batch_run", self.handle, index)
        return Run._lent(lambda: handle if self._close.alive else None)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
