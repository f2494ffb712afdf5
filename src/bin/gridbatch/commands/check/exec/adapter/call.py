"""Calls a function in a Python file for each line of input. mod.rs describes the lines."""

from __future__ import annotations

import functools
import json
import numbers
import os
import random
import sys
import types
from collections.abc import Callable
from typing import Any

MARK = "gridbatch:"
MODULE_NAME = "submission"


class Unusable(Exception):
    """The file gives no function to call."""


def describe(error: BaseException, file: str) -> str:
    """The type and the message of an exception, with the last line of the file that it went through."""
    place = ""
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == file:
            place = f" at line {step.tb_lineno}"
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename == file:
        return f"{type(error).__name__} at line {error.lineno}: {error.msg}"
    message = f": {error}" if str(error) else ""
    return f"{type(error).__name__}{place}{message}"


def load(file: str, name: str) -> Callable[..., Any]:
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = file
    sys.argv = [file]
    sys.dont_write_bytecode = True
    # Last, so that a classmate's random.py does not hide Python's.
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    failure = None
    try:
        with open(file, "rb") as source:
            code = compile(source.read(), file, "exec", dont_inherit=True)
        exec(code, vars(module))
    except BaseException as error:
        failure = describe(error, file)
    function: Callable[..., Any] | None = vars(module).get(name)
    if not callable(function):
        raise Unusable(failure or f"there is no function {name}")
    return function


def call_with_rows(function: Callable[..., Any], rows: list[str]) -> str:
    """Only a string or a list of strings becomes JSON, since a tuple must not pass for a list."""
    value = function(rows)
    is_rows = isinstance(value, list) and all(isinstance(row, str) for row in value)
    return json.dumps(value, ensure_ascii=False) if is_rows or isinstance(value, str) else repr(value)


@functools.lru_cache
def find_numpy() -> Any:
    try:
        import numpy
    except ImportError:
        return None
    return numpy


def make_field(rows: list[list[int]]) -> Any:
    numpy = find_numpy()
    return numpy.array(rows) if numpy else rows


def is_field(value: Any, height: int) -> bool:
    """Whether a value is rows of cells, and not, say, the list of the cells that a move destroyed."""
    rows = value.tolist() if hasattr(value, "tolist") else value
    return isinstance(rows, list) and len(rows) == height and all(hasattr(row, "__setitem__") for row in rows)


def field_after(field: Any, result: Any) -> Any:
    """The field that a function returned, alone or in a tuple, or else the one that it was given."""
    parts = result if isinstance(result, (tuple, list)) else ()
    for part in (result, *parts):
        if is_field(part, len(field)) and len(part[0]) == len(field[0]):
            return part
    return field


def to_json(value: Any) -> str:
    return json.dumps(value, default=lambda other: other.tolist() if hasattr(other, "tolist") else repr(other))


def play(function: Callable[..., Any], rows: list[list[int]], start: list[int], moves: list[list[int]]) -> str:
    field = make_field(rows)
    points = []
    for origin, destination in zip([start, *moves], moves):
        result = function(field, tuple(origin), tuple(destination))
        gained = result[0] if isinstance(result, (tuple, list)) and result else result
        if not isinstance(gained, numbers.Real):
            return repr(result)
        points.append(gained)
        field = field_after(field, result)
    return to_json({"points": points, "field": field})


def place(function: Callable[..., Any], rows: list[list[int]], mines: int, orientation: Any, seed: int) -> str:
    field = make_field(rows)
    random.seed(seed)
    if numpy := find_numpy():
        numpy.random.seed(seed)
    return to_json(field_after(field, function(field, mines, orientation)))


def answer(function: Callable[..., Any], file: str, arguments: dict[str, Any] | None) -> dict[str, Any]:
    if arguments is None:
        return {"returned": ""}
    calls: dict[str, Callable[..., str]] = {"rows": call_with_rows, "play": play, "place": place}
    call = calls[arguments.pop("call")]
    try:
        return {"returned": call(function, **arguments)}
    except ValueError as error:
        return {"raised": {"message": str(error), "description": describe(error, file)}}
    except BaseException as error:
        return {"threw": describe(error, file)}


def serve() -> None:
    # Reading everything first leaves the solution an empty standard input.
    target, *requests = map(json.loads, sys.stdin.buffer.readlines())
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1, encoding="ascii")
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")
    os.dup2(nowhere.fileno(), sys.stdout.fileno())
    sys.stdout = nowhere

    # A wrapper around the interpreter may have left a line open.
    replies.write("\n")
    file = os.fsdecode(bytes(target["file"]))
    try:
        function = load(file, target["function"])
        messages = (answer(function, file, arguments) for arguments in requests)
    except Unusable as cause:
        refusal = {"threw": str(cause)}
        messages = (refusal for _ in requests)
    for message in messages:
        replies.write(f"{MARK}{json.dumps(message)}\n")
    # The solution's threads and exit handlers must not keep the process alive.
    os._exit(0)


serve()
