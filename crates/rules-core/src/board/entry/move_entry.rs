//! A move as a person enters it: with drags, and with second thoughts.

use alloc::vec;
use alloc::vec::Vec;

use super::{Choice, Draft, Entry, EntryError, search};

/// A move being entered on a board: a [`Draft`] that also takes drags and can go back.
///
/// A complete move waits here until the caller plays it, so a player can still take it back.
///
/// ```
/// use chess_rules::prelude::*;
///
/// let mut game = Game::<Position>::default();
/// let mut entry = MoveEntry::new(game.position());
/// entry.choose(Choice::step(Square::E2, Square::E3))?;
/// assert!(entry.undo() && entry.made().is_empty());
///
/// if let Some(mv) = entry.choose(Choice::step(Square::E2, Square::E4))? {
///     assert_eq!(entry.finished(), Some(mv));
///     game.play(mv)?;
/// }
/// assert_eq!(game.history(), ["e4"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MoveEntry<P: Entry> {
    draft: P::Draft,
    made: Vec<Choice<P::Cell>>,
    /// Before each choice or drag: the draft, and the length of `made`.
    earlier: Vec<(P::Draft, usize)>,
    finished: Option<P::Move>,
}

impl<P: Entry> MoveEntry<P> {
    /// Starts a move in `position`. Make a new entry after each move that is played.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let entry = MoveEntry::new(&Position::default());
    /// assert!(entry.made().is_empty());
    /// assert_eq!(entry.finished(), None);
    /// ```
    pub fn new(position: &P) -> Self {
        Self { draft: position.draft(), made: Vec::new(), earlier: Vec::new(), finished: None }
    }

    /// The draft, which has the open choices, the pieces, the dice and the cube.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut entry = MoveEntry::new(&position);
    /// entry.choose(Position::parse_choice("20-11")?)?;
    /// assert_eq!(entry.draft().choices(), [Position::parse_choice("11-4")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn draft(&self) -> &P::Draft {
        &self.draft
    }

    /// The choices made so far, with each drag as its steps.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// let mut entry = MoveEntry::new(&position);
    /// entry.choose(Position::parse_choice("20-4")?)?;
    ///
    /// let steps: Vec<String> = entry.made().iter().map(ToString::to_string).collect();
    /// assert_eq!(steps, ["20-11", "11-4"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn made(&self) -> &[Choice<P::Cell>] {
        &self.made
    }

    /// The move, once it is complete.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let position: Position = "8/P6k/8/8/8/8/8/K7 w - - 0 1".parse()?;
    /// let mut entry = MoveEntry::new(&position);
    /// entry.choose(Choice::step(Square::A7, Square::A8))?;
    /// assert_eq!(entry.finished(), None);
    /// entry.choose(Choice::Named("queen"))?;
    /// assert_eq!(entry.finished(), Some(position.parse_move("a8=Q")?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn finished(&self) -> Option<P::Move> {
        self.finished
    }

    /// The drags that [`choose`](Self::choose) takes besides the open choices. Each stands for
    /// several steps of one piece.
    ///
    /// ```
    /// use checkers_rules::prelude::*;
    ///
    /// let position: Position = "W:W20,32:B8,16".parse()?;
    /// assert_eq!(MoveEntry::new(&position).drags(), [Position::parse_choice("20-4")?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn drags(&self) -> Vec<Choice<P::Cell>> {
        let mut drags = Vec::new();
        for from in self.draft.sources() {
            for to in search::drag_ends(&self.draft, from) {
                drags.push(Choice::Step { from, to });
            }
        }
        drags
    }

    /// Makes an open choice or a [drag](Draft::route), and returns the move if that completes it.
    ///
    /// One that leads back to an earlier draft, as hopping to and fro does, takes back the choices
    /// since then. So a client cannot make an entry grow without end.
    ///
    /// ```
    /// use backgammon_rules::prelude::*;
    ///
    /// let start = Position::default();
    /// let rolled = start.play(start.parse_move("65")?)?;
    /// let mut entry = MoveEntry::new(&rolled);
    ///
    /// // One drag uses both dice.
    /// let mv = entry.choose(Position::parse_choice("X24-X13")?)?.unwrap();
    /// assert_eq!(rolled.move_text(mv), "24/13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why it is refused. Nothing changes.
    pub fn choose(
        &mut self,
        choice: Choice<P::Cell>,
    ) -> Result<Option<P::Move>, EntryError<P::Illegal>> {
        let choices = match choice {
            Choice::Step { from, to } => self.draft.route(from, to)?,
            _ => vec![choice],
        };
        let mut draft = self.draft.clone();
        let mut finished = None;
        for &choice in &choices {
            finished = draft.choose(choice)?;
        }
        let before = core::mem::replace(&mut self.draft, draft);
        self.earlier.push((before, self.made.len()));
        self.made.extend(choices);
        if let Some(index) = self.earlier.iter().position(|(earlier, _)| *earlier == self.draft) {
            self.made.truncate(self.earlier[index].1);
            self.earlier.truncate(index);
        }
        self.finished = finished;
        Ok(finished)
    }

    /// Takes back the last choice, or the whole of a drag. Returns whether there was one.
    ///
    /// ```
    /// use tictactoe_rules::prelude::*;
    ///
    /// let mut entry = MoveEntry::new(&Position::default());
    /// entry.choose(Choice::Place("b2".parse()?))?;
    /// assert!(entry.undo());
    /// assert_eq!(entry.finished(), None);
    /// assert!(!entry.undo());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> bool {
        let Some((draft, count)) = self.earlier.pop() else { return false };
        self.draft = draft;
        self.made.truncate(count);
        self.finished = None;
        true
    }
}
