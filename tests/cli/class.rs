//! `grade --class`: who is in it, which file is theirs, and what spoils one student alone.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Folder, Ran, sample};

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // Stored bytes can be damaged where they stand.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in entries {
        if let Some(target) = content.strip_prefix(b"-> ") {
            let target = str::from_utf8(target).unwrap();
            zip.add_symlink(*name, target, options).unwrap();
        } else {
            zip.start_file(*name, options).unwrap();
            zip.write_all(content).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = memchr::memmem::find(&bytes, old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

/// Any one program passes, since the command is gridbatch itself.
fn grade(folder: &Folder, class: &str, args: &[&str]) -> Ran {
    let command = "gridbatch annotate --id {}";
    let start = ["grade", "garden", "--class", class, "--exec", command];
    folder.run_args(&[&start, args].concat(), "")
}

/// For each student, the name, the id, and the file or else the cause.
fn roll(ran: &Ran) -> Vec<String> {
    let line = |record: &Value| {
        let outcome = match record["score"].as_u64() {
            Some(100) => &record["file"],
            _ => &record["error"]["detail"],
        };
        let parts = [&record["student"], &record["student_id"], outcome];
        parts.map(|part| part.as_str().unwrap_or("-")).join("|")
    };
    ran.records().iter().map(line).collect()
}

fn roll_of_zip(class: Vec<u8>) -> Vec<String> {
    let folder = Folder::new().with("class.zip", class);
    let ran = grade(&folder, "class.zip", &["--to", "jsonl"]);
    assert_eq!(folder.names(), ["class.zip"]);
    roll(&ran)
}

#[test]
fn each_platform_names_its_students_in_a_zip_and_in_a_folder() {
    let inner = zip(&[("src\\main.rb", b""), ("__MACOSX/src/._main.rb", b"")]);
    let entries: &[(&str, &[u8])] = &[
        ("Zoe Paz_7_assignsubmission_file_/a.rb", b""),
        (
            "Zoe Paz_7_assignsubmission_onlinetext_/onlinetext.html",
            b"",
        ),
        ("Zoe Paz_8_assignsubmission_file/a.rb", b""),
        ("A\u{301}ngel_9_assignsubmission_file_tema 3.rb", b""),
        ("li_bo_LATE_5502_880124_work.zip", &inner),
        ("li_bo_LATE_5502_880125_shot.png", b""),
        ("mar_5503_text.html", b""),
        ("j.doe/node_modules/x/b.rb", b""),
        ("j.doe/deep/er/a.rb", b""),
        ("kim.lee.rb", b""),
        ("nur_5504_1_a.rb", b""),
        ("nur_5504_2_a.rb", b""),
        (".DS_Store", b""),
    ];
    let wanted = [
        "Ángel|9|Ángel_9_assignsubmission_file_tema 3.rb",
        "j.doe|-|j.doe/deep/er/a.rb",
        "kim.lee|-|kim.lee.rb",
        "li_bo|5502|li_bo_LATE_5502_880124_work.zip/src/main.rb",
        "mar|5503|no file is a program; the files are mar_5503_text.html",
        "nur|5504|nur_5504_1_a.rb",
        "Zoe Paz|7|Zoe Paz_7_assignsubmission_file_/a.rb",
        "Zoe Paz|8|Zoe Paz_8_assignsubmission_file/a.rb",
    ];
    assert_eq!(roll_of_zip(zip(entries)), wanted);

    let add = |folder: Folder, (name, content): &(&str, &[u8])| {
        folder.with(&format!("class/{name}"), content)
    };
    let folder = entries.iter().fold(Folder::new(), add);
    assert_eq!(roll(&grade(&folder, "class", &["--to", "jsonl"])), wanted);
}

#[test]
fn one_folder_around_everyone_is_no_student() {
    let wrapped = zip(&[
        ("all/ana.rb", b""),
        ("all/bo/a.rb", b""),
        ("__MACOSX/all/._ana.rb", b""),
    ]);
    assert_eq!(roll_of_zip(wrapped), ["ana|-|ana.rb", "bo|-|bo/a.rb"]);
    let alone = zip(&[("Ana_1_assignsubmission_file/a.rb", b"")]);
    assert_eq!(
        roll_of_zip(alone),
        ["Ana|1|Ana_1_assignsubmission_file/a.rb"]
    );
}

fn roll_of_folder(names: &[&str]) -> Vec<String> {
    let add = |folder: Folder, name: &&str| folder.with(&format!("class/{name}"), "");
    let folder = names.iter().fold(Folder::new(), add);
    roll(&grade(&folder, "class", &["--to", "jsonl"]))
}

#[test]
fn nobody_is_merged_or_missing() {
    #[rustfmt::skip]
    let downloads: &[(&[&str], &[&str])] = &[
        (&["hw_3_2024_ana.rb", "hw_3_2024_bo.rb"], &["hw_3_2024_ana|-", "hw_3_2024_bo|-"]),
        (&["2024_10_05_ana/a.rb", "2024_11_06_bo/a.rb"], &["2024_10_05_ana|-", "2024_11_06_bo|-"]),
        (&["team_7_5502_880300_a.rb", "pazana_5501_880123_3_tema.rb"], &["pazana|5501", "team_7|5502"]),
        (&["LATE_anon_Ab3xY_1_a.rb", "anon_Ab3xY_2_b.rb", "anon_12345_3_a.rb"], &["anon|12345", "anon|Ab3xY"]),
        (&[".Sari_12_assignsubmission_file/a.rb", "._x_1_assignsubmission_file", "Default group_assignsubmission_file_a.rb"], &[".Sari|12", "Default group|-"]),
        (&["L_3_ana_paz_attempt_2026-03-01-10-15-00_a.rb", "L_3_ana_paz_attempt_2026-03-01-10-15-00.txt", "L_3_bo_paz_attempt_2026-03-02-10-15-00_a.rb"], &["ana_paz|ana_paz", "bo_paz|bo_paz"]),
        (&["all/week 3/ana/a.rb", "all/week 3/bo.rb", "README.txt"], &["ana|-", "bo|-"]),
        (&["all/Ana_1_assignsubmission_file/a.rb"], &["Ana|1"]),
        (&["ana/a.rb", "ana/notes.txt", "bo.pdf"], &["ana|-", "bo|-"]),
    ];
    for (names, wanted) in downloads {
        let roll = roll_of_folder(names);
        let students: Vec<&str> = roll
            .iter()
            .map(|line| line.rsplit_once('|').unwrap().0)
            .collect();
        assert_eq!(students, *wanted);
    }
}

#[test]
fn a_fault_of_the_download_or_of_this_machine_is_nobodys_mark() {
    const METHOD_IN_DIRECTORY: usize = 10;
    const LZMA: u8 = 14;
    let whole = zip(&[("ana.rb", b"intact"), ("bo.rb", b"")]);
    let mut unknown = whole.clone();
    let at = memchr::memmem::find(&unknown, b"PK\x01\x02").unwrap();
    unknown[at + METHOD_IN_DIRECTORY] = LZMA;
    for (class, args, cause) in [
        (
            replaced(whole.clone(), b"intact", b"broken"),
            &[][..],
            "ana.rb cannot be read",
        ),
        (unknown.clone(), &[], "another program"),
        (zip(&[("cy.zip", &unknown)]), &[], "cy.zip/ana.rb"),
        (whole, &["--feedback", "class.zip/pages"], "pages"),
    ] {
        let ran = grade(&Folder::new().with("class.zip", class), "class.zip", args);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{ran:?}"
        );
    }
}

#[test]
fn a_name_in_the_code_page_of_windows_keeps_its_accents() {
    let class = replaced(
        zip(&[("?ngel Mu?oz.rb", b"")]),
        b"?ngel Mu?oz",
        b"\xb5ngel Mu\xa4oz",
    );
    assert_eq!(roll_of_zip(class), ["Ángel Muñoz|-|Ángel Muñoz.rb"]);
}

/// A zip of one entry that says it unpacks to this size.
fn claiming(name: &str, size: u32) -> Vec<u8> {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut bytes = zip(&[(name, b"")]);
    let at = memchr::memmem::find(&bytes, b"PK\x01\x02").unwrap() + SIZE_IN_DIRECTORY;
    bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_bad_entry_spoils_only_its_student() {
    let whole = zip(&[("a.rb", b"intact")]);
    let twice = replaced(
        zip(&[("one.rb", b""), ("two.rb", b"")]),
        b"two.rb",
        b"one.rb",
    );
    let nested = (0..12).fold(whole.clone(), |inner, _| zip(&[("z.zip", &inner)]));
    let class = zip(&[
        ("a.zip", &whole),
        ("b.zip", &whole[..whole.len() / 2]),
        ("c.zip", &replaced(whole.clone(), b"intact", b"broken")),
        ("d.zip", &zip(&[("a.rb", b""), ("../../../evil.rb", b"")])),
        ("e/../a.zip/a.rb", b""),
        ("f/a.rb", b"-> ../a.zip"),
        ("g.zip", &claiming("film.mp4", 300 << 20)),
        ("h.zip", &twice),
        ("i.zip", &nested),
        ("j.zip", &zip(&[])),
        (&format!("k/{}a.rb", "d/".repeat(2020)), b""),
    ]);
    let causes = [
        "a|-|a.zip/a.rb",
        "b|-|b.zip cannot be read",
        "c|-|c.zip/a.rb cannot be read",
        "d|-|d.zip/a.rb",
        "e|-|the name e/../a.zip/a.rb leads out",
        "f|-|f/a.rb is a link",
        "g|-|with g.zip/film.mp4, the files unpack to more than 256 MiB",
        "h|-|h.zip holds two entries of one name",
        "i|-|i.zip/z.zip/",
        "j|-|no file was handed in",
        "k|-|k/d/d/",
    ];
    let roll = roll_of_zip(class);
    assert_eq!(roll.len(), causes.len(), "{roll:?}");
    for (line, cause) in roll.iter().zip(causes) {
        assert!(line.starts_with(cause), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_leads_to_no_classmate() {
    let folder = Folder::new()
        .with("class/ana/a.rb", "")
        .with("class/bo/notes.txt", "");
    std::os::unix::fs::symlink("../ana/a.rb", folder.path().join("class/bo/a.rb")).unwrap();
    let roll = roll(&grade(&folder, "class", &["--to", "jsonl"]));
    assert!(
        roll[0] == "ana|-|ana/a.rb" && roll[1].starts_with("bo|-|bo/a.rb is a link"),
        "{roll:?}"
    );
}

#[test]
fn a_class_that_cannot_be_read_is_nobodys_mark() {
    let folder = Folder::new()
        .with("empty/.DS_Store", "")
        .with("cut.zip", "PK");
    for (class, cause) in [
        ("empty", "no student"),
        ("cut.zip", "whole zip"),
        ("none", "none"),
    ] {
        let ran = grade(&folder, class, &[]);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{ran:?}"
        );
    }
    let ran = folder.run("grade garden clas/*.py", "");
    assert!(ran.status == 2 && ran.err.contains("clas/*.py"), "{ran:?}");
}

#[test]
fn the_sheet_opens_in_a_spreadsheet_and_the_pages_are_no_student_the_next_time() {
    let folder = Folder::new()
        .with("class/=Muñoz_1_assignsubmission_file/a.rb", "")
        .with("class/bo.pdf", "");
    let args = [
        "--points",
        "2.5",
        "-o",
        "marks.csv",
        "--feedback",
        "class/pages",
    ];
    for _ in 0..2 {
        assert_eq!(grade(&folder, "class", &args).status, 1);
        let sheet = folder.read("marks.csv");
        let starts = [
            "\u{feff}student,student_id,file,score,points,passed,",
            "'=Muñoz,1,'=Muñoz_1_assignsubmission_file/a.rb,100,2.5,11,",
            "bo,,bo.pdf,0,0,,",
        ];
        assert_eq!(sheet.lines().count(), starts.len(), "{sheet}");
        assert!(
            sheet
                .lines()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
            "{sheet}"
        );
    }
    let page = folder.read("class/pages/_Muñoz_1.txt");
    assert!(
        page.starts_with("=Muñoz: score 100 of 100\nThat is 2.5 of 2.5 points.\n"),
        "{page}"
    );
    assert!(
        grade(&folder, "class", &["--to", "csv"])
            .out
            .starts_with("student,")
    );
}

#[test]
fn no_output_replaces_what_was_handed_in() {
    let folder = Folder::new()
        .with("class/ana.rb", "hers")
        .with("class/bo.go", "his");
    for file in ["class/ana.rb", "class/bo.go", "class/marks.csv"] {
        let ran = grade(&folder, "class", &["--to", "csv", "-o", file]);
        assert!(
            ran.status == 2 && ran.err.contains("also an input"),
            "{ran:?}"
        );
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn the_file_that_defines_the_function_is_graded_beside_the_others() {
    let right = sample("solutions/garden.py");
    let helper = right.replace("def annotate", "def count");
    let script = sample("solutions/garden.cjs").replace("annotate", "count");
    let folder = Folder::new()
        .with(
            "class/ana_1_10_main.py",
            "from helper import count\ndef annotate(rows): return count(rows)",
        )
        .with("class/ana_1_11_helper.py", &helper)
        .with(
            "class/ana_1_12_test.py",
            "from main import annotate\nannotate([])",
        )
        .with(
            "class/bo/src/a.js",
            "const lib = require('../lib/b.cjs');\nexports.annotate = lib.count ?? lib;",
        )
        .with("class/bo/lib/b.cjs", script)
        .with("class/cy/old.py", &right)
        .with("class/cy/new.py", "def annotate(rows:")
        .with("class/di/work.py", &helper)
        .with("class/di/work.pdf", "")
        .with("class/ed/a.ipynb", "<html>")
        .with("class/fe/a.py", &right)
        .with("class/fe/.ipynb_checkpoints/a-checkpoint.py", &right);
    let ran = folder.run("grade garden --class class --to jsonl", "");
    let wanted = [
        "ana|1|ana_1_10_main.py",
        "bo|-|bo/src/a.js",
        "cy|-|cy/old.py",
        "di|-|no source file defines annotate; the files are work.pdf, work.py",
        "ed|-|a.ipynb is not a notebook in Jupyter's JSON: expected value at line 1 column 1",
        "fe|-|fe/a.py",
    ];
    assert_eq!(roll(&ran), wanted, "{ran:?}");
    assert_eq!(ran.records()[0]["score"], json!(100));
}
