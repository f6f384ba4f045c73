//! Every jump that one piece might make in the course of a capture.

use alloc::vec;
use alloc::vec::Vec;

use super::Pieces;
use crate::geometry::Bit;
use crate::rules::{Lines, is_backward};
use crate::set::Set;

/// A set of the opponent's pieces. They are numbered from the lowest square, and are 30 at most.
pub(super) type Taken = u32;

/// Where the piece stands between two jumps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stop {
    pub(super) at: Bit,
    /// In Turkish draughts, the way that it has just jumped. Otherwise 0.
    pub(super) direction: i8,
}

/// A jump between two stops, which are given by their indices.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) victim: Taken,
    /// In Turkish draughts, the pieces in its way, which must have been taken before.
    pub(super) crossed: Taken,
}

impl Jump {
    pub(super) const fn is_open(&self, taken: Taken) -> bool {
        taken & (self.victim | self.crossed) == self.crossed
    }
}

pub(super) struct Graph {
    pub(super) pieces: Pieces,
    /// The first is the square of the piece.
    pub(super) stops: Vec<Stop>,
    /// The jumps from each stop: by direction, and the nearest landing first.
    pub(super) jumps: Vec<Vec<Jump>>,
}

impl Graph {
    pub(super) fn new(pieces: Pieces, from: Bit) -> Self {
        let start = Stop { at: from, direction: 0 };
        let mut graph = Self { pieces, stops: vec![start], jumps: Vec::new() };
        while let Some(&stop) = graph.stops.get(graph.jumps.len()) {
            let mut jumps = Vec::new();
            for &direction in pieces.table.lines.jumps() {
                graph.add_jumps(stop, direction, &mut jumps);
            }
            graph.jumps.push(jumps);
        }
        graph
    }

    pub(super) fn start(&self) -> Bit {
        self.stops[0].at
    }

    pub(super) fn is_king(&self) -> bool {
        self.pieces.kings.contains(self.start())
    }

    pub(super) fn index_of(&self, stop: Stop) -> Option<usize> {
        self.stops.iter().position(|&known| known == stop)
    }

    /// The opponent's pieces on `squares`.
    pub(super) fn taken(&self, squares: u128) -> Taken {
        let them = self.pieces.them;
        let number = |square| (them & (u128::single(square) - 1)).len();
        (squares & them).members().fold(0, |taken, square| taken | (1 << number(square)))
    }

    pub(super) fn squares(&self, taken: Taken) -> u128 {
        let numbered = self.pieces.them.members().enumerate();
        numbered.map(|(number, square)| u128::from((taken >> number) & 1) << square).sum()
    }

    /// Adds the jumps in one direction from `stop`, which is the first whose jumps are not known.
    fn add_jumps(&mut self, stop: Stop, direction: i8, jumps: &mut Vec<Jump>) {
        let Pieces { table, side, us, them, .. } = self.pieces;
        let is_barred = !table.men_capture_backward && is_backward(direction, side);
        if (is_barred && !self.is_king()) || direction == -stop.direction {
            return;
        }
        let is_turkish = table.lines == Lines::Turkish;
        let reach = if self.is_king() && table.kings_fly { usize::MAX } else { 1 };
        let friends = us & !u128::single(self.start());
        let ray = |from| {
            let squares = table.geometry.ray(from, direction).take(reach);
            squares.take_while(move |&square| !friends.contains(square))
        };
        let mut before = 0;
        for victim in ray(stop.at).filter(|&square| them.contains(square)) {
            let mut crossed = before;
            for at in ray(victim) {
                crossed |= them & u128::single(at);
                if crossed != 0 && !is_turkish {
                    break;
                }
                let landing = Stop { at, direction: if is_turkish { direction } else { 0 } };
                jumps.push(Jump {
                    from: self.jumps.len(),
                    to: self.add_stop(landing),
                    victim: self.taken(u128::single(victim)),
                    crossed: self.taken(crossed),
                });
            }
            before |= u128::single(victim);
        }
    }

    fn add_stop(&mut self, stop: Stop) -> usize {
        self.index_of(stop).unwrap_or_else(|| {
            self.stops.push(stop);
            self.stops.len() - 1
        })
    }
}
