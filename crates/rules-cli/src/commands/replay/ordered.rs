//! Work that is shared among threads, with its results in order and its memory bounded.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::{Scope, ThreadPoolBuilder};

use crate::failure::{Context, Result};

/// The bytes of input that a thread takes at once.
const BATCH: usize = 128 << 10;

/// What an item and its result cost beyond the bytes of its input.
const ITEM_OVERHEAD: usize = 512;

/// Enough that no thread waits for a slow batch to be handed on.
const BATCHES_PER_THREAD: usize = 4;

/// The most bytes of input in the threads' hands, unless one item has more.
const MAX_BYTES: usize = 16 << 20;

/// Takes items, has `work` done on each, and gives the results to `sink` in the items' order.
pub(super) struct Ordered<'a, 'scope, T, U> {
    /// `None` to work on this thread.
    scope: Option<&'a Scope<'scope>>,
    work: &'scope (dyn Fn(T) -> U + Sync),
    sink: &'a mut dyn FnMut(U) -> Result<()>,
    batch: Vec<T>,
    batch_bytes: usize,
    /// The batches in the threads' hands, oldest first, with their bytes.
    running: VecDeque<(Receiver<Vec<U>>, usize)>,
    max_running_bytes: usize,
}

impl<'scope, T: Send + 'scope, U: Send + 'scope> Ordered<'_, 'scope, T, U> {
    /// Runs `feed`, which pushes the items, and waits for the last result.
    pub(super) fn run(
        threads: usize,
        work: &'scope (dyn Fn(T) -> U + Sync),
        sink: &mut dyn FnMut(U) -> Result<()>,
        feed: impl FnOnce(&mut Ordered<'_, 'scope, T, U>) -> Result<()>,
    ) -> Result<()> {
        let run_in = |scope: Option<&Scope<'scope>>| {
            let mut ordered = Ordered {
                scope,
                work,
                sink,
                batch: Vec::new(),
                batch_bytes: 0,
                running: VecDeque::new(),
                max_running_bytes: MAX_BYTES.min(threads * BATCHES_PER_THREAD * BATCH),
            };
            feed(&mut ordered)?;
            ordered.start_batch();
            ordered.hand_on_until(0)
        };
        if threads == 1 {
            return run_in(None);
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.at("cannot start the threads")?.in_place_scope(|scope| run_in(Some(scope)))
    }

    /// Adds an item that holds this many bytes.
    pub(super) fn push(&mut self, bytes: usize, item: T) -> Result<()> {
        if self.scope.is_none() {
            return (self.sink)((self.work)(item));
        }
        self.batch.push(item);
        self.batch_bytes += bytes + ITEM_OVERHEAD;
        if self.batch_bytes < BATCH {
            return Ok(());
        }
        self.start_batch();
        self.hand_on_until(self.max_running_bytes)
    }

    fn start_batch(&mut self) {
        let Some(scope) = self.scope.filter(|_| !self.batch.is_empty()) else { return };
        let batch = std::mem::take(&mut self.batch);
        let work = self.work;
        let (sender, receiver) = mpsc::channel();
        scope.spawn(move |_| {
            // Nobody listens if the sink has failed.
            let _ = sender.send(batch.into_iter().map(work).collect());
        });
        self.running.push_back((receiver, std::mem::take(&mut self.batch_bytes)));
    }

    /// Waits for the oldest batches until no more than `bytes` are running.
    fn hand_on_until(&mut self, bytes: usize) -> Result<()> {
        while self.running.iter().map(|(_, bytes)| bytes).sum::<usize>() > bytes
            && let Some((receiver, _)) = self.running.pop_front()
        {
            for result in receiver.recv().at("a thread has stopped")? {
                (self.sink)(result)?;
            }
        }
        Ok(())
    }
}
