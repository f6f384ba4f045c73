//! Writing match text in the layout of GNU Backgammon.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use std::io::{self, Write};

use rules_core::support::counted;
use rules_core::{Outcome, Reason};

use super::comment::{game_lines, header_lines, one_line, plain_comment};
use super::directive::{Directive, End};
use super::header::Series;
use super::line::{Line, classify};
use super::{Entry, Record};
use crate::matches::loses_match;
use crate::notation::Letters;
use crate::{Board, Ending, Move, Offer, Phase, Position, Side, Step};

/// The most characters of a name that are written, so that its line can be read back.
const MAX_NAME: usize = 200;

/// Writes games as match text.
///
/// A header is written before the first game, and again whenever another match begins. A start, an end
/// or a name that the format cannot express goes into a tag that other programs pass over. The
/// [module page](super) has an example.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    current: Option<Current>,
}

/// The match being written.
#[derive(Debug)]
struct Current {
    header: Arc<[String]>,
    series: Series,
    games: u32,
    /// Whether the last thing written is a comment, which a header must not absorb.
    ends_in_comment: bool,
}

impl Current {
    /// Whether `record` is a further game of this match.
    fn goes_on_with(&self, record: &Record) -> bool {
        !record.opens_match
            && self.series.rules.match_length() == record.start.rules.match_length()
            && (Arc::ptr_eq(&self.header, &record.header) || self.header == record.header)
    }
}

/// A name that cannot be taken for a score, a comment or a field.
fn plain_name(name: &str) -> String {
    let name = one_line(name, MAX_NAME).replace([':', ';'], "_");
    let name = name.trim();
    match name.trim_start_matches(|letter: char| letter.is_ascii_digit()).chars().next() {
        None if name.is_empty() => "_".into(),
        Some('#' | ')') => format!("_{name}"),
        Some('.') if matches!(classify(name), Line::Comment(_)) => format!("_{name}"),
        _ => name.into(),
    }
}

fn long_style(step: Step) -> String {
    format!(" {}/{}{}", step.from.0, step.to.0, if step.hits { "*" } else { "" })
}

/// The 40 fields that give the position after an illegal play.
fn illegal_play(record: &Record, index: usize, before: &Position, board: Board) -> String {
    let next = before.on_roll.opponent();
    let rules = before.rules;
    let owner = before.cube.owner.map_or(0, |owner| if owner == next { 1 } else { -1 });
    let points = board.to_points();
    let counts = [points[25]].into_iter().chain(points[1..25].iter().copied()).chain([-points[0]]);
    let counts: String = counts.map(|count| format!("{count};")).collect();
    let dice = record.entries[index..].iter().find_map(|entry| match entry {
        Entry::Move(Move::Roll(roll)) => Some((roll.high(), roll.low())),
        _ => None,
    });
    let (high, low) = dice.unwrap_or((0, 0));
    let [left, right] = [Side::O, Side::X].map(|side| plain_name(record.name(side)));
    format!(
        " Illegal play ({};{};1;0;{};{left};{right};{};{};{};{};{owner};{counts}{high};{low};)",
        rules.match_length().unwrap_or(0),
        u8::from(rules.jacoby()),
        u8::from(next == Side::O),
        u8::from(before.crawford_game),
        before.score(Side::O),
        before.score(Side::X),
        before.cube.value(),
    )
}

/// The position at which the written game starts, and each player's entries from there.
fn cells(record: &Record) -> (Position, Vec<(Side, String)>) {
    let mut start = record.start;
    let mut cells = Vec::new();
    let mut entries = record.entries().enumerate().peekable();
    while let Some((index, (before, entry))) = entries.next() {
        let after = entry.apply(&before);
        let rolled = |play| before.roll().map(|roll| format!("{roll}:{play}"));
        let offered = |word| Some(format!(" {word} => {}", 2 * after.cube().value()));
        let text = match entry {
            Entry::IllegalPlay(board) => rolled(illegal_play(record, index, &before, board)),
            Entry::Move(mv @ (Move::Play(_) | Move::Pass)) => {
                rolled(before.steps(mv).into_iter().map(long_style).collect())
            }
            Entry::Move(Move::Double) => offered("Doubles"),
            // After `Beavers` GNU Backgammon waits for a roll, even into the next game.
            Entry::Move(Move::Beaver | Move::Raccoon) if index + 2 < record.entries.len() => {
                offered("Beavers")
            }
            Entry::Move(Move::Beaver) => offered("Doubles"),
            Entry::Move(Move::Raccoon) => offered("Raccoons"),
            Entry::Move(Move::Take) => {
                // The next roll implies that a redouble is taken.
                let is_implied = before.offer() != Some(Offer::Double) && entries.peek().is_some();
                if is_implied { None } else { Some(" Takes".into()) }
            }
            Entry::Move(Move::Drop) => Some(" Drops".into()),
            // The format has no entry for a re-roll or an automatic double.
            Entry::Move(mv) if mv == Move::Reroll || after.phase == Phase::Opening => {
                start = after;
                None
            }
            Entry::Move(_) => None,
        };
        cells.extend(text.map(|text| (before.side_to_move(), text)));
    }
    let last = record.position;
    cells.extend(last.roll().map(|roll| (last.on_roll, format!("{roll}: ???"))));
    (start, cells)
}

/// The cells in two columns, and then the result.
///
/// GNU Backgammon's reader relies on this layout, down to the spaces that end a line.
fn body(cells: Vec<(Side, String)>, result: Option<(Side, String)>) -> String {
    let mut rows: Vec<(String, Option<String>)> = Vec::new();
    for (side, text) in cells {
        match (side, rows.last_mut()) {
            (Side::O, _) => rows.push((text, None)),
            (Side::X, Some((_, right @ None))) => *right = Some(text),
            (Side::X, _) => rows.push((String::new(), Some(text))),
        }
    }
    let mut last_line = String::new();
    if let Some((winner, wins)) = result {
        match (winner, rows.last_mut()) {
            (Side::X, Some((_, right @ None))) => *right = Some(wins),
            (Side::X, _) => last_line = format!("{:33}{wins}\n", ""),
            (Side::O, _) => last_line = format!("{:5}{wins}\n", ""),
        }
    }
    let row = |(number, (left, right)): (u32, (String, Option<String>))| {
        let right = right.unwrap_or_default();
        let end = if right.ends_with(':') { " " } else { "" };
        format!("{number:3}) {left:27} {right}{end}\n")
    };
    (1..).zip(rows).map(row).chain([last_line]).collect()
}

/// The line with which other programs set up a board. Its capitals are the left player's checkers.
fn set_up_line(start: &Position) -> String {
    let sign = if start.cube.owner == Some(Side::O) && start.cube.log > 0 { "-" } else { "" };
    let board = Letters(start.board_of(Side::O).to_points());
    Directive::SetUp(format!("{board}/{sign}{}", start.cube.log)).line()
}

/// The `Wins` entry. A forfeit in a match is paid the points that win it.
fn wins(record: &Record, winner: Side, outcome: &Outcome<Reason<Ending>>) -> String {
    match record.start.rules.match_length() {
        Some(length) if loses_match(outcome.reason()) => {
            let needed = length.saturating_sub(record.start.score(winner));
            let points = record.stated_points.unwrap_or(outcome.points()).max(needed);
            format!(" Wins {} and the match", counted(points, "point"))
        }
        _ => format!(" Wins {}", counted(outcome.points(), "point")),
    }
}

/// The tags for the game's end and its names, where they are needed.
fn other_directives(record: &Record) -> String {
    let end = match record.outcome {
        Some(outcome) => End::Lost(*outcome.reason()),
        None if record.is_aborted => End::Aborted,
        None => End::Unfinished,
    };
    let mut lines = Directive::End(end).line();
    for side in Side::ALL {
        let name = one_line(record.name(side), MAX_NAME);
        if plain_name(&name) != name.trim() {
            lines += &Directive::Name(side, name.trim().into()).line();
        }
    }
    lines
}

impl<W: Write> Writer<W> {
    /// Wraps a writer. Each game goes to it in one piece, so it needs no buffer.
    pub const fn new(out: W) -> Self {
        Self { out, current: None }
    }

    /// Writes one game.
    ///
    /// Line breaks in names and comments become spaces, and beside the score `:` and `;` in names
    /// become `_`. A name is cut at 200 characters and a comment at 16,000. Where GNU Backgammon would take part of a
    /// comment for play, an invisible U+2060 goes in, which [`Reader`](super::Reader) drops. For the
    /// same reason a game's comment of over 1,020 bytes is split into several.
    ///
    /// # Errors
    ///
    /// If writing fails. Also, with nothing written, [`io::ErrorKind::InvalidInput`] for a tag that
    /// gives unknown rules, or for an adjudicated result that no resignation could give.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        let invalid = |message: String| io::Error::new(io::ErrorKind::InvalidInput, message);
        let result = match (record.outcome, record.concession()) {
            (None, _) => None,
            (Some(outcome), Some((winner, _))) => Some((winner, wins(record, winner, &outcome))),
            (Some(outcome), None) => {
                return Err(invalid(format!("match text cannot hold the result `{outcome}`")));
            }
        };
        let length = record.start.rules.match_length();
        let mut text = String::new();
        let current = match &mut self.current {
            Some(current) if current.goes_on_with(record) => current,
            current => {
                let header = Arc::clone(&record.header);
                let length = length.unwrap_or(0);
                let comments: Vec<_> = header.iter().map(|text| plain_comment(text)).collect();
                let series =
                    Series::new(&comments, length).map_err(|fault| invalid(fault.to_string()))?;
                let gap = if header.is_empty() { "" } else { "\n" };
                if current.as_ref().is_some_and(|last| last.ends_in_comment) {
                    text += "  0)\n\n";
                }
                text += &format!("{}{gap} {length} point match\n\n", header_lines(&comments));
                current.insert(Current { header, series, games: 0, ends_in_comment: false })
            }
        };
        current.games = record.number.unwrap_or(current.games.saturating_add(1));
        current.ends_in_comment = !record.comments.is_empty();
        let (start, cells) = cells(record);
        let [left, right] = [Side::O, Side::X]
            .map(|side| format!("{} : {}", plain_name(record.name(side)), start.score(side)));
        let implied = current.series.start(start.score.map(u32::from)).ok();
        // A wide gap, even after a long name, shows a reader that the columns are intact.
        text += &format!(" Game {}\n {left:22}{:9}{right}\n", current.games, "");
        // A set-up line cannot centre a turned cube.
        let fits = start.cube.owner.is_some() || start.cube.log == 0;
        let is_unusual =
            implied.is_some_and(|usual| (usual.board, usual.cube) != (start.board, start.cube));
        if fits && is_unusual {
            text += &set_up_line(&start);
        }
        if implied != Some(start) {
            text += &Directive::Start(start.to_string()).line();
        }
        text += &other_directives(record);
        text += &body(cells, result);
        text += &game_lines(&record.comments);
        self.out.write_all((text + "\n").as_bytes())
    }

    /// The underlying writer.
    pub const fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Flushes the writer and gives it back.
    ///
    /// # Errors
    ///
    /// If flushing fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.flush()?;
        Ok(self.out)
    }
}
