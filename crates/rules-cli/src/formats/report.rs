//! What a reader found in one game, and how that is told.

use std::fmt::{self, Display};

use serde_json::{Value, json};

use super::format::{Options, Written};

/// A fault or a warning.
#[derive(Clone)]
pub(crate) struct Remark {
    line: u64,
    message: String,
}

impl Remark {
    pub(crate) fn new(line: u64, message: impl Display) -> Self {
        Self { line, message: message.to_string() }
    }

    pub(crate) fn add(&mut self, more: &str) {
        self.message += more;
    }

    /// A remark about `token`, which may be empty.
    pub(super) fn at(line: u64, token: &str, message: impl Display) -> Self {
        match token {
            "" => Self::new(line, message),
            _ => Self::new(line, format_args!("at `{token}`: {message}")),
        }
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// What a reader found in one game.
#[derive(Default)]
pub(crate) struct Report {
    pub(crate) plies: u64,
    /// The position after the main line, or the last good one.
    pub(crate) position: Option<String>,
    /// In seat order, if the game is finished.
    pub(crate) ranks: Option<Vec<u8>>,
    pub(crate) error: Option<Remark>,
    pub(crate) warnings: Vec<Remark>,
    /// The format's own JSON fields.
    pub(crate) extra: Vec<(&'static str, Value)>,
    pub(crate) copy: Option<Written>,
}

/// A [`Report`] that only has to be counted and printed.
pub(super) struct Verdict {
    pub(super) plies: u64,
    pub(super) is_faulty: bool,
    pub(super) has_warnings: bool,
    /// For standard output.
    pub(super) json: Option<String>,
    /// For standard error.
    pub(super) messages: Vec<String>,
    pub(super) copy: Option<String>,
}

impl Report {
    pub(crate) fn fault(line: u64, message: impl Display) -> Self {
        Self { error: Some(Remark::new(line, message)), ..Self::default() }
    }

    pub(crate) fn is_faulty(&self, options: &Options<'_>) -> bool {
        self.error.is_some() || (options.strict && !self.warnings.is_empty())
    }

    /// `game` is the game's number in the file.
    pub(super) fn judge(mut self, game: u64, options: &Options<'_>) -> Verdict {
        let is_faulty = self.is_faulty(options);
        let mut messages = if options.json { Vec::new() } else { self.messages(game, options) };
        if is_faulty && self.error.is_none() {
            self.error = self.warnings.first().cloned();
        }
        let copy = match self.copy.take().filter(|_| !is_faulty) {
            Some(Ok(text)) => Some(text),
            Some(Err(why)) => {
                messages.push(format!("game {game} is not written: {why}"));
                None
            }
            None => None,
        };
        Verdict {
            plies: self.plies,
            is_faulty,
            has_warnings: !self.warnings.is_empty(),
            json: if options.json { Some(self.into_json(game)) } else { None },
            messages,
            copy,
        }
    }

    fn messages(&self, game: u64, options: &Options<'_>) -> Vec<String> {
        let message = |Remark { line, message }: &Remark, label: &str| {
            format!("{}, line {line}, game {game}: {label}{message}", options.name)
        };
        let label = if options.strict { "" } else { "warning: " };
        let warnings = self.warnings.iter().map(|warning| message(warning, label));
        warnings.chain(self.error.iter().map(|error| message(error, ""))).collect()
    }

    fn into_json(self, game: u64) -> String {
        let error = self.error.map(|error| json!({ "line": error.line, "message": error.message }));
        let mut line = json!({
            "game": game, "plies": self.plies, "position": self.position, "error": error,
        });
        for (field, value) in self.extra {
            line[field] = value;
        }
        line["warnings"] = self.warnings.iter().map(Remark::to_string).collect();
        line["ranks"] = self.ranks.into();
        line.to_string()
    }
}
