//! PDN files, whose games may be of checkers and of draughts in any mixture.

use std::io::Read;

use checkers_rules::pdn::Pdn as CheckersPdn;
use draughts_rules::pdn::Pdn as DraughtsPdn;
use rules_core::Notation;
use rules_record::{Format, RawGame, Tags};

use crate::failure::Result;
use crate::formats::{FileFormat, Replay, WithVariant, records};

pub(super) const FORMAT: FileFormat = FileFormat {
    name: "PDN",
    game: Some(checkers_rules::Position::NAME),
    extensions: &["pdn"],
    recognize: is_pdn,
    has_tags: true,
    replay,
};

const ENGLISH_GAME_TYPE: &str = "21";

/// PGN looks much the same, but has other FENs and no first move that is legal in checkers.
pub(super) fn is_pdn(sample: &str) -> bool {
    let has_own_tag =
        ["[GameType ", "[FEN \"W:", "[FEN \"B:"].iter().any(|tag| sample.contains(tag));
    let is_square = |part: &str| part.parse().ok().and_then(draughts_rules::Square::new).is_some();
    let is_numeric = |word: &str| word.split(['-', 'x']).take_while(|it| is_square(it)).count() > 1;
    has_own_tag
        || records::first_move(sample).is_some_and(is_numeric)
        || records::starts_with_move::<CheckersPdn>(sample)
}

/// Whether the tags of a game make it draughts or checkers, if they say.
fn is_draughts(game: &RawGame<'_>) -> Option<bool> {
    let known = |name| {
        let value = game.tag(name)?.decode().trim().to_owned();
        if matches!(&*value, "" | "?") { None } else { Some(value) }
    };
    if let Some(game_type) = known("GameType") {
        return Some(game_type.split(',').next().map(str::trim) != Some(ENGLISH_GAME_TYPE));
    }
    let variant = known("Variant")?;
    if DraughtsPdn::variant_of(&variant).is_some() {
        return Some(true);
    }
    // Of the other names, draughts takes only those that fit any game, such as `Standard`.
    let mut tags = Tags::default();
    tags.set("Variant", variant).ok()?;
    if DraughtsPdn::default().read_start(&tags).is_ok() { None } else { Some(false) }
}

fn replay(input: &mut dyn Read, replay: &mut Replay<'_>) -> Result<()> {
    let options = replay.options;
    let untagged = options.variant.and_then(DraughtsPdn::variant_of);
    let draughts = DraughtsPdn::default().with_variant(untagged.unwrap_or_default());
    let draughts = WithVariant::new(draughts, None)?;
    let english_variant = options.variant.filter(|_| untagged.is_none());
    let checkers = WithVariant::new(CheckersPdn::default(), english_variant)?;
    records::replay_with(CheckersPdn::default(), input, replay, &|game| {
        let tagged = is_draughts(game);
        if tagged.unwrap_or(untagged.is_some()) {
            return records::report(game, &draughts, options);
        }
        let mut report = records::report(game, &checkers, options);
        if let Some(error) =
            report.error.as_mut().filter(|_| tagged.is_none() && options.variant.is_none())
        {
            error.add("; the game has no GameType tag, so if it is not English draughts, name its variant with --variant");
        }
        report
    })
}

#[test]
fn pdn_is_told_from_pgn_by_content() {
    for moves in [
        "1. 11-15 23-19",
        "1. 11 - 15",
        "1. f6-e5 *",
        "1. 33-28",
        "1. 11-19",
        "/FEN \"B:W18:B12\"/",
    ] {
        assert!(is_pdn(&format!("[Event \"?\"]\n\n{moves}")), "{moves}");
    }
    for moves in ["1. e4 e5", "1. e2-e4", "1-0", "1. 0-0"] {
        assert!(!is_pdn(&format!("[Event \"?\"]\n\n{moves}")), "{moves}");
    }
}
