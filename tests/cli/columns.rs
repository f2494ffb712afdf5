//! Where a table starts and ends, and which of its columns are the cells.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{gridbatch, reads, refuses, seeded, stops};

const NUMBERS: &str = "classify --symbols 1=X,-1=O,0=.";

#[test]
fn only_a_line_without_cells_is_a_title() {
    let below = "X,X,X,O,O,,,,,won\n";
    for (first, gist) in [
        ("X,,,,,,,,,open", "1:ongoing 2:X"),
        (",,,,,,,,,open", "1:ongoing 2:X"),
        ("X,0,,,,,,,,open", "1:invalid_board 2:X"),
        ("?,,,,,,,,,open", "1:invalid_board 2:X"),
        ("X,O", "1:invalid_record 2:X"),
        ("Week 3,,,,,,,,,", "2:X"),
    ] {
        reads("classify", format!("{first}\n{below}"), gist);
    }
    reads(
        "classify --from csv --moves 1..2 --notation cell0",
        "4\n4,0\n",
        "1:invalid_record 2:ongoing",
    );
    stops(
        "classify",
        "7,X........\nid,board\n8,XXXOO....\n",
        "",
        "--skip-lines 1",
    );
    reads(
        "annotate --from csv",
        "*****\n2024/05/12,3\nid,garden\n1,*.\n",
        "4:*1",
    );
    reads(
        "classify --board 2",
        "1,X........\n2,XXXOO....\n",
        "1:ongoing 2:X",
    );
}

#[test]
fn the_cells_are_the_only_nine_columns_that_can_be() {
    for (options, table) in [
        ("", "winner,c1,c2,c3,c4,c5,c6,c7,c8,c9\nX,X,X,X,O,O,,,,"),
        ("", "turn,TL,TM,TR,ML,MM,MR,BL,BM,BR,note\nO,X,X,X,O,O,,,,,"),
        ("", "a,b,c,d,id,e,f,g,h,i\nX,X,X,O,7,O,,,,"),
        ("", "a,b,c,note,d,e,f,g,h,i\nX,X,X,good,O,O,,,,"),
        ("", "\n7,X,X,X,O,O,,,,"),
        ("", "\nfinal,x,x,x,o,o,b,b,b,b,"),
        ("", "\nX,X,X,O,O,,,,,"),
        ("", "\nX,X,X,X,O,O,,,,\ndraw,X,O,X,X,O,O,O,X,X"),
        ("", "\n1,ann,bo,p,q,r,s,t,u,v,x,x,x,o,o,b,b,b,b"),
        ("--keep 1", "\nX,X,X,X,O,O,b,b,b,b"),
        (
            "--keep c5",
            "c1,c2,c3,c4,c5,c6,c7,c8,c9,winner\nX,X,X,O,O,,,,,X",
        ),
        ("--board a..i", "a,b,c,d,id,e,f,g,h,i\nX,X,X,O,7,O,,,,"),
    ] {
        let ran = gridbatch(&format!("classify --with board {options}"), table);
        let first = &ran.records().into_iter().next().unwrap_or_default();
        assert_eq!(
            first["board"],
            json!(["XXX", "OO ", "   "]),
            "{table}{ran:?}"
        );
        assert_eq!(first["line"], 2, "{table}");
    }
    let numbered =
        "0,1,0,0,0,0,0,0,0,0\n1,1,0,0,0,0,0,0,0,0\n2,1,0,0,0,0,0,0,0,0\n3,1,0,0,0,0,0,0,0,0\n";
    reads(NUMBERS, numbered, "1:ongoing 2:ongoing 3:ongoing 4:ongoing");
    refuses(
        "classify",
        "1,1,1,2,2,0,0,0,0,win\n",
        "1:invalid_board",
        "--symbols",
    );
}

#[test]
fn two_choices_of_cells_are_refused() {
    let names: Vec<String> = (1..=16).map(|number| format!("c{number}")).collect();
    let sixteen = format!("{}\nX,O{}\n", names.join(","), ",".repeat(14));
    stops(
        "classify",
        &sixteen,
        "",
        "'c1' to 'c9' or in 'c8' to 'c16'; --board",
    );
    reads("classify --size 4x4 --win 4", &sixteen, "2:ongoing");
    stops(NUMBERS, "1,1,1,1,-1,-1,0,0,0,0\n", "", "--board");
    // One slip does not show that a column holds no cells.
    let with_slip = "7,1,1,1,-1,-1,0,0,0,0\n".to_owned() + &"1,1,1,1,-1,-1,0,0,0,0\n".repeat(3);
    stops(NUMBERS, with_slip, "", "--board");
    // In a sorted file, the last cells stay empty for long.
    stops("classify", "X,X,X,X,O,O,,,,\n".repeat(120), "", "--board");
}

#[test]
fn cells_whose_numbers_give_another_order_are_refused() {
    let mut names: Vec<String> = (1..=16).map(|number| format!("c{number}")).collect();
    names.sort();
    let sorted = format!("{}\nX{}\n", names.join(","), ",".repeat(15));
    stops(
        "classify --size 4x4 --win 4",
        &sorted,
        "",
        "order of their numbers",
    );
    reads(
        "classify --size 4x4 --win 4 --board c1..c9",
        &sorted,
        "2:ongoing",
    );
    reads("classify", "7,8,9,4,5,6,1,2,3\nX,,,,,,,,\n", "2:ongoing");
}

#[test]
fn cells_beside_a_column_of_moves_are_refused() {
    let table = "a,b,c,d,e,f,g,h,i,moves\nX,X,X,O,O,,,,,\"1,1\"\n";
    stops("classify", table, "", "--moves");
    reads("classify --moves moves", table, "2:ongoing");
    reads("classify --board a..i", table, "2:X");
    reads(
        "classify",
        "a,b,c,d,e,f,g,h,i,moves\n1,2,3,4,5,6,7,8,9,\"1,1\"\n",
        "2:ongoing",
    );
}

#[test]
fn a_second_header_with_other_columns_ends_the_file() {
    for (command, header, row, other, word) in [
        ("classify", "id,board", "1,X........", "Board,ID", "ongoing"),
        ("annotate", "garden,id", "*,1", "id,garden,note", "*"),
        ("deduce", "puzzle,flowers", "1?,1", "puzzle,level", "solved"),
        ("replay", "seed,mines", "7,5", "mines,seed", "unfinished"),
        (
            "classify",
            "a,b,c,d,e,f,g,h,i",
            "X,,,,,,,,",
            "i,h,g,f,e,d,c,b,a",
            "ongoing",
        ),
        (
            "classify --moves m1..m2 --notation cell0",
            "m1,m2",
            "4,0",
            "m2,m1",
            "ongoing",
        ),
    ] {
        let rows = format!("{row}\n").repeat(20);
        let gist: Vec<String> = (2..22).map(|line| format!("{line}:{word}")).collect();
        stops(
            command,
            format!("{header}\n{rows}{other}\n{rows}"),
            &gist.join(" "),
            "line 22",
        );
        let respelled = format!("{header}\n{row}\n{}\n{row}\n", header.to_uppercase());
        reads(command, respelled, &format!("2:{word} 4:{word}"));
    }
    reads("classify", "note,board\nboard,XXXOO....\n", "2:X");
}

#[test]
fn arff_may_have_weights_and_must_keep_its_header() {
    let file = |names: [&str; 2], row: &str| {
        format!(
            "@relation r\n@attribute {} string\n@attribute {} string\n@data\n{row}\n",
            names[0], names[1]
        )
    };
    let first = file(["id", "board"], "1,XXXOO....,{0.5} % heavy");
    reads("classify", first.repeat(2), "5:X 10:X");
    let stopped = file(["id", "board"], "1,XX.......") + "@data\n";
    refuses("classify --fail-fast", stopped, "5:x_went_twice", "twice");
    stops(
        "classify",
        first + &file(["board", "id"], "X........,2"),
        "5:X",
        "line 7",
    );
}

const OTHER_COLUMNS: [(&str, [&str; 2]); 5] = [
    ("id", ["1", "0"]),
    ("winner", ["1", ""]),
    ("turn", ["", "-1"]),
    ("note", ["a win", "open"]),
    ("", ["0", "1"]),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_result_does_not_depend_on_the_places_of_the_other_columns(
        others in prop::sample::subsequence(&OTHER_COLUMNS, 1..=5).prop_shuffle(),
        places in prop::array::uniform5(any::<prop::sample::Index>()),
        names in prop::sample::select(&["c1 c2 c3 c4 c5 c6 c7 c8 c9", "TL TM TR ML MM MR BL BM BR"]),
    ) {
        let boards = [["1", "1", "1", "-1", "-1", "0", "0", "0", "0"], ["0", "0", "0", "0", "1", "0", "0", "0", "0"]];
        let cells = names.split(' ').enumerate().map(|(index, name)| (name, boards.map(|board| board[index])));
        let mut columns: Vec<_> = cells.collect();
        for (other, place) in others.into_iter().zip(places) {
            columns.insert(place.index(columns.len() + 1), other);
        }
        let header: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
        let row = |index: usize| columns.iter().map(|(_, fields)| fields[index]).collect::<Vec<_>>().join(",");
        let table = [header.join(","), row(0), row(1)].join("\n");
        let records = gridbatch(&format!("{NUMBERS} --with board"), &table).records();
        let boards: Vec<_> = records.iter().map(|record| &record["board"]).collect();
        prop_assert_eq!(json!(boards), json!([["XXX", "OO ", "   "], ["   ", " X ", "   "]]), "{}", table);
    }
}
