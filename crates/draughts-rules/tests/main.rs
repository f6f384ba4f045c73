//! The integration tests, as one program, which builds much faster than one for each file.

mod common;
mod draws;
mod entry;
mod naive;
mod properties;
mod rules;
mod tangles;
mod text;
