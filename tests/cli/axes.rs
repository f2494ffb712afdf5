//! Boards drawn with labels for their rows and columns.

use serde_json::json;

use crate::support::{gridbatch, refuses};

/// Each is `X../.O./...`.
const BOARDS: [&str; 14] = [
    "  0 1 2\n0 X . .\n1 . O .\n2 . . .",
    "  0 1 2\n0 X\n1   O\n2",
    "3 X . .\n2 . O .\n1 . . .\n  a b c",
    "  A B C\n3 X . . 3\n2 . O . 2\n1 . . . 1\n  A B C",
    "    1   2   3\nA | X |   |   |\nB |   | O |   |\nC |   |   |   |",
    "   1   2   3\n1  X |   |\n  ---+---+---\n2    | O |\n  ---+---+---\n3    |   |",
    "|   | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | X |   |   |\n| 1 |   | O |   |\n| 2 |   |   |   |",
    "    a   b   c\n  ┌───┬───┬───┐\n1 │ X │   │   │\n  ├───┼───┼───┤\n2 │   │ O │   │\n  ├───┼───┼───┤\n3 │   │   │   │\n  └───┴───┴───┘",
    "    0 1 2\n0 | X . .\n1 | . O .\n2 | . . .",
    "   0 1 2\n0: X _ _\n1: _ O _\n2: _ _ _",
    "  0 1 2\n0 X|-|-\n1 -|O|-\n2 -|-|-",
    "   c1 c2 c3\nr1 X  .  .\nr2 .  O  .\nr3 .  .  .",
    "0 1 2\n0 X . .\n1 . O .\n2 . . .",
    "  0 1 2\n0 X · ·\n1 · O ·\n2 · · ·",
];
/// Without the option these are errors that need not mention it.
const RARER_BOARDS: [&str; 3] = [
    "  012\n0 X..\n1 .O.\n2 ...",
    "   1 2 3\nA: X . .\nB: . O .\nC: . . .",
    "\t0\t1\t2\n0\tX\t.\t.\n1\t.\tO\t.\n2\t.\t.\t.",
];

/// Twice, so that the second may take the fast path.
fn spellings(drawing: &str) -> [String; 4] {
    let lines: Vec<&str> = drawing.lines().collect();
    [
        format!("{drawing}\n\n").repeat(2),
        format!("{}\n", json!({"board": drawing})).repeat(2),
        format!("{}\n", json!({"board": lines})).repeat(2),
        format!("id,board\n{}", format!("1,\"{drawing}\"\n").repeat(2)),
    ]
}

#[test]
fn the_labels_are_dropped_in_every_format() {
    for input in BOARDS.into_iter().chain(RARER_BOARDS).flat_map(spellings) {
        let ran = gridbatch("classify --axes --with board", &input);
        let boards: Vec<_> = ran.records().iter().map(|it| it["board"].clone()).collect();
        assert_eq!(
            boards,
            vec![json!(["X  ", " O ", "   "]); 2],
            "{input}{ran:?}"
        );
    }
}

#[test]
fn without_the_option_the_error_mentions_it() {
    let others = [
        ("deduce", "   0 1 2\n0  1 ? ?\n1  ? ? ?\n"),
        ("annotate", "  a b\n1 * .\n2 . .\n"),
        ("replay --start 0,0", "    0 1 2 3\n0 | . 1 1 1\n"),
    ];
    let boards = BOARDS
        .into_iter()
        .flat_map(spellings)
        .map(|input| ("classify", input));
    for (command, input) in boards.chain(others.map(|(command, input)| (command, input.into()))) {
        let ran = gridbatch(command, &input);
        let mentions = ran.out.lines().all(|line| line.contains("--axes"));
        assert!(ran.status == 1 && mentions, "{input}{ran:?}");
    }
}

#[test]
fn gardens_puzzles_and_minefields_have_axes_too() {
    for (args, drawn, plain) in [
        ("annotate", "  0 1\n0 * .\n1 . .\n", "*.\n..\n"),
        ("deduce --with board", "  0 1\n0 1 ?\n1 ? ?\n", "1?\n??\n"),
        // The last row looks like labels.
        (
            "deduce --with board",
            "  0 1 2\n0 ? ? ?\n1 2 3 2\n",
            "???\n232\n",
        ),
        ("deduce --with board", "  0 1\n0 ? ?\n1 2 3\n", "??\n23\n"),
        (
            "replay --start 0,0 --with field",
            "     0  1  2  3  4  5  6  7  8  9 10\n0 |  . 12 12 12  .  .  .  .  .  .  .\n0,4\n",
            ". 12 12 12 . . . . . . .\n0,4\n",
        ),
    ] {
        assert_eq!(
            gridbatch(&format!("{args} --axes"), drawn),
            gridbatch(args, plain)
        );
    }
}

#[test]
fn a_drawing_that_does_not_fit_its_labels_is_refused() {
    for (drawing, cause) in [
        ("X..\n.O.\n...\n", "a line of column labels"),
        ("  0 1 2\n0 X . .\n2 . O .\n1 . . .\n", "labels in order"),
        (
            "  0 1 2\n0 X . . .\n1 . O .\n2 . . .\n",
            "each of the 3 columns",
        ),
        ("  0 1 2\n0  X\n1 . O .\n2 . . .\n", "each of the 3 columns"),
        ("0 1 2\n0 X\n1   O\n2\n", "each of the 3 columns"),
        (
            "  0 1 2\n0 X . .\n1 . O . 1\n2 . . .\n",
            "each of the 3 columns",
        ),
        ("  0 1 2\n0 X . .\n1 . O .\n", "2 rows"),
    ] {
        refuses("classify --axes", drawing, "1:invalid_board", cause);
    }
}
