"""Calls a function in a Python file for each line of input. mod.rs describes the lines."""

from __future__ import annotations
import __future__

import ast
import builtins
import json
import os
import random
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

MARK = "gridbatch:"
OLDEST_PYTHON = 0x03080000
MODULE_NAME = "submission"
FILE_VARIABLE = "GRIDBATCH_SUBMISSION"
# The code of a notebook's cell is named by the file, this, and its number.
CELL_MARK = "#"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)


class Unusable(Exception):
    """The file gives no function to call. The argument is the mishap that says why."""


class InputRequested(BaseException):
    """The file has asked for input, and nobody is there to type any."""


class NoInput:
    """Stands in for standard input."""

    def ask(self, *_: object) -> NoReturn:
        raise InputRequested

    read = readline = readlines = __iter__ = ask

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.__stdin__, name)


def seed(number: int) -> None:
    """Makes every usual source of chance repeatable, also those that a solution seeds from the system."""
    random.seed(number)
    entropy = random.Random(-1 - number)
    # numpy's default_rng() and the module secrets get their entropy through random._urandom.
    os.urandom = random._urandom = lambda count: bytes(entropy.getrandbits(8) for _ in range(count))  # type: ignore
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(number)


def seed_from_urandom() -> None:
    """Python's own generators go to the system directly, when they are given no seed."""
    plain_seed = random.Random.seed

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, os.urandom(16) if a is None else a, version)

    random.Random.seed = repeatable_seed  # type: ignore
    random.seed = types.MethodType(repeatable_seed, random.random.__self__)  # type: ignore


def place_in(file: str, code_name: str | None, line: int | None) -> dict[str, int] | None:
    if line is None or code_name is None:
        return None
    if code_name.startswith(file + CELL_MARK):
        return {"cell": int(code_name.rpartition(CELL_MARK)[2]), "line": line}
    return {"line": line} if code_name == file else None


def describe(error: BaseException, file: str) -> dict[str, Any]:
    """The type and the message of an exception, with the last line of the file that it went through."""
    place = None
    step = error.__traceback__
    while step:
        place = place_in(file, step.tb_frame.f_code.co_filename, step.tb_lineno) or place
        step = step.tb_next
    if isinstance(error, InputRequested):
        return {"asked_for_input": place}
    message = str(error).replace(os.path.dirname(file) + os.sep, "")
    if isinstance(error, SyntaxError) and (flaw := place_in(file, error.filename, error.lineno)):
        place, message = flaw, error.msg
    return {"exception": {"name": type(error).__name__, "place": place, "message": message}}


def let_input_through(tree: ast.AST) -> None:
    """Keeps a loop that retries after any exception from asking for input forever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(InputRequested.__name__, ast.Load()), None, [ast.Raise(None, None)])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node)))


def run_statements(tree: ast.Module, file: str, names: dict[str, Any]) -> Iterator[BaseException]:
    """Runs a file or a cell, and yields each failure. After one, only definitions and imports are run.

    A statement that asks for input is left out, and so are the later ones that fail for want of it.
    """
    let_input_through(tree)
    flags = compile(tree, file, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
    last = max((index for index, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)), default=0)
    has_asked = has_failed = False
    for index, statement in enumerate(tree.body):
        # What follows the functions is then the game itself, which may never end.
        if (has_failed or has_asked and index > last) and not isinstance(statement, DEFINITIONS):
            continue
        try:
            exec(compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True), names)
        except InputRequested:
            has_asked = True
        except BaseException as error:
            if not (has_asked or has_failed) or isinstance(error, ImportError):
                has_failed = True
                yield error


def run_file(file: str, names: dict[str, Any]) -> BaseException | None:
    """Stops at the first failure, and gives that."""
    try:
        with open(file, "rb") as source:
            tree = ast.parse(source.read(), file)
        return next(run_statements(tree, file, names), None)
    except Exception as error:
        return error


def parse_cell(code: str, code_name: str) -> ast.Module:
    """A line for Jupyter is known by failing to parse, since `% 2` may also go on with an expression."""
    lines = code.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), code_name)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            text = lines[index].lstrip()
            if not text.startswith(("%", "!")):
                raise
            lines[index] = lines[index].replace(text, "pass")


def run_cell(code: str, code_name: str, names: dict[str, Any]) -> list[BaseException]:
    """Goes on after a failure, so that a package that only the author has costs no other import."""
    try:
        return list(run_statements(parse_cell(code, code_name), code_name, names))
    except Exception as error:
        return [error]


def load(file: str, target: dict[str, Any]) -> tuple[Callable[..., Any], list[Any]]:
    """The function, and the mishaps of a notebook's cells."""
    name = target["call"]["function"]
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = target["original"] or file
    sys.argv = [module.__file__]
    sys.dont_write_bytecode = True
    sys.path.insert(0, os.path.dirname(file))
    sys.stdin = NoInput()
    vars(builtins).update(input=NoInput().ask, InputRequested=InputRequested)
    setbacks = []
    failure = None
    if target["cells"] is None:
        failure = run_file(file, vars(module))
    else:
        vars(builtins).update(display=print)
        for cell in target["cells"]:
            for error in run_cell(cell["code"], f"{file}{CELL_MARK}{cell['number']}", vars(module)):
                setbacks.append(describe(error, file))
                failure = error if f"def {name}" in cell["code"] else failure
    function: Callable[..., Any] | None = vars(module).get(name)
    if not callable(function):
        raise Unusable(describe(failure, file) if failure else {"no_function": name})
    return function, setbacks


encode = json.JSONEncoder(ensure_ascii=False).encode


def call_with_rows(function: Callable[..., Any], _: Any, rows: list[str]) -> str:
    """Only a string or a list of strings becomes JSON, since a tuple must not pass for a list."""
    value = function(rows)
    is_rows = isinstance(value, list) and all(isinstance(row, str) for row in value)
    return encode(value) if is_rows or isinstance(value, str) else repr(value)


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


def play(function: Callable[..., Any], make_field: Any, rows: Any, start: list[int], moves: list[list[int]]) -> str:
    field = make_field(rows)
    points = []
    for origin, destination in zip([start, *moves], moves):
        result = function(field, tuple(origin), tuple(destination))
        gained = result[0] if isinstance(result, (tuple, list)) and result else result
        if not hasattr(gained, "__float__") or getattr(gained, "ndim", 0) > 0:
            return repr(result)
        points.append(gained)
        field = field_after(field, result)
    return to_json({"points": points, "field": field})


def place(function: Callable[..., Any], make_field: Any, rows: Any, mines: int, orientation: Any, number: int) -> str:
    field = make_field(rows)
    seed(number)
    return to_json(field_after(field, function(field, mines, orientation)))


CALLS: dict[str, Callable[..., str]] = {"rows": call_with_rows, "play": play, "place": place}


def answer(function: Callable[..., Any], make_field: Any, file: str, arguments: Any) -> dict[str, Any]:
    call = CALLS[arguments.pop("call")]
    try:
        return {"returned": call(function, make_field, **arguments)}
    except BaseException as error:
        # The exercises' tests take no subclass, and look at the first argument alone.
        if type(error) is not ValueError:
            return {"threw": describe(error, file)}
        message = error.args[0] if error.args and isinstance(error.args[0], str) else ""
        return {"raised": {"message": message, "description": describe(error, file)}}


def whereabouts() -> dict[str, Any]:
    import importlib.util
    import subprocess

    if sys.hexversion < OLDEST_PYTHON:
        sys.exit("it takes Python 3.8 or later")
    prefixes = {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}
    # The last three are in the framework that macOS has.
    parts = ("lib", "lib64", "pyvenv.cfg", "Python", "Python3", "Resources")
    return {
        "executable": sys.executable,
        "options": subprocess._args_from_interpreter_flags(),  # type: ignore
        "import_path": [os.path.abspath(folder) for folder in sys.path],
        "has_numpy": importlib.util.find_spec("numpy") is not None,
        "installation": [os.path.join(prefix, part) for prefix in prefixes for part in parts],
    }


def answers(target: dict[str, Any], requests: list[Any]) -> Any:
    # Without the user's home and variables, Python would not find the same packages by itself.
    sys.path[:] = target["import_path"]
    make_field = __import__("numpy").array if target["call"]["field"] == "numpy" else list
    seed_from_urandom()
    seed(0)
    file = os.environ.pop(FILE_VARIABLE)
    try:
        function, setbacks = load(file, target)
    except Unusable as cause:
        return [{"threw": cause.args[0]}] * len(requests)
    loaded = {"returned": json.dumps(setbacks)}
    return (answer(function, make_field, file, arguments) if arguments else loaded for arguments in requests)


def serve() -> None:
    # Reading everything first leaves the solution an empty standard input.
    target, *requests = json.loads(b"[" + b",".join(sys.stdin.buffer.readlines()) + b"]")
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1, encoding="ascii")
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")
    os.dup2(nowhere.fileno(), sys.stdout.fileno())
    sys.stdout = nowhere

    # A wrapper around the interpreter may have left a line open.
    replies.write("\n")
    for message in answers(target, requests) if target else [{"returned": json.dumps(whereabouts())}]:
        replies.write(f"{MARK}{json.dumps(message)}\n")
    # The solution's threads and exit handlers must not keep the process alive.
    os._exit(0)


serve()
