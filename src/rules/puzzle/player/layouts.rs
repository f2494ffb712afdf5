//! Lists the layouts of a puzzle that has few.

use std::ops::RangeInclusive;

use crate::rules::puzzle::Solver;
use crate::rules::puzzle::graph::Edge;

/// A bit for each of the unknown cells, in reading order.
pub type Layout = u128;

/// Layouts that are still being made may come to nothing, so they have a limit of their own.
const MAX_PARTIAL: usize = 1 << 16;

/// The flowers of the groups so far, and the node of the graph that they lead to.
#[derive(Clone, Copy)]
struct Partial {
    layout: Layout,
    node: usize,
}

/// All the layouts of the solver's graph that have the given number of flowers among the unknown
/// `cells`.
pub fn list(solver: &Solver, cells: &[usize], flowers: usize) -> Option<Vec<Layout>> {
    let graph = &solver.graph;
    let mut bits_by_group = vec![Vec::new(); solver.odds.len()];
    for (bit, &cell) in cells.iter().enumerate() {
        bits_by_group[solver.place_of(cell)].push(1 << bit);
    }
    let free_bits = bits_by_group.pop()?;
    let flowers = flowers as u32;
    // The flowers that the later parts and the free cells can take.
    let mut later = graph.span();
    later.most += free_bits.len() as u32;

    let mut partials = vec![Partial { layout: 0, node: 0 }];
    let mut layers = graph.layers.iter();
    for part in &graph.parts {
        later.fewest -= graph.spans[part.first].fewest;
        later.most -= graph.spans[part.first].most;
        for partial in &mut partials {
            partial.node = part.first;
        }
        while partials.first()?.node != part.last {
            let layer = layers.next()?;
            let mut longer = Vec::new();
            for edge in graph.live_edges(layer) {
                let onward = graph.spans[edge.to as usize];
                let Some(most) = flowers.checked_sub(onward.fewest + later.fewest) else {
                    continue;
                };
                let placed = flowers.saturating_sub(onward.most + later.most)..=most;
                follow(
                    edge,
                    &bits_by_group[layer.group],
                    placed,
                    &partials,
                    &mut longer,
                );
                if longer.len() > MAX_PARTIAL {
                    return None;
                }
            }
            partials = longer;
        }
    }

    let mut layouts = Vec::new();
    for Partial { layout, .. } in partials {
        let left = flowers - layout.count_ones();
        choose(&free_bits, left as usize, layout, &mut |layout| {
            layouts.push(layout)
        });
    }
    Some(layouts)
}

/// Takes along an edge the partial layouts at its start that will then have `placed` flowers.
fn follow(
    edge: &Edge,
    bits: &[Layout],
    placed: RangeInclusive<u32>,
    partials: &[Partial],
    longer: &mut Vec<Partial>,
) {
    let node = edge.to as usize;
    for partial in partials
        .iter()
        .filter(|partial| partial.node == edge.from as usize)
    {
        if placed.contains(&(partial.layout.count_ones() + u32::from(edge.flowers))) {
            let mut keep = |layout| longer.push(Partial { layout, node });
            choose(bits, edge.flowers.into(), partial.layout, &mut keep);
        }
    }
}

/// Adds each choice of `count` of the `bits` to a layout.
fn choose(bits: &[Layout], count: usize, layout: Layout, keep: &mut impl FnMut(Layout)) {
    if count == 0 {
        return keep(layout);
    }
    for first in 0..(bits.len() + 1).saturating_sub(count) {
        choose(&bits[first + 1..], count - 1, layout | bits[first], keep);
    }
}
