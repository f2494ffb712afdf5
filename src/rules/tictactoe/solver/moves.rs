//! Which moves the search must try, and in what order.

use std::cmp::Reverse;

use super::node::{Goal, Node};
use crate::rules::bits::{WORD_BITS, set_bits};

/// The threats on one player's open lines.
#[derive(Default)]
pub struct Threats {
    /// All the cells of the lines, free or not.
    pub covered: u64,
    /// The cells that complete a line.
    pub wins: u64,
    /// The cells that leave a line one short, so that the opponent must answer.
    forcing: u64,
    /// The cells that leave several lines one short.
    forks: u64,
}

impl Threats {
    #[inline]
    pub fn of(lines: &[u64], free: u64) -> Self {
        let mut threats = Self::default();
        for line in lines {
            let missing = line & free;
            let but_one = without_lowest(missing);
            let but_two = without_lowest(but_one);
            threats.covered |= line;
            threats.wins |= if but_one == 0 { missing } else { 0 };
            let forcing = if but_two == 0 { missing } else { 0 };
            threats.forks |= threats.forcing & forcing;
            threats.forcing |= forcing;
        }
        threats
    }
}

#[inline]
fn without_lowest(cells: u64) -> u64 {
    cells & cells.wrapping_sub(1)
}

/// The free cells that do not lose to a fork, in a position where neither player can win at once.
///
/// After a fork the opponent has two cells that win, and only one can be blocked. So a move must
/// force an answer, or take the fork's cell, or leave it with fewer than two such cells.
pub fn defences(node: Node<'_>, free: u64, mine: &Threats, theirs: &Threats) -> u64 {
    let mut defences = free;
    for fork in set_bits(theirs.forks).map(|cell| 1 << cell) {
        let lines = node.their_lines.iter().filter(|&line| line & fork != 0);
        let missing = lines.map(|line| line & free & !fork);
        let wins = missing
            .filter(|rest| rest.is_power_of_two())
            .fold(0, |wins, cell| wins | cell);
        defences &= match wins.count_ones() {
            0 | 1 => free,
            2 => mine.forcing | fork | wins,
            _ => mine.forcing | fork,
        };
    }
    defences
}

/// The candidate moves that no other move dominates, with the most promising first.
///
/// A cell dominates another if every open line through the other, of either player, also passes
/// through it. Whoever takes the dominating cell can play on as if the two had changed places,
/// because any line that the other would have given or denied needs both cells.
pub fn in_order(node: Node<'_>, free: u64, candidates: u64) -> impl Iterator<Item = usize> + use<> {
    let mut promise = [0; WORD_BITS];
    // For each cell, the cells that lie on all of its lines.
    let mut companions = [free; WORD_BITS];
    let mut add = |lines: &[u64], weight: Weight| {
        for line in lines {
            let missing = line & free;
            let weight = weight.of_line(missing.count_ones());
            for cell in set_bits(missing) {
                promise[cell] += weight;
                companions[cell] &= missing;
            }
        }
    };
    let [my_weight, their_weight] = Weight::for_goal(node.goal);
    add(node.my_lines, my_weight);
    add(node.their_lines, their_weight);

    let is_outdone = |cell: usize| {
        // If several cells lie on exactly the same lines, only the first is kept.
        let outdoes = |other: usize| other < cell || companions[other] >> cell & 1 == 0;
        set_bits(companions[cell]).any(outdoes)
    };
    let mut moves: Vec<usize> = set_bits(candidates).collect();
    moves.retain(|&cell| !is_outdone(cell));
    moves.sort_by_key(|&cell| Reverse(promise[cell]));
    moves.into_iter()
}

/// How much a line adds to the priority of its free cells. Weights change the time of a search, and
/// never its result.
#[derive(Clone, Copy)]
struct Weight {
    factor: u64,
    /// How often the weight is halved for each cell that the line lacks.
    halvings: u32,
}

impl Weight {
    /// The weights of the player's own lines and of the opponent's, tuned on 6x6 to 8x8. A defender
    /// does best to close many lines, unless it can force an answer.
    fn for_goal(goal: Goal) -> [Self; 2] {
        let weights = match goal {
            Goal::Win => [(4, 2), (1, 2)],
            Goal::AvoidLoss => [(12, 2), (1, 1)],
        };
        weights.map(|(factor, halvings)| Self { factor, halvings })
    }

    #[inline]
    fn of_line(self, missing: u32) -> u64 {
        (self.factor << u32::BITS).unbounded_shr(self.halvings * missing)
    }
}
