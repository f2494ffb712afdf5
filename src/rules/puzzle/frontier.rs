//! The unknown cells that touch a count, in groups and in parts.
//!
//! The cells of a *group* touch the same counts, so only their number of flowers matters. The
//! groups of a *part* are linked by counts, and have none in common with any other part.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::knowledge::{Knowledge, Known};

const UNSEEN: u32 = u32::MAX;

/// A short list without allocation. No cell has more than eight neighbours.
pub type Few = ArrayVec<u32, 8>;

#[derive(Clone, Debug)]
pub struct Count {
    pub cell: usize,
    pub groups: Few,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub cells: Few,
    pub counts: Few,
}

#[derive(Clone, Debug, Default)]
pub struct Frontier {
    pub counts: Vec<Count>,
    pub groups: Vec<Group>,
    /// The counts of each part. The last is as far from the first as any.
    pub parts: Vec<Range<usize>>,
    /// For each cell of the board: its place among the counts or the groups.
    places: Vec<u32>,
}

impl Frontier {
    /// Finds the parts that hold the board's unsettled counts.
    pub fn explore(&mut self, board: &mut Knowledge) {
        self.clear();
        self.places.resize(board.known.len(), UNSEEN);
        for &count in &board.unsettled {
            if board.unknown_around[count] > 0 && self.places[count] == UNSEEN {
                self.explore_part(count, board);
            }
        }
        board.unsettled.clear();
    }

    fn clear(&mut self) {
        for count in self.counts.drain(..) {
            self.places[count.cell] = UNSEEN;
        }
        for cell in self.groups.drain(..).flat_map(|group| group.cells) {
            self.places[cell as usize] = UNSEEN;
        }
        self.parts.clear();
    }

    /// Finds one part, breadth first, with `counts` as the queue.
    fn explore_part(&mut self, first_count: usize, board: &Knowledge) {
        let start = self.place_of_count(first_count) as usize;
        let mut next = start;
        while next < self.counts.len() {
            for cell in board.around(self.counts[next].cell) {
                if board.known[cell] == Known::Nothing && self.places[cell] == UNSEEN {
                    self.add_cell(cell, next, board);
                }
            }
            next += 1;
        }
        self.parts.push(start..next);
    }

    fn place_of_count(&mut self, cell: usize) -> u32 {
        if self.places[cell] == UNSEEN {
            self.places[cell] = self.counts.len() as u32;
            self.counts.push(Count {
                cell,
                groups: Few::new(),
            });
        }
        self.places[cell]
    }

    /// `beside` is one of the counts that the cell touches.
    fn add_cell(&mut self, cell: usize, beside: usize, board: &Knowledge) {
        let mut counts = Few::new();
        for near in board.around(cell) {
            if board.known[near] == Known::Count {
                counts.push(self.place_of_count(near));
            }
        }
        let mut groups = self.counts[beside].groups.iter().copied();
        let alike = groups.find(|&group| self.groups[group as usize].counts == counts);
        let group = alike.unwrap_or_else(|| self.add_group(counts));
        self.groups[group as usize].cells.push(cell as u32);
        self.places[cell] = group;
    }

    fn add_group(&mut self, counts: Few) -> u32 {
        let group = self.groups.len() as u32;
        for &count in &counts {
            self.counts[count as usize].groups.push(group);
        }
        self.groups.push(Group {
            cells: Few::new(),
            counts,
        });
        group
    }

    pub fn cell_count(&self) -> usize {
        self.groups.iter().map(|group| group.cells.len()).sum()
    }

    /// For an unknown cell: its group, unless it touches no count.
    #[inline]
    pub fn group_of(&self, cell: usize) -> Option<usize> {
        Some(self.places[cell])
            .filter(|&place| place != UNSEEN)
            .map(|place| place as usize)
    }
}
