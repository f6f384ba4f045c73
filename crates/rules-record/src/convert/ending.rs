//! How a game ended, when the moves do not show it.

use crate::Score;
use rules_core::{Action, Game, GameError, GameState, Player, Reason};

/// A way to end a game against a player.
type Ending<P> = fn(&mut Game<P>, Player) -> Result<(), GameError<<P as GameState>::Illegal>>;

/// The `Termination` tag, in the words of section 9.8.1 of the PGN standard.
pub(super) fn termination<P: GameState>(game: &Game<P>) -> Option<&'static str> {
    if game.is_aborted() {
        return Some("abandoned");
    }
    match game.outcome()?.reason() {
        Reason::Time => Some("time forfeit"),
        Reason::Forfeit => Some("rules infraction"),
        Reason::Abandonment => Some("abandoned"),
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
    let termination = termination.to_ascii_lowercase();
    let loser = match score {
        Score::FirstWins => Player::SECOND,
        Score::SecondWins => Player::FIRST,
        _ => game.turn().player(),
    };
    let claim: Ending<P> = |game, player| game.act(player, Action::ClaimDraw);
    let abort: Ending<P> = |game, _| game.abort();
    let endings = match score {
        Score::Unknown if termination == "abandoned" => [Some(abort), None],
        Score::Unknown => [None, None],
        _ => [named_ending(&termination), Some(claim)],
    };
    // The referee may rule otherwise than the file did, and then the file's result stands.
    for ending in endings.into_iter().flatten() {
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

/// Knows the standard's words, and sentences such as `Ann won on time`.
fn named_ending<P: GameState>(termination: &str) -> Option<Ending<P>> {
    let says = |endings: &[&str]| endings.iter().any(|words| termination.ends_with(words));
    if says(&["time forfeit", "on time", "timeout", "timeout vs insufficient material"]) {
        Some(run_out_of_time)
    } else if says(&["rules infraction", "illegal move"]) {
        Some(Game::forfeit)
    } else if says(&["abandoned", "abandonment"]) {
        Some(Game::abandon)
    } else if says(&["resignation"]) {
        Some(|game, loser| game.act(loser, Action::Resign))
    } else if says(&["agreement"]) {
        Some(agree_to_draw)
    } else {
        None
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
