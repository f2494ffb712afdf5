"""A right solution of Flower Field, in which each cell looks at its neighbours."""

INVALID = "The board is invalid with current input."


def annotate(garden: list[str]) -> list[str]:
    height = len(garden)
    width = len(garden[0]) if garden else 0
    if any(len(row) != width for row in garden):
        raise ValueError(INVALID)
    if any(cell not in " *" for row in garden for cell in row):
        raise ValueError(INVALID)

    def cell(row: int, column: int) -> str:
        if garden[row][column] == "*":
            return "*"
        count = 0
        for near_row in (row - 1, row, row + 1):
            for near_column in (column - 1, column, column + 1):
                if 0 <= near_row < height and 0 <= near_column < width:
                    count += garden[near_row][near_column] == "*"
        return str(count) if count else " "

    return ["".join(cell(row, column) for column in range(width)) for row in range(height)]
