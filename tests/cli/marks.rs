//! A solution loses no mark for its form, and gains none by chance.

use serde_json::Value;

use crate::support::{Folder, sample};

const INVALID: &str = "The board is invalid with current input.";

fn mark(args: &str, name: &str, source: &str) -> Value {
    let ran = Folder::new()
        .with(name, source)
        .run(&format!("grade {args} {name} --to jsonl"), "");
    assert!(ran.status < 2, "{ran:?}");
    ran.records().remove(0)
}

fn kinds_that_pass(mark: &Value) -> Vec<&str> {
    let kinds = mark["kinds"].as_object().unwrap().iter();
    kinds
        .filter(|(_, verdict)| *verdict == "pass")
        .map(|(kind, _)| kind.as_str())
        .collect()
}

#[test]
#[ignore = "needs Python with numpy, and Node"]
fn right_solutions_in_many_styles_score_100() {
    let mut folder = Folder::new();
    for (game, start) in [
        ("tictactoe", "state"),
        ("garden", "garden"),
        ("minefield", "minefield"),
    ] {
        let mut names = Vec::new();
        for entry in std::fs::read_dir("testdata/solutions").unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if name.starts_with(start) && !name.ends_with(".rs") {
                folder = folder.with(&name, sample(&format!("solutions/{name}")));
                names.push(name);
            }
        }
        let ran = folder.run(&format!("grade {game} {}", names.join(" ")), "");
        assert!(names.len() >= 4 && ran.status == 0, "{ran:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_function_that_does_nothing_passes_no_kind() {
    for (game, source) in [
        ("tictactoe", "def gamestate(board): return 'win'".into()),
        (
            "tictactoe",
            "def gamestate(board): raise ValueError('Wrong turn order: O started')".into(),
        ),
        ("garden", "def annotate(rows): return rows".into()),
        (
            "garden",
            format!("def annotate(rows): raise ValueError({INVALID:?})"),
        ),
        (
            "minefield",
            "def avance(campo, start, end): return 0".into(),
        ),
    ] {
        let mark = mark(game, "a.py", &source);
        assert_eq!(kinds_that_pass(&mark), [""; 0], "{source}");
    }
}

#[test]
#[ignore = "needs Node"]
fn a_garden_in_javascript_needs_no_errors_unless_they_are_asked_for() {
    let source = sample("solutions/garden_module.js");
    let usual = mark("garden", "a.js", &source);
    assert_eq!(
        (&usual["score"], &usual["passed"]),
        (&100.into(), &9.into())
    );
    assert_eq!(mark("garden --with ragged", "a.js", &source)["score"], 90);
}

#[test]
#[ignore = "needs Python"]
fn any_message_will_do_only_if_the_course_fixes_none() {
    let source = sample("solutions/garden.py").replace(INVALID, "bad garden");
    assert_eq!(mark("garden", "a.py", &source)["score"], 82);
    assert_eq!(mark("garden --lenient", "a.py", &source)["score"], 100);
}

#[test]
#[ignore = "needs Python with numpy"]
fn a_field_is_given_in_the_form_that_earns_more() {
    for (name, own, other) in [("lists", "lists", "numpy"), ("numpy", "numpy", "lists")] {
        let source = sample(&format!("solutions/minefield_{name}.py"));
        let score = |options: &str| {
            mark(&format!("minefield {options}"), "a.py", &source)["score"]
                .as_u64()
                .unwrap()
        };
        assert_eq!([score(""), score(&format!("--field {own}"))], [100, 100]);
        assert!(score(&format!("--field {other}")) < 100);
    }
}

#[test]
#[ignore = "needs Python with numpy"]
fn chance_gives_the_same_answers_on_every_run() {
    let source = "import random, secrets, numpy\n\
        def annotate(rows):\n    \
            chance = numpy.random.default_rng().random(), random.Random().random(), secrets.token_hex()\n    \
            return [*{'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'}, str(chance)]";
    let folder = Folder::new().with("a.py", source);
    let [first, second] =
        [(); 2].map(|()| folder.run("check garden --call a.py --to jsonl", "*\n"));
    assert_eq!((&*first.gist(), &first), ("1:fail", &second));
}
