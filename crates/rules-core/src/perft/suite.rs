//! Reading a file of expected counts.

use alloc::string::String;
use core::marker::PhantomData;
use core::str::FromStr;
use std::io::Read;

use super::{Case, MAX_DEPTH, ParseCaseError};
use crate::input::{LineError, Lines};
use crate::support::{excerpt, plain_punctuation};

/// The [`Case`]s of a file. Each is one line, or a block of an `id` line, an `epd` line and `perft`
/// lines. Lines that start with `#` or `//` are comments.
///
/// A faulty case gives an error, and the next is still read.
///
/// ```
/// use rules_core::perft::Suite;
/// use tictactoe_rules::Position;
///
/// let file = ".../.../...,9,72\n\nid centre\nepd .../.X./...\nperft 1 8\nperft 2 56\n";
/// let mut suite = Suite::<_, Position>::new(file.as_bytes());
/// assert_eq!(suite.next().unwrap()?.counts, [(1, 9), (2, 72)]);
/// assert_eq!(suite.next().unwrap()?.id.as_deref(), Some("centre"));
/// assert_eq!(suite.line(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Suite<R, P> {
    lines: Lines<R>,
    /// The line that ended the last block.
    held: Option<Result<String, LineError>>,
    line: u64,
    position: PhantomData<fn() -> P>,
}

/// Why a [`Suite`] could not give a case.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SuiteError<E> {
    /// A line cannot be read.
    #[error(transparent)]
    Line(LineError),
    /// The text is not a case.
    #[error(transparent)]
    Case(ParseCaseError<E>),
    /// This `id` or `perft` line belongs to no `epd` line.
    #[error("`{0}` has no `epd` line with its position")]
    NoPosition(String),
}

type Item<P> = Result<Case<P>, SuiteError<<P as FromStr>::Err>>;

/// What follows `keyword` on a line that starts with it.
fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace)?;
    if first.eq_ignore_ascii_case(keyword) { Some(rest.trim()) } else { None }
}

fn position_text(line: &str) -> Option<&str> {
    after(line, "epd").or_else(|| after(line, "fen"))
}

impl<R: Read, P: FromStr> Suite<R, P> {
    /// Wraps a reader, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), held: None, line: 0, position: PhantomData }
    }

    /// The line, from 1, of the position or the error last returned.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The next line that says something.
    fn next_line(&mut self) -> Option<Result<String, LineError>> {
        if let Some(held) = self.held.take() {
            return Some(held);
        }
        loop {
            let line = match self.lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let line = plain_punctuation(&line);
            let line = line.trim();
            let is_empty_row = line.chars().all(|letter| letter == ',' || letter == ';');
            if !is_empty_row && !line.starts_with('#') && !line.starts_with("//") {
                return Some(Ok(line.into()));
            }
        }
    }

    /// The next line, if it fits. Otherwise it stays for later.
    fn next_line_if(&mut self, fits: impl Fn(&str) -> bool) -> Option<String> {
        match self.next_line()? {
            Ok(line) if fits(&line) => Some(line),
            other => {
                self.held = Some(other);
                None
            }
        }
    }

    fn read_case(&mut self, line: &str) -> Item<P> {
        if let Some(id) = after(line, "id") {
            let next = self.next_line_if(|next| position_text(next).is_some());
            let next = next.ok_or_else(|| SuiteError::NoPosition(excerpt(line)))?;
            self.line = self.lines.number();
            let case = self.read_case(&next)?;
            return Ok(Case { id: Some(id.trim_matches('"').into()), ..case });
        }
        if after(line, "perft").is_some() {
            return Err(SuiteError::NoPosition(excerpt(line)));
        }
        let case = match position_text(line) {
            Some(position) => self.read_block(position),
            None => line.parse(),
        };
        case.map_err(SuiteError::Case)
    }

    /// Reads all of a block's counts even after a fault, so that it is reported once.
    fn read_block(&mut self, position: &str) -> Result<Case<P>, ParseCaseError<P::Err>> {
        let mut block = Case::read_position(position);
        while let Some(count) = self.next_line_if(|line| after(line, "perft").is_some()) {
            let Ok(case) = &mut block else { continue };
            let read = match case.counts.len() as u32 {
                0..=MAX_DEPTH => case.read_field(&count),
                depth => Err(ParseCaseError::TooDeep(depth)),
            };
            if let Err(error) = read {
                self.line = self.lines.number();
                block = Err(error);
            }
        }
        let case = block?;
        if case.counts.is_empty() { Err(ParseCaseError::NoCounts) } else { Ok(case) }
    }
}

impl<R: Read, P: FromStr> Iterator for Suite<R, P> {
    type Item = Item<P>;

    fn next(&mut self) -> Option<Item<P>> {
        let line = self.next_line()?;
        self.line = self.lines.number();
        Some(line.map_err(SuiteError::Line).and_then(|line| self.read_case(&line)))
    }
}
