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
        "docs/answers.md",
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
fn examples_of_input_print_what_the_page_shows() {
    let page = std::fs::read_to_string("docs/input.md").unwrap();
    let examples: Vec<&str> = page.split("```sh\n").skip(1).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (script, rest) = example.split_once("```\n\n```text\n").unwrap();
        let (output, _) = rest.split_once("```").unwrap();
        assert_eq!(crate::support::shell(script, "").out, output);
    }
}

#[test]
fn examples_of_answers_get_the_verdicts_that_the_page_shows() {
    let page = std::fs::read_to_string("docs/answers.md").unwrap();
    let tables: Vec<&str> = page.split("For the board `").skip(1).collect();
    assert_eq!(tables.len(), 2);
    for (table, options) in tables.into_iter().zip(["", "--compare best"]) {
        let (board, _) = table.split_once('`').unwrap();
        let rows = table.split("\n\n").nth(1).unwrap().lines().skip(2);
        for row in rows {
            let fields: Vec<&str> = row.split('`').collect();
            let record = format!(r#"{{"board":"{board}","expected":{}}}"#, fields[1]);
            let ran = gridbatch(&format!("check tictactoe --to jsonl {options}"), record);
            assert_eq!(ran.records()[0]["verdict"], fields[3], "{row}");
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python, Node, compilers and confinement"]
fn each_command_in_the_readme_runs() {
    let page = std::fs::read_to_string("README.md").unwrap();
    let commands = commands_in_tables(&page);
    assert!(commands.len() >= 6);
    for command in commands {
        let ran = crate::support::shell(&format!("cp -R $DATA .; gridbatch {command}"), "");
        assert!(ran.status < 2 && !ran.out.is_empty(), "{command}{ran:?}");
    }
}

#[cfg(unix)]
fn commands_in_tables(page: &str) -> Vec<&str> {
    let cells = page
        .lines()
        .filter_map(|row| row.strip_suffix("` |")?.split_once("| `gridbatch "));
    cells.map(|(_, command)| command).collect()
}

#[test]
fn mines_is_another_name_for_flowers() {
    for command in ["deduce", "generate garden --size 3x3"] {
        let with = |option| gridbatch(&format!("{command} --{option} 1"), "1??/???\n");
        assert_eq!(
            (with("mines").status, with("mines").out),
            (0, with("flowers").out)
        );
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python, Node, compilers and confinement"]
fn each_command_for_a_course_passes_its_solution() {
    let page = std::fs::read_to_string("docs/courses.md").unwrap();
    let commands = commands_in_tables(&page);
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
