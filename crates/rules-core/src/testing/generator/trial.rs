//! The questions that a generator is asked, and narrowing a wrong answer down.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::listing::{self, Listed};
use super::{Counts, Fault, Reference};
use crate::testing::Sampler;

/// Of a sampled line, only so many moves are played, except in one line of [`WHOLE_LINE_EVERY`].
const LAST_MOVES: usize = 4;
const WHOLE_LINE_EVERY: usize = 64;

/// After the shallow passes, one trial in so many counts a built-in position more deeply.
const DEEP_EVERY: usize = 4;
const DEEP_FACTOR: u64 = 8;

const MAX_DEPTH: u32 = 7;
const MAX_NODES: u64 = 1_000_000;

/// What the generator can be asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Lists,
    Lines,
    Counts,
}

/// One step of [`check_perft`](super::check_perft): a position, moves to play, and a depth to count
/// to. Take the steps yourself to test for a given time, or a generator that can fail to answer.
///
/// ```
/// use chess_rules::Position;
/// use rules_core::testing::Trial;
///
/// let first = Trial::all(&Position::default()).next().unwrap();
/// assert!(first.is_essential());
/// let fault = first.run(|_fen, _moves, _depth| Ok::<_, std::io::Error>(Vec::new()))?.unwrap();
/// assert_eq!(fault.missing.len(), 20);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trial<P: Reference> {
    /// The start, and the position after each of the moves.
    positions: Vec<P>,
    moves: Vec<P::Move>,
    depth: u32,
    /// Otherwise the generator is given each of the positions as text.
    plays_moves: bool,
    is_essential: bool,
}

type Divide<'a, E> = dyn FnMut(&str, &[String], u32) -> Result<Counts, E> + 'a;

/// The suite at depth 1 and at depth 2, and then `samples` more trials of growing size.
pub(super) fn trials<P: Reference>(
    start: &P,
    reach: Reach,
    samples: usize,
) -> impl Iterator<Item = Trial<P>> + use<P> {
    let mut suite = start.suite();
    suite.insert(0, (start.clone(), Vec::new()));
    let suite: Vec<_> =
        suite.into_iter().map(|(start, moves)| Trial::new(start, moves, reach)).collect();
    let mut essential = suite.clone();
    if reach == Reach::Counts {
        essential.extend(suite.iter().map(|trial| Trial { depth: 2, ..trial.clone() }));
    }

    let lines = Sampler::new().with_start(start.clone()).lines(0).take(samples);
    let later = lines.enumerate().filter_map(move |(index, line)| {
        let nodes = node_limit(index as u64);
        if reach == Reach::Counts && index % DEEP_EVERY == 0 {
            let trial = suite[index / DEEP_EVERY % suite.len()].clone();
            return Some(trial.deepened(DEEP_FACTOR * nodes));
        }
        if !line.start().is_fair_test() {
            return None;
        }
        let is_whole = (index + 1) % WHOLE_LINE_EVERY == 0;
        let skipped = if is_whole { 0 } else { line.moves().len().saturating_sub(LAST_MOVES) };
        let first = line.positions().nth(skipped)?;
        let trial = Trial::new(first, line.moves()[skipped..].to_vec(), reach);
        Some(if reach == Reach::Counts { trial.deepened(nodes) } else { trial })
    });
    essential.into_iter().chain(later.map(|trial| Trial { is_essential: false, ..trial }))
}

/// Each trial is small beside all before it, so a slow generator never meets a large one.
fn node_limit(index: u64) -> u64 {
    (500 + index).saturating_add(index.saturating_mul(index) / 1000).min(MAX_NODES)
}

impl<P: Reference> Trial<P> {
    /// The endless series of trials under the rules of `start`, the shallow ones first.
    pub fn all(start: &P) -> impl Iterator<Item = Self> + use<P> {
        trials(start, Reach::Counts, usize::MAX)
    }

    /// Whether this is one of the first trials, which go through the built-in positions. A test
    /// that stops among them has not tried every rule.
    pub const fn is_essential(&self) -> bool {
        self.is_essential
    }

    /// Asks `divide`, which is as for [`check_perft`](super::check_perft), and gives its fault if it
    /// has one.
    ///
    /// # Errors
    ///
    /// The first error of `divide`.
    pub fn run<E>(
        &self,
        mut divide: impl FnMut(&str, &[String], u32) -> Result<Vec<(String, u64)>, E>,
    ) -> Result<Option<Fault>, E> {
        let mut walk = Walk { positions: Vec::new(), texts: Vec::new(), divide: &mut divide };
        for (index, position) in self.positions.iter().enumerate() {
            if !self.plays_moves {
                walk.positions.clear();
                walk.texts.clear();
            }
            walk.positions.push(position.clone());
            let next = self.moves.get(index).copied();
            let depth = if next.is_some() { 1 } else { self.depth };
            // The dice are no generator's business.
            let listed = if position.turn().is_roll() {
                Vec::new()
            } else {
                match walk.ask(0, depth)? {
                    Verdict::Right(listed) => listed,
                    Verdict::Wrong(fault, mv) => return walk.narrow(*fault, mv).map(Some),
                }
            };
            let Some(mv) = next else { break };
            match listed.into_iter().find(|listed| listed.mv == mv) {
                Some(listed) => walk.texts.push(listed.text),
                None if position.turn().is_roll() || position.is_pass(mv) => {
                    walk.texts.push(position.plain_move_text(mv));
                }
                // The generator has no text for this very move, so it starts again after it.
                None => {
                    walk.positions.clear();
                    walk.texts.clear();
                }
            }
        }
        Ok(None)
    }

    fn new(start: P, moves: Vec<P::Move>, reach: Reach) -> Self {
        let mut positions = alloc::vec![start];
        for (index, &mv) in moves.iter().enumerate() {
            positions.push(positions[index].play_unchecked(mv));
        }
        Self { positions, moves, depth: 1, plays_moves: reach != Reach::Lists, is_essential: true }
    }

    /// This trial at the greatest depth whose count is likely to stay within `nodes`.
    fn deepened(mut self, nodes: u64) -> Self {
        let position = &self.positions[self.moves.len()];
        let mut count = position.perft(1);
        let mut growth = count;
        self.depth = 1;
        while self.depth < MAX_DEPTH && count > 0 && count * growth <= nodes {
            let deeper = position.perft(self.depth + 1);
            if deeper > 2 * nodes {
                break;
            }
            growth = deeper.div_ceil(count);
            count = deeper;
            self.depth += 1;
        }
        self
    }
}

enum Verdict<M> {
    Right(Vec<Listed<M>>),
    /// With the move whose count is wrong, if the list is right.
    Wrong(Box<Fault>, Option<Listed<M>>),
}

/// A line that the generator has followed so far. There is one more position than there are texts.
struct Walk<'a, P, E> {
    positions: Vec<P>,
    texts: Vec<String>,
    divide: &'a mut Divide<'a, E>,
}

impl<P: Reference, E> Walk<'_, P, E> {
    fn last(&self) -> &P {
        &self.positions[self.texts.len()]
    }

    /// Asks about the last position, which the generator reaches from the one at `first`.
    fn ask(&mut self, first: usize, depth: u32) -> Result<Verdict<P::Move>, E> {
        let start = self.positions[first].plain_text();
        let moves = &self.texts[first..];
        let counts = (self.divide)(&start, moves, depth)?;
        let position = self.last();
        let listing::Listing { mut listed, missing, extra } = listing::read(position, counts);
        let fault = || Fault::at(&start, moves, depth);
        if !missing.is_empty() || !extra.is_empty() {
            return Ok(Verdict::Wrong(Fault { missing, extra, ..fault() }.into(), None));
        }
        for (index, Listed { mv, text, count }) in listed.iter().enumerate() {
            let expected =
                if depth == 1 { 1 } else { position.play_unchecked(*mv).perft(depth - 1) };
            if *count != expected {
                let fault = Fault { miscount: Some((text.clone(), *count, expected)), ..fault() };
                return Ok(Verdict::Wrong(fault.into(), Some(listed.swap_remove(index))));
            }
        }
        Ok(Verdict::Right(listed))
    }

    /// Follows wrong counts down as far as they stay wrong, and then leaves out as many of the
    /// first moves as it can.
    fn narrow(&mut self, mut fault: Fault, mut wrong: Option<Listed<P::Move>>) -> Result<Fault, E> {
        while let Some(Listed { mv, text, .. }) = wrong.take().filter(|_| fault.depth > 1) {
            self.positions.push(self.last().play_unchecked(mv));
            self.texts.push(text);
            if let Verdict::Wrong(deeper, mv) = self.ask(0, fault.depth - 1)? {
                fault = *deeper;
                wrong = mv;
            } else {
                self.positions.pop();
                self.texts.pop();
            }
        }
        for depth in 1..fault.depth {
            if let Verdict::Wrong(shallower, _) = self.ask(0, depth)? {
                fault = *shallower;
                break;
            }
        }
        for first in (1..self.positions.len()).rev() {
            if let Verdict::Wrong(shorter, _) = self.ask(first, fault.depth)? {
                return Ok(*shorter);
            }
        }
        Ok(fault)
    }
}
