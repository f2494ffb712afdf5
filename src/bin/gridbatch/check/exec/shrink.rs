//! Makes a failing case as small as it will go.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gridbatch::Position;
use gridbatch::minefield::Game;

use super::program::{Program, Reply};
use crate::check::answer::Judge;
use crate::check::case::{Case, Cases, field_of};
use crate::check::finding::Finding;
use crate::input::Reading;
use crate::jobs::Job;
use crate::model::notation::{self, Move};
use crate::model::{Script, Sketch, Subject, Word};
use crate::output::json;

const MOST_RUNS: usize = 200;
const LONGEST: Duration = Duration::from_secs(30);

/// A case that did not pass, with what the program made of it.
pub struct Failure {
    question: Vec<u8>,
    correct: Vec<u8>,
    word: Word,
    pub reply: Reply,
    pub finding: Arc<Finding>,
}

impl Failure {
    pub fn new(case: &Case<'_>, reply: Reply, finding: Arc<Finding>) -> Self {
        Self {
            question: case.question.to_vec(),
            correct: case.correct.to_vec(),
            word: case.word,
            reply,
            finding,
        }
    }

    pub fn case(&self) -> Case<'_> {
        let Self {
            question,
            correct,
            word,
            ..
        } = self;
        Case {
            file: "",
            line: 0,
            id: None,
            kept: Vec::new(),
            expected: None,
            word: *word,
            correct,
            question,
        }
    }

    /// Whether a wrong answer from a batch becomes right when the case is run alone.
    pub fn passes_alone(&self, program: &Program, judge: &mut Judge) -> bool {
        let case = self.case();
        matches!(self.reply, Reply::Answer(_))
            && program
                .ask(&case, program.timeout)
                .judged(&case, judge)
                .is_none()
    }

    /// The case as a line of JSON, with its correct result as `expected`.
    pub fn record(&self) -> Vec<u8> {
        let members = &self.question[..self.question.len() - 1];
        [
            members,
            if members.len() > 1 { b"," } else { b"" },
            b"\"expected\":",
            &self.correct,
            b"}\n",
        ]
        .concat()
    }
}

pub fn shrink(
    mut smallest: Failure,
    mut job: impl Job,
    program: &Program,
    judge: &mut Judge,
) -> Failure {
    let Some(subject) = smallest.case().subject() else {
        return smallest;
    };
    let (reading, deadline) = (Reading::plain(job.game()), Instant::now() + LONGEST);
    let (mut tried, mut results) = (HashSet::new(), json::Results::default());
    minimise(subject, |candidate| {
        let (mut record, mut cases) = (Vec::new(), Cases::default());
        json::put_object(&mut record, |members| candidate.describe(members));
        reading.with_record(&record, |record| {
            cases.push(record, &job.run(record), reading.game, &mut results)
        });
        let case = cases.iter().next()?;
        let patience = deadline
            .checked_duration_since(Instant::now())
            .filter(|_| tried.len() < MOST_RUNS)?
            .min(program.timeout);
        let is_worse =
            case.word.is_error() && (!smallest.word.is_error() || case.word == Word::InvalidScript);
        if is_worse || !tried.insert(record) {
            return Some(false);
        }
        let reply = program.ask(&case, patience);
        let is_cut_off = matches!(reply, Reply::Timeout(_)) && patience < program.timeout;
        let same = reply
            .judged(&case, judge)
            .filter(|finding| finding.verdict == smallest.finding.verdict && !is_cut_off);
        Some(
            same.map(|finding| smallest = Failure::new(&case, reply, finding))
                .is_some(),
        )
    });
    smallest
}

/// Removes parts, many at a time at first, for as long as `still_fails` agrees. `None` from it ends the search.
fn minimise(
    mut subject: Subject,
    mut still_fails: impl FnMut(&Subject) -> Option<bool>,
) -> Option<()> {
    let parts: &[Part] = match subject {
        Subject::Board(_) => &[Part::Round, Part::Cell, Part::Pair],
        Subject::Garden(_) => &[Part::Row, Part::Column, Part::Cell],
        Subject::Script(_) => &[
            Part::Move,
            Part::Opening,
            Part::Row,
            Part::Column,
            Part::Cell,
        ],
    };
    loop {
        let mut has_shrunk = false;
        for part in parts {
            let mut block = part.count(&subject);
            while block > 0 {
                // From the end, so that a removal leaves the places of the parts still to try.
                let mut end = part.count(&subject);
                while end > 0 {
                    let start = end.saturating_sub(block);
                    if let Some(candidate) = part.remove(&subject, start..end)
                        && still_fails(&candidate)?
                    {
                        (subject, has_shrunk) = (candidate, true);
                    }
                    end = start.min(part.count(&subject));
                }
                block = if block == 1 { 0 } else { block.div_ceil(2) };
            }
        }
        has_shrunk.then_some(())?;
    }
}

/// What can be removed from a subject.
#[derive(Clone, Copy)]
enum Part {
    Row,
    Column,
    /// A mark, a flower or a mine cell.
    Cell,
    /// The nth X with the nth O, which keeps the turn.
    Round,
    /// Any X with any O.
    Pair,
    Move,
    /// The first moves, which are played into the field and the start.
    Opening,
}

/// The cells of any subject, with 0 for an empty one.
fn cells(subject: &Subject) -> Vec<Vec<u32>> {
    match subject {
        Subject::Board(sketch) | Subject::Garden(sketch) => sketch
            .rows()
            .map(|row| {
                row.iter()
                    .map(|&cell| if cell == b'.' { 0 } else { cell.into() })
                    .collect()
            })
            .collect(),
        Subject::Script(script) => script.field.rows().map(<[u32]>::to_vec).collect(),
    }
}

/// Where the cells that pass a test are.
fn places(cells: &[Vec<u32>], test: impl Fn(u32) -> bool) -> Vec<Position> {
    let all = cells
        .iter()
        .enumerate()
        .flat_map(|(row, cells)| (0..cells.len()).map(move |column| Position::new(row, column)));
    all.filter(|at| test(cells[at.row][at.column])).collect()
}

fn marks(cells: &[Vec<u32>]) -> [Vec<Position>; 2] {
    [b'X', b'O'].map(|mark| places(cells, |cell| cell == u32::from(mark)))
}

impl Part {
    fn count(self, subject: &Subject) -> usize {
        let cells = cells(subject);
        match (self, subject) {
            (Self::Row, _) => cells.len(),
            (Self::Column, _) => cells.first().map_or(0, Vec::len),
            (Self::Cell, _) => places(&cells, |cell| cell != 0).len(),
            (Self::Round, _) => marks(&cells).iter().map(Vec::len).min().unwrap_or(0),
            (Self::Pair, _) => marks(&cells)
                .iter()
                .map(Vec::len)
                .product::<usize>()
                .min(MOST_RUNS),
            (Self::Move | Self::Opening, Subject::Script(script)) => script.moves.len(),
            (Self::Move | Self::Opening, _) => 0,
        }
    }

    /// The subject without some of these parts, if that is a subject.
    fn remove(self, subject: &Subject, range: Range<usize>) -> Option<Subject> {
        let mut cells = cells(subject);
        let mut script = if let Subject::Script(script) = subject {
            script.clone()
        } else {
            Script::default()
        };
        let emptied = match (self, marks(&cells)) {
            (Self::Row | Self::Column, _) if range.len() == self.count(subject) => return None,
            (Self::Row, _) => {
                cells.drain(range.clone());
                close_gap(&mut script, 0, &range);
                Vec::new()
            }
            (Self::Column, _) => {
                cells.iter_mut().for_each(|row| {
                    drop(row.drain(range.start.min(row.len())..range.end.min(row.len())))
                });
                close_gap(&mut script, 1, &range);
                Vec::new()
            }
            (Self::Cell, _) => places(&cells, |cell| cell != 0)[range].to_vec(),
            (Self::Round, [x, o]) => [&x[range.clone()], &o[range]].concat(),
            (Self::Pair, [x, o]) => (range.len() == 1)
                .then(|| vec![x[range.start / o.len()], o[range.start % o.len()]])?,
            (Self::Move, _) => {
                script.moves.drain(range);
                Vec::new()
            }
            (Self::Opening, _) => return play_ahead(script, range.end).map(Subject::Script),
        };
        emptied.iter().for_each(|at| cells[at.row][at.column] = 0);
        let sketch = || {
            let row = |row: &Vec<u32>| {
                row.iter()
                    .map(|&cell| if cell == 0 { b'.' } else { cell as u8 })
                    .collect()
            };
            Sketch::from_rows(&cells.iter().map(row).collect::<Vec<Vec<u8>>>())
        };
        Some(match subject {
            Subject::Board(_) => Subject::Board(sketch()),
            Subject::Garden(_) => Subject::Garden(sketch()),
            Subject::Script(_) => Subject::Script(Script {
                field: field_of(&cells)?,
                ..script
            }),
        })
    }
}

/// Moves the start and the moves along with the rows or columns after a gap. Those inside it go to its near side.
fn close_gap(script: &mut Script, axis: usize, gap: &Range<usize>) {
    let (first, length) = (gap.start as i64, gap.len() as i64);
    let shift = |to: &mut Move| {
        if to[axis] >= first {
            to[axis] = (to[axis] - length).max(first - 1).max(0);
        }
    };
    let mut start = notation::move_to(script.start);
    script.moves.iter_mut().chain([&mut start]).for_each(shift);
    script.start = notation::position(start);
}

fn play_ahead(mut script: Script, moves: usize) -> Option<Script> {
    let mut game = Game::new(&mut script.field, script.start).ok()?;
    script
        .moves
        .drain(..moves)
        .try_for_each(|to| game.step(notation::position(to)).map(drop))
        .ok()?;
    script.start = game.position();
    Some(script)
}
