//! The calls that test another generator find each classic fault, and pass a right generator.
//!
//! The faults of chess are with the tests of `rules perft chess --engine`.

mod backgammon;
mod draughts;
mod others;

/// Declares the faults of a toy generator, and `BUGS`, which lists them.
macro_rules! bugs {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Bug {
            $($name,)*
        }

        const BUGS: &[Bug] = &[$(Bug::$name,)*];
    };
}
use bugs;
