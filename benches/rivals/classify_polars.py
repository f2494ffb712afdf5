"""usage: classify_polars.py rows|cells|columns FILE

Looks each board up in a table of all 19,683 results, with the streaming engine on every core. Like the DuckDB script,
it works out the line number from the id.
"""

import itertools
import sys

import polars as pl
from plain import classify

shape, path = sys.argv[1:]
board, identifier = pl.col("board"), pl.col("id")
empty, line, json_id = " ", identifier, identifier
if shape == "rows":
    table = pl.scan_ndjson(path, schema={"id": pl.Int64, "board": pl.List(pl.String)})
    cells = board.list.join("")
elif shape == "cells":
    table = pl.scan_ndjson(path, schema={"id": pl.Int64, "board": pl.List(pl.List(pl.String))})
    cells = pl.concat_str([board.list.get(row).list.join("") for row in range(3)])
else:
    table = pl.scan_csv(path)
    cells = pl.concat_str([pl.col(f"cell{number}") for number in range(9)])
    empty, line, json_id = ".", identifier + 1, pl.format('"{}"', identifier)

grids = map("".join, itertools.product(" XO", repeat=9))
results = {grid.replace(" ", empty): classify(grid) for grid in grids}
parts = [pl.lit('{"line":'), line, pl.lit(',"id":'), json_id, pl.lit(","), cells.replace_strict(results), pl.lit("}")]
table.select(pl.concat_str(parts)).sink_csv(sys.stdout.buffer, include_header=False, quote_style="never")
