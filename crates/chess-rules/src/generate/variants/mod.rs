//! Legal moves in the variants.
//!
//! King of the Hill and Three-check have the moves of standard chess. The others give the standard
//! [`Plan`](super::plan::Plan) their own idea of the king's safety, and add the moves that it does not know.

mod output;
mod perft;
mod rules;

use output::{Counter, Lister};
pub(crate) use perft::perft;
pub(crate) use rules::antichess_capturers;

use super::kernel::{Job, Kernel};
use super::portable::Portable;
use crate::board::Board;
use crate::variant::MoveList;
use crate::variant::board::VariantBoard;

/// Whether the standard generator and its list serve.
const fn has_standard_moves(board: &VariantBoard) -> bool {
    board.extras.variant.has_standard_moves() && !board.extras.is_crowded
}

struct Count<'a>(&'a VariantBoard);

impl Job for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let mut counter = Counter::new(kernel);
        rules::each_move(kernel, self.0, &mut counter);
        counter.total()
    }
}

pub(crate) fn count(board: &VariantBoard) -> u64 {
    if board.is_decided() {
        0
    } else if has_standard_moves(board) {
        super::count(&board.board) as u64
    } else {
        super::run(Count(board))
    }
}

pub(crate) fn list(board: &VariantBoard, out: &mut MoveList) {
    out.clear();
    if board.is_decided() {
        return;
    }
    if has_standard_moves(board) {
        list_standard(&board.board, out);
    } else {
        rules::each_move(Portable, board, &mut Lister(out));
    }
}

#[inline]
pub(crate) fn list_standard(board: &Board, out: &mut MoveList) {
    let mut moves = crate::MoveList::default();
    super::list(board, &mut moves);
    out.copy_from(&moves);
}
