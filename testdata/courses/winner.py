"""Lists of "X", "O" and None, as many first courses on search have them."""


def winner(board):
    lines = [*board, *zip(*board), [board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for first, second, third in lines:
        if first is not None and first == second == third:
            return first
    return None
