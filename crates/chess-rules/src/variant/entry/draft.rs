//! A position with a move that may still lack its promotion.

use rules_core::GameState;
use rules_core::entry::{Choice, Draft, EntryError, Token};

use super::Cell;
use crate::entry::token;
use crate::variant::{Move, Position};
use crate::{ChessPosition, IllegalMove, Piece, Role, Side, Square};

/// The [`Draft`] of the variants. It is like the [standard one](crate::MoveDraft), but a drop is a
/// step from a [pocket](Cell::Pocket), and in antichess a pawn may also become a `king`.
///
/// ```
/// use chess_rules::variant::prelude::*;
///
/// let position: Position = "8/P7/8/8/8/8/8/7n w - - 0 1 antichess".parse()?;
/// let mut draft = position.draft();
/// assert_eq!(draft.choose(Position::parse_choice("a7-a8")?)?, None);
/// let promotion = draft.choose(Choice::Named("king"))?.unwrap();
/// assert_eq!(position.move_text(promotion), "a8=K");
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

type Refusal = EntryError<IllegalMove>;

impl MoveDraft {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, stage: Stage::Start }
    }

    /// The position after the choices so far. A pawn that waits for its promotion is a queen in it.
    pub(in crate::variant) fn shown(&self) -> Position {
        match self.stage {
            Stage::Start => self.position,
            Stage::Promoting(mv) => self.position.play_unchecked(mv.with_promotion(Role::Queen)),
            Stage::Complete(mv) => self.position.play_unchecked(mv),
        }
    }

    fn promotion(&self, choice: Choice<Cell>) -> Option<Role> {
        let mut roles = self.position.rules().promotions().iter().copied();
        roles.find(|role| choice == Choice::Named(role.name()))
    }

    fn each_step(&self, mut visit: impl FnMut(Choice<Cell>)) {
        let position = &self.position;
        let side = position.side_to_move();
        for &mv in &position.legal_moves() {
            // All promotions on one square are one step.
            if mv.promotion().is_some_and(|role| role != Role::Queen) {
                continue;
            }
            visit(Choice::step(position.origin(mv), mv.to().into()));
            if let Some(wing) = position.castling_wing(mv) {
                let from = mv.0.from();
                let (to, _) = wing.targets(side);
                if to != mv.to() && position.base.board.wing_by_destination(from, to).is_some() {
                    visit(Choice::step(from.into(), to.into()));
                }
            }
        }
    }

    fn stage_after_step(&self, from: Cell, to: Square) -> Result<Stage, Refusal> {
        let position = &self.position;
        match from {
            Cell::Square(from) => match position.find_move(from, to, None) {
                Err(
                    IllegalMove::MustPromote { .. } | IllegalMove::MustPromoteInAntichess { .. },
                ) => Ok(Stage::Promoting(Move::new(from, to))),
                found => Ok(Stage::Complete(found?)),
            },
            Cell::Pocket(piece) if piece.side == position.side_to_move() => {
                let drop = Move::drop(piece.role, to);
                position.check(drop)?;
                Ok(Stage::Complete(drop))
            }
            Cell::Pocket(_) => Err(EntryError::NotOpen),
        }
    }

    fn stage_after(&self, choice: Choice<Cell>) -> Result<Stage, Refusal> {
        match (self.stage, choice, self.promotion(choice)) {
            (Stage::Start, Choice::Step { from, to: Cell::Square(to) }, _) => {
                self.stage_after_step(from, to)
            }
            (Stage::Start, _, Some(_)) => Err(IllegalMove::CannotPromote.into()),
            (Stage::Start, _, None) => Err(EntryError::NotOpen),
            (Stage::Promoting(mv), _, Some(role)) => Ok(Stage::Complete(mv.with_promotion(role))),
            (Stage::Promoting(mv), _, None) => {
                Err(self.position.board().must_promote(mv.to()).into())
            }
            (Stage::Complete(_), ..) => Err(EntryError::Complete),
        }
    }
}

impl Position {
    /// The cell from which a move takes its piece.
    pub(in crate::variant) fn origin(&self, mv: Move) -> Cell {
        match mv.dropped() {
            Some(role) => Cell::Pocket(Piece::new(self.side_to_move(), role)),
            None => Cell::Square(mv.0.from()),
        }
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    fn each_choice(&self, mut visit: impl FnMut(Choice<Cell>)) {
        match self.stage {
            Stage::Start => self.each_step(visit),
            Stage::Promoting(_) => {
                for role in self.position.rules().promotions() {
                    visit(Choice::Named(role.name()));
                }
            }
            Stage::Complete(_) => {}
        }
    }

    fn choose(&mut self, choice: Choice<Cell>) -> Result<Option<Move>, Refusal> {
        self.stage = self.stage_after(choice)?;
        Ok(if let Stage::Complete(mv) = self.stage { Some(mv) } else { None })
    }

    fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        let shown = self.shown();
        let pawn = self.moving();
        let mover = self.position.side_to_move();
        // The pawn is shown even where its capture will explode it.
        let promoting = pawn.map(|cell| (cell, token(Piece::new(mover, Role::Pawn))));
        let on_board = shown.occupied().into_iter().filter_map(move |square| {
            let cell = Cell::Square(square);
            if pawn == Some(cell) { None } else { Some((cell, token(shown.piece_at(square)?))) }
        });
        let in_hand = Side::ALL.into_iter().flat_map(move |side| {
            let pieces = shown.pocket(side).roles().map(move |role| Piece::new(side, role));
            pieces.map(|piece| (Cell::Pocket(piece), token(piece)))
        });
        on_board.chain(promoting).chain(in_hand)
    }

    #[inline]
    fn moving(&self) -> Option<Cell> {
        if let Stage::Promoting(mv) = self.stage { Some(mv.to().into()) } else { None }
    }
}
