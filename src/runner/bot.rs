//! A program that plays gardens: it gets a position, and answers with the cell to open.

use serde_json::json;

use super::interface::{Protocol, as_line};
use super::program::Program;
use super::reply::Reply;
use super::session::Session;
use crate::games::PLAIN_CALL;
use crate::games::puzzle::syntax::PuzzleText;
use crate::judge::{Question, parse_json};
use crate::record::{Notation, Value, excerpt};
use crate::rules::puzzle::Puzzle;
use crate::rules::{Error, ErrorKind, Move};

const ONE_LINE: &str = "print one line for each position, and anything else on standard error";

#[derive(Clone)]
pub struct Bot {
    session: Session,
    notation: Notation,
    /// The seed for a function's random numbers at its next call.
    seed: Option<u64>,
    /// Why the program cannot play any game.
    pub fatal_fault: Option<String>,
}

impl Bot {
    pub fn new(program: Program, notation: Notation) -> Self {
        Self {
            session: Session::new(program),
            notation,
            seed: None,
            fatal_fault: None,
        }
    }

    /// Seeds the bot, so that a game does not depend on the games that its process played before.
    pub fn begin_game(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    pub fn click(&mut self, puzzle: &Puzzle, flowers: usize) -> Result<Move, Error> {
        let request = self.request(PuzzleText::of(puzzle, Some(flowers)));
        let reply = self.session.ask(&request).map_err(|crash| {
            let cause = self.session.program.failure_to_start(&crash).to_string();
            ErrorKind::CannotRun.because(&*self.fatal_fault.insert(cause))
        })?;
        match &reply {
            Reply::Returned(value) => self.read(Value::Json(value.json.as_bytes()), value.text()),
            Reply::Answer(line) => {
                let click = self.read(Value::Text(line.as_bytes()), line);
                click.inspect_err(|_| self.session.restart())
            }
            Reply::Several(_) => {
                Err(ErrorKind::InvalidMove
                    .because(format!("the bot gave several answers; {ONE_LINE}")))
            }
            _ => Err(ErrorKind::CannotRun.because(self.explain(&reply))),
        }
    }

    fn request(&mut self, position: PuzzleText) -> Vec<u8> {
        let interface = &self.session.program.interface;
        if interface.protocol != Protocol::Call {
            return [Question::Plain(position).to_json(), b"\n".into()].concat();
        }
        let call = json!({"call": PLAIN_CALL, "arguments": [null, position.flowers], "seed": self.seed.take()});
        let call = interface.with_signature(call, Some(&position.rows));
        as_line(&call.expect("a position fits every shape"))
    }

    /// Reads a move: a pair, or an object that has one under `move`, as `deduce --with move` writes
    /// it.
    fn read(&self, answer: Value<'_>, shown: &str) -> Result<Move, Error> {
        let in_object = || {
            let pair = parse_json(answer)?.get("move")?.to_string();
            self.notation.read_pair(Value::Json(pair.as_bytes()))
        };
        let click = self.notation.read_pair(answer).or_else(in_object);
        click.ok_or_else(|| {
            let (shown, wanted) = (excerpt(shown.trim()), self.notation.describe_pair());
            ErrorKind::InvalidMove.because(format!("the bot answered {shown}, not {wanted}"))
        })
    }

    fn explain(&self, reply: &Reply) -> String {
        let is_program = self.session.program.protocol() != Protocol::Call;
        let finding = reply.fault().expect("the reply holds no answer");
        match reply {
            Reply::Crash(crash) if !crash.stderr_tail.is_empty() => {
                format!("{}: {}", finding.cause, crash.cause())
            }
            Reply::Timeout(_) if is_program => format!(
                "{}; a program must flush each answer before it reads on",
                finding.detail
            ),
            Reply::Crash(_) | Reply::Flood => format!("{}: {}", finding.cause, finding.detail),
            _ => finding.detail.clone(),
        }
    }
}
