//! The files that gridbatch writes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, Ran, binary, command, gridbatch};

const BOARDS: &str = "X........\nO........\n";

fn folder_with_old_output() -> Folder {
    Folder::new().with("in", BOARDS).with("out", "old")
}

#[test]
fn an_output_file_appears_whole_or_not_at_all() {
    let results = gridbatch("classify", BOARDS).out;
    for (args, status, content) in [
        ("classify in -o out", 1, results.as_str()),
        ("classify in --fail-fast -o out", 1, "old"),
        ("classify in gone -o out", 2, "old"),
        ("classify out -o ./out", 2, "old"),
        ("check classify in --against out -o out", 2, "old"),
    ] {
        let folder = folder_with_old_output();
        assert_eq!(
            (folder.run(args, "").status, folder.read("out").as_str()),
            (status, content),
            "{args}"
        );
        assert_eq!(folder.names(), ["in", "out"], "{args}");
    }
}

#[test]
fn an_input_is_refused_as_the_output_under_any_name() {
    let folder = folder_with_old_output();
    let out = folder.path().join("out");
    fs::hard_link(&out, folder.path().join("same")).unwrap();
    assert_eq!(folder.run("classify same -o out", "").status, 2);

    let status = |command: &mut Command| {
        command
            .current_dir(folder.path())
            .output()
            .unwrap()
            .status
            .code()
    };
    let appended = File::options().append(true).open(&out).unwrap();
    assert_eq!(
        status(
            Command::new(binary())
                .args(["classify", "-o", "out"])
                .stdin(File::open(&out).unwrap())
        ),
        Some(2)
    );
    assert_eq!(
        status(
            Command::new(binary())
                .args(["classify", "out"])
                .stdout(appended)
        ),
        Some(2)
    );
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn a_folder_is_no_output() {
    let folder = folder_with_old_output();
    fs::create_dir(folder.path().join("made")).unwrap();
    for name in ["new/", "new/.", "made", "out/", "gone/out"] {
        let ran = folder.run(&format!("classify in -o {name}"), "");
        assert!(ran.status == 2 && ran.err.contains(name), "{ran:?}");
        assert_eq!(folder.names(), ["in", "made", "out"], "{name}");
    }
}

#[test]
fn the_longest_name_can_be_written_and_a_longer_one_is_refused() {
    let folder = Folder::new();
    assert_eq!(
        folder
            .run(&format!("generate garden -o {}", "n".repeat(256)), "")
            .status,
        2
    );
    assert_eq!(
        folder
            .run(&format!("generate garden -o {}", "n".repeat(255)), "")
            .status,
        0
    );
    assert_eq!(folder.names(), ["n".repeat(255)]);
}

#[test]
fn a_device_is_written_directly() {
    let device = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let folder = Folder::new();
    assert_eq!(
        folder
            .run(&format!("generate garden -o {device}"), "")
            .status,
        0
    );
    assert!(folder.names().is_empty());
}

fn decompressed(folder: &Folder, name: &str) -> String {
    let file = File::open(folder.path().join(name)).unwrap();
    let mut text = String::new();
    if name.ends_with("zst") {
        zstd::Decoder::new(file)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
    } else {
        flate2::read::MultiGzDecoder::new(file)
            .read_to_string(&mut text)
            .unwrap();
    }
    text
}

#[test]
fn every_file_is_compressed_as_its_name_says() {
    for (args, input, name) in [
        ("generate garden --count 3000 -o", "", "corpus"),
        ("classify -o", BOARDS, "results.csv"),
        ("classify -o", "", "nothing"),
        ("check classify --to junit -o", BOARDS, "report"),
        ("play --seed 1 --record", "3,3\n4,4\n", "game"),
    ] {
        let folder = Folder::new();
        for ending in ["", ".GZ", ".zst"] {
            folder.run(&format!("{args} {name}{ending}"), input);
        }
        assert_eq!(
            decompressed(&folder, &format!("{name}.GZ")),
            folder.read(name),
            "{args}"
        );
        assert_eq!(
            decompressed(&folder, &format!("{name}.zst")),
            folder.read(name),
            "{args}"
        );
    }
    let folder = Folder::new();
    let mut check = command("check classify --counterexample case.gz --exec");
    Ran::of(
        check.arg("echo draw").current_dir(folder.path()),
        ".........\n",
    );
    assert!(decompressed(&folder, "case.gz").contains("\"expected\":{\"state\":\"ongoing\""));
}

#[test]
fn a_game_that_is_killed_keeps_its_moves() {
    for name in ["game", "game.gz", "game.zst"] {
        let folder = Folder::new();
        let mut play = Command::new(binary());
        play.args(["play", "--seed", "1", "--record", name])
            .current_dir(folder.path());
        let mut game = play
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        game.stdin
            .as_mut()
            .unwrap()
            .write_all(b"3,3\n4,4\n")
            .unwrap();
        let mut screen = BufReader::new(game.stdout.take().unwrap()).lines();
        assert!(screen.any(|line| line.unwrap().starts_with("Moved to 4,4")));
        game.kill().unwrap();
        game.wait().unwrap();
        let end = folder
            .run(&format!("replay {name}"), "")
            .records()
            .remove(0);
        assert_eq!(
            (&end["outcome"], &end["moves_played"]),
            (&"unfinished".into(), &2.into()),
            "{name}"
        );
    }
}
