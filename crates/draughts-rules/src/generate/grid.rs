//! The four kinds of board that the generator is compiled for, and shifts of whole sets on them.

use crate::rules::Lines;
use crate::set::Set;

pub(crate) trait Grid {
    type Set: Set;

    const LINES: Lines;
    const STEPS: &'static [i8] = Self::LINES.steps();
    const JUMPS: &'static [i8] = Self::LINES.jumps();

    /// The bits on which a step in this direction may land without wrapping round the edge. It may
    /// hold bits that are no squares.
    #[inline(always)]
    fn arrivals(direction: i8) -> Self::Set {
        const FILE_A: u128 = 0x0101_0101_0101_0101;
        match (Self::LINES, direction) {
            (Lines::Turkish, 1) => !Self::Set::narrowed(FILE_A),
            (Lines::Turkish, -1) => !Self::Set::narrowed(FILE_A << 7),
            _ => !Self::Set::EMPTY,
        }
    }

    /// `set` one square further. The result may hold bits that are no squares.
    #[inline(always)]
    fn step(set: Self::Set, direction: i8) -> Self::Set {
        set.shifted(direction.into()) & Self::arrivals(direction)
    }

    /// `set` and all that it reaches in a direction over `empty` squares: a Kogge-Stone fill.
    #[inline(always)]
    fn flood(set: Self::Set, direction: i8, empty: Self::Set) -> Self::Set {
        let doublings = if matches!(Self::LINES, Lines::Turkish) { 3 } else { 4 };
        let mut reached = set;
        let mut open = empty & Self::arrivals(direction);
        for doubling in 0..doublings {
            let distance = i32::from(direction) << doubling;
            reached = reached | (reached.shifted(distance) & open);
            open = open & open.shifted(distance);
        }
        reached
    }

    /// The members of `prey` that have an empty square behind them in this direction.
    #[inline(always)]
    fn exposed(prey: Self::Set, direction: i8, empty: Self::Set) -> Self::Set {
        prey & Self::step(empty, -direction)
    }
}

/// The dark squares of 8×8 or 10×10.
pub(crate) struct Diagonal;

impl Grid for Diagonal {
    type Set = u64;
    const LINES: Lines = Lines::Diagonal;
}

/// The dark squares of 12×12.
pub(crate) struct Wide;

impl Grid for Wide {
    type Set = u128;
    const LINES: Lines = Lines::Diagonal;
}

pub(crate) struct Frisian;

impl Grid for Frisian {
    type Set = u64;
    const LINES: Lines = Lines::Frisian;
}

pub(crate) struct Turkish;

impl Grid for Turkish {
    type Set = u64;
    const LINES: Lines = Lines::Turkish;
}

/// Evaluates `$work` with `$grid` naming the [`Grid`] of a table of rules.
macro_rules! on_grid {
    ($table:expr, $grid:ident => $work:expr) => {{
        use $crate::generate::grid;
        use $crate::rules::Lines;
        match $table.lines {
            Lines::Diagonal if $table.geometry.size > 10 => {
                type $grid = grid::Wide;
                $work
            }
            Lines::Diagonal => {
                type $grid = grid::Diagonal;
                $work
            }
            Lines::Frisian => {
                type $grid = grid::Frisian;
                $work
            }
            Lines::Turkish => {
                type $grid = grid::Turkish;
                $work
            }
        }
    }};
}
pub(super) use on_grid;
