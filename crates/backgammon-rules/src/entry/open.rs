//! The steps that can end in a legal play, found without listing the plays.
//!
//! The steps of a double never hinder one another, so any that the die allows will do. With two
//! different dice, a first step must leave one for the other die, unless no first step does.

use crate::generate::{Masks, bits, lookup, step};
use crate::{Board, Play, Point, Roll, Step};

/// The steps that may be made next, and the dice that are left for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Open {
    /// The higher and the lower die, or 0 for one that is used. A double has only the first.
    dice: [u8; 2],
    /// How many times a die has yet to be used, whether or not it can be.
    uses_left: u8,
    /// For each die, its steps as a mask of the generator's.
    masks: [u64; 2],
}

/// Those of `steps` with `die` after which `other` can be played.
#[inline]
fn leaving_a_step(masks: &Masks, steps: u64, die: u8, other: u8) -> u64 {
    let mut good = 0;
    for bit in bits(steps) {
        let can_go_on = masks.after(die, bit).steps::<false>(other) != 0;
        good |= u64::from(can_go_on) << bit;
    }
    good
}

/// The step among `steps` that takes the last checker straight off, if a legal play ends alike.
#[cold]
fn winning_step(board: &Board, roll: Roll, steps: u64, die: u8) -> u64 {
    let wins = |&bit: &u32| {
        let step = step(die, bit);
        step.apply(board).is_all_off()
            && lookup::find(board, roll, Play::EMPTY.with(step)).is_some()
    };
    bits(steps).find(wins).map_or(0, |bit| 1 << bit)
}

impl Open {
    pub(super) const NONE: Self = Self { dice: [0; 2], uses_left: 0, masks: [0; 2] };

    /// The first steps of a turn.
    #[inline]
    pub(super) fn first(board: &Board, roll: Roll) -> Self {
        let masks = Masks::new(board);
        let high = roll.high();
        let low = roll.low();
        let high_steps = masks.steps::<false>(high);
        if roll.is_double() {
            return Self { dice: [high, 0], uses_left: 4, masks: [high_steps, 0] };
        }
        let low_steps = masks.steps::<false>(low);
        let mut by_high = leaving_a_step(&masks, high_steps, high, low);
        let mut by_low = leaving_a_step(&masks, low_steps, low, high);
        if (by_high | by_low) == 0 {
            // Only one die can be played, and it must be the higher where there is a choice.
            by_high = high_steps;
            by_low = if high_steps == 0 { low_steps } else { 0 };
        }
        if board.back_point().0 <= high {
            by_high |= winning_step(board, roll, high_steps, high);
            by_low |= winning_step(board, roll, low_steps, low);
            // Where either die bears a checker off, the other can do no less afterwards. That is
            // one choice, and it uses the lower die.
            let points_up_to_low = (4 << (2 * low)) - 1;
            by_high &= !(by_low & points_up_to_low);
        }
        Self { dice: [high, low], uses_left: 2, masks: [by_high, by_low] }
    }

    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        (self.masks[0] | self.masks[1]) == 0
    }

    #[inline]
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + use<> {
        let of_die = |die: u8, mask: u64| bits(mask).map(move |bit| step(die, bit));
        of_die(self.dice[0], self.masks[0]).chain(of_die(self.dice[1], self.masks[1]))
    }

    /// The numbers not yet used, the higher first.
    #[inline]
    pub(super) fn dice_left(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        self.dice.into_iter().filter(|&die| die != 0).cycle().take(self.uses_left.into())
    }

    /// Makes a step on `board` if it is open, and returns it.
    #[inline]
    pub(super) fn take(&mut self, board: &mut Board, from: Point, to: Point) -> Option<Step> {
        let from_point = 3 << (2 * from.0);
        let (which, step) = (0..2).find_map(|which| {
            let bit = bits(self.masks[which] & from_point).next()?;
            let step = step(self.dice[which], bit);
            if step.to == to { Some((which, step)) } else { None }
        })?;
        *board = step.apply(board);
        self.uses_left -= 1;
        let has_two_dice = self.dice[0] != 0 && self.dice[1] != 0;
        if has_two_dice || self.uses_left == 0 {
            self.dice[which] = 0;
        }
        let masks = Masks::new(board);
        self.masks = self.dice.map(|die| if die == 0 { 0 } else { masks.steps::<false>(die) });
        Some(step)
    }
}
