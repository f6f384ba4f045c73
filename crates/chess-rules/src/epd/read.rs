//! Reading a line of EPD.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use rules_core::input::{Warning, WarningKind};
use rules_core::support::{excerpt, plain_punctuation};

use super::{CURLY_QUOTES, Epd, ParseEpdError, ends_word, holds_moves, is_opcode};
use crate::Position;

/// What stands between two semicolons.
enum Field<'a> {
    Operation(&'a str, Vec<String>),
    Note(&'a str),
}

/// What ends a string.
#[derive(Clone, Copy, PartialEq)]
enum Strings {
    /// The first quote without a backslash.
    Escaped,
    /// A quote at the end of an operation. The standard has no escapes, so `"C:\"` is a string.
    Literal,
}

impl Epd {
    /// Reads a line as real files have it. Where `str::parse` would refuse stale rights, Chess960
    /// with `KQkq`, a repeated opcode or a note in free text, this repairs it and says so. The
    /// warnings are on line 1, and [`Warning::on_line`] gives them their place in a file.
    ///
    /// ```
    /// use chess_rules::epd::{Epd, WarningKind};
    ///
    /// let (epd, warnings) = Epd::read("4k3/8/8/8/8/8/8/4K3 w - - 0 1; v=120")?;
    /// assert_eq!(epd.operands("c0").unwrap(), ["v=120"]);
    /// assert_eq!((warnings[0].kind(), warnings[0].token()), (WarningKind::NotAnOperation, "v=120"));
    /// # Ok::<(), chess_rules::epd::ParseEpdError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the position or an operation is refused even so.
    pub fn read(line: &str) -> Result<(Self, Vec<Warning>), ParseEpdError> {
        let mut warnings = Vec::new();
        let epd = Self::read_with(line, |warning, _| {
            warnings.push(warning);
            Ok(())
        })?;
        Ok((epd, warnings))
    }

    /// `repair` is told of each thing that can be repaired, and may return its error instead.
    fn read_with(
        line: &str,
        mut repair: impl FnMut(Warning, ParseEpdError) -> Result<(), ParseEpdError>,
    ) -> Result<Self, ParseEpdError> {
        let (fen, rest) = split_position(line.trim());
        let fen = plain_punctuation(fen);
        let mut epd = Self::new(match fen.parse() {
            Ok(position) => position,
            Err(error) => {
                let Some((position, repaired)) = Position::from_faulty_fen(&fen, false) else {
                    return Err(ParseEpdError::Position(error));
                };
                repair(Warning::new(1, "", repaired), ParseEpdError::Position(error))?;
                position
            }
        });
        // Curly quotes inside straight ones are text.
        let rest = if rest.contains('"') { rest.into() } else { rest.replace(CURLY_QUOTES, "\"") };
        let mut notes = Vec::new();
        for field in split_fields(&rest)? {
            match field {
                Field::Operation(opcode, operands) => {
                    if epd.operands(opcode).is_some() {
                        let warning = Warning::new(1, opcode, WarningKind::RepeatedOpcode);
                        repair(warning, ParseEpdError::Repeated(excerpt(opcode)))?;
                    }
                    let operands =
                        if holds_moves(opcode) { move_texts(&operands) } else { operands };
                    epd.set(opcode, operands)?;
                }
                Field::Note(note) => {
                    let first_word = note.split(ends_word).next().unwrap_or(note);
                    let warning = Warning::new(1, note, WarningKind::NotAnOperation);
                    repair(warning, ParseEpdError::Opcode(excerpt(first_word)))?;
                    notes.push(note);
                }
            }
        }
        epd.keep_notes(&notes)?;
        Ok(epd)
    }

    fn keep_notes(&mut self, notes: &[&str]) -> Result<(), ParseEpdError> {
        let Some(first) = notes.first() else { return Ok(()) };
        let mut opcodes = (0..10).map(|number| format!("c{number}"));
        match opcodes.find(|opcode| self.operands(opcode).is_none()) {
            Some(opcode) => self.set(&opcode, [notes.join("; ")]),
            None => Err(ParseEpdError::Opcode(excerpt(first))),
        }
    }
}

/// Also takes a full FEN before the operations, and a last operation without its semicolon.
impl FromStr for Epd {
    type Err = ParseEpdError;

    fn from_str(line: &str) -> Result<Self, ParseEpdError> {
        Self::read_with(line, |_, error| Err(error))
    }
}

/// The position is four fields, then perhaps two counters and the word `chess960`.
fn split_position(line: &str) -> (&str, &str) {
    let mut rest = line;
    for field in 0..7 {
        let length = rest.find(|letter| ends_word(letter) || letter == ',').unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        let is_counter = word.bytes().all(|byte| byte.is_ascii_digit());
        if field < 4 || (is_counter && field < 6) || word == "chess960" {
            rest = after.trim_start();
        }
    }
    (&line[..line.len() - rest.len()], rest.strip_prefix(',').unwrap_or(rest))
}

/// Moves without the commas and move numbers between them.
fn move_texts(operands: &[String]) -> Vec<String> {
    let without_number = |text: &str| {
        let after_digits = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let has_number = after_digits.starts_with(['.', '…']);
        let text = if has_number { after_digits.trim_start_matches(['.', '…']) } else { text };
        plain_punctuation(text).into_owned()
    };
    let words = operands.iter().flat_map(|operand| operand.split(','));
    words.map(without_number).filter(|text| !text.is_empty()).collect()
}

/// Reads strings with escapes, unless that leaves quotes astray and reading without does not.
fn split_fields(text: &str) -> Result<Vec<Field<'_>>, ParseEpdError> {
    let escaped = Splitter::run(text, Strings::Escaped);
    if !matches!(escaped, Ok((_, false)))
        && let Ok((fields, false)) = Splitter::run(text, Strings::Literal)
    {
        return Ok(fields);
    }
    escaped.map(|(fields, _)| fields)
}

struct Splitter<'a> {
    rest: &'a str,
    strings: Strings,
    has_stray_quote: bool,
}

impl<'a> Splitter<'a> {
    /// The fields, and whether a quote stands inside a word or a note.
    fn run(text: &'a str, strings: Strings) -> Result<(Vec<Field<'a>>, bool), ParseEpdError> {
        let mut splitter = Self { rest: text, strings, has_stray_quote: false };
        let mut fields = Vec::new();
        loop {
            splitter.rest = splitter.rest.trim_start_matches(ends_word);
            if splitter.rest.is_empty() {
                return Ok((fields, splitter.has_stray_quote));
            }
            fields.push(splitter.field()?);
        }
    }

    fn field(&mut self) -> Result<Field<'a>, ParseEpdError> {
        let whole = self.rest;
        let opcode = self.word();
        if !is_opcode(opcode) {
            let is_comment = whole.starts_with('#') || whole.starts_with("//");
            let length = whole.find(';').filter(|_| !is_comment).unwrap_or(whole.len());
            self.rest = &whole[length..];
            return Ok(Field::Note(whole[..length].trim_end()));
        }
        let mut operands = Vec::new();
        while !self.rest.is_empty() && !self.rest.starts_with(';') {
            operands.push(match self.rest.strip_prefix('"') {
                Some(inside) => self
                    .string(inside)
                    .ok_or_else(|| ParseEpdError::UnclosedString(excerpt(opcode)))?,
                None => self.word().into(),
            });
        }
        Ok(Field::Operation(opcode, operands))
    }

    /// Takes a word and the white space after it.
    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        self.has_stray_quote |= word.contains('"');
        word
    }

    /// Takes the string that `inside` starts with, its closing quote, and the white space after it.
    fn string(&mut self, inside: &'a str) -> Option<String> {
        let has_escapes = self.strings == Strings::Escaped;
        let mut string = String::new();
        let mut letters = inside.chars();
        loop {
            let letter = letters.next()?;
            let after = letters.as_str();
            let ends_operation = || matches!(after.trim_start().chars().next(), None | Some(';'));
            match letter {
                '"' if has_escapes || ends_operation() => break,
                '\\' if has_escapes && after.starts_with(['"', '\\']) => {
                    string.extend(letters.next())
                }
                _ => string.push(letter),
            }
        }
        let after = letters.as_str();
        self.has_stray_quote |= after.starts_with(|next| !ends_word(next));
        self.rest = after.trim_start();
        Some(string)
    }
}
