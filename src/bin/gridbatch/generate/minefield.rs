//! Minefield scripts, by the ways that programs get them wrong: sweeping around the wrong cell or
//! on a hit, missing diagonals, wrapping at edges, and playing on after the end.

use std::sync::Arc;

use gridbatch::minefield::{Game, Layout};
use gridbatch::{Error, Position};

use super::Mix;
use crate::args::explain;
use crate::dice::Dice;
use crate::model::notation::{QUIT, move_to};
use crate::model::{Script, Subject};

pub(super) fn mix(layout: Layout) -> anyhow::Result<Arc<dyn Mix>> {
    layout.place(0, None).map_err(explain)?;
    Ok(Arc::new(Scripts(layout)))
}

struct Scripts(Layout);

/// A few moves with one purpose.
#[derive(Clone, Copy)]
enum Tactic {
    Wander,
    /// Go beside a mine, and leave.
    Sweep,
    /// Go beside a mine, and move to the same cell.
    Stand,
    Hit,
    /// Step on a mine from beside one, and then on the same cell again.
    HitAgain,
    /// Walk along the edges, where a sweep may wrap.
    Skirt,
    SweepAll,
    HitAll,
    Quit,
}

const KINDS: [&[Tactic]; 15] = {
    use Tactic::{Hit, HitAgain, HitAll, Quit, Skirt, Stand, Sweep, SweepAll, Wander};
    [
        &[Sweep],
        &[Hit],
        &[Sweep, Hit, Wander, Quit],
        &[SweepAll],
        &[Stand],
        &[HitAgain],
        &[Wander, Wander, Wander],
        &[Skirt],
        &[],
        &[Quit],
        &[Sweep, Quit, Hit, Sweep],
        &[Hit, SweepAll, Wander],
        &[Sweep, Sweep, HitAll],
        &[Hit, Hit, Sweep, Stand, Sweep],
        &[SweepAll, Quit],
    ]
};

impl Mix for Scripts {
    fn make(&self, number: u64, dice: &dyn Fn() -> Dice) -> Subject {
        let tactics = KINDS[(number % KINDS.len() as u64) as usize];
        // The layout was placed once at the start, and every move is inside the field.
        Subject::Script(script(self.0, tactics, dice()).unwrap_or_default())
    }

    fn cells(&self) -> usize {
        4 * self.0.size.cells()
    }
}

fn script(layout: Layout, tactics: &[Tactic], mut dice: Dice) -> Result<Script, Error> {
    let seed = dice.below(u32::MAX as usize) as u64;
    let field = layout.place(seed, None)?;
    let (start, mut scratch) = (field.draw_start(seed)?, field.clone());
    let mut mines: Vec<Position> = layout
        .size
        .positions()
        .filter(|&at| field.mine(at).is_some())
        .collect();
    dice.shuffle(&mut mines);
    let mut player = Player {
        game: Game::new(&mut scratch, start)?,
        moves: Vec::new(),
        mines,
        dice,
    };
    tactics
        .iter()
        .try_for_each(|&tactic| player.follow(tactic))?;
    Ok(Script {
        moves: player.moves,
        field,
        start,
    })
}

struct Player<'f> {
    game: Game<'f>,
    moves: Vec<[i64; 2]>,
    /// The mine cells to go for, last first. Some are gone already.
    mines: Vec<Position>,
    dice: Dice,
}

impl Player<'_> {
    fn follow(&mut self, tactic: Tactic) -> Result<(), Error> {
        let size = self.game.field().size();
        match tactic {
            Tactic::Wander => (0..=self.dice.below(4)).try_for_each(|_| self.go_anywhere())?,
            Tactic::Sweep => {
                self.approach()?;
                self.go_anywhere()?;
            }
            Tactic::Stand => {
                self.approach()?;
                self.go(self.game.position())?;
            }
            Tactic::Hit => self.target().map_or(Ok(()), |mine| self.go(mine))?,
            Tactic::HitAgain => {
                self.approach()?;
                self.follow(Tactic::Hit)?;
                self.go(self.game.position())?;
            }
            Tactic::Skirt => {
                let is_edge = |at: &Position| size.neighbours(*at).count() < 8;
                size.positions()
                    .filter(is_edge)
                    .try_for_each(|at| self.go(at))?;
            }
            Tactic::SweepAll | Tactic::HitAll => {
                while !self.game.is_cleared() {
                    let left = self.game.field().cells_left();
                    if matches!(tactic, Tactic::SweepAll) {
                        self.follow(Tactic::Stand)?;
                    }
                    if self.game.field().cells_left() == left {
                        self.follow(Tactic::Hit)?;
                    }
                }
            }
            Tactic::Quit => self.moves.push(QUIT),
        }
        Ok(())
    }

    fn target(&mut self) -> Option<Position> {
        while self
            .mines
            .pop_if(|&mut at| self.game.field().mine(at).is_none())
            .is_some()
        {}
        self.mines.last().copied()
    }

    /// Goes to an empty cell beside the next mine, if there is one.
    fn approach(&mut self) -> Result<(), Error> {
        let Some(mine) = self.target() else {
            return Ok(());
        };
        let field = self.game.field();
        let beside: Vec<Position> = field
            .size()
            .neighbours(mine)
            .filter(|&at| field.mine(at).is_none())
            .collect();
        beside
            .get(self.dice.below(beside.len()))
            .map_or(Ok(()), |&at| self.go(at))
    }

    fn go_anywhere(&mut self) -> Result<(), Error> {
        let size = self.game.field().size();
        let to = Position::new(self.dice.below(size.rows), self.dice.below(size.columns));
        self.go(to)
    }

    fn go(&mut self, to: Position) -> Result<(), Error> {
        self.moves.push(move_to(to));
        self.game.step(to).map(drop)
    }
}

/// Starts the script with a move just outside the field, on the `turn`th side.
pub(super) fn spoil(script: &mut Script, turn: u64, dice: &mut Dice) {
    let size = script.field.size();
    let [row, column] = [size.rows, size.columns].map(|side| dice.below(side) as i64);
    let outside = [
        [size.rows as i64, column],
        [row, -1],
        [row, size.columns as i64],
        [-1, column],
    ];
    script.moves.insert(0, outside[(turn % 4) as usize]);
}
