"""The start of a solution of the tic-tac-toe exercise, under the wrong name."""


def get_state(board: list[str]) -> str:
    return "ongoing" if " " in "".join(board) else "draw"
