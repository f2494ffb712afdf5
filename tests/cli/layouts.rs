//! Long runs of records as programs write them, for the fast path's tests and the fuzzer.

use gridbatch::Dice;
use serde_json::json;

pub struct Layout {
    /// The command, with the options that the records need.
    pub args: &'static str,
    header: &'static str,
    /// The record with this number.
    record: fn(u64) -> String,
    footer: &'static str,
}

impl Layout {
    pub fn text(&self, count: u64) -> String {
        self.text_of(0..count)
    }

    pub fn text_of(&self, numbers: impl Iterator<Item = u64>) -> String {
        let records: String = numbers.map(self.record).collect();
        format!("{}{records}{}", self.header, self.footer)
    }
}

const fn layout(args: &'static str, header: &'static str, record: fn(u64) -> String) -> Layout {
    Layout {
        args,
        header,
        record,
        footer: "",
    }
}

const fn list(args: &'static str, header: &'static str, record: fn(u64) -> String) -> Layout {
    Layout {
        args,
        header,
        record,
        footer: "]\n",
    }
}

/// Random rows of these cells. There are only so many boards, so that they repeat.
fn grid(
    number: u64,
    rows: usize,
    columns: usize,
    cells: &[&'static str],
) -> Vec<Vec<&'static str>> {
    let mut dice = Dice::new(number % 50, 0);
    let row = |_| {
        (0..columns)
            .map(|_| cells[dice.below(cells.len())])
            .collect()
    };
    (0..rows).map(row).collect()
}

fn board(number: u64, cells: [&'static str; 3]) -> Vec<Vec<&'static str>> {
    grid(number, 3, 3, &cells)
}

fn garden(number: u64, cells: [&'static str; 2]) -> Vec<Vec<&'static str>> {
    grid(number, 3, 12, &cells)
}

fn join(grid: Vec<Vec<&str>>, between_cells: &str, between_rows: &str) -> String {
    let rows: Vec<String> = grid.iter().map(|row| row.join(between_cells)).collect();
    rows.join(between_rows)
}

fn nested(grid: Vec<Vec<&str>>) -> String {
    format!("[[{}]]", join(grid, ", ", "], ["))
}

fn strings(grid: Vec<Vec<&str>>) -> String {
    format!("[\"{}\"]", join(grid, "", "\",\""))
}

fn moves(number: u64, coordinates: &[&'static str]) -> Vec<Vec<&'static str>> {
    grid(number, 2 + number as usize % 5, 2, coordinates)
}

/// A game that has a field for each of six moves.
fn move_fields(number: u64, cells: &[&'static str], end: &'static str) -> Vec<&'static str> {
    let mut fields = game(number, cells);
    fields.resize(6, end);
    fields
}

fn game(number: u64, cells: &[&'static str]) -> Vec<&'static str> {
    grid(number, 1, 2 + number as usize % 5, cells).remove(0)
}

const MARKS: [&str; 3] = ["X", "O", "."];
const SPACED: [&str; 3] = ["X", "O", " "];
const NUMBERS: [&str; 3] = ["1", "-1", "0"];
const NEAR: &[&str] = &["0", "1", "2"];
const FAR: &[&str] = &["0", "1", "2", "9", "11", "-1"];
const CELLS: [&str; 9] = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
const SQUARES: [&str; 9] = ["a1", "b1", "c1", "a2", "B2", "c2", "a3", "b3", "c3"];
const FLOATS: [&str; 3] = ["1.0", "-1.0", "0.0"];
const WITH_NUMBERS: &str = "classify --symbols 1=X,-1=O,0=.";

pub const ALL: [Layout; 52] = [
    layout("deduce", "", |n| {
        format!(
            "{{\"puzzle\":{},\"flowers\":{}}}\n",
            strings(grid(n, 3, 5, &["?", "?", "1", "2", "F"])),
            n % 9
        )
    }),
    layout("deduce --symbols 9=?", "", |n| {
        nested(grid(n, 3, 5, &["9", "9", "1", "2"])) + "\n"
    }),
    layout("deduce", "", |n| {
        join(grid(n, 3, 5, &["?", "?", "1", "0"]), "", "\n") + "\n\n"
    }),
    layout("classify", "", |n| {
        format!("{{\"id\":{n},\"board\":{}}}\n", strings(board(n, SPACED)))
    }),
    layout("classify", "", |n| {
        let board = strings(board(n, ["x", "o", "·"]));
        format!(
            "{{\"tags\": [{n}.5, {{\"a\": null}}], \"board\": {board}, \"id\": \"é\\n{n}\"}}\r\n"
        )
    }),
    layout("classify", "", |n| {
        nested(board(n, ["\"X\"", "\"O\"", "null"])) + "\n"
    }),
    layout(WITH_NUMBERS, "", |n| {
        format!(
            "{{\"board\": [{}], \"id\": {n}}}\n",
            join(board(n, NUMBERS), ", ", ", ")
        )
    }),
    layout("classify --keep board,n", "", |n| {
        format!("{{\"n\":{n},\"board\":{}}}\n", strings(board(n, MARKS)))
    }),
    layout("classify", "", |n| {
        format!("{{\"id\": {n}, \"moves\": {}}}\n", nested(moves(n, NEAR)))
    }),
    layout("classify --notation pair1", "", |n| {
        format!("{{\"moves\": {}}}\n", nested(moves(n, &["1", "2", "3"])))
    }),
    layout("classify", "", |n| {
        let pair = |to: &Vec<&str>| format!("{{\"col\":{},\"row\":{}}}", to[0], to[1]);
        let pairs: Vec<String> = moves(n, NEAR).iter().map(pair).collect();
        format!("{{\"moves\":[{}]}}\n", pairs.join(","))
    }),
    layout("classify --axes", "", |n| {
        let rows = board(n, MARKS).into_iter().zip(1..);
        let rows: String = rows
            .map(|(row, label)| format!("{label} {}\n", row.join(" ")))
            .collect();
        format!("  a b c\n{rows}\n")
    }),
    list("classify", "[{}", |n| {
        format!(",{{\"id\":{n},\"board\":{}}}", strings(board(n, SPACED)))
    }),
    list("classify", "[\n{}", |n| {
        format!(
            ",\n{:#}",
            json!({"id": n, "board": board(n, ["X", "O", ""])})
        )
    }),
    layout("classify", "", |n| join(board(n, MARKS), "", "") + "\n"),
    layout("classify", "", |n| join(board(n, MARKS), "", "\n") + "\n\n"),
    layout("classify", "", |n| {
        format!(
            "# game {n}\nid: {n}\n{}\n\n",
            join(board(n, SPACED), "", "\n")
        )
    }),
    layout("classify", "", |n| {
        join(board(n, SPACED), " | ", "\r\n--+---+--\r\n") + "\r\n\r\n"
    }),
    layout("classify --from text", "", |n| {
        join(moves(n, NEAR), ",", "\n") + "\n\n"
    }),
    layout("classify", "id,board,note\n", |n| {
        format!("{n},{},\"a, {n}\"\n", join(board(n, MARKS), "", "/"))
    }),
    layout("classify", "", |n| {
        join(board(n, ["x", "o", "b"]), ",", ",") + ",positive\n"
    }),
    layout(WITH_NUMBERS, "id;a;b;c;d;e;f;g;h;i\r\n", |n| {
        format!("{n};{}\r\n", join(board(n, NUMBERS), ";", ";"))
    }),
    layout("classify", "board,id\n", |n| {
        format!(
            "\"{}\",{n}\n",
            nested(board(n, ["\"\"X\"\"", "\"\"O\"\"", "null"]))
        )
    }),
    layout("classify", "id,moves\n", |n| {
        format!("{n},\"{}\"\n", join(moves(n, NEAR), ",", ";"))
    }),
    layout(
        "classify --size 4x4 --win 3 --symbols 1=X,-1=O,0=.",
        "",
        |n| nested(grid(n, 4, 4, &NUMBERS)) + "\n",
    ),
    layout("annotate", "", |n| {
        format!(
            "{{\"id\":{n},\"garden\":{}}}\n",
            strings(garden(n, ["*", " "]))
        )
    }),
    layout("annotate", "", |n| {
        strings(grid(n, 1 + n as usize % 4, 1 + n as usize % 7, &["*", "."])) + "\n"
    }),
    layout("annotate", "", |n| {
        nested(garden(n, ["\"*\"", "\"\""])) + "\n"
    }),
    layout("annotate", "", |n| {
        nested(garden(n, ["\"*\"", "\".\""])) + "\n"
    }),
    layout("annotate --symbols 1=*,0=.", "id,garden\n", |n| {
        format!("{n},\"{}\"\n", nested(garden(n, ["1", "0"])))
    }),
    layout("annotate", "", |n| {
        join(garden(n, ["*", " "]), "", "\n") + "\n\n"
    }),
    layout("annotate", "9\n", |n| {
        format!("3 12\n{}\n", join(garden(n, ["*", "."]), "", "\n"))
    }),
    layout("replay", "", |n| {
        format!(
            "{{\"seed\":{n},\"size\":\"12x12\",\"moves\":{}}}\n",
            nested(moves(n, FAR))
        )
    }),
    layout("replay --seed 1", "", |n| {
        let field = strings(grid(n, 3, 3, &[".", ".", "1", "2"]));
        format!(
            "{{\"field\":{field},\"moves\":\"{}\"}}\n",
            join(moves(n, NEAR), " ", ";")
        )
    }),
    layout("replay --seed 1", "", |n| {
        let field = nested(grid(n, 3, 3, &["0", "0", "12"]));
        format!(
            "{{\"moves\":{},\"field\":{field}}}\n",
            nested(moves(n, NEAR))
        )
    }),
    layout("replay", "", |n| {
        let field = join(grid(n, 3, 3, &[".", ".", "1"]), "", "\r\n");
        format!(
            "start: {},0\r\n{field}\r\n{}\r\n\r\n",
            n % 3,
            join(moves(n, NEAR), ",", "\r\n")
        )
    }),
    layout("replay --seed 1", "", |n| {
        let field = nested(grid(n, 4, 4, &["0", "1", "2"]));
        format!("{{\"field\":{field},\"start\":[{},0]}}\n", n % 5)
    }),
    layout("replay --seed 1", "field,id\n", |n| {
        format!("\"{}\",{n}\n", nested(grid(n, 3, 4, &["0", "0", "1"])))
    }),
    layout("replay", "seed\tmoves\n", |n| {
        format!("{n}\t{}\n", join(moves(n, FAR), ",", ";"))
    }),
    layout("classify --notation cell0", "", |n| {
        format!("{{\"moves\":[{}]}}\n", game(n, &CELLS).join(","))
    }),
    layout("classify --notation a1 --moves game", "id,game\n", |n| {
        format!("{n},{}\n", game(n, &SQUARES).join("_"))
    }),
    layout(
        "classify --notation cell0 --moves m1..m6",
        "m1,m2,m3,m4,m5,m6,id\n",
        |n| format!("{},{n}\n", move_fields(n, &CELLS, "?").join(",")),
    ),
    layout("classify --notation a1 --moves 1..6", "", |n| {
        move_fields(n, &SQUARES, "").join(";") + "\r\n"
    }),
    layout("classify --first any", "", |n| {
        join(board(n, MARKS), "", "/") + "\n"
    }),
    layout("classify --first-from by", "by,board\n", |n| {
        format!(
            "{},{}\n",
            MARKS[n as usize % 2],
            join(board(n, MARKS), "", "")
        )
    }),
    layout("classify --board a.b --id a.n", "", |n| {
        format!(
            "{{\"a\":{{\"n\":{n},\"b\":{}}},\"c\":[{n}]}}\n",
            strings(board(n, MARKS))
        )
    }),
    layout(WITH_NUMBERS, "", |n| {
        join(board(n, FLOATS), ",", ",") + "\n"
    }),
    layout(WITH_NUMBERS, "id,board\n", |n| {
        format!(
            "{n},\"[[{}]]\"\n",
            join(board(n, [" 1.", "-1.", " 0."]), " ", "]\n [")
        )
    }),
    layout("classify", "id, board\n", |n| {
        format!("{n}, \"{}\"\n", nested(board(n, ["'X'", "'O'", "None"])))
    }),
    layout("classify", "sep=|\nid|board\n", |n| {
        format!("{n}|{}\n", join(board(n, MARKS), " ", "\\n"))
    }),
    layout(
        "classify",
        "@relation r\n@attribute id string\n@attribute board string\n@data\n",
        |n| format!("'{n}','{}'\n", join(board(n, MARKS), "", "/")),
    ),
    layout("annotate --symbols 1=*,0=.", "garden,id\n", |n| {
        format!(
            "\"[[{}]]\",{n}\n",
            join(garden(n, ["1", "0"]), " ", "]\n [")
        )
    }),
];
