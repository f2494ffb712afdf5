//! `grade --roster`, `--weights`, and feedback in a zip or on the screen.

use std::fs::{self, File};
use std::io::read_to_string;

use crate::support::{Folder, Ran, sample};

const ANA: &str = "Ana Muñoz_1207_assignsubmission_file_/s.py";

/// Everyone gets 100, since the command is gridbatch itself. One kind keeps it quick.
fn grade(folder: &Folder, args: &[&str]) -> Ran {
    let without =
        "no_cells,no_flowers,all_flowers,counts,edges,one_row,wide,tall,ragged,unknown_cell";
    let start = [
        "grade",
        "garden",
        "--class",
        "c",
        "--without",
        without,
        "--exec",
        "gridbatch annotate --id {}",
    ];
    folder.run_args(&[&start, args].concat(), "")
}

fn class(entries: &[&str]) -> Folder {
    let add = |folder: Folder, entry: &&str| folder.with(&format!("c/{entry}"), "");
    entries.iter().fold(Folder::new(), add)
}

/// The roster with its marks, or the message.
fn fill(entries: &[&str], roster: impl AsRef<[u8]>) -> Result<Vec<u8>, String> {
    let folder = class(entries).with("in.csv", roster);
    let ran = grade(
        &folder,
        &[
            "--roster",
            "in.csv",
            "--column",
            "Calificación",
            "-o",
            "out.csv",
        ],
    );
    assert_eq!(
        (ran.status == 2, &*ran.out),
        (!folder.path().join("out.csv").exists(), "")
    );
    fs::read(folder.path().join("out.csv")).map_err(|_| ran.err)
}

#[test]
fn nothing_in_a_roster_changes_but_the_marks() {
    // `@` stands for the field that gets the mark.
    for (roster, old) in [
        (
            "\u{feff}Identificador,\"Nombre\",Calificación,x\r\n\"Participante 207\",Bo,\"7,00\",\r\n\"Participante 1207\",\"Ana\",@,\"a\r\n\"\"b\"\"\"\r\n",
            "\"3,00\"",
        ),
        (
            "sep=;\nNombre;Calificacio\u{301}n\n\nBo, Li;1,5\n\n ana mun\u{303}oz ;@",
            "",
        ),
        ("\u{feff}\"Calificación\"\tID\r5\t12\r@\t1207\r", "-"),
        (
            "Notas, 2026\r\nNombre;Calificación\r\n\r\n=1+1;\r\nAna Muñoz;@\r\n",
            "",
        ),
        ("Nombre,Número,Calificación\nA. M.,1207,@", "\"x\""),
    ] {
        let (before, after) = (roster.replace('@', old), roster.replace('@', "100"));
        assert_eq!(
            fill(&[ANA], &before).map(String::from_utf8),
            Ok(Ok(after.clone()))
        );
        let wide = |text: &str| {
            let text = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
            Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))
        };
        assert_eq!(fill(&[ANA], wide(&before)), Ok(wide(&after)));
    }
    let short = fill(
        &[ANA, "Bo.py"],
        "Nombre,x,Calificación\r\nBo\r\nAna Muñoz,1",
    );
    assert_eq!(
        short.unwrap(),
        "Nombre,x,Calificación\r\nBo,,100\r\nAna Muñoz,1,100".as_bytes()
    );
}

#[test]
fn namesakes_are_told_apart_by_their_ids() {
    let roster = "Id.,Nombre,Calificación\nP 9,Ana Muñoz,\nP 1207,Ana Muñoz,@\n";
    assert_eq!(
        fill(&[ANA], roster.replace('@', "")),
        Ok(roster.replace('@', "100").into())
    );
    let roster = "ID,Username,Calificación\n1,ab12,\n2,AB123,@\n";
    let blackboard = "Lab_ab123_attempt_2026-03-01-10-15-00_s.py";
    assert_eq!(
        fill(&[blackboard], roster.replace('@', "")),
        Ok(roster.replace('@', "100").into())
    );
}

#[test]
fn a_row_in_doubt_gets_no_mark() {
    let canvas = "pazana_5501_880123_s.py";
    for (entries, roster, cause) in [
        (
            &[ANA][..],
            "P,Calificación\nParticipante 11207,\n",
            "Ana Muñoz 1207 has no row",
        ),
        (
            &[ANA],
            "N,Calificación\nAna Muñoz,\nAna Muñoz,\n",
            "several rows: 2, 3",
        ),
        (
            &[ANA],
            "ID,N,Calificación\n1207,Bo,\n5,Ana Muñoz,\n",
            "number of row 2, but the name of row 3",
        ),
        (
            &[ANA],
            "N,Max,Calificación\nBo,1207,\nCy,3,\nDi,3,\n",
            "no row",
        ),
        (
            &[ANA, "Ana Muñoz.py"],
            "N,Calificación\nAna Muñoz,\n",
            "the same row as",
        ),
        (
            &[canvas],
            "Student,ID,SIS User ID,Calificación\nEva,17,5501,\n",
            "pazana 5501 has no row",
        ),
        (
            &[canvas],
            "ID,Student,Calificación\n5501,Paz, Ana,7\n",
            "more fields than the header",
        ),
        (
            &[canvas],
            "ID,Calificación\n5501,\"7\n17,8\n",
            "a quote may be missing",
        ),
        (
            &[canvas],
            "ID;Nota;Máxima\n5501;;\n",
            r#"the columns are "ID", "Nota", "Máxima""#,
        ),
        (
            &[canvas],
            "ID,Calificación,calificación\n5501,,\n",
            "2 columns",
        ),
        (&[canvas], "", "no header"),
    ] {
        let message = fill(entries, roster).unwrap_err();
        assert!(message.contains(cause), "{roster}: {message}");
    }
    let message = fill(&[canvas], b"ID,Calificaci\xf3n\n5501,\n").unwrap_err();
    assert!(message.contains("not in UTF-8"), "{message}");
}

#[test]
fn no_input_is_written_over_or_taken_for_a_student() {
    let roster = "N,M\nBo,\n";
    let folder = class(&["Bo.py"]).with("in.csv", roster);
    for args in [
        "--roster in.csv --column M -o in.csv",
        "--roster in.csv --column M --feedback -",
        "--feedback c/pages.zip",
        "--feedback - --to csv",
    ] {
        let ran = grade(&folder, &Vec::from_iter(args.split(' ')));
        assert!(ran.status == 2 && ran.out.is_empty(), "{args}: {ran:?}");
    }
    assert_eq!(
        (folder.read("in.csv"), folder.names()),
        (roster.into(), vec!["c".into(), "in.csv".into()])
    );
}

#[test]
fn a_zip_names_each_page_as_the_download_did() {
    let folder = class(&[
        ANA,
        "Bo Li_207_assignsubmission_onlinetext/t.html",
        "Bo Li_207_assignsubmission_file/s.py",
        "Cy_9_assignsubmission_file_s.py",
        "ruizeva_LATE_17_text.html",
        "ruizeva_LATE_17_880123_s_1.py",
        "zoe/s.py",
    ]);
    let ran = grade(&folder, &["--feedback", "pages.zip"]);
    let mut zip =
        zip::ZipArchive::new(File::open(folder.path().join("pages.zip")).unwrap()).unwrap();
    let pages = [
        (
            "Ana Muñoz_1207_assignsubmission_file_/feedback.txt",
            "Ana Muñoz",
        ),
        ("Bo Li_207_assignsubmission_file_/feedback.txt", "Bo Li"),
        ("Cy_9_assignsubmission_file_feedback.txt", "Cy"),
        ("ruizeva_LATE_17_880123_feedback.txt", "ruizeva"),
        ("zoe.txt", "zoe"),
    ];
    assert_eq!(zip.len(), pages.len(), "{ran:?}");
    for (name, student) in pages {
        let page = read_to_string(zip.by_name(name).unwrap()).unwrap();
        assert!(page.starts_with(&format!("{student}: score 100")), "{page}");
    }
}

#[test]
fn pages_on_the_screen_take_the_place_of_the_table() {
    let folder = class(&["a.py", "b.py"]);
    let printed = grade(&folder, &["--feedback", "-", "-o", "marks.csv"]).out;
    assert_eq!(grade(&folder, &["--feedback", "-"]).out, printed);
    assert_eq!(folder.names(), ["c", "marks.csv"]);
    grade(&folder, &["--feedback", "pages"]);
    assert_eq!(
        printed,
        ["pages/a.txt", "pages/b.txt"]
            .map(|page| folder.read(page))
            .join("\n\n")
    );
}

#[test]
fn a_wrong_weight_is_refused() {
    for (weights, cause) in [
        ("one_colum=2", "the kinds are one_column"),
        ("counts=2", "the kinds are one_column"),
        ("one_column", "one_column=N"),
        ("one_column=-1", "from 0"),
        ("one_column=0.001", "two decimals"),
        ("one_column=1,one_column=2", "twice"),
        ("one_column=0", "no kind that counts"),
    ] {
        let ran = grade(&class(&["a.py"]), &["--weights", weights]);
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
#[ignore = "needs Node"]
fn weights_count_in_the_mark_and_in_the_choice_of_a_file() {
    let late = sample("class/late.js");
    let without_draws = late.replace("'draw'", "'ongoing'");
    let only_errors = "function gamestate(b) { throw new Error('Impossible board: game should have ended after the game was won'); }";
    let folder = Folder::new()
        .with("c/a/s.js", &late)
        .with("c/b/s.js", without_draws)
        .with("c/c/s.js", only_errors);
    let marks = |weights: &str| {
        let ran = folder.run(
            &format!("grade tictactoe --class c --points 10 --to jsonl --weights {weights}"),
            "",
        );
        Vec::from_iter(
            ran.records()
                .iter()
                .map(|mark| format!("{} {}", mark["score"], mark["points"])),
        )
    };
    assert_eq!(marks("played_after_win=10"), ["50 5", "45 4.5", "0 0"]);
    assert_eq!(
        marks("played_after_win=0,draw=0.5"),
        ["100 10", "95 9.47", "0 0"]
    );
    assert_eq!(marks("played_after_win=0.01")[0], "99 9.99");

    let complete = sample("class/complete.py").replace("\"draw\"", "\"ongoing\"");
    let folder = Folder::new()
        .with("c/a/s.js", late)
        .with("c/a/t.py", complete)
        .with("c/b/none.txt", "");
    for (weights, file) in [("draw=2", "a/s.js"), ("played_after_win=2", "a/t.py")] {
        let ran = folder.run(
            &format!("grade tictactoe --class c --feedback - --weights {weights}"),
            "",
        );
        assert!(
            ran.out.contains(&format!("gamestate, in {file}"))
                && ran.out.contains("counts 2 times"),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_notes_are_printed_beside_a_roster() {
    let folder = class(&["Bo.py"])
        .with(
            "c/Cy.py",
            sample("class/complete.py") + "\nimport nothing\n",
        )
        .with("in.csv", "N,M\nCy,\nBo,\n");
    let ran = folder.run(
        "grade tictactoe --class c --points 2.5 --roster in.csv --column m",
        "",
    );
    assert_eq!((ran.status, &*ran.out), (1, "N,M\nCy,2.5\nBo,0\n"));
    assert!(
        ran.err.contains("note: Bo: ") && ran.err.contains("note: Cy: "),
        "{ran:?}"
    );
}

#[test]
fn a_class_in_which_nobody_can_be_run_fills_no_roster() {
    let folder = class(&["ana/main.c", "bo/main.c"]).with("in.csv", "name,mark\nana,\nbo,\n");
    let ran = folder.run(
        "grade garden --class c --unconfined --roster in.csv --column mark -o out.csv --feedback f.zip",
        "",
    );
    assert!(ran.status == 2 && ran.err.contains("--contest"), "{ran:?}");
    assert_eq!(folder.names(), ["c", "in.csv"]);
}
