//! A position with the hops made so far.

use arrayvec::ArrayVec;
use rules_core::GameState;
use rules_core::entry::{Choice, Draft, EntryError, Token};

use super::token;
use crate::moves::MAX_HOPS;
use crate::{IllegalMove, Move, Position, Square};

/// The [`Draft`] of checkers. A choice is a step or one hop, and the pieces are a `man` or a `king`.
/// A piece leaves the board as soon as it is jumped.
///
/// ```
/// use checkers_rules::prelude::*;
///
/// let position: Position = "W:W20,32:B8,16".parse()?;
/// let mut draft = position.draft();
/// assert_eq!(draft.choose(Position::parse_choice("20-11")?)?, None);
/// assert_eq!((draft.moving(), draft.pieces().count()), (Square::new(11), 3));
/// assert_eq!(draft.choose(Position::parse_choice("11-4")?)?, Some("20x11x4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    position: Position,
    /// The legs made so far, as a move that may be unfinished.
    begun: Option<Move>,
    is_complete: bool,
}

impl MoveDraft {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, begun: None, is_complete: false }
    }

    /// Visits the legal jumps that start with the hops made so far.
    #[inline]
    fn each_continuation(&self, mut visit: impl FnMut(Move)) {
        let hops = self.hops();
        self.position.board.each_jump(self.position.side, |found| {
            let jump = found.to_move();
            if self.begun.is_none_or(|begun| jump.steps().take(hops).eq(begun.steps())) {
                visit(jump);
            }
        });
    }

    #[inline]
    fn hops(&self) -> usize {
        self.begun.map_or(0, Move::capture_count)
    }

    /// Visits the ends of each step or hop that can be made now.
    #[inline]
    fn each_leg(&self, mut visit: impl FnMut(Square, Square)) {
        if self.is_complete {
            return;
        }
        let Position { board, side, rules, .. } = self.position;
        if board.can_jump(side) {
            // The generator searches depth first, so jumps that share a hop come together.
            let mut previous = None;
            self.each_continuation(|jump| {
                let next = jump.steps().nth(self.hops());
                if let Some(hop) = next
                    && next != previous
                {
                    visit(hop.from, hop.to);
                }
                previous = next;
            });
            if self.begun.is_some() || !rules.is_capture_optional() {
                return;
            }
        }
        board.each_step(side, |found| {
            let step = found.to_move();
            visit(step.from(), step.to());
        });
    }

    /// Makes a step or one hop, and returns the move as far as it has come.
    #[inline]
    fn advance(&mut self, from: Square, to: Square) -> Result<Move, IllegalMove> {
        let mut path = ArrayVec::<Square, { MAX_HOPS + 2 }>::new();
        match self.begun {
            None => path.push(from),
            Some(begun) if begun.to() != from => return Err(IllegalMove::OtherPiece(begun.to())),
            Some(begun) => path.extend(begun.path()),
        }
        path.push(to);
        let Ok(longer) = Move::from_path(&path) else {
            self.position.check_source(path[0])?;
            return Err(self.no_leg(from, to));
        };
        self.position.check_start(longer)?;
        self.begun = Some(longer);
        self.is_complete = self.position.check_finished(longer).is_ok();
        Ok(longer)
    }

    /// The refusal of two squares that no one step or hop joins.
    #[cold]
    fn no_leg(&self, from: Square, to: Square) -> IllegalMove {
        let mut is_on_a_jump = false;
        self.each_continuation(|jump| {
            let mut rest = jump.path().skip(self.hops());
            is_on_a_jump |= rest.next() == Some(from) && rest.any(|square| square == to);
        });
        if is_on_a_jump {
            IllegalMove::SeveralHops { from, to }
        } else {
            self.position.refusal(IllegalMove::NoRoute { from, to })
        }
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    fn each_choice(&self, mut visit: impl FnMut(Choice<Square>)) {
        self.each_leg(|from, to| visit(Choice::Step { from, to }));
    }

    #[inline]
    fn choose(&mut self, choice: Choice<Square>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        if self.is_complete {
            return Err(EntryError::Complete);
        }
        match choice {
            Choice::Step { from, to } => {
                let mv = self.advance(from, to)?;
                Ok(if self.is_complete { Some(mv) } else { None })
            }
            Choice::STOP => {
                let begun = self.begun.ok_or(self.position.refusal(IllegalMove::NotBegun))?;
                self.position.check_finished(begun)?;
                Err(EntryError::NotOpen)
            }
            _ => Err(EntryError::NotOpen),
        }
    }

    fn pieces(&self) -> impl Iterator<Item = (Square, Token)> {
        let shown = self.begun.map_or(self.position, |begun| self.position.play_unchecked(begun));
        Square::all().filter_map(move |square| Some((square, token(shown.piece_at(square)?))))
    }

    #[inline]
    fn moving(&self) -> Option<Square> {
        if self.is_complete { None } else { self.begun.map(Move::to) }
    }
}
