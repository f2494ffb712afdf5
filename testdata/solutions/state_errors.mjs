// A right solution of the tic-tac-toe exercise, with errors of its own type.

class BoardError extends RangeError {}

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];

export const gamestate = (board) => {
  const cells = [...board.join('')];
  const count = (mark) => cells.filter((cell) => cell === mark).length;
  const hasWon = (mark) => LINES.some((line) => [...line].every((at) => cells[at] === mark));
  const lead = count('X') - count('O');
  if (lead < 0) throw new BoardError('Wrong turn order: O started');
  if (lead > 1) throw new BoardError('Wrong turn order: X went twice');
  if (hasWon(lead ? 'O' : 'X')) throw new TypeError('Impossible board: game should have ended after the game was won');
  if (hasWon('X') || hasWon('O')) return 'win';
  return count(' ') ? 'ongoing' : 'draw';
};
