// The examples use the games.
#![cfg(any(not(doctest), feature = "every-game"))]
// The README links to files. This definition comes first, and so wins in rustdoc.
//! [manual]: guide::search
//! [endgames]: guide::endgames
//!
#![doc = include_str!("../README.md")]
#![doc = include_str!("../guide/cookbook.md")]
#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(feature = "syzygy")]
extern crate std;

mod alpha_beta;
mod arena;
mod bot;
mod evaluator;
mod games;
pub mod guide;
mod history;
mod judgement;
mod monte_carlo;
mod score;
mod solve;
#[cfg(feature = "syzygy")]
mod syzygy;

pub use alpha_beta::{AlphaBeta, Analysis, Budget, Progress};
pub use arena::{Arena, ArenaError};
pub use bot::{Bot, RandomBot};
pub use evaluator::{Evaluator, POINT, Tension};
pub use games::Heuristic;
pub use history::History;
pub use judgement::{Evaluated, Guide, Judgement, Playouts};
pub use monte_carlo::{Candidate, MonteCarlo, Visits};
pub use rules_core;
pub use score::Score;
pub use solve::{LoadTablesError, Solution, Solver, Unsolved, Value};
#[cfg(feature = "syzygy")]
pub use syzygy::{OpenSyzygyError, Probe, ProbeError, Syzygy, Wdl};
