//! `autoplay --call` and `--exec`, and `check puzzle --call`.

use serde_json::json;

use crate::support::{Folder, gridbatch, sample};

/// A click on the last cell wins the first and the third.
const GARDENS: &str = r#"{"garden":["*.*.."],"start":[0,1]}
{"garden":[".*.*"],"start":[0,0]}
{"garden":["...*","...."],"start":[0,0]}
"#;
const FIRST_HIDDEN: &str =
    "next((r, row.index('?')) for r, row in enumerate(puzzle) if '?' in row)";

#[test]
fn a_bot_that_asks_deduce_plays_as_autoplay_does() {
    let gardens = gridbatch(
        "generate garden --size 7x7 --flowers 9 --start 0,0 --count 40",
        "",
    )
    .out;
    let bot = "gridbatch deduce --with move --from jsonl --jobs 1";
    let ran = Folder::new().run_args(&["autoplay", "--with", "trace", "--exec", bot], &gardens);
    let own = gridbatch("autoplay --with trace", &gardens).out;
    assert!(own.contains("won") && own.contains("lost"));
    assert_eq!(
        ran.out,
        own.replace(r#","trace""#, r#","needless":0,"trace""#),
        "{ran:?}"
    );
}

#[test]
fn a_command_that_is_missing_plays_no_game() {
    let ran = gridbatch("autoplay --exec no-such-bot", GARDENS);
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("no-such-bot"),
        "{ran:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_command_sees_only_the_position_and_may_close_its_log() {
    let folder = Folder::new();
    let bot = "while read line; do seen=$seen$line; echo 0,4; done; echo \"$seen\" >> log";
    let ran = folder.run_args(&["autoplay", "--jobs", "1", "--exec", bot], GARDENS);
    assert_eq!(ran.gist(), "1:won 2:invalid_move 3:invalid_move");
    let seen = [
        r#"{"puzzle":["?2???"],"flowers":2}"#,
        r#"{"puzzle":["1???"],"flowers":2}"#,
        r#"{"puzzle":["001?","001?"],"flowers":1}"#,
    ];
    assert_eq!(folder.read("log").trim(), seen.concat());
}

#[test]
#[cfg(unix)]
fn a_fault_of_a_command_spoils_only_its_game() {
    for (fault, code, cause) in [
        ("echo thinking; echo 0,2", "invalid_move", "the bot"),
        ("echo 0,0", "invalid_move", "that cell is open"),
        ("echo -1,2", "invalid_move", "off the 1x4 garden"),
        ("echo broken >&2; exit 3", "cannot_run", "broken"),
        ("sleep 60", "cannot_run", "flush"),
        ("cat /dev/zero", "cannot_run", "too much output"),
    ] {
        let bot = format!(
            r#"while read line; do case $line in *'"1???"'*) {fault};; *001*) echo 1,3;; *) echo 0,4;; esac; done"#
        );
        let ran = Folder::new().run_args(
            &["autoplay", "--jobs", "1", "--timeout", "2", "--exec", &bot],
            GARDENS,
        );
        assert_eq!(ran.gist(), format!("1:won 2:{code} 3:won"), "{ran:?}");
        assert!(ran.status == 1 && ran.out.contains(cause), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn games_run_side_by_side_and_a_command_may_answer_once() {
    // Each process waits until the other has started.
    let bot = "read line; touch $$; until [ $(ls | wc -l) -ge 2 ]; do sleep 0.1; done; echo 0,4";
    let gardens = GARDENS.lines().next().unwrap().to_owned() + "\n";
    let ran = Folder::new().run_args(
        &["autoplay", "--jobs", "2", "--exec", bot],
        gardens.repeat(4),
    );
    assert_eq!(ran.gist(), "1:won 2:won 3:won 4:won", "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_fault_of_a_function_spoils_only_its_game() {
    for (fault, code, cause) in [
        ("return None", "invalid_move", "'None'"),
        ("return 1 / 0", "cannot_run", "ZeroDivisionError"),
        ("import os; os._exit(0)", "cannot_run", "a crash"),
        ("while True: pass", "cannot_run", "no answer came"),
        ("return open('in').read()", "cannot_run", "Error"),
    ] {
        let source = format!(
            "import sys\nprint(open(0).read())\ndef move(puzzle, flowers):\n    print('hm')\n    if puzzle == ['1???']:\n        {fault}\n    return len(puzzle) - 1, len(puzzle[0]) - 1\n"
        );
        let folder = Folder::new().with("bot.py", source).with("in", GARDENS);
        let ran = folder.run("autoplay in --call bot.py --jobs 1 --timeout 3", "");
        assert_eq!(ran.gist(), format!("1:won 2:{code} 3:won"), "{ran:?}");
        assert!(ran.out.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python, numpy and Node"]
fn a_bot_with_random_numbers_has_the_same_games_at_any_jobs() {
    let gardens = gridbatch(
        "generate garden --size 4x4 --flowers 3 --start 0,0 --count 60",
        "",
    )
    .out;
    let picking = |setup: &str, index: &str| {
        let hidden =
            "[(r, c) for r, row in enumerate(puzzle) for c, cell in enumerate(row) if cell == '?']";
        format!(
            "{setup}\ndef move(puzzle, flowers):\n    cells = {hidden}\n    return cells[{index}(len(cells))]\n"
        )
    };
    for (name, source) in [
        ("bot.js", sample("bots/blind.js")),
        ("bot.py", picking("import random", "random.randrange")),
        (
            "bot.py",
            picking("import random\nrng = random.Random(1)", "rng.randrange"),
        ),
        (
            "bot.py",
            picking(
                "import numpy\nrng = numpy.random.default_rng()",
                "rng.integers",
            ),
        ),
        ("bot.py", picking("import numpy", "numpy.random.randint")),
    ] {
        let folder = Folder::new().with(name, &source);
        let play = |jobs, gardens: &str| {
            folder.run(
                &format!("autoplay --call {name} --with trace --jobs {jobs}"),
                gardens,
            )
        };
        let ran = play(1, &gardens);
        assert_eq!((ran.status, &ran), (0, &play(3, &gardens)), "{source}");
        let same = play(
            1,
            &GARDENS
                .lines()
                .nth(1)
                .map(|line| format!("{line}\n"))
                .unwrap()
                .repeat(20),
        );
        assert!(
            same.out.contains("[[0,1]]") && same.out.contains("[[0,3]]"),
            "{source} {same:?}"
        );
    }
}

#[test]
#[ignore = "needs Python and numpy"]
fn a_function_may_have_its_own_signature() {
    let source = "import numpy\nclass Bot:\n    def pick(self, grid, flowers):\n        return numpy.argwhere(grid == -1)[-1] + 1\n";
    let folder = Folder::new().with("bot.py", source);
    let options = "--call bot.py:pick --shape numpy --cells ?=-1 --notation pair1";
    let ran = folder.run(
        &format!("autoplay --start 1,1 --with trace {options}"),
        "..*.",
    );
    assert_eq!(
        ran.records(),
        [json!({"line": 1, "outcome": "won", "guesses": 0, "needless": 0, "trace": []})]
    );
    let ran = folder.run(
        &format!("check puzzle --flowers 1 --to jsonl {options}"),
        "01??\n\n??10",
    );
    assert_eq!(ran.gist(), "1:pass 3:fail", "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_guess_is_needless_only_beside_a_safe_cell() {
    let folder = Folder::new().with(
        "bot.py",
        format!("def move(puzzle, flowers):\n    return {FIRST_HIDDEN}\n"),
    );
    let gardens = "start: 0,0\n..*.\n\nstart: 0,0\n...\n..*\n\nstart: 0,3\n.*..\n";
    let games = folder.run("autoplay --call bot.py", gardens).records();
    let counts = games
        .iter()
        .map(|game| json!([game["outcome"], game["guesses"], game["needless"]]));
    assert_eq!(
        json!(Vec::from_iter(counts)),
        json!([["lost", 1, 1], ["won", 1, 0], ["won", 0, 0]])
    );
}
