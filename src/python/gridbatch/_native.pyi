from collections.abc import Iterable, Iterator
from typing import Literal, overload

from typing_extensions import Unpack

from . import types

__all__ = ["__version__", "annotate", "autoplay", "batch", "check", "classify", "deduce", "generate", "replay"]
__version__: str

def classify(record: object, /, **options: Unpack[types.ClassifyOptions]) -> types.ClassifyResult: ...
def annotate(record: object, /, **options: Unpack[types.AnnotateOptions]) -> types.AnnotateResult: ...
def deduce(record: object, /, **options: Unpack[types.DeduceOptions]) -> types.DeduceResult: ...
def autoplay(record: object, /, **options: Unpack[types.AutoplayOptions]) -> types.AutoplayResult: ...
def replay(record: object, /, **options: Unpack[types.ReplayOptions]) -> types.ReplayResult: ...
@overload
def batch(
    command: Literal["classify"], records: Iterable[object], /, **options: Unpack[types.ClassifyOptions]
) -> list[types.ClassifyResult]: ...
@overload
def batch(
    command: Literal["annotate"], records: Iterable[object], /, **options: Unpack[types.AnnotateOptions]
) -> list[types.AnnotateResult]: ...
@overload
def batch(
    command: Literal["deduce"], records: Iterable[object], /, **options: Unpack[types.DeduceOptions]
) -> list[types.DeduceResult]: ...
@overload
def batch(
    command: Literal["autoplay"], records: Iterable[object], /, **options: Unpack[types.AutoplayOptions]
) -> list[types.AutoplayResult]: ...
@overload
def batch(
    command: Literal["replay"], records: Iterable[object], /, **options: Unpack[types.ReplayOptions]
) -> list[types.ReplayResult]: ...
@overload
def check(
    game: Literal["tictactoe", "classify"],
    record: object,
    answer: object,
    /,
    **options: Unpack[types.CheckTictactoeOptions],
) -> types.Verdict: ...
@overload
def check(
    game: Literal["garden", "annotate", "minesweeper"],
    record: object,
    answer: object,
    /,
    **options: Unpack[types.CheckGardenOptions],
) -> types.Verdict: ...
@overload
def check(
    game: Literal["puzzle", "deduce"],
    record: object,
    answer: object,
    /,
    **options: Unpack[types.CheckPuzzleOptions],
) -> types.Verdict: ...
@overload
def check(
    game: Literal["minefield", "replay"],
    record: object,
    answer: object,
    /,
    **options: Unpack[types.CheckMinefieldOptions],
) -> types.Verdict: ...
@overload
def generate(
    game: Literal["tictactoe", "classify"], /, **options: Unpack[types.GenerateTictactoeOptions]
) -> Iterator[types.BoardRecord]: ...
@overload
def generate(
    game: Literal["garden", "annotate", "minesweeper"], /, **options: Unpack[types.GenerateGardenOptions]
) -> Iterator[types.GardenRecord]: ...
@overload
def generate(
    game: Literal["puzzle", "deduce"], /, **options: Unpack[types.GeneratePuzzleOptions]
) -> Iterator[types.PuzzleRecord]: ...
@overload
def generate(
    game: Literal["minefield", "replay"], /, **options: Unpack[types.GenerateMinefieldOptions]
) -> Iterator[types.ScriptRecord]: ...
