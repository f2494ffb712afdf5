// A right solution of the tic-tac-toe exercise, as a script that exports nothing and prints.

function gamestate(board) {
  const text = board.join('/');
  const [x, o] = ['X', 'O'].map((mark) => text.split(mark).length - 1);
  const hasWon = (mark) => new RegExp('mmm|m.{3}m.{3}m|m.{4}m.{4}m|m..m..m'.replaceAll('m', mark)).test(text);
  console.log(text, x, o);
  if (o > x) throw Error('Wrong turn order: O started');
  if (x > o + 1) throw Error('Wrong turn order: X went twice');
  if (hasWon(x > o ? 'O' : 'X')) throw Error('Impossible board: game should have ended after the game was won');
  return hasWon(x > o ? 'X' : 'O') ? 'win' : x === 5 ? 'draw' : 'ongoing';
}

console.log(gamestate(['X  ', '   ', '   ']));
