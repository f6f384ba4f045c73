//! Move entry by text, for games of several kinds behind one type.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt::{self, Debug};
use core::str::FromStr;

use super::choice::MAX_TEXT;
use super::{AnyEntryError, Draft, Effect, Entry, EntryError, Layout, MoveEntry, Scene};
use crate::support::excerpt;
use crate::{BoxedError, Coded, Diagram, Notation, View};

/// The most highlights and arrows in a client's view.
const MAX_MARKS: usize = 1_000;

mod sealed {
    pub trait Sealed {}
}

/// A [`MoveEntry`] of any game, with cells, choices and moves as text. It is safe to feed from a
/// client. [`Registry::entry`](crate::Registry::entry) makes one.
///
/// ```
/// use rules_core::{Coded, Dice, Registry, Settings, Start};
///
/// let registry = Registry::new().with::<chess_rules::Position>();
/// let mut game = registry.open(&Start::new("chess"), Settings::default(), &mut Dice::new(1))?;
///
/// let mut entry = registry.entry(game.name(), &game.position())?;
/// assert_eq!(entry.layout(false).cells.len(), 64);
/// assert_eq!(entry.scene().choices.len(), 20);
/// assert_eq!(entry.choose("g1-g3").unwrap_err().message().code, "unreachable");
///
/// let mv = entry.choose("g1-f3")?.unwrap();
/// assert_eq!(mv, "Nf3");
/// assert_eq!(entry.effects(&mv)?.len(), 1);
/// game.play(&mv)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AnyEntry: Debug + Send + Sync + sealed::Sealed {
    /// Where each cell is in the picture.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<tictactoe_rules::Position>();
    /// let layout = registry.entry("tictactoe", ".../.../...")?.layout(false);
    /// assert_eq!(layout.cell_at((180.0, 180.0)).as_deref(), Some("b2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn layout(&self, flipped: bool) -> Layout<String>;

    /// The pieces, the dice and the cube, and what the player can do now.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<checkers_rules::Position>();
    /// let scene = registry.entry("checkers", "W:W20,32:B8,16")?.scene();
    /// assert_eq!(scene.pieces.len(), 4);
    /// assert_eq!(scene.choices[0].text, "20-11");
    /// assert!(scene.choices[1].drag);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn scene(&self) -> Scene;

    /// Makes a choice or a drag, and returns the text of the move if that completes it.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<chess_rules::Position>();
    /// let mut entry = registry.entry("chess", "8/P6k/8/8/8/8/8/K7 w - - 0 1")?;
    /// assert_eq!(entry.choose("a7-a8")?, None);
    /// assert_eq!(entry.choose("queen")?.as_deref(), Some("a8=Q"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Entry::parse_choice`] and [`MoveEntry::choose`].
    fn choose(&mut self, choice: &str) -> Result<Option<String>, AnyEntryError>;

    /// Takes back the last choice, or the whole of a drag. Returns whether there was one.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<checkers_rules::Position>();
    /// let mut entry = registry.entry("checkers", "W:W20,32:B8,16")?;
    /// entry.choose("20-11")?;
    /// assert!(entry.undo());
    /// assert!(entry.scene().made.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn undo(&mut self) -> bool;

    /// What a move of the position does to the pieces, in order.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<tictactoe_rules::Position>();
    /// let effects = registry.entry("tictactoe", ".../.../...")?.effects("b2")?;
    /// assert_eq!(
    ///     serde_json::to_string(&effects)?,
    ///     r#"[{"effect":"place","cell":"b2","token":{"player":0,"kind":"cross"}}]"#
    /// );
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a legal move.
    fn effects(&self, mv: &str) -> Result<Vec<Effect<String>>, AnyEntryError>;

    /// The cells to highlight once a move of the position is played, for [`View::last_move`].
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<chess_rules::Position>();
    /// let entry = registry.entry("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1")?;
    /// assert_eq!(entry.move_cells("Ra8+")?, ["a1", "a8"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a legal move.
    fn move_cells(&self, mv: &str) -> Result<Vec<String>, AnyEntryError>;

    /// What a board calls a move: its [label](Entry::move_label), or else the text as it is given.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<backgammon_rules::Position>();
    /// let entry = registry.entry("backgammon", "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10")?;
    /// assert_eq!(entry.move_label("no-double")?, "roll");
    /// assert_eq!(entry.move_label("double")?, "double");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a legal move.
    fn move_label(&self, mv: &str) -> Result<String, AnyEntryError>;

    /// The picture, with the choices made here in place of the view's own draft.
    ///
    /// ```
    /// use rules_core::{Registry, View};
    ///
    /// let registry = Registry::new().with_svg::<tictactoe_rules::Position>();
    /// let entry = registry.entry("tictactoe", ".../.../...")?;
    /// let view = View::default().with_chosen(["b2".to_string()]);
    /// assert!(entry.svg(&view)?.contains(r#"class="chosen""#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the view names a cell that the board does not have, or has more than 1,000 highlights and
    /// arrows, or the game has no picture.
    fn svg(&self, view: &View<String>) -> Result<String, AnyEntryError>;

    /// A copy. `Box<dyn AnyEntry>` is `Clone` through this.
    fn clone_boxed(&self) -> Box<dyn AnyEntry>;
}

impl Clone for Box<dyn AnyEntry> {
    fn clone(&self) -> Self {
        self.clone_boxed()
    }
}

pub(crate) type DrawSvg<P> = fn(&P, &View<<P as Diagram>::Cell>) -> String;

#[derive(Clone)]
pub(crate) struct TextEntry<P: Entry> {
    entry: MoveEntry<P>,
    draw: Option<DrawSvg<P>>,
}

fn erase(error: EntryError<impl Coded + Error + Send + Sync + 'static>) -> AnyEntryError {
    error.map(|illegal| {
        let message = illegal.message();
        BoxedError::new(illegal, message)
    })
}

impl<P: Entry + Notation> TextEntry<P> {
    pub(crate) fn new(position: &P, draw: Option<DrawSvg<P>>) -> Self {
        Self { entry: MoveEntry::new(position), draw }
    }

    fn position(&self) -> &P {
        self.entry.draft().position()
    }

    fn read_move(&self, text: &str) -> Result<P::Move, AnyEntryError> {
        self.position().parse_move(text).map_err(|error| {
            let message = P::refusal_message(&error);
            EntryError::Illegal(BoxedError::new(error, message))
        })
    }

    /// Leaves out the cells that [`check_view`] refuses.
    fn read_view(&self, text: &View<String>) -> View<P::Cell> {
        let mut view = View { color: text.color, flipped: text.flipped, ..View::default() };
        view.draft = self.entry.made().to_vec();
        view.selected = text.selected.as_deref().and_then(read_cell);
        view.last_move = read_cells(&text.last_move);
        view.chosen = read_cells(&text.chosen);
        for (from, to) in &text.arrows {
            if let (Some(from), Some(to)) = (read_cell(from), read_cell(to)) {
                view.arrows.push((from, to));
            }
        }
        view
    }
}

fn read_cell<C: FromStr>(name: &str) -> Option<C> {
    name.parse().ok()
}

fn read_cells<C: FromStr>(names: &[String]) -> Vec<C> {
    let mut cells = Vec::new();
    for name in names {
        if let Some(cell) = read_cell(name) {
            cells.push(cell);
        }
    }
    cells
}

fn check_view(view: &View<String>, is_cell: &dyn Fn(&str) -> bool) -> Result<(), AnyEntryError> {
    if view.last_move.len() + view.chosen.len() + view.arrows.len() > MAX_MARKS {
        return Err(EntryError::ViewTooLarge { limit: MAX_MARKS });
    }
    let check = |name: &String| {
        if name.len() > MAX_TEXT {
            return Err(EntryError::TextTooLong { limit: MAX_TEXT });
        }
        if is_cell(name) { Ok(()) } else { Err(EntryError::NoSuchCell(excerpt(name))) }
    };
    for (from, to) in &view.arrows {
        check(from)?;
        check(to)?;
    }
    for names in [&view.last_move, &view.chosen, view.selected.as_slice()] {
        names.iter().try_for_each(check)?;
    }
    Ok(())
}

impl<P: Entry + Notation> Debug for TextEntry<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let made: Vec<String> =
            self.entry.made().iter().map(|choice| choice.as_display().to_string()).collect();
        f.debug_struct("AnyEntry")
            .field("game", &P::NAME)
            .field("position", &self.position().to_string())
            .field("made", &made)
            .finish()
    }
}

impl<P: Entry> sealed::Sealed for TextEntry<P> {}

impl<P: Entry<Cell: Send + Sync, Illegal: Coded> + Notation> AnyEntry for TextEntry<P> {
    fn layout(&self, flipped: bool) -> Layout<String> {
        let Layout { size, cells, near } = self.position().layout(flipped);
        let cells = cells.into_iter().map(|(cell, area)| (cell.to_string(), area)).collect();
        Layout { size, cells, near }
    }

    fn scene(&self) -> Scene {
        Scene::of(&self.entry)
    }

    fn choose(&mut self, choice: &str) -> Result<Option<String>, AnyEntryError> {
        let choice = P::parse_choice(choice).map_err(erase)?;
        let finished = self.entry.choose(choice).map_err(erase)?;
        Ok(finished.map(|mv| self.position().move_text(mv)))
    }

    fn undo(&mut self) -> bool {
        self.entry.undo()
    }

    fn effects(&self, mv: &str) -> Result<Vec<Effect<String>>, AnyEntryError> {
        let effects = self.position().effects(self.read_move(mv)?);
        Ok(effects.into_iter().map(|effect| effect.map(|cell| cell.to_string())).collect())
    }

    fn move_cells(&self, mv: &str) -> Result<Vec<String>, AnyEntryError> {
        let cells = self.position().move_cells(self.read_move(mv)?);
        Ok(cells.iter().map(ToString::to_string).collect())
    }

    fn move_label(&self, mv: &str) -> Result<String, AnyEntryError> {
        Ok(self.position().move_label(self.read_move(mv)?).unwrap_or_else(|| mv.into()))
    }

    fn svg(&self, view: &View<String>) -> Result<String, AnyEntryError> {
        let Some(draw) = self.draw else { return Err(EntryError::NoPicture) };
        let layout = self.position().layout(view.flipped);
        check_view(view, &|name| read_cell(name).is_some_and(|cell| layout.area(cell).is_some()))?;
        Ok(draw(self.position(), &self.read_view(view)))
    }

    fn clone_boxed(&self) -> Box<dyn AnyEntry> {
        Box::new(self.clone())
    }
}
