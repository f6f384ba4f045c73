//! How a game ended, when the moves do not show it.

use crate::Score;
use rules_core::{Action, Game, GameError, GameState, Player, Reason};

/// A way to end a game against a player.
type Ending<P> = fn(&mut Game<P>, Player) -> Result<(), GameError<<P as GameState>::Illegal>>;

/// What a `Termination` tag says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Termination {
    Normal,
    Unfinished,
    Time,
    Forfeit,
    Abandonment,
    Resignation,
    Agreement,
    Other,
}

impl Termination {
    /// Knows the standard's words, and sentences such as `Ann won on time`.
    fn read(text: &str) -> Self {
        const LAST_WORDS: [(&str, Termination); 12] = [
            ("normal", Termination::Normal),
            ("unterminated", Termination::Unfinished),
            ("time forfeit", Termination::Time),
            ("on time", Termination::Time),
            ("timeout", Termination::Time),
            ("timeout vs insufficient material", Termination::Time),
            ("rules infraction", Termination::Forfeit),
            ("illegal move", Termination::Forfeit),
            ("abandoned", Termination::Abandonment),
            ("abandonment", Termination::Abandonment),
            ("resignation", Termination::Resignation),
            ("agreement", Termination::Agreement),
        ];
        let text = text.trim().to_ascii_lowercase();
        match LAST_WORDS.iter().find(|(words, _)| text.ends_with(words)) {
            Some(&(_, termination)) => termination,
            None if matches!(&*text, "" | "?") => Self::Normal,
            None => Self::Other,
        }
    }

    /// Whether it is true of `game`, which may have gone on since it was said.
    fn fits<P: GameState>(self, game: &Game<P>) -> bool {
        let Some(outcome) = game.outcome() else {
            return self == if game.is_aborted() { Self::Abandonment } else { Self::Unfinished };
        };
        match outcome.reason() {
            Reason::Time => self == Self::Time,
            Reason::Forfeit => self == Self::Forfeit,
            Reason::Abandonment => self == Self::Abandonment,
            Reason::Resignation => matches!(self, Self::Normal | Self::Resignation),
            Reason::Agreement => matches!(self, Self::Normal | Self::Agreement),
            // A loss on time in a game without clocks is entered as one.
            Reason::Adjudication => matches!(self, Self::Time | Self::Other),
            _ => matches!(self, Self::Normal | Self::Other),
        }
    }
}

/// The `Termination` tag: the `stated` one if it is true, or else in the words of section 9.8.1 of
/// the PGN standard.
pub(super) fn termination<'a, P: GameState>(
    game: &Game<P>,
    stated: Option<&'a str>,
) -> Option<&'a str> {
    if stated.is_some_and(|text| Termination::read(text).fits(game)) {
        return stated;
    }
    if game.is_aborted() {
        return Some("abandoned");
    }
    match game.outcome()?.reason() {
        Reason::Time => Some("time forfeit"),
        Reason::Forfeit => Some("rules infraction"),
        Reason::Abandonment => Some("abandoned"),
        Reason::Adjudication => Some("adjudication"),
        _ => None,
    }
}

pub(super) fn score<P: GameState>(game: &Game<P>) -> Score {
    game.outcome().as_ref().map_or(Score::Unknown, Score::from_outcome)
}

/// Ends `game` with `score`, unless the moves have ended it.
pub(super) fn finish<P: GameState>(game: &mut Game<P>, score: Score, termination: &str) {
    if game.is_over() {
        return;
    }
    let loser = match score {
        Score::FirstWins => Player::SECOND,
        Score::SecondWins => Player::FIRST,
        _ => game.turn().player(),
    };
    let claim: Ending<P> = |game, player| game.act(player, Action::ClaimDraw);
    let abort: Ending<P> = |game, _| game.abort();
    let resign: Ending<P> = |game, loser| game.act(loser, Action::Resign);
    let endings: &[Ending<P>] = match (score, Termination::read(termination)) {
        (Score::Unknown, Termination::Abandonment) => &[abort],
        (Score::Unknown, _) => &[],
        (_, Termination::Time) => &[run_out_of_time, claim],
        (_, Termination::Forfeit) => &[Game::forfeit, claim],
        (_, Termination::Abandonment) => &[Game::abandon, claim],
        (_, Termination::Resignation) => &[resign, claim],
        (_, Termination::Agreement) => &[agree_to_draw, claim],
        (Score::Draw, Termination::Normal) => &[claim, agree_to_draw],
        (_, Termination::Normal) => &[resign],
        _ => &[claim],
    };
    // The referee may rule otherwise than the file did, and then the file's result stands.
    for ending in endings {
        let mut ended = game.clone();
        let is_done = ending(&mut ended, loser).is_ok() && ended.is_over();
        if is_done && self::score(&ended) == score {
            *game = ended;
            return;
        }
    }
    if let Some(verdict) = score.outcome() {
        let ruling = game.adjudicate(verdict);
        debug_assert!(ruling.is_ok(), "a running game of two takes any verdict");
    }
}

fn run_out_of_time<P: GameState>(
    game: &mut Game<P>,
    loser: Player,
) -> Result<(), GameError<P::Illegal>> {
    if game.time_until_flag().is_none() {
        // Under a limit per move, time must be called first.
        let limit = game.clock().ok_or(GameError::NoClock)?.remaining(loser);
        game.elapse(limit);
        game.call_time()?;
    }
    game.elapse(game.time_until_flag().unwrap_or_default());
    Ok(())
}

fn agree_to_draw<P: GameState>(
    game: &mut Game<P>,
    on_turn: Player,
) -> Result<(), GameError<P::Illegal>> {
    game.act(on_turn.next(2), Action::OfferDraw)?;
    game.act(on_turn, Action::AcceptDraw)
}
