"""The options and the results of gridbatch's functions, as a type checker sees them.

A result has only the keys that apply to its record, and those that `with_` asks for.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, Union

Cell = list[int]
"""A row and a column, from 0."""
Pair = Union[Sequence[int], str]
"""A cell or a size, such as `(3, 4)`."""
Mark = Literal["X", "O"]
Value = Literal["X", "O", "draw"]
PairNotation = Literal["pair", "pair1"]
Notation = Literal[PairNotation, "cell0", "cell1", "a1"]
ClassifyExtra = Literal["board", "lines", "solve", "canonical", "blunders", "players"]
AnnotateExtra = Literal["board", "metrics", "no-guess"]
DeduceExtra = Literal["board", "chances", "move"]
ReplayExtra = Literal["trace", "field"]


class InputOptions(TypedDict, total=False):
    board: str | None
    id: str | None
    symbols: Mapping[Any, str] | str | None
    axes: bool | None
    max_record_size: int | str | None


class RuleOptions(TypedDict, total=False):
    size: Pair | None
    win: int | None


class LayoutOptions(TypedDict, total=False):
    size: Pair | None
    mines: int | None
    orientation: Literal["horizontal", "vertical"] | None


class ClassifyOptions(InputOptions, RuleOptions, total=False):
    first: Literal[Mark, "any"] | None
    first_from: str | None
    moves: str | None
    notation: Notation | None
    with_: Sequence[ClassifyExtra] | ClassifyExtra | None


class AnnotateOptions(InputOptions, total=False):
    empty: str | int | None
    start: Pair | None
    notation: PairNotation | None
    with_: Sequence[AnnotateExtra] | AnnotateExtra | None


class DeduceOptions(InputOptions, total=False):
    flowers: int | Literal["unknown"] | None
    flowers_from: str | None
    notation: Notation | None
    with_: Sequence[DeduceExtra] | DeduceExtra | None


class AutoplayOptions(InputOptions, total=False):
    start: Pair | None
    notation: PairNotation | None
    with_: Sequence[Literal["trace"]] | Literal["trace"] | None


class ReplayOptions(InputOptions, LayoutOptions, total=False):
    seed: int | None
    start: Pair | None
    notation: PairNotation | None
    with_: Sequence[ReplayExtra] | ReplayExtra | None


class CheckOptions(TypedDict, total=False):
    compare: str | None
    labels: Mapping[Any, str] | Sequence[str] | None
    extract: str | None
    lenient: bool | None
    exact: bool | None


class CheckTictactoeOptions(CheckOptions, ClassifyOptions): ...


class CheckGardenOptions(CheckOptions, AnnotateOptions): ...


class CheckPuzzleOptions(CheckOptions, DeduceOptions): ...


class CheckMinefieldOptions(CheckOptions, ReplayOptions): ...


class GenerateOptions(TypedDict, total=False):
    count: int | None
    skip: int | None
    seed: int | None
    answers: bool | None
    malformed: bool | None


class GenerateTictactoeOptions(GenerateOptions, RuleOptions, total=False):
    all: bool | None
    legal: bool | None


class GeneratePuzzleOptions(GenerateOptions, total=False):
    size: Pair | None
    flowers: int | None
    level: Literal["beginner", "intermediate", "expert"] | None


class GenerateGardenOptions(GeneratePuzzleOptions, total=False):
    all: bool | None
    no_guess: bool | None
    repair: bool | None
    start: Pair | None
    opening: bool | None


class GenerateMinefieldOptions(GenerateOptions, LayoutOptions): ...


class ErrorInfo(TypedDict, total=False):
    code: str
    message: str
    detail: str


class Result(TypedDict, total=False):
    """Only a result of `batch` can have an error. The other functions raise it."""

    id: Any
    error: ErrorInfo


class Blunder(TypedDict):
    move: int
    player: Mark
    before: Value
    after: Value


class Player(TypedDict):
    moves: int
    blunders: int
    illegal: int


class ClassifyResult(Result, total=False):
    state: Literal["ongoing", "draw", "win"]
    turn: Mark
    winner: Mark
    board: list[str]
    lines: list[list[Cell]]
    value: Value
    best: list[Cell]
    canonical: str
    blunders: list[Blunder]
    players: dict[Mark, Player]


class AnnotateResult(Result, total=False):
    annotated: list[str]
    board: list[str]
    flowers: int
    openings: int
    bbbv: int
    islands: int
    no_guess: bool


class DeduceResult(Result, total=False):
    state: Literal["safe", "guess", "solved"]
    safe: list[Cell]
    flags: list[Cell]
    board: list[str]
    chances: list[list[float | None]]
    flowers: int
    move: Cell


class AutoplayResult(Result, total=False):
    outcome: Literal["won", "lost"]
    guesses: int
    trace: list[Cell]


class PlayedMove(TypedDict):
    to: Cell
    points: int
    destroyed: list[Cell]


class ReplayResult(Result, total=False):
    outcome: Literal["cleared", "quit", "unfinished"]
    score: int
    destroyed: int
    cells_left: int
    mines_left: int
    moves_played: int
    position: Cell
    moves_ignored: int
    trace: list[PlayedMove]
    field: list[list[int]]


class Verdict(TypedDict, total=False):
    id: Any
    verdict: Literal["pass", "fail", "error"]
    given: Any
    correct: dict[str, Any]
    detail: str


class BoardRecord(TypedDict, total=False):
    id: int
    board: list[str]
    expected: ClassifyResult


class GardenRecord(TypedDict, total=False):
    id: int
    garden: list[str]
    start: Cell
    expected: AnnotateResult


class PuzzleRecord(TypedDict, total=False):
    id: int
    puzzle: list[str]
    flowers: int
    expected: DeduceResult


class ScriptRecord(TypedDict, total=False):
    id: int
    field: list[list[int]]
    start: Cell
    moves: list[Cell]
    expected: ReplayResult
