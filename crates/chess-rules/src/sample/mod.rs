//! Positions for tests, rich in castling, en passant, promotion, pins and endings.

pub(crate) mod reference;
mod scenes;
pub(crate) mod suite;

use rules_core::testing::{Sample, arbitrary_position, one_in, pick};
use rules_core::{GameState, Random};

use crate::{Bitboard, File, Move, Piece, Position, Rank, Role, Setup, Side, Square};

impl Sample for Position {
    const PLIES: u32 = 120;

    fn sample_start(random: &mut dyn Random) -> Self {
        if one_in(random, 2) { Self::default() } else { Self::chess960_by_lot(random) }
    }

    /// Castling from other squares than the usual ones arises only if this start has it.
    fn compose(&self, random: &mut dyn Random) -> Option<Self> {
        let is_orthodox = self.to_setup().has_orthodox_rights();
        if one_in(random, 12) {
            return hunted_king(random);
        }
        if one_in(random, 4) {
            let position = scenes::any(random)?;
            return Some(if one_in(random, 2) { position } else { position.mirror() });
        }
        let mut setup = Setup::default();
        scatter_pieces(&mut setup, random);
        if one_in(random, 2) {
            add_double_step(&mut setup, random)?;
        } else if one_in(random, 6) {
            // On both sides of the 50-move and the 75-move rule.
            setup.halfmove_clock = pick(random, &[98, 99, 100, 148, 149, 150]);
            setup.fullmove_number = 100;
        }
        for side in Side::ALL {
            add_king_and_rooks(&mut setup, side, is_orthodox, random);
        }
        let position = Self::from_setup(&setup.repaired()).ok()?;
        if is_orthodox && !position.to_setup().has_orthodox_rights() {
            return None;
        }
        Some(if one_in(random, 2) { position } else { position.mirror() })
    }

    /// Captures are held back, or the board would soon be bare.
    fn appeal(&self, mv: Move) -> u16 {
        let next = self.advance(mv);
        if !next.has_moves() || next.en_passant().is_some() {
            40
        } else if self.is_en_passant(mv) || self.castling_wing(mv).is_some() {
            100
        } else if self.captured(mv).is_some() {
            2
        } else if next.castling_rooks() != self.castling_rooks() {
            1
        } else {
            4
        }
    }
}

arbitrary_position!(Position);

pub(crate) fn any_square(random: &mut dyn Random) -> Square {
    Square::at(pick(random, &File::ALL), pick(random, &Rank::ALL))
}

fn scatter_pieces(setup: &mut Setup, random: &mut dyn Random) {
    use Role::{Bishop, Knight, Pawn, Queen, Rook};

    let count = if one_in(random, 8) { random.below(4) } else { 4 + random.below(28) };
    for _ in 0..count {
        let square = any_square(random);
        let role = pick(random, &[Pawn, Pawn, Pawn, Knight, Bishop, Rook, Queen]);
        if role != Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
            setup.set(square, Some(Piece::new(pick(random, &Side::ALL), role)));
        }
    }
}

/// A lone king in a corner against queens and rooks, which is often mate or stalemate.
fn hunted_king(random: &mut dyn Random) -> Option<Position> {
    let hunter = pick(random, &Side::ALL);
    let mut setup = Setup::default();
    for role in [Role::Queen, Role::Rook, pick(random, &[Role::Queen, Role::Rook]), Role::King] {
        setup.set(any_square(random), Some(Piece::new(hunter, role)));
    }
    let corner = pick(random, &[Square::A1, Square::H1, Square::A8, Square::H8]);
    setup.set(corner, Some(Piece::new(hunter.opponent(), Role::King)));
    setup.side_to_move = pick(random, &Side::ALL);
    Position::from_setup(&setup).ok()
}

/// A black pawn that has just passed a white one.
fn add_double_step(setup: &mut Setup, random: &mut dyn Random) -> Option<()> {
    let passer = Square::at(pick(random, &File::ALL), Rank::Fifth);
    let taker = passer.offset(pick(random, &[-1, 1]), 0)?;
    setup.set(passer, Some(Piece::new(Side::Black, Role::Pawn)));
    setup.set(taker, Some(Piece::new(Side::White, Role::Pawn)));
    setup.en_passant = passer.offset(0, 1);
    Some(())
}

fn add_king_and_rooks(setup: &mut Setup, side: Side, is_orthodox: bool, random: &mut dyn Random) {
    let king = Some(Piece::new(side, Role::King));
    if one_in(random, 2) {
        setup.set(any_square(random), king);
        return;
    }
    let rook_files: &[File] = if is_orthodox { &[File::A, File::H] } else { &File::ALL };
    let king_files: &[File] = if is_orthodox { &[File::E] } else { &File::ALL };
    for _ in 0..random.below(4) {
        let square = Square::at(pick(random, rook_files), side.back_rank());
        setup.set(square, Some(Piece::new(side, Role::Rook)));
        setup.castling_rooks |= Bitboard::from(square);
    }
    setup.set(Square::at(pick(random, king_files), side.back_rank()), king);
}
