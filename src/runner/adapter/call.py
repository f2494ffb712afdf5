"""Finds and calls the functions of Python files, for each line of input. mod.rs describes the lines."""

from __future__ import annotations

import builtins
import gc
import json
import os
import random
import sys
import time
import types
from collections.abc import Callable, Iterable, Iterator

from load import InputRequested, Loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REPLY_MARK = "gridbatch:"
EVENT_MARK = "gridbatch!"
ONE_AT_A_TIME = b"null\n"
OLDEST_PYTHON = 0x03080000
ROOT_VARIABLE = "GRIDBATCH_ROOT"
# Enough for a function that waits for Enter after each cell.
EMPTY_LINES = 100
MAX_INSPECTED_VALUES = 10_000
MAX_INSPECTED_ITEMS = 20
MAX_WORD_LENGTH = 16

# The name is free again for a student's own load.py.
del sys.modules["load"]
replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1, encoding="ascii")
told: set[str] = set()


def tell(event: object) -> None:
    replies.write(f"{EVENT_MARK}{json.dumps(event)}\n")


def tell_once(event: str) -> None:
    if event not in told:
        told.add(event)
        tell(event)


class Keyboard:
    """Stands in for standard input. A call may wait for Enter, but nobody answers a question."""

    lines_left = 0

    def input(self, *_: object) -> str:
        if self.lines_left == 0:
            raise InputRequested
        self.lines_left -= 1
        tell_once("paused")
        return ""

    def readline(self, *_: object) -> str:
        return self.input() + "\n"

    def read(self, *_: object) -> str:
        raise InputRequested

    readlines = __iter__ = read

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.__stdin__, name)


keyboard = Keyboard()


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


class Generators:
    """The generators of random numbers that a file has made for itself, such as `rng = random.Random(1)`."""

    def __init__(self) -> None:
        bits: Any = getattr(sys.modules.get("numpy.random"), "BitGenerator", ())
        found = [value for value in gc.get_objects() if type(value) is random.Random or issubclass(type(value), bits)]
        # The first number of each keeps them apart, and lets the file's own seed count.
        self.plain = [(one, one.getrandbits(64)) for one in found if isinstance(one, random.Random)]
        self.of_numpy = [(one, int(one.random_raw())) for one in found if isinstance(one, bits)]

    def seed(self, number: int) -> None:
        seed(number)
        for generator, first in self.plain:
            generator.seed(first + number)
        for generator, first in self.of_numpy:
            generator.state = type(generator)([first, number]).state


def functions_in(names: dict[str, Any], loader: Loader) -> Iterator[tuple[str, Any]]:
    """All that can be called, with the methods of the student's classes as `Class.method`."""
    for name, value in names.items():
        if isinstance(value, type):
            members = ((key, getattr(value, key, None)) for key in dir(value) if not key.startswith("__"))
            yield from ((f"{name}.{key}", member) for key, member in members if loader.is_own(file_of(member)))
        elif callable(value):
            yield name, value


def file_of(function: Any) -> str | None:
    return function.__code__.co_filename if isinstance(function, (types.FunctionType, types.MethodType)) else None


def words_of(function: Any, loader: Loader) -> list[str]:
    """The short strings that a function and its helpers hold, which show how it spells things."""
    waiting: list[tuple[Any, dict[str, Any]]] = [(function, {})]
    seen: dict[int, Any] = {}
    while waiting and len(seen) < MAX_INSPECTED_VALUES:
        value, scope = waiting.pop()
        if id(value) in seen:
            continue
        seen[id(value)] = value
        parts: list[Any] = []
        if loader.is_own(file_of(value)):
            parts, scope = [value.__code__, value.__defaults__], value.__globals__
        elif isinstance(value, types.CodeType):
            parts = [*value.co_consts, *map(scope.get, value.co_names)]
        elif isinstance(value, (tuple, list, set, frozenset, dict)):
            parts = list(value)[:MAX_INSPECTED_ITEMS]
        elif isinstance(value, type) or loader.is_own_module(value):
            parts = [part for name, part in vars(value).items() if not name.startswith("__")]
        waiting += [(part, scope) for part in parts]
    strings = (value for value in seen.values() if type(value) is str)
    return sorted(word for word in strings if len(word) <= MAX_WORD_LENGTH and word.isprintable())


def survey(loader: Loader, source: dict[str, Any], wanted: list[str]) -> str:
    """Loads a file, and says what it gives."""
    seed(0)
    started = time.monotonic()
    names = loader.load(source)
    functions, others = [], []
    for name, function in functions_in(names, loader):
        file = file_of(function)
        if name.rpartition(".")[2].lower().replace("_", "") in wanted:
            is_imported = file is not None and not file.startswith(loader.file)
            origin = f"{file}:{function.__code__.co_firstlineno}" if file else f"{loader.file}:{name}"
            found = {"name": name, "origin": origin[len(loader.root) :], "is_imported": is_imported}
            functions.append({**found, "words": words_of(function, loader)})
        elif loader.is_own(file):
            others.append(name)
    uses_numpy = any(isinstance(value, types.ModuleType) and value.__name__ == "numpy" for value in names.values())
    facts = {"uses_numpy": uses_numpy, "seconds": time.monotonic() - started}
    return json.dumps({"functions": functions, "others": others, "left_out": loader.left_out, **facts})


def as_plain(value: Any) -> Any:
    """What stands for a value that JSON lacks: an array, a set, or a member of an enumeration."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=repr)
    return getattr(value, "_value_", repr(value))


def as_array(rows: list[list[Any]]) -> Any:
    """numpy would turn numbers into text where both are mixed."""
    is_mixed = len({type(cell) for row in rows for cell in row}) > 1
    return __import__("numpy").array(rows, object if is_mixed else None)


encode = json.JSONEncoder(ensure_ascii=False, default=as_plain).encode
encode_message = json.JSONEncoder(check_circular=False).encode


def odd_value(value: Any) -> dict[str, Any]:
    """A value that is not of the exercise's type is also shown as Python shows it."""
    try:
        text = encode(value)
    except (TypeError, ValueError):
        text = "null"
    return {"json": text, "shown": repr(value)}


def is_field(value: Any, like: Any) -> bool:
    """Whether a value is rows of cells, and not, say, the list of the cells that a move destroyed."""
    rows = value.tolist() if hasattr(value, "tolist") else value
    is_rows = isinstance(rows, list) and len(rows) == len(like) and all(hasattr(row, "__setitem__") for row in rows)
    return is_rows and len(rows[0]) == len(like[0])


def field_after(field: Any, result: Any) -> Any:
    """The field that a function returned, alone or in a tuple, or else the one that it was given."""
    parts = result if isinstance(result, (tuple, list)) else ()
    return next((part for part in (result, *parts) if is_field(part, field)), field)


class Callee:
    """A function, and the way in which it takes and gives its values."""

    def __init__(self, function: Callable[..., Any], convention: dict[str, Any]) -> None:
        self.function = function
        self.empty = convention["empty"]
        self.mine = str if convention["has_text_mines"] else int
        self.orientations = convention["orientations"]
        self.array = __import__("numpy").array if convention["is_array"] else None

    def call(self, *arguments: Any) -> Any:
        keyboard.lines_left = EMPTY_LINES
        return self.function(*arguments)

    def field_of(self, rows: Any) -> Any:
        if self.empty is None:
            return self.array(rows) if self.array else rows
        rows = [[self.mine(cell) if cell else self.empty for cell in row] for row in rows]
        return self.array(rows, object) if self.array else rows

    def numbers_of(self, field: Any) -> Any:
        def number(cell: Any) -> Any:
            if cell == self.empty:
                return 0
            # A 0 is not empty where the function's own test for that would miss it.
            return int(cell) if str(cell).isdecimal() and int(cell) else str(cell)

        return field if self.empty is None else [[number(cell) for cell in row] for row in field]

    def plain(self, arguments: list[Any], is_array: bool = False, may_fill_argument: bool = False) -> dict[str, Any]:
        if is_array:
            arguments[0] = as_array(arguments[0])
        value = self.call(*arguments)
        if value is None and may_fill_argument:
            value = arguments[0]
        is_plain = isinstance(value, str) or isinstance(value, list) and all(isinstance(row, str) for row in value)
        return {"json": encode(value)} if is_plain else odd_value(value)

    def play(self, rows: Any, start: list[int], moves: list[list[int]]) -> dict[str, Any]:
        field = self.field_of(rows)
        points = []
        for origin, destination in zip([start, *moves], moves):
            result = self.call(field, tuple(origin), tuple(destination))
            parts = result if isinstance(result, (tuple, list)) and result else [result]
            gained = parts[0]
            if len(parts) > 1 and is_field(gained, field):
                gained = parts[1]
                tell_once("field_first")
            if not hasattr(gained, "__float__") or getattr(gained, "ndim", 0) > 0:
                return odd_value(result)
            points.append(gained)
            field = field_after(field, result)
        return {"json": encode({"points": points, "field": self.numbers_of(field)})}

    def place(self, rows: Any, mines: int, is_vertical: bool, number: int) -> dict[str, Any]:
        field = self.field_of(rows)
        seed(number)
        result = self.call(field, mines, self.orientations[is_vertical])
        return {"json": encode(self.numbers_of(field_after(field, result)))}

    def answer(self, request: dict[str, Any], loader: Loader) -> dict[str, Any]:
        try:
            return {"returned": getattr(self, request.pop("call"))(**request)}
        except BaseException as error:
            # The exercises' tests take no subclass, and look at the first argument alone.
            if type(error) is not ValueError:
                return {"threw": loader.describe(error)}
            message = error.args[0] if error.args and isinstance(error.args[0], str) else ""
            return {"raised": {"message": message, "description": loader.describe(error)}}


def answer_in_turn(callee: Callee, requests: Iterable[Any], loader: Loader) -> Iterator[dict[str, Any]]:
    generators = Generators()
    yield {"returned": {"json": "null"}}
    for request in requests:
        number = request.pop("seed")
        if number is not None:
            generators.seed(number)
        yield callee.answer(request, loader)


def look_up(names: dict[str, Any], name: str) -> Callable[..., Any]:
    """A method gets a new object for each call."""
    owner, _, method = name.partition(".")
    return (lambda *arguments: getattr(names[owner](), method)(*arguments)) if method else names[owner]


def whereabouts() -> dict[str, Any]:
    import importlib.util
    import marshal
    import subprocess

    if sys.hexversion < OLDEST_PYTHON:
        sys.exit("it takes Python 3.8 or later")
    prefixes = {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}
    # The last three are in the framework that macOS has.
    parts = ("lib", "lib64", "pyvenv.cfg", "Python", "Python3", "Resources")
    # The line that started this adapter has left its two sources in these variables.
    codes = tuple(compile(globals()[name], name, "exec", dont_inherit=True) for name in ("load", "call"))
    return {
        "compiled_adapter": f"__import__('marshal').loads({marshal.dumps(codes)!r})",
        "executable": sys.executable,
        "options": subprocess._args_from_interpreter_flags(),  # type: ignore
        "import_path": [os.path.abspath(folder) for folder in sys.path],
        "has_numpy": importlib.util.find_spec("numpy") is not None,
        "installation": [os.path.join(prefix, part) for prefix in prefixes for part in parts],
    }


def answers(task: dict[str, Any], requests: Iterable[Any]) -> Iterator[dict[str, Any]]:
    # Without the user's home and variables, Python would not find the same packages by itself.
    sys.path[:] = task["import_path"]
    target = task["target"]
    if target and target["convention"]["is_array"]:
        __import__("numpy")
    seed_from_urandom()
    sys.stdin = keyboard
    vars(builtins).update(input=keyboard.input)
    time.sleep = lambda *_: tell_once("paused") if keyboard.lines_left else None
    root = os.environ.pop(ROOT_VARIABLE)
    loader = Loader(root, task["skips"], lambda key: None if target else tell({"statement": key}))
    if target is None:
        return ({"returned": {"json": survey(loader, **request)}} for request in requests)
    seed(0)
    callee = Callee(look_up(loader.load(target["source"]), target["name"]), target["convention"])
    if isinstance(requests, list):
        return (callee.answer(request, loader) for request in requests)
    return answer_in_turn(callee, requests, loader)


def read_requests() -> Iterable[Any]:
    """A list of them all, or else each as it comes. Either way the solution is left an empty standard input."""
    first = sys.stdin.buffer.readline()
    if first != ONE_AT_A_TIME:
        return json.loads(b"[" + b",".join([first, *sys.stdin.buffer]) + b"]")  # type: ignore
    lines = os.fdopen(os.dup(sys.stdin.fileno()), encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    decode = json.JSONDecoder().raw_decode
    return (decode(line)[0] for line in lines)


def serve() -> None:
    task = json.loads(sys.stdin.buffer.readline())
    requests = read_requests()
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")
    os.dup2(nowhere.fileno(), sys.stdout.fileno())
    sys.stdout = nowhere

    # A wrapper around the interpreter may have left a line open.
    replies.write("\n")
    for message in answers(task, requests) if task else [{"returned": {"json": json.dumps(whereabouts())}}]:
        replies.write(f"{REPLY_MARK}{encode_message(message)}\n")
    # The solution's threads and exit handlers must not keep the process alive.
    os._exit(0)


serve()
