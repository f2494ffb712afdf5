"""A method that says whether a game can reach a board."""


class Solution:
    def validTicTacToe(self, board):
        cells = "".join(board)
        lines = [*board, cells[0::3], cells[1::3], cells[2::3], cells[0::4], cells[2:7:2]]
        lead = cells.count("X") - cells.count("O")
        if lead == 1:
            return "OOO" not in lines
        return lead == 0 and "XXX" not in lines
