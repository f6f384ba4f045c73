//! Looking for a mating pattern within the [bounds](super::reach) of each man.
//!
//! The king needs a square on which it is checked while each way out is covered or blocked, and each
//! man can stand on one square only. Whether the check could be parried is not asked.

use arrayvec::ArrayVec;

use super::reach::{Man, Reach, steps};
use crate::board::Board;
use crate::tables::{NOWHERE, SQUARES};
use crate::{Bitboard, Move, Piece, Role, Side, Square, attacks};

/// After trying this many placements of men, a pattern is taken to be there.
const MOST_PLACEMENTS: u32 = 2000;

/// Whether a move takes away something for good, so that the bounds are worth trying again.
#[inline(always)]
pub(super) fn may_tighten_bounds(board: &Board, mv: Move) -> bool {
    board.resets_clock(mv) || board.is_special(mv) || usize::from(board.passed) != NOWHERE
}

/// Whether the bounds prove that `winner`, who has not mated yet, never will.
pub(super) fn is_ruled_out(board: &Board, winner: Side) -> bool {
    let has_rights = board.castling & !board.men.kings() != 0;
    let may_take_passer = usize::from(board.passed) != NOWHERE && board.en_passant_sources() != 0;
    if has_rights || may_take_passer || board.men.pawns() == 0 {
        return false;
    }
    let Some(reach) = Reach::of(board, winner) else { return false };
    let scene = Scene::new(&reach, board, winner);
    !Bitboard(scene.king_squares & scene.checks).into_iter().any(|king| scene.has_mate_on(king))
}

struct Scene<'a> {
    winner: Side,
    walls: u64,
    attackers: &'a [Man],
    /// The loser's men besides the king.
    blockers: &'a [Man],
    king_squares: u64,
    /// Where the winner might ever give check.
    checks: u64,
    /// Whether every move of the loser's is one of the king, and it makes one before any mate.
    king_moves_last: bool,
}

/// What one man could do for a pattern: each set of squares that it could take from the king at once.
type Options = ArrayVec<u64, 64>;

impl<'a> Scene<'a> {
    fn new(reach: &'a Reach, board: &Board, winner: Side) -> Self {
        let attackers = &reach.men[winner as usize];
        let (king, blockers) = reach.men[winner.opponent() as usize].split_at(1);
        let checks = attackers[1..].iter().map(|man| steps(man.role, winner, man.squares));
        let is_losers_turn = board.side != winner;
        Self {
            winner,
            walls: reach.walls,
            attackers,
            blockers,
            king_squares: king[0].squares,
            checks: checks.fold(0, |all, checks| all | checks),
            king_moves_last: is_losers_turn && blockers.iter().all(Man::is_fixed),
        }
    }

    fn has_mate_on(&self, king: Square) -> bool {
        let around = SQUARES[king.index()].king;
        let flights = around & self.king_squares;
        let wanted = flights | king.bit();
        let mut men = ArrayVec::<Options, 32>::new();
        men.push(self.options_of_king(king, flights));
        for man in &self.attackers[1..] {
            let piece = Piece::new(self.winner, man.role);
            // The king hides no square behind it.
            let walls = Bitboard(self.walls & !king.bit());
            let squares = Bitboard(man.squares & !king.bit()).into_iter();
            men.push(best(squares.map(|square| attacks::piece(piece, square, walls).0 & wanted)));
        }
        for man in self.blockers {
            men.push(Bitboard(man.all_squares() & flights).into_iter().map(Square::bit).collect());
        }
        let mut placements = 0;
        covers(&men, 0, wanted, &mut placements)
    }

    /// What the winner's king could do against the other on `king`.
    fn options_of_king(&self, king: Square, flights: u64) -> Options {
        let own = self.attackers[0].squares;
        let apart = own & !(SQUARES[king.index()].king | king.bit());
        let covered = |square: Square| SQUARES[square.index()].king & flights;
        // The loser's king has just come from one of the flights. If ours stands beside them all, it
        // has come since, and must have uncovered the check.
        let is_possible = |&square: &Square| {
            !self.king_moves_last || covered(square) != flights || self.can_uncover(king, square)
        };
        best(Bitboard(apart).into_iter().filter(is_possible).map(covered))
    }

    /// Whether the winner's king might give check to `king` by a step to `to`.
    fn can_uncover(&self, king: Square, to: Square) -> bool {
        let near = SQUARES[king.index()].king;
        let origins = SQUARES[to.index()].king & self.attackers[0].squares & !near;
        self.attackers[1..].iter().any(|man| {
            let is_slider = matches!(man.role, Role::Bishop | Role::Rook | Role::Queen);
            let lines =
                attacks::piece(Piece::new(self.winner, man.role), king, Bitboard(self.walls));
            is_slider && lines.0 & origins != 0 && lines.0 & man.squares != 0
        })
    }
}

/// Those of `sets` that no other one includes.
fn best(sets: impl Iterator<Item = u64>) -> Options {
    let mut best = Options::new();
    for set in sets {
        if set != 0 && best.iter().all(|&other| set & !other != 0) {
            best.retain(|other| *other & !set != 0);
            best.push(set);
        }
    }
    best
}

/// Whether the men that are not `used` can cover `wanted` between them, with one option each.
fn covers(men: &[Options], used: u32, wanted: u64, placements: &mut u32) -> bool {
    if wanted == 0 || *placements > MOST_PLACEMENTS {
        return true;
    }
    let free = || men.iter().enumerate().filter(|(man, _)| used & (1 << man) == 0);
    let within_reach = free().flat_map(|(_, options)| options).fold(0, |all, option| all | option);
    if wanted & !within_reach != 0 {
        return false;
    }
    let next = Square::lowest(wanted).bit();
    for (man, options) in free() {
        for option in options.iter().filter(|&&option| option & next != 0) {
            *placements += 1;
            if covers(men, used | (1 << man), wanted & !option, placements) {
                return true;
            }
        }
    }
    false
}
