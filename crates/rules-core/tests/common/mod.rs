//! Small games for the tests.

pub(crate) mod race;
pub(crate) mod sums;
