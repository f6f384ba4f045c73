//! Where the text differs from the input: the marks that were dropped and the words that were
//! guessed. This gives each place in the text its warning, and its offset in the input.

use alloc::collections::VecDeque;
use core::ops::Range;

/// Past this many, changes are merged. Only text of megabytes that is held at once has so many.
const MAX_CHANGES: usize = 1 << 19;

#[derive(Debug)]
struct Change {
    /// Counted from the start of the whole text.
    place: Range<u64>,
    /// How many more bytes the input had there.
    shrinkage: i64,
    /// The name of the encoding.
    guess: Option<&'static str>,
}

#[derive(Debug)]
pub(super) struct Changes {
    ahead: VecDeque<Change>,
    /// The bytes of text that were consumed.
    consumed: u64,
    /// That of the changes in those bytes.
    shrinkage: i64,
}

impl Changes {
    pub(super) const fn new() -> Self {
        Self { ahead: VecDeque::new(), consumed: 0, shrinkage: 0 }
    }

    /// Notes that this part of the unconsumed text stands for `input_length` bytes.
    pub(super) fn add(
        &mut self,
        part: Range<usize>,
        input_length: usize,
        guess: Option<&'static str>,
    ) {
        let shrinkage = input_length as i64 - part.len() as i64;
        let place = self.consumed + part.start as u64..self.consumed + part.end as u64;
        let is_full = self.ahead.len() >= MAX_CHANGES;
        match self.ahead.back_mut() {
            Some(last) if is_full => {
                last.place.end = place.end;
                last.shrinkage += shrinkage;
                last.guess = last.guess.or(guess);
            }
            _ => self.ahead.push_back(Change { place, shrinkage, guess }),
        }
    }

    #[inline]
    pub(super) fn consume(&mut self, length: usize) {
        self.consumed += length as u64;
        while let Some(change) = self.ahead.front()
            && change.place.end <= self.consumed
        {
            self.shrinkage += change.shrinkage;
            self.ahead.pop_front();
        }
    }

    /// Where the unconsumed text starts in the input.
    pub(super) const fn offset(&self) -> u64 {
        self.consumed.saturating_add_signed(self.shrinkage)
    }

    #[inline]
    pub(super) fn first_guess(&self, length: usize) -> Option<(usize, &'static str)> {
        let end = self.consumed + length as u64;
        let mut within = self.ahead.iter().take_while(|change| change.place.start < end);
        within.find_map(|change| {
            Some((change.place.start.saturating_sub(self.consumed) as usize, change.guess?))
        })
    }
}
