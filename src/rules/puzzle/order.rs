//! The order in which the groups of a part are filled.
//!
//! A count is *open* while some of its groups are filled and some are not. The work can grow
//! exponentially with the number of open counts, so the order keeps that small.

use super::frontier::Frontier;

#[derive(Clone, Debug, Default)]
pub struct Order {
    /// For each count: how many of its groups have no place yet.
    groups_left: Vec<u8>,
    is_placed: Vec<bool>,
    /// The open counts, the oldest first.
    open: Vec<usize>,
    groups: Vec<usize>,
}

impl Order {
    pub fn reset(&mut self, frontier: &Frontier) {
        self.groups_left.clear();
        self.groups_left
            .extend(frontier.counts.iter().map(|count| count.groups.len() as u8));
        self.is_placed.clear();
        self.is_placed.resize(frontier.groups.len(), false);
    }

    /// The groups of the part that this count is in, starting with its own.
    pub fn starting_at(&mut self, first_count: usize, frontier: &Frontier) -> &[usize] {
        self.groups.clear();
        self.open.clear();
        let mut next = Some(first_count);
        while let Some(count) = next {
            self.close(count, frontier);
            self.open.retain(|&count| self.groups_left[count] > 0);
            next = self
                .open
                .iter()
                .copied()
                .min_by_key(|&count| self.groups_left[count]);
        }
        &self.groups
    }

    fn close(&mut self, count: usize, frontier: &Frontier) {
        for &group in &frontier.counts[count].groups {
            let group = group as usize;
            if std::mem::replace(&mut self.is_placed[group], true) {
                continue;
            }
            self.groups.push(group);
            for &other in &frontier.groups[group].counts {
                let other = other as usize;
                if usize::from(self.groups_left[other]) == frontier.counts[other].groups.len() {
                    self.open.push(other);
                }
                self.groups_left[other] -= 1;
            }
        }
    }
}
