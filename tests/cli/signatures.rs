//! Functions with a course's own signature, and answers that are written row by row.

use serde_json::{Value, json};

use crate::support::{Folder, gridbatch, sample};

/// The only record of a run of `grade`.
fn mark(name: &str, source: &str, options: &str) -> Value {
    let folder = Folder::new().with(name, source);
    let ran = folder.run(&format!("grade {options} {name} --to jsonl"), "");
    ran.records().pop().unwrap_or_else(|| panic!("{ran:?}"))
}

/// Marks flowers with `FLOWER`, and gives counts as numbers.
const SWEEP: &str = "
def sweep(grid):
    near = lambda r, c: sum(grid[y][x] == FLOWER for y in range(len(grid)) for x in range(max(c - 1, 0), min(c + 2, len(grid[0]))) if abs(y - r) < 2)
    return [[FLOWER if cell == FLOWER else int(near(r, c)) for c, cell in enumerate(row)] for r, row in enumerate(grid)]
";

#[test]
#[ignore = "needs Python and numpy"]
fn each_shape_reaches_the_function_as_the_manual_says() {
    for (options, wanted) in [
        ("--shape rows --cells .=_", r#"["XO_", "___", "___"]"#),
        (
            "--shape cells",
            r#"[["X", "O", " "], [" "] * 3, [" "] * 3]"#,
        ),
        (
            "--shape flat --cells X=true,O=false,.=null",
            "[True, False] + [None] * 7",
        ),
        (
            "--shape flat --cells x=\"1\",.=",
            r#"["1", "O"] + [""] * 7"#,
        ),
        ("--shape string --cells X=1,O=2,.=0", r#""120000000""#),
        ("--shape numpy --cells X=1,O=-1,.=0", "((3, 3), [1, -1, 0])"),
        ("--shape numpy --cells .=0", r#"((3, 3), ["X", "O", 0])"#),
    ] {
        let source = format!(
            "def gamestate(b):\n    b = (b.shape, b[0].tolist()) if hasattr(b, 'shape') else b\n    return 'Ongoing' if repr(b) == repr({wanted}) else b"
        );
        let folder = Folder::new().with("s.py", source);
        let ran = folder.run(
            &format!("check tictactoe --call s.py {options}"),
            "XO./.../...",
        );
        assert_eq!(ran.status, 0, "{options}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Python and numpy"]
fn a_garden_comes_back_through_the_same_map() {
    let in_place = "def annotate(grid):\n    grid[:] = sweep(grid)\n";
    let as_text = "def annotate(text):\n    return '\\n'.join(''.join(map(str, row)) for row in sweep(text.split('\\n')))\n";
    for (flower, more, options) in [
        ("1", "", "--shape cells --cells *=1,.=0 --function sweep"),
        ("-1", "", "--shape numpy --cells *=-1,.=0 --function sweep"),
        (
            "True",
            "",
            "--shape cells --cells *=true,.=false --function sweep",
        ),
        ("'M'", in_place, "--shape cells --cells *=M,.=E"),
        ("'x'", as_text, "--shape string --cells *=x,.=o"),
    ] {
        let source = format!("FLOWER = {flower}\n{SWEEP}{more}");
        let options = format!("garden --max-size 9x12 {options}");
        let right = mark("s.py", &source, &options);
        assert_eq!(
            [&right["score"], &right["passed"]],
            [100, 8],
            "{options}: {right}"
        );
        let wrong = mark("s.py", &source.replace("c + 2,", "c + 1,"), &options);
        assert_eq!(wrong["kinds"]["counts"], "fail", "{options}: {wrong}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_function_that_says_nothing_earns_nothing() {
    for (body, options) in [
        ("return 'legal'", "tictactoe --shape cells"),
        ("return True", "tictactoe --labels true=legal,false=invalid"),
        ("pass", "tictactoe --compare winner"),
        ("return b", "garden --shape cells --cells *=#,.=-"),
        ("pass", "garden --shape cells --cells *=true,.=null"),
    ] {
        let mark = mark(
            "s.py",
            &format!("def f(b):\n    {body}\n"),
            &format!("{options} --function f"),
        );
        assert_eq!(
            [&mark["score"], &mark["passed"]],
            [0, 0],
            "{options}: {mark}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn kinds_that_expect_an_error_come_with_a_label_or_by_name() {
    let source = sample("class/complete.py");
    let passed =
        |options: &str| mark("s.py", &source, &format!("tictactoe {options}"))["passed"].clone();
    assert_eq!(passed("--shape rows"), 7);
    assert_eq!(passed("--shape rows --with o_started"), 8);
    assert_eq!(passed("--labels no=invalid"), 11);
}

#[test]
#[ignore = "needs Python"]
fn feedback_is_in_the_form_of_the_course() {
    let winner = sample("courses/winner.py").replace("*zip(*board), ", "");
    let weak = sample("courses/minimax.py").replace("max(moves", "min(moves");
    let folder = Folder::new().with("w.py", winner).with("m.py", weak);
    for (options, page, lines) in [
        (
            "w.py --function winner --shape cells --cells X=1,O=2,.=null --labels 1=X,2=O,None=ongoing|draw",
            "pages/w.py.txt",
            [
                "winner([[None, None, 1], [None, None, 1], [2, 2, 1]])",
                "It should return 1\n",
            ],
        ),
        (
            "m.py --function best_move --shape string --cells .=- --compare best --notation cell1",
            "pages/m.py.txt",
            ["A best move keeps", "It should return 5\n"],
        ),
    ] {
        folder.run(&format!("grade tictactoe {options} --feedback pages"), "");
        let page = folder.read(page);
        assert!(lines.iter().all(|line| page.contains(line)), "{page}");
    }
}

#[test]
#[ignore = "needs Node, and in NEW_NODE one that loads TypeScript"]
fn typescript_loads_where_node_can_load_it() {
    let source = sample("courses/numbers.js").replace("(board) {", "(board: Cell[][]): number {");
    let source = format!("type Cell = 0 | 1 | 2;\nconst unfinished: = (\n{source}");
    let options = "tictactoe --function isSolved --shape cells --cells X=1,O=2,.=0 --labels=-1=ongoing,1=X,2=O,0=draw";
    let node = std::env::var("NEW_NODE").unwrap_or("node".into());
    assert_eq!(
        mark("s.ts", &source, &format!("{options} --interpreter {node}"))["score"],
        100
    );

    let folder = Folder::new().with("s.ts", source);
    let without_types = format!("{node} --no-experimental-strip-types");
    let ran = folder.run_args(
        &[
            "grade",
            "tictactoe",
            "s.ts",
            "--interpreter",
            &without_types,
        ],
        "",
    );
    assert!(ran.status == 2 && ran.err.contains("Node 22.18"), "{ran:?}");
}

#[test]
fn a_wrong_option_names_the_right_one() {
    for (args, named) in [
        ("check tictactoe --exec cat --shape cells", "--call"),
        ("check tictactoe --exec cat --cells X=1", "--each"),
        ("check tictactoe --cells X=1", "--symbols"),
        ("check tictactoe --contest", "--exec"),
        ("check tictactoe --call s.c", "--exec"),
        (
            "check tictactoe --call s.py --cells .=null",
            "--shape cells",
        ),
        (
            "check tictactoe --call s.py --shape cells --cells .=None",
            "write null",
        ),
        (
            "check tictactoe --call s.py --cells 1=X",
            "CELL is . or one of X",
        ),
        ("check tictactoe --call s.py --field numpy", "--shape"),
        ("check tictactoe --call s.js --shape numpy", "--shape cells"),
        ("check puzzle --exec cat --contest", "--each"),
        ("grade minefield s.py --shape cells", "--field"),
        ("grade garden s.py --shape flat", "--shape cells"),
        ("grade garden s.c --build make", "--exec"),
        ("grade garden s.c --build make --exec ./a.out", "{}"),
        (
            "grade garden s.c --contest --exec {} --with ragged",
            "--without ragged",
        ),
    ] {
        let folder = Folder::new().with("s.py", "").with("s.c", "");
        let ran = folder.run(args, "");
        assert!(
            ran.status == 2 && ran.err.contains(named),
            "{args}: {ran:?}"
        );
    }
}

#[test]
fn gardens_may_be_answered_row_by_row() {
    let gardens = "2 2\n*.\n..\n1 3\n.*.\n2 1\n.\n.\n0 0\n";
    for (answers, gist) in [
        ("*1\n11\n1*1\n0\n0\n", "pass pass pass"),
        (
            "\u{feff}Field #1:\r\n*1\r\n11\r\n\r\nField #2:\r\n1*1\r\n\r\nField #3:\r\n0\r\n0",
            "pass pass pass",
        ),
        ("*1/11\nCase #2: 1*1\n[\" \", \" \"]\n", "pass pass pass"),
        (
            "Field #1:\n*1\n11\n00\nField #2:\n1*1\nField #3:\n0\n0\n",
            "fail pass pass",
        ),
        (
            "Field #1:\n*1\n11\n   \nField #2:\n1*1\nField #3:\n \n \n  \n",
            "pass pass pass",
        ),
        ("*1\n\n1*1\n\n0\n0\n", "fail pass pass"),
        ("*1\n11\n1*1\n", "pass pass fail"),
    ] {
        let ran = Folder::new()
            .with("out", answers)
            .run("check garden --against out --to jsonl", gardens);
        let verdicts: Vec<Value> = ran
            .records()
            .iter()
            .map(|record| record["verdict"].clone())
            .collect();
        assert_eq!(
            json!(verdicts),
            json!(Vec::from_iter(gist.split(' '))),
            "{answers:?} {ran:?}"
        );
    }
}

#[test]
fn what_is_written_as_text_passes_as_its_own_answers() {
    let corpus = gridbatch("generate garden --count 300 --malformed", "").out;
    let without_ids = "[\"* \"]\n[]\n[\"x\"]\n[\"\"]\n[\"  \",\"  \"]\n[]\n";
    for (records, options) in [
        (&*corpus, ""),
        (&corpus, "-H --with metrics"),
        (without_ids, ""),
    ] {
        let text = gridbatch(&format!("annotate --to text {options}"), records).out;
        let check = |text: &str| {
            Folder::new()
                .with("out", text)
                .run("check garden --against out", records)
        };
        let ran = check(&text);
        assert_eq!(ran.status, 0, "{options}: {ran:?}");
        assert_eq!(check(&text.replacen("*1", "*2", 1)).status, 1);
    }
}
