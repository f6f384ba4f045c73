//! The games that the command knows, and the little that it needs to know about each.

mod backgammon;
mod checkers;
mod chess;
mod halma;
mod ludo;
mod tictactoe;

use std::io::Read;
use std::marker::PhantomData;

use rules_core::svg::Svg;
use rules_core::{Dice, Game, Notation, Player, SavedGame};
use serde_json::Value;

use crate::args::GameCommand;
use crate::commands;
use crate::commands::replay::Replay;
use crate::failure::Result;

pub(crate) const GAMES: &[&dyn Kind] = &[
    // One line a game, in the order of `--help`.
    &Of::<chess_rules::Position>(PhantomData),
    &Of::<backgammon_rules::Position>(PhantomData),
    &Of::<checkers_rules::Position>(PhantomData),
    &Of::<halma_rules::Position>(PhantomData),
    &Of::<ludo_rules::Position>(PhantomData),
    &Of::<tictactoe_rules::Position>(PhantomData),
];

pub(crate) fn named(name: &str) -> Option<&'static dyn Kind> {
    GAMES.iter().copied().find(|game| game.name() == name)
}

/// What the generic commands need from a game beyond the library's traits.
pub(crate) trait CliGame: Notation + Svg + Default {
    /// The game's own file format, if it has one.
    const FORMAT: Option<FileFormat> = None;

    /// For `--help`: the starts that are drawn by lot or numbered, beyond the library's list.
    const DRAWN_VARIANTS: &'static [&'static str] = &[];

    /// How well `player` stands against the others in an unfinished game: 0 is level, and a win of
    /// one point is worth [`POINT`](crate::bot::POINT).
    fn evaluate(&self, player: Player) -> i64;

    /// A start that is drawn by lot.
    fn draw_variant(_name: &str, _dice: &mut Dice) -> Option<Self> {
        None
    }

    /// This start position for another number of players.
    fn with_players(self, count: u8) -> std::result::Result<Self, String> {
        let has = self.player_count();
        if count == has { Ok(self) } else { Err(format!("this variant is for {has} players")) }
    }

    /// Adds the game's own fields to a line of `moves --batch`.
    fn annotate(&self, _line: &mut Value) {}

    /// A writer of the games of one file in [`FORMAT`](Self::FORMAT).
    fn exporter() -> Exporter<Self> {
        Box::new(|_| Err(format!("{} has no file format but JSON", Self::NAME)))
    }
}

/// Gives the text that adds a game to a file, or why the format cannot hold it.
pub(crate) type Exporter<P> = Box<dyn FnMut(&Game<P>) -> std::result::Result<String, String>>;

/// A kind of file that `rules replay` reads.
#[derive(Clone, Copy)]
pub(crate) struct FileFormat {
    pub(crate) name: &'static str,
    /// In lower case, without the dot.
    pub(crate) extensions: &'static [&'static str],
    /// Whether a text that starts like this is of the format.
    pub(crate) recognize: fn(&str) -> bool,
    /// Reads the whole input and calls [`Replay::report`] for each game. For a sound game it first
    /// calls [`Replay::write`].
    pub(crate) replay: fn(&mut dyn Read, &mut Replay<'_>) -> Result<()>,
}

/// A [`CliGame`] chosen at run time.
pub(crate) trait Kind: Sync {
    fn name(&self) -> &'static str;
    fn variants(&self) -> String;
    fn format(&self) -> Option<FileFormat>;
    fn run(&self, command: &GameCommand) -> Result<()>;
    fn replay_saved(&self, saved: &SavedGame, line: u64, replay: &mut Replay<'_>) -> Result<()>;
}

struct Of<P>(PhantomData<P>);

impl<P: CliGame> Kind for Of<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn variants(&self) -> String {
        [P::VARIANTS, P::DRAWN_VARIANTS].concat().join(", ")
    }

    fn format(&self) -> Option<FileFormat> {
        P::FORMAT
    }

    fn run(&self, command: &GameCommand) -> Result<()> {
        commands::run::<P>(command)
    }

    fn replay_saved(&self, saved: &SavedGame, line: u64, replay: &mut Replay<'_>) -> Result<()> {
        commands::saved::replay_one::<P>(saved, line, replay)
    }
}
