//! Saved games, which may follow one another or stand in an array.

use std::io::{self, Read};

use rules_core::SavedGame;
use rules_core::input::TextReader;
use rules_core::support::excerpt;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::found::{Reading, Unread};
use super::{Input, Report, Source};
use crate::Games;

/// A million events take about a third of this.
const MAX_BYTES: usize = 64 << 20;

/// A value takes many times its bytes in memory, so their number has a limit of its own.
const MAX_VALUES: usize = 4 << 20;

const LEAST_READ: usize = 64 << 10;

/// What may stand between saves. DOS ends a file with control-Z.
const SEPARATORS: &[u8] = b" \t\r\n[],\x1a";

pub(super) fn fits(sample: &str) -> bool {
    let first = sample.trim_start().trim_start_matches('[').trim_start();
    // PGN may begin with a brace too, as a comment.
    first.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn read<'a>(games: &'a Games, input: Input<'a>) -> Source<'a> {
    let input = Some(TextReader::new(input));
    let mut saves = Saves { input, buffer: Vec::new(), start: 0, line: 1, is_in_array: false };
    Box::new(std::iter::from_fn(move || {
        Some(match saves.next().transpose()? {
            Ok(json) => Some(Box::new(Save { games, json }) as Box<dyn Unread>),
            Err(report) => Reading::faulty(*report).found(),
        })
    }))
}

/// One JSON value, and the line where it starts.
struct Json {
    line: u64,
    bytes: Vec<u8>,
}

struct Save<'a> {
    games: &'a Games,
    json: Json,
}

impl Unread for Save<'_> {
    fn size(&self) -> usize {
        self.json.bytes.len()
    }

    fn read(self: Box<Self>) -> Reading {
        let Json { line, bytes } = self.json;
        match serde_json::from_slice::<SavedGame>(&bytes).map(|saved| self.games.load(&saved)) {
            Ok(Ok(game)) => Reading::of(game),
            Ok(Err(why)) => Reading::faulty(Report::fault(line, why)),
            Err(why) => Reading::faulty(json_fault(line, &why)),
        }
    }
}

/// serde repeats the whole of a string that is in the wrong place, however long it is.
fn json_fault(first_line: u64, error: &serde_json::Error) -> Report {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line = first_line + (error.line() as u64).saturating_sub(1);
    match cause.rsplit_once(", expected ") {
        Some((found, wanted)) => {
            Report::fault(line, format!("{}, expected {wanted}", excerpt(found)))
        }
        None => Report::fault(line, cause),
    }
}

/// Whether the bytes start with a whole JSON value, and its length.
fn first_value(bytes: &[u8]) -> (Option<serde_json::Result<IgnoredAny>>, usize) {
    let mut values = Deserializer::from_slice(bytes).into_iter();
    (values.next(), values.byte_offset())
}

fn has_too_many_values(json: &[u8]) -> bool {
    json.len() > MAX_VALUES && json.iter().filter(|&&byte| byte == b',').count() > MAX_VALUES
}

/// Holds one save at a time, so that a file may have any length.
struct Saves<'a> {
    /// `None` once it has ended.
    input: Option<TextReader<Input<'a>>>,
    buffer: Vec<u8>,
    /// Where the unread part of the buffer starts, and on which line.
    start: usize,
    line: u64,
    is_in_array: bool,
}

type Fault = Box<Report>;

impl Saves<'_> {
    fn next(&mut self) -> Result<Option<Json>, Fault> {
        if !self.pass_separators()? {
            if std::mem::take(&mut self.is_in_array) {
                return Err(self.fault("the array is not closed, so the file may be cut short"));
            }
            return Ok(None);
        }
        let fault = loop {
            let (value, length) = first_value(self.rest());
            match value {
                Some(Err(error)) if !error.is_eof() => {
                    break Box::new(json_fault(self.line, &error));
                }
                Some(Err(_)) if has_too_many_values(self.rest()) => break self.too_many_values(),
                Some(Ok(_)) if has_too_many_values(&self.rest()[..length]) => {
                    break self.too_many_values();
                }
                Some(Err(_)) if self.rest().len() > MAX_BYTES => {
                    break self
                        .fault(format!("a saved game may be at most {} MiB", MAX_BYTES >> 20));
                }
                Some(Err(error)) => {
                    if !self.read_more()? {
                        break Box::new(json_fault(self.line, &error));
                    }
                }
                _ => {
                    let json = Json { line: self.line, bytes: self.rest()[..length].to_vec() };
                    self.pass(length);
                    return Ok(Some(json));
                }
            }
        };
        self.pass_to_next_save()?;
        Err(fault)
    }

    /// Returns whether anything follows.
    fn pass_separators(&mut self) -> Result<bool, Fault> {
        loop {
            match self.rest().first().copied() {
                Some(byte) if !SEPARATORS.contains(&byte) => return Ok(true),
                Some(byte) => {
                    self.is_in_array = byte == b'[' || (self.is_in_array && byte != b']');
                    self.pass(1);
                }
                None if self.read_more()? => {}
                None => return Ok(false),
            }
        }
    }

    /// After broken JSON, the next save is taken to start at the next line that starts with a brace.
    fn pass_to_next_save(&mut self) -> Result<(), Fault> {
        let mut starts_line = false;
        while !self.rest().is_empty() || self.read_more()? {
            match self.rest()[0] {
                b'{' if starts_line => return Ok(()),
                b'\n' | b'\r' => starts_line = true,
                byte => starts_line &= byte.is_ascii_whitespace(),
            }
            self.pass(1);
        }
        self.is_in_array = false;
        Ok(())
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    fn pass(&mut self, length: usize) {
        self.line += self.rest()[..length].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += length;
    }

    /// Doubles what is unread, so that a long save is looked through only a few times. Returns whether
    /// there was more.
    fn read_more(&mut self) -> Result<bool, Fault> {
        let Some(input) = &mut self.input else { return Ok(false) };
        self.buffer.drain(..std::mem::take(&mut self.start));
        let wanted = self.buffer.len().clamp(LEAST_READ, MAX_BYTES / 4);
        let read: io::Result<usize> = input.take(wanted as u64).read_to_end(&mut self.buffer);
        if !matches!(read, Ok(1..)) {
            self.input = None;
        }
        Ok(read.map_err(|error| self.fault(error))? > 0)
    }

    fn too_many_values(&self) -> Fault {
        self.fault(format!("a saved game may have at most {MAX_VALUES} events"))
    }

    fn fault(&self, reason: impl std::fmt::Display) -> Fault {
        Box::new(Report::fault(self.line, reason))
    }
}
