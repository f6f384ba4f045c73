//! The order in which to try moves: by stage, then the highest priority first, then as they came.

use alloc::vec::Vec;

const INDEX_BITS: u32 = 30;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;
const STAGE_SHIFT: u32 = INDEX_BITS + i32::BITS;

/// The groups in which moves are tried.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    FromTable,
    Urgent,
    Killer,
    Other,
}

/// One word for each move. No two are equal, so every platform's unstable sort gives the same order.
#[derive(Default)]
pub(super) struct Ranking(Vec<u64>);

impl Ranking {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, stage: Stage, priority: i32) {
        let below_highest = u64::from(i32::MAX.abs_diff(priority));
        let index = self.0.len() as u64;
        self.0.push(((stage as u64) << STAGE_SHIFT) | (below_highest << INDEX_BITS) | index);
    }

    /// The index and the priority of each move.
    pub(super) fn sorted(&mut self) -> impl Iterator<Item = (usize, i32)> {
        self.0.sort_unstable();
        self.0.iter().map(|&word| {
            let priority = i32::MAX.wrapping_sub_unsigned((word >> INDEX_BITS) as u32);
            ((word & INDEX_MASK) as usize, priority)
        })
    }
}

#[test]
fn the_stage_counts_before_any_priority() {
    let mut ranking = Ranking::default();
    ranking.push(Stage::Other, i32::MAX);
    ranking.push(Stage::Killer, -1);
    ranking.push(Stage::Killer, 0);
    ranking.push(Stage::Killer, -1);
    ranking.push(Stage::FromTable, i32::MIN);
    let order: Vec<_> = ranking.sorted().collect();
    assert_eq!(order, [(4, i32::MIN), (2, 0), (1, -1), (3, -1), (0, i32::MAX)]);
}
