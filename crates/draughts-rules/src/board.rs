//! All that decides the legal moves, and what a move does to it.

use crate::Side;
use crate::geometry::Bit;
use crate::rules::{Lines, RuleSet};
use crate::set::Set;

/// In Frisian draughts, the steps that one king has made in a row while its side has a man.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    /// Where the king stands, or 0 if there are no steps.
    pub(crate) king: Bit,
    pub(crate) steps: u8,
}

impl Run {
    pub(crate) const LONGEST: u8 = 3;

    /// The king that may not step again, if any.
    #[inline(always)]
    pub(crate) fn barred<S: Set>(self) -> S {
        S::single(self.king).only_if(self.steps >= Self::LONGEST)
    }
}

/// The pieces, as the side to move sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board<S> {
    pub(crate) us: S,
    pub(crate) them: S,
    pub(crate) kings: S,
    /// Ours and theirs.
    pub(crate) runs: [Run; 2],
}

/// A move as the generator finds it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Found<S> {
    pub(crate) from: Bit,
    pub(crate) to: Bit,
    pub(crate) victims: S,
}

impl Board<u128> {
    #[inline(always)]
    pub(crate) fn narrowed<S: Set>(&self) -> Board<S> {
        Board {
            us: S::narrowed(self.us),
            them: S::narrowed(self.them),
            kings: S::narrowed(self.kings),
            runs: self.runs,
        }
    }
}

impl<S: Set> Board<S> {
    pub(crate) const EMPTY: Self = Self {
        us: S::EMPTY,
        them: S::EMPTY,
        kings: S::EMPTY,
        runs: [Run { king: 0, steps: 0 }; 2],
    };

    #[inline(always)]
    pub(crate) fn occupied(&self) -> S {
        self.us | self.them
    }

    /// The same pieces, as the other side sees them.
    #[inline(always)]
    pub(crate) fn passed(&self) -> Self {
        let [ours, theirs] = self.runs;
        Self { us: self.them, them: self.us, kings: self.kings, runs: [theirs, ours] }
    }

    /// Whether a man that makes this move ends as a king.
    #[inline(always)]
    pub(crate) fn crowns(table: &RuleSet, side: Side, mv: Found<S>) -> bool {
        let far_row = S::narrowed(table.geometry.crowning_rows[side as usize]);
        // A man touches the far row exactly if it jumps a piece on the row before, which is one
        // shift of 6 or 7 away.
        let toward = if side == Side::White { -1 } else { 1 };
        let landings = mv.victims.shifted(6 * toward) | mv.victims.shifted(7 * toward);
        far_row.meets(S::single(mv.to) | landings.only_if(table.crowns_in_passing))
    }

    /// The board after a move of `side`, as the other side sees it.
    #[inline(always)]
    pub(crate) fn play(&self, table: &RuleSet, side: Side, mv: Found<S>) -> Self {
        let from = S::single(mv.from);
        let to = S::single(mv.to);
        let is_king = self.kings.meets(from) | Self::crowns(table, side, mv);
        let mut next = Self {
            us: self.them & !mv.victims,
            them: (self.us & !from) | to,
            kings: (self.kings & !(from | mv.victims)) | to.only_if(is_king),
            runs: [Run::default(); 2],
        };
        if table.lines == Lines::Frisian && !self.kings.is_empty() {
            next.runs = self.runs_after(mv);
        }
        next
    }

    /// The runs after a move, the opponent's first.
    #[inline]
    fn runs_after(&self, mv: Found<S>) -> [Run; 2] {
        let [ours, theirs] = self.runs;
        let their_men = self.them & !self.kings & !mv.victims;
        let theirs_ends = their_men.is_empty() || mv.victims.contains(theirs.king);
        let is_king_step = self.kings.contains(mv.from) && mv.victims.is_empty();
        let ours_counts = is_king_step && self.us.meets(!self.kings);
        let earlier_steps = if ours.king == mv.from { ours.steps } else { 0 };
        let ours = Run { king: mv.to, steps: earlier_steps.saturating_add(1) };
        [
            if theirs_ends { Run::default() } else { theirs },
            if ours_counts { ours } else { Run::default() },
        ]
    }
}
