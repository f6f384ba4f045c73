//! Opening, loading and exporting games whose kind is known only at run time.

pub(crate) mod entry;
mod hosted;
mod import;
mod label;
mod setup;
mod start;

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt;
use core::ops::RangeInclusive;

pub use hosted::{ExportError, Hosted, OptionValue};
pub use import::{ImportError, Imported, Imports};
pub use label::Label;
pub use start::{OpenError, Start};

use self::setup::{Names, Setup, Typed};
use crate::rules::player::MAX_PLAYERS;
use crate::support::excerpt;
use crate::{AnyGame, Game, LoadError, NoNextGame, Player, Random, SavedGame, Settings};

/// One game of a [`Registry`], with all that a form for opening it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct GameInfo {
    /// The game's name.
    pub name: &'static str,
    /// Its variants, the default first.
    pub variants: Vec<VariantInfo>,
    /// The options that any of its variants has, with each after those that it depends on.
    pub options: Vec<Label>,
    /// The extension of its own files, if it has a format.
    pub file_extension: Option<&'static str>,
}

/// One variant in a [`GameInfo`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct VariantInfo {
    /// The variant's name.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// A sentence or two on how it is played.
    pub help: &'static str,
    /// If its start is chosen at random, the numbers by which `NAME-NUMBER` asks for one.
    pub drawn: Option<RangeInclusive<u32>>,
    /// How many players it has unless told otherwise.
    pub players: u8,
    /// Every number of players that may be asked for.
    pub player_counts: Vec<u8>,
    /// Its options, with the values that they have unless told otherwise.
    pub options: BTreeMap<&'static str, OptionValue>,
}

/// A game as a file in its own format, such as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameFile {
    /// In lower case, without the dot.
    pub extension: &'static str,
    /// The file's contents.
    pub text: String,
    /// What the format cannot say of this game, or other programs will read differently.
    pub warnings: Vec<String>,
}

type Opened<E> = Result<Box<dyn AnyGame>, E>;

#[derive(Clone)]
struct Kind {
    info: GameInfo,
    position_type: TypeId,
    open: fn(&Start, Settings, &mut dyn Random) -> Opened<OpenError>,
    load: fn(&SavedGame) -> Opened<LoadError>,
    /// `None` for a game of another type.
    export: fn(&dyn AnyGame) -> Option<Result<GameFile, ExportError>>,
    import: import::Import,
    next_game: fn(&dyn AnyGame) -> Opened<NoNextGame>,
    entry: Option<entry::OpenEntry>,
}

/// The games that a program offers, by name.
///
/// ```
/// use rules_core::{Coded, Dice, Registry, Settings, Start};
///
/// let registry = Registry::new().with::<tictactoe_rules::Position>();
/// assert_eq!(registry.games().next().unwrap().variants[0].name, "standard");
///
/// let mut game =
///     registry.open(&Start::new("tictactoe"), Settings::default(), &mut Dice::new(1))?;
/// game.play("b2")?;
/// assert_eq!(registry.load(&game.save())?.history(), ["b2"]);
///
/// let refusal = registry.export(&*game).unwrap_err();
/// assert_eq!(refusal.to_string(), "tictactoe has no file format of its own");
/// assert_eq!(refusal.message().code, "cannot-export");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Registry {
    kinds: Vec<Kind>,
}

impl Registry {
    /// A registry of no games.
    pub const fn new() -> Self {
        Self { kinds: Vec::new() }
    }

    /// This registry with the game whose positions are `P`. A game of this family comes with its move
    /// entry, and under its `svg` feature with its picture. Adding a game again changes nothing.
    ///
    /// # Panics
    ///
    /// If the registry has another type by that name, as both types of chess position are `chess`.
    #[must_use]
    pub fn with<P: Hosted>(mut self) -> Self {
        self.add::<P>();
        self
    }

    /// This registry without the game of this name, as to make room for another by that name.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<chess_rules::Position>().without("chess");
    /// assert_eq!(registry.games().len(), 0);
    /// ```
    #[must_use]
    pub fn without(mut self, game: &str) -> Self {
        self.kinds.retain(|kind| kind.info.name != game);
        self
    }

    fn add<P: Hosted>(&mut self) -> &mut Kind {
        if let Some(index) = self.kinds.iter().position(|kind| kind.info.name == P::NAME) {
            assert!(
                self.kinds[index].position_type == TypeId::of::<P>(),
                "`{}` cannot be added: the registry has another game named `{}`. Remove that by `without`",
                type_name::<P>(),
                P::NAME,
            );
            return &mut self.kinds[index];
        }
        self.kinds.push(Kind {
            info: describe(
                &mut Typed(P::default()),
                P::FILE_EXTENSION,
                P::VARIANT_LABELS,
                P::OPTION_LABELS,
            ),
            position_type: TypeId::of::<P>(),
            open: open::<P>,
            load: |saved| Ok(Box::new(Game::<P>::load(saved)?)),
            export: |game| game.downcast_ref::<P>().map(export),
            import: import::import::<P>,
            next_game: next_game::<P>,
            entry: P::ENTRY,
        });
        let last = self.kinds.len() - 1;
        &mut self.kinds[last]
    }

    /// The games, in the order in which they were added.
    ///
    /// ```
    /// use rules_core::Registry;
    ///
    /// let registry = Registry::new().with::<ludo_rules::Position>();
    /// let ludo = registry.games().next().unwrap();
    /// assert_eq!(ludo.name, "ludo");
    /// assert_eq!(ludo.variants[0].player_counts, [2, 3, 4]);
    /// ```
    pub fn games(&self) -> impl ExactSizeIterator<Item = &GameInfo> {
        self.kinds.iter().map(|kind| &kind.info)
    }

    fn kind(&self, name: &str) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.info.name == name)
    }

    fn expect_kind(&self, name: &str) -> Result<&Kind, OpenError> {
        self.kind(name).ok_or_else(|| {
            let known = self.games().map(|game| game.name).collect();
            OpenError::UnknownGame { name: excerpt(name), known }
        })
    }

    /// A new game. Only a drawn variant uses `random`.
    ///
    /// ```
    /// use rules_core::{Coded, Dice, Registry, Settings, Start};
    ///
    /// let registry = Registry::new().with::<ludo_rules::Position>();
    /// let mut dice = Dice::new(1);
    /// let game =
    ///     registry.open(&Start::new("ludo").with_players(2), Settings::default(), &mut dice)?;
    /// assert_eq!(game.player_count(), 2);
    ///
    /// let refusal = registry.open(&Start::new("go"), Settings::default(), &mut dice).unwrap_err();
    /// assert_eq!(refusal.message().code, "unknown-game");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game, it does not have what is asked for, or the settings do not fit it.
    pub fn open(
        &self,
        start: &Start,
        settings: Settings,
        random: &mut dyn Random,
    ) -> Result<Box<dyn AnyGame>, OpenError> {
        let kind = self.expect_kind(&start.game)?;
        (kind.open)(start, settings, random)
    }

    /// The game in a save of any of these kinds.
    ///
    /// ```
    /// use rules_core::{Game, Registry};
    ///
    /// let registry =
    ///     Registry::new().with::<chess_rules::Position>().with::<ludo_rules::Position>();
    /// let json = serde_json::to_string(&Game::new(ludo_rules::Position::default()))?;
    /// assert_eq!(registry.load(&serde_json::from_str(&json)?)?.name(), "ludo");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the save is of another game, or as [`Game::load`].
    pub fn load(&self, saved: &SavedGame) -> Result<Box<dyn AnyGame>, LoadError> {
        saved.expect_known_version()?;
        match self.kind(saved.name()) {
            Some(kind) => (kind.load)(saved),
            None => Err(LoadError::UnknownGame(excerpt(saved.name()))),
        }
    }

    /// The game that follows `finished` where a score is kept, with that score, its clocks, its
    /// names and its tags. It holds the earlier games, so its save and its file are the whole match.
    ///
    /// ```
    /// use rules_core::{Action, Dice, NoNextGame, Player, Registry, Settings, Start};
    ///
    /// let registry = Registry::new().with::<backgammon_rules::Position>();
    /// let start = Start::new("backgammon").with_option("match=5");
    /// let mut first = registry.open(&start, Settings::default(), &mut Dice::new(1))?;
    /// assert_eq!(registry.next_game(&*first).unwrap_err(), NoNextGame::InPlay);
    ///
    /// first.act(Player::FIRST, Action::Resign)?;
    /// let mut second = registry.next_game(&*first)?;
    /// assert_eq!(second.earlier_games().len(), 1);
    ///
    /// second.abandon(Player::SECOND)?;
    /// assert_eq!(registry.next_game(&*second).unwrap_err(), NoNextGame::Won(Player::FIRST));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the match is won, aborted or still in this game, or such games keep no score.
    pub fn next_game(&self, finished: &dyn AnyGame) -> Result<Box<dyn AnyGame>, NoNextGame> {
        (self.kind(finished.name()).ok_or(NoNextGame::NoMatch)?.next_game)(finished)
    }

    /// The game as a file in its own format, with its names and tags, and any earlier games of its match.
    ///
    /// ```
    /// use rules_core::{Dice, Registry, Settings, Start};
    ///
    /// let registry = Registry::new().with::<chess_rules::Position>();
    /// let mut game =
    ///     registry.open(&Start::new("chess"), Settings::default(), &mut Dice::new(1))?;
    /// game.play("e4")?;
    ///
    /// let file = registry.export(&*game)?;
    /// assert_eq!(file.extension, "pgn");
    /// assert!(file.text.contains("1. e4 *"));
    /// assert!(file.warnings.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is of another kind or has no format, or the format cannot hold it.
    pub fn export(&self, game: &dyn AnyGame) -> Result<GameFile, ExportError> {
        let unknown = || ExportError::new(format!("the game `{}` is not known here", game.name()));
        let kind = self.kind(game.name()).ok_or_else(unknown)?;
        (kind.export)(game).ok_or_else(unknown)?
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.games().map(|game| game.name)).finish()
    }
}

fn open<P: Hosted>(
    start: &Start,
    settings: Settings,
    random: &mut dyn Random,
) -> Opened<OpenError> {
    let position: P = start.resolve(random)?;
    check_starting_times(&settings, position.player_count())?;
    Ok(Box::new(Game::with_settings(position, settings)))
}

fn export<P: Hosted>(game: &Game<P>) -> Result<GameFile, ExportError> {
    let extension = P::FILE_EXTENSION.unwrap_or("txt");
    Ok(GameFile { extension, text: P::export(game)?, warnings: P::export_warnings(game) })
}

fn next_game<P: Hosted>(finished: &dyn AnyGame) -> Opened<NoNextGame> {
    let finished = finished.downcast_ref::<P>().ok_or(NoNextGame::NoMatch)?;
    let next = P::next_game(finished).ok_or_else(|| finished.why_no_next_game())?;
    Ok(Box::new(next.following(finished)))
}

fn check_starting_times(settings: &Settings, player_count: u8) -> Result<(), OpenError> {
    let clocks = if settings.time_control.is_some() { player_count } else { 0 };
    for player in Player::all(MAX_PLAYERS as u8).skip(clocks.into()) {
        if settings.starting_time(player).is_some() {
            return Err(OpenError::StartingTime(player));
        }
    }
    Ok(())
}

/// Collecting would sort the list first, which takes more code than the whole map.
fn by_name(options: Vec<(&'static str, OptionValue)>) -> BTreeMap<&'static str, OptionValue> {
    let mut map = BTreeMap::new();
    map.extend(options);
    map
}

fn describe(
    setup: &mut dyn Setup,
    file_extension: Option<&'static str>,
    variant_labels: &[Label],
    option_labels: &[Label],
) -> GameInfo {
    let Names { game, variants: fixed, drawn_variants } = setup.names();
    let mut variants = Vec::new();
    let mut options: Vec<Label> = Vec::new();
    let mut add = |name, drawn, first: &str| {
        if setup.set_variant(first) {
            for (option, _) in setup.options() {
                if options.iter().all(|known| known.name != option) {
                    options.push(Label::among(option_labels, option));
                }
            }
            let Label { title, help, .. } = Label::among(variant_labels, name);
            variants.push(VariantInfo {
                name,
                title,
                help,
                drawn,
                players: setup.player_count(),
                player_counts: setup::player_counts(setup),
                options: by_name(setup.options()),
            });
        }
    };
    for &name in fixed {
        add(name, None, name);
    }
    for (name, numbers) in drawn_variants {
        add(name, Some(numbers.clone()), &format!("{name}-{}", numbers.start()));
    }
    GameInfo { name: game, variants, options, file_extension }
}
