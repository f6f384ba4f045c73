//! The integration tests, as one program, which builds much faster than one for each file.

mod common;
mod conformance;
mod dice;
mod game;
mod input;
mod perft;
