//! The library against plain twins of its rules.

mod garden;
mod minefield;
mod player;
mod puzzle;
mod tictactoe;
mod values;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
