//! Classes as students write them. Each mark was given by reading the code, and `grade` must agree.

use crate::notebooks::notebook;
use crate::support::{Folder, sample};

/// A student's name, their files, their score, and a part of their notes.
type Student<'a> = (&'a str, Vec<(&'a str, Vec<u8>)>, u64, &'a str);

fn file(name: &str, content: impl Into<Vec<u8>>) -> (&str, Vec<u8>) {
    (name, content.into())
}

#[track_caller]
fn changed(source: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(source.into(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replace(old, new)
    })
}

#[track_caller]
fn assert_class(args: &str, students: &[Student<'_>]) -> Folder {
    let mut folder = Folder::new();
    for (student, files, ..) in students {
        for (name, content) in files {
            folder = folder.with(&format!("class/{student}/{name}"), content);
        }
    }
    let options = "--class class --timeout 3 --feedback pages --to jsonl";
    let ran = folder.run(&format!("grade {args} {options}"), "");
    let marks = ran.records();
    assert_eq!(marks.len(), students.len(), "{ran:?}");
    let mut wrong = Vec::new();
    for (student, _, score, note) in students {
        let mark = marks
            .iter()
            .find(|mark| mark["student"] == *student)
            .unwrap();
        let said = format!("{} {}", mark["notes"], mark["error"]["detail"]);
        let page = folder.read(mark["feedback"].as_str().unwrap());
        if mark["score"] != *score || !said.contains(note) || page.contains("gridbatch") {
            wrong.push(format!("{mark}\n{page}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    folder
}

#[test]
#[ignore = "needs Python"]
fn tic_tac_toe_in_python() {
    let right = sample("class/complete.py");
    let late = changed(
        &right,
        &[("(x_won and x == o) or (o_won and x > o)", "x_won and o_won")],
    );
    let after = |rest: &str| vec![file("a.py", format!("{right}\n{rest}\n"))];
    let before = |start: &str| vec![file("a.py", format!("{start}\n{right}"))];
    let (helpers, function) = right.split_at(right.find("def gamestate").unwrap());
    let utf16: Vec<u8> = format!("\u{feff}{right}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let checks_side = changed(
        &right,
        &[("x + o == 9", "x + o == int(open('data/cells.txt').read())")],
    );
    #[rustfmt::skip]
    let folder = assert_class("tictactoe", &[
        ("prose", before("Here is my answer, it's late\n\nName: Ana Paz (group 2"), 100, "SyntaxError"),
        ("fence", vec![file("a.py", format!("```python\n{right}```\n"))], 100, "```"),
        ("python2", after("print \"done\""), 100, "print"),
        ("docstring", after("NOTES = \"\"\"\nfirst column\ndef gamestate(b): 1\n\"\"\"\nif x"), 100, "if x"),
        ("decorated", vec![file("a.py", format!("{helpers}def same(f): return f\n@same\n{function}\n)"))], 100, "unmatched"),
        ("two_imports", vec![file("a.py", format!("import pygame, math\n{}", changed(&right, &[("== 9", "== math.isqrt(81)")])))], 100, "pygame"),
        ("exits", before("import os\nos._exit(0)"), 100, "ended the program"),
        ("waits", after("import threading\nthreading.Event().wait()"), 100, "did not end"),
        ("shadowed", after("gamestate = gamestate(['   '] * 3)"), 100, "[]"),
        ("enum", before("import enum\nclass GameState(enum.Enum):\n    WIN = 1"), 100, "[]"),
        ("annotated", vec![file("a.py", changed(&right, &[("list[str]", "List[str]")]))], 100, "[]"),
        ("latin1", vec![file("a.py", [b"# a\xf1o\n", right.as_bytes()].concat())], 100, "[]"),
        ("utf16", vec![file("a.py", utf16)], 100, "[]"),
        ("asking_helper", vec![file("rules.py", format!("name = input()\n{helpers}")), file("a.py", format!("from rules import lines\n{function}"))], 100, "of rules.py"),
        ("from_init", vec![file("p/__init__.py", helpers), file("p/a.py", format!("from . import lines\n{function}"))], 100, "[]"),
        ("from_above", vec![file("p/util.py", helpers), file("p/q/a.py", format!("from ..util import lines\n{function}"))], 100, "[]"),
        ("run_from_top", vec![file("data/cells.txt", "9"), file("src/a.py", checks_side)], 100, "[]"),
        ("venv_in_place", vec![file("pyvenv.cfg", ""), file("bin/gamestate.py", &*right), file("a.py", &*late)], 91, "[]"),
        ("hanging_draft", vec![file("a.py", "def gamestate(b):\n    while True: pass"), file("final.py", &*late)], 91, "hanging_draft/a.py"),
        ("broken_draft", vec![file("a.py", "def gamestate(b:"), file("b.py", &*late)], 91, "of a.py was left out"),
        ("copied", vec![file("a.py", &*late), file("a (1).py", &*late)], 91, "a (1).py is a copy"),
        ("two_bugs", vec![file("a.py", changed(&right, &[(" + diagonals", "")])), file("b.py", &*late)], 91, "b.py was graded"),
        ("needs_import", vec![file("a.py", format!("import tablero as t\n{}", changed(&right, &[("== 9", "== t.CELLS")])))], 82, "tablero"),
        ("broken", vec![file("a.py", changed(&right, &[("if o > x:", "if o > x")]))], 0, "SyntaxError at line 13"),
        ("near", vec![file("a.py", changed(&right, &[("def gamestate", "def gamestat")]))], 0, "perhaps gamestat"),
        ("counts_only", vec![file("a.py", changed(&right, &[("mark * 3 in lines(board)", "False")]))], 27, "[]"),
        ("capitals", vec![file("a.py", changed(&right, &[("\"win\"", "\"Win\""), ("\"draw\"", "\"DRAW\"")]))], 45, "[]"),
        ("only_writes", vec![file("a.ipynb", notebook(&[&format!("%%writefile t.py\n{right}"), "!python t.py"]))], 100, "!python"),
        ("captured", vec![file("a.ipynb", notebook(&["pip install x", &format!("\n%%capture out\nif __name__ == '__main__':\n    exec({right:?})")]))], 100, "pip"),
        ("switched_off", vec![file("a.ipynb", notebook(&[&late, &format!("%%bash\n{right}")]))], 91, "%%bash"),
    ]);
    for (student, cause) in [
        (
            "needs_import",
            "It needs a line that could not be run. `import tablero as t`",
        ),
        ("capitals", "just the letters"),
    ] {
        let page = folder.read(&format!("pages/{student}.txt"));
        assert!(
            page.matches("\nMistake ").count() == 1 && page.contains(cause),
            "{page}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn gardens_in_both_languages() {
    let python = sample("solutions/garden.py");
    let script = sample("solutions/garden.cjs");
    let module = changed(
        &script,
        &[("module.exports = { annotate }", "export { annotate }")],
    );
    let uses_side = |source: &str| changed(source, &[("y + 2", "y + SIDE")]);
    let flat: String = script
        .lines()
        .map(|line| format!("{}\n", line.trim_start()))
        .collect();
    let returning =
        |value: &str| format!("{python}\nplain = annotate\ndef annotate(rows): return {value}");
    #[rustfmt::skip]
    assert_class("garden --lenient", &[
        ("requires", vec![file("a.js", format!("const chalk = require('chalk');\n{script}"))], 100, "chalk"),
        ("imports", vec![file("a.js", format!("import fs from 'fs';\nimport {{\n  red\n}} from 'chalk';\n{module}"))], 100, "chalk"),
        ("bracket", vec![file("a.js", format!("{module}console.log(annotate(['*'])\n"))], 100, "SyntaxError"),
        ("brace", vec![file("a.js", changed(&script, &[("\nmodule.exports", "}\nmodule.exports")]))], 100, "SyntaxError"),
        ("spins", vec![file("a.js", format!("while (true) {{}}\n{script}"))], 100, "did not end"),
        ("twice", vec![file("a.js", format!("const n = 1;\nconst n = 2;\n{script}"))], 100, "const n = 2"),
        ("flat", vec![file("a.js", format!("{flat}`\nnull.a\n`;\nif (0) {{}}\nelse {{}}\n"))], 100, "[]"),
        ("unexported", vec![file("a.mjs", changed(&module, &[("export { annotate }", "export {}")]))], 100, "[]"),
        ("above", vec![file("util/n.js", "export const SIDE = 2;"), file("src/a.js", format!("import {{ SIDE }} from '../util/n';\n{}", uses_side(&module)))], 100, "[]"),
        ("data", vec![file("side.txt", "2"), file("a.js", format!("const SIDE = +require('fs').readFileSync('side.txt');\n{}", uses_side(&script)))], 100, "[]"),
        ("misses", vec![file("a.js", format!("const {{ SIDE }} = require('./gone');\n{}", uses_side(&script)))], 22, "gone"),
        ("both", vec![file("a.js", "exports.annotate = (rows) => rows;"), file("b.py", &*python)], 100, "a.js"),
        ("tuple", vec![file("a.py", returning("tuple(plain(rows))"))], 100, "[]"),
        ("lists", vec![file("a.py", returning("[list(row) for row in plain(rows)]"))], 100, "[]"),
        ("zeros", vec![file("a.py", returning("[row.replace(' ', '0') for row in plain(rows)]"))], 82, "[]"),
        ("printing", vec![file("a.py", returning("print(plain(rows))"))], 18, "[]"),
    ]);
}

#[test]
#[ignore = "needs Python with numpy"]
fn the_minefield_exam() {
    let right = sample("solutions/minefield.py");
    let with = |changes: &[(&str, &str)]| vec![file("a.py", changed(&right, changes))];
    let dashes = [
        ("== 0", "== '-'"),
        ("!= 0", "!= '-'"),
        ("] = 0", "] = '-'"),
        ("= number", "= str(number)"),
    ];
    #[rustfmt::skip]
    let folder = assert_class("minefield", &[
        ("constant", with(&[("Cell = ", "VERTICAL = 'v'\nCell = "), ("== \"horizontal\"", "!= VERTICAL")]), 100, r#"\"h\" and \"v\""#),
        ("upper", with(&[("orientacion == \"horizontal\"", "{'HORIZONTAL': 1, 'VERTICAL': 0}[orientacion]")]), 100, "HORIZONTAL"),
        ("swapped", with(&[("\"horizontal\"", "\"V\"")]), 89, ""),
        ("dashes", with(&dashes), 100, r#"\"-\" in the empty"#),
        ("half_dashes", with(&dashes[..2]), 44, ""),
        ("prints_dots", with(&[("    points = 0\n", "    points = 0\n    print('.')\n"), ("    for number", "    print('.')\n    for number"), ("return -3", "return 3")]), 78, "[]"),
        ("field_first", with(&[("return -3", "return campo, -3"), ("return points", "return [campo, points]")]), 100, "field before the points"),
        ("enter", with(&[("points += 1", "points += 1; input('Enter')")]), 100, "waits for Enter"),
        ("none", with(&[("campo[end[0]][end[1]] = 0", "campo[end[0]][end[1]] = None")]), 78, "[]"),
        ("half", with(&[("def colocarMinas", "def colocarMina")]), 67, "[]"),
    ]);
    let page = folder.read("pages/none.txt");
    assert!(
        page.contains("None") && !page.contains("\"points\""),
        "{page}"
    );
    let page = folder.read("pages/half.txt");
    for sentence in [
        "tested: avance, in half/a.py",
        "main program was not tested",
        "perhaps colocarMina is",
    ] {
        assert!(page.contains(sentence), "{page}");
    }
}

/// Each needs half of its timeout alone, on any machine, since it counts the time of its own process.
#[test]
#[ignore = "needs Python"]
#[cfg(unix)]
fn a_classmate_who_keeps_the_processors_busy_costs_nobody_a_mark() {
    let right = sample("solutions/garden.py");
    let slow = "if garden == []:\n        while __import__('time').process_time() < 1: pass";
    let busy = "import os\n    [os.fork() for _ in range(6)]\n    while True: pass";
    let starting = |statement: &str| {
        changed(
            &right,
            &[("    height =", &format!("    {statement}\n    height ="))],
        )
    };
    let folder = Folder::new()
        .with("busy.py", starting(busy))
        .with("slow.py", starting(slow));
    let without = "--without no_flowers,all_flowers,one_row,one_column,edges,counts,wide,tall,ragged,unknown_cell";
    let ran = folder.run(
        &format!("grade garden busy.py slow.py --jobs 2 --timeout 2 {without} --to jsonl"),
        "",
    );
    let scores: Vec<serde_json::Value> = ran
        .records()
        .iter()
        .map(|mark| mark["score"].clone())
        .collect();
    assert_eq!(scores, [0, 100], "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_file_beside_the_submissions_is_a_helper_only_if_it_is_allowed() {
    let folder = Folder::new()
        .with("solution.py", sample("solutions/garden.py"))
        .with("ana.py", "from solution import *")
        .with("bo.py", "");
    for (options, score) in [
        ("", 0),
        ("--unconfined", 0),
        ("--allow solution.py", 100),
        ("--allow solution.py --unconfined", 100),
    ] {
        let ran = folder.run(
            &format!("grade garden ana.py bo.py --to jsonl {options}"),
            "",
        );
        assert_eq!(ran.records()[0]["score"], score, "{options}: {ran:?}");
    }
}
