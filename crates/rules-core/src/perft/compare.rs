//! Finding where another move generator goes wrong.

use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "std")]
use super::{CountError, Counter};
use crate::GameState;

/// A position in which another generator disagrees with this one.
///
/// `T` is whatever stands for a move on both sides, such as its UCI text. `Display` gives a report
/// of several lines. [`compare_moves`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference<P, T> {
    /// The moves that lead there from the start.
    pub line: Vec<T>,
    /// The position after them.
    pub position: P,
    /// The legal moves that the other generator lacks.
    pub missing: Vec<T>,
    /// The moves that it has and should not have, or has twice.
    pub extra: Vec<T>,
    /// If no move is missing or extra, the count that was wrong.
    pub miscount: Option<Miscount>,
}

/// A count that was wrong when made from the position before, and right when made afresh. That
/// points to state left over from other moves: a faulty undo, or a faulty hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Miscount {
    /// The depth of the count, from the position of the [`Difference`].
    pub depth: u32,
    /// The right count.
    pub expected: u64,
    /// The other generator's.
    pub found: u64,
}

impl<P, T> Difference<P, T> {
    /// The same difference with its position converted, such as to another style of text.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_core::perft::compare_moves;
    ///
    /// let difference = compare_moves(&Position::default(), 1, |_, mv| mv, |_| []).unwrap();
    /// assert_eq!(difference.map(|position| position.occupied().len()).position, 32);
    /// ```
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Difference<Q, T> {
        let Self { line, position, missing, extra, miscount } = self;
        Difference { line, position: convert(position), missing, extra, miscount }
    }
}

impl<P: Clone, T: Clone + PartialEq> Difference<P, T> {
    /// The difference between two lists of moves in any order, if there is one.
    fn of_moves(line: &[T], position: &P, ours: &[T], mut theirs: Vec<T>) -> Option<Self> {
        let mut missing = Vec::new();
        for mv in ours {
            if let Some(index) = theirs.iter().position(|other| other == mv) {
                theirs.remove(index);
            } else {
                missing.push(mv.clone());
            }
        }
        if missing.is_empty() && theirs.is_empty() {
            return None;
        }
        let position = position.clone();
        Some(Self { line: line.to_vec(), position, missing, extra: theirs, miscount: None })
    }
}

fn write_moves(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    moves: &[impl fmt::Display],
) -> fmt::Result {
    if moves.is_empty() {
        return Ok(());
    }
    write!(f, "\n{label}:")?;
    moves.iter().try_for_each(|mv| write!(f, " {mv}"))
}

impl<P: fmt::Display, T: fmt::Display> fmt::Display for Difference<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "position: {}", self.position)?;
        write_moves(f, "line", &self.line)?;
        write_moves(f, "missing", &self.missing)?;
        write_moves(f, "extra", &self.extra)?;
        if let Some(Miscount { depth, expected, found }) = self.miscount {
            write!(
                f,
                "\nmiscount: {found} and not {expected} at depth {depth}, but only when counted \
                 from the position before; suspect undoing a move, or a hash table"
            )?;
        }
        Ok(())
    }
}

/// Compares your generator's moves with the legal ones, in every position that is fewer than
/// `depth` moves from `start`. Returns a difference with the shortest line, or `None` if there is none.
///
/// `name` turns a legal move into the form that `generate` gives. Your generator is handed each
/// position, so this does not test how it plays a move: `Counter::compare` does.
///
/// ```
/// use chess_rules::prelude::*;
/// use rules_core::perft::compare_moves;
///
/// let uci = |position: &Position, mv| position.uci(mv).to_string();
/// let forgets_en_passant = |position: &Position| {
///     let mut moves = position.legal_moves();
///     moves.retain(|mv| !position.is_en_passant(mv));
///     moves.iter().map(|&mv| uci(position, mv)).collect::<Vec<_>>()
/// };
/// let start = "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1".parse()?;
/// let difference = compare_moves(&start, 4, uci, forgets_en_passant).unwrap();
/// assert_eq!(difference.line, ["d7d5"]);
/// assert_eq!(difference.missing, ["e5d6"]);
/// # Ok::<(), chess_rules::ParsePositionError>(())
/// ```
pub fn compare_moves<P, T, I>(
    start: &P,
    depth: u32,
    name: impl Fn(&P, P::Move) -> T,
    mut generate: impl FnMut(&P) -> I,
) -> Option<Difference<P, T>>
where
    P: GameState,
    T: Clone + PartialEq,
    I: IntoIterator<Item = T>,
{
    let mut generate = |position: &P| generate(position).into_iter().collect();
    // Iterative deepening, so that no shorter line is passed over.
    (0..depth).find_map(|plies| compare_after(start, plies, &mut Vec::new(), &name, &mut generate))
}

/// Compares the moves of the positions that are exactly `plies` further on.
fn compare_after<P: GameState, T: Clone + PartialEq>(
    position: &P,
    plies: u32,
    line: &mut Vec<T>,
    name: &impl Fn(&P, P::Move) -> T,
    generate: &mut impl FnMut(&P) -> Vec<T>,
) -> Option<Difference<P, T>> {
    let moves = position.legal_moves();
    if plies == 0 {
        let ours: Vec<T> = moves.iter().map(|&mv| name(position, mv)).collect();
        return Difference::of_moves(line, position, &ours, generate(position));
    }
    moves.iter().find_map(|&mv| {
        line.push(name(position, mv));
        let found = compare_after(&position.play_unchecked(mv), plies - 1, line, name, generate);
        line.pop();
        found
    })
}

/// Why two generators could not be compared.
#[cfg(feature = "std")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CompareError<E> {
    /// The right count cannot be made.
    #[error(transparent)]
    Count(#[from] CountError),
    /// The other generator failed.
    #[error(transparent)]
    Other(E),
}

#[cfg(feature = "std")]
impl<P: GameState> Counter<P> {
    /// Compares your generator's counts with the right ones at each depth up to `depth`, and
    /// descends along the first that differs to the position at fault. `None` means that all agree.
    ///
    /// `divide` is given a line from the start and a depth of 1 or more. It plays the line, and
    /// returns each move there with the count under it, as [`divide`](super::divide) does. `name`
    /// turns a legal move into the form that it takes and gives.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    /// use rules_core::perft::{Counter, divide};
    ///
    /// // It starts without castling rights, as if it had misread the FEN.
    /// let faulty = |line: &[Move], depth| {
    ///     let mut position: Position = "4k2r/8/8/8/8/8/8/K7 w - - 0 1".parse().unwrap();
    ///     for &mv in line {
    ///         position = position.play(mv)?;
    ///     }
    ///     Ok::<_, chess_rules::IllegalMove>(divide(&position, depth))
    /// };
    /// let start: Position = "4k2r/8/8/8/8/8/8/K7 w k - 0 1".parse()?;
    /// let difference = Counter::new().compare(&start, 5, |_, mv| mv, faulty)?.unwrap();
    /// assert_eq!(difference.line.len(), 1);
    /// assert_eq!(difference.missing, [Move::new(Square::E8, Square::H8)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error of `divide`, or why a count cannot be made.
    pub fn compare<T: Clone + PartialEq, E>(
        &self,
        start: &P,
        depth: u32,
        name: impl Fn(&P, P::Move) -> T,
        mut divide: impl FnMut(&[T], u32) -> Result<Vec<(T, u64)>, E>,
    ) -> Result<Option<Difference<P, T>>, CompareError<E>> {
        if depth > super::MAX_DEPTH {
            return Err(CountError::TooDeep(depth).into());
        }
        for depth in 1..=depth {
            if let Some(difference) = self.descend(start, depth, &name, &mut divide)? {
                return Ok(Some(difference));
            }
        }
        Ok(None)
    }

    fn descend<T: Clone + PartialEq, E>(
        &self,
        start: &P,
        depth: u32,
        name: &impl Fn(&P, P::Move) -> T,
        divide: &mut impl FnMut(&[T], u32) -> Result<Vec<(T, u64)>, E>,
    ) -> Result<Option<Difference<P, T>>, CompareError<E>> {
        let mut line = Vec::new();
        let mut position = start.clone();
        let mut miscount = None;
        for depth in (1..=depth).rev() {
            let counts = divide(&line, depth).map_err(CompareError::Other)?;
            let moves = position.legal_moves();
            let ours: Vec<T> = moves.iter().map(|&mv| name(&position, mv)).collect();
            let theirs = counts.iter().map(|(mv, _)| mv.clone()).collect();
            if let Some(difference) = Difference::of_moves(&line, &position, &ours, theirs) {
                return Ok(Some(difference));
            }

            let mut first_wrong = None;
            for (&mv, named) in moves.iter().zip(ours) {
                let child = position.play_unchecked(mv);
                let expected = self.count(&child, depth - 1)?;
                let is_wrong = |(other, count): &&(T, u64)| *other == named && *count != expected;
                if let Some(&(_, found)) = counts.iter().find(is_wrong) {
                    miscount = Some(Miscount { depth: depth - 1, expected, found });
                    first_wrong = Some((named, child));
                    break;
                }
            }
            let Some((named, child)) = first_wrong else { break };
            line.push(named);
            position = child;
        }
        if miscount.is_none() {
            return Ok(None);
        }
        Ok(Some(Difference { line, position, missing: Vec::new(), extra: Vec::new(), miscount }))
    }
}
