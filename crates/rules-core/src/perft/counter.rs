//! Long counts: with a table, on several threads, and with progress.

use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::{AtomicU32, Ordering};

use super::MAX_DEPTH;
use super::table::{Address, CountTable};
use crate::GameState;

/// Progress is kept in this many parts, which each position shares evenly among its moves.
const PARTS: u32 = 1 << 14;

/// A look-up costs about as much as counting this many sequences.
const WORTH_STORING: u64 = 256;

/// The game's own `perft` is never asked for more than this beneath a table.
const MAX_UNHASHED_DEPTH: u32 = 4;

/// Counts as [`GameState::perft`] does, with a hash table, threads and progress as wanted.
///
/// The table keeps whole positions and compares them, so its counts are exact whatever the game's
/// keys are. It is kept from one count to the next.
///
/// ```
/// use chess_rules::Position;
/// use rules_core::perft::Counter;
///
/// let counter = Counter::new().with_table_bytes(16 << 20)?.ignoring_counters();
/// assert_eq!(counter.count(&Position::default(), 5)?, 4_865_609);
/// # Ok::<(), rules_core::perft::CountError>(())
/// ```
pub struct Counter<P> {
    table: Option<CountTable<P>>,
    ignores_counters: bool,
    is_parallel: bool,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The count does not fit in a `u64`.
    #[error("the count overflows: it is more than {}", u64::MAX)]
    Overflow,
    /// The depth is beyond [`MAX_DEPTH`].
    #[error("depth {0} is beyond the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// The system has no memory for a table of this many bytes.
    #[error("there is not enough memory for a hash table of {0} bytes")]
    OutOfMemory(usize),
}

impl<P> Default for Counter<P> {
    fn default() -> Self {
        Self { table: None, ignores_counters: false, is_parallel: false }
    }
}

impl<P> fmt::Debug for Counter<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("has_table", &self.table.is_some())
            .field("ignores_counters", &self.ignores_counters)
            .field("is_parallel", &self.is_parallel)
            .finish()
    }
}

impl<P: GameState> Counter<P> {
    /// A counter on one thread, without a table.
    pub fn new() -> Self {
        Self::default()
    }

    /// This counter with a new table of at most `bytes`, or with none for 0. What a position owns
    /// on the heap comes on top.
    ///
    /// # Errors
    ///
    /// If the system refuses that much memory.
    pub fn with_table_bytes(mut self, bytes: usize) -> Result<Self, CountError> {
        self.table = CountTable::new(bytes).map_err(|_| CountError::OutOfMemory(bytes))?;
        Ok(self)
    }

    /// This counter with positions matched by [`GameState::repeats`] and not by `==`, which finds
    /// many more in a game with move counters.
    ///
    /// That is exact if the counters never change the legal moves, as in every game of this family.
    /// Leave it off for a game that stops generating moves when a counter runs out.
    #[must_use]
    pub fn ignoring_counters(mut self) -> Self {
        self.ignores_counters = true;
        self
    }

    /// This counter on the rayon thread pool from which it is called. The threads share the table.
    ///
    /// ```
    /// use rules_core::perft::Counter;
    ///
    /// let counter = Counter::new().with_table_bytes(1 << 20)?.parallel();
    /// assert_eq!(counter.count(&tictactoe_rules::Position::default(), 9)?, 127_872);
    /// # Ok::<(), rules_core::perft::CountError>(())
    /// ```
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn parallel(mut self) -> Self {
        self.is_parallel = true;
        self
    }

    /// The number of sequences of exactly `depth` moves.
    ///
    /// # Errors
    ///
    /// If the count overflows, or the depth is beyond [`MAX_DEPTH`].
    pub fn count(&self, position: &P, depth: u32) -> Result<u64, CountError> {
        self.count_with_progress(position, depth, |_| {})
    }

    /// [Counts](Self::count), and tells `progress` now and then what share is done, from 0 to 1.
    ///
    /// The share is an estimate, which takes all moves of a position to be equally much work. It is
    /// reported at most 16,384 times, from any of the threads.
    ///
    /// ```
    /// use std::sync::Mutex;
    ///
    /// use rules_core::perft::Counter;
    ///
    /// let start = chess_rules::Position::default();
    /// let done = Mutex::new(0.0);
    /// Counter::new().count_with_progress(&start, 4, |share| *done.lock().unwrap() = share)?;
    /// assert_eq!(*done.lock().unwrap(), 1.0);
    /// # Ok::<(), rules_core::perft::CountError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the count overflows, or the depth is beyond [`MAX_DEPTH`].
    pub fn count_with_progress(
        &self,
        position: &P,
        depth: u32,
        progress: impl Fn(f64) + Sync,
    ) -> Result<u64, CountError> {
        if depth > MAX_DEPTH {
            return Err(CountError::TooDeep(depth));
        }
        let mut plain_depth = 2;
        while plain_depth < depth.min(MAX_UNHASHED_DEPTH)
            && position.perft(plain_depth) < WORTH_STORING
        {
            plain_depth += 1;
        }
        let run = Run { counter: self, plain_depth, parts_done: 0.into(), progress: &progress };
        run.split(position, depth, PARTS).ok_or(CountError::Overflow)
    }
}

/// One count. Its methods give `None` on an overflow.
struct Run<'a, P> {
    counter: &'a Counter<P>,
    /// This depth and less are left to the game's own `perft`.
    plain_depth: u32,
    parts_done: AtomicU32,
    progress: &'a (dyn Fn(f64) + Sync),
}

/// The lists of one ply, kept for reuse.
struct Scratch<P: GameState> {
    moves: P::Moves,
    children: Vec<(P, Address)>,
}

impl<P: GameState> Run<'_, P> {
    /// Counts the top of the tree, where `parts` of the progress are shared out, and the work too.
    fn split(&self, position: &P, depth: u32, parts: u32) -> Option<u64> {
        let moves = position.legal_moves();
        let move_count = moves.len() as u32;
        if depth <= self.plain_depth || move_count == 0 || parts < move_count {
            let count = self.count_whole(position, depth)?;
            self.report(parts);
            return Some(count);
        }
        let slot = self.counter.table.as_ref().map(|table| (table, table.address(position, depth)));
        if let Some((table, address)) = slot
            && let Some(count) = self.find(table, address, position, depth)
        {
            self.report(parts);
            return Some(count);
        }
        let count = self.sum(move_count, |index| {
            let child = position.play_unchecked(moves[index as usize]);
            let one_more = u32::from(index < parts % move_count);
            self.split(&child, depth - 1, parts / move_count + one_more)
        })?;
        if let Some((table, address)) = slot {
            table.store(address, position, depth, count);
        }
        Some(count)
    }

    fn sum(&self, terms: u32, term: impl Fn(u32) -> Option<u64> + Sync) -> Option<u64> {
        #[cfg(feature = "rayon")]
        if self.counter.is_parallel {
            use rayon::prelude::*;

            return (0..terms).into_par_iter().map(&term).try_reduce(|| 0, u64::checked_add);
        }
        (0..terms).try_fold(0, |total: u64, index| total.checked_add(term(index)?))
    }

    fn report(&self, parts: u32) {
        let done = self.parts_done.fetch_add(parts, Ordering::Relaxed) + parts;
        (self.progress)(f64::from(done) / f64::from(PARTS));
    }

    /// Without a table, no count that could be waited for comes near an overflow.
    fn count_whole(&self, position: &P, depth: u32) -> Option<u64> {
        let Some(table) = self.counter.table.as_ref().filter(|_| depth >= self.plain_depth) else {
            return Some(position.perft(depth));
        };
        let new_scratch = |_| Scratch { moves: P::Moves::default(), children: Vec::new() };
        let mut scratch: Vec<_> = (self.plain_depth..depth).map(new_scratch).collect();
        self.count_hashed(table, position, table.address(position, depth), &mut scratch)
    }

    /// Counts one ply beyond the plain depth for each of `scratch`.
    fn count_hashed(
        &self,
        table: &CountTable<P>,
        position: &P,
        address: Address,
        scratch: &mut [Scratch<P>],
    ) -> Option<u64> {
        let depth = self.plain_depth + scratch.len() as u32;
        if let Some(count) = self.find(table, address, position, depth) {
            return Some(count);
        }
        let mut count = 0_u64;
        if let Some((Scratch { moves, children }, deeper)) = scratch.split_first_mut() {
            position.generate(moves);
            children.clear();
            for &mv in moves.iter() {
                let child = position.play_unchecked(mv);
                let address = table.address(&child, depth - 1);
                table.prefetch_hint(address);
                children.push((child, address));
            }
            for &(_, address) in children.iter() {
                table.prefetch_entry(address);
            }
            for (child, address) in children.iter() {
                count = count.checked_add(self.count_hashed(table, child, *address, deeper)?)?;
            }
        } else {
            count = position.perft(depth);
        }
        table.store(address, position, depth, count);
        Some(count)
    }

    #[inline]
    fn find(
        &self,
        table: &CountTable<P>,
        address: Address,
        position: &P,
        depth: u32,
    ) -> Option<u64> {
        table.find(address, depth, |stored| {
            if self.counter.ignores_counters {
                position.repeats(stored)
            } else {
                position == stored
            }
        })
    }
}
