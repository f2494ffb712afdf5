"""A right solution of the tic-tac-toe exercise, with a bit for each cell and another order of errors."""

LINES = (0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421)


def gamestate(board: list[str]) -> str:
    cells = "".join(board)
    x, o = (sum(1 << at for at, cell in enumerate(cells) if cell == mark) for mark in "XO")
    x_won, o_won = (any(marks & line == line for line in LINES) for marks in (x, o))
    lead = cells.count("X") - cells.count("O")
    if (x_won and o_won) or (x_won, lead) == (True, 0) or (o_won, lead) == (True, 1):
        raise ValueError("Impossible board: game should have ended after the game was won")
    if lead not in (0, 1):
        raise ValueError("Wrong turn order: " + ("O started" if lead < 0 else "X went twice"))
    return "win" if x_won or o_won else "ongoing" if " " in cells else "draw"
