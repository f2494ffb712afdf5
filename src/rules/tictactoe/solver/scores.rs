//! The score of every grid of a small board, worked out when it is first needed.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::bitboard::{Bitboard, Geometry, Score};
use super::search::{Search, TooHard};
use crate::rules::bits::set_bits;

const MAX_CELLS: u32 = 16;
/// With up to this many free cells, it is quickest to try every move, since the positions on the
/// way are cached too.
const MAX_FREE_CELLS: u32 = 12;

const SCORE_BITS: usize = 2;
const SCORE_MASK: u8 = (1 << SCORE_BITS) - 1;
const SCORES_IN_A_BYTE: usize = u8::BITS as usize / SCORE_BITS;
/// The score that each value of the bits stands for.
const SCORES: [Option<Score>; 4] = [None, Some(Score::Loss), Some(Score::Draw), Some(Score::Win)];

pub struct Scores {
    /// Indexed by the grid as a number in base 3. Threads that race write the same bits, so no lock
    /// is needed.
    scores: Vec<AtomicU8>,
    /// For each set of cells, the base-3 number that has the digit 1 in those cells.
    numbers: Vec<u32>,
}

impl Scores {
    pub fn new(geometry: &Geometry) -> Option<Self> {
        let cells = geometry.cells.count_ones();
        if cells > MAX_CELLS {
            return None;
        }
        let mut numbers = vec![0; 1 << cells];
        for marks in 1..numbers.len() {
            numbers[marks] = 3 * numbers[marks / 2] + marks as u32 % 2;
        }
        // Zeros come from the system untouched, so only the pages that are used cost time.
        let zeros = vec![0; 3usize.pow(cells).div_ceil(SCORES_IN_A_BYTE)];
        let scores = zeros.into_iter().map(AtomicU8::new).collect();
        Some(Self { scores, numbers })
    }

    /// The score of an ongoing game, and the moves that keep it.
    pub fn solve(
        &self,
        position: Bitboard,
        search: &mut Search<'_>,
    ) -> Result<(Score, u64), TooHard> {
        let score = self.score(position, search)?;
        let mut best = 0;
        for cell in set_bits(search.geometry.free(position)) {
            let keeps_score = self.score_of_move(position, cell, search)? == score;
            best |= u64::from(keeps_score) << cell;
        }
        Ok((score, best))
    }

    /// The score of a position in which nobody has a line yet.
    #[inline]
    pub fn score(&self, position: Bitboard, search: &mut Search<'_>) -> Result<Score, TooHard> {
        let number = |marks: u64| self.numbers[marks as usize] as usize;
        let index = number(position.mine) + 2 * number(position.theirs);
        let slot = &self.scores[index / SCORES_IN_A_BYTE];
        let shift = index % SCORES_IN_A_BYTE * SCORE_BITS;
        if let Some(score) = SCORES[usize::from(slot.load(Relaxed) >> shift & SCORE_MASK)] {
            return Ok(score);
        }
        let score = self.work_out(position, search)?;
        slot.fetch_or((score as u8 + 1) << shift, Relaxed);
        Ok(score)
    }

    #[inline(never)]
    fn work_out(&self, position: Bitboard, search: &mut Search<'_>) -> Result<Score, TooHard> {
        let free = search.geometry.free(position);
        if free == 0 {
            return Ok(Score::Draw);
        }
        if free.count_ones() > MAX_FREE_CELLS {
            return search.score(position);
        }
        let mut score = Score::Loss;
        for cell in set_bits(free) {
            score = score.max(self.score_of_move(position, cell, search)?);
            if score == Score::Win {
                break;
            }
        }
        Ok(score)
    }

    #[inline]
    fn score_of_move(
        &self,
        position: Bitboard,
        cell: usize,
        search: &mut Search<'_>,
    ) -> Result<Score, TooHard> {
        if search.geometry.completes_a_line(position, cell) {
            return Ok(Score::Win);
        }
        Ok(self.score(position.after(cell), search)?.for_opponent())
    }
}
