//! Counts the layouts that have an exact number of flowers, with and without a flower in each cell.
//!
//! A list of weights here has one entry for each number of flowers in a span, starting with the
//! fewest.

use std::ops::{Mul, Range};

use super::budget::Budget;
use super::graph::{Edge, Graph};
use super::weight::Weight;
use crate::rules::Error;

/// The cost of one weight of a node, which is held twice.
const WEIGHT_COST: u64 = 2 * size_of::<Weight>() as u64;
/// The cost of a product, counting the way there and the way back.
const PRODUCT_COST: u64 = 2;

/// The ways to choose `k` among `n` cells of a group, as `WAYS[n][k]`.
const WAYS: [[f64; 9]; 9] = {
    let mut ways = [[0.0; 9]; 9];
    let mut n = 0;
    while n < 9 {
        ways[n][0] = 1.0;
        let mut k = 1;
        while k <= n {
            ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    ways
};

/// The layouts with a flower in a cell, and those without, up to a common factor.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    flower: Weight,
    empty: Weight,
}

impl Odds {
    pub const NONE: Self = Self {
        flower: Weight::ZERO,
        empty: Weight::ZERO,
    };

    /// Adds layouts that have this many `flowers` among some cells that are all alike.
    #[inline]
    pub fn add(&mut self, layouts: Weight, flowers: usize, cells: usize) {
        self.flower += layouts * flowers as f64;
        self.empty += layouts * (cells - flowers) as f64;
    }

    /// Whether the cell is a flower, if all the layouts agree on that.
    pub fn certainty(self) -> Option<bool> {
        (self.flower.is_zero() != self.empty.is_zero()).then(|| self.empty.is_zero())
    }

    pub fn chance(self) -> f64 {
        self.flower.share_beside(self.empty)
    }
}

#[derive(Clone, Debug, Default)]
pub struct LayoutCounter {
    /// Where each node's weights start in the two lists below.
    offsets: Vec<u32>,
    /// The ways to fill the rest of a node's part.
    onward: Vec<Weight>,
    /// The ways to fill all the other cells, so that the total comes out.
    elsewhere: Vec<Weight>,
    /// The layouts, in units of the ways to put the most flowers that they can get into the free cells.
    layouts: Weight,
    most_free_flowers: usize,
}

impl LayoutCounter {
    /// Adds to the odds of each group, and gives those of a free cell, which touches no count.
    /// `None` if no layout has that many flowers.
    pub fn take(
        &mut self,
        graph: &Graph,
        free_cells: usize,
        flowers: usize,
        of_groups: &mut [Odds],
        budget: &mut Budget,
    ) -> Result<Option<Odds>, Error> {
        self.make_room(graph, budget)?;
        self.count_onward(graph, budget)?;
        let parts: Vec<&[Weight]> = graph
            .parts
            .iter()
            .map(|part| &self.onward[self.weights_of(part.first, graph)])
            .collect();
        let product = Product::of(&parts, budget)?;

        let fewest = graph.span().fewest as usize;
        let mut of_free_cell = Odds::NONE;
        let mut free_ways = vec![Weight::ZERO; product.ways.len()];
        let mut binomial = Weight::ONE;
        let mut layouts = Weight::ZERO;
        for (index, &ways) in product.ways.iter().enumerate() {
            let left = flowers.checked_sub(fewest + index);
            let Some(left) = left.filter(|&left| left <= free_cells) else {
                continue;
            };
            free_ways[index] = binomial;
            of_free_cell.add(ways * binomial, left, free_cells);
            layouts += ways * binomial;
            // Only the ratios of these binomials matter.
            binomial = binomial * (left as f64 / (free_cells - left + 1) as f64);
        }
        if layouts.is_zero() {
            return Ok(None);
        }

        let mut shares = Vec::with_capacity(parts.len());
        product.share_out(free_ways, &mut shares);
        for (part, share) in graph.parts.iter().zip(shares) {
            let weights = self.weights_of(part.first, graph);
            self.elsewhere[weights].copy_from_slice(&share);
        }
        self.count_elsewhere(graph, of_groups);
        self.layouts = layouts;
        self.most_free_flowers = free_cells.min(flowers - fewest);
        Ok(Some(of_free_cell))
    }

    /// How many layouts the last census found.
    pub fn layouts(&self, free_cells: usize) -> Weight {
        let factor = |chosen: usize| (free_cells - chosen) as f64 / (chosen + 1) as f64;
        (0..self.most_free_flowers)
            .map(factor)
            .fold(self.layouts, Weight::mul)
    }

    fn make_room(&mut self, graph: &Graph, budget: &mut Budget) -> Result<(), Error> {
        let weights = graph.spans.iter().map(|span| span.len()).sum();
        budget.spend(weights, WEIGHT_COST)?;
        self.offsets.clear();
        let mut offset = 0;
        for span in &graph.spans {
            self.offsets.push(offset);
            offset += span.len() as u32;
        }
        for list in [&mut self.onward, &mut self.elsewhere] {
            list.clear();
            list.resize(weights, Weight::ZERO);
        }
        Ok(())
    }

    fn weights_of(&self, node: usize, graph: &Graph) -> Range<usize> {
        let start = self.offsets[node] as usize;
        start..start + graph.spans[node].len()
    }

    /// For each weight at the end of an edge: where it is, and where it belongs at the start.
    #[inline]
    fn pairs(
        &self,
        edge: &Edge,
        graph: &Graph,
    ) -> impl ExactSizeIterator<Item = (usize, usize)> + use<> {
        let [from, to] = [edge.from, edge.to].map(|node| node as usize);
        let shift = graph.spans[to].fewest + u32::from(edge.flowers) - graph.spans[from].fewest;
        let at_start = (self.offsets[from] + shift) as usize;
        let at_end = self.weights_of(to, graph);
        (at_start..at_start + at_end.len()).zip(at_end)
    }

    fn count_onward(&mut self, graph: &Graph, budget: &mut Budget) -> Result<(), Error> {
        for part in &graph.parts {
            self.onward[self.offsets[part.last] as usize] = Weight::ONE;
        }
        for layer in graph.layers.iter().rev() {
            for edge in graph.live_edges(layer) {
                let ways = WAYS[layer.cells][usize::from(edge.flowers)];
                let pairs = self.pairs(edge, graph);
                budget.spend(pairs.len(), PRODUCT_COST)?;
                for (start, end) in pairs {
                    let onward = self.onward[end] * ways;
                    self.onward[start] += onward;
                }
            }
        }
        Ok(())
    }

    fn count_elsewhere(&mut self, graph: &Graph, of_groups: &mut [Odds]) {
        for layer in &graph.layers {
            for edge in graph.live_edges(layer) {
                let ways = WAYS[layer.cells][usize::from(edge.flowers)];
                let mut layouts = Weight::ZERO;
                for (start, end) in self.pairs(edge, graph) {
                    let elsewhere = self.elsewhere[start] * ways;
                    self.elsewhere[end] += elsewhere;
                    layouts += elsewhere * self.onward[end];
                }
                of_groups[layer.group].add(layouts, edge.flowers.into(), layer.cells);
            }
        }
    }
}

/// The ways to fill some parts together. As a tree of halves, it takes little memory however
/// many parts there are.
struct Product {
    ways: Vec<Weight>,
    halves: Option<Box<[Product; 2]>>,
}

impl Product {
    fn of(parts: &[&[Weight]], budget: &mut Budget) -> Result<Self, Error> {
        if parts.len() < 2 {
            let ways = parts
                .first()
                .map_or(vec![Weight::ONE], |only| only.to_vec());
            return Ok(Self { ways, halves: None });
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let left = Self::of(left, budget)?;
        let right = Self::of(right, budget)?;
        budget.spend(left.ways.len() * right.ways.len(), PRODUCT_COST)?;
        let mut ways = vec![Weight::ZERO; left.ways.len() + right.ways.len() - 1];
        for (shift, &on_the_left) in left.ways.iter().enumerate() {
            for (sum, &on_the_right) in ways[shift..].iter_mut().zip(&right.ways) {
                *sum += on_the_left * on_the_right;
            }
        }
        Ok(Self {
            ways,
            halves: Some(Box::new([left, right])),
        })
    }

    /// From the ways to fill the cells outside these parts, gives those outside each one of them.
    fn share_out(&self, outside: Vec<Weight>, shares: &mut Vec<Vec<Weight>>) {
        let Some([left, right]) = self.halves.as_deref() else {
            return shares.push(outside);
        };
        for (half, other) in [(left, right), (right, left)] {
            let outside_half = |shift: usize| {
                other
                    .ways
                    .iter()
                    .zip(&outside[shift..])
                    .map(|(&a, &b)| a * b)
                    .sum()
            };
            half.share_out((0..half.ways.len()).map(outside_half).collect(), shares);
        }
    }
}
