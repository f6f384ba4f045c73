//! Workloads that the criterion benches and the `versus` program share.

pub mod backgammon;
pub mod chess;
pub mod halma;
