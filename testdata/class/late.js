// A solution of the tic-tac-toe exercise that lets the loser move after the game is won.

const LINES = ['012', '345', '678', '036', '147', '258', '048', '246'];

export const gamestate = (board) => {
  const cells = board.join('');
  const count = (mark) => cells.split(mark).length - 1;
  const hasWon = (mark) => LINES.some((line) => [...line].every((index) => cells[index] === mark));
  if (count('O') > count('X')) throw new Error('Wrong turn order: O started');
  if (count('X') > count('O') + 1) throw new Error('Wrong turn order: X went twice');
  if (hasWon('X') && hasWon('O')) {
    throw new Error('Impossible board: game should have ended after the game was won');
  }
  if (hasWon('X') || hasWon('O')) return 'win';
  return count(' ') > 0 ? 'ongoing' : 'draw';
};
