//! The tags of a record as export format wants them.

use alloc::string::ToString;

use crate::score::read_points;
use crate::{Dialect, Format, Record, Score, Tags};

/// PGN's seven tag roster, with the values that mean unknown.
pub(crate) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Keeps what a `Result` tag said in words, when a standard value takes its place.
const RESULT_WORDS: &str = "ResultText";

/// The tags to write, and the result that they state.
pub(super) fn for_export<F: Format + ?Sized>(
    format: &F,
    record: &Record<F::Position>,
) -> (Tags, Score) {
    let mut tags = Tags::default();
    for (name, value) in record.tags.iter() {
        tags.replace(&name.replace(['+', '#', '=', ':', '-'], "_"), value.into());
    }
    let start = record[record.root()].position();
    let tag_score = tags.get("Result").and_then(|value| Score::read_tag(value, start));
    let score = match record.score() {
        Score::Unknown => tag_score.unwrap_or_default(),
        score => score,
    };
    put_result_right(&mut tags, score, F::DIALECT, format.counts_two_points(start));
    put_start_right(&mut tags, format, start);
    match F::DIALECT {
        Dialect::Pgn => (with_roster_first(tags), score),
        Dialect::Pdn => (tags, score),
    }
}

fn put_result_right(tags: &mut Tags, score: Score, dialect: Dialect, counts_two: bool) {
    // PDN needs no tag for an unknown result, and has other systems of points.
    let is_understood =
        |value: &str| read_points(value).is_some() || Score::read_plain_tag(value).is_some();
    if dialect == Dialect::Pdn
        && score == Score::Unknown
        && tags.get("Result").is_none_or(is_understood)
    {
        return;
    }
    if let Some(words) = tags.get("Result").filter(|value| Score::read_plain_tag(value).is_none()) {
        tags.replace(RESULT_WORDS, words.into());
    }
    let figures = match score {
        Score::FirstWins if counts_two => "2-0".into(),
        Score::SecondWins if counts_two => "0-2".into(),
        Score::Draw if counts_two => "1-1".into(),
        _ => score.to_string(),
    };
    tags.replace("Result", figures);
}

fn put_start_right<F: Format + ?Sized>(tags: &mut Tags, format: &F, start: &F::Position) {
    let gives_start = |tags: &Tags| format.read_start(tags).ok().as_ref() == Some(start);
    let mut fresh = Tags::default();
    format.write_start(start, &mut fresh);
    if F::DIALECT == Dialect::Pgn {
        // These two are always written anew, since they are read in many spellings.
        let had_fen = tags.remove("FEN").is_some_and(|fen| !matches!(fen.trim(), "" | "?"));
        tags.remove("SetUp");
        if !had_fen && gives_start(tags) {
            return;
        }
        let mut merged = tags.clone();
        for (name, value) in fresh.iter() {
            merged.remove(name);
            merged.push(name, value.into());
        }
        if gives_start(&merged) {
            *tags = merged;
            return;
        }
    }
    for name in F::START_TAGS {
        tags.remove(name);
    }
    for (name, value) in fresh.iter() {
        tags.push(name, value.into());
    }
}

fn with_roster_first(mut tags: Tags) -> Tags {
    let mut ordered = Tags::default();
    for (name, unknown) in ROSTER {
        ordered.push(name, tags.remove(name).unwrap_or_else(|| unknown.into()));
    }
    for (name, value) in tags.iter() {
        ordered.push(name, value.into());
    }
    ordered
}
