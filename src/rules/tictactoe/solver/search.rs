//! A depth-first search that answers one question: can the player to move reach a goal?
//!
//! A line is *open* for a player while the opponent has no mark on it. Much here rests on one fact:
//! an extra mark never hurts its owner, who can play as if it were not there. So nobody gains by
//! passing, or by a move that lies on no open line.

use super::bitboard::{Bitboard, Geometry, Score};
use super::blocking;
use super::moves::{self, Threats};
use super::node::{Goal, Node};
use super::transpositions::Transpositions;
use crate::rules::bits::set_bits;

/// The work that a position costs, apart from the work for its lines.
const POSITION_WORK: u64 = 24;
/// Positions with more marks than this seldom meet their rotations or reflections in the same
/// search.
const MAX_SYMMETRIC_MARKS: u32 = 6;

/// The search has reached its work limit.
pub struct TooHard;

/// The state of one search. It starts empty for each record, so that the work does not depend on
/// earlier records.
pub struct Search<'g> {
    pub geometry: &'g Geometry,
    known: Transpositions,
    /// One unit is about one look at a line.
    work_left: u64,
}

impl<'g> Search<'g> {
    pub fn new(geometry: &'g Geometry, limit: u64) -> Self {
        Self {
            geometry,
            known: Transpositions::default(),
            work_left: limit,
        }
    }

    /// The score of an ongoing game, and the moves that keep it.
    pub fn solve(&mut self, position: Bitboard) -> Result<(Score, u64), TooHard> {
        let free = self.geometry.free(position);
        let score = self.score(position)?;
        let opponent_goal = match score {
            Score::Loss => return Ok((score, free)),
            // If even a pass keeps the draw, then every move does.
            Score::Draw if !self.ask(position.after_a_pass(), Goal::Win)? => {
                return Ok((score, free));
            }
            Score::Draw => Goal::Win,
            Score::Win => Goal::AvoidLoss,
        };
        let mut best = 0;
        for cell in set_bits(free) {
            let keeps_score = self.geometry.completes_a_line(position, cell)
                || !self.ask(position.after(cell), opponent_goal)?;
            best |= u64::from(keeps_score) << cell;
        }
        Ok((score, best))
    }

    pub fn score(&mut self, position: Bitboard) -> Result<Score, TooHard> {
        Ok(if self.ask(position, Goal::Win)? {
            Score::Win
        } else if self.ask(position, Goal::AvoidLoss)? {
            Score::Draw
        } else {
            Score::Loss
        })
    }

    fn ask(&mut self, position: Bitboard, goal: Goal) -> Result<bool, TooHard> {
        let lines = &self.geometry.lines;
        let moves_left = self.geometry.free(position).count_ones() as usize;
        let mut room = vec![0; lines.len() * (moves_left + 2)];
        let (my_lines, room) = lines_without(position.theirs, lines, &mut room);
        let (their_lines, room) = lines_without(position.mine, lines, room);
        let node = Node {
            position,
            goal,
            my_lines,
            their_lines,
        };
        self.reaches(node, room)
    }

    /// Whether the player to move reaches the node's goal. `room` is a buffer for the open lines of
    /// deeper positions.
    fn reaches(&mut self, node: Node<'_>, room: &mut [u64]) -> Result<bool, TooHard> {
        let line_count = node.my_lines.len() + node.their_lines.len();
        self.spend(POSITION_WORK + line_count as u64)?;
        let free = self.geometry.free(node.position);
        let mine = Threats::of(node.my_lines, free);
        if mine.wins != 0 {
            return Ok(true);
        }
        // Any move but a block loses at once, and no move blocks two cells.
        let theirs = Threats::of(node.their_lines, free);
        match theirs.wins.count_ones() {
            0 => {}
            1 => return self.move_reaches(node, theirs.wins.trailing_zeros() as usize, room),
            _ => return Ok(false),
        }

        let live = mine.covered | theirs.covered;
        let key = self.key(node.position, live);
        if let Some(known) = self.known.get(key, node.goal) {
            return Ok(known);
        }
        let is_reached = if self.is_attack_hopeless(node, free)? {
            node.goal == Goal::AvoidLoss
        } else {
            let candidates = moves::defences(node, free & live, &mine, &theirs);
            self.any_move_reaches(node, free, candidates, room)?
        };
        self.known.insert(key, node.goal, is_reached);
        Ok(is_reached)
    }

    /// Whether the player who needs a line can be stopped by blocking alone.
    fn is_attack_hopeless(&mut self, node: Node<'_>, free: u64) -> Result<bool, TooHard> {
        if node.goal == Goal::AvoidLoss {
            return Ok(blocking::are_too_few(node.their_lines, free, false));
        }
        if blocking::are_too_few(node.my_lines, free, true) {
            return Ok(true);
        }
        let mut work = 0;
        let is_paired = blocking::can_be_paired(node.my_lines, free, &mut work);
        self.spend(work)?;
        Ok(is_paired)
    }

    fn any_move_reaches(
        &mut self,
        node: Node<'_>,
        free: u64,
        candidates: u64,
        room: &mut [u64],
    ) -> Result<bool, TooHard> {
        let line_count = node.my_lines.len() + node.their_lines.len();
        self.spend(POSITION_WORK + 3 * line_count as u64)?;
        for cell in moves::in_order(node, free, candidates) {
            if self.move_reaches(node, cell, room)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a move reaches the goal. The move must not complete a line.
    fn move_reaches(
        &mut self,
        node: Node<'_>,
        cell: usize,
        room: &mut [u64],
    ) -> Result<bool, TooHard> {
        let (still_open, room) = lines_without(1 << cell, node.their_lines, room);
        let next = Node {
            position: node.position.after(cell),
            goal: node.goal.opposite(),
            my_lines: still_open,
            their_lines: node.my_lines,
        };
        Ok(!self.reaches(next, room)?)
    }

    /// A key that is equal for all positions that play the same.
    ///
    /// A cell on no open line cannot affect the game, whoever holds it, so it is given to both
    /// players. That closes only lines that were closed already.
    fn key(&self, position: Bitboard, live: u64) -> Bitboard {
        let dead = self.geometry.cells & !live;
        let key = Bitboard {
            mine: position.mine | dead,
            theirs: position.theirs | dead,
        };
        if key.taken().count_ones() <= MAX_SYMMETRIC_MARKS {
            self.geometry.least_image(key)
        } else {
            key
        }
    }

    fn spend(&mut self, work: u64) -> Result<(), TooHard> {
        self.work_left = self.work_left.checked_sub(work).ok_or(TooHard)?;
        Ok(())
    }
}

/// Copies the lines that have none of these marks to the start of `room`. Returns them and the rest
/// of `room`.
fn lines_without<'r>(marks: u64, lines: &[u64], room: &'r mut [u64]) -> (&'r [u64], &'r mut [u64]) {
    let mut count = 0;
    for &line in lines {
        room[count] = line;
        count += usize::from(line & marks == 0);
    }
    let (kept, rest) = room.split_at_mut(count);
    (kept, rest)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::Size;
    use crate::rules::tictactoe::Rules;

    /// Tries every move, and notes each ongoing position with its score and best moves.
    fn minimax(
        geometry: &Geometry,
        position: Bitboard,
        solved: &mut HashMap<[u64; 2], (Score, u64)>,
    ) -> Score {
        let free = geometry.free(position);
        if geometry
            .lines
            .iter()
            .any(|line| line & !position.theirs == 0)
        {
            return Score::Loss;
        } else if free == 0 {
            return Score::Draw;
        } else if let Some(&(score, _)) = solved.get(&[position.mine, position.theirs]) {
            return score;
        }
        let scored = |cell| {
            (
                minimax(geometry, position.after(cell), solved).for_opponent(),
                cell,
            )
        };
        let moves: Vec<(Score, usize)> = set_bits(free).map(scored).collect();
        let (score, _) = *moves.iter().max().unwrap();
        let best = moves.iter().filter(|it| it.0 == score).map(|it| 1 << it.1);
        solved.insert([position.mine, position.theirs], (score, best.sum()));
        score
    }

    fn compare_every_position(shapes: &[(usize, usize, usize)]) {
        for &(rows, columns, win) in shapes {
            let geometry = Geometry::new(Rules::new(Size::new(rows, columns), win).unwrap());
            let mut solved = HashMap::new();
            minimax(&geometry, Bitboard { mine: 0, theirs: 0 }, &mut solved);
            // All positions share one search, so that a wrong key would show.
            let mut search = Search::new(&geometry, u64::MAX);
            for ([mine, theirs], solution) in solved {
                let found = search.solve(Bitboard { mine, theirs }).ok();
                assert!(
                    found == Some(solution),
                    "{rows}x{columns}, {win}: {mine:x} {theirs:x}"
                );
            }
        }
    }

    #[test]
    fn every_position_of_the_small_games_is_solved_as_by_minimax() {
        compare_every_position(&[
            (3, 3, 3),
            (3, 3, 2),
            (3, 4, 3),
            (2, 5, 3),
            (1, 10, 3),
            (2, 2, 1),
        ]);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn every_position_of_sixteen_cells_is_solved_as_by_minimax() {
        compare_every_position(&[(4, 4, 4), (4, 4, 3), (3, 5, 3), (3, 5, 4), (2, 8, 3)]);
    }
}
