"""One run, with the JSON of the stdio bridge."""

import json
import os
import weakref
from collections.abc import Callable
from typing import Any

from sortie.library import Error, Status, call

Json = dict[str, Any]
File = str | os.PathLike[str]


class Run:
    """A scenario in which time passes only when it is stepped."""

    def __init__(self, scenario: File | Json) -> None:
        """From a file, or from a dict whose paths start from the current folder."""
        self._own(call("open_text", json.dumps(scenario).encode(), None)
                  if isinstance(scenario, dict) else call("open", os.fsencode(scenario)))

    def _own(self, handle: int) -> "Run":
        closer = self._close = weakref.finalize(self, call, "close", handle)
        self._find: Callable[[], int | None] = lambda: handle if closer.alive else None
        return self

    @staticmethod
    def of_world(folder: File, players: int = 1, seconds: int = 3600) -> "Run":
        """Players join as on a server, on each of the world's sides in turn."""
        return Run.__new__(Run)._own(call("open_world", os.fsencode(folder), players, seconds))

    @staticmethod
    def _lent(find: Callable[[], int | None]) -> "Run":
        run = Run.__new__(Run)._own(0)
        run._find = find
        return run

    @property
    def handle(self) -> int:
        if handle := self._find():
            return handle
        raise Error("this run is closed")

    def clone(self) -> "Run":
        return Run.__new__(Run)._own(call("clone", self.handle))

    def reset(self, seed: int) -> None:
        call("reset", self.handle, seed)

    def order(self, squad: int, order: Json) -> None:
        call("order", self.handle, squad, json.dumps(order).encode())

    def step(self, ticks: int = 1) -> int:
        """Returns how many it ran."""
        return int(call("step", self.handle, ticks))

    @property
    def status(self) -> Status:
        status: Status = call("get_status", self.handle)
        return status

    @property
    def hash(self) -> str:
        return f"{call('hash', self.handle):016x}"

    def view(self, squad: int) -> Json:
        return dict(json.loads(call("view", self.handle, squad)))

    def lines(self, squad: int) -> list[Json]:
        return [json.loads(line) for line in call("lines", self.handle, squad).splitlines()]

    def events(self) -> list[Json]:
        return list(json.loads(call("events", self.handle)))

    def maps(self) -> list[Json]:
        return list(json.loads(call("maps", self.handle)))

    def trace(self) -> Json:
        return dict(json.loads(call("trace", self.handle)))

    def log(self) -> list[str]:
        return [line.decode(errors="replace") for line in call("log", self.handle).splitlines()]

    def record(self, file: File | None) -> None:
        """None finishes the file."""
        call("record", self.handle, None if file is None else os.fsencode(file))

    def close(self) -> None:
        try:
            if self._close.alive and self._find():
                self.record(None)
        finally:
            self._close()

    def __enter__(self) -> "Run":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
