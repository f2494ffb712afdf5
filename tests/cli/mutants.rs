//! A solution that scores 100 passes `check` on a large corpus too.

use crate::support::{Folder, gridbatch, sample};

/// Slips of the pen: each text, and what it becomes.
#[rustfmt::skip]
const SLIPS: [(&str, &str); 22] = [
    (" < ", " <= "), (" <= ", " < "), (" > ", " >= "), (" == ", " != "), (" == ", " >= "), (" != ", " > "),
    (" != ", " < "), (" + ", " - "), (" - ", " + "), (" += ", " = "), (" and ", " or "), (" or ", " and "),
    ("any(", "all("), ("[0]", "[-1]"), ("[1]", "[0]"), ("[2]", "[1]"), (" 0", " 1"), (" 1", " 2"),
    ("row]", "column]"), ("width", "height"), ("start[", "end["), ("_won", "_won and x < 5"),
];

fn mutants(source: &str) -> Vec<String> {
    let slip = |(old, new): (&'static str, &'static str)| {
        let places = source.match_indices(old);
        places.map(move |(at, _)| [&source[..at], new, &source[at + old.len()..]].concat())
    };
    SLIPS.into_iter().flat_map(slip).collect()
}

fn assert_survivors_are_right(game: &str, options: &str, source: &str, corpora: &[&str]) {
    let mut mutants = mutants(source);
    mutants.insert(0, source.to_owned());
    let mut folder = Folder::new();
    let mut args = format!("grade {game} {options} --to jsonl");
    for (index, mutant) in mutants.iter().enumerate() {
        folder = folder.with(&format!("{index}.py"), mutant);
        args += &format!(" {index}.py");
    }
    let marks = folder.run(&args, "").records();
    assert!(marks.len() == mutants.len() && marks.len() >= 25);
    // If `grade` failed everything, the loop below would check nothing.
    assert_eq!(marks[0]["score"], 100, "the solution itself: {}", marks[0]);

    let generate = |options| gridbatch(&format!("generate {game} {options}"), "").out;
    let corpus: String = corpora.iter().map(generate).collect();
    let checked = if game == "minefield" {
        "--with field"
    } else {
        ""
    };
    let check = |file: &str| folder.run(&format!("check {game} {checked} --call {file}"), &corpus);
    for (index, mark) in marks.iter().enumerate() {
        if mark["score"] == 100 {
            let ran = check(&format!("{index}.py"));
            assert_eq!(ran.status, 0, "{}\n{}{}", mutants[index], ran.out, ran.err);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn tic_tac_toe() {
    assert_survivors_are_right("tictactoe", "", &sample("class/complete.py"), &["--all"]);
}

#[test]
#[ignore = "needs Python"]
fn garden() {
    let corpora = ["--count 3000 --malformed"];
    assert_survivors_are_right("garden", "", &sample("solutions/garden.py"), &corpora);
}

#[test]
#[ignore = "needs Python"]
fn minefield() {
    let source = sample("solutions/minefield.py");
    let moving = &source[source.find("def avance").unwrap()..];
    let source = format!("Any = Cell = None\n{moving}");
    let options = "--field lists --without place_horizontal,place_vertical,place_random";
    assert_survivors_are_right("minefield", options, &source, &["--count 3000"]);
}
