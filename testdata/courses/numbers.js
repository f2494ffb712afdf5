// 1 is X, 2 is O and 0 is empty. The result is the winner, 0 for a draw, or -1 while the game goes on.
export function isSolved(board) {
  const columns = [0, 1, 2].map((column) => board.map((row) => row[column]));
  const diagonals = [board.map((row, index) => row[index]), board.map((row, index) => row[2 - index])];
  const line = [...board, ...columns, ...diagonals].find(([a, b, c]) => a !== 0 && a === b && b === c);
  if (line) return line[0];
  return board.flat().includes(0) ? -1 : 0;
}
