// Opens any hidden cell.

function move(puzzle) {
  const hidden = puzzle.flatMap((line, row) => [...line].flatMap((cell, column) => (cell === '?' ? [[row, column]] : [])));
  return hidden[Math.floor(Math.random() * hidden.length)];
}

module.exports = { move };
