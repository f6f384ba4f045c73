//! Positions, one on each line. Each is read as a game of no plies.

use rules_core::Settings;
use rules_core::input::Lines;

use super::found::Reading;
use super::{Input, ReadOptions, Remark, Report, Source};
use crate::{AnyPosition, Games};

fn says_nothing(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with(['#', '%', ';']) || line.starts_with("//")
}

pub(super) fn first_line(sample: &str) -> Option<&str> {
    sample.split(['\n', '\r']).find(|line| !says_nothing(line))
}

pub(super) fn fits(games: &Games, sample: &str) -> bool {
    // A `FEN` tag with anything after it starts a game.
    if first_line(sample).is_some_and(|line| line.trim_start().starts_with('['))
        && sample.trim().contains(['\n', '\r'])
    {
        return false;
    }
    let sample = &plain_spaces(sample);
    first_line(sample)
        .is_some_and(|line| labelled_game(line).is_some() || parse(games, line, None).is_ok())
}

/// Text that is copied from a web page has no-break spaces.
fn plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', " ")
}

/// The game of a position that has a label, as backgammon programs print it.
fn labelled_game(text: &str) -> Option<&'static str> {
    let text = text.trim_start().trim_start_matches("GNU Backgammon").trim_start();
    let is_xgid = text.get(.."XGID".len()).is_some_and(|start| start.eq_ignore_ascii_case("XGID"));
    (is_xgid || text.starts_with("Position ID")).then_some("backgammon")
}

/// The text as a position of the first game that takes it, or why the first game refuses it.
pub(super) fn parse(
    games: &Games,
    text: &str,
    likely: Option<&str>,
) -> Result<AnyPosition, String> {
    let likely = labelled_game(text).or(likely);
    let mut starts: Vec<&AnyPosition> = games.starts.iter().collect();
    starts.sort_by_key(|start| Some(start.game()) != likely);
    let mut first_refusal = None;
    for start in starts {
        match start.0.parse(text.trim()) {
            Ok(position) => return Ok(position),
            Err(why) => first_refusal.get_or_insert_with(|| {
                format!("in {}, the position is refused: {why}", start.game())
            }),
        };
    }
    Err(first_refusal.unwrap_or_else(|| "there are no games".into()))
}

pub(super) fn read<'a>(games: &'a Games, input: Input<'a>, options: &ReadOptions) -> Source<'a> {
    let mut likely = options.likely_game.clone();
    read_lines(input, move |text, line| match parse(games, text, likely.as_deref()) {
        Ok(position) => {
            likely = Some(position.game().into());
            Reading::of(position.start_game(Settings::default()))
        }
        Err(why) => Reading::faulty(Report::fault(line, why)),
    })
}

/// Gives each line that is not a comment to `read`, with its number.
pub(super) fn read_lines<'a>(
    input: Input<'a>,
    mut read: impl FnMut(&str, u64) -> Reading + Send + 'a,
) -> Source<'a> {
    let mut lines = Lines::new(input);
    let mut held = None;
    Box::new(std::iter::from_fn(move || {
        let mut next = || {
            let text = lines.find(|line| !line.as_ref().is_ok_and(|line| says_nothing(line)))?;
            Some((text.map(|text| plain_spaces(&text)), lines.number()))
        };
        let (mut text, line) = held.take().or_else(&mut next)?;
        // GNU Backgammon prints its Match ID on a line of its own.
        if let Ok(text) = &mut text
            && text.contains("Position ID")
            && !text.contains("Match ID")
        {
            match next() {
                Some((Ok(more), _)) if more.contains("Match ID") => *text += &format!(" {more}"),
                other => held = other,
            }
        }
        let mut reading = match text {
            Ok(text) => read(&text, line),
            Err(error) => Reading::faulty(Report::fault(line, error)),
        };
        reading.report.warnings.extend(lines.warning().as_ref().map(Remark::of));
        Some(reading.found())
    }))
}
