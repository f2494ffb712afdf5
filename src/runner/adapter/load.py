"""Runs a Python file or a notebook one statement at a time, and leaves out each that fails."""

from __future__ import annotations
import __future__

import ast
import builtins
import importlib
import os
import re
import sys
import types
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader

# Importing `typing` would add a twentieth to the time of a short run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MODULE_NAME = "submission"
# The code of a notebook's cell is named by the file, this, and its number.
CELL_MARK = "#cell"
# Annotations are no logic. Left unevaluated, `List[str]` needs no import, and `list[str]` no Python 3.9.
FLAGS = __future__.annotations.compiler_flag
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
STARTS_A_STATEMENT = re.compile(r"(?![\s#]|(else|elif|except|finally)\b).")
# What Python says of a statement that may go on in the next lines.
IS_UNFINISHED = re.compile("never closed|unterminated triple|EOF")
MAX_JOINED_BLOCKS = 500
MAX_SHOWN_CHARACTERS = 100
TIMED = re.compile(r"(\s*(?:\w+\s*=\s*)?)%time\s+(.*)")
RUN = re.compile(r"(\s*)%run\s+(\S+\.py)\s*")
FOR_JUPYTER = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[%!?].*|.*\?\s*)")


class InputRequested(BaseException):
    """The code has asked for input, and nobody is there to type any."""


def let_input_through(tree: ast.AST) -> None:
    """Keeps a loop that retries after any exception from asking for input forever."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            handler = ast.ExceptHandler(ast.Name(InputRequested.__name__, ast.Load()), None, [ast.Raise(None, None)])
            node.handlers.insert(0, ast.fix_missing_locations(ast.copy_location(handler, node)))


def one_import_each(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Splits `import a, b`, so that a missing package costs no other."""
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), statement) for name in statement.names)
        else:
            yield statement


def read_source(file: str) -> str:
    """Editors on Windows also save UTF-16, or a code page that the file does not declare."""
    with open(file, "rb") as binary:
        data = binary.read()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Loader:
    """Loads the files under `root`, also when one imports another."""

    def __init__(self, root: str, skips: list[str], announce: Callable[[str | None], None]) -> None:
        self.root = os.path.join(root, "")
        # The statements that did not end, or ended the process, in an earlier run.
        self.skips = set(skips)
        self.announce = announce
        self.import_path = sys.path[:]
        self.file = ""
        self.left_out: list[dict[str, Any]] = []
        # Each function as its `def` made it, in case its name is later given to a variable.
        self.defined: dict[str, Any] = {}
        plain_exec = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: types.ModuleType) -> None:
            if not self.is_own(loader.path):
                return plain_exec(loader, module)
            self.run(read_source(loader.path), loader.path, vars(module))

        SourceFileLoader.exec_module = exec_module  # type: ignore
        vars(builtins).update(InputRequested=InputRequested)
        sys.dont_write_bytecode = True

    def is_own(self, file: object) -> bool:
        return isinstance(file, str) and file.startswith(self.root)

    def is_own_module(self, value: object) -> bool:
        names = vars(value) if isinstance(value, types.ModuleType) else {}
        # A package without `__init__.py` has only a path.
        return any(self.is_own(place) for place in (names.get("__file__"), *names.get("__path__", ())))

    def load(self, source: dict[str, Any]) -> dict[str, Any]:
        """Gives the names that a file or a notebook defines."""
        self.file = os.path.normpath(os.path.join(self.root, source["file"]))
        self.left_out, self.defined = [], {}
        if source["folder"] is not None:
            os.chdir(os.path.join(self.root, source["folder"]))
        module = self.new_module("__main__" if source["cells"] is not None else MODULE_NAME)
        module.__file__ = source["original"] or self.file
        sys.argv = [module.__file__]
        names = vars(module)
        if source["cells"] is None:
            self.run(read_source(self.file), self.file, names)
        else:
            self.run_cells(source["cells"], names)
        shadowed = {name: value for name, value in self.defined.items() if not callable(names.get(name, value))}
        return {**names, **shadowed}

    def new_module(self, name: str) -> types.ModuleType:
        """Each folder above the file is a package, so `from .util import N` and `from ttt.util import N` both work."""
        for key in [key for key, module in sys.modules.copy().items() if self.is_own_module(module)]:
            del sys.modules[key]
        folders = [self.root]
        for part in os.path.dirname(self.file)[len(self.root) :].split(os.sep):
            folders.append(os.path.join(folders[-1], part))
        sys.path[:] = [folders[-1], *self.import_path, *reversed(folders[:-1])]
        package = MODULE_NAME
        for folder in folders:
            package += ".folder"
            sys.modules[package] = Package(package, folder, self)
        sys.modules[MODULE_NAME] = module = sys.modules[name] = types.ModuleType(name)
        module.__package__ = package
        return module

    def run_cells(self, cells: list[dict[str, Any]], names: dict[str, Any]) -> None:
        names["display"] = print
        written = []
        for cell in cells:
            code_name = f"{self.file}{CELL_MARK}{cell['number']}"
            if cell["action"] == "run":
                self.run(cell["code"], code_name, names)
            elif cell["action"] == "skip":
                self.leave_out(code_name, 1, cell["code"], "for_jupyter")
            else:
                try:
                    written.append(self.write(cell["code"], **cell["action"]["write"]))
                except OSError as error:
                    self.leave_out(code_name, 1, "%%writefile", self.describe(error))
        # A notebook may only write its solution, and run that with `!python`.
        for file in written:
            if file.endswith(".py") and not self.defined:
                self.run(read_source(file), file, names, keeps_definitions=True)

    def write(self, text: str, file: str, appends: bool) -> str:
        os.chdir(os.path.dirname(self.file))
        os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
        with open(file, "a" if appends else "w", encoding="utf-8") as target:
            target.write(text + "\n")
        importlib.invalidate_caches()
        return os.path.abspath(file)

    def run(self, source: str, code_name: str, names: dict[str, Any], keeps_definitions: bool = False) -> None:
        lines = source.split("\n")
        statements = list(one_import_each(self.parse(lines, code_name)))
        functions = (index for index, node in enumerate(statements) if isinstance(node, ast.FunctionDef))
        last_function = max(functions, default=0)
        has_asked = False
        for index, statement in enumerate(statements):
            # What follows the functions is then the game itself, which cannot go on without its input.
            if has_asked and index > last_function and not isinstance(statement, DEFINITIONS):
                continue
            key = f"{code_name[len(self.root) :]}:{index}"
            if key in self.skips:
                self.leave_out(code_name, statement.lineno, lines[statement.lineno - 1], {"skipped": key})
                continue
            self.announce(key)
            try:
                let_input_through(statement)
                exec(compile(ast.Module([statement], []), code_name, "exec", FLAGS, dont_inherit=True), names)
            except BaseException as error:
                has_asked |= isinstance(error, InputRequested)
                self.leave_out(code_name, statement.lineno, lines[statement.lineno - 1], self.describe(error))
            if isinstance(statement, ast.FunctionDef) and (keeps_definitions or code_name.startswith(self.file)):
                self.defined[statement.name] = names.get(statement.name)
        self.announce(None)

    def parse(self, lines: list[str], code_name: str) -> list[ast.stmt]:
        """Parses the whole, or else each block that starts in the first column."""
        whole = self.parse_block(lines, 0, len(lines), code_name)
        if isinstance(whole, list):
            return whole
        is_start = [STARTS_A_STATEMENT.match(line) for line in lines]
        starts = [at for at in range(1, len(lines)) if is_start[at] and not lines[at - 1].startswith("@")]
        edges = [0, *starts, len(lines)]
        statements: list[ast.stmt] = []
        first = 0
        while first + 1 < len(edges):
            last = first + 1
            outcome = alone = self.parse_block(lines, edges[first], edges[last], code_name)
            furthest = min(len(edges) - 1, first + MAX_JOINED_BLOCKS)
            while IS_UNFINISHED.search(getattr(outcome, "msg", "")) and last < furthest:
                last += 1
                outcome = self.parse_block(lines, edges[first], edges[last], code_name)
            if isinstance(outcome, list):
                statements += outcome
                first = last
            elif isinstance(alone, Exception):
                text = "\n".join(lines[edges[first] : edges[first + 1]])
                self.leave_out(code_name, edges[first] + 1, text, self.describe(alone))
                first += 1
        return statements

    def parse_block(self, lines: list[str], start: int, end: int, code_name: str) -> list[ast.stmt] | Exception:
        """A line for Jupyter is known by failing to parse, since `% 2` may also go on with an expression."""
        while True:
            try:
                return ast.increment_lineno(ast.parse("\n".join(lines[start:end]), "<block>"), start).body
            except SyntaxError as error:
                error.filename, error.lineno = code_name, min(start + (error.lineno or 1), end)
                if CELL_MARK not in code_name or not self.rewrite_magic(lines, error.lineno - 1, code_name):
                    return error
            except Exception as error:
                return error

    def rewrite_magic(self, lines: list[str], index: int, code_name: str) -> bool:
        line = lines[index]
        if timed := TIMED.fullmatch(line):
            lines[index] = timed[1] + timed[2]
        elif run := RUN.fullmatch(line):
            lines[index] = f"{run[1]}from {run[2][: -len('.py')].lstrip('./').replace('/', '.')} import *"
        elif magic := FOR_JUPYTER.fullmatch(line):
            lines[index] = magic[1] + "pass"
            self.leave_out(code_name, index + 1, line, "for_jupyter")
        return lines[index] != line

    def leave_out(self, code_name: str, line: int, text: str, error: object) -> None:
        code = (text for text in text.split("\n") if text.strip() and not text.startswith(("#", "@")))
        start = next(code, "").strip()[:MAX_SHOWN_CHARACTERS]
        self.left_out.append({"place": self.place(code_name, line), "text": start, "error": error})

    def place(self, code_name: str, line: int) -> dict[str, Any]:
        file, _, cell = code_name.partition(CELL_MARK)
        name = None if file == self.file else os.path.basename(file)
        return {"file": name, "cell": int(cell) if cell else None, "line": line}

    def describe(self, error: BaseException) -> dict[str, Any]:
        """The type and the message of an exception, with the last line of the student's that it went through."""
        last = None
        step = error.__traceback__
        while step:
            last = step if step.tb_frame.f_code.co_filename.startswith(self.root) else last
            step = step.tb_next
        place = self.place(last.tb_frame.f_code.co_filename, last.tb_lineno or 1) if last else None
        if isinstance(error, InputRequested):
            return {"asked_for_input": place}
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename and error.lineno and self.is_own(error.filename):
            place, message = self.place(error.filename, error.lineno), error.msg
        return {"exception": {"name": type(error).__name__, "place": place, "message": message}}


class Package(types.ModuleType):
    """A folder above the file. Its `__init__.py` runs only if a name is wanted from it."""

    def __init__(self, name: str, folder: str, loader: Loader) -> None:
        super().__init__(name)
        self.__package__, self.__path__ = name, [folder]
        self.pending = [loader]

    def __getattr__(self, name: str) -> Any:
        file = os.path.join(self.__path__[0], "__init__.py")
        if name.startswith("__") or not self.pending or not os.path.exists(file):
            raise AttributeError(name)
        self.pending.pop().run(read_source(file), file, vars(self))
        return getattr(self, name)
