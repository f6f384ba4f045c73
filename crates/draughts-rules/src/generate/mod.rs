//! The move generator.
//!
//! It is compiled once for each [kind of board](grid), and reads the rest of a variant's rules from
//! its table. Steps are found [for all men at once](field), and so are
//! [short captures](short). The others are found [by a search](captures).

mod batches;
mod captures;
mod field;
mod grid;
mod perft;
mod short;

use self::captures::Captures;
use self::field::Field;
use self::grid::{Grid, on_grid};
pub(crate) use self::perft::perft;
use crate::board::Found;
use crate::set::Set;
use crate::{Move, MoveList, Position};

impl<G: Grid> Field<'_, G> {
    /// Calls `visit` with each legal move.
    #[inline(always)]
    fn each_move(&self, mut visit: impl FnMut(Found<G::Set>)) {
        let capturers = self.capturers();
        if capturers.is_empty() {
            return self.each_step(visit);
        }
        if self.board.kings.is_empty() && self.first_jumps().are_whole() {
            return self.each_jump(capturers, visit);
        }
        let mut found = Captures::new();
        captures::find(self, capturers, &mut found);
        for &capture in &found {
            visit(capture);
        }
    }

    #[inline(always)]
    fn count(&self) -> u64 {
        let capturers = self.capturers();
        if capturers.is_empty() {
            return self.count_steps();
        }
        if self.board.kings.is_empty() {
            let first = self.first_jumps();
            if first.are_whole() {
                return first.count;
            }
            if let (count, true) = self.count_second_jumps(&first) {
                return count;
            }
        }
        self.count_by_search(capturers)
    }

    #[inline(always)]
    fn count_by_search(&self, capturers: G::Set) -> u64 {
        let mut found = Captures::new();
        captures::find(self, capturers, &mut found);
        found.len() as u64
    }
}

/// Evaluates `$work` with `$field` as the [`Field`] of a position.
macro_rules! on_field {
    ($position:expr, $field:ident => $work:expr) => {{
        let table = $position.variant.table();
        on_grid!(table, G => {
            let board = $position.board.narrowed();
            let $field = Field::<G>::new(table, &board, $position.side);
            $work
        })
    }};
}

pub(crate) fn list(position: &Position, out: &mut MoveList) {
    out.0.clear();
    on_field!(position, field => {
        field.each_move(|found| out.0.push(Move::from_found(position.variant, found)));
    });
}

pub(crate) fn count(position: &Position) -> usize {
    on_field!(position, field => field.count() as usize)
}

/// The [score](crate::rules::Priority) of the legal captures, or `None` in a [tangle](crate::tangle).
pub(crate) fn best_score(position: &Position) -> Option<u32> {
    on_field!(position, field => captures::search(&field, field.capturers(), &mut Captures::new()))
}

pub(crate) fn can_capture(position: &Position) -> bool {
    on_field!(position, field => !field.capturers().is_empty())
}

/// It needs no search, since some capture is legal whenever one can be begun.
pub(crate) fn has_moves(position: &Position) -> bool {
    on_field!(position, field => field.count_steps() > 0 || !field.capturers().is_empty())
}
