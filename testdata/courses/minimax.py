"""Picks a best move as a number from 1 to 9. The board is one string, with - for an empty cell."""

from functools import lru_cache


@lru_cache(maxsize=None)
def values(board):
    """What each move is worth to the player who makes it. A finished game has no moves."""
    lines = [board[0:3], board[3:6], board[6:9], board[0::3], board[1::3], board[2::3], board[0::4], board[2:7:2]]
    if "XXX" in lines or "OOO" in lines:
        return None
    mark = "X" if board.count("X") == board.count("O") else "O"
    after = {at + 1: values(board[:at] + mark + board[at + 1 :]) for at in range(9) if board[at] == "-"}
    return {move: 1 if replies is None else -max(replies.values(), default=0) for move, replies in after.items()}


def best_move(board):
    moves = values(board)
    return max(moves, key=moves.get) if moves else None
