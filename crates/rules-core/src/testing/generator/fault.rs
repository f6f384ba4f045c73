//! What is reported of a wrong generator.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// A question that a generator answers wrongly. Asking it again, with `position`, `moves` and
/// `depth`, reproduces the fault.
///
/// `Display` and `Debug` both give a report of several lines. [`check_moves`](super::check_moves)
/// has an example.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The position, exactly as the generator was given it.
    pub position: String,
    /// The moves that it played from there. If there are any, the position after them is answered
    /// rightly when it is given as text.
    pub moves: Vec<String>,
    /// The depth that was asked for, which is 1 for a list of moves.
    pub depth: u32,
    /// The legal moves that it lacks.
    pub missing: Vec<String>,
    /// The moves that it has and should not have, or has twice.
    pub extra: Vec<String>,
    /// If the moves are right: one of them, the generator's count under it, and the right count.
    pub miscount: Option<(String, u64, u64)>,
    /// The message of the generator's panic.
    pub panic: Option<String>,
}

impl Fault {
    pub(super) fn at(position: &str, moves: &[String], depth: u32) -> Self {
        Self {
            position: position.into(),
            moves: moves.to_vec(),
            depth,
            missing: Vec::new(),
            extra: Vec::new(),
            miscount: None,
            panic: None,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "position: {}", self.position)?;
        if !self.moves.is_empty() {
            write!(f, "\nmoves: {}", self.moves.join(" "))?;
        }
        if self.depth > 1 {
            write!(f, "\ndepth: {}", self.depth)?;
        }
        for (label, moves) in [("missing", &self.missing), ("extra", &self.extra)] {
            if !moves.is_empty() {
                write!(f, "\n{label}: {}", moves.join(" "))?;
            }
        }
        if let Some((mv, found, expected)) = &self.miscount {
            write!(f, "\nmiscount: {found} and not {expected} under {mv}")?;
        }
        if let Some(panic) = &self.panic {
            return write!(f, "\npanic: {panic}");
        }
        if self.depth > 1 {
            f.write_str("\nsuspect: undoing a move, or a hash table")?;
        } else if !self.moves.is_empty() {
            f.write_str("\nsuspect: playing a move")?;
        }
        Ok(())
    }
}

// A test that unwraps or returns a fault shows this form.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the move generator differs\n{self}")
    }
}

impl core::error::Error for Fault {}
