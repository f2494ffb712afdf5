//! A JSON list is a stream of records, however it is cut.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, binary, gridbatch};

const WIN: &str = r#"{"board":"XXXOO...."}"#;

#[track_caller]
fn reads(options: &str, input: &str, gist: &str) {
    let run = |how: &str| gridbatch(&format!("classify {options} {how}"), input);
    let ran = run("");
    assert_eq!(ran.gist(), gist, "{ran:?}");
    for how in [
        "--read-size 7 --jobs 4",
        "--read-size 100 --fast-path plainest",
    ] {
        assert_eq!(run(how), ran, "{how}");
    }
}

#[test]
fn an_item_is_answered_before_its_line_or_its_list_ends() {
    let mut command = Command::new(binary());
    let mut child = command
        .arg("classify")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keys = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // If an answer waited for more input, this would end the test in place of a hang.
    let (done, is_done) = std::sync::mpsc::channel::<()>();
    std::thread::spawn(move || {
        write!(keys, "[{WIN}, {WIN}").unwrap();
        let is_in_time = is_done
            .recv_timeout(std::time::Duration::from_secs(60))
            .is_ok();
        write!(keys, "{}", if is_in_time { "]" } else { "" }).unwrap();
    });
    assert!(answers.nth(1).unwrap().unwrap().contains("win"));
    done.send(()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_limit_is_on_an_item_and_not_on_the_list() {
    let wins = [WIN; 9000].join(",");
    reads(
        "--max-record-size 1K",
        &format!("[{wins}]"),
        &["1:X"; 9000].join(" "),
    );
    for length in [2000, 200_000] {
        let large = format!(
            r#"{{"note":"]}}\"{}","board":"X........"}}"#,
            "a".repeat(length)
        );
        let input = format!("[\n{large},\n{WIN},\n\n{large}\n,{WIN}]\n{WIN}");
        reads(
            "--max-record-size 1K",
            &input,
            "2:too_large 3:X 5:too_large 6:X 7:X",
        );
    }
}

#[test]
fn brackets_in_strings_and_arrays_that_are_boards_are_no_places_to_cut() {
    let tricky = r#"{"id":"\\","a":"\"}],[{","b":[{},{"c":[]}],"board":"XXXOO...."}"#;
    let input = format!("[{tricky},{tricky}]\n[[\"X\",{{}}],\n[]]\n[{WIN},\"XXXOO....\",7]");
    reads(
        "",
        &input,
        "1:X 1:X 2:invalid_board 4:X 4:X 4:invalid_record",
    );
}

#[test]
fn a_syntax_error_is_one_record_and_ends_its_file() {
    let wins = [WIN; 3000].join(",\n");
    for damage in [" ", ",,", ",{\"board\" 1},", ",{\"board\":\"X},", "]]"] {
        let input = format!("[{WIN},\n{WIN}{damage}{wins}]");
        reads("--max-record-size 1K", &input, "1:X 2:X 2:invalid_record");
    }
    for unfinished in ["", "\n", ",", ",{\"board\":"] {
        reads(
            "",
            &format!("[{WIN},\n{WIN}{unfinished}"),
            "1:X 2:X 2:invalid_record",
        );
    }
}

#[test]
fn the_column_of_a_syntax_error_is_that_in_its_line() {
    let input = format!("[{},?]", [WIN; 50].join(","));
    let column = input.find('?').unwrap() + 1;
    let ran = gridbatch("classify --read-size 100 --only error", input);
    assert!(ran.out.contains(&format!("at column {column}:")), "{ran:?}");
}

#[test]
fn what_follows_a_syntax_error_takes_no_answers_from_the_next_file() {
    let broken = format!("[{WIN} {}]", [WIN; 500].join(","));
    let folder = Folder::new().with("a", broken).with("b", "X........\n");
    let ran = folder.run(
        "check classify a b --against - --to jsonl --jobs 4 --read-size 50",
        "X\nany\nongoing\n",
    );
    assert_eq!(
        (ran.gist().as_str(), ran.err.as_str()),
        ("1:pass 1:error 1:pass", "")
    );
}
