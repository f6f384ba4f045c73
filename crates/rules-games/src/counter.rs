//! Perft for any game.

use std::any::Any;
use std::fmt;
use std::io::Read;

use rules_core::GameState;
use rules_core::perft::{Case, Counter};

use crate::{AnyPosition, Error};

/// A perft [`Counter`] for the positions of one game.
///
/// ```
/// use rules_games::Games;
/// use rules_games::rules_core::{Dice, Start};
///
/// let start = Games::all().position(&Start::new("chess"), &mut Dice::new(1))?;
/// let counter = start.counter(1 << 20)?;
/// assert_eq!(counter.count(&start, 3, &|_share_done| {})?, 8_902);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyCounter(Box<dyn Count>);

/// One case of a perft suite. [`AnyPosition::read_suite`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SuiteLine {
    /// Its line in the file.
    pub line: u64,
    /// The case, or why it cannot be read.
    pub case: Result<Case<AnyPosition>, String>,
}

type Progress<'a> = &'a (dyn Fn(f64) + Sync);

trait Count: Any + Send + Sync {
    fn count(
        &self,
        position: &AnyPosition,
        depth: u32,
        progress: Progress<'_>,
    ) -> Result<u64, Error>;
    #[cfg(feature = "rayon")]
    fn parallel(self: Box<Self>) -> AnyCounter;
}

impl<P: GameState> Count for Counter<P> {
    fn count(
        &self,
        position: &AnyPosition,
        depth: u32,
        progress: Progress<'_>,
    ) -> Result<u64, Error> {
        let position = position.downcast_ref().ok_or(Error::OtherGame)?;
        Ok(self.count_with_progress(position, depth, progress)?)
    }

    #[cfg(feature = "rayon")]
    fn parallel(self: Box<Self>) -> AnyCounter {
        AnyCounter::of(Counter::parallel(*self))
    }
}

impl AnyCounter {
    pub(crate) fn of<P: GameState>(counter: Counter<P>) -> Self {
        Self(Box::new(counter))
    }

    /// This counter on the threads of rayon's pool.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("checkers"), &mut Dice::new(1))?;
    /// assert_eq!(start.counter(0)?.parallel().count(&start, 5, &|_| {})?, 7_361);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn parallel(self) -> Self {
        self.0.parallel()
    }

    /// Counts the move sequences of `depth` plies, and now and then tells `progress` what share is
    /// done.
    ///
    /// # Errors
    ///
    /// As [`Counter::count`], or if the position is of another game.
    pub fn count(
        &self,
        position: &AnyPosition,
        depth: u32,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<u64, Error> {
        self.0.count(position, depth, progress)
    }

    /// The typed counter, if it counts positions of type `P`.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let counter = Games::all().position(&Start::new("ludo"), &mut Dice::new(1))?.counter(0)?;
    /// let typed = counter.downcast_ref::<ludo_rules::Position>().unwrap();
    /// assert_eq!(typed.count(&ludo_rules::Position::default(), 1)?, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn downcast_ref<P: GameState>(&self) -> Option<&Counter<P>> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for AnyCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyCounter").finish_non_exhaustive()
    }
}

/// Perft.
impl AnyPosition {
    /// A counter for this game, with a hash table of `table_bytes`, which may be 0.
    /// [`AnyCounter`] has an example.
    ///
    /// # Errors
    ///
    /// If the memory cannot be had.
    pub fn counter(&self, table_bytes: usize) -> Result<AnyCounter, Error> {
        self.0.counter(table_bytes)
    }

    /// The cases of a perft [`Suite`](rules_core::perft::Suite) for this game.
    ///
    /// ```
    /// # use rules_games::{Games, rules_core::{Dice, Start}};
    /// let start = Games::all().position(&Start::new("tictactoe"), &mut Dice::new(1))?;
    /// let mut file = "# a corner\nX../.../... ;D1 8".as_bytes();
    /// let first = start.read_suite(&mut file).next().unwrap();
    /// assert_eq!((first.line, first.case?.counts), (2, vec![(1, 8)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_suite<'a>(
        &'a self,
        input: &'a mut dyn Read,
    ) -> impl Iterator<Item = SuiteLine> + 'a {
        self.0.suite(input)
    }
}
