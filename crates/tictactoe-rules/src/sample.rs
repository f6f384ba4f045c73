//! Positions of every phase, for tests.
