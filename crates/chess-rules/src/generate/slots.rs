//! Filling a move list with stores that may run past the last move.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use crate::moves::CAPACITY;
use crate::{Move, MoveList};

const MOVE_BYTES: usize = size_of::<Move>();

/// A list that is being written.
pub(super) struct Slots<'a> {
    slots: &'a mut [MaybeUninit<Move>; CAPACITY],
    /// How much of `slots` holds moves. Counting bytes saves a shift before each store.
    bytes: usize,
}

impl Slots<'_> {
    /// Replaces the contents of `list` with what `write` puts in the slots, which it hands back.
    #[inline(always)]
    pub(super) fn fill(list: &mut MoveList, write: impl for<'a> FnOnce(Slots<'a>) -> Slots<'a>) {
        list.0.clear();
        // SAFETY: the list's buffer has `CAPACITY` slots, and none is in use.
        let slots = unsafe { &mut *list.0.as_mut_ptr().cast() };
        let bytes = write(Slots { slots, bytes: 0 }).bytes;
        // SAFETY: the lifetime ties the slots returned to those given, which hold that many moves.
        unsafe { list.0.set_len(bytes / MOVE_BYTES) };
    }

    /// Where the next move goes. There is room for `count`.
    #[inline(always)]
    fn next(&mut self, count: usize) -> *mut MaybeUninit<Move> {
        let has_room = self.bytes <= (CAPACITY - count) * MOVE_BYTES;
        assert!(has_room, "the position came from an illegal move");
        self.slots.as_mut_ptr().wrapping_byte_add(self.bytes)
    }

    /// Writes `mv`, and keeps it if `is_kept`.
    #[inline(always)]
    pub(super) fn push_if(&mut self, mv: Move, is_kept: bool) {
        // SAFETY: there is room, and `bytes` is always a whole number of moves.
        unsafe { self.next(8).write(MaybeUninit::new(mv)) };
        self.bytes += MOVE_BYTES * usize::from(is_kept);
    }

    /// Writes eight moves, four to a word from the low bits up, and keeps the first `count`.
    #[inline(always)]
    pub(super) fn push_first(&mut self, words: [u64; 2], count: Count) {
        let words = [in_memory(words[0]), in_memory(words[1])];
        // SAFETY: there is room for eight moves, and any two bytes are a `Move`.
        unsafe { self.next(8).cast::<[u64; 2]>().write_unaligned(words) };
        self.bytes += usize::from(count.bytes);
    }

    /// Writes four moves for each word, and keeps the first `count`, or all. The callers write
    /// early in the list, or for few sliders, so a valid position leaves room.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    pub(super) fn push_words<const WORDS: usize>(&mut self, words: [u64; WORDS], count: u32) {
        // SAFETY: there is room for those moves, and any two bytes are a `Move`.
        unsafe { self.next(4 * WORDS).cast::<[u64; WORDS]>().write_unaligned(words) };
        self.bytes += MOVE_BYTES * (4 * WORDS).min(count as usize);
    }
}

/// A number of moves that is eight at most.
#[derive(Clone, Copy)]
pub(super) struct Count {
    bytes: u8,
}

impl Count {
    /// One move for each bit of `choice`.
    #[inline(always)]
    pub(super) const fn of(choice: u8) -> Self {
        Self { bytes: ((choice as usize).count_ones() as usize * MOVE_BYTES) as u8 }
    }
}

/// The word that has these four moves in order in memory.
#[inline(always)]
const fn in_memory(moves: u64) -> u64 {
    if cfg!(target_endian = "little") {
        return moves;
    }
    const EVEN_MOVES: u64 = 0x0000_ffff_0000_ffff;
    let halves_swapped = moves.rotate_left(32);
    ((halves_swapped & EVEN_MOVES) << 16) | ((halves_swapped >> 16) & EVEN_MOVES)
}

#[test]
#[should_panic(expected = "the position came from an illegal move")]
fn nothing_is_written_without_room_for_eight_moves() {
    let mv = Move::new(crate::Square::E2, crate::Square::E4);
    Slots::fill(&mut MoveList::default(), |mut slots| {
        for _ in 0..CAPACITY - 6 {
            slots.push_if(mv, true);
        }
        slots
    });
}
