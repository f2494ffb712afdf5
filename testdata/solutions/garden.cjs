// A right solution of Flower Field, in which each flower tells its neighbours.

function annotate(garden) {
  if (new Set(garden.map((row) => row.length)).size > 1 || /[^ *]/.test(garden.join(''))) {
    throw new Error('The board is invalid with current input.');
  }
  const cells = garden.map((row) => [...row]);
  cells.forEach((row, y) =>
    row.forEach((cell, x) => {
      if (cell !== '*') return;
      for (const near of cells.slice(Math.max(y - 1, 0), y + 2)) {
        for (const at of [x - 1, x, x + 1]) {
          if (at in near && near[at] !== '*') near[at] = Number(near[at]) + 1;
        }
      }
    }),
  );
  return cells.map((row) => row.join(''));
}

module.exports = { annotate };
