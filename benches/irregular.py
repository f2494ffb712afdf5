"""Ordinary files whose records are not laid out alike, for `sweep.py`."""

import json
import random
from collections.abc import Callable, Iterator
from typing import Any

from measure import shell

Record = dict[str, Any]
Lines = Iterator[str]


def records(corpus: str) -> Iterator[Record]:
    return map(json.loads, shell(f"gridbatch generate {corpus}").splitlines())


def boards(options: str = "") -> Iterator[Record]:
    return records(f"tictactoe --count 500000 {options}")


def with_optional_keys(record: Record, rng: random.Random) -> Record:
    extras = {"note": f"n{record['id']}", "score": rng.random(), "tags": ["a", "b"], "seen": True}
    return {**record, **{key: value for key, value in extras.items() if rng.random() < 0.3}}


def optional(corpus: Iterator[Record], rng: random.Random) -> Lines:
    return (json.dumps(with_optional_keys(record, rng)) + "\n" for record in corpus)


def shuffled(rng: random.Random) -> Lines:
    for record in boards():
        members = [*record.items(), ("source", "run 7")]
        yield json.dumps(dict(rng.sample(members, len(members)))) + "\n"


def labelled(rng: random.Random) -> Lines:
    corpus = boards("--legal --answers")
    return optional(({**record, "expected": record["expected"]["state"]} for record in corpus), rng)


def pretty(rng: random.Random) -> Lines:
    yield json.dumps([with_optional_keys(record, rng) for record in boards()], indent=2)


def damaged(rng: random.Random) -> Lines:
    for line in map(json.dumps, boards()):
        yield (line[: rng.randrange(1, len(line))] if rng.random() < 0.1 else line) + "\n"


def moves_in_a_field(spell: Callable[[list[list[int]]], str]) -> Callable[[random.Random], Lines]:
    def make(rng: random.Random) -> Lines:
        cells = [[row, column] for row in range(3) for column in range(3)]
        yield "id,moves,source\n"
        for number in range(500_000):
            yield f'{number},"{spell(rng.sample(cells, rng.randint(1, 7)))}",run 7\n'

    return make


def respelled(spell: Callable[[list[str]], object]) -> Callable[[random.Random], Lines]:
    return lambda rng: optional(({**record, "board": spell(record["board"])} for record in boards()), rng)


def text_with_fields(rng: random.Random) -> Lines:
    for record in boards():
        note = f"note: n{record['id']}\n" if rng.random() < 0.5 else ""
        yield f"id: {record['id']}\n{note}" + "\n".join(record["board"]).replace(" ", ".") + "\n\n"


def table_with_quotes(rng: random.Random) -> Lines:
    yield "id,board,note\n"
    for record in boards():
        note = rng.choice(["", "a quick game", '"slow, but ""sound"""'])
        yield f"{record['id']},{''.join(record['board']).replace(' ', '.')},{note}\n"


def with_players(rng: random.Random) -> Lines:
    cells = [(row, column) for row in range(3) for column in range(3)]
    for number in range(300_000):
        game = enumerate(rng.sample(cells, rng.randint(1, 7)))
        moves = [{"player": "XO"[turn % 2], "row": row, "col": column} for turn, (row, column) in game]
        yield json.dumps({"id": number, "moves": moves}) + "\n"


# For each file, its command and its lines.
FILES: dict[str, tuple[str, Callable[[random.Random], Lines]]] = {
    "keys in changing order": ("classify", shuffled),
    "boards with optional keys": ("classify", lambda rng: optional(boards(), rng)),
    "labelled boards with optional keys": ("check tictactoe", labelled),
    "answers with optional keys": ("check tictactoe", lambda rng: optional(boards("--answers"), rng)),
    "scripts with optional keys": ("replay", lambda rng: optional(records("minefield --count 50000"), rng)),
    "mixed gardens with optional keys": ("annotate", lambda rng: optional(records("garden --count 100000"), rng)),
    "a pretty-printed list": ("classify", pretty),
    "pairs in a CSV field": ("classify", moves_in_a_field(lambda moves: ";".join(f"{r},{c}" for r, c in moves))),
    "a list of moves in a CSV field": ("classify", moves_in_a_field(json.dumps)),
    "moves that name their players": ("classify", with_players),
    "one damaged record in ten": ("classify", damaged),
    "lists of cells with optional keys": ("classify", respelled(lambda rows: [list(row) for row in rows])),
    "one string with optional keys": ("classify", respelled("/".join)),
    "numbers with optional keys": (
        "classify --symbols 1=X,2=O,0=.",
        respelled(lambda rows: [" XO".index(cell) for cell in "".join(rows)]),
    ),
    "text with an optional field": ("classify", text_with_fields),
    "CSV with quotes in some rows": ("classify", table_with_quotes),
}
