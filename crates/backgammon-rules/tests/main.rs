//! The integration tests, as one program, which builds much faster than one for each file.

mod common;
mod entry;
mod mat;
mod mat_pasted;
mod naive;
mod properties;
mod rules;
mod text;
