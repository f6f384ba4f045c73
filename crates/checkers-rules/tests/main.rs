//! The integration tests, as one program, which builds much faster than one for each file.

mod common;
mod entry;
mod naive;
mod pdn;
mod properties;
mod rules;
mod text;
