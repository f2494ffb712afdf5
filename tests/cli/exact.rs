//! `check --exact`.

use crate::support::{Folder, gridbatch, reads};

#[test]
fn letter_case_counts_in_every_form_of_answer() {
    let answers = [
        (r#""X""#, "pass"),
        (r#""x""#, "fail"),
        (r#""win""#, "pass"),
        (r#""Win""#, "fail"),
        (r#"{"state":"win","winner":"X"}"#, "pass"),
        (r#"{"state":"win","winner":"x"}"#, "fail"),
    ];
    for (answer, verdict) in answers {
        let record = format!(r#"{{"board":"XXXOO....","expected":{answer}}}"#);
        assert_eq!(
            gridbatch("check tictactoe --to jsonl", &record).gist(),
            "1:pass"
        );
        let exact = gridbatch("check tictactoe --exact --to jsonl", &record);
        assert_eq!(exact.gist(), format!("1:{verdict}"), "{answer}");
    }
    let message = r#"{"board":"O........","expected":{"error":"wrong turn order: o started"}}"#;
    assert_eq!(
        gridbatch("check tictactoe --exact --to jsonl", message).gist(),
        "1:fail"
    );
    let value = r#"{"board":".........","expected":"Draw"}"#;
    assert_eq!(
        gridbatch("check tictactoe --compare value --exact --to jsonl", value).gist(),
        "1:fail"
    );
}

#[test]
fn saved_answers_have_the_empty_cell_of_their_record() {
    let folder = Folder::new().with(
        "answers",
        "[\"*1 \"]\n[\"*10\"]\n[\"*1.\"]\n[\"*1.\"]\n[\"* 1  \"]\n",
    );
    let gardens = "[\"*  \"]\n[\"*  \"]\n[\"*  \"]\n[\"*..\"]\n[\"*  \"]\n";
    let ran = folder.run("check garden --exact --against answers --to jsonl", gardens);
    assert_eq!(ran.gist(), "1:pass 2:fail 3:fail 4:pass 5:fail");
    assert_eq!(
        ran.records()[1]["detail"],
        "the cell at 0,2 is '0', but should be ' '"
    );
}

#[test]
fn a_program_must_give_back_the_empty_cell_that_it_was_sent() {
    let verdict = |options: &[&str], program| {
        let args = [
            &[
                "check", "garden", "--exact", "--to", "jsonl", "--exec", program,
            ],
            options,
        ]
        .concat();
        Folder::new().run_args(&args, "*..\n").gist()
    };
    assert_eq!(verdict(&[], "gridbatch annotate"), "1:pass");
    assert_eq!(verdict(&[], "gridbatch annotate --empty ."), "1:fail");
    assert_eq!(verdict(&["--each"], "gridbatch annotate"), "1:pass");
    assert_eq!(
        verdict(&["--each"], "gridbatch annotate --empty 0"),
        "1:fail"
    );
}

#[test]
fn a_word_under_its_key_may_have_no_spaces_around_it() {
    let record = r#"{"board":"XXX/OO./...","expected":{"state":"win","winner":" X"}}"#;
    reads("check tictactoe --to jsonl", record, "1:pass");
    reads("check tictactoe --exact --to jsonl", record, "1:fail");
}
