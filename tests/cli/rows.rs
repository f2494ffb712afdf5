//! No row is lost, and no two boards become one.

use crate::support::{Folder, gridbatch, reads, refuses, stops};

#[test]
fn a_line_that_fits_among_the_rows_is_no_comment() {
    for (command, input) in [
        ("deduce", "0 0 0\n1 1 0\n# 1 0\n"),
        ("deduce", "# 1 0\n1 1 0\n"),
        ("deduce", "1 1 0\n# 1 0\n1 1 0\n"),
        ("deduce", "# # #\n# # #\n"),
        ("deduce", "# 1 0\n"),
        ("annotate", "# . .\r\n. . .\r\n"),
        ("annotate", "#  \n   \n"),
        ("annotate", "# ./. .\n"),
        ("replay --seed 1", "# . .\n. . 1\n"),
        ("classify", "# X O\n# O X\n# X #\n"),
        ("classify", "# X O/# O X/# X #\n"),
        ("classify", "# # # # X # # # #\n"),
    ] {
        refuses(command, input, "1:invalid_board", "--symbols");
    }
    reads(
        "annotate --symbols #=*",
        "// a note\n# . .\n. . .\n",
        "2:*1./11.",
    );
    refuses(
        "annotate",
        "*./..\n# ./. .\n",
        "1:*1/11 2:invalid_board",
        "--symbols",
    );
}

#[test]
fn a_template_with_a_comment_takes_no_row_for_one() {
    let input = "# one\n***\n\n".repeat(9) + "# *\n***\n\n";
    assert!(
        gridbatch("annotate", input)
            .gist()
            .ends_with("26:*** 28:invalid_board")
    );
    let board = "XXX\nOO.\n...\n\n";
    let input = format!("# a\n# c\n# d\n\n{board}").repeat(9) + "# X O\n# O X\n# X #\n\n" + board;
    let gist = gridbatch("classify", input).gist();
    assert!(gist.ends_with("69:X 73:invalid_board 77:X"), "{gist}");
}

#[test]
fn other_comments_stay_comments() {
    reads(
        "deduce",
        "# 1\n1??\n???\n\n# 2\n\n1 ? ?\n",
        "2:guess 7:guess",
    );
    reads("deduce", "# 1??\n# ???\n\n1?\n", "4:solved");
    reads(
        "annotate",
        "# ****\n# mine\n# ****\n\n# *..\n# ...\n\n*.\n",
        "8:*1",
    );
    reads("deduce", "# 1 2\n{\"puzzle\":\"1?\"}\n", "2:solved");
    reads(
        "classify",
        "# X O\nX O .\n. . .\n# here\n. . .\n",
        "2:ongoing",
    );
    let set_aside = "# X O .\n# . . .\n# . . .\n\n# X O\n# O X\n# XOX\n\n# X O\n\n";
    reads("classify", format!("{set_aside}XXX\nOO.\n...\n"), "11:X");
}

#[test]
fn two_games_of_moves_never_merge() {
    for command in ["classify", "replay --seed 1"] {
        let input = "Game 1:\n0,0\n1,1\nGame 2:\n0,1\n2,2\n";
        refuses(command, input, "1:invalid_record", "blank line");
    }
    let remarked = "id: a\n0,0\n# a good move\n1,1\nnote: short\n";
    reads("classify", remarked, "1:ongoing");
}

#[test]
fn two_boards_never_merge() {
    for between in ["Board 2:", "# the second", "id: b"] {
        for (command, rows) in [
            ("annotate", "*.\n.."),
            ("deduce", "1?\n??"),
            ("replay --seed 1", "11.\n..."),
        ] {
            let input = format!("{rows}\n{between}\n{rows}\n");
            refuses(command, input, "1:invalid_record", "blank line");
        }
    }
    reads("annotate", "```\n*.\n```\n```\n.*\n```\n", "2:*1 5:1*");
}

#[test]
fn a_size_line_must_fit_its_rows() {
    let gardens = "3\n2 3\n*..\n...\n3 1\n*..\n2 3\n*..\n1 1\n*\n0 0\n";
    refuses(
        "annotate",
        gardens,
        "3:*1./11. 6:*1. 8:invalid_board 10:*",
        "size line",
    );
    refuses(
        "annotate",
        "1 1\n*\n2 2\n1 1\n*\n3 3\n",
        "2:* 3:invalid_board 5:* 6:invalid_board",
        "size line",
    );
    refuses(
        "classify",
        "3 3\nXXX\nOO.\n...\n4 4\nXXX\nOO.\n...\n",
        "2:X 6:invalid_board",
        "size line",
    );
    let alike = "1 2\n*.\n".repeat(9) + "2 2\n*.\n1 2\n*.\n";
    assert!(
        gridbatch("annotate", alike)
            .gist()
            .ends_with("18:*1 20:invalid_board 22:*1")
    );
}

#[test]
fn a_puzzle_may_stand_under_its_size() {
    reads(
        "deduce",
        "1 3\n1*1\n2 3\n1 ? ?\n? ? ?\n0 0\n",
        "1:solved 3:guess",
    );
    reads("deduce", "1 1\n? ?\n\n11 11\n*1 1*\n", "1:guess 4:solved");
    refuses(
        "deduce",
        "2 3\n1??\n???\n???\n",
        "1:invalid_board",
        "size line",
    );
    refuses("deduce", "? ? ?\n0 0\n", "1:invalid_board", "row 2");
    refuses(
        "deduce",
        "2 2\n1 ?\n? ?\n",
        "1:invalid_board",
        "--skip-lines",
    );
    reads("deduce --skip-lines 1", "2 2\n1 ?\n? ?\n", "2:guess");
}

#[test]
fn skipped_lines_are_those_of_each_file_and_still_count() {
    let folder = Folder::new()
        .with("a", "{\r\n\r\nXXXOO....\r\n")
        .with("b.csv", "\"\nx,x\nboard\nX........\n")
        .with("c", "one\n");
    assert_eq!(
        folder.run("classify --skip-lines 2 a b.csv c", "").gist(),
        "3:X 4:ongoing"
    );
}

#[test]
fn a_mark_that_may_mean_hidden_is_refused() {
    for puzzle in ["1F*", "f1.", "F1 ", "F1·"] {
        refuses(
            "deduce",
            format!("[{puzzle:?}]"),
            "1:invalid_board",
            "--symbols",
        );
    }
    refuses("deduce", "1./..", "1:contradiction", "--symbols");
    reads("deduce --symbols .=0", "F1.", "1:solved");
    reads("deduce --symbols *=?", "F1*", "1:safe");
    reads("deduce", "F1./?1.", "1:safe");
}

#[test]
fn the_next_lines_decide_the_format_after_a_damaged_first_one() {
    for first in [
        "X.O",
        "XXX,OO....",
        "[XO......",
        "X|O......",
        "X:O......",
        "my boards",
    ] {
        let ran = gridbatch("classify", format!("{first}\nXXXOO....\nX........\n"));
        assert_eq!(ran.gist(), "1:invalid_board 2:X 3:ongoing", "{first}");
    }
    for first in ["1,\"board\":\"X........\"}", "Here they are:", "X.O"] {
        reads(
            "classify",
            format!("{first}\n{{\"board\":\"XXXOO....\"}}\n"),
            "1:invalid_record 2:X",
        );
    }
    reads("annotate", "*x.\n*./..\n", "1:invalid_board 2:*1/11");
    reads(
        "classify",
        "XXXOO..\nOO.\n...\n\nXXX\nOO.\n...\n",
        "1:invalid_board 5:X",
    );
    reads("classify", "My games\nid,board\n1,XXXOO....\n", "3:X");
    reads("annotate", "*..\n./.\n...\n", "1:invalid_board");
    reads("classify", "id: 1\nXXXOO....\n\n", "1:X");
}

#[test]
fn fences_and_slashed_comments_are_skipped() {
    reads(
        "classify",
        "// two\n//\n```json\n{\"board\":\"XXXOO....\"}\n// end\n```\n",
        "4:X",
    );
    reads(
        "classify",
        "```json\n[\n{\"board\":\"XXXOO....\"}\n]\n```\n",
        "3:X",
    );
    reads("classify", "```csv\nid,board\n1,XXXOO....\n```\n", "3:X");
}

#[test]
fn a_full_row_shows_where_the_cells_of_spaced_rows_stand() {
    for input in ["X O X\n  O\n  X\n", "  XOX\n   O\n   X\n"] {
        let ran = gridbatch("classify --with board", input);
        assert_eq!(
            ran.records()[0]["board"],
            serde_json::json!(["XOX", " O ", " X "])
        );
    }
    refuses(
        "classify",
        "X O  \n  X  \n     \n",
        "1:invalid_board",
        "write .",
    );
}

#[test]
fn a_file_that_is_not_text_is_named() {
    for (start, name) in [
        (&b"PAR1\x15\x04"[..], "Parquet"),
        (b"\x93NUMPY\x01\0", ".npy"),
        (b"PK\x03\x04\x14\0", ".xlsx"),
        (b"\x1f\x8b\x08\0", "gzip"),
    ] {
        stops("classify", start, "", name);
    }
    reads("classify", "PAR1,board\n1,XXXOO....\n", "2:X");
    let folder = Folder::new();
    for name in ["a.xlsx", "a.Parquet", "a.npy.gz"] {
        assert_eq!(
            folder
                .run(&format!("classify -o {name}"), "XXXOO....")
                .status,
            2
        );
    }
    assert!(folder.names().is_empty());
}
