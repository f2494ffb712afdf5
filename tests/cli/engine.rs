//! The library's engine gives what the command gives.

use std::io::Cursor;

use gridbatch::engine::{Annotate, Classify, Deduce, Engine, OutputFormat, Replay, Task};

use crate::support::gridbatch;

fn assert_like_the_command(command: &str, task: impl Task) {
    let engine = Engine::new(task);
    for (name, format) in [
        ("jsonl", OutputFormat::Jsonl),
        ("csv", OutputFormat::Csv),
        ("text", OutputFormat::Text),
    ] {
        let input = gridbatch(&format!("generate {command} --malformed --to {name}"), "").out;
        let mut output = Vec::new();
        let totals = engine
            .write(Cursor::new(input.clone()), format, &mut output)
            .unwrap();
        assert_eq!(
            String::from_utf8(output).unwrap(),
            gridbatch(&format!("{command} --to {name}"), &input).out
        );

        let records = gridbatch(command, &input).records();
        let answers: Vec<_> = engine
            .answers(Cursor::new(input))
            .map(Result::unwrap)
            .collect();
        let errors = answers.iter().filter(|answer| answer.result.is_err());
        assert_eq!(
            (totals.records, answers.len(), totals.errors),
            (100, 100, errors.count() as u64)
        );
        for (answer, record) in answers.iter().zip(records) {
            let code = answer
                .result
                .as_ref()
                .err()
                .map(|error| error.kind().code());
            assert_eq!(
                (Some(answer.line), code),
                (record["line"].as_u64(), record["error"]["code"].as_str())
            );
        }
    }
}

#[test]
fn every_game_in_every_format() {
    assert_like_the_command("classify", Classify::default());
    assert_like_the_command("annotate", Annotate::default());
    assert_like_the_command("deduce", Deduce::default());
    assert_like_the_command("replay", Replay::default());
}
