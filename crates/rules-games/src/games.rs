//! The games that a program offers.

use std::ops::Deref;

use rules_core::{AnyGame, Hosted, OpenError, Random, Registry, Settings, Start};

use crate::typed::Typed;
use crate::{AnyPosition, FileFormat, Parts};

/// The games that a program offers, each with all its parts. It has every call of a [`Registry`].
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Settings, Start};
///
/// let games = Games::all();
/// let game = games.open(&Start::new("ludo"), Settings::default(), &mut Dice::new(1))?;
/// assert_eq!(games.load(&game.save())?.name(), "ludo");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Games {
    registry: Registry,
    /// The default start of each game, through which its parts are reached.
    pub(crate) starts: Vec<AnyPosition>,
    /// Each game's name with each format of its files.
    pub(crate) formats: Vec<(&'static str, FileFormat)>,
}

impl Games {
    /// No games. [`with`](Self::with) has an example.
    pub fn new() -> Self {
        Self::default()
    }

    /// These games and one more. If the game is here already, it gets these parts.
    ///
    /// ```
    /// use rules_games::{Games, Parts};
    /// # type MyGame = tictactoe_rules::Position;
    ///
    /// let games = Games::new().with(Parts::<MyGame>::new());
    /// assert_eq!(games.games().len(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// If another type has the same name, as [`Registry::with`] does.
    #[must_use]
    pub fn with<P: Hosted>(mut self, parts: Parts<P>) -> Self {
        self.registry = (parts.register)(self.registry);
        self.formats.retain(|&(game, _)| game != P::NAME);
        self.formats.extend(parts.formats.iter().map(|&format| (P::NAME, format)));
        self.starts.retain(|start| start.game() != P::NAME);
        self.starts.push(Typed::first(parts));
        self
    }

    /// The position that `start` asks for. Only a variant with a random start uses `random`.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Dice, Start};
    ///
    /// let start = Start::new("draughts").with_variant("russian");
    /// let position = Games::all().position(&start, &mut Dice::new(1))?;
    /// assert_eq!(position.legal_moves().len(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, or it does not have what is asked for.
    #[allow(
        clippy::missing_panics_doc,
        reason = "`with` adds a game to the registry with its parts"
    )]
    pub fn position(
        &self,
        start: &Start,
        random: &mut dyn Random,
    ) -> Result<AnyPosition, OpenError> {
        let game = self.open(start, Settings::default(), random)?;
        Ok(self.position_of(&*game).expect("every game of the registry has its parts"))
    }

    /// The present position of `game`, or `None` if it is not one of these games.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Dice, Settings, Start};
    ///
    /// let games = Games::all();
    /// let mut game = games.open(&Start::new("tictactoe"), Settings::default(), &mut Dice::new(1))?;
    /// game.play("b2")?;
    /// assert_eq!(games.position_of(&*game).unwrap().to_string(), ".../.X./...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn position_of(&self, game: &dyn AnyGame) -> Option<AnyPosition> {
        self.starts.iter().find_map(|start| start.0.position_of(game))
    }
}

impl Deref for Games {
    type Target = Registry;

    fn deref(&self) -> &Registry {
        &self.registry
    }
}
