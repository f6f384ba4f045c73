//! The names of openings.
//!
//! `data/openings.tsv` is the list of lichess-org/chess-openings at commit 51b8862, which Lichess has
//! put in the public domain (CC0). Its lines are played once, on first use, and the positions that they
//! reach are looked up by their keys. So the order of a game's moves does not matter.

use core::fmt;
use std::sync::LazyLock;

use hashbrown::HashTable;
use rules_core::{Game, GameState, Notation};

use crate::Position;
use crate::pgn::Tags;

const LIST: &str = include_str!("../data/openings.tsv");

static NAMED: LazyLock<HashTable<(Position, Opening)>> = LazyLock::new(|| {
    let mut table = HashTable::new();
    for row in LIST.lines().skip(1).filter_map(read_row) {
        table.insert_unique(row.0.key(), row, |(position, _)| position.key());
    }
    table
});

fn read_row(row: &'static str) -> Option<(Position, Opening)> {
    let (eco, rest) = row.split_once('\t')?;
    let (name, moves) = rest.split_once('\t')?;
    let mut position = Position::default();
    for word in moves.split(' ').filter(|word| !word.ends_with('.')) {
        position = position.play_unchecked(position.parse_move(word).ok()?);
    }
    Some((position, Opening { eco, name }))
}

/// The name of an opening, and its code in the Encyclopaedia of Chess Openings (ECO).
///
/// The 3,807 names are [those of Lichess](https://github.com/lichess-org/chess-openings), which are in
/// the public domain. A later release may have newer ones.
///
/// ```
/// use chess_rules::Opening;
/// use chess_rules::prelude::*;
///
/// let mut game = Game::new(Position::default());
/// for text in ["Nf3", "Nc6", "e4", "e5", "Bb5"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// let opening = Opening::of(game.position()).unwrap();
/// assert_eq!((opening.eco, opening.name), ("C60", "Ruy Lopez"));
/// assert_eq!(opening.to_string(), "C60 Ruy Lopez");
///
/// game.play(game.position().parse_move("h5")?)?;
/// assert_eq!(Opening::of(game.position()), None);
/// assert_eq!(Opening::of_game(&game), Some(opening));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The code, from `A00` to `E99`.
    pub eco: &'static str,
    /// The name in English, such as `Sicilian Defense: Najdorf Variation`.
    pub name: &'static str,
}

impl Opening {
    /// The name of this very position, by whatever moves it was reached. [`Opening`] has an example.
    pub fn of(position: &Position) -> Option<Self> {
        let (_, opening) = NAMED.find(position.key(), |(named, _)| position.repeats(named))?;
        Some(*opening)
    }

    /// The name of the last position of `game` that has one. [`Opening`] has an example.
    pub fn of_game(game: &Game<Position>) -> Option<Self> {
        Self::of_line(game.moves().map(|(position, _)| position).chain([game.position()]))
    }

    /// The name of the last of `positions` that has one. [`set_tags`](Self::set_tags) has an example.
    pub fn of_line<'a>(positions: impl IntoIterator<Item = &'a Position>) -> Option<Self> {
        positions.into_iter().filter_map(Self::of).last()
    }

    /// Sets the `ECO` and `Opening` tags of a game that is to be written as PGN.
    ///
    /// ```
    /// use chess_rules::Opening;
    /// use chess_rules::pgn::{self, Reader};
    ///
    /// let mut record = Reader::new("1. e4 c5 2. h3 h6 *".as_bytes()).next().unwrap()?;
    /// let positions = record.main_line().map(|node| record[node].position());
    /// if let Some(opening) = Opening::of_line(positions) {
    ///     opening.set_tags(&mut record.tags);
    /// }
    /// assert!(pgn::write(&record).contains("[ECO \"B20\"]\n[Opening \"Sicilian Defense\"]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_tags(self, tags: &mut Tags) {
        for (tag, value) in [("ECO", self.eco), ("Opening", self.name)] {
            let named = tags.set(tag, value);
            debug_assert!(named.is_ok());
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_is_legal_and_names_a_position_of_its_own() {
        for row in LIST.lines().skip(1) {
            let (position, opening) = read_row(row).expect(row);
            assert_eq!(Opening::of(&position), Some(opening), "{row}");
        }
        assert_eq!(NAMED.len(), 3_807);
    }

    #[test]
    fn the_turn_and_the_castling_rights_count_but_the_move_numbers_do_not() {
        let name = |fields: &str| {
            let fen = std::format!("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR {fields}");
            Opening::of(&fen.parse().unwrap()).map(|opening| opening.name)
        };
        assert_eq!(name("w KQkq c6 0 2"), Some("Sicilian Defense"));
        assert_eq!(name("w KQkq - 8 6"), Some("Sicilian Defense"));
        assert_eq!(name("b KQkq - 0 2"), None);
        assert_eq!(name("w Qkq - 0 2"), None);
    }
}
