"""sortie.h, for ctypes."""

import ctypes
import functools
import os
from ctypes import POINTER, c_bool, c_char, c_char_p, c_int, c_int64, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any


class Error(Exception):
    """The library has refused something, and says why."""


class Why(ctypes.Structure):
    _fields_ = [("text", c_char * 512), ("may_pass", c_bool)]


class Status(ctypes.Structure):
    _fields_ = [("seed", c_uint32), ("tick", c_int), ("last_tick", c_int), ("squads", c_int),
                ("sides", c_int), ("is_done", c_bool), ("winner", c_int), ("expectations", c_int),
                ("failed", c_int), ("script_errors", c_int), ("script_errors_expected", c_int)]


class BatchDesc(ctypes.Structure):
    _fields_ = [("runs", c_int), ("control", c_int), ("ticks", c_int), ("threads", c_int)]


class Shape(ctypes.Structure):
    _fields_ = [("soldiers", c_int * 2), ("agents", c_int), ("features", c_int), ("actions", c_int)]


class Arrays(ctypes.Structure):
    _fields_ = [(name, c_void_p) for name in ("observations", "masks", "rewards", "outcomes")]


WHY = POINTER(Why)
# What each returns, and then what it takes.
FUNCTIONS: dict[str, list[Any]] = {
    "open": [c_void_p, c_char_p, WHY],
    "open_text": [c_void_p, c_char_p, c_char_p, WHY],
    "open_world": [c_void_p, c_char_p, c_int, c_int, WHY],
    "clone": [c_void_p, c_void_p, WHY],
    "close": [None, c_void_p],
    "reset": [c_bool, c_void_p, c_int64, WHY],
    "order": [c_bool, c_void_p, c_int, c_char_p, WHY],
    "step": [c_int, c_void_p, c_int],
    "get_status": [Status, c_void_p],
    "hash": [c_uint64, c_void_p],
    "view": [c_char_p, c_void_p, c_int, WHY],
    "lines": [c_char_p, c_void_p, c_int, WHY],
    **{name: [c_char_p, c_void_p] for name in ("events", "maps", "trace", "log")},
    "record": [c_bool, c_void_p, c_char_p, WHY],
    "batch_open": [c_void_p, c_void_p, POINTER(BatchDesc), POINTER(Shape), WHY],
    "batch_close": [None, c_void_p],
    "batch_reset": [c_bool, c_void_p, c_void_p, POINTER(Arrays), WHY],
    "batch_step": [c_bool, c_void_p, c_void_p, POINTER(Arrays), WHY],
    "batch_run": [c_void_p, c_void_p, c_int, WHY],
}


@functools.cache
def load() -> ctypes.CDLL:
    path = os.environ.get("SORTIE_LIBRARY") or Path(__file__).with_name("libsortie.so")
    library = ctypes.CDLL(str(path))
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(library, f"sortie_{name}")
        function.restype, function.argtypes = result, arguments
    return library


def call(name: str, *arguments: Any) -> Any:
    function = getattr(load(), f"sortie_{name}")
    if FUNCTIONS[name][-1] is not WHY:
        return function(*arguments)
    why = Why()
    if result := function(*arguments, why):
        return result
    raise Error(why.text.decode(errors="replace"))
