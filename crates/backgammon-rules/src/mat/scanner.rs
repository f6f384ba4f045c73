//! Cutting a match file into headers and games.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::mem::take;
use std::io::Read;

use rules_core::input::{LineError, Lines};
use rules_core::support::excerpt;

use super::directive::Directive;
use super::header::Series;
use super::line::{self, Line};
use super::row::rows;
use super::sheet::Sheet;
use super::typography::{plain_spaces, plain_tag, unquoted};
use super::{Fault, MAX_COMMENTS, ReadError, Record, Warning, WarningKind};
use crate::rules::MAX_SCORE;

/// The games of a file as they are written.
#[derive(Debug)]
pub(super) struct Scanner<R> {
    lines: Lines<R>,
    /// A line that ended the last game, and begins what follows.
    held: Option<String>,
    /// Comments that belong to the game before them, unless a new match follows.
    comments: Vec<String>,
    comment_bytes: usize,
    /// The first line among `comments` that is not marked as one.
    stray_line: Option<u64>,
    /// For the first line since the last game whose encoding was guessed.
    guess: Option<Warning>,
    header: Arc<[String]>,
    length: Option<u32>,
    series: Option<Series>,
    /// Whether a game is owed: at the start of the file, and after a match's first line.
    opens_match: bool,
}

/// How far one item of the iterator has come.
enum Stage {
    Between,
    Score {
        number: Option<u32>,
        opens_match: bool,
    },
    Body(Box<Sheet>),
    /// The rest of the game is skipped.
    Failed(Result<Box<Sheet>, ReadError>),
}

impl Stage {
    /// Whether this line belongs to what follows the game.
    fn ends_at(&self, text: &str) -> bool {
        match (self, line::classify(text)) {
            (Self::Between, _) => false,
            (_, Line::Game(_) | Line::Length(_)) => true,
            // A first row after the result is a game that has lost its heading.
            (Self::Body(sheet), Line::Other) => {
                sheet.has_result && is_first_row(text) && rows(text, 0).is_ok()
            }
            _ => false,
        }
    }
}

fn is_first_row(text: &str) -> bool {
    text.trim_start().starts_with("1)")
}

impl<R: Read> Scanner<R> {
    pub(super) fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            held: None,
            comments: Vec::new(),
            comment_bytes: 0,
            stray_line: None,
            guess: None,
            header: Arc::new([]),
            length: None,
            series: None,
            opens_match: true,
        }
    }

    fn next_line(&mut self) -> Option<Result<String, LineError>> {
        if let Some(text) = self.held.take() {
            return Some(Ok(text));
        }
        let text = self.lines.next()?;
        if self.guess.is_none() {
            self.guess = self.lines.warning();
        }
        Some(text.map(|text| unquoted(&plain_spaces(&text))))
    }

    fn fail(&self, stage: Stage, fault: Fault) -> Result<Box<Sheet>, ReadError> {
        let line = self.lines.number().max(1);
        match stage {
            Stage::Failed(first) => first,
            Stage::Body(mut sheet) => {
                sheet.fault = Some((line, fault));
                Ok(sheet)
            }
            Stage::Between | Stage::Score { .. } => Err(ReadError { line, fault, partial: None }),
        }
    }

    fn keep(&mut self, comment: &str) -> Result<(), Fault> {
        self.comment_bytes = self.comment_bytes.saturating_add(comment.len() + 1);
        if self.comment_bytes > MAX_COMMENTS {
            return Err(Fault::TooManyComments);
        }
        self.comments.push(plain_tag(comment).into_owned());
        Ok(())
    }

    /// Gives the comments so far to the game.
    fn hand_over(&mut self, sheet: &mut Sheet) {
        sheet.record.comments.append(&mut self.comments);
        if let Some(line) = self.stray_line.take() {
            sheet.record.warn(line, WarningKind::StrayText);
        }
    }

    /// Starts a game at its line of names and scores.
    fn begin(
        &mut self,
        number: Option<u32>,
        text: &str,
        opens_match: bool,
    ) -> Result<Sheet, Fault> {
        let length = self.length.ok_or(Fault::NoLength)?;
        let series = match &mut self.series {
            Some(series) => series,
            None => self.series.insert(Series::new(&self.header, length)?),
        };
        let players = line::players(text).ok_or(Fault::NoScore)?;
        let start = series.start(players.map(|(_, score)| score))?;
        let record = Record {
            header: Arc::clone(&self.header),
            opens_match,
            number,
            names: players.map(|(name, _)| name.into()),
            comments: Vec::new(),
            start,
            entries: Vec::new(),
            position: start,
            outcome: None,
            is_aborted: false,
            stated_points: None,
            warnings: Vec::new(),
        };
        let mut sheet = Sheet::new(record, self.lines.number(), !series.states_jacoby);
        sheet.spacing.measure(text);
        Ok(sheet)
    }

    /// Takes in a line of a game that is neither blank nor marked as a comment.
    fn add_rows(&mut self, sheet: &mut Sheet, text: &str) -> Result<(), Fault> {
        match rows(text, self.lines.number()) {
            Ok(rows) => {
                self.hand_over(sheet);
                sheet.spacing.measure(text);
                rows.into_iter().try_for_each(|row| sheet.push(row))
            }
            // A signature, or the title of the next match.
            Err(_) if sheet.has_result => {
                self.stray_line.get_or_insert(self.lines.number());
                self.keep(text.trim())
            }
            Err(fault) => {
                self.hand_over(sheet);
                Err(fault)
            }
        }
    }

    /// Takes in a line that does not end the game.
    fn advance(&mut self, stage: &mut Stage, text: &str) -> Result<(), Fault> {
        match (line::classify(text), &mut *stage) {
            // A row, even an empty one, shows that the comments above it are this game's.
            (Line::Blank, Stage::Body(sheet)) if text.contains(')') => self.hand_over(sheet),
            (Line::Blank, _) => {}
            (Line::Comment(comment), Stage::Body(sheet)) => {
                if !sheet.directive(&plain_tag(comment))? {
                    self.keep(comment)?;
                }
            }
            (Line::Comment(comment), Stage::Score { .. })
                if Directive::read(&plain_tag(comment)).is_some() =>
            {
                return Err(Fault::NoScore);
            }
            (Line::Comment(comment), _) => self.keep(comment)?,
            (Line::Length(length), _) => {
                self.length = length.filter(|&length| length <= MAX_SCORE);
                self.series = None;
                self.opens_match = true;
            }
            (Line::Game(number), _) => {
                let opens_match = take(&mut self.opens_match);
                if opens_match {
                    self.header = take(&mut self.comments).into();
                }
                self.comment_bytes = 0;
                *stage = Stage::Score { number, opens_match };
            }
            (Line::Other, Stage::Between) => {
                // A title above the match is kept as a comment, but play needs its `Game` line.
                if is_first_row(text) || rows(text, 0).is_ok() {
                    return Err(Fault::OutsideGame(excerpt(text.trim())));
                }
                self.keep(text.trim())?;
            }
            (Line::Other, &mut Stage::Score { number, opens_match }) => {
                *stage = Stage::Body(Box::new(self.begin(number, text, opens_match)?));
            }
            (Line::Other, Stage::Body(sheet)) => self.add_rows(sheet, text)?,
            (Line::Other, Stage::Failed(_)) => self.comments.clear(),
        }
        Ok(())
    }

    /// Ends the item. The last comments go with it, unless they head the next match.
    fn close(&mut self, mut stage: Stage) -> Option<Result<Box<Sheet>, ReadError>> {
        let ends_file = self.held.is_none();
        let is_length = |text: &String| matches!(line::classify(text), Line::Length(_));
        if self.held.as_ref().is_some_and(is_length) {
            self.comment_bytes = self.comments.iter().map(|comment| comment.len() + 1).sum();
        } else if let Stage::Body(sheet) = &mut stage {
            self.hand_over(sheet);
        } else if !self.opens_match {
            self.comments.clear();
        }
        self.stray_line = None;
        let guess = self.guess.take();
        let is_owed = self.opens_match;
        // A game that is owed at the end of the file is reported once.
        self.opens_match &= !ends_file;
        match stage {
            Stage::Between if !is_owed => None,
            Stage::Between => Some(self.fail(stage, Fault::NoGame)),
            Stage::Score { .. } => Some(self.fail(stage, Fault::NoScore)),
            Stage::Failed(failed) => Some(failed),
            Stage::Body(mut sheet) => {
                sheet.ends_file = ends_file;
                if let Some(warning) = guess {
                    sheet.record.add_warning(warning);
                }
                Some(Ok(sheet))
            }
        }
    }
}

impl<R: Read> Iterator for Scanner<R> {
    type Item = Result<Box<Sheet>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut stage = Stage::Between;
        while let Some(text) = self.next_line() {
            let taken = match text {
                Ok(text) if stage.ends_at(&text) => {
                    self.held = Some(text);
                    break;
                }
                Ok(text) => self.advance(&mut stage, &text),
                Err(error) => Err(error.into()),
            };
            if let Err(fault) = taken {
                stage = Stage::Failed(self.fail(stage, fault));
            }
        }
        self.close(stage)
    }
}
