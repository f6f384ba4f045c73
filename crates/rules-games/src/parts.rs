//! What a game has besides its rules.

use std::fmt;

use rules_core::entry::Entry;
use rules_core::support::excerpt;
use rules_core::svg::Svg;
use rules_core::{Coded, Diagram, Hosted, Registry, View};

use crate::{Error, FileFormat};

pub(crate) type Draw<P> = fn(&P, &View<String>) -> Result<String, Error>;
#[cfg(feature = "learning")]
type LearnerOf<P> = fn(&P) -> Box<dyn crate::learning::Learner>;
type MoveCells<P> = fn(&P, <P as rules_core::GameState>::Move) -> Vec<String>;

/// A game to add to [`Games`](crate::Games), with what it has besides its rules. Each part is
/// optional, and asking for one that the game does not implement fails to compile.
///
/// ```
/// use rules_games::{Games, Parts};
/// # type MyGame = tictactoe_rules::Position;
///
/// let games = Games::new().with(Parts::<MyGame>::new().with_diagram().with_picture());
/// assert!(games.entry("tictactoe", ".../.../...").is_ok());
/// ```
pub struct Parts<P: Hosted> {
    pub(crate) register: fn(Registry) -> Registry,
    pub(crate) formats: Vec<FileFormat>,
    pub(crate) diagram: Option<Draw<P>>,
    pub(crate) picture: Option<Draw<P>>,
    pub(crate) move_cells: MoveCells<P>,
    #[cfg(feature = "bots")]
    pub(crate) bot: Option<Box<dyn crate::bot::Thinker<P>>>,
    #[cfg(feature = "learning")]
    pub(crate) learner: Option<LearnerOf<P>>,
    #[cfg(feature = "solving")]
    pub(crate) solver: std::sync::Mutex<rules_search::Solver<P>>,
    #[cfg(feature = "solving")]
    pub(crate) is_solved_ending: fn(&P) -> bool,
}

impl<P: Hosted> Parts<P> {
    /// The game with its rules, its variants and the file format that [`Hosted`] gives it. Its bot
    /// is a Monte Carlo tree search, and its diagram is its position text. [`Parts`] has an example.
    pub fn new() -> Self {
        let own = P::FILE_EXTENSION.map(|extension| FileFormat::Own { game: P::NAME, extension });
        Self {
            #[cfg(feature = "bots")]
            bot: Some(Box::new(crate::bot::ByPlayouts)),
            ..Self::with_formats(own.as_slice())
        }
    }

    pub(crate) fn with_formats(formats: &[FileFormat]) -> Self {
        Self {
            register: Registry::with::<P>,
            formats: formats.to_vec(),
            diagram: None,
            picture: None,
            move_cells: |_, _| Vec::new(),
            #[cfg(feature = "bots")]
            bot: None,
            #[cfg(feature = "learning")]
            learner: None,
            #[cfg(feature = "solving")]
            solver: Default::default(),
            #[cfg(feature = "solving")]
            is_solved_ending: |_| false,
        }
    }

    /// These parts and the game's text diagram. [`Parts`] has an example.
    #[must_use]
    pub fn with_diagram(mut self) -> Self
    where
        P: Diagram,
    {
        self.diagram = Some(|position, view| Ok(position.diagram(&read_view::<P>(view)?)));
        self.move_cells =
            |position, mv| position.move_cells(mv).iter().map(ToString::to_string).collect();
        self
    }

    /// These parts and the game's picture, with its move entry. [`Parts`] has an example.
    #[must_use]
    pub fn with_picture(mut self) -> Self
    where
        P: Svg + Entry<Cell: Send + Sync, Illegal: Coded>,
    {
        self.register = Registry::with_svg::<P>;
        self.picture = Some(|position, view| Ok(position.svg(&read_view::<P>(view)?)));
        self
    }
}

impl<P: Hosted> Default for Parts<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Hosted> fmt::Debug for Parts<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("game", &P::NAME).finish_non_exhaustive()
    }
}

fn read_view<P: Diagram>(texts: &View<String>) -> Result<View<P::Cell>, Error> {
    let cell = |text: &String| {
        let refusal = |why| Error::Cell { text: excerpt(text), reason: format!("{why}") };
        text.parse::<P::Cell>().map_err(refusal)
    };
    let mut view = View::default();
    view.color = texts.color;
    view.flipped = texts.flipped;
    view.last_move = texts.last_move.iter().map(cell).collect::<Result<_, _>>()?;
    view.chosen = texts.chosen.iter().map(cell).collect::<Result<_, _>>()?;
    view.selected = texts.selected.as_ref().map(cell).transpose()?;
    for (from, to) in &texts.arrows {
        view.arrows.push((cell(from)?, cell(to)?));
    }
    Ok(view)
}
