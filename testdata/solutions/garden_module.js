// A right solution of Flower Field as the exercise has it in JavaScript, where every garden is valid.

const STEPS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [down, across]));

export const annotate = (rows) =>
  rows.map((row, y) =>
    row.replace(/ /g, (_, x) => STEPS.filter(([down, across]) => rows[y + down]?.[x + across] === '*').length || ' '),
  );
