//! The examples in the manual.

use crate::support::{binary, search_path};

fn transcripts(pages: &[&str]) {
    let cases = trycmd::TestCases::new();
    cases
        .register_bin("gridbatch", binary())
        .env("PATH", search_path());
    pages.iter().for_each(|page| _ = cases.case(page));
}

#[test]
fn transcripts_are_true() {
    transcripts(&[
        "README.md",
        "docs/games.md",
        "docs/formats.md",
        "docs/errors.md",
        "docs/analysis.md",
        "docs/generate.md",
        "docs/deduction.md",
        "docs/auditing.md",
    ]);
}

#[test]
#[ignore = "needs Python and Node"]
fn the_guide_is_true() {
    transcripts(&["docs/checking.md", "docs/grading.md"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs jq and GNU parallel"]
fn recipes_run() {
    let pages = ["docs/recipes.md", "docs/auditing.md", "docs/grading.md"]
        .map(|page| std::fs::read_to_string(page).unwrap());
    let text = pages.concat();
    let recipes: Vec<&str> = text
        .split("```sh\n")
        .skip(1)
        .filter_map(|block| block.split("```").next())
        .collect();
    assert!(recipes.len() >= 6);
    for recipe in recipes {
        let ran = crate::support::shell(&format!("set -e; ln -s $DATA testdata\n{recipe}"), "");
        assert!(ran.status == 0 && !ran.out.is_empty(), "{recipe}{ran:?}");
    }
}
