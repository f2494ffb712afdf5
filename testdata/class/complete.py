"""A right solution of the tic-tac-toe exercise."""


def lines(board: list[str]) -> list[str]:
    rows = list(board)
    columns = ["".join(column) for column in zip(*board)]
    diagonals = [board[0][0] + board[1][1] + board[2][2], board[0][2] + board[1][1] + board[2][0]]
    return rows + columns + diagonals


def gamestate(board: list[str]) -> str:
    x, o = ("".join(board).count(mark) for mark in "XO")
    if o > x:
        raise ValueError("Wrong turn order: O started")
    if x > o + 1:
        raise ValueError("Wrong turn order: X went twice")
    x_won, o_won = (mark * 3 in lines(board) for mark in "XO")
    if (x_won and x == o) or (o_won and x > o):
        raise ValueError("Impossible board: game should have ended after the game was won")
    if x_won or o_won:
        return "win"
    return "draw" if x + o == 9 else "ongoing"
