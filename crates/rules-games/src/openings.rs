//! The names of chess openings.

use std::any::Any;

use chess_rules::{Opening, variant};
use rules_core::{AnyGame, GameState};
use rules_record::{Ply, Record, Visitor};

use crate::{AnyPosition, Games};

/// The name of a position of any type. Only standard chess has names.
pub(crate) fn of(position: &dyn Any) -> Option<Opening> {
    let standard = match position.downcast_ref::<variant::Position>() {
        Some(chess) => chess.as_standard(),
        None => position.downcast_ref(),
    };
    Opening::of(standard?)
}

pub(crate) fn of_game(game: &dyn AnyGame) -> Option<Opening> {
    let Some(game) = game.downcast_ref::<variant::Position>() else {
        return Opening::of_game(game.downcast_ref()?);
    };
    let positions = game.moves().map(|(position, _)| position).chain([game.position()]);
    Opening::of_line(positions.filter_map(variant::Position::as_standard))
}

fn of_record<P: GameState>(record: &Record<P>) -> Option<Opening> {
    let nodes = [record.root()].into_iter().chain(record.main_line());
    nodes.filter_map(|node| of(record[node].position())).last()
}

/// The record with the tags of its opening, unless it has one of them already.
pub(crate) fn tagged<P: GameState>(mut record: Record<P>) -> Record<P> {
    let is_known =
        |tag| record.tags.get(tag).is_some_and(|value| !matches!(value.trim(), "" | "?"));
    if let Some(opening) = of_record(&record).filter(|_| !is_known("ECO") && !is_known("Opening")) {
        opening.set_tags(&mut record.tags);
    }
    record
}

/// Watches a game being read, for the last named position of its main line.
#[derive(Default)]
pub(crate) struct LastNamed {
    pub(crate) opening: Option<Opening>,
    open_variations: u32,
}

impl<P: GameState> Visitor<P> for LastNamed {
    fn start(&mut self, position: &P) {
        self.opening = of(position);
    }

    fn ply(&mut self, _: &P, _: Ply<P::Move>, after: &P) {
        if self.open_variations == 0 {
            self.opening = of(after).or(self.opening);
        }
    }

    fn begin_variation(&mut self) {
        self.open_variations += 1;
    }

    fn end_variation(&mut self) {
        self.open_variations = self.open_variations.saturating_sub(1);
    }
}

/// Opening names.
impl AnyPosition {
    /// In chess, the name of this very position. [`Games::opening`] has an example.
    pub fn opening(&self) -> Option<Opening> {
        of(self.0.as_any())
    }
}

/// Opening names.
impl Games {
    /// In chess, the name of the last position of `game` that has one.
    ///
    /// ```
    /// use rules_games::Games;
    /// use rules_games::rules_core::{Dice, Settings, Start};
    ///
    /// let games = Games::all();
    /// let mut game = games.open(&Start::new("chess"), Settings::default(), &mut Dice::new(1))?;
    /// for mv in ["e4", "c5", "h3", "h6"] {
    ///     game.play(mv)?;
    /// }
    /// assert_eq!(games.opening(&*game).unwrap().name, "Sicilian Defense");
    /// assert_eq!(games.position_of(&*game).unwrap().opening(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn opening(&self, game: &dyn AnyGame) -> Option<Opening> {
        of_game(game)
    }
}
