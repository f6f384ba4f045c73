//! Chess and its variants for the command.

use std::io::Read;

use chess_rules::variant::pgn::Pgn;
use chess_rules::variant::prelude::*;
use serde_json::Value;

use super::chess_facts::{self, Wanted};
use super::cli_game::CliGame;
use crate::failure::{Failure, Result};
use crate::formats::{FileFormat, Replay, records};

/// PDN looks much the same, but its moves start with digits and its FEN has colons.
fn is_pgn(sample: &str) -> bool {
    if super::pdn::is_pdn(sample) || (super::epd::FORMAT.recognize)(sample) {
        return false;
    }
    let has_tags =
        sample.lines().any(|line| line.trim_start().starts_with('[') && line.contains("\"]"));
    let Some(word) = records::first_move(sample) else { return has_tags };
    let is_opening = Position::default().parse_move(word.trim_end_matches([')', '*'])).is_ok();
    let is_numeric = word.starts_with(|first: char| first.is_ascii_digit());
    is_opening || (has_tags && !is_numeric) || records::starts_with_move::<Pgn>(sample)
}

fn replay_pgn(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let language = replay.options.language.unwrap_or("en");
    let language =
        language.parse().map_err(|why| Failure::Usage(format!("--language {language}: {why}")))?;
    records::replay(Pgn::default().with_language(language), input, replay)
}

const PGN: FileFormat = FileFormat {
    name: "PGN",
    game: Some(Position::NAME),
    extensions: &["pgn"],
    recognize: is_pgn,
    has_tags: true,
    replay: replay_pgn,
};

impl CliGame for Position {
    type Evaluation = rules_search::Heuristic;
    const FORMATS: &'static [FileFormat] = &[PGN, super::epd::FORMAT];

    fn annotate(&self, wanted: &Wanted, line: &mut Value) {
        chess_facts::annotate(self, wanted, line);
    }
}
