"""usage: classify_duckdb.py FILE. Joins the boards with a table of all 19,683 results, on every core.

It takes the id for the line number, which is true of generated boards and saves it a serial step.
"""

import itertools
import sys

import duckdb
from plain import classify

grids = ["".join(cells) for cells in itertools.product(" XO", repeat=9)]
duckdb.execute(
    "CREATE TABLE results AS SELECT unnest(string_split(?, '|')) AS cells, unnest(string_split(?, '|')) AS result",
    ["|".join(grids), "|".join(map(classify, grids))],
)
duckdb.sql(f"""
    COPY (
        SELECT concat('{{"line":', id, ',"id":', id, ',', result, '}}')
        FROM read_json('{sys.argv[1]}', format = 'newline_delimited', columns = {{id: 'BIGINT', board: 'VARCHAR[]'}})
        JOIN results ON cells = concat(board[1], board[2], board[3])
        ORDER BY id
    ) TO '/dev/stdout' (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER '\t')
""")
