//! What is done with the plays that the generator finds: they are stored, counted, or one is picked.
//!
//! The last step of a play comes as a whole set. A loop over it would be mispredicted nearly every time,
//! so boards are written several at a time whether or not there are so many, and the other sinks only count
//! the set.

use arrayvec::ArrayVec;
use rules_core::Random;
use rules_core::support::Cpu;

use super::{Sink, Trail, bits, each};
use crate::{Board, Move, Play, Roll};

/// A die has at most one step for each of 15 checkers, and spare writes round that up.
pub(crate) const SPARE_SLOTS: usize = 18;

/// Stores as many results as `slots` has room for, and counts them all.
struct Store<'a, T> {
    slots: &'a mut [T],
    count: usize,
}

impl<T> Store<'_, T> {
    #[inline(always)]
    fn push(&mut self, result: T) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            *slot = result;
        }
        self.count += 1;
    }
}

impl Sink<Board> for Store<'_, Board> {
    #[inline(always)]
    fn play(&mut self, board: Board) {
        self.push(board);
    }

    #[inline(always)]
    fn plays<const USUAL: usize>(&mut self, board: Board, die: u8, mut steps: u64) {
        let room = self.slots.get_mut(self.count..self.count + SPARE_SLOTS);
        self.count += steps.count_ones() as usize;
        for chunk in room.unwrap_or_default().as_chunks_mut::<USUAL>().0 {
            for slot in chunk {
                *slot = board.then(die, steps.trailing_zeros());
                steps &= steps.wrapping_sub(1);
            }
            if steps == 0 {
                return;
            }
        }
    }
}

impl Sink<Play> for Store<'_, Move> {
    #[inline(always)]
    fn play(&mut self, play: Play) {
        self.push(play.into_move());
    }
}

struct Count(usize);

impl Sink<()> for Count {
    #[inline(always)]
    fn play(&mut self, (): ()) {
        self.0 += 1;
    }

    #[inline(always)]
    fn plays<const USUAL: usize>(&mut self, (): (), _: u8, steps: u64) {
        self.0 += steps.count_ones() as usize;
    }
}

/// The plays that differ only in their last step. With no steps, it is one whole play.
struct Group<T> {
    trail: T,
    steps: u64,
    die: u8,
    /// How many plays there are up to the end of this group.
    end: u32,
}

/// Three steps of a double can be made in at most C(17, 3) ways, and the plays of fewer steps are fewer.
const MOST_GROUPS: usize = 1024;

struct Groups<T> {
    groups: ArrayVec<Group<T>, MOST_GROUPS>,
    count: u32,
}

impl<T: Trail> Sink<T> for Groups<T> {
    #[inline(always)]
    fn play(&mut self, trail: T) {
        self.count += 1;
        self.groups.push(Group { trail, steps: 0, die: 0, end: self.count });
    }

    #[inline(always)]
    fn plays<const USUAL: usize>(&mut self, trail: T, die: u8, steps: u64) {
        self.count += steps.count_ones();
        self.groups.push(Group { trail, steps, die, end: self.count });
    }
}

/// Stores the boards after each play, and returns how many there are. All are stored if that leaves
/// [`SPARE_SLOTS`].
pub(crate) fn boards(cpu: Cpu, board: &Board, roll: Roll, slots: &mut [Board]) -> usize {
    cpu.run(
        #[inline(always)]
        |_| {
            let mut store = Store { slots, count: 0 };
            each(board, roll, board.flip(), &mut store);
            store.count
        },
    )
}

/// The same for the moves.
pub(crate) fn moves(board: &Board, roll: Roll, slots: &mut [Move]) -> usize {
    let mut store = Store { slots, count: 0 };
    each(board, roll, Play::EMPTY, &mut store);
    store.count
}

pub(crate) fn count(board: &Board, roll: Roll) -> usize {
    let mut count = Count(0);
    each(board, roll, (), &mut count);
    count.0
}

/// The board after a play chosen at random. It is the play that the same dice would pick from the list.
#[inline(always)]
pub(crate) fn random_board<R: Random + ?Sized>(board: &Board, roll: Roll, random: &mut R) -> Board {
    let mut sink = Groups { groups: ArrayVec::new(), count: 0 };
    each(board, roll, board.flip(), &mut sink);
    let nth = if sink.count > 1 { random.below(sink.count) } else { 0 };
    let group = &sink.groups[sink.groups.partition_point(|group| group.end <= nth)];
    let earlier = nth + group.steps.count_ones().max(1) - group.end;
    match bits(group.steps).nth(earlier as usize) {
        Some(bit) => group.trail.then(group.die, bit),
        None => group.trail,
    }
}

#[test]
fn every_kernel_gives_the_boards_of_the_moves_in_their_order() {
    use rules_core::testing::random_positions;

    let mut slots = alloc::vec![Board::EMPTY; 4096];
    let mut listed = alloc::vec![Move::Pass; 4096];
    for position in random_positions(&crate::Position::default(), 1).take(1000) {
        let board = position.board;
        for roll in Roll::ALL {
            let count = moves(&board, roll, &mut listed);
            let after = |mv: &Move| match mv {
                Move::Play(play) => board.flip().plus(&play.change()),
                _ => board.flip(),
            };
            for cpu in Cpu::all() {
                assert_eq!(boards(cpu, &board, roll, &mut slots), count);
                assert!(
                    listed[..count].iter().map(after).eq(slots[..count].iter().copied()),
                    "{roll} in {position}"
                );
            }
        }
    }
}
