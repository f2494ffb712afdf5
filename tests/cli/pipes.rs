//! Order, slow and closed pipes, and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, binary, gridbatch};

#[test]
fn the_same_bytes_at_any_jobs_and_chunk_size() {
    for (command, options) in [
        ("classify", "--count 3000"),
        ("annotate", "--size 3x33 --count 1200"),
        ("annotate", ""),
        ("replay", ""),
        ("deduce", "--count 200"),
    ] {
        for from in ["jsonl", "text", "csv"] {
            let input = gridbatch(
                &format!("generate {command} {options} --malformed --to {from}"),
                "",
            )
            .out;
            for output in ["", "-H --to csv", "--only error", "--fail-fast --summary"] {
                let run = |how: &str| gridbatch(&format!("{command} {output} {how}"), &input);
                let wanted = run("--jobs 1 --read-size 3 --fast-path off");
                assert_eq!(wanted.status, 1, "{wanted:?}");
                for how in [
                    "--jobs 1",
                    "--jobs 7 --read-size 100",
                    "--jobs 3 --read-size 5000",
                ] {
                    assert!(run(how) == wanted, "{command} from {from} {output} {how}");
                }
            }
        }
    }
}

#[test]
fn a_large_garden_is_written_in_bands_without_seams() {
    let garden = gridbatch("generate garden --size 1500x1000 --count 1 --to text", "").out;
    let rows: Vec<&str> = garden.lines().skip(1).collect();
    let wanted = gridbatch::garden::Garden::from_rows(&rows)
        .unwrap()
        .annotate();
    assert!(gridbatch("annotate", &garden).records()[0]["annotated"] == serde_json::json!(wanted));
}

#[test]
fn a_record_is_answered_as_soon_as_it_ends() {
    for record in [
        "[\"X  \",\"   \",\"   \"]\n",
        "X..\n...\n...\n\n",
        "X..\r...\r...\r\r",
        "[{\"board\":\"X........\"}]",
        "board\nX........\n",
        "X........\n",
        "{\n\"board\":\"X........\"}",
        &("# note\n".repeat(20_000) + "X........\n"),
        &(" \n".repeat(50_000) + "id,board\n1,X........\n"),
    ] {
        let mut child = Command::new(binary())
            .arg("classify")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(record.as_bytes())
            .unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(answers.lines().next()));
        let answer = receiver.recv_timeout(std::time::Duration::from_secs(60));
        assert!(child.wait().unwrap().success());
        assert!(
            answer.unwrap().unwrap().unwrap().contains("ongoing"),
            "{record:?}"
        );
    }
}

#[test]
fn the_other_files_are_read_after_an_unreadable_one() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("folder")).unwrap();
    let ran = folder.run("classify --exit-zero gone folder -", "X........\n");
    assert_eq!((ran.status, ran.gist().as_str()), (2, "1:ongoing"));
    assert!(
        ran.err.lines().count() == 2 && ran.err.contains("gone") && ran.err.contains("folder"),
        "{ran:?}"
    );
}

#[test]
fn wrong_usage_is_refused_before_any_input_and_says_what_would_work() {
    for (args, hint) in [
        ("classify --size 4x4", "--win"),
        ("classify --size 65x3 --win 3", "64x64"),
        ("classify --size 3x3 --win 4", "1 to 3"),
        ("classify --size 5x13 --win 4 --with solve", "64 cells"),
        ("classify --with metrics", "canonical"),
        ("classify --only cleared", "ongoing"),
        ("classify --keep-all --to csv", "--keep A,B"),
        ("classify --symbols 1=Y", "FROM=TO"),
        ("annotate --max-record-size lots", "512M"),
        ("generate tictactoe --all --size 5x5 --win 3", "16 cells"),
        ("generate garden --size 2x2 --flowers 5", "at most 4"),
        ("generate minefield --mines 31", "at most 30"),
        ("play --mines 31", "at most 30"),
        ("check classify --labels yes=maybe", "ongoing"),
        ("check classify --each", "--exec"),
    ] {
        let ran = gridbatch(args, "X........\n");
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(hint),
            "{args}: {ran:?}"
        );
    }
}
