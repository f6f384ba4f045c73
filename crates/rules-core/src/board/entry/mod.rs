//! Showing a board and entering a move on it, in the same way for every game.
//!
//! A move is a whole turn, but a person clicks, and a policy picks, one small thing at a time. That
//! thing is a [`Choice`], and a [`Draft`] is a position with the choices made so far. The manual has
//! [a page on move entry](crate::guide::entry).
//!
//! | for | use |
//! |---|---|
//! | a board on a screen, with drags and undo | [`MoveEntry`] |
//! | the same by text, for any game of a [`Registry`](crate::Registry) | [`AnyEntry`] |
//! | a policy or a search over choices, with no allocation | [`Draft`] |
//! | where the cells are, and what to animate | [`Entry`] |
//!
//! ```
//! use chess_rules::prelude::*;
//!
//! let position: Position = "8/P6k/8/8/8/8/8/K7 w - - 0 1".parse()?;
//! let mut draft = position.draft();
//! assert_eq!(draft.choose(Choice::step(Square::A7, Square::A8))?, None);
//! assert_eq!(draft.choices(), ["queen", "rook", "bishop", "knight"].map(Choice::Named));
//!
//! let promotion = draft.choose(Choice::Named("rook"))?.unwrap();
//! assert_eq!(position.move_text(promotion), "a8=R");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_entry;
mod choice;
mod error;
mod layout;
mod move_entry;
mod pieces;
mod scene;
pub(crate) mod search;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

pub use any_entry::AnyEntry;
pub(crate) use any_entry::{DrawSvg, TextEntry};
pub use choice::Choice;
pub use error::{AnyEntryError, EntryError};
pub use layout::{Area, Grid, Layout};
pub use move_entry::MoveEntry;
pub use pieces::{Cube, Die, Effect, Token};
#[cfg(feature = "svg")]
pub(crate) use scene::named_pieces;
pub use scene::{OpenChoice, Scene};

use crate::Diagram;

/// A game that can be shown and played by a board that knows nothing of its rules.
///
/// Every place where a piece can lie is a cell, including a bar, a yard, a tray or a pocket.
///
/// ```
/// use rules_core::entry::{Effect, Token};
/// use tictactoe_rules::prelude::*;
///
/// let start = Position::default();
/// let cell = "b2".parse()?;
/// assert_eq!(start.layout(false).cell_at((180.0, 180.0)), Some(cell));
///
/// let token = Token::new(Player::FIRST, "cross");
/// assert_eq!(start.effects(Move::new(cell)), [Effect::Place { cell, token }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Entry: Diagram {
    /// This position with part of a move.
    type Draft: Draft<Self>;

    /// Every name that a [`Choice::Named`] of this game can have, in lower case with hyphens.
    const NAMED_CHOICES: &'static [&'static str] = &[];

    /// A draft in which nothing is chosen yet.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let draft = Position::default().draft();
    /// assert_eq!(draft.choices().len(), 20);
    /// ```
    fn draft(&self) -> Self::Draft;

    /// Where each cell is in the game's picture. It is the same throughout a game.
    ///
    /// `flipped` means what it does in a [`View`](crate::View).
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let layout = Position::default().layout(false);
    /// assert_eq!(layout.size, (360.0, 360.0));
    /// assert_eq!(layout.cell_at((50.0, 50.0)), Some("a3".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn layout(&self, flipped: bool) -> Layout<Self::Cell>;

    /// What a legal move does to the pieces, in the order in which to show it. Any other move has no
    /// effects, and neither has a roll or a pass.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_core::entry::Effect;
    ///
    /// // In castling, both the king and the rook slide.
    /// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let effects = position.effects(position.parse_move("O-O")?);
    /// assert!(matches!(
    ///     effects[..],
    ///     [Effect::Slide { to: Square::G1, .. }, Effect::Slide { to: Square::F1, .. }]
    /// ));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn effects(&self, mv: Self::Move) -> Vec<Effect<Self::Cell>>;

    /// What a board calls a legal move, where the game's notation would mean little beside the
    /// picture. No two moves of a position may have the same label.
    ///
    /// ```
    /// use ludo_rules::prelude::*;
    ///
    /// let position: Position = "cross y,y,y,y/-/y,y,y,y/- 1 6 0 -".parse()?;
    /// assert_eq!(position.move_label("y-0".parse()?).unwrap(), "yard-b7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn move_label(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// A shortest list of choices that enters `mv`, or `None` for a roll or an illegal move.
    ///
    /// The provided method searches the drafts. A game with very many of them overrides it.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let choices = start.choices_for(start.parse_move("Nf3")?);
    /// assert_eq!(choices, Some(vec![Choice::step(Square::G1, Square::F3)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn choices_for(&self, mv: Self::Move) -> Option<Vec<Choice<Self::Cell>>> {
        search::choices_for(self, mv)
    }

    /// Reads the text of a [`Choice`], whether or not it is open.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::parse_choice("e2-e4")?, Choice::step(Square::E2, Square::E4));
    /// assert_eq!(Position::parse_choice("Queen")?, Choice::Named("queen"));
    /// assert!(Position::parse_choice("e2-e9").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no choice of this game, or is longer than 100 bytes.
    fn parse_choice(text: &str) -> Result<Choice<Self::Cell>, EntryError<Self::Illegal>> {
        choice::parse(text, Self::NAMED_CHOICES)
    }
}

/// A position and the part of a move that has been chosen in it.
///
/// It is a small value, so to take a choice back, keep a copy from before it. In the games of this
/// family, only the methods that return a `Vec` allocate.
///
/// Two drafts should be equal if they differ only in an order or a route that no longer matters.
/// That keeps searches over them short.
///
/// ```
/// use tictactoe_rules::prelude::*;
///
/// let mut draft = Position::default().draft();
/// let mut mask = [false; 9];
/// draft.each_choice(|choice| {
///     if let Choice::Place(cell) = choice {
///         mask[cell.index()] = true;
///     }
/// });
/// assert_eq!(mask, [true; 9]);
///
/// let cell = "b2".parse()?;
/// assert_eq!(draft.choose(Choice::Place(cell))?, Some(Move::new(cell)));
/// assert_eq!(draft.pieces().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Draft<P: Diagram>: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// The position before the move.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut draft = position.draft();
    /// draft.choose(Position::parse_choice("20-11")?)?;
    /// assert_eq!(*draft.position(), position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn position(&self) -> &P;

    /// Calls `visit` once with each choice that is open, in the same order on every machine.
    ///
    /// Each can end in a legal move, and several may lead to the same one. None is open when the
    /// move is complete, when a roll is due, or when there is no legal move.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let mut targets = Vec::new();
    /// Position::default().draft().each_choice(|choice| {
    ///     if let Choice::Step { from: Square::G1, to } = choice {
    ///         targets.push(to);
    ///     }
    /// });
    /// assert_eq!(targets, [Square::F3, Square::H3]);
    /// ```
    fn each_choice(&self, visit: impl FnMut(Choice<P::Cell>));

    /// Makes one open choice, and returns the move if that completes it.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// // A double jump takes two choices.
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut draft = position.draft();
    /// assert_eq!(draft.choose(Position::parse_choice("20-11")?)?, None);
    ///
    /// let finished = draft.choose(Position::parse_choice("11-4")?)?;
    /// assert_eq!(finished, Some(position.parse_move("20x4")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why the choice is not open. The draft is then as it was.
    fn choose(
        &mut self,
        choice: Choice<P::Cell>,
    ) -> Result<Option<P::Move>, EntryError<P::Illegal>>;

    /// Every piece, as the board stands after the choices so far. A cell comes up once for each
    /// piece on it.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let draft = Position::default().draft();
    /// let ours = draft.pieces().filter(|(_, token)| token.player == Player::FIRST);
    /// assert_eq!(ours.count(), 15);
    /// ```
    fn pieces(&self) -> impl Iterator<Item = (P::Cell, Token)>;

    /// The cell of a piece that has begun the move and must finish it.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut draft = position.draft();
    /// assert_eq!(draft.moving(), None);
    /// draft.choose(Position::parse_choice("20-11")?)?;
    /// assert_eq!(draft.moving(), Some("11".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn moving(&self) -> Option<P::Cell> {
        None
    }

    /// The dice that are being played, with one for each time that a number may be used.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let mut draft = start.play(start.parse_move("42")?)?.draft();
    /// draft.choose(Position::parse_choice("X8-X4")?)?;
    ///
    /// let unused = draft.dice().filter(|die| !die.used);
    /// assert!(unused.map(|die| die.pips).eq([2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn dice(&self) -> impl Iterator<Item = Die> {
        core::iter::empty()
    }

    /// The doubling cube, if it is in use.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// let cube = position.play(Move::Double)?.draft().cube().unwrap();
    /// assert_eq!(cube.value, 1);
    /// assert_eq!(cube.offered, Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn cube(&self) -> Option<Cube> {
        None
    }

    /// The open choices in a new list.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let position: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10".parse()?;
    /// assert_eq!(position.draft().choices(), ["no-double", "double"].map(Choice::Named));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn choices(&self) -> Vec<Choice<P::Cell>> {
        let mut choices = Vec::new();
        self.each_choice(|choice| choices.push(choice));
        choices
    }

    /// The cells from which an open step starts, each once and in the order of the choices.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// // Only the piece that can jump may be picked up.
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// assert_eq!(position.draft().sources(), ["20".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn sources(&self) -> Vec<P::Cell> {
        let mut sources = Vec::new();
        self.each_choice(|choice| match choice {
            Choice::Step { from, .. } if !sources.contains(&from) => sources.push(from),
            _ => {}
        });
        sources
    }

    /// Where an open step can take the piece on `cell`, in the order of the choices.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::default().draft().targets(Square::G1), [Square::F3, Square::H3]);
    /// ```
    fn targets(&self, cell: P::Cell) -> Vec<P::Cell> {
        let mut targets = Vec::new();
        self.each_choice(|choice| match choice {
            Choice::Step { from, to } if from == cell => targets.push(to),
            _ => {}
        });
        targets
    }

    /// The steps that a drag of one piece from `from` to `to` stands for.
    ///
    /// An open step stands for itself. Otherwise every route must leave the same pieces and dice,
    /// and a shortest one is returned. The search gives up after 10,000 drafts, and the drag then
    /// counts as ambiguous.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let draft = Position::default().draft();
    /// assert_eq!(draft.route(Square::E2, Square::E4)?, [Choice::step(Square::E2, Square::E4)]);
    /// assert!(draft.route(Square::E2, Square::E5).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule that the drag breaks, or that the route matters.
    fn route(
        &self,
        from: P::Cell,
        to: P::Cell,
    ) -> Result<Vec<Choice<P::Cell>>, EntryError<P::Illegal>> {
        search::route(self, from, to)
    }
}
