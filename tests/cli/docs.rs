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
    transcripts(&["docs/checking.md", "docs/grading.md", "docs/scoring.md"]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs jq, GNU parallel, compilers and confinement"]
fn recipes_run() {
    let pages = [
        "docs/recipes.md",
        "docs/auditing.md",
        "docs/courses.md",
        "docs/scoring.md",
    ]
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
#[cfg(unix)]
#[ignore = "needs Python, Node, compilers and confinement"]
fn each_command_for_a_course_passes_its_solution() {
    let page = std::fs::read_to_string("docs/courses.md").unwrap();
    let cells = page
        .lines()
        .filter_map(|row| row.strip_suffix("` |")?.split_once("| `gridbatch "));
    let commands: Vec<&str> = cells.map(|(_, command)| command).collect();
    assert!(commands.len() >= 6);
    for command in commands {
        let ran = crate::support::shell(&format!("cp $DATA/courses/* .; gridbatch {command}"), "");
        assert!(
            ran.out.contains("1 of 1 passed every kind"),
            "{command}{ran:?}"
        );
    }
}

/// The command, and all those that its help lists, at any depth.
fn with_subcommands(command: &str) -> Vec<String> {
    let help = gridbatch(&format!("{command} -h"), "").out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let entries = listed.take_while(|line| !line.is_empty());
    let names = entries.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = names.filter(|name| !["", "help"].contains(name));
    let below = names.flat_map(|name| with_subcommands(&format!("{command} {name}")));
    [command.to_owned()].into_iter().chain(below).collect()
}

#[test]
fn short_help_fits_a_screen_and_has_an_example() {
    let commands = with_subcommands("");
    assert!(commands.len() > 20, "{commands:?}");
    for command in commands {
        let short = gridbatch(&format!("{command} -h"), "").out;
        assert!(
            short.lines().count() <= 30 && short.contains("Example:"),
            "{short}"
        );
    }
}

#[test]
fn long_help_and_the_manual_page_have_the_rest() {
    for command in [
        "classify",
        "check tictactoe",
        "grade minefield",
        "generate garden",
    ] {
        let has_jobs = |args: String| gridbatch(&args, "").out.contains("The number of threads");
        assert!(!has_jobs(format!("{command} -h")));
        assert!(has_jobs(format!("{command} --help")) && has_jobs(format!("man {command}")));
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
            let target = target.replace('\'', "");
            assert!(
                anchor.is_empty() || target.to_lowercase().contains(&heading),
                "{page:?}: {link}"
            );
        }
    }
}
