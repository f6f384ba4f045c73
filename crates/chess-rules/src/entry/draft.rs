//! A position with a move that may still lack its promotion.

use rules_core::GameState;
use rules_core::entry::{Choice, Draft, EntryError, Token};

use super::{PROMOTIONS, token};
use crate::{IllegalMove, Move, Piece, Position, Role, Square};

/// The [`Draft`] of chess. A choice is a piece's move, and after a pawn's move to the last rank it
/// is `queen`, `rook`, `bishop` or `knight`. The pieces are named in the same way.
///
/// To castle, the king goes onto its rook. Its destination is offered as well, if that is two or
/// more files away.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
/// for to in [Square::H1, Square::G1] {
///     let mv = position.draft().choose(Choice::step(Square::E1, to))?.unwrap();
///     assert_eq!(position.move_text(mv), "O-O");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    position: Position,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Start,
    /// The pawn has made this move, and waits to hear what it becomes.
    Promoting(Move),
    Complete(Move),
}

fn promotion(name: &str) -> Option<Role> {
    PROMOTIONS.into_iter().find(|role| role.name() == name)
}

impl MoveDraft {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, stage: Stage::Start }
    }

    /// The position after the choices so far. A pawn that waits for its promotion is a queen in it.
    fn shown(&self) -> Position {
        match self.stage {
            Stage::Start => self.position,
            Stage::Promoting(mv) => self.position.play_unchecked(mv.with_promotion(Role::Queen)),
            Stage::Complete(mv) => self.position.play_unchecked(mv),
        }
    }

    /// The square of a king that is in check after the choices so far.
    #[cfg(feature = "svg")]
    pub(crate) fn checked_king(&self) -> Option<Square> {
        let shown = self.shown();
        if !shown.is_check() || matches!(self.stage, Stage::Promoting(_)) {
            return None;
        }
        Some(shown.king(shown.side_to_move()))
    }

    #[inline]
    fn each_step(&self, mut visit: impl FnMut(Choice<Square>)) {
        let position = &self.position;
        for &mv in &position.legal_moves() {
            // The four promotions are one step.
            if mv.is_promotion() && mv.promotion() != Some(Role::Queen) {
                continue;
            }
            let from = mv.from();
            visit(Choice::Step { from, to: mv.to() });
            if let Some(wing) = position.castling_wing(mv) {
                let (to, _) = wing.targets(position.side_to_move());
                if to != mv.to() && position.board.wing_by_destination(from, to).is_some() {
                    visit(Choice::Step { from, to });
                }
            }
        }
    }

    #[inline]
    fn stage_after(&self, choice: Choice<Square>) -> Result<Stage, EntryError<IllegalMove>> {
        match (self.stage, choice) {
            (Stage::Start, Choice::Step { from, to }) => {
                match self.position.find_move(from, to, None) {
                    Err(IllegalMove::MustPromote { .. }) => {
                        Ok(Stage::Promoting(Move::new(from, to)))
                    }
                    found => Ok(Stage::Complete(found?)),
                }
            }
            (Stage::Start, Choice::Named(name)) if promotion(name).is_some() => {
                Err(IllegalMove::CannotPromote.into())
            }
            (Stage::Start, _) => Err(EntryError::NotOpen),
            (Stage::Promoting(mv), _) => {
                let role = if let Choice::Named(name) = choice { promotion(name) } else { None };
                let role = role.ok_or(IllegalMove::MustPromote { to: mv.to() })?;
                Ok(Stage::Complete(mv.with_promotion(role)))
            }
            (Stage::Complete(_), _) => Err(EntryError::Complete),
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
        match self.stage {
            Stage::Start => self.each_step(visit),
            Stage::Promoting(_) => {
                for role in PROMOTIONS {
                    visit(Choice::Named(role.name()));
                }
            }
            Stage::Complete(_) => {}
        }
    }

    #[inline]
    fn choose(&mut self, choice: Choice<Square>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        self.stage = self.stage_after(choice)?;
        Ok(if let Stage::Complete(mv) = self.stage { Some(mv) } else { None })
    }

    fn pieces(&self) -> impl Iterator<Item = (Square, Token)> {
        let shown = self.shown();
        let pawn = self.moving();
        shown.occupied().into_iter().filter_map(move |square| {
            let Piece { side, role } = shown.piece_at(square)?;
            let role = if pawn == Some(square) { Role::Pawn } else { role };
            Some((square, token(Piece { side, role })))
        })
    }

    #[inline]
    fn moving(&self) -> Option<Square> {
        if let Stage::Promoting(mv) = self.stage { Some(mv.to()) } else { None }
    }
}
