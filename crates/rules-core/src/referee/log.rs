//! A game's events, with what it takes to go back to any of them.
//!
//! A whole status for each event would be most of a game's memory. So only every 48th is kept, and
//! going back rules on the few events after it once more.

use alloc::vec::Vec;
use core::time::Duration;

use super::trail::push_sparingly;
use super::{Event, Game, GameError, Status};
use crate::GameState;

const EVENTS_PER_CHECKPOINT: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Entry<M> {
    pub(super) event: Event<M>,
    /// The index in the trail of the position in which it happened.
    pub(super) position: usize,
}

#[derive(Clone)]
pub(super) struct Log<P: GameState> {
    entries: Vec<Entry<P::Move>>,
    /// The status before entry 0, before entry 48, and so on.
    checkpoints: Vec<Status<P::Ending>>,
}

impl<P: GameState> Log<P> {
    pub(super) const fn new() -> Self {
        Self { entries: Vec::new(), checkpoints: Vec::new() }
    }

    pub(super) fn entries(&self) -> &[Entry<P::Move>] {
        &self.entries
    }

    fn push(&mut self, entry: Entry<P::Move>, before: &Status<P::Ending>) {
        if self.entries.len().is_multiple_of(EVENTS_PER_CHECKPOINT) {
            push_sparingly(&mut self.checkpoints, *before);
        }
        push_sparingly(&mut self.entries, entry);
    }

    fn truncate(&mut self, len: usize) {
        self.entries.truncate(len);
        self.checkpoints.truncate(len.div_ceil(EVENTS_PER_CHECKPOINT));
    }
}

impl<P: GameState> Game<P> {
    /// Rules on an event and logs it. If it is refused, nothing changes.
    pub(super) fn append(&mut self, event: Event<P::Move>) -> Result<(), GameError<P::Illegal>> {
        let before = self.status;
        let position = self.trail.len() - 1;
        if let Err(refusal) = self.rule_on(event) {
            self.status = before;
            self.trail.truncate(position + 1);
            return Err(refusal);
        }
        self.log.push(Entry { event, position }, &before);
        Ok(())
    }

    /// Whether these events would all be granted. Nothing changes.
    pub(super) fn try_out(
        &mut self,
        events: [Event<P::Move>; 2],
    ) -> Result<(), GameError<P::Illegal>> {
        let before = self.status;
        let trail_len = self.trail.len();
        let ruling = events.into_iter().try_for_each(|event| self.rule_on(event));
        self.status = before;
        self.trail.truncate(trail_len);
        ruling
    }

    /// Makes one event of the last two, if they are times that were charged in one position.
    pub(super) fn join_times(&mut self) {
        let later_index = self.status.events - 1;
        let rulings_change = self.rulings_change_at(later_index);
        let [.., earlier, later] = &mut self.log.entries[..] else { return };
        let (Event::Elapse(first), Event::Elapse(second)) = (earlier.event, later.event) else {
            return;
        };
        let Some(total) = Duration::checked_add(first, second) else { return };
        if earlier.position != later.position || rulings_change {
            return;
        }
        earlier.event = Event::Elapse(total);
        self.log.truncate(later_index);
        self.status.events = later_index;
    }

    /// Goes back to how the game stood before the event with this index.
    pub(super) fn rewind(&mut self, index: usize) {
        let thrown = self.rolls();
        let checkpoint = index / EVENTS_PER_CHECKPOINT;
        let first = checkpoint * EVENTS_PER_CHECKPOINT;
        self.status = self.log.checkpoints[checkpoint];
        self.trail.truncate(self.log.entries[first].position + 1);
        for again in first..index {
            let ruling = self.rule_on(self.log.entries[again].event);
            debug_assert!(ruling.is_ok(), "an event is granted as it was before");
        }
        self.log.truncate(index);
        self.roll_numbers.resume(self.status.rolls, thrown);
        self.forget_earlier_events_from(index);
    }
}
