//! Move text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::str::FromStr;

use arrayvec::ArrayVec;
use rules_core::GameState;
use rules_core::support::excerpt;
use rules_record::pdn;

use crate::moves::MAX_HOPS;
use crate::{IllegalMove, InvalidPath, Move, ParseSquareError, Position, Square};

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// This text is not squares with signs between them.
    #[error("`{0}` is not a move such as `11-15`, `10x26` or `10x17x26`")]
    Syntax(String),
    /// A square is not on the board.
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    /// The squares are no path.
    #[error(transparent)]
    Path(#[from] InvalidPath),
    /// A start and an end fit these jumps, which take different pieces.
    #[error("the capture is ambiguous: write {}", alternatives(.0))]
    Ambiguous(Vec<Move>),
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

fn alternatives(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" or ")
}

pub(crate) type Path = ArrayVec<Square, { MAX_HOPS + 1 }>;

/// The fault of a `text` that has no square at the start of `rest`.
#[cold]
fn misspelt(text: &[u8], rest: &[u8]) -> ParseMoveError {
    let letter = usize::from(matches!(rest.first(), Some(b'a'..=b'h')));
    let digits = rest[letter..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return ParseMoveError::Syntax(excerpt(text));
    }
    ParseSquareError::new(&rest[..letter + digits]).into()
}

#[inline]
pub(crate) fn read_path(text: &[u8]) -> Result<Path, ParseMoveError> {
    let mut path = Path::new();
    let is_move = pdn::read_path(text, |rest| {
        let (square, after) = Square::read(rest).ok_or_else(|| misspelt(text, rest))?;
        path.try_push(square).map_err(|_| InvalidPath::TooLong)?;
        Ok::<_, ParseMoveError>(after)
    })?;
    if is_move { Ok(path) } else { Err(misspelt(text, &[])) }
}

/// The text of a move in a position that has these `jumps`.
pub(super) fn write_move(mv: Move, jumps: &[Move]) -> String {
    let from = mv.from();
    let to = mv.to();
    let is_rival = |other: &Move| *other != mv && (other.from(), other.to()) == (from, to);
    if mv.capture_count() < 2 || from == to || jumps.iter().any(is_rival) {
        mv.to_string()
    } else {
        format!("{from}x{to}")
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    /// Reads a full path. The short form of a longer jump needs
    /// [`parse_move`](rules_core::Notation::parse_move).
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self::from_path(&read_path(text.as_bytes())?)?)
    }
}

impl Position {
    #[inline]
    pub(crate) fn read_move(&self, text: &[u8]) -> Result<Move, ParseMoveError> {
        self.move_along(&read_path(text)?)
    }

    #[inline]
    pub(crate) fn move_along(&self, path: &Path) -> Result<Move, ParseMoveError> {
        // Two squares are a step or a single hop if that is legal, and otherwise a short form.
        match Move::from_path(path) {
            Ok(mv) => {
                let Err(fault) = self.check(mv) else { return Ok(mv) };
                let [from, to] = path[..] else { return Err(fault.into()) };
                self.jump_between(from, to, Some(fault))
            }
            Err(not_a_path) => {
                let [from, to] = path[..] else { return Err(not_a_path.into()) };
                self.jump_between(from, to, None)
            }
        }
    }

    /// The jump that a short form means. `fault` is what is wrong with it as a full path.
    fn jump_between(
        &self,
        from: Square,
        to: Square,
        fault: Option<IllegalMove>,
    ) -> Result<Move, ParseMoveError> {
        let jumps = self.captures();
        let own = jumps.iter().copied().filter(|mv| mv.from() == from);
        let fitting = own.clone().filter(|mv| mv.to() == to);
        if let Some(first) = fitting.clone().next() {
            if fitting.clone().all(|mv| mv.taken() == first.taken()) {
                return Ok(first);
            }
            return Err(ParseMoveError::Ambiguous(fitting.collect()));
        }
        self.check_source(from)?;
        let mut later_hops = own.flat_map(|mv| mv.steps().skip(1));
        if let Some(onward) = later_hops.find(|step| step.from == to) {
            return Err(IllegalMove::Unfinished { at: to, next: onward.to }.into());
        }
        Err(fault.unwrap_or_else(|| self.refusal(IllegalMove::NoRoute { from, to })).into())
    }
}
