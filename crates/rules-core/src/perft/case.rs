//! A position with the counts that are expected of it.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use super::MAX_DEPTH;
use crate::support::{excerpt, plain_punctuation};

/// One line of a perft suite, `POSITION ;D1 20 ;D2 400 ;id name`, read with `str::parse`.
///
/// Counts without depths start at depth 1, as in `POSITION,20,400` and `POSITION;20;400`.
///
/// ```
/// use checkers_rules::prelude::*;
/// use rules_core::perft::Case;
///
/// let case: Case<Position> = "B:W21-32:B1-12 ;D1 7 ;D2 49 ;id start".parse()?;
/// for (depth, count) in case.counts {
///     assert_eq!(case.position.perft(depth), count);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case<P> {
    /// Where to count from.
    pub position: P,
    /// Each depth with its expected count. There is at least one.
    pub counts: Vec<(u32, u64)>,
    /// The name given after `id`.
    pub id: Option<String>,
}

/// Why a line is not a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCaseError<E> {
    /// The text before the first `;` is not a position.
    #[error(transparent)]
    Position(E),
    /// A field is neither a count nor an id.
    #[error("`{0}` is neither a count such as `D2 400` nor an `id`")]
    Field(String),
    /// A depth is beyond [`MAX_DEPTH`].
    #[error("depth {0} is beyond the limit of {MAX_DEPTH}")]
    TooDeep(u32),
    /// There is nothing to check.
    #[error("the line has no count such as `;D1 20`")]
    NoCounts,
}

impl<P: FromStr> FromStr for Case<P> {
    type Err = ParseCaseError<P::Err>;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let line = plain_punctuation(line);
        let (first, fields) = line.split_once(';').unwrap_or((&line, ""));
        let mut case = match first.trim().split_once('\t') {
            // Counts after tabs could pass for a position's own counters.
            Some((position, counts)) if fields.is_empty() => Self::read_row(position, counts)?,
            _ => Self::read_first_field(first.trim())?,
        };
        case.read_fields(fields.split(';'))?;
        if case.counts.is_empty() { Err(ParseCaseError::NoCounts) } else { Ok(case) }
    }
}

impl<P> Case<P> {
    /// The same case with its position converted.
    ///
    /// ```
    /// use rules_core::perft::Case;
    ///
    /// let case: Case<tictactoe_rules::Position> = ".../.../... ;D1 9".parse()?;
    /// assert_eq!(case.map(|position| position.to_string()).position, ".../.../...");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Case<Q> {
        Case { position: convert(self.position), counts: self.counts, id: self.id }
    }
}

impl<P: FromStr> Case<P> {
    pub(super) fn read_position(text: &str) -> Result<Self, ParseCaseError<P::Err>> {
        let position = text.trim().trim_matches('"').parse().map_err(ParseCaseError::Position)?;
        Ok(Self { position, counts: Vec::new(), id: None })
    }

    /// A position, perhaps followed by counts after commas or tabs, or by `D1 20` as in EPD.
    fn read_first_field(text: &str) -> Result<Self, ParseCaseError<P::Err>> {
        let error = match Self::read_position(text) {
            Ok(case) => return Ok(case),
            Err(error) => error,
        };
        // In quotes, the position may have commas of its own.
        let quoted_end = text.strip_prefix('"').and_then(|rest| rest.find('"')).map(|at| at + 2);
        let end = quoted_end.or_else(|| text.find(" D1 ")).or_else(|| text.find('\t'));
        let Some(end) = end.or_else(|| text.find(',')) else { return Err(error) };
        let (position, counts) = text.split_at(end);
        // With a colon after it, the comma is one of the position's own.
        if counts.contains(':') && quoted_end.is_none() && counts.starts_with(',') {
            return Err(error);
        }
        Self::read_row(position, counts)
    }

    fn read_row(position: &str, counts: &str) -> Result<Self, ParseCaseError<P::Err>> {
        let mut case = Self::read_position(position)?;
        let separator = if counts.trim().contains('\t') { '\t' } else { ',' };
        // A spreadsheet puts a count with commas of its own in quotes.
        let mut is_quoted = false;
        case.read_fields(counts.split(|letter| {
            is_quoted ^= letter == '"';
            letter == separator && !is_quoted
        }))?;
        Ok(case)
    }

    /// `8 902` is the count 902 at depth 8, unless it follows a count that stood alone.
    fn read_fields<'a>(
        &mut self,
        fields: impl Iterator<Item = &'a str>,
    ) -> Result<(), ParseCaseError<P::Err>> {
        let mut follows_lone_count = false;
        for field in fields {
            let (number, _comment) = field.split_once('#').unwrap_or((field, ""));
            let number = number.trim().trim_matches('"');
            let may_be_alone = follows_lone_count || !number.contains(' ');
            if may_be_alone && let Some(count) = read_grouped(number) {
                self.add_count(self.next_depth(), count)?;
                follows_lone_count = true;
            } else {
                self.read_field(field)?;
            }
        }
        Ok(())
    }

    /// Reads `id NAME`, `D2 400`, `perft 2 400` or `2 400`.
    pub(super) fn read_field(&mut self, field: &str) -> Result<(), ParseCaseError<P::Err>> {
        let field = field.trim();
        let (name, value) = field.split_once(char::is_whitespace).unwrap_or((field, ""));
        if name == "id" {
            self.id = Some(value.trim().trim_matches('"').into());
            return Ok(());
        }
        let (field, _comment) = field.split_once('#').unwrap_or((field, ""));
        if field.is_empty() {
            return Ok(());
        }
        match read_count(field) {
            Some((depth, count)) => self.add_count(depth, count),
            None => Err(ParseCaseError::Field(excerpt(field))),
        }
    }

    fn next_depth(&self) -> u32 {
        self.counts.last().map_or(1, |(depth, _)| depth + 1)
    }

    fn add_count(&mut self, depth: u32, count: u64) -> Result<(), ParseCaseError<P::Err>> {
        if depth > MAX_DEPTH {
            return Err(ParseCaseError::TooDeep(depth));
        }
        self.counts.push((depth, count));
        Ok(())
    }
}

fn read_count(field: &str) -> Option<(u32, u64)> {
    let field = field.trim().trim_matches('"').to_ascii_lowercase();
    let labelled = ["perft", "depth", "d"].iter().find_map(|label| field.strip_prefix(label));
    let numbers = labelled.unwrap_or(&field).trim_start();
    let (depth, count) = numbers.split_once([' ', '\t', ':', '='])?;
    let count = count.trim_start_matches([' ', ':', '=']).trim();
    Some((depth.parse().ok()?, read_grouped(count)?))
}

/// A whole number, perhaps in groups of three digits.
fn read_grouped(text: &str) -> Option<u64> {
    let groups = text.split([',', '_', '.', '\'', ' ']);
    if groups.clone().skip(1).any(|group| group.len() != 3) {
        return None;
    }
    groups.collect::<String>().parse().ok()
}
