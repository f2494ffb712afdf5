//! The engine as a program uses it, which takes no default feature.

use std::io::{self, Cursor, Read};
use std::num::NonZero;

use gridbatch::engine::{
    Annotate, Classify, Deduce, Engine, InputFormat, OutputFormat, Replay, Ruling,
};
use gridbatch::tictactoe::{Mark, Rules, State};
use gridbatch::{ErrorKind, Position, Size};

fn classic() -> Engine<Classify> {
    Engine::new(Classify::default())
}

#[test]
fn answers_come_in_order_on_any_number_of_threads() {
    let boards = ["X........", "O........", "XXXOO...."];
    let record = |number: usize| format!("{number},{}\n", boards[number % 3]);
    let table = String::from("id,grid\n") + &(0..90_000).map(record).collect::<String>();
    let wanted = boards.map(|board| classic().answer(board));
    for threads in [1, 5] {
        let engine = classic()
            .board_field("grid")
            .threads(NonZero::new(threads).unwrap());
        let answers: Vec<_> = engine
            .answers(Cursor::new(table.clone()))
            .map(Result::unwrap)
            .collect();
        assert_eq!(answers.len(), 90_000);
        for (number, answer) in answers.into_iter().enumerate() {
            assert_eq!(
                (answer.line, answer.id),
                (number as u64 + 2, Some(number.to_string()))
            );
            assert_eq!(answer.result, wanted[number % 3]);
        }
    }
}

/// The same record for ever.
struct Endless;

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        b"X../.../...\n".as_slice().read(buffer)
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

#[test]
fn a_run_ends_with_its_reader_its_writer_or_its_caller() {
    let answers: Vec<_> = classic().answers(b"X../.../...\n".chain(Broken)).collect();
    assert!(matches!(&answers[..], [Ok(_), Err(error)] if error.to_string() == "the disk is gone"));
    assert!(
        classic()
            .write(Broken, OutputFormat::Jsonl, io::sink())
            .is_err()
    );

    let full = classic().write(Endless, OutputFormat::Jsonl, &mut [0; 100][..]);
    assert_eq!(full.unwrap_err().kind(), io::ErrorKind::WriteZero);
    assert_eq!(classic().answers(Endless).take(3).count(), 3);
}

#[test]
fn one_record_has_a_typed_result() {
    let rules = Rules::new(Size::new(1, 4), 2).unwrap().with_first(Mark::O);
    assert_eq!(
        Engine::new(Classify::new(rules)).answer("OO.X"),
        Ok(State::Win(Mark::O))
    );
    assert_eq!(
        Engine::new(Annotate::default()).answer("*.\n.."),
        Ok(vec!["*1".into(), "11".into()])
    );
    let deduction = Engine::new(Deduce::with_chances()).answer(r#"{"puzzle":["?1?"],"flowers":1}"#);
    assert_eq!(deduction.unwrap().chance(Position::new(0, 0)), Some(0.5));
    let outcome =
        Engine::new(Replay::default()).answer(r#"{"field":["1.."],"start":[0,1],"moves":[[0,2]]}"#);
    assert_eq!(outcome.unwrap().score, 1);
}

#[test]
fn a_text_that_is_not_one_record_is_refused() {
    for (mut engine, text, cause) in [
        (classic(), "", "no record"),
        (classic(), "X........\nXO.......", "more than one"),
        (
            classic().input_format(InputFormat::Csv),
            "name,age\nana,9",
            "no column",
        ),
    ] {
        let error = engine.answer(text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidRecord && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_answer_is_judged_as_check_judges_a_program() {
    for (board, answer, passes) in [
        ("XXXOO....", "win", true),
        ("XXXOO....", r#"{"state":"win","winner":"O"}"#, false),
        ("X........", r#"{"state":"ongoing","value":"X"}"#, false),
        ("O........", "o_started", true),
        ("O........", "invalid", false),
    ] {
        assert_eq!(
            classic().check(board, answer).unwrap() == Ruling::Pass,
            passes,
            "{answer}"
        );
    }
    assert!(classic().check("{", "win").is_err());
}
