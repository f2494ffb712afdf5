//! Random boards in every format and spelling, and with one record damaged.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{gridbatch, seeded};

type Rows = Vec<String>;
/// The options, the header, and how a record with an id is written.
type Spelling = (&'static str, &'static str, fn(usize, &Rows) -> String);

fn cells(rows: &Rows) -> Vec<Vec<String>> {
    rows.iter()
        .map(|row| {
            row.chars()
                .map(|cell| cell.to_string().replace('.', ""))
                .collect()
        })
        .collect()
}

fn spaced(rows: &Rows) -> Rows {
    rows.iter().map(|row| row.replace('.', " ")).collect()
}

fn drawn(rows: &Rows, between: &str) -> Rows {
    rows.iter()
        .map(|row| {
            row.chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(between)
        })
        .collect()
}

/// Rows of numbers as numpy prints them, with this ending on each number.
fn numpy(rows: &Rows, ending: &str) -> String {
    let number = |cell: char| match cell {
        '.' => format!(" 0{ending}"),
        'O' => format!("-1{ending}"),
        'X' => format!(" 1{ending}"),
        _ => format!(" 9{ending}"),
    };
    let row = |row: &String| row.chars().map(number).collect::<Vec<_>>().join(" ");
    format!(
        "[[{}]]",
        rows.iter().map(row).collect::<Vec<_>>().join("]\n [")
    )
}

fn python(rows: &Rows) -> String {
    format!("{:?}", cells(rows))
        .replace("\"\"", "None")
        .replace('"', "'")
}

const NUMBERS: &str = "--symbols 0=.,-1=O,1=X,9=*";
const ARFF_HEADER: &str =
    "% boards\n@relation r\n@attribute id numeric\n@attribute board string\n@data\n";

const EITHER_GAME: [Spelling; 26] = [
    ("", "", |id, rows| {
        format!("{}\n", json!({"id": id, "board": spaced(rows)}))
    }),
    ("", "", |id, rows| {
        format!(
            "{{\"n\": [{id}], \"board\": {:?}, \"id\": \"é{id}\"}}\r\n",
            rows
        )
    }),
    ("", "", |_, rows| format!("{}\n", json!(cells(rows)))),
    ("", "", |_, rows| {
        format!("{}\n", json!({"minefield": rows.join("\n") + "\n"}))
    }),
    ("", "", |_, rows| {
        format!("{}\n", json!(rows).to_string().replace('.', "\\u00b7"))
    }),
    ("", "", |id, rows| {
        format!("{:#}\n", json!({"id": id, "board": rows}))
    }),
    ("--from lines", "", |_, rows| spaced(rows).join("/") + "\n"),
    ("", "", |_, rows| rows.join("\n") + "\n\n"),
    ("", "", |id, rows| {
        format!(
            "# a comment\rId:{id}\r{}\r\r\r",
            rows.join("\r").replace('.', "·")
        )
    }),
    ("", "", |id, rows| {
        format!("id: {id}\n{}\n\n", spaced(rows).join("\n"))
    }),
    ("", "9\n", |_, rows| {
        let size = format!("{} {}", rows.len(), rows[0].len());
        format!("{size}\n{}\n", drawn(rows, " ").join("\n"))
    }),
    ("", "\u{feff}id,board\r\n", |id, rows| {
        format!("{id},{}\r\n", spaced(rows).join("/"))
    }),
    ("", "Title;\n Board ;ID\n", |id, rows| {
        format!("\"{}\";{id}\n;\n", rows.join("\n"))
    }),
    ("", "", |id, rows| {
        format!("{}\nid: {id}\n\n", spaced(rows).join("\n"))
    }),
    ("", "", |_, rows| {
        format!("{}\n# a comment\n\n", spaced(rows).join("\n"))
    }),
    ("--symbols 0=.,-1=O,1=X,M=*", "", |_, rows| {
        rows.join("\n")
            .replace('.', "0")
            .replace('O', "-1")
            .replace('X', "1")
            .replace('*', "M")
            + "\n\n"
    }),
    ("--board a.b --id a.n", "", |id, rows| {
        format!("{}\n", json!({"a": {"n": id, "b": rows}, "b": 0}))
    }),
    (NUMBERS, "id,board\n", |id, rows| {
        format!("{id},\"{}\"\n", numpy(rows, ""))
    }),
    (NUMBERS, "", |_, rows| {
        format!("{}\n", json!({"board": numpy(rows, ".")}))
    }),
    (NUMBERS, "", |id, rows| {
        format!("id: {id}\n{}\n\n", numpy(rows, ".0"))
    }),
    ("", "id, \"board\"\n", |id, rows| {
        format!("{id}, \"{}\"\n", python(rows))
    }),
    ("", "", |_, rows| {
        format!("{}\n", json!({"board": python(rows)}))
    }),
    ("", "sep=|\nboard|id\n", |id, rows| {
        format!("{}|{id}\n", spaced(rows).join("\\n"))
    }),
    ("", "id;board\n", |id, rows| {
        format!("{id};{}\nid;board\n", rows.join("/"))
    }),
    ("", ARFF_HEADER, |id, rows| {
        format!("{id},{}\n", rows.join("/"))
    }),
    ("", ARFF_HEADER, |id, rows| {
        format!("{id}, '{}' % a comment\n", spaced(rows).join("\\n"))
    }),
];

const TICTACTOE: [Spelling; 10] = [
    ("", "", |_, rows| {
        format!("{}\n", json!({"board": rows.join(" \n") + " \n"}))
    }),
    ("", "board\n", |_, rows| {
        format!("\"{}\"\n", drawn(rows, " ").join("\n"))
    }),
    ("", "", |_, rows| {
        let drawing = drawn(&spaced(rows), " | ").join("\n--+---+--\n");
        format!("{}\n", json!({"board": drawing}))
    }),
    ("", "", |_, rows| {
        rows.concat().to_lowercase().replace('.', "b") + "\n"
    }),
    ("", "", |_, rows| {
        format!("{}\n", json!(cells(rows).concat()))
    }),
    ("", "", |_, rows| {
        drawn(&spaced(rows), " | ").join("\n---+---+---\n") + "\n\n"
    }),
    ("", "", |_, rows| {
        drawn(&spaced(rows), "|")
            .iter()
            .map(|row| format!("|{row}|\n"))
            .collect::<String>()
            + "\n"
    }),
    ("", "", |_, rows| {
        rows.iter()
            .map(|row| format!("  {}  \n", row.replace('.', "_")))
            .collect::<String>()
            + " \n"
    }),
    ("", "", |_, rows| cells(rows).concat().join(",") + "\n"),
    ("", "id\ta\tb\tc\td\te\tf\tg\th\ti\tnote\n", |id, rows| {
        format!("{id}\t{}\tno\n", cells(rows).concat().join("\t"))
    }),
];

fn write((_, header, record): Spelling, boards: &[Rows]) -> Vec<String> {
    [header.to_owned()]
        .into_iter()
        .chain(boards.iter().enumerate().map(|(id, rows)| record(id, rows)))
        .collect()
}

/// The results without their places.
fn results(args: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
    let mut records = gridbatch(args, input).records();
    records.iter_mut().for_each(|record| {
        record
            .as_object_mut()
            .unwrap()
            .retain(|key, _| key != "line" && key != "id")
    });
    records
}

fn boards() -> impl Strategy<Value = Vec<Rows>> {
    let board = prop_oneof![5 => prop::collection::vec("[XO.]{3}", 3), 1 => Just(vec!["...".to_owned(); 3])];
    prop::collection::vec(board, 1..60)
}

fn gardens() -> impl Strategy<Value = Vec<Rows>> {
    let run = (
        2..5usize,
        prop::sample::select(vec![1, 2, 9, 31, 32, 33, 65]),
    )
        .prop_flat_map(|(rows, columns)| {
            prop::collection::vec(
                prop::collection::vec(
                    prop::string::string_regex(&format!("[*.]{{{columns}}}")).unwrap(),
                    rows,
                ),
                1..12,
            )
        });
    prop::collection::vec(run, 1..4).prop_map(|runs| runs.concat())
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn boards_mean_the_same_in_every_spelling(boards in boards()) {
        let wanted = results("classify --with board --fast-path plainest", write(EITHER_GAME[0], &boards).concat());
        prop_assert_eq!(wanted.len(), boards.len());
        for spelling in EITHER_GAME.into_iter().chain(TICTACTOE) {
            let input = write(spelling, &boards).concat();
            prop_assert_eq!(&results(&format!("classify --with board {}", spelling.0), &input), &wanted, "{}", input);
        }
    }

    #[test]
    fn gardens_mean_the_same_in_every_spelling(gardens in gardens()) {
        let wanted = results("annotate --empty 0 --fast-path plainest", write(EITHER_GAME[0], &gardens).concat());
        prop_assert_eq!(wanted.len(), gardens.len());
        // Spaces between cells show as such only beside a visible empty cell.
        let is_ambiguous = |spelling: &Spelling| spelling.1 == "9\n" && gardens.iter().any(|rows| !rows.concat().contains('.'));
        for spelling in EITHER_GAME.into_iter().filter(|spelling| !is_ambiguous(spelling)) {
            let input = write(spelling, &gardens).concat();
            prop_assert_eq!(&results(&format!("annotate --empty 0 {}", spelling.0), &input), &wanted, "{}", input);
        }
    }
}

/// Line numbers are written another way from the thousandth on, and the fast path works on long runs.
#[test]
fn long_runs_mean_the_same_in_every_spelling_and_keep_their_lines() {
    let cell = |number: usize, place: u32| ['.', 'X', 'O'][number / 3usize.pow(place) % 3];
    let board = |number| {
        (0..3)
            .map(|row| {
                (0..3)
                    .map(|column| cell(number, row * 3 + column))
                    .collect()
            })
            .collect()
    };
    let boards: Vec<Rows> = (1..2500)
        .map(|index| board(if index % 9 == 0 { 0 } else { index * 7 }))
        .collect();
    let wanted = results("classify", write(EITHER_GAME[0], &boards).concat());
    for spelling in EITHER_GAME.into_iter().chain(TICTACTOE) {
        let args = format!("classify {}", spelling.0);
        let records = write(spelling, &boards);
        assert!(results(&args, records.concat()) == wanted, "{}", records[1]);

        let height = records[1]
            .replace("\r\n", "\n")
            .matches(['\r', '\n'])
            .count() as u64;
        let lines: Vec<u64> = gridbatch(&args, records.concat())
            .records()
            .iter()
            .map(|record| record["line"].as_u64().unwrap())
            .collect();
        assert!(
            lines.windows(2).all(|pair| pair[1] - pair[0] == height),
            "{}",
            records[1]
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_record_changes_no_other(
        boards in boards(),
        (from, spelling) in prop::sample::select(vec![("jsonl", 0), ("jsonl", 1), ("text", 7), ("text", 9)]),
        (victim, at) in any::<(prop::sample::Index, prop::sample::Index)>(),
        (removed, inserted) in (0..4usize, prop::collection::vec(any::<u8>(), 0..4)),
    ) {
        // The first line tells the line ends and whether this is a contest file, so it stays whole.
        let boards = [&boards[..1], &boards].concat();
        let mut records: Vec<Vec<u8>> = write(EITHER_GAME[spelling], &boards).into_iter().skip(1).map(String::into_bytes).collect();
        let args = format!("classify --with board --from {from}");
        let clean = results(&args, records.concat());
        let victim = 1 + victim.index(boards.len() - 1);
        let body = records[victim].len() - 2;
        let at = at.index(body);
        records[victim].splice(at..body.min(at + removed), inserted);

        let damaged = results(&args, records.concat());
        prop_assert!(damaged.len() >= clean.len() - 1 && damaged.starts_with(&clean[..victim]) && damaged.ends_with(&clean[victim + 1..]));
    }
}
