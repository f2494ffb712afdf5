//! The limit on a record: what counts against it, and what a record past it costs.

use crate::support::gridbatch;

/// Lengths that are past a limit of 1K: one that is read at once, and one that is not.
const LENGTHS: [usize; 2] = [2000, 300_000];

#[track_caller]
fn reads(command: &str, input: &str, gist: &str) {
    for size in [100, 1 << 20] {
        let ran = gridbatch(
            &format!("{command} --max-record-size 1K --read-size {size}"),
            input,
        );
        assert_eq!(ran.gist(), gist, "in reads of {size}: {}", ran.err);
    }
}

#[test]
fn a_record_past_the_limit_spoils_only_itself() {
    for length in LENGTHS {
        let long = ".".repeat(length);
        let tall = "*.\n".repeat(length);
        let below = length + 4;
        reads(
            "annotate",
            &format!("[\"*.\"]\n[\"{long}\"]\n[\".*\"]\n"),
            "1:*1 2:too_large 3:1*",
        );
        reads(
            "annotate",
            &format!("*./..\n{long}\n.*/..\n"),
            "1:*1/11 2:too_large 3:1*/11",
        );
        reads(
            "annotate",
            &format!("*.\n\n{long}\n..\n\n.*\n"),
            "1:*1 3:too_large 6:1*",
        );
        reads(
            "annotate",
            &format!("*.\n \n{long}\n \n.*\n"),
            "1:*1 3:too_large 5:1*",
        );
        reads(
            "annotate",
            &format!("*.\n \n{tall} \n.*\n"),
            &format!("1:*1 3:too_large {below}:1*"),
        );
        reads(
            "annotate",
            &format!("id,garden\n1,*.\n2,\"{tall}\"\n3,.*\n"),
            &format!("2:*1 3:too_large {below}:1*"),
        );
        reads(
            "annotate",
            &format!("{{\n\"garden\":[\"*.\"]}}\n{{\"garden\":[\"{long}\"]}}\n[]"),
            "1:*1 3:too_large 4:",
        );
    }
    assert_eq!(
        gridbatch("annotate --max-record-size 6", "[\"*.\"]\r\n[\"*..\"]\r\n").gist(),
        "1:*1 2:too_large"
    );
}

#[test]
fn a_record_past_the_limit_gives_one_error_whatever_its_rows_are() {
    for width in [3, 5000, 100_000] {
        let blank_row = " ".repeat(width) + "\n";
        let flower_row = "*".repeat(width) + "\n";
        let times = 100_000 / width + 1;
        let garden = [flower_row.as_str(), &blank_row, &blank_row]
            .concat()
            .repeat(times)
            + &flower_row;
        reads(
            "annotate",
            &format!("{garden}\n.*\n"),
            &format!("1:too_large {}:1*", 3 * times + 3),
        );
    }
}

#[test]
fn a_table_is_looked_for_below_a_first_row_past_the_limit() {
    reads(
        "annotate",
        &format!("{}\nid,garden\n1,*.\n", ",".repeat(300_000)),
        "1:too_large 3:*1",
    );
}

#[test]
fn what_precedes_the_first_record_is_no_part_of_it() {
    let long_comment = format!("# {}\n", "note ".repeat(60_000));
    for (filler, times) in [
        ("\n", 90_000),
        ("# a, b: c\n", 9000),
        (" \n\r\n", 30_000),
        ("\t\n", 45_000),
        (&long_comment, 1),
    ] {
        let preamble = filler.repeat(times);
        let first = preamble.lines().count() + 1;
        for (record, offset) in [
            ("{\"board\":\"XXXOO....\"}\n", 0),
            ("[\n{\"board\":\"XXXOO....\"}]\n", 1),
            ("XXXOO....\n", 0),
            ("XXX\nOO.\n...\n", 0),
            ("1\nXXX\nOO.\n...\n", 1),
            ("id,board\n1,XXXOO....\n", 1),
            ("x,x,x,o,o,b,b,b,b\n", 0),
        ] {
            reads(
                "classify",
                &format!("{preamble}{record}"),
                &format!("{}:X", first + offset),
            );
        }
    }
}

#[test]
fn comments_above_a_later_record_are_no_part_of_it() {
    for count in LENGTHS {
        reads(
            "annotate",
            &format!("*.\n\n{}.*\n", "# note\n".repeat(count)),
            &format!("1:*1 {}:1*", count + 3),
        );
    }
}

#[test]
fn empty_boards_at_the_top_are_records_however_many() {
    for (record, lines) in [("         \n", 1), ("   \n   \n   \n\n", 4)] {
        let gist: Vec<String> = (0..9000)
            .map(|index| format!("{}:ongoing", 1 + index * lines))
            .collect();
        reads("classify", &record.repeat(9000), &gist.join(" "));
    }
}
