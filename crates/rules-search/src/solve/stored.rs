//! A solver's tables as bytes: a line that names the format and the game, the tables, and a checksum.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::Notation;
use rules_core::support::{excerpt, mix};

use super::{Method, Solver};

const MAGIC: &str = "rules-search tables ";
const FORMAT: u32 = 1;

/// Why bytes are not the tables of a [`Solver`].
///
/// ```
/// use rules_search::{LoadTablesError, Solver};
///
/// let refusal = Solver::<checkers_rules::Position>::load(b"1. 11-15").unwrap_err();
/// assert_eq!(refusal, LoadTablesError::NotTables);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadTablesError {
    /// The bytes do not start as tables do.
    #[error("these are not a solver's tables")]
    NotTables,
    /// The tables are of another game or another format.
    #[error("the tables are `{found}`, and this solver reads `{expected}`")]
    #[non_exhaustive]
    OtherKind {
        /// What the first line says.
        found: String,
        /// What it should say.
        expected: String,
    },
    /// The bytes are not those that were saved.
    #[error("the tables are cut short or damaged")]
    Damaged,
}

/// Keeping tables.
impl<P: Notation> Solver<P> {
    /// All that has been solved, as bytes for [`load`](Self::load). They are the same on every machine.
    ///
    /// ```
    /// use checkers_rules::Position;
    /// use rules_search::{Solver, Value};
    ///
    /// let mut solver = Solver::new();
    /// solver.solve_all(&"B:WK32:BK1".parse::<Position>()?)?;
    /// let bytes = solver.save();
    ///
    /// // With no memory to work in, the answer can only come from the tables.
    /// let mut loaded = Solver::<Position>::load(&bytes)?.with_memory(0);
    /// assert_eq!(loaded.solve(&"B:W14:B10".parse()?)?.value, Value::Win);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        let mut out = format!("{MAGIC}{}\n", self.kind()).into_bytes();
        match &self.method {
            Method::Reachable(reachable) => reachable.write(&mut out),
            Method::Endings(endings) => endings.write(&mut out),
        }
        out.extend(checksum(&out).to_le_bytes());
        out
    }

    /// A solver that knows what another had [saved](Self::save), which has an example.
    ///
    /// # Errors
    ///
    /// If the bytes are not tables of this game, or are cut short or damaged.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadTablesError> {
        let mut solver = Self::new();
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(LoadTablesError::NotTables)?;
        let end = rest.iter().position(|&byte| byte == b'\n').ok_or(LoadTablesError::Damaged)?;
        let expected = solver.kind();
        if rest[..end] != *expected.as_bytes() {
            return Err(LoadTablesError::OtherKind { found: excerpt(&rest[..end]), expected });
        }
        let (body, sum) = rest[end + 1..].split_last_chunk().ok_or(LoadTablesError::Damaged)?;
        if checksum(&bytes[..bytes.len() - sum.len()]) != u64::from_le_bytes(*sum) {
            return Err(LoadTablesError::Damaged);
        }
        match &mut solver.method {
            Method::Reachable(reachable) => reachable.read(&mut Bytes(body))?,
            Method::Endings(endings) => endings.read(&mut Bytes(body))?,
        }
        Ok(solver)
    }

    fn kind(&self) -> String {
        let layout = match self.method {
            Method::Reachable(_) => "positions",
            Method::Endings(_) => "endings",
        };
        format!("{FORMAT} {} {layout}", P::NAME)
    }
}

fn checksum(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |sum, chunk| {
        let mut word = [0; 8];
        word[..chunk.len()].copy_from_slice(chunk);
        mix(sum ^ u64::from_le_bytes(word))
    })
}

/// What is left to read.
pub(super) struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn take(&mut self, count: u64) -> Result<&'a [u8], LoadTablesError> {
        let count = usize::try_from(count).ok();
        count.and_then(|count| self.0.split_off(..count)).ok_or(LoadTablesError::Damaged)
    }

    pub(super) fn number(&mut self) -> Result<u32, LoadTablesError> {
        let (number, rest) = self.0.split_first_chunk().ok_or(LoadTablesError::Damaged)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*number))
    }
}
