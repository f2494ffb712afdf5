//! Two proofs that a defender can close all of an attacker's open lines. Each may miss a defence.

use crate::rules::bits::{WORD_BITS, set_bits};

/// The theorem of Erdős and Selfridge. Give each line its chance to be completed if every free cell
/// went by the toss of a coin, and let the defender always take the cell whose lines add up to most.
/// The attacker's next move then adds no more than that took away. So a sum below 1 on the defender's
/// turn stays below 1, which a whole line would count for alone.
pub fn are_too_few(lines: &[u64], free: u64, attacker_moves: bool) -> bool {
    const ONE: u64 = 1 << u32::BITS;
    // Rounding up errs on the safe side.
    let chance = |line: &u64| ONE.unbounded_shr((line & free).count_ones()).max(1);
    let sum: u64 = lines.iter().map(chance).sum();
    if sum >= ONE || !attacker_moves {
        return sum < ONE;
    }
    // A move doubles the chances of its lines.
    let mut gains = [0; WORD_BITS];
    for line in lines {
        for cell in set_bits(line & free) {
            gains[cell] += chance(line);
        }
    }
    gains.iter().all(|gain| sum + gain < ONE)
}

/// Whether a greedy search finds pairs of free cells, with no cell in two, such that each line holds
/// a whole pair. The defender answers a move on a pair with its other cell, so no line is completed.
pub fn can_be_paired(lines: &[u64], free: u64, work: &mut u64) -> bool {
    // A pair can serve several lines, but seldom more than three.
    if 2 * lines.len() > 3 * free.count_ones() as usize {
        return false;
    }
    // The cells that are left to each line without a pair.
    let mut unpaired: Vec<u64> = lines.iter().map(|line| line & free).collect();
    while let Some(&shortest) = unpaired.iter().min_by_key(|cells| cells.count_ones()) {
        if shortest.count_ones() < 2 {
            return false;
        }
        *work += 2 * unpaired.len() as u64;
        let pair = own_pair(&unpaired).unwrap_or_else(|| best_pair(shortest, &unpaired, work));
        unpaired.retain_mut(|cells| {
            let holds_pair = *cells & pair == pair;
            *cells &= !pair;
            !holds_pair
        });
    }
    true
}

/// Two cells of one line that no other has, and that therefore cost nothing.
fn own_pair(lines: &[u64]) -> Option<u64> {
    let mut seen = 0;
    let mut shared = 0;
    for cells in lines {
        shared |= seen & cells;
        seen |= cells;
    }
    let mut own_cells = lines.iter().map(|cells| cells & !shared);
    own_cells.find_map(|cells| pairs(cells).next())
}

/// The pair of these cells that serves most lines, and takes least from those that have little to spare.
fn best_pair(cells: u64, lines: &[u64], work: &mut u64) -> u64 {
    let cost = |&pair: &u64| -> i32 {
        *work += lines.len() as u64;
        let cost_to = |line: &u64| match line & pair {
            0 => 0,
            shared if shared == pair => -4,
            _ => match line.count_ones() {
                2 => 100,
                3 => 4,
                4 => 2,
                _ => 1,
            },
        };
        lines.iter().map(cost_to).sum()
    };
    pairs(cells)
        .min_by_key(cost)
        .expect("the line has two cells")
}

fn pairs(cells: u64) -> impl Iterator<Item = u64> {
    set_bits(cells).flat_map(move |first| {
        let later = cells & (u64::MAX << first << 1);
        set_bits(later).map(move |second| 1 << first | 1 << second)
    })
}
