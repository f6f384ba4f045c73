//! The place of each position in the tables.
//!
//! Each side counts the squares from its own back row, and the side to move comes first. A position and
//! its half turn with the colours exchanged then have one place. A set of squares is numbered by the
//! combinatorial number system. Places where two pieces would share a square are left unused.

use alloc::vec::Vec;
use core::iter;

use crate::solve::graph;

pub(super) const MOST_PIECES: usize = 5;
const MOST_SQUARES: usize = 72;

/// How many numbers [`Material::number`] can give.
pub(super) const MATERIALS: usize = (MOST_PIECES + 1).pow(4);

/// Pascal's triangle: `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
static CHOOSE: [[u32; MOST_SQUARES + 1]; MOST_PIECES + 1] = {
    let mut table = [[0; MOST_SQUARES + 1]; MOST_PIECES + 1];
    table[0] = [1; MOST_SQUARES + 1];
    let mut k = 1;
    while k <= MOST_PIECES {
        let mut n = 1;
        while n <= MOST_SQUARES {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
            n += 1;
        }
        k += 1;
    }
    table
};

/// The pieces of one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Army {
    pub(super) men: u128,
    pub(super) kings: u128,
    /// In the Frisian games, which king is making a run of steps and how far it has come. 0 is no run.
    pub(super) run: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Force {
    pub(super) men: usize,
    pub(super) kings: usize,
}

/// The forces of the side to move and of the other side. Each material has a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Material(pub(super) [Force; 2]);

impl Material {
    /// Every material of up to `pieces` pieces.
    pub(super) fn up_to(pieces: usize) -> impl Iterator<Item = Self> {
        let force = |digits: usize| Force {
            men: digits / (MOST_PIECES + 1),
            kings: digits % (MOST_PIECES + 1),
        };
        let forces = (MOST_PIECES + 1).pow(2);
        let all = (0..MATERIALS).map(move |it| Self([force(it / forces), force(it % forces)]));
        all.filter(move |Self([us, them])| us.men + us.kings + them.men + them.kings <= pieces)
    }

    #[inline]
    pub(super) fn number(self) -> usize {
        let Self([us, them]) = self;
        let digits = [us.men, us.kings, them.men, them.kings];
        digits.into_iter().fold(0, |number, digit| number * (MOST_PIECES + 1) + digit)
    }
}

/// The part of a table in which the men stand on the same squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) material: Material,
    pub(super) start: u64,
}

/// What the numbering needs to know of a board and its rules.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) squares: usize,
    /// The squares short of the king row.
    pub(super) man_squares: usize,
    /// Whether men step sideways, and so can return. A block is then a whole table.
    pub(super) men_return: bool,
    /// The most steps that a run counts, or 0 if there are no runs.
    pub(super) run_steps: usize,
    /// At least the average number of steps that a king can choose from.
    pub(super) king_steps: u64,
}

impl Shape {
    #[inline]
    pub(super) fn place(&self, [us, them]: &[Army; 2]) -> (Block, usize) {
        let (our_force, our_block, our_offset) = self.number(us);
        let (their_force, their_block, their_offset) = self.number(them);
        let material = Material([our_force, their_force]);
        let block = our_block * self.blocks(their_force) + their_block;
        let offset = our_offset * self.offsets(their_force) + their_offset;
        (Block { material, start: block * self.block_size(material) }, offset as usize)
    }

    /// An army's force, and its shares of the number of a block and of the offset in that block.
    #[inline]
    fn number(&self, army: &Army) -> (Force, u64, u64) {
        let (men, men_number) = rank(army.men);
        let (kings, kings_number) = rank(army.kings);
        let force = Force { men, kings };
        let offset = kings_number * self.runs(force) + u64::from(army.run);
        if self.men_return {
            return (force, 0, men_number * self.king_placings(force) + offset);
        }
        (force, men_number, offset)
    }

    #[inline]
    fn runs(&self, force: Force) -> u64 {
        if force.men == 0 { 1 } else { 1 + (self.run_steps * force.kings) as u64 }
    }

    #[inline]
    fn man_placings(&self, force: Force) -> u64 {
        CHOOSE[force.men][self.man_squares].into()
    }

    #[inline]
    fn king_placings(&self, force: Force) -> u64 {
        u64::from(CHOOSE[force.kings][self.squares]) * self.runs(force)
    }

    #[inline]
    fn blocks(&self, force: Force) -> u64 {
        if self.men_return { 1 } else { self.man_placings(force) }
    }

    #[inline]
    fn offsets(&self, force: Force) -> u64 {
        self.king_placings(force) * if self.men_return { self.man_placings(force) } else { 1 }
    }

    #[inline]
    pub(super) fn block_size(&self, Material([us, them]): Material) -> u64 {
        self.offsets(us) * self.offsets(them)
    }

    pub(super) fn table_size(&self, material: Material) -> u64 {
        let Material([us, them]) = material;
        self.blocks(us) * self.blocks(them) * self.block_size(material)
    }

    /// The armies of this force that share a block with these men, in the order of their offsets.
    pub(super) fn armies(&self, force: Force, men: u128) -> Vec<Army> {
        let mut armies = Vec::new();
        let mut add = |men| {
            for kings in subsets(force.kings, self.squares) {
                armies.extend((0..self.runs(force) as u8).map(|run| Army { men, kings, run }));
            }
        };
        if self.men_return {
            subsets(force.men, self.man_squares).for_each(add);
        } else {
            add(men);
        }
        armies
    }

    /// The bytes that are enough to solve every ending of up to `pieces` pieces, if they can be numbered.
    pub(super) fn memory(&self, pieces: usize) -> Option<u64> {
        let mut tables = 0;
        let mut largest_graph = 0;
        for material in Material::up_to(pieces) {
            let Material([us, them]) = material;
            let size = self.block_size(material);
            let king_steps = (us.kings + them.kings) as u64 * self.king_steps;
            let man_steps = if self.men_return { 3 * (us.men + them.men) as u64 } else { 0 };
            let moves = size * (king_steps + man_steps);
            if moves >= graph::CAPACITY {
                return None;
            }
            tables += 2 * self.table_size(material);
            largest_graph =
                largest_graph.max(2 * size * graph::NODE_BYTES + moves * graph::MOVE_BYTES);
        }
        // Other graphs wait while the largest is solved. They are far smaller, unless they hold men too.
        let waiting = if self.men_return { 2 * largest_graph } else { largest_graph / 2 };
        Some(tables + largest_graph + waiting)
    }
}

/// The size of a set, and its number among the sets of that size.
#[inline]
fn rank(set: u128) -> (usize, u64) {
    members(set).fold((0, 0), |(size, number), square| {
        (size + 1, number + u64::from(CHOOSE[size + 1][square]))
    })
}

#[inline]
pub(super) fn members(mut set: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = if set == 0 { return None } else { set.trailing_zeros() };
        set &= set - 1;
        Some(lowest as usize)
    })
}

/// The sets of `size` of the first `squares`, in the order of their numbers, by Gosper's hack.
pub(super) fn subsets(size: usize, squares: usize) -> impl Iterator<Item = u128> {
    let next = |&set: &u128| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2).unbounded_shr(set.trailing_zeros()))
    };
    iter::successors(Some((1 << size) - 1), next).take(CHOOSE[size][squares] as usize)
}
