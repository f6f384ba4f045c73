//! FEN with pockets, promoted pieces and checks.
//!
//! Those are taken out of the text or put into it here, and the rest is standard FEN.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::FromStr;

use rules_core::support::excerpt;

use crate::notation::position::read::{self, Castling};
use crate::variant::ending::CHECKS_TO_WIN;
use crate::variant::{InvalidPosition, Position, Setup, Variant};
use crate::{FenStyle, ParsePositionError as Fault, Piece, Side, Square};

/// The board, the turn, the castling rights and the en passant square.
const FIELDS_BEFORE_COUNTERS: usize = 4;

/// The six standard fields, checks in both forms, `chess960`, and one more to be refused.
const MAX_FIELDS: usize = 10;

impl From<InvalidPosition> for Fault {
    fn from(invalid: InvalidPosition) -> Self {
        match invalid {
            InvalidPosition::Standard(invalid) => Self::Invalid(invalid),
            _ => Self::InvalidInVariant(invalid),
        }
    }
}

/// For each piece in the text of a board, where its letter ends and which square it stands on.
fn piece_ends(board: &str) -> impl Iterator<Item = (usize, Square)> {
    let mut passed = 0;
    board.bytes().enumerate().filter_map(move |(at, byte)| {
        if byte.is_ascii_digit() {
            passed += usize::from(byte - b'0');
        }
        if !byte.is_ascii_alphabetic() {
            return None;
        }
        let square = Square::wrapping(passed).mirror();
        passed += 1;
        Some((at + 1, square))
    })
}

/// Parts the first field into the board and the pockets, which are in brackets or a ninth rank.
fn split_pockets(field: &str) -> Result<(&str, &str), Fault> {
    if let Some(bracket) = field.find('[') {
        let (board, bracketed) = field.split_at(bracket);
        let pockets = bracketed[1..].strip_suffix(']');
        return Ok((board, pockets.ok_or_else(|| Fault::Pockets(excerpt(bracketed)))?));
    }
    match field.rsplit_once('/') {
        Some(parts) if field.matches('/').count() == 8 => Ok(parts),
        _ => Ok((field, "")),
    }
}

fn read_pockets(text: &str, setup: &mut Setup) -> Result<(), Fault> {
    if text == "-" {
        return Ok(());
    }
    for letter in text.chars() {
        let Piece { side, role } =
            Piece::from_char(letter).ok_or_else(|| Fault::Pockets(excerpt(text)))?;
        let pocket = &mut setup.pockets[side as usize];
        let count = pocket.count(role).checked_add(1).ok_or(InvalidPosition::TooManyPieces)?;
        *pocket = pocket.with(role, count);
    }
    Ok(())
}

/// Notes the pockets and the promoted pieces of the first field, and returns the plain board.
fn read_first_field(field: &str, setup: &mut Setup) -> Result<String, Fault> {
    let (board, pockets) = split_pockets(field)?;
    let has_extras = board.len() < field.len() || board.contains('~');
    if has_extras && setup.variant != Variant::Crazyhouse {
        return Err(InvalidPosition::UnusedPockets { variant: setup.variant }.into());
    }
    read_pockets(pockets, setup)?;
    // A mark that follows no piece stays in, and is refused with its rank.
    let mut plain = String::new();
    let mut copied = 0;
    for (end, square) in piece_ends(board) {
        if board[end..].starts_with('~') {
            setup.promoted |= square.into();
            plain += &board[copied..end];
            copied = end + 1;
        }
    }
    Ok(plain + &board[copied..])
}

/// Checks given, as `+2+0` after the counters, or checks remaining, as `1+3` before them.
fn read_checks(field: &[u8], is_before_counters: bool, is_last: bool) -> Option<[u8; 2]> {
    match *field {
        [b'+', white @ b'0'..=b'9', b'+', black @ b'0'..=b'9'] if is_last => {
            Some([white - b'0', black - b'0'])
        }
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] if is_before_counters => {
            Some([white, black].map(|remaining| CHECKS_TO_WIN - (remaining - b'0')))
        }
        _ => None,
    }
}

/// Notes the checks, and takes their field out.
fn take_checks(fields: &mut Vec<&str>, setup: &mut Setup) -> Result<(), Fault> {
    let mut with_checks =
        (FIELDS_BEFORE_COUNTERS..fields.len()).filter(|&at| fields[at].contains('+'));
    let Some(at) = with_checks.next() else { return Ok(()) };
    if setup.variant != Variant::ThreeCheck {
        return Err(InvalidPosition::UnusedChecks { variant: setup.variant }.into());
    }
    if let Some(second) = with_checks.next() {
        return Err(Fault::Checks(excerpt(fields[at..=second].join(" "))));
    }
    let field = fields.remove(at);
    let is_last = matches!(fields[at..], [] | ["chess960"]);
    setup.checks_given = read_checks(field.as_bytes(), at == FIELDS_BEFORE_COUNTERS, is_last)
        .ok_or_else(|| Fault::Checks(excerpt(field)))?;
    Ok(())
}

/// Reads FEN that does not end in the variant's name, and checks only its syntax.
pub(in crate::variant) fn read(
    variant: Variant,
    text: &str,
    meaning: Castling,
) -> Result<Setup, Fault> {
    let mut setup = Setup { variant, ..Setup::default() };
    let mut fields: Vec<&str> = text.split_ascii_whitespace().take(MAX_FIELDS).collect();
    take_checks(&mut fields, &mut setup)?;
    let first = fields.first_mut().ok_or(Fault::Missing("board"))?;
    let board = read_first_field(first, &mut setup)?;
    *first = &board;
    setup.base = read::read(&fields.join(" "), meaning)?;
    Ok(setup)
}

/// The FEN, and the variant that the last word names, if it names one other than standard chess.
pub(in crate::variant) fn split_name(text: &str) -> Option<(&str, Variant)> {
    let (fen, name) = text.trim_ascii_end().rsplit_once([' ', '\t'])?;
    let variant = name.parse().ok().filter(|&variant| variant != Variant::Standard)?;
    Some((fen, variant))
}

/// The variant that a FEN shows by its pockets, promoted pieces or checks.
pub(in crate::variant) fn shown_variant(fen: &str) -> Option<Variant> {
    let mut fields = fen.split_ascii_whitespace();
    let board = fields.next()?;
    // No man leaves a game of crazyhouse. With some missing, a ninth rank is more likely a slip.
    let has_all_men = board.bytes().filter(u8::is_ascii_alphabetic).count() == 32;
    if board.contains(['[', '~']) || (board.split('/').count() == 9 && has_all_men) {
        return Some(Variant::Crazyhouse);
    }
    let is_checks = |field: &str| read_checks(field.as_bytes(), true, true).is_some();
    if fields.any(is_checks) { Some(Variant::ThreeCheck) } else { None }
}

/// Reads FEN as [`Position::from_fen`] does, followed by the name of the variant. Without a name it
/// is crazyhouse if it has pockets, three-check if it has checks, and otherwise standard chess.
impl FromStr for Position {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        if let Some((fen, variant)) = split_name(text) {
            return Self::from_fen(variant, fen);
        }
        Self::from_fen(Variant::Standard, text)
            .or_else(|fault| Self::from_fen(shown_variant(text).ok_or(fault)?, text))
    }
}

impl Position {
    /// Reads FEN that does not name its variant, as other programs write it.
    ///
    /// Pockets are a ninth rank or stand in brackets. Checks are those given, as `+2+0` at the end,
    /// or those remaining, as `1+3` before the counters. Both may be left out.
    ///
    /// ```
    /// use chess_rules::FenStyle;
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position = Position::from_fen(Variant::Crazyhouse, "4k3/8/8/8/8/8/8/4K3[qNP] w - -")?;
    /// assert_eq!(position.fen(FenStyle::default()), "4k3/8/8/8/8/8/8/4K3/PNq w - - 0 1");
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not FEN of this variant, or the position cannot be played.
    pub fn from_fen(variant: Variant, text: &str) -> Result<Self, Fault> {
        if variant == Variant::Standard {
            return match text.parse::<crate::Position>() {
                Err(Fault::Invalid(crate::InvalidPosition::TooManyMen { .. })) => {
                    Ok(Self::from_setup(&Setup::new(variant, text.parse()?))?)
                }
                other => other.map(Self::from),
            };
        }
        Ok(Self::from_setup(&read(variant, text, Castling::Orthodox)?)?)
    }

    /// The FEN as Lichess writes it, without the name of the variant.
    pub fn fen(&self, style: FenStyle) -> String {
        let mut fen = self.base.fen(style);
        match self.rules() {
            Variant::Crazyhouse => self.add_pockets(&mut fen),
            Variant::ThreeCheck => {
                let [white, black] = self.extras.checks;
                let written = write!(fen, " +{white}+{black}");
                debug_assert!(written.is_ok());
            }
            _ => {}
        }
        fen
    }

    fn add_pockets(&self, fen: &mut String) {
        let board_end = fen.find(' ').unwrap_or(fen.len());
        let mut field = String::new();
        let mut copied = 0;
        for (end, square) in piece_ends(&fen[..board_end]) {
            if self.promoted().contains(square) {
                field += &fen[copied..end];
                field.push('~');
                copied = end;
            }
        }
        field += &fen[copied..board_end];
        field.push('/');
        for side in Side::ALL {
            field.extend(self.pocket(side).roles().map(|role| Piece::new(side, role).to_char()));
        }
        fen.replace_range(..board_end, &field);
    }
}

/// The [FEN](Position::fen) and then, unless it is standard chess, the name of the variant.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rules() {
            Variant::Standard => self.base.fmt(f),
            variant => write!(f, "{} {variant}", self.fen(FenStyle::default())),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}
