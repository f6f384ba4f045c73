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
mod sinks;

pub(crate) use self::sinks::{SPARE_SLOTS, boards, count, moves, random_board};
use crate::{Board, Play, Point, Roll, Step};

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

/// What the step of a die with this bit number does to the flipped board. Number 64 is no step.
static CHANGES: [[Board; 65]; 8] = {
    let mut table = [[Board::EMPTY; 65]; 8];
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
        self.plus(&CHANGES[usize::from(die & 7)][(bit as usize).min(64)])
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

/// Takes the plays that are found.
pub(crate) trait Sink<T: Trail> {
    fn play(&mut self, trail: T);

    /// Takes `trail` continued by each of `steps`, of which there are usually `USUAL` at most, and
    /// may be none.
    #[inline(always)]
    fn plays<const USUAL: usize>(&mut self, trail: T, die: u8, steps: u64) {
        for bit in bits(steps) {
            self.play(trail.then(die, bit));
        }
    }
}

impl<T: Trail, F: FnMut(T)> Sink<T> for F {
    #[inline(always)]
    fn play(&mut self, trail: T) {
        self(trail);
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
    let even = word_levels(even);
    let odd = word_levels(odd);
    [
        even[0] | (odd[0] << 2),
        even[1] | (odd[1] << 2),
        even[2] | (odd[2] << 2),
        even[3] | (odd[3] << 2),
    ]
}

#[inline(always)]
const fn word_levels(counts: u64) -> [u64; 4] {
    let four = (counts >> 2) | (counts >> 3);
    let three = four | (counts & (counts >> 1));
    let two = four | (counts >> 1);
    let one = two | counts;
    [one & NIBBLES, two & NIBBLES, three & NIBBLES, four & NIBBLES]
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
        let mut stacks = levels(board.0[0], board.0[1]);
        for level in &mut stacks {
            *level = (*level * 3) & !OFF;
        }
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
fn finish<const USUAL: usize, T: Trail>(
    trail: T,
    die: u8,
    steps: u64,
    sink: &mut impl Sink<T>,
) -> u64 {
    sink.plays::<USUAL>(trail, die, steps);
    steps
}

/// Emits the plays that use both of two different dice, and returns 0 if there is none.
#[inline(always)]
fn both_dice<const PLAIN: bool, T: Trail>(
    masks: &Masks,
    (high, low): (u8, u8),
    trail: T,
    sink: &mut impl Sink<T>,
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
        found |= finish::<6, T>(trail.then(high, bit), low, seconds & !refill, sink);
    }
    let same_either_way = whole(high_steps & low_steps & QUIET) & whole(goes_on);
    if PLAIN {
        let lands = masks.targets << (2 * (high + low));
        for bit in bits(low_steps & whole(lands) & !same_either_way) {
            let second = (lands & point_of(bit)) >> (2 * low);
            sink.play(trail.then(low, bit).then(high, second.trailing_zeros()));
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
        found |= finish::<2, T>(trail.then(low, bit), high, seconds & new, sink);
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
    sink: &mut impl Sink<T>,
) -> u64 {
    let first_steps = masks.steps::<PLAIN>(die);
    if first_steps == 0 || count == 0 {
        return 0;
    }
    let start = (masks, first_steps, trail);
    let number = (die, masks.targets << (2 * die));
    // Makes one step for each name, and then the last. A closure for that last step would not be inlined.
    macro_rules! steps {
        ($from:expr $(,)?) => {{
            let (_, steps, trail) = $from;
            finish::<4, T>(trail, die, steps, sink)
        }};
        ($from:expr, $next:ident $($rest:ident)*) => {
            descend::<PLAIN, T>($from, number, #[inline(always)] |$next| steps!($next, $($rest)*))
        };
    }
    // As many numbers as possible must be played, so each length is tried only if no longer play
    // exists.
    let is_played = (count == 4 && steps!(start, one two three) != 0)
        || (count >= 3 && steps!(start, one two) != 0)
        || (count >= 2 && steps!(start, one) != 0);
    if !is_played {
        steps!(start);
    }
    first_steps
}

/// Emits the plays of a double. Entering leaves no choice, so that is done before the search.
#[inline(always)]
fn double<T: Trail>(
    board: &Board,
    mut masks: Masks,
    die: u8,
    mut trail: T,
    sink: &mut impl Sink<T>,
) {
    let mut count = 4;
    while masks.stacks[0] & BAR != 0 && count > 0 {
        let entry = masks.steps::<true>(die) & BAR;
        if entry == 0 {
            return sink.play(trail);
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
        repeat::<true, T>(&masks, (die, count), trail, sink)
    } else {
        repeat::<false, T>(&masks, (die, count), trail, sink)
    };
    if played == 0 {
        sink.play(trail);
    }
}

/// Emits `trail` continued by each distinct legal play, or as it is if nothing can be played.
#[inline(always)]
pub(crate) fn each<T: Trail>(board: &Board, roll: Roll, trail: T, sink: &mut impl Sink<T>) {
    let masks = Masks::new(board);
    let high = roll.high() & 7;
    let low = roll.low() & 7;
    if high == low {
        return double(board, masks, high, trail, sink);
    }
    let both = if masks.is_plain() {
        both_dice::<true, T>(&masks, (high, low), trail, sink)
    } else {
        both_dice::<false, T>(&masks, (high, low), trail, sink)
    };
    if both != 0 {
        return;
    }
    // If only one die can be played, it must be the higher where there is a choice.
    let high_steps = masks.steps::<false>(high);
    if high_steps != 0 {
        finish::<2, T>(trail, high, high_steps, sink);
        return;
    }
    let low_steps = masks.steps::<false>(low);
    if low_steps != 0 {
        finish::<2, T>(trail, low, low_steps, sink);
        return;
    }
    sink.play(trail);
}

/// The steps that one die allows, whatever becomes of the other dice.
pub(crate) fn steps(board: &Board, die: u8) -> impl Iterator<Item = Step> + use<> {
    bits(Masks::new(board).steps::<false>(die)).map(move |bit| step(die, bit))
}
