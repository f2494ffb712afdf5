//! Flower Field, also known as Minesweeper: count the flowers around each empty cell.
//!
//! ```
//! use gridbatch::garden::Garden;
//!
//! let garden = Garden::from_rows(&["·*·*·", "··*··", "··*··", "·····"])?;
//! assert_eq!(garden.annotate(), ["1*3*1", "13*31", "·2*2·", "·111·"]);
//! # Ok::<(), gridbatch::Error>(())
//! ```

mod counts;
mod flowers;
mod metrics;
mod read;

pub use flowers::Garden;
pub use metrics::Metrics;
