//! Writing FEN.

use alloc::string::{String, ToString};
use core::fmt::{self, Write};

use crate::board::back_rank;
use crate::{Bitboard, File, Position, Rank, Role, Setup, Side, Square};

/// The choices that FEN leaves open. The default is what `Display` writes.
///
/// ```
/// use chess_rules::FenStyle;
/// use chess_rules::prelude::*;
///
/// let start = Position::default();
/// let next = start.play(start.parse_move("e4")?)?;
/// assert!(next.to_string().ends_with(" b KQkq - 0 1"));
/// assert!(next.fen(FenStyle::default().with_every_en_passant()).ends_with(" b KQkq e3 0 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FenStyle {
    every_en_passant: bool,
    x_fen: bool,
}

impl FenStyle {
    /// Writes the en passant square after every double step, not only when a capture is legal.
    #[must_use]
    pub const fn with_every_en_passant(mut self) -> Self {
        self.every_en_passant = true;
        self
    }

    /// Writes Chess960 rights as `KQkq` where the rook is the outermost, for
    /// [`Position::from_x_fen`] and for programs that do not read files (`HFhf`).
    #[must_use]
    pub const fn with_x_fen(mut self) -> Self {
        self.x_fen = true;
        self
    }
}

struct Fen<'a>(&'a Setup, FenStyle);

impl Setup {
    /// Whether every castling right has its king on the e-file and its rook in a corner.
    pub(crate) fn has_orthodox_rights(&self) -> bool {
        Side::ALL.into_iter().all(|side| {
            let rooks = self.castling_rooks & Bitboard(back_rank(side));
            let king = Square::at(File::E, side.back_rank());
            rooks.into_iter().all(|rook| {
                matches!(rook.file(), File::A | File::H)
                    && self.men.kings() & self.men_of(side) & king.bit() != 0
            })
        })
    }
}

/// Writes the length of a run of empty squares, if there is one.
fn write_gap(f: &mut fmt::Formatter<'_>, gap: u8) -> fmt::Result {
    if gap == 0 {
        return Ok(());
    }
    f.write_char(char::from(b'0' + gap))
}

impl Fen<'_> {
    fn write_men(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            let mut gap = 0;
            for file in File::ALL {
                let Some(piece) = self.0.piece_at(Square::at(file, rank)) else {
                    gap += 1;
                    continue;
                };
                write_gap(f, gap)?;
                gap = 0;
                f.write_char(piece.to_char())?;
            }
            write_gap(f, gap)?;
            f.write_char(if rank == Rank::First { ' ' } else { '/' })?;
        }
        Ok(())
    }

    fn write_castling(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(setup, style) = self;
        let rights = setup.castling_rooks.0 | setup.stale_rooks;
        let orthodox = setup.has_orthodox_rights();
        if rights & (back_rank(Side::White) | back_rank(Side::Black)) == 0 {
            return f.write_char('-');
        }
        for side in Side::ALL {
            let home = setup.men_of(side) & back_rank(side);
            let king = setup.men.kings() & home;
            let rooks = setup.men.of(Role::Rook) & home;
            for rook in Bitboard(rights & back_rank(side)).into_iter().rev() {
                let below = rook.bit() - 1;
                let is_kingside = king & below != 0;
                let is_outermost =
                    if is_kingside { rooks & !below == rook.bit() } else { rooks & below == 0 };
                let letter = if orthodox && matches!(rook.file(), File::A | File::H) {
                    if rook.file() == File::H { 'k' } else { 'q' }
                } else if style.x_fen && is_outermost {
                    if is_kingside { 'k' } else { 'q' }
                } else {
                    rook.file().to_char()
                };
                match side {
                    Side::White => f.write_char(letter.to_ascii_uppercase())?,
                    Side::Black => f.write_char(letter)?,
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Fen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = self.0;
        self.write_men(f)?;
        f.write_str(if setup.side_to_move == Side::White { "w " } else { "b " })?;
        self.write_castling(f)?;
        match setup.en_passant {
            Some(square) => write!(f, " {square}")?,
            None => f.write_str(" -")?,
        }
        write!(f, " {} {}", setup.halfmove_clock, setup.fullmove_number)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fen(self, FenStyle::default()).fmt(f)
    }
}

/// Six-field FEN. The en passant square appears only when the capture is legal. Castling is `KQkq`
/// when every right is orthodox, and otherwise the rooks' files.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_setup(), f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl Position {
    /// The FEN in another style than `Display` gives.
    pub fn fen(&self, style: FenStyle) -> String {
        let mut setup = self.to_setup();
        if style.every_en_passant {
            setup.en_passant = Square::new(self.board.passed);
        }
        Fen(&setup, style).to_string()
    }
}
