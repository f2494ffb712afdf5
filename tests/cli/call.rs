//! `check --call`, and the two adapters.

use crate::support::{Folder, Ran, gridbatch, sample};

const GARDENS: &str = "[\"* \"]\n[]\n[\"*\",\"\"]\n";
const ALL_PASS: &str = "1:pass 2:pass 3:pass";

fn call(folder: &Folder, target: &str, gardens: &str) -> Ran {
    folder.run_args(
        &[
            "check",
            "garden",
            "--to",
            "jsonl",
            "--timeout",
            "60",
            "--call",
            target,
        ],
        gardens,
    )
}

fn call_source(name: &str, source: &str, gardens: &str) -> Ran {
    call(&Folder::new().with(name, source), name, gardens)
}

fn as_module(common_js: &str) -> String {
    common_js.replace("module.exports = { annotate }", "export { annotate }")
}

#[test]
fn what_cannot_be_called_is_wrong_usage() {
    let folder = Folder::new()
        .with("a.py", "")
        .with("a.js", "")
        .with("a.rb", "");
    for (args, cause) in [
        ("garden --call none.py", "none.py"),
        ("garden --call a.rb", ".py, .ipynb, .js"),
        ("minefield --call a.js", "only in Python"),
        (
            "garden --call a.py --interpreter no-such-python",
            "no-such-python",
        ),
        ("garden --call a.py --exec cat", "cannot be used"),
    ] {
        let ran = folder.run(&format!("check {args}"), GARDENS);
        assert!(
            ran.status == 2 && ran.err.contains(cause),
            "{args}: {ran:?}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_file_without_the_function_is_wrong_usage() {
    for (name, source, cause) in [
        ("a.py", "x = 1\ndef annotate(:\n", "SyntaxError at line 2"),
        ("a.py", "annotate = 3\n", "there is no function annotate"),
        (
            "a.py",
            "from nothing import annotate\n",
            "No module named 'nothing'",
        ),
        ("a.py", "import os\nos._exit(3)\n", "exit status: 3"),
        (
            "a.js",
            "\n\nexport function annotate( {\n",
            "SyntaxError at line 4",
        ),
        ("a.js", "let a = 1;\nlet b = ;\n", "SyntaxError at line 2"),
        ("a.js", "export const other = 1;\n", "no function annotate"),
        ("a.js", "const annotate = null.a;\n", "TypeError at line 1"),
    ] {
        let ran = call_source(name, source, GARDENS);
        assert!(
            ran.status == 2 && ran.err.contains(cause),
            "{source}: {ran:?}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_script_may_go_on_after_it_has_defined_the_function() {
    let python = sample("solutions/garden.py");
    for rest in [
        "input()",
        "raise SystemExit",
        "print('é☃', end='')",
        "import threading, time\nthreading.Thread(target=time.sleep, args=[600]).start()",
    ] {
        let ran = call_source("a.py", &format!("\u{feff}{python}\n{rest}\n"), GARDENS);
        assert_eq!(ran.gist(), ALL_PASS, "{rest}: {ran:?}");
    }
    let common_js = sample("solutions/garden.cjs");
    let plain_script = common_js.replace("module.exports = { annotate };", "");
    for source in [as_module(&common_js), plain_script, common_js] {
        for rest in [
            "",
            "null.a",
            "process.exit(1)",
            "setInterval(() => {}, 9)",
            "Promise.reject(1)",
            "process.stdout.write('x')",
        ] {
            let ran = call_source("a.js", &format!("\u{feff}{source}\n{rest}\n"), GARDENS);
            assert_eq!(ran.gist(), ALL_PASS, "{rest}: {ran:?}");
        }
    }
    let waits = as_module(&sample("solutions/garden.cjs")) + "await new Promise(() => {});";
    assert_eq!(call_source("a.mjs", &waits, GARDENS).gist(), ALL_PASS);
}

#[test]
#[ignore = "needs Python"]
fn a_script_may_ask_for_input_before_it_defines_the_function() {
    for opening in [
        "name = input('Your name: ')\nprint('Hello', name)",
        "size = int(input())\nfield = [[0] * size for _ in range(size)]",
        "import sys\nlines = sys.stdin.read().split()",
        "while True:\n    try:\n        size = int(input())\n        break\n    except:\n        print('again')",
        "def ask():\n    while not input().isdigit():\n        pass\nask()",
    ] {
        let source = format!("{opening}\n{}", sample("solutions/garden.py"));
        let ran = call_source("a.py", &source, GARDENS);
        assert_eq!(ran.gist(), ALL_PASS, "{opening}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_helper_may_have_any_name_and_any_form_that_its_language_loads() {
    let common_js = sample("solutions/garden.cjs");
    let folder = Folder::new()
        .with("code.py", sample("solutions/garden.py"))
        .with("test.py", "from code import annotate")
        .with("tools/__init__.py", "from test import annotate")
        .with("lib/old.cjs", &common_js)
        .with("lib/new.mjs", as_module(&common_js))
        .with("data.json", r#"{"name":"annotate"}"#)
        .with("node_modules/flowers/index.js", &common_js);
    for (name, source) in [
        ("a.py", "from tools import annotate"),
        ("a.mjs", "export * from './lib/new.mjs';"),
        (
            "a.mjs",
            "export const { annotate } = await import('./lib/new.mjs');",
        ),
        (
            "a.js",
            "import * as all from './lib/new.mjs';\nconst f = all.annotate, url = import.meta.url;\nexport { f as annotate, url };",
        ),
        (
            "a.js",
            "import { annotate } from './lib/old.cjs';\nexport default annotate;",
        ),
        (
            "a.cjs",
            "#!/usr/bin/env node\nexports[require('./data.json').name] = require('flowers').annotate;",
        ),
    ] {
        std::fs::write(folder.path().join(name), source).unwrap();
        let ran = call(&folder, name, GARDENS);
        assert_eq!(ran.gist(), ALL_PASS, "{source}: {ran:?}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn neighbours_load_whatever_a_package_json_says_and_nothing_is_written() {
    let common_js = sample("solutions/garden.cjs");
    for package in ["{}", r#"{"type":"module"}"#, r#"{"type":"commonjs"}"#] {
        let folder = Folder::new()
            .with("package.json", package)
            .with("json.py", "raise SystemExit")
            .with("right.py", sample("solutions/garden.py"))
            .with("a b;c.py", "import os, right\ndef solve(rows):\n    os.write(1, b'[1]')\n    return right.annotate(rows)\n")
            .with("old.js", &common_js)
            .with("new.js", as_module(&common_js))
            .with("a.js", "const { writeSync } = require('fs');\nexports.solve = (rows) => (writeSync(1, '[1]'), require('./old').annotate(rows));")
            .with("b.js", "import 'node:path';\nexport { annotate as solve } from './new';")
            .with("c.js", "import old from './old.js';\nexport default { solve: old.annotate };");
        let before = folder.names();
        for name in ["a b;c.py", "a.js", "b.js", "c.js"] {
            let ran = call(&folder, &format!("{name}:solve"), GARDENS);
            assert_eq!(ran.gist(), ALL_PASS, "{name} {package}: {ran:?}");
        }
        assert_eq!(folder.names(), before);
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn only_a_list_of_strings_and_the_very_message_are_right() {
    for (name, body, gist) in [
        ("a.py", "return ['*1']", "1:pass 2:fail"),
        ("a.py", "return ('*1',)", "1:fail 2:fail"),
        ("a.py", "return '*1'", "1:fail 2:fail"),
        ("a.py", "return [['*', '1']]", "1:fail 2:fail"),
        ("a.py", "return ['* 1']", "1:fail 2:fail"),
        ("a.py", "return None", "1:fail 2:fail"),
        (
            "a.py",
            "return 'The board is invalid with current input.'",
            "1:fail 2:fail",
        ),
        (
            "a.py",
            "raise ValueError('The board is invalid with current input.')",
            "1:fail 2:pass",
        ),
        ("a.py", "raise ValueError('invalid_board')", "1:fail 2:fail"),
        (
            "a.py",
            "raise Exception('The board is invalid with current input.')",
            "1:crash 2:crash",
        ),
        (
            "a.py",
            "raise UnicodeError('The board is invalid with current input.')",
            "1:crash 2:crash",
        ),
        (
            "a.py",
            "raise ValueError('The board is invalid with current input.', rows)",
            "1:fail 2:pass",
        ),
        (
            "a.py",
            "raise ValueError(['The board is invalid with current input.'])",
            "1:fail 2:fail",
        ),
        ("a.js", "return ['*1']", "1:pass 2:fail"),
        ("a.js", "return Promise.resolve(['*1'])", "1:fail 2:fail"),
        (
            "a.js",
            "throw new Error('The board is invalid with current input.')",
            "1:fail 2:pass",
        ),
        (
            "a.js",
            "throw new RangeError('The board is invalid with current input.')",
            "1:crash 2:pass",
        ),
        (
            "a.js",
            "throw 'The board is invalid with current input.'",
            "1:crash 2:crash",
        ),
    ] {
        let source = match name {
            "a.py" => format!("def annotate(rows): {body}"),
            _ => format!("function annotate() {{ {body} }}"),
        };
        assert_eq!(
            call_source(name, &source, "[\"* \"]\n[\"é\"]\n").gist(),
            gist,
            "{body}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_crash_spoils_its_own_record_and_names_its_line() {
    for (name, source, detail) in [
        (
            "a.py",
            "def annotate(rows):\n    rows[0]\n    return rows\n",
            "IndexError at line 2",
        ),
        (
            "a.py",
            "import os\ndef annotate(rows):\n    return rows or os._exit(0)\n",
            "no answer",
        ),
        (
            "a.js",
            "export const annotate = (rows) =>\n  rows[0].length && rows;\n",
            "TypeError at line 2",
        ),
    ] {
        let ran = call_source(name, source, "[\"*\"]\n[]\n[\" \"]\n");
        assert_eq!(ran.gist(), "1:pass 2:crash 3:pass");
        assert!(ran.out.contains(detail), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_is_shrunk() {
    let wraps =
        sample("solutions/garden.py").replace("0 <= near_column < width", "near_column < width");
    let folder = Folder::new().with("a.py", wraps);
    let ran = folder.run(
        "check garden --call a.py --counterexample small",
        "..*.*\n....*\n.*...\n",
    );
    assert!(ran.out.contains("a count that is too high"), "{ran:?}");
    assert!(folder.read("small").starts_with(r#"{"garden":[" *"],"#));
}

#[test]
#[ignore = "needs Python with numpy"]
fn the_field_is_what_the_function_can_take() {
    let scripts = gridbatch("generate minefield --malformed", "").out;
    let check = |file: &str, interpreter: &str| {
        let file = format!("{}/testdata/solutions/{file}", env!("CARGO_MANIFEST_DIR"));
        let args = [
            "check",
            "minefield",
            "--with",
            "field",
            "--call",
            &file,
            "--interpreter",
            interpreter,
        ];
        Folder::new().run_args(&args, &scripts)
    };
    let python = if cfg!(windows) { "python" } else { "python3" };
    // -S hides every installed package.
    let without_numpy = format!("{python} -S");
    for (file, interpreter) in [
        ("minefield_numpy.py", python),
        ("minefield.py", python),
        ("minefield.py", &without_numpy),
    ] {
        assert_eq!(check(file, interpreter).out, "100 passed, 0 failed\n");
    }
    let ran = check("minefield_numpy.py", &without_numpy);
    assert!(ran.status == 2 && ran.err.contains("--field"), "{ran:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_record_that_never_reaches_the_function_is_no_pass() {
    let folder = Folder::new().with("a.py", sample("solutions/minefield.py"));
    let ran = folder.run(
        "check minefield --call a.py --to jsonl",
        r#"{"moves":[[1,1]]}"#,
    );
    assert_eq!(ran.gist(), "1:error");
}

#[test]
#[cfg(unix)]
fn exec_points_to_call_where_that_would_help() {
    for (program, has_hint) in [
        ("true", true),
        (
            "echo ValueError: Wrong turn order: O started >&2; exit 1",
            true,
        ),
        ("echo IndexError >&2; exit 1", false),
    ] {
        let ran = Folder::new().run_args(&["check", "tictactoe", "--exec", program], "O........\n");
        assert_eq!(ran.out.contains("--call"), has_hint, "{ran:?}");
    }
}
