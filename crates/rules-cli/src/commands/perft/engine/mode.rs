//! The options that an engine needs for a position.

use std::fmt;

use chess_rules::File;
use chess_rules::variant::prelude::*;

/// The values of `UCI_Variant` and `UCI_Chess960`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Mode {
    pub(crate) variant: Variant,
    pub(super) is_chess960: bool,
}

impl Mode {
    pub(crate) fn of(position: &Position) -> Self {
        let is_chess960 = Side::ALL.into_iter().any(|side| {
            let mut rooks = (position.castling_rooks() & position.by_side(side)).into_iter();
            let king = position.by_piece(Piece::new(side, Role::King)).first();
            let is_king_home = king.is_some_and(|king| king.file() == File::E);
            rooks.any(|rook| !is_king_home || !matches!(rook.file(), File::A | File::H))
        });
        Self { variant: position.rules(), is_chess960 }
    }

    /// Under `UCI_Chess960`, all castling is written as the king taking its rook.
    pub(crate) fn move_text(self, position: &Position, mv: Move) -> String {
        position.uci_for(mv, self.is_chess960).to_string()
    }

    pub(super) fn uci_variant(self) -> String {
        match self.variant {
            Variant::Standard => "chess".into(),
            Variant::ThreeCheck => "3check".into(),
            variant => variant.name().replace('-', ""),
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.variant, self.is_chess960) {
            (Variant::Standard, false) => f.write_str("chess"),
            (Variant::Standard, true) => f.write_str("chess960"),
            (variant, false) => write!(f, "{variant}"),
            (variant, true) => write!(f, "{variant} with chess960"),
        }
    }
}
