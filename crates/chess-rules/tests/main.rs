//! The integration tests, as one program, which builds much faster than one for each file.

mod common;
mod databases;
mod engines;
mod entry;
mod everyday;
mod files;
mod mating;
mod naive;
mod properties;
mod rules;
mod stored;
mod text;
mod variants;
