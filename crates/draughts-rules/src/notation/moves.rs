//! Move text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use arrayvec::ArrayVec;
use rules_core::GameState;
use rules_core::support::excerpt;
use rules_record::pdn;

use crate::board::Found;
use crate::geometry::Bit;
use crate::route::Walk;
use crate::tangle::Tangle;
use crate::{IllegalMove, Move, ParseSquareError, Position, Square};

/// A start, and a landing for each piece of the largest army.
const MOST_SQUARES: usize = 31;

/// How many captures a refusal spells out. A composed position can have hundreds with the same ends.
const MOST_ALTERNATIVES: usize = 8;

/// How many jumps are tried for a route that leaves out landing squares.
const MOST_JUMPS: u32 = 10_000;

/// Why a text is not a legal move.
///
/// ```
/// use draughts_rules::prelude::*;
///
/// let position: Position = "W:WK47:B14,19,29,31,42".parse()?;
/// assert_eq!(
///     position.parse_move("47x36").unwrap_err().to_string(),
///     "the capture is ambiguous: write 47x38x20x9x36 or 47x38x24x13x36"
/// );
/// # Ok::<(), draughts_rules::ParsePositionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// This text is not squares with signs between them.
    #[error("`{0}` is not a move such as `32-28`, `28x10` or `c3:e5:g3`")]
    Syntax(String),
    /// A square is on no board.
    #[error(transparent)]
    Square(#[from] ParseSquareError),
    /// A start and an end fit several captures, or a route leaves out a landing square.
    #[error("the capture is ambiguous: write {}", alternatives(.routes, .captures))]
    #[non_exhaustive]
    Ambiguous {
        /// The legal captures with that start and end.
        captures: Vec<Move>,
        /// The first eight of them in full.
        routes: Vec<String>,
    },
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

fn alternatives(routes: &[String], captures: &[Move]) -> String {
    let listed = routes.join(" or ");
    match captures.len().saturating_sub(routes.len()) {
        0 => listed,
        count => format!("{listed}, or one of {count} more"),
    }
}

/// The fault of a `text` that has no square at the start of `rest`.
#[cold]
fn misspelt(text: &[u8], rest: &[u8]) -> ParseMoveError {
    let letter = usize::from(matches!(rest.first(), Some(b'a'..=b'l')));
    let digits = rest[letter..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits == 0 {
        return ParseMoveError::Syntax(excerpt(text));
    }
    ParseSquareError::new(&rest[..letter + digits]).into()
}

fn with_ends(moves: &[Move], from: Bit, to: Bit) -> impl Iterator<Item = Move> {
    moves.iter().copied().filter(move |mv| mv.found().from == from && mv.found().to == to)
}

impl Position {
    #[inline]
    fn read_squares(&self, text: &[u8]) -> Result<ArrayVec<Bit, MOST_SQUARES>, ParseMoveError> {
        let mut path = ArrayVec::<Bit, MOST_SQUARES>::new();
        let is_move = pdn::read_path(text, |rest| {
            let (square, after) = Square::read(rest).ok_or_else(|| misspelt(text, rest))?;
            path.try_push(self.bit_of(square)?).map_err(|_| misspelt(text, &[]))?;
            Ok::<_, ParseMoveError>(after)
        })?;
        if is_move { Ok(path) } else { Err(misspelt(text, &[])) }
    }

    pub(crate) fn read_move(&self, text: &[u8]) -> Result<Move, ParseMoveError> {
        match self.read_squares(text)?[..] {
            [from, to] => self.move_between(from, to),
            [from, ref landings @ .., to] => self.capture_along(from, landings, to),
            _ => Err(misspelt(text, &[])),
        }
    }

    /// The legal captures that have a route over the squares of `text`, in their order. There are
    /// none if the routes are too many to try.
    pub(crate) fn captures_over(&self, text: &[u8]) -> Vec<Move> {
        let Ok(path) = self.read_squares(text) else { return Vec::new() };
        let [from, ref landings @ .., to] = path[..] else { return Vec::new() };
        if !self.can_capture() {
            return Vec::new();
        }
        let captures = self.legal_moves();
        let mut jumps_left = MOST_JUMPS;
        let is_legal = self.goal(&captures);
        let fitting = with_ends(&captures, from, to).filter(|&mv| {
            let is_wanted = |walk: &Walk| walk.found() == mv.found() && is_legal(walk);
            let prey = mv.found().victims;
            landings.is_empty()
                || self.passes(self.walk_from(from), landings, prey, &is_wanted, &mut jumps_left)
        });
        let fitting = fitting.collect();
        if jumps_left == 0 { Vec::new() } else { fitting }
    }

    /// Whether `walk` can go on over `landings` to a wanted end, while it takes only `prey`.
    fn passes(
        &self,
        walk: Walk,
        landings: &[Bit],
        prey: u128,
        is_wanted: &impl Fn(&Walk) -> bool,
        jumps_left: &mut u32,
    ) -> bool {
        if walk.state.victims == prey {
            return landings.is_empty() && is_wanted(&walk);
        }
        let has_landed = walk.state.victims != 0 && landings.first() == Some(&walk.at());
        let landings = &landings[usize::from(has_landed)..];
        self.jumps(walk).filter(|next| next.state.victims & !prey == 0).any(|next| {
            *jumps_left = jumps_left.saturating_sub(1);
            *jumps_left > 0 && self.passes(next, landings, prey, is_wanted, jumps_left)
        })
    }

    fn move_between(&self, from: Bit, to: Bit) -> Result<Move, ParseMoveError> {
        self.check_source(from)?;
        if !self.can_capture() {
            self.check_step(from, to)?;
            return Ok(Move::from_found(self.variant, Found { from, to, victims: 0_u64 }));
        }
        let captures = self.legal_moves();
        let mut fitting = with_ends(&captures, from, to);
        let Some(first) = fitting.next() else {
            return Err(self.wrong_capture(from, to, None, &captures).into());
        };
        if fitting.next().is_none() {
            return Ok(first);
        }
        // Two squares are also the full route of a single jump.
        let single = with_ends(&captures, from, to).find(|mv| mv.victims().len() == 1);
        single.ok_or_else(|| self.ambiguity(with_ends(&captures, from, to)))
    }

    fn capture_along(&self, from: Bit, landings: &[Bit], to: Bit) -> Result<Move, ParseMoveError> {
        self.check_source(from)?;
        let moves = self.legal_moves();
        let captures = if self.can_capture() { &moves[..] } else { &[] };
        let mut walk = self.walk_from(from);
        for &landing in landings.iter().chain([&to]) {
            walk = match self.jump(walk, landing, captures) {
                Ok(next) => next,
                // That is how a route looks that leaves out a landing square.
                Err(
                    IllegalMove::NoRoute { .. }
                    | IllegalMove::Blocked(_)
                    | IllegalMove::TooFar { .. },
                ) if with_ends(captures, from, to).count() > 0 => {
                    return Err(self.ambiguity(with_ends(captures, from, to)));
                }
                Err(refusal) => return Err(refusal.into()),
            };
        }
        if self.goal(captures)(&walk) {
            Ok(Move::from_found(self.variant, walk.found()))
        } else {
            Err(self.wrong_end(&walk, captures).into())
        }
    }

    #[cold]
    fn ambiguity(&self, captures: impl Iterator<Item = Move>) -> ParseMoveError {
        let captures: Vec<Move> = captures.collect();
        let tangle = self.tangle();
        let first = captures.iter().take(MOST_ALTERNATIVES);
        let routes = first.map(|&mv| self.full_text(mv, tangle.as_deref()));
        ParseMoveError::Ambiguous { routes: routes.collect(), captures }
    }

    pub(crate) fn write_move(&self, mv: Move) -> String {
        let Found { from, to, .. } = mv.found();
        if mv.victims().len() > 1 && with_ends(&self.legal_moves(), from, to).count() > 1 {
            self.full_text(mv, self.tangle().as_deref())
        } else {
            mv.to_string()
        }
    }

    pub(crate) fn write_moves(&self) -> Vec<(Move, String)> {
        let moves = self.legal_moves();
        let tangle = self.tangle();
        let mut texts = Vec::with_capacity(moves.len());
        // Captures are listed by their ends, so those that share them come together.
        for rivals in moves.chunk_by(|a, b| (a.from(), a.to()) == (b.from(), b.to())) {
            for &mv in rivals {
                if mv.victims().len() > 1 && rivals.len() > 1 {
                    texts.push((mv, self.full_text(mv, tangle.as_deref())));
                } else {
                    texts.push((mv, mv.to_string()));
                }
            }
        }
        texts
    }

    fn full_text(&self, mv: Move, tangle: Option<&Tangle>) -> String {
        let steps = self.legs(mv, tangle);
        if steps.is_empty() {
            return mv.to_string();
        }
        let landings: String =
            steps.iter().map(|step| format!("{}{}", mv.sign(), step.to)).collect();
        format!("{}{landings}", mv.from())
    }
}
