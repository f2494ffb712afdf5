//! Programs that read text, built by real compilers. Each mark was given by reading the code.

use serde_json::Value;

use crate::support::{Folder, binary, sample, shell};

/// Grades a class, and compares each student's score, or a part of their error.
#[track_caller]
fn assert_marks(folder: &Folder, options: &[&str], wanted: &[(&str, &str)]) {
    let args = [&["grade"], options, &["--class", "c", "--to", "jsonl"]].concat();
    let ran = folder.run_args(&args, "");
    let records = ran.records();
    assert_eq!(records.len(), wanted.len(), "{ran:?}");
    for (record, (student, mark)) in records.iter().zip(wanted) {
        let is_right = match &record["error"]["detail"] {
            Value::String(detail) => detail.contains(mark) && mark.len() > 3,
            _ => record["score"].as_u64() == mark.parse().ok(),
        };
        assert!(
            record["student"] == *student && is_right,
            "{student}, {mark}: {record}"
        );
    }
}

const CONTEST_RS: &str = r#"
mod count;
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace();
    while let Ok(height @ 1..) = words.next().unwrap().parse() {
        let rows: Vec<&[u8]> = words.by_ref().skip(1).take(height).map(str::as_bytes).collect();
        for y in 0..height {
            println!("{}", (0..rows[0].len()).map(|x| count::cell(&rows, y, x)).collect::<String>());
        }
    }
}"#;
const COUNT_RS: &str = "
pub fn cell(rows: &[&[u8]], y: usize, x: usize) -> char {
    let gen = rows.iter().take(y + 2).skip(y.saturating_sub(1));
    let near = gen.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1)));
    if rows[y][x] == b'*' { '*' } else { char::from(b'0' + near.filter(|&&cell| cell == b'*').count() as u8) }
}";
const CONTEST_JS: &str = "
import fs from 'node:fs';
const words = fs.readFileSync(0, 'utf8').split(/\\s+/).reverse();
for (let height; (height = Number(words.pop())); ) {
  const rows = words.splice(-height - 1).reverse().slice(1);
  const near = (y, x) => rows.slice(Math.max(y - 1, 0), y + 2).flatMap((row) => [...row.slice(Math.max(x - 1, 0), x + 2)]);
  console.log(rows.map((row, y) => row.replace(/\\./g, (_, x) => near(y, x).filter((cell) => cell === '*').length)).join('\\n'));
}";

#[test]
#[ignore = "needs gcc, g++, rustc, Node and confinement"]
fn a_contest_is_graded_in_each_language() {
    let right = sample("courses/contest.c");
    let calls_helper = right
        .replace("#define SIDE 100", "#include \"side.h\"")
        .replace("'0' + counts[y + 1][x + 1]", "digit(counts[y + 1][x + 1])");
    let helper = "/* int main(void) {} */ char digit(int count) { return '0' + count; }";
    let utf16: Vec<u8> = format!("\u{feff}{right}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let folder = Folder::new()
        .with("c/a_helpers/src/main.c", &calls_helper)
        .with("c/a_helpers/src/-digit.c", helper)
        .with(
            "c/a_helpers/include/side.h",
            "#define SIDE 100\nchar digit(int);",
        )
        .with("c/b_drafts/a.c", right.replace("near < 9", "near < 8"))
        .with("c/b_drafts/b.c", "int main( {")
        .with("c/b_drafts/final version.C", &right)
        .with("c/b_drafts/unused.c", "not C at all")
        .with("c/c_utf16.c", utf16)
        .with(
            "c/d_cpp.cc",
            format!("#include <span>\nstd::span<int> unused;\n{right}"),
        )
        .with("c/e_rust/main.rs", CONTEST_RS)
        .with("c/e_rust/count.rs", COUNT_RS)
        .with("c/f_module.js", CONTEST_JS)
        .with(
            "c/g_left_over.c",
            right.replace("memset(counts, 0, sizeof counts);", ""),
        )
        .with("c/h_only_one.c", right.replace("while (scanf", "if (scanf"))
        .with("c/i_short_rows.c", right.replace("SIDE + 1]", "SIDE]"))
        .with(
            "c/j_typos.c",
            right
                .replace("int height,", "int hight,")
                .replace("return 0;", "return 0"),
        )
        .with("c/k_no_main.c", helper)
        .with("c/l_notes.txt", "");
    #[rustfmt::skip]
    assert_marks(&folder, &["garden", "--contest"], &[
        ("a_helpers", "100"), ("b_drafts", "100"), ("c_utf16", "100"), ("d_cpp", "100"), ("e_rust", "100"), ("f_module", "100"),
        ("g_left_over", "25"), ("h_only_one", "0"), ("i_short_rows", "88"),
        ("j_typos", "j_typos.c:12:28: error:"), ("k_no_main", "undefined reference to `main'"), ("l_notes", "no file is a program"),
    ]);
}

#[test]
#[ignore = "needs a JDK and confinement"]
fn java_is_built_whatever_its_files_are_called() {
    let right = sample("courses/Referee.java");
    let caller = "package app;\npublic class Main { static class Unused {} public static void main(String[] a) { rules.Referee.main(a); } }";
    let mut with_accent = right.clone().into_bytes();
    with_accent.extend(b"// a\xf1o\n");
    let folder = Folder::new()
        .with("c/ana_1_880001_tarea 3.java", with_accent)
        .with("c/bo/src/app/Main.java", caller)
        .with(
            "c/bo/src/rules/Referee.java",
            format!("package rules;\n{right}"),
        )
        .with("c/cy.java", right.replace("input.next();", "input.next()"))
        .with("c/di.java", "class Empty {}");
    let without = "ongoing,win_row,win_column,win_diagonal,win_last_move,win_double";
    assert_marks(
        &folder,
        &["tictactoe", "--each", "--without", without],
        &[
            ("ana", "100"),
            ("bo", "100"),
            ("cy", "cy.java:10: error: ';' expected"),
            ("di", "no class has a method main"),
        ],
    );
}

#[test]
#[ignore = "needs gcc and confinement"]
fn twenty_boards_of_a_kind_show_each_missing_line() {
    let lines = ["012", "345", "678", "036", "147", "258", "048", "246"];
    let program = |missing: &str, player: char| {
        let lines = lines.map(|line| format!("{line:?}")).join(",");
        format!(
            "#include <stdio.h>\n#include <string.h>\nchar b[10], *lines[] = {{{lines}}};
            int main(void) {{ scanf(\"%s %s %s\", b, b + 3, b + 6);
                for (int i = 0; i < 8; i++) {{ char *l = lines[i], m = b[l[0] - 48];
                    if (m != '-' && m == b[l[1] - 48] && m == b[l[2] - 48] && (m != '{player}' || strcmp(l, {missing:?}))) return !putchar(m); }}
                puts(strchr(b, '-') ? \"ongoing\" : \"draw\"); }}"
        )
    };
    let mut folder = Folder::new().with("c/right.c", program("", 'X'));
    for (line, player) in lines.iter().flat_map(|line| [(line, 'X'), (line, 'O')]) {
        folder = folder.with(&format!("c/{player}{line}.c"), program(line, player));
    }
    let args = "grade tictactoe --class c --each --cells .=- --without ongoing,draw,win_last_move,win_double --to jsonl";
    for record in folder.run(args, "").records() {
        let wanted = if record["student"] == "right" {
            100
        } else {
            67
        };
        assert_eq!(record["score"], wanted, "{record}");
    }
}

#[test]
#[ignore = "needs gcc and confinement"]
fn a_compiler_is_confined_and_what_it_leaves_leads_nowhere() {
    let right = sample("courses/contest.c");
    let folder = Folder::new().with("key.h", &right);
    let key = folder.path().join("key.h");
    let folder = folder
        .with("c/ana.c", &right)
        .with("c/bo.c", format!("#include {key:?}\n"));
    let wanted = [("ana", "100"), ("bo", "Permission denied")];
    assert_marks(&folder, &["garden", "--contest"], &wanted);
    assert_marks(
        &folder,
        &[
            "garden",
            "--contest",
            "--build",
            "gcc {} -o p",
            "--exec",
            "./p",
        ],
        &wanted,
    );

    let script = format!("ln -s {key:?} link; test -L link\n");
    let folder = Folder::new()
        .with("c/ana.sh", script)
        .with("c/bo.sh", "sleep 100");
    let options = [
        "garden",
        "--each",
        "--time-limit",
        "2",
        "--build",
        "sh {}",
        "--exec",
        "test -L link || exit 127",
    ];
    assert_marks(
        &folder,
        &options,
        &[("ana", "exit status: 127"), ("bo", "did not end in 2s")],
    );
}

#[test]
#[ignore = "needs gcc"]
fn an_unconfined_build_leaves_the_users_folder_alone() {
    let folder = Folder::new()
        .with("c/ana.c", sample("courses/contest.c"))
        .with("c/bo.c", "int main(void) {}");
    let wanted = [("ana", "100"), ("bo", "0")];
    assert_marks(&folder, &["garden", "--contest", "--unconfined"], &wanted);
    assert_marks(
        &folder,
        &[
            "garden",
            "--contest",
            "--unconfined",
            "--build",
            "gcc {}",
            "--exec",
            "./a.out",
        ],
        &wanted,
    );
    assert_eq!(folder.names(), ["c"]);
}

#[test]
fn a_missing_or_broken_compiler_is_nobodys_mark() {
    let grade = format!(
        "PATH=$PWD/bin {:?} grade garden a.c --contest --unconfined",
        binary()
    );
    let missing = shell(&format!("touch a.c; {grade}"), "");
    assert!(
        missing.status == 2 && missing.err.contains("C needs gcc"),
        "{missing:?}"
    );
    let broken = shell(
        &format!("touch a.c; mkdir bin; ln -s $(type -P false) bin/gcc; {grade}"),
        "",
    );
    assert!(
        broken.status == 2 && broken.err.contains("empty C program"),
        "{broken:?}"
    );
}

#[test]
fn a_program_without_its_option_is_told_of_it() {
    let folder = Folder::new().with("c/ana.c", "").with("c/bo/Main.java", "");
    assert_marks(
        &folder,
        &["garden"],
        &[
            ("ana", "--each or --contest"),
            ("bo", "--each or --contest"),
        ],
    );
}

#[test]
fn a_contest_gets_its_boards_as_the_manual_says() {
    let sent = |game: &str, records: &str| {
        shell(
            &format!("gridbatch check {game} --contest --exec 'cat >> sent' > /dev/null; cat sent"),
            records,
        )
        .out
    };
    assert!(
        sent("tictactoe", "X........\nXO.......\n")
            .starts_with("2\nX..\n...\n...\n\nXO.\n...\n...\n1\n")
    );
    assert!(sent("garden", "[\"* \",\"  \"]\n[\"*\"]\n").starts_with("2 2\n*.\n..\n1 1\n*\n0 0\n"));
    let without_cells = shell(
        "gridbatch check garden --contest --exec cat --to jsonl",
        "[]\n",
    );
    assert_eq!(without_cells.gist(), "1:error");
}
