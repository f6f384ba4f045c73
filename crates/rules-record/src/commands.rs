//! Commands in comments, such as `[%clk 0:02:59.5]` and `[%eval 0.17]`.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::Range;
use core::time::Duration;

use super::spelling::span;
use super::tags::is_name_byte;
use super::{Node, scan};
use rules_core::GameState;

/// An engine's opinion of a position, from `[%eval ...]`. Above 0 it favours the player who moves
/// first in the usual start.
///
/// ```
/// use rules_record::Evaluation;
///
/// assert_eq!(Evaluation::Hundredths(-17).to_string(), "-0.17");
/// assert_eq!(Evaluation::Mate(3).to_string(), "#3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evaluation {
    /// In hundredths of a pawn or man.
    Hundredths(i32),
    /// A forced win in this many moves. Below 0, it is a win for the other player.
    Mate(i32),
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Hundredths(count) => write!(f, "{:.2}", f64::from(count) / 100.0),
            Self::Mate(moves) => write!(f, "#{moves}"),
        }
    }
}

/// A command would not read back as one. See [`Node::set_command`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a command's name is one word, and its value holds no bracket, brace or line break")]
#[non_exhaustive]
pub struct InvalidCommand;

/// Where the value of the first command `[%name value]` starts.
#[inline(always)]
fn value_start(comment: &[u8], name: &[u8]) -> Option<usize> {
    let start = [b'%', *name.first()?];
    let mut at = 0;
    loop {
        at += scan::find_pair(&comment[at..], start)? + 1;
        let after_name = comment[at..].strip_prefix(name).and_then(<[u8]>::first);
        if after_name.is_some_and(u8::is_ascii_whitespace) && comment[..at].ends_with(b"[%") {
            return Some(at + name.len() + 1);
        }
    }
}

/// Where the value of the first command `[%name value]` is.
#[inline]
pub(crate) fn find(comment: &[u8], name: &str) -> Option<Range<usize>> {
    let start = value_start(comment, name.as_bytes())?;
    let length = scan::find(&comment[start..], [b']'])?;
    Some(start..start + length)
}

#[inline(always)]
pub(crate) fn clock(comment: &[u8]) -> Option<Duration> {
    let value = &comment[value_start(comment, b"clk")?..];
    if let [hour, b':', m10, m1, b':', s10, s1, b']', ..] = *value {
        let digits = [hour, m10, m1, s10, s1].map(|digit| u64::from(digit.wrapping_sub(b'0')));
        if digits.iter().all(|&digit| digit < 10) {
            let [hour, m10, m1, s10, s1] = digits;
            return Some(Duration::from_secs(3600 * hour + 600 * m10 + 60 * m1 + 10 * s10 + s1));
        }
    }
    read_time(value)
}

/// Reads `h:mm:ss`, `m:ss` or seconds, each perhaps with a fraction, up to the command's bracket.
fn read_time(text: &[u8]) -> Option<Duration> {
    let length = text.iter().position(|&byte| byte == b']')?;
    let (whole, fraction) = split_fraction(text[..length].trim_ascii());
    let mut seconds = 0_u64;
    for part in whole.split(|&byte| byte == b':') {
        seconds = seconds.checked_mul(60)?.checked_add(read_number(part)?)?;
    }
    Some(Duration::new(seconds, read_fraction(fraction, 9)?))
}

pub(crate) fn evaluation(comment: &[u8]) -> Option<Evaluation> {
    let value = comment[find(comment, "eval")?].trim_ascii();
    // The depth of the search may follow.
    let value = &value[..span(value, |byte| byte != b',' && !byte.is_ascii_whitespace())];
    if let Some(moves) = value.strip_prefix(b"#") {
        return Some(Evaluation::Mate(str::from_utf8(moves).ok()?.parse().ok()?));
    }
    let (sign, digits) = match value {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let (whole, fraction) = split_fraction(digits);
    let rounded_fraction = (read_fraction(fraction, 3)? + 5) / 10;
    let count = read_number(whole)?.checked_mul(100)?.checked_add(rounded_fraction.into())?;
    Some(Evaluation::Hundredths(sign * i32::try_from(count).ok()?))
}

fn split_fraction(text: &[u8]) -> (&[u8], &[u8]) {
    let (whole, rest) = text.split_at(span(text, |byte| byte != b'.' && byte != b','));
    (whole, rest.get(1..).unwrap_or_default())
}

fn read_number(digits: &[u8]) -> Option<u64> {
    if digits.is_empty() {
        return None;
    }
    let append = |number: u64, &digit: &u8| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    };
    digits.iter().try_fold(0, append)
}

/// The first `places` decimal places of a fraction, as a whole number.
fn read_fraction(digits: &[u8], places: usize) -> Option<u32> {
    if !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    let padded = digits.iter().chain(core::iter::repeat(&b'0')).take(places);
    Some(padded.fold(0, |number, digit| 10 * number + u32::from(digit - b'0')))
}

impl<P: GameState> Node<P> {
    /// The value of a command `[%name value]` in the comments, such as `eval` or `emt`.
    pub fn command(&self, name: &str) -> Option<&str> {
        self.comments.iter().find_map(|text| Some(text[find(text.as_bytes(), name)?].trim()))
    }

    /// Sets the value that [`command`](Self::command) gives.
    ///
    /// ```
    /// let mut record = chess_rules::pgn::Record::default();
    /// let root = record.root();
    /// record[root].set_command("cal", "Ge2e4")?;
    /// assert_eq!(record[root].comments, ["[%cal Ge2e4]"]);
    /// assert!(record[root].set_command("cal", "] 1. e4").is_err());
    /// # Ok::<(), rules_record::InvalidCommand>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `name` would not do for a tag, or `value` holds a bracket, a brace or a control character.
    pub fn set_command(&mut self, name: &str, value: &str) -> Result<(), InvalidCommand> {
        let is_name = !name.is_empty() && name.bytes().all(is_name_byte);
        let breaks_out = |letter: char| letter.is_control() || "[]{}".contains(letter);
        if !is_name || value.contains(breaks_out) {
            return Err(InvalidCommand);
        }
        self.replace_command(name, value);
        Ok(())
    }

    fn replace_command(&mut self, name: &str, value: &str) {
        for comment in &mut self.comments {
            if let Some(old) = find(comment.as_bytes(), name) {
                comment.replace_range(old, value);
                return;
            }
        }
        // Some programs look for commands only in a move's first comment.
        let command = format!("[%{name} {value}]");
        match self.comments.first_mut() {
            Some(first) if first.starts_with("[%") && first.ends_with(']') => {
                *first += &format!(" {command}");
            }
            _ => self.comments.push(command),
        }
    }

    /// The mover's time left after the move, from `[%clk 1:30:00]`.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use chess_rules::pgn::Reader;
    ///
    /// let record = Reader::new("1. e4 {[%clk 0:02:59]} *".as_bytes()).next().unwrap()?;
    /// assert_eq!(record[record.end()].clock(), Some(Duration::from_secs(179)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clock(&self) -> Option<Duration> {
        self.comments.iter().find_map(|comment| clock(comment.as_bytes()))
    }

    /// Sets the time that [`clock`](Self::clock) gives, to the millisecond.
    pub fn set_clock(&mut self, left: Duration) {
        self.replace_command("clk", &time_text(left));
    }

    /// The evaluation after the move, from `[%eval 0.17]` or `[%eval #-3]`.
    pub fn evaluation(&self) -> Option<Evaluation> {
        self.comments.iter().find_map(|comment| evaluation(comment.as_bytes()))
    }

    /// Sets what [`evaluation`](Self::evaluation) gives.
    ///
    /// ```
    /// use chess_rules::pgn::{Evaluation, Record};
    ///
    /// let mut record = Record::default();
    /// let root = record.root();
    /// record[root].set_evaluation(Evaluation::Hundredths(30));
    /// assert_eq!(record[root].command("eval"), Some("0.30"));
    /// assert_eq!(record[root].evaluation(), Some(Evaluation::Hundredths(30)));
    /// ```
    pub fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.replace_command("eval", &evaluation.to_string());
    }
}

fn time_text(time: Duration) -> String {
    let hours = time.as_secs() / 3600;
    let minutes = time.as_secs() / 60 % 60;
    let seconds = time.as_secs() % 60;
    let exact = format!("{hours}:{minutes:02}:{seconds:02}.{:03}", time.subsec_millis());
    exact.trim_end_matches('0').trim_end_matches('.').into()
}
