//! Shortening a line by delta debugging: leave some moves out, and replay the rest.
//!
//! That often makes later moves illegal, so each cut is replayed in two ways. One puts another move
//! in such a move's place, which keeps the order of the rest. The other lets later moves go first.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::Line;
use crate::GameState;

/// How many later moves are looked at when one has become illegal.
const LOOKAHEAD: usize = 8;

/// How many legal moves are tried in its place.
const SUBSTITUTES: usize = 48;

/// Every pair of moves is tried only in lines as short as this.
const SHORT_LINE: usize = 24;

/// Which moves to leave out.
#[derive(Clone, Copy, Debug)]
enum Cut {
    Run { first: usize, length: usize },
    Pair(usize, usize),
}

impl Cut {
    fn contains(self, index: usize) -> bool {
        match self {
            Self::Run { first, length } => (first..first + length).contains(&index),
            Self::Pair(one, other) => index == one || index == other,
        }
    }

    /// The cuts of a line of `plies` moves, the boldest first.
    fn all(plies: usize) -> Vec<Self> {
        let mut cuts = Vec::new();
        let mut kept = 0;
        while kept < plies {
            cuts.push(Self::Run { first: kept, length: plies - kept });
            kept += 1 + kept / 2;
        }
        // Powers of two, because an even number of plies leaves the same player to move.
        let mut length = plies.next_power_of_two() / 2;
        while length > 0 {
            let firsts = (0..plies).step_by(if length == 2 { 1 } else { length });
            cuts.extend(firsts.rev().map(|first| Self::Run { first, length }));
            length /= 2;
        }
        if plies <= SHORT_LINE {
            for one in 0..plies {
                cuts.extend((one + 2..plies).map(|other| Self::Pair(one, other)));
            }
        }
        cuts
    }
}

/// Offers ever shorter lines, until no cut of the best one is accepted.
#[derive(Clone, Debug)]
pub(super) struct Shrinker<P: GameState> {
    best: Line<P>,
    /// The cuts of `best` that are still to be tried in this round, the next one last.
    cuts: Vec<Cut>,
    needs_round: bool,
    /// The other replay of the last cut.
    second_try: Option<Line<P>>,
}

impl<P: GameState> Shrinker<P> {
    pub(super) fn new(line: Line<P>) -> Self {
        Self { best: line, cuts: Vec::new(), needs_round: true, second_try: None }
    }

    pub(super) fn best(&self) -> &Line<P> {
        &self.best
    }

    pub(super) fn accept(&mut self, shorter: Line<P>) {
        // After a small gain the bolder cuts would only fail again, so the round goes on.
        if 2 * shorter.moves().len() <= self.best.moves().len() {
            self.cuts.clear();
        }
        self.best = shorter;
        self.needs_round = true;
        self.second_try = None;
    }

    pub(super) fn next_candidate(&mut self) -> Option<Line<P>> {
        if let Some(line) = self.second_try.take() {
            return Some(line);
        }
        loop {
            if self.cuts.is_empty() && self.needs_round {
                self.cuts = Cut::all(self.best.moves().len());
                self.cuts.reverse();
                self.needs_round = false;
            }
            let cut = self.cuts.pop()?;
            let moves = self.best.moves().iter().enumerate();
            let kept: Vec<P::Move> =
                moves.filter(|&(index, _)| !cut.contains(index)).map(|(_, &mv)| mv).collect();
            if kept.len() == self.best.moves().len() {
                continue;
            }
            let substituted = replay_with_substitutes(self.best.start(), &kept);
            if substituted.moves() != kept {
                self.second_try = Some(replay_out_of_order(self.best.start(), kept.into()));
            }
            return Some(substituted);
        }
    }
}

/// Plays `moves`, with a legal move in the place of each illegal one.
fn replay_with_substitutes<P: GameState>(start: &P, moves: &[P::Move]) -> Line<P> {
    let mut line = Line::new(start.clone());
    for (index, &mv) in moves.iter().enumerate() {
        if line.position().outcome().is_some() {
            break;
        }
        if line.position().check(mv).is_ok() {
            line.push(mv);
            continue;
        }
        let Some(substitute) = best_substitute(line.position(), &moves[index + 1..]) else { break };
        line.push(substitute);
    }
    line
}

/// The move after which the most of `later` can be played in order.
fn best_substitute<P: GameState>(position: &P, later: &[P::Move]) -> Option<P::Move> {
    let playable_after = |&mv: &P::Move| {
        let mut position = position.play_unchecked(mv);
        let mut count = 0;
        for &next in later.iter().take(LOOKAHEAD) {
            let Ok(after) = position.play(next) else { break };
            position = after;
            count += 1;
        }
        count
    };
    position.legal_moves().into_iter().take(SUBSTITUTES).max_by_key(playable_after)
}

/// Plays at each turn the earliest of the `waiting` moves that is legal.
fn replay_out_of_order<P: GameState>(start: &P, mut waiting: VecDeque<P::Move>) -> Line<P> {
    let mut line = Line::new(start.clone());
    while !waiting.is_empty() && line.position().outcome().is_none() {
        let is_legal = |&mv: &P::Move| line.position().check(mv).is_ok();
        match waiting.iter().take(LOOKAHEAD).position(is_legal) {
            Some(index) => {
                line.push(waiting[index]);
                waiting.remove(index);
            }
            None => {
                waiting.pop_front();
            }
        }
    }
    line
}
