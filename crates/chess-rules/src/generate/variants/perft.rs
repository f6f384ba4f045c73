//! Counting move sequences in the variants.
//!
//! The last ply is counted and not listed. Where the variant's rules cannot make a difference within
//! the plies that are left, the standard count takes over.

use super::output::Counter;
use super::{count, has_standard_moves, list, rules};
use crate::generate::kernel::{Job, Kernel};
use crate::generate::{self, run};
use crate::variant::board::VariantBoard;
use crate::variant::ending::CHECKS_TO_WIN;
use crate::variant::{Move, MoveList, Variant};
use crate::{Side, Square};

pub(crate) fn perft(board: &VariantBoard, depth: u32) -> u64 {
    match depth {
        0 => return 1,
        1 => return count(board),
        _ => {}
    }
    if board.is_decided() {
        return 0;
    }
    if counts_as_standard(board, depth) {
        return generate::perft(&board.board, depth);
    }
    let mut moves = MoveList::default();
    list(board, &mut moves);
    if depth > 2 {
        return moves.iter().map(|&mv| perft(&board.play(mv), depth - 1)).sum();
    }
    if !has_standard_moves(board) {
        return run(Replies(board, &moves));
    }
    // The standard count, less the replies to the moves that win.
    let wins = moves.iter().map(|&mv| board.play(mv)).filter(VariantBoard::is_decided);
    let void_replies: usize = wins.map(|next| generate::count(&next.board)).sum();
    generate::perft(&board.board, 2) - void_replies as u64
}

/// Whether standard chess has the same sequences of `depth` moves, which is 2 or more.
fn counts_as_standard(whole: &VariantBoard, depth: u32) -> bool {
    let VariantBoard { board, extras } = whole;
    // A win by the last move changes no count.
    let moves_before_last = |side| if side == board.side { depth / 2 } else { (depth - 1) / 2 };
    match extras.variant {
        _ if extras.is_crowded => false,
        Variant::Standard => true,
        Variant::KingOfTheHill => Side::ALL.into_iter().all(|side| {
            let king = Square::lowest(board.men.kings() & board.men_of(side));
            moves_before_last(side) < steps_to_hill(king)
        }),
        Variant::ThreeCheck => Side::ALL.into_iter().all(|side| {
            moves_before_last(side) < u32::from(CHECKS_TO_WIN - extras.checks[side as usize])
        }),
        // What is captured on the first ply can be dropped on the third.
        Variant::Crazyhouse => {
            let has_pockets = extras.pockets.iter().any(|pocket| !pocket.is_empty());
            depth == 2 && !has_pockets && board.us.count_ones() <= 16
        }
        _ => false,
    }
}

/// Castling does not shorten the way: every square of a back rank is three steps from the hill.
fn steps_to_hill(king: Square) -> u32 {
    let to_middle = |line: usize| 3 - line.min(7 - line) as u32;
    to_middle(king.file().index()).max(to_middle(king.rank().index()))
}

/// The number of replies to all of these moves.
struct Replies<'a>(&'a VariantBoard, &'a [Move]);

impl Job for Replies<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> u64 {
        let Self(board, moves) = self;
        let mut counter = Counter::new(kernel);
        for &mv in moves {
            let next = board.play(mv);
            if !next.is_decided() {
                rules::each_move(kernel, &next, &mut counter);
            }
        }
        counter.total()
    }
}
