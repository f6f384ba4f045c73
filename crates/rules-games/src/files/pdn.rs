//! PDN files, whose games may be of checkers and of draughts in any mixture.

use std::sync::Arc;

use checkers_rules::pdn::Pdn as CheckersPdn;
use draughts_rules::Variant;
use draughts_rules::pdn::Pdn as DraughtsPdn;
use rules_core::AnyGame;
use rules_record::{Format, RawGame, Tags};

use super::found::{Reading, Whole};
use super::records::{self, Rules, WithVariant, known_tag};
use super::writer::Form;
use super::{Converted, FileFormat, Input, ReadOptions, Remark, Report, Source};
use crate::Error;

const ENGLISH_GAME_TYPE: &str = "21";
const ENGLISH_SQUARES: u32 = 32;

/// PGN looks much the same, but has other FENs and no first move that is legal here.
pub(super) fn fits(sample: &str) -> bool {
    let has_own_tag = ["[GameType ", "[Variant \"American/English\"", "[FEN \"W:", "[FEN \"B:"]
        .iter()
        .any(|tag| sample.contains(tag));
    let is_square = |part: &str| part.parse().ok().and_then(draughts_rules::Square::new).is_some();
    let is_numeric = |word: &str| word.split(['-', 'x']).take_while(|it| is_square(it)).count() > 1;
    has_own_tag
        || records::first_move(sample).is_some_and(is_numeric)
        || records::starts_with_move(CheckersPdn::default(), sample)
        || records::starts_with_move(DraughtsPdn::default().with_variant(Variant::Russian), sample)
}

pub(super) fn read<'a>(input: Input<'a>, options: &ReadOptions) -> Result<Source<'a>, Error> {
    let asked = options.variant.as_deref();
    let draughts = asked.and_then(DraughtsPdn::variant_of);
    let untagged = match (asked, draughts) {
        (None, _) => Untagged::Guessed,
        (Some(_), None) => Untagged::Checkers,
        (Some(_), Some(_)) => Untagged::Draughts,
    };
    let mixed = Mixed {
        checkers: WithVariant::new(CheckersPdn::default(), asked.filter(|_| draughts.is_none()))?,
        draughts: draughts_rules_of(draughts.unwrap_or_default())?,
        guesses: Variant::ALL
            .iter()
            .map(|&variant| Ok((variant, draughts_rules_of(variant)?)))
            .collect::<Result<_, Error>>()?,
        untagged,
    };
    Ok(records::read(CheckersPdn::default(), input, options, Arc::new(mixed)))
}

fn draughts_rules_of(variant: Variant) -> Result<WithVariant<DraughtsPdn>, Error> {
    WithVariant::new(DraughtsPdn::default().with_variant(variant), None)
}

/// What a game is if its tags do not say.
#[derive(Clone, Copy)]
enum Untagged {
    Checkers,
    Draughts,
    Guessed,
}

struct Mixed {
    checkers: WithVariant<CheckersPdn>,
    draughts: WithVariant<DraughtsPdn>,
    /// The commonest variant first.
    guesses: Vec<(Variant, WithVariant<DraughtsPdn>)>,
    untagged: Untagged,
}

impl Mixed {
    /// Has `read` read the game by the rules that are its own.
    fn dispatch(&self, game: &RawGame<'_>, read: impl Fn(&dyn Rules) -> Reading) -> Reading {
        match (is_draughts(game), self.untagged) {
            (Some(true), _) | (None, Untagged::Draughts) => read(&self.draughts),
            (Some(false), _) | (None, Untagged::Checkers) => read(&self.checkers),
            (None, Untagged::Guessed) => {
                let mut reading = self.guess(game, read);
                if let Some(error) = &mut reading.report.error {
                    error.reason +=
                        "; the game has no GameType tag, so name its variant if it is another";
                }
                reading
            }
        }
    }

    /// Takes the first variant in which all the moves are legal, or else the one that gets furthest.
    fn guess(&self, game: &RawGame<'_>, read: impl Fn(&dyn Rules) -> Reading) -> Reading {
        let mut best = read(&self.checkers);
        if best.report.error.is_none() && best.report.plies == 0 {
            best.whole = best.whole.map(|whole| Box::new(OfNoVariant(whole)) as Box<dyn Whole>);
        }
        if best.report.error.is_none() || may_be_english(game, &best.report) {
            return best;
        }
        for (variant, rules) in &self.guesses {
            let reading = read(rules);
            if progress(&reading.report) > progress(&best.report) {
                best = reading;
                let why = format!(
                    "there is no GameType tag, so the game is read as the variant {variant}"
                );
                best.report.warnings.insert(0, Remark::new(game.line(), why));
            }
            if best.report.error.is_none() {
                break;
            }
        }
        best
    }
}

/// A game with no moves and no tag for its variant. A copy must not make it English.
struct OfNoVariant(Box<dyn Whole>);

impl Whole for OfNoVariant {
    fn game(self: Box<Self>) -> Result<Box<dyn AnyGame>, String> {
        self.0.game()
    }

    fn convert(&self, format: FileFormat) -> Option<Converted> {
        let mut converted = self.0.convert(format)?;
        #[allow(irrefutable_let_patterns, reason = "for a build without backgammon")]
        if let Form::Text(text) = &mut converted.form {
            // A game without any tag would run into the one before it.
            let is_only_tag = text.lines().take_while(|line| line.starts_with('[')).count() == 1;
            let stand_in = if is_only_tag { "[Event \"?\"]\n" } else { "" };
            *text = text.replacen(&format!("[GameType \"{ENGLISH_GAME_TYPE}\"]\n"), stand_in, 1);
        }
        Some(converted)
    }
}

/// How far a reader got. More is better, field by field.
fn progress(report: &Report) -> (bool, u64, bool) {
    (report.error.is_none(), report.plies, report.position.is_some())
}

/// Whether a game that checkers refuses shows no sign of another game: a start that is refused,
/// White moving first, a square above 32, or a capture such as `c3:e5`.
fn may_be_english(game: &RawGame<'_>, english: &Report) -> bool {
    let fails_at_once = english.plies == 0 && known_tag(game, "FEN").is_none();
    let token = english.error.as_ref().map_or("", Remark::token);
    let mut numbers = token.split(['-', 'x', ':']).filter_map(|part| part.parse::<u32>().ok());
    let is_lettered_capture =
        |text: &[u8]| matches!(text, [b'a'..=b'h', b'1'..=b'8', b':', b'a'..=b'h']);
    english.position.is_some()
        && !fails_at_once
        && numbers.all(|number| number <= ENGLISH_SQUARES)
        && !game.bytes().windows(4).any(is_lettered_capture)
}

impl Rules for Mixed {
    fn check(&self, game: &RawGame<'_>) -> Report {
        self.dispatch(game, |rules| Reading { report: rules.check(game), whole: None }).report
    }

    fn read(&self, game: &RawGame<'_>) -> Reading {
        self.dispatch(game, |rules| rules.read(game))
    }
}

/// Whether the tags of a game make it draughts or checkers, if they say.
fn is_draughts(game: &RawGame<'_>) -> Option<bool> {
    if let Some(game_type) = known_tag(game, "GameType") {
        return Some(game_type.split(',').next().map(str::trim) != Some(ENGLISH_GAME_TYPE));
    }
    let variant = known_tag(game, "Variant")?;
    if DraughtsPdn::variant_of(&variant).is_some() {
        return Some(true);
    }
    // Of the other names, draughts takes only those that fit any game, such as `Standard`.
    let mut tags = Tags::default();
    tags.set("Variant", variant).ok()?;
    if DraughtsPdn::default().read_start(&tags).is_ok() { None } else { Some(false) }
}
