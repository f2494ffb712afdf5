//! Generates the scripts that programs get wrong: sweeping around the wrong cell or on a hit,
//! missing diagonals, wrapping at edges, and playing on after the end.

use crate::games::{Corpus, Seed};
use crate::rules::minefield::{Game, Layout, QUIT, Script};
use crate::rules::{Dice, Error, Move, Position};

/// With its moves, a script takes about this many times the room of its field.
const SIZE_FACTOR: usize = 4;
const MAX_WANDERING_MOVES: usize = 4;
const ALL_NEIGHBOURS: usize = 8;

pub struct Scripts {
    layout: Layout,
}

impl Scripts {
    /// Fails if the mines do not fit.
    pub fn new(layout: Layout) -> Result<Self, Error> {
        layout.place(0, None)?;
        Ok(Self { layout })
    }
}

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

impl Corpus<Script> for Scripts {
    fn make(&self, number: u64, seed: Seed) -> anyhow::Result<Script> {
        let tactics = KINDS[(number % KINDS.len() as u64) as usize];
        Ok(script(self.layout, tactics, seed.dice())?)
    }

    fn cells(&self) -> usize {
        SIZE_FACTOR * self.layout.size.cells()
    }
}

fn script(layout: Layout, tactics: &[Tactic], mut dice: Dice) -> Result<Script, Error> {
    let seed = dice.below(u32::MAX as usize) as u64;
    let field = layout.place(seed, None)?;
    let start = field.draw_start(seed)?;
    let mut mines: Vec<Position> = layout
        .size
        .positions()
        .filter(|&at| field.mine(at).is_some())
        .collect();
    dice.shuffle(&mut mines);

    let mut played_on = field.clone();
    let mut player = Player {
        game: Game::new(&mut played_on, start)?,
        moves: Vec::new(),
        mines,
        dice,
    };
    for &tactic in tactics {
        player.follow(tactic)?;
    }
    Ok(Script {
        field,
        start,
        moves: player.moves,
    })
}

struct Player<'f> {
    game: Game<'f>,
    moves: Vec<Move>,
    /// The mine cells to go for, last first. Some are gone already.
    mines: Vec<Position>,
    dice: Dice,
}

impl Player<'_> {
    fn follow(&mut self, tactic: Tactic) -> Result<(), Error> {
        let size = self.game.field().size();
        match tactic {
            Tactic::Wander => {
                for _ in 0..=self.dice.below(MAX_WANDERING_MOVES) {
                    self.go_anywhere()?;
                }
            }
            Tactic::Sweep => {
                self.approach()?;
                self.go_anywhere()?;
            }
            Tactic::Stand => {
                self.approach()?;
                self.go(self.game.position())?;
            }
            Tactic::Hit => {
                if let Some(mine) = self.target() {
                    self.go(mine)?;
                }
            }
            Tactic::HitAgain => {
                self.approach()?;
                self.follow(Tactic::Hit)?;
                self.go(self.game.position())?;
            }
            Tactic::Skirt => {
                let is_edge = |&at: &Position| size.neighbours(at).count() < ALL_NEIGHBOURS;
                for at in size.positions().filter(is_edge) {
                    self.go(at)?;
                }
            }
            Tactic::SweepAll => self.clear(Tactic::Stand)?,
            Tactic::HitAll => self.clear(Tactic::Hit)?,
            Tactic::Quit => self.moves.push(QUIT),
        }
        Ok(())
    }

    /// Follows a tactic until no mine is left, with a hit wherever it destroys nothing.
    fn clear(&mut self, tactic: Tactic) -> Result<(), Error> {
        while !self.game.is_cleared() {
            let destroyed = self.game.destroyed();
            self.follow(tactic)?;
            if self.game.destroyed() == destroyed {
                self.follow(Tactic::Hit)?;
            }
        }
        Ok(())
    }

    fn target(&mut self) -> Option<Position> {
        let is_gone = |at: &mut Position| self.game.field().mine(*at).is_none();
        while self.mines.pop_if(is_gone).is_some() {}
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
        match beside.get(self.dice.below(beside.len())) {
            Some(&at) => self.go(at),
            None => Ok(()),
        }
    }

    fn go_anywhere(&mut self) -> Result<(), Error> {
        let size = self.game.field().size();
        let to = Position::new(self.dice.below(size.rows), self.dice.below(size.columns));
        self.go(to)
    }

    fn go(&mut self, to: Position) -> Result<(), Error> {
        self.moves.push(Move::from(to));
        self.game.step(to).map(drop)
    }
}
