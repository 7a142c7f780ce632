"""Sortie's simulation, from Python. `sortie.gym` has Gymnasium's interfaces, and `sortie.zoo`
PettingZoo's. The manual's page is docs/programmers/learning.md."""

from sortie.batch import TASKS, Batch, Outcome
from sortie.library import Error
from sortie.run import Run

__all__ = ["TASKS", "Batch", "Error", "Outcome", "Run"]
