"""Prints the share of a task's episodes that a policy wins."""

import argparse

from sortie import TASKS, Error, policies

POLICIES = {"nothing": policies.nothing, "random": policies.at_random(),
            "scripted": policies.scripted}

parser = argparse.ArgumentParser("python -m sortie", description=__doc__)
parser.add_argument("task", help=f"{', '.join(TASKS)}, or a scenario's file")
parser.add_argument("policy", choices=POLICIES)
parser.add_argument("--episodes", type=int, default=500)
parser.add_argument("--record", metavar="FILE", help="record the first episode")
args = parser.parse_args()
try:
    print(f"{policies.score(args.task, POLICIES[args.policy], args.episodes, args.record):.1%}")
except Error as error:
    parser.exit(2, f"{error}\n")
