//! The little that the command needs to know about each game.

use rules_core::svg::Svg;
use rules_core::{Game, Hosted};
use rules_learn::Learnable;
use rules_search::Evaluator;
use serde_json::Value;

use super::Wanted;
use crate::formats::FileFormat;

/// What the generic commands need from a game beyond the library's traits.
pub(crate) trait CliGame: Hosted + Svg + Learnable {
    /// How the bot judges a position.
    type Evaluation: Evaluator<Self> + Default;

    /// The game's own file formats. Whole games are written in the first.
    const FORMATS: &'static [FileFormat] = &[];

    /// Adds the game's own fields to a line of `moves --batch`.
    fn annotate(&self, _wanted: &Wanted, _line: &mut Value) {}

    /// A writer of the games of one file in the first of the [`FORMATS`](Self::FORMATS).
    fn exporter() -> Exporter<Self> {
        Box::new(|game| Self::export(game).map_err(|error| error.to_string()))
    }
}

/// Gives the text that adds a game to a file, or why the format cannot hold it.
pub(crate) type Exporter<P> = Box<dyn FnMut(&Game<P>) -> Result<String, String>>;
