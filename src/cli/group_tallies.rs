//! The counts of `--summary --by`, which the sink takes in the order of the records.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::groups::{GroupNumbers, Grouper, Member};
use crate::pipeline::lock;
use crate::record::Tally;

pub const MAX_GROUPS: usize = 10_000;

pub struct GroupTallies {
    numbers: GroupNumbers,
    /// The tally of each group, by its number. `None` until the group's first record is counted.
    tallies: Vec<Option<Box<Tally>>>,
    /// The numbers of the groups, in the order of their first records.
    order: Vec<usize>,
}

impl GroupTallies {
    /// Empty tallies for the groups that this grouper and its copies find.
    pub fn new(grouper: &Grouper) -> Self {
        Self {
            numbers: Arc::clone(&grouper.numbers),
            tallies: Vec::new(),
            order: Vec::new(),
        }
    }

    pub fn count(&mut self, members: &[Member]) {
        for &(group, word) in members {
            let group = group as usize;
            if self.tallies.len() <= group {
                self.tallies.resize(group + 1, None);
            }
            let tally = self.tallies[group].get_or_insert_with(|| {
                self.order.push(group);
                Box::default()
            });
            tally.count_slot(word);
        }
    }

    pub fn are_too_many(&self) -> bool {
        self.order.len() > MAX_GROUPS
    }

    /// Each group's value as JSON, with its tally, in the order of their first records.
    pub fn groups(&self) -> Vec<(String, &Tally)> {
        let numbers = lock(&self.numbers);
        let by_number = numbers.iter().map(|(json, &group)| (group as usize, json));
        let values: HashMap<usize, &String> = by_number.collect();
        let group = |group: &usize| Some((values[group].clone(), self.tallies[*group].as_deref()?));
        self.order.iter().filter_map(group).collect()
    }
}
