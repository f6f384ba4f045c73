//! Boards drawn as text.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt::{Debug, Display};
use core::str::FromStr;

use crate::GameState;
use crate::entry::Choice;

/// A game that can draw its board as text, with coordinates.
pub trait Diagram: GameState {
    /// A place on the board that can be highlighted. Its name is mostly the one in the game's move
    /// text, but in ludo it is a square of the picture, and in backgammon a point also has its side.
    type Cell: Copy + Eq + Debug + Display + FromStr<Err: Error + Send + Sync + 'static>;

    /// The cells that a legal move of this position starts from, lands on and ends on.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// assert_eq!(start.move_cells(start.parse_move("e4")?), [Square::E2, Square::E4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn move_cells(&self, mv: Self::Move) -> Vec<Self::Cell>;

    /// The board as lines of text, each ending in a line feed.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mv = start.parse_move("b2")?;
    /// let view = View::default().with_last_move(&start, mv);
    /// assert!(start.play(mv)?.diagram(&view).contains("(X)"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn diagram(&self, view: &View<Self::Cell>) -> String;
}

/// How to draw a board. The default is plain, with nothing highlighted.
///
/// Only pictures show the draft, the selected piece and the arrows. In serde every field may be left
/// out, and the draft always is.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let view = View::default()
///     .with_draft([Choice::step(Square::E2, Square::E4)])
///     .with_selected(Square::G1)
///     .with_arrows([(Square::E7, Square::E5)]);
/// assert_eq!((view.draft.len(), view.selected, view.arrows.len()), (1, Some(Square::G1), 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default = "View::default", deny_unknown_fields)
)]
#[non_exhaustive]
pub struct View<C> {
    /// The cells of the last move, from [`Diagram::move_cells`] of the position before it.
    pub last_move: Vec<C>,
    /// Cells picked out by the caller, such as a selected piece and where it can go.
    pub chosen: Vec<C>,
    /// Whether text is coloured with ANSI escapes. Pictures always have colour.
    pub color: bool,
    /// Whether a board with two sides is seen from the other one. Other boards ignore it.
    pub flipped: bool,
    /// The choices of a move in progress, as [`MoveEntry::made`](crate::entry::MoveEntry::made) has
    /// them. The board is shown after them, or before the first that is not open.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub draft: Vec<Choice<C>>,
    /// A piece that has been picked up. It is highlighted, with a dot wherever it can go.
    pub selected: Option<C>,
    /// Arrows from one cell to another.
    pub arrows: Vec<(C, C)>,
}

impl<C> Default for View<C> {
    fn default() -> Self {
        Self {
            last_move: Vec::new(),
            chosen: Vec::new(),
            color: false,
            flipped: false,
            draft: Vec::new(),
            selected: None,
            arrows: Vec::new(),
        }
    }
}

impl<C: PartialEq> View<C> {
    /// This view with `mv`, as played in the position `before`, highlighted.
    #[must_use]
    pub fn with_last_move<P: Diagram<Cell = C>>(mut self, before: &P, mv: P::Move) -> Self {
        self.last_move = before.move_cells(mv);
        self
    }

    /// This view with these cells highlighted.
    #[must_use]
    pub fn with_chosen(mut self, cells: impl IntoIterator<Item = C>) -> Self {
        self.chosen = cells.into_iter().collect();
        self
    }

    /// This view of the board after these choices.
    #[must_use]
    pub fn with_draft(mut self, choices: impl IntoIterator<Item = Choice<C>>) -> Self {
        self.draft = choices.into_iter().collect();
        self
    }

    /// This view with the piece on `cell` picked up.
    #[must_use]
    pub fn with_selected(mut self, cell: C) -> Self {
        self.selected = Some(cell);
        self
    }

    /// This view with these arrows.
    #[must_use]
    pub fn with_arrows(mut self, arrows: impl IntoIterator<Item = (C, C)>) -> Self {
        self.arrows = arrows.into_iter().collect();
        self
    }

    /// This view with text in colour.
    #[must_use]
    pub fn with_color(mut self) -> Self {
        self.color = true;
        self
    }

    /// This view from the other side of the board.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let from_black = Position::default().diagram(&View::default().flip());
    /// assert!(from_black.find('K') < from_black.find('k'), "White's king is at the top");
    /// ```
    #[must_use]
    pub fn flip(mut self) -> Self {
        self.flipped = !self.flipped;
        self
    }

    /// How `cell` is highlighted. A chosen cell counts as chosen even if the last move touched it.
    pub(crate) fn mark(&self, cell: C) -> Option<Mark> {
        if self.chosen.contains(&cell) {
            Some(Mark::Chosen)
        } else if self.last_move.contains(&cell) {
            Some(Mark::LastMove)
        } else {
            None
        }
    }

    /// For a game's own diagram: `text` in `ink` if the view has colour, and plain if not.
    pub fn paint(&self, ink: Ink, text: impl Display) -> String {
        if !self.color {
            return text.to_string();
        }
        let code = match ink {
            Ink::Plain => return text.to_string(),
            Ink::Bold => "1",
            Ink::Faint => "2",
            Ink::Red => "1;31",
            Ink::Green => "1;32",
            Ink::Yellow => "1;33",
            Ink::Blue => "1;94",
            Ink::Magenta => "1;35",
            Ink::Cyan => "1;36",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    /// For a game's own diagram: `text` painted, between two characters that show how `cell` is
    /// highlighted: `(x)` for the last move, `[x]` for a chosen cell, and spaces otherwise.
    pub fn cell(&self, cell: C, ink: Ink, text: impl Display) -> String {
        let (edge, left, right) = match self.mark(cell) {
            Some(Mark::LastMove) => (Ink::Yellow, '(', ')'),
            Some(Mark::Chosen) => (Ink::Green, '[', ']'),
            None => (Ink::Plain, ' ', ' '),
        };
        self.paint(edge, left) + &self.paint(ink, text) + &self.paint(edge, right)
    }
}

/// Why a cell is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The last move touched it.
    LastMove,
    /// The caller picked it out.
    Chosen,
}

/// A style of terminal text that reads on both light and dark backgrounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// The terminal's own.
    Plain,
    /// The terminal's own colour, heavier.
    Bold,
    /// The terminal's own colour, lighter.
    Faint,
    /// Red.
    Red,
    /// Green.
    Green,
    /// Yellow.
    Yellow,
    /// Blue.
    Blue,
    /// Magenta.
    Magenta,
    /// Cyan.
    Cyan,
}
