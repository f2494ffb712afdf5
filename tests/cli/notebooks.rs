//! Jupyter notebooks as solutions.

use serde_json::json;

use crate::support::{Folder, sample};

/// A cell of text comes first, so the first of these is cell 2.
pub fn notebook(codes: &[&str]) -> String {
    let mut cells = vec![json!({"cell_type": "markdown", "source": "def annotate(rows): pass"})];
    for code in codes {
        let lines: Vec<&str> = code.split_inclusive('\n').collect();
        cells.push(json!({"cell_type": "code", "source": lines, "outputs": []}));
    }
    json!({"cells": cells, "nbformat": 4}).to_string()
}

#[test]
#[ignore = "needs Python"]
fn the_cells_run_in_order_without_what_is_for_jupyter() {
    let right = sample("solutions/garden.py").replace("def annotate", "def count");
    let work = notebook(&[
        "%%time\nodd = (7\n    % 2\n    != 0)\nif odd:\n    !pip install numpy\ndisplay(odd)",
        "def annotate(rows): pass",
        "def draft(:",
        "import only_on_my_machine\nimport copy",
        &right,
        "def annotate(rows):\n    assert odd is True\n    return count(copy.copy(rows))",
        "while True:\n    print(annotate([input()]))",
    ]);
    let folder = Folder::new().with("a.ipynb", format!("\u{feff}{work}"));
    let ran = folder.run("check garden --call a.ipynb", "*.\n");
    assert_eq!(ran.status, 0, "{ran:?}");

    let ran = folder.run("grade garden a.ipynb --feedback pages", "");
    assert_eq!(ran.status, 0, "{ran:?}");
    let page = folder.read("pages/a.ipynb.txt");
    for note in [
        "`!pip install numpy` at line 6 of cell 2",
        "SyntaxError at line 1 of cell 4",
        "ModuleNotFoundError at line 1 of cell 5",
        "it asks for input at line 2 of cell 8",
    ] {
        assert!(page.contains(note), "{page}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_failure_names_its_cell() {
    let folder = Folder::new()
        .with(
            "a.ipynb",
            notebook(&["x = 0", "def annotate(rows):\n    return 1 / x"]),
        )
        .with(
            "b.ipynb",
            notebook(&["import nowhere", "def annotate(rows)\n    pass"]),
        )
        .with(
            "c.ipynb",
            notebook(&["import nowhere", "def anotar(rows): pass"]),
        )
        .with("d.ipynb", "{\"cells\":");
    let ran = folder.run(
        "grade garden a.ipynb b.ipynb c.ipynb d.ipynb --feedback pages",
        "",
    );
    assert_eq!(ran.status, 1, "{ran:?}");
    for (name, cause) in [
        ("a", "ZeroDivisionError at line 2 of cell 3"),
        ("b", "SyntaxError at line 1 of cell 3"),
        ("c", "there is no function annotate"),
        ("d", "d.ipynb is not a notebook"),
    ] {
        let page = folder.read(&format!("pages/{name}.ipynb.txt"));
        assert!(page.contains(cause), "{page}");
    }
}

#[test]
#[ignore = "needs Python"]
fn no_mark_depends_on_whether_numpy_is_installed() {
    let work = notebook(&[
        "import nowhere\nimport numpy",
        &sample("solutions/minefield.py"),
    ]);
    let folder = Folder::new().with("a.ipynb", work);
    let ran = folder.run_args(
        &[
            "grade",
            "minefield",
            "a.ipynb",
            "--interpreter",
            "python3 -S",
        ],
        "",
    );
    assert!(
        ran.status == 2 && ran.err.contains("numpy is needed"),
        "{ran:?}"
    );
}
