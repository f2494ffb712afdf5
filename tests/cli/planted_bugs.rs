//! Each kind of `grade` catches a bug of its own.

use std::collections::BTreeSet;

use crate::support::{Folder, sample};

/// The text to replace, what replaces it, the kinds that must fail, and the mistakes in the feedback.
type Bug = (&'static str, &'static str, &'static str, usize);

fn assert_caught(game: &str, solution: &str, bugs: &[Bug]) {
    let source = sample(solution);
    let mut folder = Folder::new();
    let mut names = Vec::new();
    for (index, (old, new, ..)) in bugs.iter().enumerate() {
        assert!(source.contains(old), "{old}");
        names.push(format!("bug{index}.py"));
        folder = folder.with(&names[index], source.replace(old, new));
    }
    let ran = folder.run(
        &format!(
            "grade {game} {} --to jsonl --feedback pages",
            names.join(" ")
        ),
        "",
    );
    assert_eq!((ran.status, ran.records().len()), (1, bugs.len()));

    let mut never_failed: BTreeSet<String> = ran.records()[0]["kinds"]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect();
    for (mark, &(_, new, wanted, mistakes)) in ran.records().iter().zip(bugs) {
        let kinds = mark["kinds"].as_object().unwrap().iter();
        let failed: BTreeSet<&str> = kinds
            .filter(|(_, verdict)| *verdict != "pass")
            .map(|(kind, _)| kind.as_str())
            .collect();
        assert_eq!(failed, wanted.split(' ').collect(), "{new}");
        never_failed.retain(|kind| !failed.contains(kind.as_str()));

        let page = folder.read(mark["feedback"].as_str().unwrap());
        assert_eq!(
            page.matches("\nMistake ").count(),
            mistakes,
            "{new}\n{page}"
        );
        assert!(
            failed.iter().all(|kind| page.contains(kind)) && !page.contains("--"),
            "{page}"
        );
    }
    assert!(never_failed.is_empty(), "{never_failed:?}");
}

#[test]
#[ignore = "needs Python"]
fn tic_tac_toe() {
    const LATE: &str = "(x_won and x == o) or (o_won and x > o)";
    const WIN: &str = "if x_won or o_won:";
    #[rustfmt::skip]
    assert_caught("tictactoe", "class/complete.py", &[
        ("x + o == 9", "x + o >= 8", "ongoing", 1),
        ("\"draw\"", "\"Draw\"", "draw", 1),
        ("rows + columns", "columns", "win_row win_last_move both_won played_after_win", 1),
        ("rows + columns", "rows", "win_column win_last_move both_won played_after_win", 1),
        (" + diagonals", "", "win_diagonal win_last_move win_double played_after_win", 1),
        (WIN, "if (x_won or o_won) and x + o < 9:", "win_last_move win_double", 1),
        // Only the double wins that go through the centre are accepted.
        (WIN, "if lines(board).count('XXX') > 1 and board[1][1] != 'X':\n        raise ValueError('Impossible')\n    if x_won or o_won:", "win_double", 1),
        ("if o > x:", "if o > x + 1:", "o_started", 1),
        ("x > o + 1", "x > o + 2", "x_went_twice", 1),
        (LATE, "x_won != o_won and x_won == (x == o)", "both_won", 1),
        (LATE, "x_won and o_won", "played_after_win", 1),
        (" + board[1][1] + board[2][0]", " + board[1][1] + board[2][2]", "draw ongoing played_after_win win_column win_diagonal win_last_move", 3),
        ("mark * 3 in lines(board)", "mark * 3 in '/'.join(lines(board)[3:]) or mark * 3 in ''.join(board)", "draw ongoing win_diagonal win_double win_last_move win_row", 3),
        (WIN, "if x_won:", "win_row win_column win_diagonal", 1),
        ("raise ValueError(\"Impossible", "raise Exception(\"Impossible", "both_won played_after_win", 1),
        ("raise ValueError(\"Wrong", "print(\"Wrong", "o_started x_went_twice", 2),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn garden() {
    const CELL: &str =
        "    def cell(row: int, column: int) -> str:\n        if garden[row][column] == \"*\":";
    const RAGGED: &str = "any(len(row) != width for row in garden)";
    #[rustfmt::skip]
    assert_caught("garden", "solutions/garden.py", &[
        (" if garden else 0", "", "no_cells", 1),
        ("str(count) if count else \" \"", "str(count)", "no_flowers counts", 1),
        ("    def cell", "    if ' ' not in ''.join(garden) and width == height > 2:\n        return []\n\n    def cell", "all_flowers", 1),
        ("    def cell", "    if height == 1:\n        return garden\n\n    def cell", "one_row", 1),
        ("    def cell", "    if width == 1:\n        return garden\n\n    def cell", "one_column", 1),
        ("0 <= near_row < height", "near_row < height", "edges one_row one_column", 1),
        ("str(count)", "str(min(count, 7))", "counts", 1),
        ("near_column < width", "near_column < min(width, height)", "wide one_row", 1),
        ("near_row < height", "near_row < min(width, height)", "tall one_column", 1),
        // Zeros are left only where a special case returns early.
        ("str(count) if count else", "str(count) if count or height == 1 < width else", "one_row", 1),
        ("str(count) if count else", "str(count) if count or width == 1 < height else", "one_column", 1),
        // The keys of row 1, column 11 and of row 11, column 1 are the same.
        (CELL, "    keys = {f'{y}{x}' for y in range(height) for x in range(width) if garden[y][x] == '*'}\n\n    def cell(row, column):\n        if f'{row}{column}' in keys:", "counts wide tall", 1),
        // An empty first row hides the others, and a short later row raises IndexError.
        (RAGGED, "width and any(len(row) != width for row in garden)", "ragged", 1),
        (RAGGED, "any(len(row) > width for row in garden)", "ragged", 1),
        ("cell not in \" *\"", "cell == 'X'", "unknown_cell", 1),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn minefield() {
    const NEAR: &str = "if 0 <= row < len(campo)";
    #[rustfmt::skip]
    assert_caught("minefield", "solutions/minefield.py", &[
        ("return points", "return points or -1", "nothing_near sweep_edge game", 1),
        ("points += 1", "points += campo[row][column]", "sweep sweep_diagonal sweep_edge game", 1),
        (NEAR, "if not (down and across) and 0 <= row < len(campo)", "sweep_diagonal sweep_edge game", 1),
        (NEAR, "if row < len(campo)", "sweep_edge game", 1),
        ("campo[end[0]][end[1]] = 0", "pass", "hit game", 1),
        ("    points = 0\n", "    points = int(start == end)\n", "game", 1),
        // A mine is cut short at the edge.
        ("randrange(8)", "randrange(10)", "place_horizontal place_vertical", 1),
        ("else (at, line)", "else (line, at)", "place_vertical", 1),
        ("    for number in", "    random.seed(1)\n    for number in", "place_random", 1),
        // The places are fixed, and only their numbers are shuffled.
        ("    for number in range(1, cantidad + 1):", "    numbers = random.sample(range(1, cantidad + 1), cantidad)\n    random.seed(1)\n    for number in numbers:", "place_random", 1),
        ("all(campo[row][column] == 0 for row, column in cells)", "campo[cells[0][0]][cells[0][1]] == 0", "place_horizontal place_vertical", 1),
        ("range(1, cantidad + 1)", "range(cantidad)", "place_horizontal place_vertical", 1),
        ("and campo[row][column] != 0", "and campo[row][column] == 1", "sweep sweep_diagonal sweep_edge game", 1),
        ("def colocarMinas", "def colocar", "place_horizontal place_vertical place_random", 1),
        ("def avance", "def avanzar", "nothing_near sweep sweep_diagonal sweep_edge hit game", 1),
    ]);
}
