//! The fast path takes most records of every usual layout, and changes nothing about their results.

use crate::layouts;
use crate::support::{Folder, gridbatch};

const RECORDS: u64 = 2500;

/// How many records a run with `--fast-path trace` says that the fast path read.
fn traced(errors: &str) -> u64 {
    let counts = errors
        .lines()
        .filter_map(|line| line.strip_prefix("gridbatch: the fast path read "));
    counts
        .map(|count| count.trim_end_matches(" records").parse::<u64>().unwrap())
        .sum()
}

#[test]
fn it_reads_most_records_of_each_layout_as_the_plain_readers_do() {
    for layout in layouts::ALL {
        let folder = Folder::new().with("records", layout.text(RECORDS));
        let run = |mode: &str| {
            folder.run(
                &format!("{} records --jobs 1 --fast-path {mode}", layout.args),
                "",
            )
        };
        let fast = run("trace");
        let plain = run("plainest");
        let sample = layout.text(1);
        assert!(
            fast.out == plain.out && fast.status == plain.status,
            "{sample}"
        );
        assert!(plain.out.lines().count() as u64 >= RECORDS, "{sample}");
        // The reader takes moves that are objects or cells as quickly as a template could.
        let is_for_the_reader = sample.contains("\"row\"") || sample.contains("\"moves\":[7,5]");
        assert!(
            is_for_the_reader || traced(&fast.err) > RECORDS * 9 / 10,
            "{sample}{}",
            fast.err
        );
    }
}

#[test]
fn each_layout_is_written_alike_in_every_format_and_with_all_its_fields() {
    // Results are copied from line 1000 on.
    for layout in layouts::ALL {
        let input = layout.text(1100);
        for options in ["--to csv -H", "--to text", "--keep-all"] {
            let run = |mode: &str| {
                let args = format!("{} {options} --fast-path {mode}", layout.args);
                gridbatch(&args, &input)
            };
            let fast = run("on");
            assert!(
                fast.status < 2 || layout.args.contains("--keep"),
                "{}",
                fast.err
            );
            assert!(fast == run("plainest"), "{options}: {}", layout.text(1));
        }
    }
}

#[test]
fn a_kept_board_is_written_on_one_line_even_if_the_cache_knows_its_text() {
    let cells = "[[\"X\", \"\", \"\"],\n[\"\", \"\", \"\"], [\"\", \"\", \"\"]]";
    let records = format!("{{\"board\": {cells}}}\n").repeat(20);
    let ran = gridbatch("classify --from json --keep board", &records);
    assert_eq!(ran.records().len(), 20);
    assert_eq!(ran.out.lines().count(), 20);
}

#[test]
fn a_board_is_not_taken_from_the_cache_of_another_file() {
    // The text `[1,0,0,0,0,0,0,0,0]` is a board in JSON, and nine fields in CSV.
    let list = "[1,0,0,0,0,0,0,0,0]\n".repeat(30);
    let table = format!(
        "id,board\n{}1,[1,0,0,0,0,0,0,0,0]\n",
        "1,100000000\n".repeat(30)
    );
    let folder = Folder::new().with("a.jsonl", list).with("b.csv", table);
    let ran = folder.run("classify --symbols 1=X,0=. --jobs 1 a.jsonl b.csv", "");
    assert!(
        ran.gist().ends_with("31:ongoing 32:invalid_record"),
        "{ran:?}"
    );
}

#[test]
fn line_breaks_in_a_value_are_counted_only_for_its_own_record() {
    let rows = "X........,\"c\"\n".repeat(2);
    let table = format!("board,note\nX........,\"a\n\nb\"\n{rows}");
    let objects = "{\"board\":\"X........\",\"note\":[1]}\n".repeat(2);
    let json = format!("\n{{\"board\":\"X........\",\"note\":[\n1\n]}}\n{objects}");
    for (args, input) in [("classify", table), ("classify --from json", json)] {
        let gist = gridbatch(args, &input).gist();
        assert_eq!(gist, "2:ongoing 5:ongoing 6:ongoing", "{input}");
    }
}

#[test]
fn copied_results_are_filtered_counted_and_stopped_as_others_are() {
    let input = layouts::ALL[0].text(RECORDS);
    for options in [
        "--only win,o_started",
        "--summary",
        "-H",
        "--to csv --only draw",
        "--to text --color always",
        "--with solve,board",
        "--fail-fast",
    ] {
        let run = |mode: &str| gridbatch(&format!("classify {options} --fast-path {mode}"), &input);
        let fast = run("on");
        assert!(fast.status == 1 && fast == run("plainest"), "{options}");
    }
}

#[test]
fn another_header_ends_the_table_wherever_it_stands() {
    // Rows with a field too many make the fast path rest for a while.
    for rows_before in 1..30 {
        let damaged = "1,X........,a,b\n".repeat(rows_before);
        let table = format!("id,board,note\n{damaged}board,id\nX........,2\n");
        let ran = gridbatch("classify", &table);
        assert_eq!((ran.status, ran.records().len()), (2, rows_before));
    }
}
