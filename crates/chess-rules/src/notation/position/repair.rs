//! FEN as real files have it, with `KQkq` where it should not be.

use rules_record::WarningKind;

use super::read::{Castling, read};
use crate::{File, Piece, Position, Role, Setup, Side, Square};

impl Position {
    /// What a FEN that is refused for its rights most likely means, and what had to be repaired.
    pub(crate) fn from_faulty_fen(fen: &str, is_chess960: bool) -> Option<(Self, WarningKind)> {
        let meaning = if is_chess960 { Castling::XFen } else { Castling::Orthodox };
        let setup = read(fen, meaning).ok()?;
        if has_chess960_arrays(&setup)
            && let Ok(position) = Self::from_x_fen(fen)
        {
            return Some((position, WarningKind::UnnamedVariant("Chess960")));
        }
        Some((Self::from_setup(&setup.repaired()).ok()?, WarningKind::StaleRights))
    }
}

pub(crate) fn has_chess960_arrays(setup: &Setup) -> bool {
    Side::ALL.into_iter().all(|side| is_chess960_array(setup, side))
}

/// Whether the men of `side` stand as at the start of Chess960 (FIDE Guidelines II.2).
fn is_chess960_array(setup: &Setup, side: Side) -> bool {
    let files = |role| {
        let piece = Some(Piece::new(side, role));
        let stands_on =
            move |file: &File| setup.piece_at(Square::at(*file, side.back_rank())) == piece;
        File::ALL.into_iter().filter(stands_on).map(File::index)
    };
    let pair = |role| files(role).next().zip(files(role).nth(1));
    let (Some(rooks), Some(bishops), Some(king)) =
        (pair(Role::Rook), pair(Role::Bishop), files(Role::King).next())
    else {
        return false;
    };
    let pawns = setup.men.pawns() & setup.men_of(side);
    pawns == crate::tables::second_rank(side)
        && pair(Role::Knight).is_some()
        && files(Role::Queen).count() == 1
        && (rooks.0..rooks.1).contains(&king)
        && bishops.0 % 2 != bishops.1 % 2
}
