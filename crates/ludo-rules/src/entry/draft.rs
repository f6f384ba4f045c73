//! A position with a move, which is one choice.

use rules_core::GameState;
use rules_core::entry::{Choice, Die, Draft, EntryError, Token};

use crate::{Cell, IllegalMove, Move, Position, Spot};

/// The [`Draft`] of ludo. One choice is the whole move: `pass`, or a step that takes a `pawn` to
/// where it ends after any jump, flight or bounce.
///
/// Any piece in the yard may be picked up. A piece that bounces back to its own cell has a step from
/// that cell to itself.
///
/// ```
/// use ludo_rules::prelude::*;
///
/// let position: Position = "cross y,y,56,56/-/y,y,y,y/- 1 6 0 -".parse()?;
/// let choices: Vec<String> = position.draft().choices().iter().map(Choice::to_string).collect();
/// assert_eq!(choices, ["c3-b7", "d3-b7"]);
/// assert_eq!(position.draft().choose(Position::parse_choice("c3-b7")?)?, Some("y-0".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    position: Position,
    finished: Option<Move>,
}

impl MoveDraft {
    #[inline]
    pub(super) const fn new(position: &Position) -> Self {
        Self { position: *position, finished: None }
    }

    /// Visits each open choice with its move.
    #[inline]
    fn each_move(&self, mut visit: impl FnMut(Choice<Cell>, Move)) {
        let position = &self.position;
        if self.finished.is_some() || position.die().is_none() {
            return;
        }
        let board = position.board();
        let seat = position.turn;
        for &mv in &position.legal_moves() {
            let Some((start, end)) = mv.ends() else { return visit(Choice::PASS, mv) };
            let Some(to) = board.cell(seat, end) else { continue };
            if start == Spot::YARD {
                let waiting = position.spots(seat).into_iter().filter(|&spot| spot == Spot::YARD);
                for (from, _) in board.yard(seat).into_iter().zip(waiting) {
                    visit(Choice::Step { from, to }, mv);
                }
            } else if let Some(from) = board.cell(seat, start) {
                visit(Choice::Step { from, to }, mv);
            }
        }
    }

    /// What the mover calls a cell.
    fn spot(&self, cell: Cell) -> Result<Spot, IllegalMove> {
        let board = self.position.board();
        let seat = self.position.turn;
        if board.yard(seat).contains(&cell) {
            return Ok(Spot::YARD);
        }
        let mut way = (Spot::ENTRY.0..=board.last_spot().0).map(Spot);
        let spot = way.find(|&spot| board.cell(seat, spot) == Some(cell));
        spot.ok_or(IllegalMove::OffTrack { seat, cell })
    }

    /// Tests the rules for a choice that is not open.
    #[cold]
    fn check(&self, choice: Choice<Cell>) -> Result<(), IllegalMove> {
        let position = &self.position;
        let is_move_due = position.die().is_some() && !position.is_over();
        if !is_move_due || choice == Choice::PASS {
            return position.check(Move::PASS);
        }
        let Choice::Step { from, to } = choice else { return Ok(()) };
        position.check(Move::new(self.spot(from)?, self.spot(to)?))
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    fn each_choice(&self, mut visit: impl FnMut(Choice<Cell>)) {
        self.each_move(|choice, _| visit(choice));
    }

    #[inline]
    fn choose(&mut self, choice: Choice<Cell>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        if self.finished.is_some() {
            return Err(EntryError::Complete);
        }
        let mut chosen = None;
        self.each_move(|open, mv| {
            if open == choice {
                chosen = Some(mv);
            }
        });
        if chosen.is_none() {
            self.check(choice)?;
            return Err(EntryError::NotOpen);
        }
        self.finished = chosen;
        Ok(chosen)
    }

    fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        let shown = self.finished.map_or(self.position, |mv| self.position.play_unchecked(mv));
        shown.pieces().map(move |piece| (piece.cell, shown.token(piece.seat)))
    }

    fn dice(&self) -> impl Iterator<Item = Die> {
        self.position.die().map(|pips| Die::new(pips, self.finished.is_some())).into_iter()
    }
}
