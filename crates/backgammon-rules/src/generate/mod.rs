//! Every distinct play of a roll, without ever comparing two results.
//!
//! A mask has two bits for each of the mover's points. In a mask of targets or steps the low bit
//! stands for a quiet landing and the high bit for a hit, while a mask of checkers sets both. So
//! `checkers & (targets << 2 * die)` is every step of a die, and the number of each bit in it
//! indexes a table of what that step does to the board.
//!
//! Duplicates are never made. In a double, the points that steps start from never rise. With two
//! different dice the higher is played first, and the lower first only where that gives something
//! new: a second step that it makes possible, or one checker's other route if either route hits.

pub(crate) mod lookup;

use crate::{Board, Move, Play, Point, Roll, Step};

/// The lowest bit of each count in a word of a [`Board`].
const NIBBLES: u64 = 0x1111_1111_1111_1111;
/// The low bit of each point.
const QUIET: u64 = 0x5555_5555_5555_5555;
const OFF: u64 = 3;
const BAR: u64 = 3 << 50;
/// The points 1 to 24.
const POINTS: u64 = (1 << 50) - 1 - OFF;
/// A mask of checkers is below this once all are in the home board.
const HOME_END: u64 = 1 << 14;

/// What the step of a die with this bit number does to the flipped board.
static CHANGES: [[Board; 64]; 8] = {
    let mut table = [[Board::EMPTY; 64]; 8];
    let mut at = 0;
    while at < 6 * 50 {
        let die = at / 50 + 1;
        let bit = at % 50 + 2;
        let from = bit as u8 / 2;
        table[die][bit] = Board::change(from, from.saturating_sub(die as u8), bit & 1 == 1);
        at += 1;
    }
    table
};

/// What is carried along a play and handed over at its end.
pub(crate) trait Trail: Copy {
    fn then(self, die: u8, bit: u32) -> Self;
}

impl Trail for () {
    #[inline(always)]
    fn then(self, _: u8, _: u32) {}
}

impl Trail for Board {
    #[inline(always)]
    fn then(self, die: u8, bit: u32) -> Self {
        self.plus(&CHANGES[usize::from(die & 7)][bit as usize & 63])
    }
}

impl Trail for Play {
    #[inline(always)]
    fn then(self, die: u8, bit: u32) -> Self {
        self.with(step(die, bit))
    }
}

impl<A: Trail, B: Trail> Trail for (A, B) {
    #[inline(always)]
    fn then(self, die: u8, bit: u32) -> Self {
        (self.0.then(die, bit), self.1.then(die, bit))
    }
}

#[inline(always)]
pub(crate) fn step(die: u8, bit: u32) -> Step {
    let from = bit as u8 / 2;
    Step { from: Point(from), to: Point(from.saturating_sub(die)), hits: bit & 1 == 1 }
}

/// The low bit of each point that holds at least 1, 2, 3 and 4 of a player's checkers.
#[inline(always)]
fn levels(even: u64, odd: u64) -> [u64; 4] {
    let [even, odd] = [even, odd].map(|counts| {
        let four = (counts >> 2) | (counts >> 3);
        let three = four | (counts & (counts >> 1));
        let two = four | (counts >> 1);
        let one = two | counts;
        [one, two, three, four].map(|level| level & NIBBLES)
    });
    core::array::from_fn(|level| even[level] | (odd[level] << 2))
}

/// The low bit of each place, off included, where the mover has a checker.
#[inline]
pub(crate) fn occupied(board: &Board) -> u64 {
    levels(board.0[0], board.0[1])[0]
}

/// Both bits of each point that has either.
#[inline(always)]
fn whole(mask: u64) -> u64 {
    ((mask | (mask >> 1)) & QUIET) * 3
}

#[inline(always)]
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let bit = mask.trailing_zeros();
        mask &= mask - 1;
        Some(bit)
    })
}

/// Both bits of the point from which a step starts.
#[inline(always)]
fn point_of(bit: u32) -> u64 {
    3 << (bit & 62)
}

/// The board in the middle of a play.
#[derive(Clone, Copy)]
pub(crate) struct Masks {
    /// The points with at least 1, 2, 3 and 4 checkers. Each step spoils the highest good level,
    /// which leaves just enough for a play of four.
    stacks: [u64; 4],
    targets: u64,
}

impl Masks {
    #[inline(always)]
    pub(crate) fn new(board: &Board) -> Self {
        let [any, made, ..] = levels(board.0[2], board.0[3]);
        let open = !any & QUIET;
        let blots = any & !made;
        // Reversal turns the opponent's numbering into the mover's, and swaps each point's bits.
        let reversed = ((open << 1) | blots).reverse_bits();
        let targets = (reversed >> 12) & POINTS;
        let stacks = levels(board.0[0], board.0[1]).map(|level| (level * 3) & !OFF);
        Self { stacks, targets }
    }

    /// The steps of one die. `PLAIN` promises that no checker enters or bears off.
    #[inline(always)]
    pub(crate) fn steps<const PLAIN: bool>(&self, die: u8) -> u64 {
        let checkers = self.stacks[0];
        let steps = checkers & (self.targets << (2 * die));
        if PLAIN {
            steps
        } else if checkers >= HOME_END {
            let may_move = if checkers & BAR == 0 { POINTS } else { BAR };
            steps & may_move
        } else {
            // A die bears off from its own point, or from the highest if all are lower.
            let highest = (checkers | 1).ilog2() & 62;
            let bears_off = checkers & (1 << highest.min(2 * u32::from(die)));
            steps | bears_off
        }
    }

    #[inline(always)]
    pub(crate) fn after(&self, die: u8, bit: u32) -> Self {
        let from = point_of(bit);
        let to = (from >> (2 * die)) & !OFF;
        let [one, two, three, four] = self.stacks;
        // The point left drops to the level below, and the point reached rises to the one above.
        let level = |below: u64, this: u64, above: u64| (this & (above | !from)) | (below & to);
        Self {
            stacks: [level(!0, one, two), level(one, two, three), level(two, three, four), 0],
            targets: (self.targets & !to) | (to & QUIET),
        }
    }

    /// Whether the bar is empty and bearing off is out of reach of two steps.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        let outside = self.stacks[0] & QUIET & !(HOME_END - 1);
        let further_points = outside & outside.wrapping_sub(1);
        let stacked_points = outside & self.stacks[1];
        let has_two_outside = (further_points | stacked_points) != 0;
        (self.stacks[0] & BAR == 0) & has_two_outside
    }
}

/// Emits `trail` continued by each of `steps`, and returns them.
#[inline(always)]
fn finish<T: Trail>(trail: T, die: u8, steps: u64, emit: &mut impl FnMut(T)) -> u64 {
    for bit in bits(steps) {
        emit(trail.then(die, bit));
    }
    steps
}

/// Emits the plays that use both of two different dice, and returns 0 if there is none.
#[inline(always)]
fn both_dice<const PLAIN: bool, T: Trail>(
    masks: &Masks,
    (high, low): (u8, u8),
    trail: T,
    emit: &mut impl FnMut(T),
) -> u64 {
    let high_steps = masks.steps::<PLAIN>(high);
    let low_steps = masks.steps::<PLAIN>(low);
    let mut found = 0;
    // The checkers that can play the higher die and then go on with the lower.
    let mut goes_on = 0;
    for bit in bits(high_steps) {
        let seconds = masks.after(high, bit).steps::<PLAIN>(low);
        goes_on |= (seconds << (2 * high)) & point_of(bit);
        // A checker that refills this point has in effect gone the whole way, lower die first.
        let refill = point_of(bit) << (2 * low);
        found |= finish(trail.then(high, bit), low, seconds & !refill, emit);
    }
    let same_either_way = whole(high_steps & low_steps & QUIET) & whole(goes_on);
    if PLAIN {
        let lands = masks.targets << (2 * (high + low));
        for bit in bits(low_steps & whole(lands) & !same_either_way) {
            let second = (lands & point_of(bit)) >> (2 * low);
            emit(trail.then(low, bit).then(high, second.trailing_zeros()));
            found = 1;
        }
        return found;
    }
    // Bearing off with the lower die opens nothing that the higher die could not do first.
    for bit in bits(low_steps & (masks.targets << (2 * low))) {
        let onward = (point_of(bit) & !same_either_way) >> (2 * low);
        let landing = point_of(bit) >> (2 * low);
        let new = !(whole(high_steps) | landing) | onward;
        let seconds = masks.after(low, bit).steps::<false>(high);
        found |= finish(trail.then(low, bit), high, seconds & new, emit);
    }
    found
}

/// Calls `next` after each of `steps`, with the steps that may follow without starting higher.
/// `reachable` has the steps that the die would allow if there were a checker on every point.
#[inline(always)]
fn descend<const PLAIN: bool, T: Trail>(
    (masks, steps, trail): (&Masks, u64, T),
    (die, reachable): (u8, u64),
    mut next: impl FnMut((&Masks, u64, T)) -> u64,
) -> u64 {
    let mut found = 0;
    let mut rest = steps;
    while rest != 0 {
        let bit = rest.trailing_zeros();
        let from = point_of(bit);
        let after = masks.after(die, bit);
        let following = if PLAIN {
            // The lower steps stay as they are, since only this point's checkers land where this one
            // does. A second from this point never hits.
            let lower = steps ^ rest;
            let again = masks.stacks[1] & from & QUIET;
            let onward = (from >> (2 * die)) & reachable;
            lower | again | onward
        } else {
            let no_higher = (4 << (bit & 62)) - 1;
            after.steps::<false>(die) & no_higher
        };
        found |= next((&after, following, trail.then(die, bit)));
        rest &= rest - 1;
    }
    found
}

/// Emits the longest plays of up to `count` steps of a die, and returns 0 if none can be made.
#[inline(always)]
fn repeat<const PLAIN: bool, T: Trail>(
    masks: &Masks,
    (die, count): (u8, u8),
    trail: T,
    emit: &mut impl FnMut(T),
) -> u64 {
    let first_steps = masks.steps::<PLAIN>(die);
    if first_steps == 0 || count == 0 {
        return 0;
    }
    let start = (masks, first_steps, trail);
    let number = (die, masks.targets << (2 * die));
    let mut last = |(_, steps, trail): (&Masks, u64, T)| finish(trail, die, steps, emit);
    // As many numbers as possible must be played, so each length is tried only if no longer play
    // exists.
    if count == 4 {
        let plays_of_four = descend::<PLAIN, T>(start, number, |one| {
            descend::<PLAIN, T>(one, number, |two| descend::<PLAIN, T>(two, number, &mut last))
        });
        if plays_of_four != 0 {
            return first_steps;
        }
    }
    if count >= 3 {
        let plays_of_three =
            descend::<PLAIN, T>(start, number, |one| descend::<PLAIN, T>(one, number, &mut last));
        if plays_of_three != 0 {
            return first_steps;
        }
    }
    if count >= 2 {
        let plays_of_two = descend::<PLAIN, T>(start, number, &mut last);
        if plays_of_two != 0 {
            return first_steps;
        }
    }
    last(start);
    first_steps
}

/// Emits the plays of a double. Entering leaves no choice, so that is done before the search.
#[inline(always)]
fn double<T: Trail>(
    board: &Board,
    mut masks: Masks,
    die: u8,
    mut trail: T,
    emit: &mut impl FnMut(T),
) {
    let mut count = 4;
    while masks.stacks[0] & BAR != 0 && count > 0 {
        let entry = masks.steps::<true>(die) & BAR;
        if entry == 0 {
            return emit(trail);
        }
        let bit = entry.trailing_zeros();
        masks = masks.after(die, bit);
        trail = trail.then(die, bit);
        count -= 1;
    }
    // The product adds up the checkers outside home. Four of them rule out bearing off.
    let counts_outside = (board.0[0] >> 16) + (board.0[1] >> 12);
    let outside = counts_outside.wrapping_mul(NIBBLES) >> 60;
    let played = if outside >= 4 {
        repeat::<true, T>(&masks, (die, count), trail, emit)
    } else {
        repeat::<false, T>(&masks, (die, count), trail, emit)
    };
    if played == 0 {
        emit(trail);
    }
}

/// Emits `trail` continued by each distinct legal play, or as it is if nothing can be played.
#[inline(always)]
pub(crate) fn each<T: Trail>(board: &Board, roll: Roll, trail: T, mut emit: impl FnMut(T)) {
    let masks = Masks::new(board);
    let emit = &mut emit;
    let high = roll.high() & 7;
    let low = roll.low() & 7;
    if high == low {
        return double(board, masks, high, trail, emit);
    }
    let both = if masks.is_plain() {
        both_dice::<true, T>(&masks, (high, low), trail, emit)
    } else {
        both_dice::<false, T>(&masks, (high, low), trail, emit)
    };
    if both != 0 {
        return;
    }
    // If only one die can be played, it must be the higher where there is a choice.
    let high_steps = masks.steps::<false>(high);
    if high_steps != 0 {
        finish(trail, high, high_steps, emit);
        return;
    }
    let low_steps = masks.steps::<false>(low);
    if low_steps != 0 {
        finish(trail, low, low_steps, emit);
        return;
    }
    emit(trail);
}

/// Marks a branch as rare, so that the compiler keeps it out of the loop round it.
#[cold]
fn seldom() {}

/// Stores as many results as `slots` has room for, and returns how many there are.
#[inline(always)]
fn store<T: Trail, U>(
    (board, roll): (&Board, Roll),
    trail: T,
    slots: &mut [U],
    convert: impl Fn(T) -> U,
) -> usize {
    let mut count = 0;
    each(board, roll, trail, |result| {
        match slots.get_mut(count) {
            Some(slot) => *slot = convert(result),
            None => seldom(),
        }
        count += 1;
    });
    count
}

pub(crate) fn boards(board: &Board, roll: Roll, slots: &mut [Board]) -> usize {
    store((board, roll), board.flip(), slots, |board| board)
}

pub(crate) fn moves(board: &Board, roll: Roll, slots: &mut [Move]) -> usize {
    store((board, roll), Play::EMPTY, slots, Play::into_move)
}

pub(crate) fn count(board: &Board, roll: Roll) -> usize {
    let mut count = 0;
    each(board, roll, (), |()| count += 1);
    count
}

/// The steps that one die allows, whatever becomes of the other dice.
pub(crate) fn steps(board: &Board, die: u8) -> impl Iterator<Item = Step> + use<> {
    bits(Masks::new(board).steps::<false>(die)).map(move |bit| step(die, bit))
}
