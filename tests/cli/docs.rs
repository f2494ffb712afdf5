//! The examples in the manual.

use crate::support::{binary, gridbatch, search_path};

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
        "docs/tictactoe.md",
        "docs/gardens.md",
        "docs/minefield.md",
        "docs/input.md",
        "docs/output.md",
        "docs/errors.md",
        "docs/generate.md",
        "docs/deduction.md",
        "docs/playing.md",
        "docs/auditing.md",
    ]);
}

#[test]
#[ignore = "needs Python, Node and confinement"]
fn the_guide_is_true() {
    transcripts(&["docs/checking.md", "docs/grading.md"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs jq, GNU parallel and confinement"]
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

#[test]
fn short_help_fits_a_screen_and_long_help_has_the_rest() {
    for command in [
        "classify",
        "annotate",
        "deduce",
        "autoplay",
        "replay",
        "check tictactoe",
        "grade minefield",
        "generate garden",
    ] {
        let short = gridbatch(&format!("{command} -h"), "").out;
        assert!(short.lines().count() <= 36, "{short}");
        assert!(!short.contains("--jobs"));
        assert!(
            gridbatch(&format!("{command} --help"), "")
                .out
                .contains("--jobs")
        );
        let page = gridbatch(&format!("man {command}"), "").out;
        assert!(page.contains("The number of threads"));
    }
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let manual = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in manual.chain(["README.md".into()]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let target =
                std::fs::read_to_string(path).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let heading = format!("# {}", anchor.replace('-', " "));
            assert!(
                anchor.is_empty() || target.to_lowercase().contains(&heading),
                "{page:?}: {link}"
            );
        }
    }
}
