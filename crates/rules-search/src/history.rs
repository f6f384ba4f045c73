//! The positions that came before, for the rules on repetition.

use alloc::vec::Vec;

use rules_core::{Game, GameState};

/// The positions of a game before the one that is searched, by their [keys](GameState::key).
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_search::History;
///
/// let mut game = Game::new(Position::default());
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"] {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// let mut history = History::of(&game);
/// assert_eq!(history.occurrences(game.position()), 1);
/// history.push(game.position());
/// assert_eq!(history.occurrences(game.position()), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    sorted_keys: Vec<u64>,
}

impl History {
    /// The history of a game that begins here.
    pub const fn new() -> Self {
        Self { sorted_keys: Vec::new() }
    }

    /// The positions of `game` before its present one.
    pub fn of<P: GameState>(game: &Game<P>) -> Self {
        let mut sorted_keys: Vec<u64> = game.moves().map(|(position, _)| position.key()).collect();
        sorted_keys.sort_unstable();
        Self { sorted_keys }
    }

    /// Adds a position in which a move has been played.
    pub fn push<P: GameState>(&mut self, position: &P) {
        let key = position.key();
        let index = self.sorted_keys.partition_point(|&other| other < key);
        self.sorted_keys.insert(index, key);
    }

    /// How often a position is in the history.
    pub fn occurrences<P: GameState>(&self, position: &P) -> u32 {
        self.count(position.key())
    }

    fn count(&self, key: u64) -> u32 {
        let first = self.sorted_keys.partition_point(|&other| other < key);
        self.sorted_keys[first..].iter().take_while(|&&other| other == key).count() as u32
    }

    /// Whether a search should score `position` as a draw. `line` has the keys from the root of the
    /// search to the position before this one.
    ///
    /// A draw that can be claimed counts as taken. A cycle that lies wholly beyond the root could be
    /// gone round again, so it counts as repeated any number of times.
    pub(crate) fn is_drawn<P: GameState>(&self, position: &P, key: u64, line: &[u64]) -> bool {
        let Some((&root, beyond_root)) = line.split_first() else { return false };
        let occurrences = if beyond_root.contains(&key) {
            u32::MAX
        } else {
            self.count(key) + u32::from(root == key) + 1
        };
        is_draw_at(position, occurrences)
    }

    /// How often the game has been in `position`, if no rule would ever end such a repetition.
    pub(crate) fn idle_repetitions<P: GameState>(&self, position: &P) -> u32 {
        if position.turn().is_roll() || is_draw_at(position, u32::MAX) {
            return 0;
        }
        self.occurrences(position)
    }
}

fn is_draw_at<P: GameState>(position: &P, occurrences: u32) -> bool {
    position.claimable_draw(occurrences).is_some() || position.automatic_draw(occurrences).is_some()
}
