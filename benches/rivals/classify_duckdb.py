"""usage: classify_duckdb.py rows|cells|columns FILE

Joins the boards with a table of all 19,683 results, on every core. It works out the line number from the id, which
holds for generated boards and saves it a serial step.
"""

import itertools
import sys

import duckdb
from plain import classify

shape, path = sys.argv[1:]
JSON = f"read_json('{path}', format = 'newline_delimited', columns = {{id: 'BIGINT', board: '%s'}})"
CELLS = [f"board[{row}][{column}]" for row in (1, 2, 3) for column in (1, 2, 3)]
COLUMNS = [f"cell{number}" for number in range(9)]
# For each shape: its empty cell, the table, the parts of a board, the line number and the id as JSON.
empty, table, parts, line, json_id = {
    "rows": (" ", JSON % "VARCHAR[]", ["board[1]", "board[2]", "board[3]"], "id", "id"),
    "cells": (" ", JSON % "VARCHAR[][]", CELLS, "id", "id"),
    "columns": (".", f"read_csv('{path}', header = true)", COLUMNS, "id + 1", """concat('"', id, '"')"""),
}[shape]

grids = ["".join(cells) for cells in itertools.product(" XO", repeat=9)]
duckdb.execute(
    "CREATE TABLE results AS SELECT unnest(string_split(?, '|')) AS cells, unnest(string_split(?, '|')) AS result",
    ["|".join(grids).replace(" ", empty), "|".join(map(classify, grids))],
)
duckdb.sql(f"""
    COPY (
        SELECT concat('{{"line":', {line}, ',"id":', {json_id}, ',', result, '}}')
        FROM {table}
        JOIN results ON cells = concat({", ".join(parts)})
        ORDER BY id
    ) TO '/dev/stdout' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER '\t')
""")
