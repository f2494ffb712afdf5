//! The kinds of moves that `grade` tries, all on the exam's field of 10x10.

use serde_json::json;

use super::conventions::Orientations;
use super::corpus::Scripts;
use super::function::Played;
use super::job::{Extra, Replay, Replayed};
use super::picture::{draw_field, list_moves};
use super::placements;
use crate::games::{
    Case, Corpus, Exercise, Illustration, Job, Rule, Seed, Suite, mix_into, sort_into_kinds,
};
use crate::phrases::{Phrase, Principle};
use crate::record::Palette;
use crate::rules::minefield::{Field, Game, Layout, Orientation, Script};
use crate::rules::{Dice, Move, Position};

const NOTHING_NEAR: Rule = Rule::new("nothing_near", Principle::NothingNear);
const SWEEP: Rule = Rule::new("sweep", Principle::Sweep);
const SWEEP_DIAGONAL: Rule = Rule::new("sweep_diagonal", Principle::SweepDiagonal);
const SWEEP_EDGE: Rule = Rule::new("sweep_edge", Principle::SweepEdge);
const HIT: Rule = Rule::new("hit", Principle::Hit);
const GAME: Rule = Rule::new("game", Principle::Game);

const RULES: [Rule; 6] = [NOTHING_NEAR, SWEEP, SWEEP_DIAGONAL, SWEEP_EDGE, HIT, GAME];

/// The mines on the fields of single moves. A field with one is the easiest to read.
const MINE_COUNTS: [usize; 3] = [1, 5, 12];
/// For each count of mines and each orientation, this many moves leave each cell.
const MOVES_PER_CELL: usize = 4;
/// With this many mines, a cell can have eight around it.
const CROWDED_MINES: usize = 27;
const GAMES: u64 = 60;

impl Exercise for Replay {
    type Options = Option<Orientations>;

    const LEGEND: Phrase = Phrase::DotIsZero;
    const UNTESTED: Option<Phrase> = Some(Phrase::MainProgramUntested);

    fn suite(orientations: Option<Orientations>) -> Suite<Self> {
        // The right points for the wrong cells must not pass.
        let mut job = Replay::default();
        job.add_extra(Extra::Field)
            .expect("a replay takes any extra");
        let mut kinds = sort_into_kinds(&RULES, single_moves().into_iter().chain(games()));
        mix_into(&mut kinds, mixed_moves());
        Suite {
            job,
            kinds,
            second: Some(placements::function(orientations)),
        }
    }

    fn show_call(function: &str, script: &Script) -> Phrase {
        let Position { row, column } = script.start;
        match script.moves[..] {
            [[to_row, to_column]] => {
                format!("{function}(campo, ({row}, {column}), ({to_row}, {to_column}))").into()
            }
            _ => Phrase::CallForEachMove {
                function: function.into(),
            },
        }
    }

    fn picture(script: &Script) -> Vec<Phrase> {
        let field = draw_field(&script.field, Some(script.start), None, Palette::default());
        let lines = field.into_iter().map(Phrase::Verbatim);
        lines.chain([list_moves(&script.moves)]).collect()
    }

    fn right_value(correct: &Replayed<'_>) -> String {
        let Played { points, field } = Played::by_the_rules(correct.script.expect("it was played"));
        json!({"points": points, "field": field.rows().collect::<Vec<_>>()}).to_string()
    }

    fn is_echo(script: &Script, answer: &str) -> bool {
        let is_idle = |Played { points, field }| {
            field == script.field && points.iter().all(|&gained| gained == 0)
        };
        Played::parse(answer).is_some_and(is_idle)
    }

    fn show_value(returned: &str) -> Illustration {
        let Some(Played { points, field }) = Played::parse(returned) else {
            return Illustration::of_text(Played::show_unparsed(returned));
        };
        let points: Vec<String> = points.iter().map(i64::to_string).collect();
        let picture = draw_field(&field, None, None, Palette::default());
        Illustration::new(Phrase::PointsAndField(points.join(", ")), picture)
    }
}

/// The scripts of every kind.
pub fn trials() -> Vec<Script> {
    let cases = single_moves()
        .into_iter()
        .chain(games())
        .chain(mixed_moves());
    cases.map(|(_, case)| case.subject).collect()
}

/// From each cell of crowded fields: a hit on a neighbour, a move that stays in place, and a move to anywhere.
fn mixed_moves() -> Vec<(Rule, Case<Script>)> {
    let mut cases = Vec::new();
    let mut dice = Dice::new(1, 0);
    for orientation in [Orientation::Horizontal, Orientation::Vertical] {
        let layout = Layout {
            mines: CROWDED_MINES,
            orientation,
            ..Layout::default()
        };
        for start in layout.size.positions() {
            let field = place(layout, start, &mut dice);
            let hit = layout
                .size
                .neighbours(start)
                .find(|&at| field.mine(at).is_some());
            let anywhere = layout.size.position(dice.below(layout.size.cells()));
            for to in [start, anywhere].into_iter().chain(hit) {
                let mut needs = rules_of_move(&field, start, to);
                // A move that stays in place comes up only in whole games.
                let rule = if to == start { GAME } else { needs.remove(0) };
                let subject = Script {
                    field: field.clone(),
                    start,
                    moves: vec![Move::from(to)],
                };
                cases.push((rule, Case { subject, needs }));
            }
        }
    }
    cases
}

fn place(layout: Layout, start: Position, dice: &mut Dice) -> Field {
    let seed = dice.below(u32::MAX as usize) as u64;
    layout.place(seed, Some(start)).expect("the mines fit")
}

fn single_moves() -> Vec<(Rule, Case<Script>)> {
    let mut cases = Vec::new();
    let mut dice = Dice::new(0, 0);
    for mines in MINE_COUNTS {
        for orientation in [Orientation::Horizontal, Orientation::Vertical] {
            let layout = Layout {
                mines,
                orientation,
                ..Layout::default()
            };
            for _ in 0..MOVES_PER_CELL {
                let starts = layout.size.positions();
                cases.extend(starts.filter_map(|start| single_move(layout, start, &mut dice)));
            }
        }
    }
    cases
}

/// `None` if the move that is drawn stays in place, or is both a hit and on an edge.
fn single_move(layout: Layout, start: Position, dice: &mut Dice) -> Option<(Rule, Case<Script>)> {
    let field = place(layout, start, dice);
    let to = layout.size.position(dice.below(layout.size.cells()));
    let mut needs = rules_of_move(&field, start, to);
    if to == start || needs.contains(&HIT) && needs.len() > 1 {
        return None;
    }
    let rule = needs.pop()?;
    let subject = Script {
        field,
        start,
        moves: vec![Move::from(to)],
    };
    Some((rule, Case { subject, needs }))
}

/// The rules that a move takes, the most particular one last.
fn rules_of_move(field: &Field, from: Position, to: Position) -> Vec<Rule> {
    let mut field = field.clone();
    let size = field.size();
    let step = Game::new(&mut field, from)
        .and_then(|mut game| game.step(to))
        .expect("the move is legal");
    let is_diagonal = |at: Position| at.row != from.row && at.column != from.column;
    let is_on_edge =
        [0, size.rows - 1].contains(&from.row) || [0, size.columns - 1].contains(&from.column);

    let mut rules = match step.points() {
        _ if step.is_hit() => vec![HIT],
        0 => vec![NOTHING_NEAR],
        _ if step.destroyed().any(is_diagonal) => vec![SWEEP, SWEEP_DIAGONAL],
        _ => vec![SWEEP],
    };
    if is_on_edge {
        rules.push(SWEEP_EDGE);
    }
    rules
}

fn games() -> impl Iterator<Item = (Rule, Case<Script>)> {
    let corpus = Scripts::new(Layout::default()).expect("the mines fit");
    let game = |number| {
        let seed = Seed {
            of_corpus: 0,
            stream: number,
        };
        let mut script = corpus.make(number, seed).expect("the mines fit");
        script
            .moves
            .truncate(Played::by_the_rules(&script).points.len());
        script
    };
    let mut scripts: Vec<Script> = (0..GAMES)
        .map(game)
        .filter(|script| script.moves.len() > 1)
        .collect();
    scripts.sort_by_key(|script| script.moves.len());
    scripts.into_iter().map(|subject| {
        let needs = rules_of_game(&subject);
        (GAME, Case { subject, needs })
    })
}

fn rules_of_game(script: &Script) -> Vec<Rule> {
    let mut field = script.field.clone();
    let mut game = Game::new(&mut field, script.start).expect("the start is empty");
    let mut rules = Vec::new();
    for to in script.moves.iter().copied().map(Position::from) {
        rules.extend(rules_of_move(game.field(), game.position(), to));
        game.step(to).expect("the move is legal");
    }
    RULES
        .into_iter()
        .filter(|rule| rules.contains(rule))
        .collect()
}
