//! The engine as a program uses it, which takes no default feature.

use std::io::{self, Cursor, Read};
use std::num::NonZero;

use gridbatch::engine::*;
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

#[test]
fn a_board_has_every_extra() {
    use ClassifyExtra::*;
    let options = ClassifyOptions {
        notation: Notation::Cell1,
        first_from: Some("opener".into()),
        with: vec![Board, Lines, Solve, Canonical, Blunders, Players],
        ..Default::default()
    };
    let mut engine = Engine::with_options(options, InputOptions::default()).unwrap();
    let won = engine
        .answer_in_full(r#"{"opener":"O","moves":"1 4 2 5 3"}"#)
        .unwrap();
    assert_eq!(won.result, Ok(State::Win(Mark::O)));
    let extras = won.extras;
    assert_eq!(extras.board.unwrap(), ["OOO", "XX.", "..."]);
    assert_eq!(
        extras.lines.unwrap(),
        [[0, 1, 2].map(|column| Position::new(0, column))]
    );
    assert!(extras.solution.is_none() && extras.canonical.is_some());
    assert_eq!(extras.blunders.unwrap()[0].number, 2);
    assert_eq!(
        extras
            .players
            .unwrap()
            .map(|player| (player.moves, player.blunders)),
        [(2, 1), (3, 0)]
    );
    assert_eq!(
        classic().answer_in_full("XXXOO....").unwrap().extras,
        Extras::default()
    );
}

#[test]
fn the_other_games_have_their_options_and_extras() {
    let options = AnnotateOptions {
        empty: Some('0'),
        start: Some(Position::new(1, 1)),
        notation: Notation::Pair1,
        with: vec![
            AnnotateExtra::Board,
            AnnotateExtra::Metrics,
            AnnotateExtra::NoGuess,
        ],
    };
    let input = InputOptions {
        axes: true,
        ..Default::default()
    };
    let mut engine = Engine::with_options(options, input).unwrap();
    let Answer { result, extras, .. } = engine.answer_in_full("  a b c\n1 . . *\n2 . . .").unwrap();
    assert_eq!(
        (result.unwrap(), extras.board.unwrap()),
        (
            vec!["01*".to_owned(), "011".into()],
            vec!["..*".to_owned(), "...".into()]
        )
    );
    assert_eq!(
        (extras.metrics.unwrap().bbbv, extras.no_guess),
        (2, Some(false))
    );

    let options = DeduceOptions {
        flowers: Some(UsualTotal::Known(1)),
        with: vec![DeduceExtra::Board, DeduceExtra::Move],
        ..Default::default()
    };
    let mut engine = Engine::with_options(options, InputOptions::default()).unwrap();
    let extras = engine.answer_in_full("1??").unwrap().extras;
    assert_eq!(
        (extras.flowers, extras.next_move),
        (Some(1), Some(Position::new(0, 2)))
    );

    let options = ReplayOptions {
        start: Some(Position::new(0, 1)),
        with: vec![ReplayExtra::Trace, ReplayExtra::Field],
        ..Default::default()
    };
    let mut engine = Engine::with_options(options, InputOptions::default()).unwrap();
    let extras = engine
        .answer_in_full(r#"{"field":["1...2"],"moves":[[0,2]]}"#)
        .unwrap()
        .extras;
    assert_eq!(extras.trace.unwrap()[0].destroyed, [Position::new(0, 0)]);
    assert_eq!(extras.field.unwrap(), [[0, 0, 0, 0, 2]]);
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let usual = ClassifyOptions::default;
    let input = InputOptions::default;
    for (options, input, cause) in [
        (
            ClassifyOptions {
                win: Some(4),
                ..usual()
            },
            input(),
            "--size",
        ),
        (
            ClassifyOptions {
                moves: Some("m".into()),
                ..usual()
            },
            InputOptions {
                board: Some("b".into()),
                ..input()
            },
            "--board",
        ),
        (
            usual(),
            InputOptions {
                delimiter: Some(b'"'),
                ..input()
            },
            "--delimiter",
        ),
        (
            usual(),
            InputOptions {
                symbols: "1=?".parse().ok(),
                ..input()
            },
            "--symbols",
        ),
    ] {
        let error = Engine::with_options(options, input).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(Symbols::new([("1", 'é')]).is_err());
}
