//! Games of chess and its variants.

use std::sync::Arc;

use chess_rules::variant::Position;
use chess_rules::variant::pgn::Pgn;
use rules_core::Notation;

use super::records::{self, WithVariant};
use super::{Input, ReadOptions, Source};
use crate::Error;

/// PDN looks much the same, but its moves start with digits.
pub(super) fn fits(sample: &str) -> bool {
    let has_tags =
        sample.lines().any(|line| line.trim_start().starts_with('[') && line.contains("\"]"));
    let Some(word) = records::first_move(sample) else { return has_tags };
    let is_opening = Position::default().parse_move(word.trim_end_matches([')', '*'])).is_ok();
    let is_numeric = word.starts_with(|first: char| first.is_ascii_digit());
    is_opening || (has_tags && !is_numeric) || records::starts_with_move(Pgn::default(), sample)
}

pub(super) fn read<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Source<'a>, Error> {
    let language = options.language.as_deref().unwrap_or("en").parse();
    let language = language
        .map_err(|why| Error::ReadOption { option: "language", reason: format!("{why}") })?;
    let pgn = Pgn::default().with_language(language);
    let format = WithVariant::new(pgn, options.variant.as_deref())?;
    #[cfg(feature = "openings")]
    let format = WithVariant { adds_opening_tags: options.adds_opening_tags, ..format };
    Ok(records::read(pgn, input, options, Arc::new(format)))
}
