//! A position with the dice played so far.

use core::iter::repeat_n;

use rules_core::GameState;
use rules_core::entry::{Choice, Cube, Die, Draft, EntryError, Token};

use super::open::Open;
use super::token;
use crate::{Board, Cell, IllegalMove, Move, Phase, Play, Point, Position, Side, Step};

const NAMED: [(&str, Move); 8] = [
    ("pass", Move::Pass),
    ("reroll", Move::Reroll),
    ("no-double", Move::NoDouble),
    ("double", Move::Double),
    ("take", Move::Take),
    ("drop", Move::Drop),
    ("beaver", Move::Beaver),
    ("raccoon", Move::Raccoon),
];

/// The [`Draft`] of backgammon. A choice moves one `checker` by one die, or is named as in move text:
/// `pass`, `reroll`, `no-double`, `double`, `take`, `drop`, `beaver` or `raccoon`.
///
/// A [`Cell`] is the same whoever is on roll, and each side's bar and tray are cells too. A checker
/// that either die would bear off uses the lower. The order of the steps does not count for equality.
/// `stop` is never open, and its refusal says which dice must still be played.
///
/// ```
/// use backgammon_rules::prelude::*;
///
/// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10".parse()?;
/// let mut draft = position.draft();
/// assert_eq!(draft.choose(Position::parse_choice("X8-X4")?)?, None);
/// assert!(draft.dice().map(|die| (die.pips, die.used)).eq([(4, true), (2, false)]));
/// assert_eq!(draft.choose(Position::parse_choice("X6-X4")?)?, Some("8/4 6/4".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveDraft {
    pub(super) position: Position,
    pub(super) board: Board,
    pub(super) play: Play,
    pub(super) open: Open,
    is_complete: bool,
}

impl MoveDraft {
    #[inline]
    pub(super) fn new(position: &Position) -> Self {
        let board = position.board;
        let open = position.roll().map_or(Open::NONE, |roll| Open::first(&board, roll));
        Self { position: *position, board, play: Play::EMPTY, open, is_complete: false }
    }

    /// The checkers after the steps so far, seen by the side on roll.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10".parse()?;
    /// let mut draft = position.draft();
    /// draft.choose(Position::parse_choice("X8-X4")?)?;
    /// assert_eq!(draft.board().pip_count(), 167 - 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn board(&self) -> Board {
        self.board
    }

    /// Makes a step if it is open, and returns it.
    #[inline]
    pub(super) fn advance(&mut self, from: Point, to: Point) -> Option<Step> {
        let step = self.open.take(&mut self.board, from, to)?;
        self.play = self.play.with(step);
        self.is_complete = self.open.is_empty();
        Some(step)
    }

    #[inline]
    fn choose_step(&mut self, from: Cell, to: Cell) -> Result<Option<Move>, IllegalMove> {
        let roll = self.position.expect_roll()?;
        let point =
            |cell: Cell| cell.point(self.position.on_roll).ok_or(IllegalMove::NotYours(cell));
        let from = point(from)?;
        let to = point(to)?;
        if self.advance(from, to).is_none() {
            return Err(self.refusal(roll, from, to));
        }
        Ok(if self.is_complete { Some(self.play.into_move()) } else { None })
    }

    fn choose_named(&mut self, name: &str) -> Result<Move, EntryError<IllegalMove>> {
        let named = NAMED.into_iter().find(|&(known, _)| known == name);
        let (_, mv) = named.ok_or(EntryError::NotOpen)?;
        self.position.check(mv)?;
        if self.play.len() > 0 {
            return Err(EntryError::NotOpen);
        }
        self.is_complete = true;
        Ok(mv)
    }
}

impl Draft<Position> for MoveDraft {
    #[inline]
    fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    fn each_choice(&self, mut visit: impl FnMut(Choice<Cell>)) {
        if self.is_complete {
            return;
        }
        let cell = |point| Cell::new(self.position.on_roll, point);
        self.open.steps().for_each(|step| visit(Choice::step(cell(step.from), cell(step.to))));

        let must_move_checkers = match self.position.phase {
            Phase::Playing(_) => !self.open.is_empty(),
            _ => self.play.len() > 0,
        };
        if must_move_checkers {
            return;
        }
        for (name, mv) in NAMED {
            if self.position.check(mv).is_ok() {
                visit(Choice::Named(name));
            }
        }
    }

    #[inline]
    fn choose(&mut self, choice: Choice<Cell>) -> Result<Option<Move>, EntryError<IllegalMove>> {
        if self.is_complete {
            return Err(EntryError::Complete);
        }
        match choice {
            Choice::Step { from, to } => Ok(self.choose_step(from, to)?),
            Choice::STOP => Err(self.refusal_to_stop()),
            Choice::Named(name) => self.choose_named(name).map(Some),
            _ => Err(EntryError::NotOpen),
        }
    }

    fn pieces(&self) -> impl Iterator<Item = (Cell, Token)> {
        Side::ALL.into_iter().flat_map(move |side| {
            let board = if side == self.position.on_roll { self.board } else { self.board.flip() };
            Point::all().flat_map(move |point| {
                repeat_n((Cell::new(side, point), token(side)), board.checkers(point).into())
            })
        })
    }

    fn dice(&self) -> impl Iterator<Item = Die> {
        let thrown = self.position.roll().map(|roll| roll.dice()).unwrap_or_default();
        let mut left = self.open.dice_left().peekable();
        thrown.into_iter().map(move |pips| Die::new(pips, left.next_if_eq(&pips).is_none()))
    }

    fn cube(&self) -> Option<Cube> {
        let position = &self.position;
        if !position.rules.has_cube() || position.crawford_game {
            return None;
        }
        let cube = position.cube();
        let is_offered = matches!(position.phase, Phase::Offered(_));
        let offered = if is_offered { Some(2 * cube.value()) } else { None };
        Some(Cube::new(cube.value(), cube.owner().map(Side::player), offered))
    }
}
