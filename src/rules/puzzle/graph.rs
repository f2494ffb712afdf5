//! All the ways to fill each part, as the paths through a graph.
//!
//! The groups are filled one by one. A node stands for the flowers that the open counts have got
//! so far, since nothing else bears on the rest. An edge puts some flowers into the next group.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::budget::{Budget, too_hard};
use super::frontier::{Frontier, Group};
use super::knowledge::Knowledge;
use super::order::Order;
use crate::rules::Error;

/// The flowers that each open count has got, in a slot of three bits. It never needs eight,
/// or the single-count rules would have settled it.
type CountState = u128;
const SLOT_BITS: u32 = 3;
const SLOT_MASK: CountState = (1 << SLOT_BITS) - 1;
const SLOTS: u32 = CountState::BITS / SLOT_BITS;

const EDGE_COST: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub flowers: u8,
}

/// The edges that fill one group.
#[derive(Clone, Debug)]
pub struct Layer {
    pub group: usize,
    pub cells: usize,
    pub edges: Range<usize>,
}

/// The two nodes that all the paths of a part run between.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub first: usize,
    pub last: usize,
}

/// The fewest and the most flowers on the paths from a node to the end of its part.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub fewest: u32,
    pub most: u32,
}

impl Span {
    const DEAD_END: Self = Self {
        fewest: u32::MAX,
        most: 0,
    };

    #[inline]
    pub fn len(self) -> usize {
        (self.most + 1).saturating_sub(self.fewest) as usize
    }

    #[inline]
    pub fn is_dead_end(self) -> bool {
        self.fewest > self.most
    }
}

/// How far a count has come.
#[derive(Clone, Copy, Debug)]
struct Progress {
    /// The count's cells that have yet to be filled.
    room: i8,
    slot: Option<u32>,
}

/// What one of a group's counts demands of it.
struct Demand {
    cell: usize,
    shift: u32,
    /// The flowers that the count may have got, once the group is filled.
    least: i8,
    most: i8,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// The edges. Each comes after all those that lead to its start.
    pub edges: Vec<Edge>,
    pub layers: Vec<Layer>,
    pub parts: Vec<Part>,
    /// The span of each node.
    pub spans: Vec<Span>,
    progress: Vec<Progress>,
    /// A bit for each slot that an open count has.
    taken_slots: u64,
    /// The states of the nodes of the last layer.
    states: Vec<CountState>,
    /// The edges of the next layer, each with the state that it leads to.
    candidates: Vec<(CountState, Edge)>,
}

impl Graph {
    pub fn build(
        &mut self,
        frontier: &Frontier,
        order: &mut Order,
        board: &Knowledge,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        self.reset(frontier, board);
        order.reset(frontier);
        for counts in &frontier.parts {
            let first = self.spans.len();
            self.states.clear();
            self.add_node(0);
            for &group in order.starting_at(counts.end - 1, frontier) {
                let start = self.edges.len();
                self.fill(&frontier.groups[group], frontier, board, budget)?;
                self.layers.push(Layer {
                    group,
                    cells: frontier.groups[group].cells.len(),
                    edges: start..self.edges.len(),
                });
            }
            // With no count left open, all the states are one.
            let last = self.spans.len() - 1;
            self.spans[last] = Span { fewest: 0, most: 0 };
            self.parts.push(Part { first, last });
        }
        self.find_spans();
        Ok(())
    }

    fn reset(&mut self, frontier: &Frontier, board: &Knowledge) {
        self.edges.clear();
        self.layers.clear();
        self.parts.clear();
        self.spans.clear();
        self.taken_slots = 0;
        self.progress.clear();
        self.progress
            .extend(frontier.counts.iter().map(|count| Progress {
                room: board.unknown_around[count.cell],
                slot: None,
            }));
    }

    fn add_node(&mut self, state: CountState) {
        self.states.push(state);
        self.spans.push(Span::DEAD_END);
    }

    /// Adds the edges that fill a group, and the nodes that they lead to.
    fn fill(
        &mut self,
        group: &Group,
        frontier: &Frontier,
        board: &Knowledge,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let cells = group.cells.len() as i8;
        let mut demands = ArrayVec::<Demand, 8>::new();
        let mut one_flower: CountState = 0;
        let mut closed_bits: CountState = 0;
        let mut closed_slots = 0;
        for &count in &group.counts {
            let cell = frontier.counts[count as usize].cell;
            let slot = self.slot_of(count as usize)?;
            let room = &mut self.progress[count as usize].room;
            *room -= cells;
            let shift = slot * SLOT_BITS;
            let most = board.missing[cell];
            demands.push(Demand {
                cell,
                shift,
                least: most - *room,
                most,
            });
            one_flower |= 1 << shift;
            if *room == 0 {
                closed_bits |= SLOT_MASK << shift;
                closed_slots |= 1 << slot;
            }
        }
        self.taken_slots &= !closed_slots;

        self.candidates.clear();
        let first_node = (self.spans.len() - self.states.len()) as u32;
        for (from, &state) in (first_node..).zip(&self.states) {
            let choices = choices(state, cells, &demands);
            budget.spend(choices.len(), EDGE_COST)?;
            for flowers in choices {
                let next = (state + one_flower * flowers as CountState) & !closed_bits;
                self.candidates.push((
                    next,
                    Edge {
                        from,
                        to: 0,
                        flowers: flowers as u8,
                    },
                ));
            }
        }
        if self.candidates.is_empty() {
            return Err(board.contradiction_at(blocking_count(self.states[0], cells, &demands)));
        }
        self.merge_candidates();
        Ok(())
    }

    fn slot_of(&mut self, count: usize) -> Result<u32, Error> {
        let slot = *self.progress[count]
            .slot
            .get_or_insert(self.taken_slots.trailing_ones());
        self.taken_slots |= 1 << slot;
        if slot < SLOTS {
            Ok(slot)
        } else {
            Err(too_hard())
        }
    }

    /// Makes one node for each different state.
    fn merge_candidates(&mut self) {
        self.candidates.sort_unstable_by_key(|&(state, _)| state);
        self.states.clear();
        for index in 0..self.candidates.len() {
            let (state, edge) = self.candidates[index];
            if self.states.last() != Some(&state) {
                self.add_node(state);
            }
            let to = self.spans.len() as u32 - 1;
            self.edges.push(Edge { to, ..edge });
        }
    }

    fn find_spans(&mut self) {
        for edge in self.edges.iter().rev() {
            let onward = self.spans[edge.to as usize];
            if !onward.is_dead_end() {
                let span = &mut self.spans[edge.from as usize];
                span.fewest = span.fewest.min(onward.fewest + u32::from(edge.flowers));
                span.most = span.most.max(onward.most + u32::from(edge.flowers));
            }
        }
    }

    /// The edges of a layer that lie on a whole path.
    #[inline]
    pub fn live_edges(&self, layer: &Layer) -> impl Iterator<Item = &Edge> {
        let is_live = |edge: &&Edge| !self.spans[edge.to as usize].is_dead_end();
        self.edges[layer.edges.clone()].iter().filter(is_live)
    }

    /// The fewest and the most flowers in all the parts together.
    pub fn span(&self) -> Span {
        let spans = || self.parts.iter().map(|part| self.spans[part.first]);
        Span {
            fewest: spans().map(|span| span.fewest).sum(),
            most: spans().map(|span| span.most).sum(),
        }
    }
}

/// The numbers of flowers that a group of this many `cells` can take.
#[inline]
fn choices(state: CountState, cells: i8, demands: &[Demand]) -> Range<i8> {
    let mut choices = 0..cells + 1;
    for demand in demands {
        let got = (state >> demand.shift & SLOT_MASK) as i8;
        choices.start = choices.start.max(demand.least - got);
        choices.end = choices.end.min(demand.most - got + 1);
    }
    choices
}

/// The cell of a count that rules out some choice, in a state that has none left.
fn blocking_count(state: CountState, cells: i8, demands: &[Demand]) -> usize {
    let all_choices = 0..cells + 1;
    let blocks =
        |demand: &&Demand| choices(state, cells, std::slice::from_ref(demand)) != all_choices;
    demands.iter().find(blocks).unwrap_or(&demands[0]).cell
}
