"""For batch.c. Prints, for each round, the microseconds of one run's step and of its bare ticks."""
import ctypes
import sys
import time

import numpy as np

from sortie import Batch, Outcome, library, policies
from sortie.batch import LEAVE_ALONE

RUNS, ROUNDS, STEPS_A_ROUND = 64, 21, 20

in_ticks = ctypes.c_int64.in_dll(library.load(), "sortie_nanoseconds_in_ticks")
random = np.random.default_rng(0)
with Batch(sys.argv[1], RUNS) as batch:
    batch.reset(np.arange(RUNS))
    for _ in range(ROUNDS):
        spent = in_ticks.value = 0
        for _ in range(STEPS_A_ROUND):
            actions = policies.scripted(batch)
            seeds = random.integers(2**31, size=RUNS)
            start = time.perf_counter_ns()
            batch.step(actions)
            if "resets" in sys.argv:
                batch.reset(np.where(batch.outcomes == Outcome.PLAYING, LEAVE_ALONE, seeds))
            spent += time.perf_counter_ns() - start
            batch.reset(np.where(batch.outcomes == Outcome.PLAYING, LEAVE_ALONE, seeds))
        print(spent / 1000 / RUNS / STEPS_A_ROUND, in_ticks.value / 1000 / RUNS / STEPS_A_ROUND)
