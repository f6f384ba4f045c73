//! Reading a match file, one game at a time.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use std::io::Read;

use rules_core::input::Lines;
use rules_core::support::excerpt;

use super::header::{Series, is_directive};
use super::line::{self, Line};
use super::replay::Replay;
use super::{Fault, MAX_COMMENTS, ReadError, Record, Warning};
use crate::rules::MAX_SCORE;
use crate::{Match, Side};

/// The games of a match file, each replayed and checked.
///
/// A faulty game gives an error with its line, and the next game is still read. Several matches may
/// follow one another. Memory is bounded: a line may have 65,536 bytes, a game 100,000 entries, and
/// a header or game a mebibyte of comments. The [module page](super) has an example.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    /// A line that ended the last game, and begins what follows.
    held: Option<String>,
    /// Comments that belong to the game before them, unless a new match follows.
    comments: Vec<String>,
    comment_bytes: usize,
    header: Arc<[String]>,
    length: Option<u32>,
    series: Option<Series>,
    /// The score that the last game leads to.
    expected: Option<Match>,
    /// Whether a game is owed: at the start of the file, and after a match's first line.
    opens_match: bool,
}

/// How far one item of the iterator has come.
enum Stage {
    Between,
    Score(Option<u32>),
    Body(Box<Replay>),
    /// The rest of the game is skipped.
    Failed(ReadError),
}

impl<R: Read> Reader<R> {
    /// Wraps a reader, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Self {
            lines: Lines::new(reader),
            held: None,
            comments: Vec::new(),
            comment_bytes: 0,
            header: Arc::new([]),
            length: None,
            series: None,
            expected: None,
            opens_match: true,
        }
    }

    fn fail(&self, stage: Stage, fault: Fault) -> ReadError {
        let partial = match stage {
            Stage::Failed(first) => return first,
            Stage::Body(replay) => Some(Box::new(Record { outcome: None, ..replay.record })),
            Stage::Between | Stage::Score(_) => None,
        };
        ReadError { line: self.lines.number().max(1), fault, partial }
    }

    fn keep(&mut self, comment: &str) -> Result<(), Fault> {
        self.comment_bytes = self.comment_bytes.saturating_add(comment.len() + 1);
        if self.comment_bytes > MAX_COMMENTS {
            return Err(Fault::TooManyComments);
        }
        self.comments.push(comment.into());
        Ok(())
    }

    /// Starts a game at its line of names and scores.
    fn begin(
        &mut self,
        number: Option<u32>,
        text: &str,
        opens_match: bool,
    ) -> Result<Replay, Fault> {
        let length = self.length.ok_or(Fault::NoLength)?;
        let series = match &mut self.series {
            Some(series) => series,
            None => self.series.insert(Series::new(&self.header, length)?),
        };
        let players = line::players(text).ok_or(Fault::NoScore)?;
        let start = series.start(players.map(|(_, score)| score))?;
        let differs = |last: &Match| Side::ALL.iter().any(|&s| last.score(s) != start.score(s));
        let warning = self.expected.filter(differs).map(|_| Warning::Score(self.lines.number()));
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
            stated_points: None,
            warnings: warning.into_iter().collect(),
        };
        Ok(Replay::new(record, !series.states_jacoby))
    }

    /// Takes in a line that does not end the game.
    fn advance(&mut self, stage: &mut Stage, text: &str, opens_match: bool) -> Result<(), Fault> {
        match (line::classify(text), &mut *stage) {
            // A row, even an empty one, shows that the comments above it are this game's.
            (Line::Blank, Stage::Body(replay)) if text.contains(')') => {
                replay.record.comments.append(&mut self.comments);
            }
            (Line::Blank, _) => {}
            (Line::Comment(comment), Stage::Body(replay)) => {
                if !replay.directive(comment)? {
                    self.keep(comment)?;
                }
            }
            (Line::Comment(comment), Stage::Score(_)) if is_directive(comment) => {
                return Err(Fault::NoScore);
            }
            (Line::Comment(comment), _) => self.keep(comment)?,
            (Line::Length(length), _) => {
                self.length = length.filter(|&length| length <= MAX_SCORE);
                self.series = None;
                self.expected = None;
                self.opens_match = true;
            }
            (Line::Game(number), _) => {
                if self.opens_match {
                    self.opens_match = false;
                    self.header = core::mem::take(&mut self.comments).into();
                }
                self.comment_bytes = 0;
                *stage = Stage::Score(number);
            }
            (Line::Other, Stage::Between) => {
                // A title above the match is kept as a comment, but play needs its `Game` line.
                if line::items(text).is_ok() || text.trim_start().starts_with("1)") {
                    return Err(Fault::OutsideGame(excerpt(text.trim())));
                }
                self.keep(text.trim())?;
            }
            (Line::Other, &mut Stage::Score(number)) => {
                *stage = Stage::Body(Box::new(self.begin(number, text, opens_match)?));
            }
            (Line::Other, Stage::Body(replay)) => {
                replay.record.comments.append(&mut self.comments);
                for item in line::items(text)? {
                    replay.enter(&item, self.lines.number())?;
                }
            }
            (Line::Other, Stage::Failed(_)) => self.comments.clear(),
        }
        Ok(())
    }

    /// Ends the item. The last comments go with it, unless they head the next match.
    fn close(&mut self, stage: Stage) -> Option<Result<Record, ReadError>> {
        let is_length = |text: &String| matches!(line::classify(text), Line::Length(_));
        let mut comments = Vec::new();
        if self.held.as_ref().is_some_and(is_length) {
            self.comment_bytes = self.comments.iter().map(|comment| comment.len() + 1).sum();
        } else if !self.opens_match {
            comments = core::mem::take(&mut self.comments);
        }
        self.expected = None;
        if matches!(stage, Stage::Between) && self.held.is_none() {
            // The file has ended. A game that is owed is reported once.
            if !self.opens_match {
                return None;
            }
            self.opens_match = false;
        }
        Some(match stage {
            Stage::Between => Err(self.fail(stage, Fault::NoGame)),
            Stage::Score(_) => Err(self.fail(stage, Fault::NoScore)),
            Stage::Failed(error) => {
                self.opens_match &= self.held.is_some();
                Err(error)
            }
            Stage::Body(mut replay) => {
                if let Some(fault) = replay.echo.take() {
                    return Some(Err(self.fail(Stage::Body(replay), fault)));
                }
                let mut record = replay.record;
                record.comments.append(&mut comments);
                let mut after = Match::from_position(&record.start);
                if let Some(outcome) = record.outcome {
                    self.expected = after.record(&outcome).ok().map(|()| after);
                }
                Ok(record)
            }
        })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut stage = Stage::Between;
        let mut opens_match = false;
        while let Some(text) = self.held.take().map(Ok).or_else(|| self.lines.next()) {
            let taken = match text {
                Err(error) => Err(error.into()),
                Ok(text) => {
                    let is_between = matches!(stage, Stage::Between);
                    if !is_between
                        && matches!(line::classify(&text), Line::Game(_) | Line::Length(_))
                    {
                        self.held = Some(text);
                        break;
                    }
                    if is_between {
                        opens_match = self.opens_match;
                    }
                    self.advance(&mut stage, &text, opens_match)
                }
            };
            if let Err(fault) = taken {
                stage = Stage::Failed(self.fail(stage, fault));
            }
        }
        self.close(stage)
    }
}
