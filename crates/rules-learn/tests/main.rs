//! The integration tests, as one program, which builds much faster than one for each file.

mod batch;
mod checkpoints;
mod dice;
mod encoders;
mod search;
