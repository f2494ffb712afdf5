"""Exact answers for tic-tac-toe boards, Minesweeper gardens and minefield scripts.

Each function takes one record or bare board, and the options of the command of its name as keywords.

>>> classify(["XX ", "OO ", "   "], with_=["solve"])
{'state': 'ongoing', 'turn': 'X', 'value': 'X', 'best': [[0, 2]]}
"""

from __future__ import annotations

from . import types
from ._native import __version__, annotate, autoplay, batch, check, classify, deduce, generate, replay

__all__ = [
    "Error",
    "__version__",
    "annotate",
    "autoplay",
    "batch",
    "check",
    "classify",
    "deduce",
    "generate",
    "replay",
    "types",
]


class Error(ValueError):
    """A record that has no result. Programs can rely on the message and the code, and the detail is for people."""

    code: str
    detail: str | None

    # pickle passes only the message, and sets the rest afterwards.
    def __init__(self, message: str, code: str = "", detail: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.detail = detail
        # A traceback shows these, from Python 3.11 on.
        self.__notes__ = [detail] if detail else []
