//! What match text cannot say of a game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use rules_core::{Game, GameState};

use crate::matches::loses_match;
use crate::{Move, Phase, Position};

/// Whether the game is worth more or less under the other setting of the Jacoby rule.
fn depends_on_jacoby(end: &Position) -> bool {
    let rules = end.rules.with_jacoby(!end.rules.jacoby()).normalized();
    let points = |position: &Position| position.outcome().map(|outcome| outcome.points());
    // Other programs play every game for money with a cube.
    let is_cubeless_gammon = !end.rules.has_cube() && points(end) > Some(1);
    end.rules.match_length().is_none()
        && (is_cubeless_gammon || points(end) != points(&Position { rules, ..*end }))
}

/// Whether the game is forfeited, and its points alone would not win the match.
fn is_forfeit_beyond_its_points(game: &Game<Position>) -> bool {
    let start = game.start();
    let Some((outcome, length)) = game.outcome().zip(start.rules.match_length()) else {
        return false;
    };
    let winner = outcome.winner().and_then(crate::Side::from_player);
    loses_match(outcome.reason())
        && winner.is_some_and(|winner| start.score(winner) + outcome.points() < length)
}

fn losses(game: &Game<Position>) -> impl Iterator<Item = &'static str> {
    let positions = || game.moves().map(|(before, _)| before).chain([game.position()]);
    let has_automatic_double =
        positions().any(|position| position.cube.log > 0 && position.cube.owner.is_none());
    let has_reroll = game.moves().any(|(before, mv)| {
        mv == Move::Reroll
            || (before.phase == Phase::Opening && before.play_unchecked(mv).phase == Phase::Opening)
    });
    let losses = [
        (
            has_automatic_double,
            "match text has no automatic double, so other programs start with the cube at 1",
        ),
        (has_reroll, "match text has no place for opening rolls that were thrown again"),
        (
            depends_on_jacoby(game.position()),
            "the points depend on the Jacoby rule, for which GNU Backgammon goes by its own \
             setting and not by the file",
        ),
        (
            is_forfeit_beyond_its_points(game),
            "match text has no forfeit of a match, so other programs may count only a backgammon",
        ),
    ];
    losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1)
}

pub(crate) fn export_warnings(game: &Game<Position>) -> Vec<String> {
    let mut warnings = Vec::new();
    let is_alone = game.earlier_games().len() == 0;
    for (number, game) in (1_u64..).zip(game.earlier_games().chain([game])) {
        let place = if is_alone { String::new() } else { format!("game {number}: ") };
        warnings.extend(losses(game).map(|loss| format!("{place}{loss}")));
    }
    if game.clock().is_some() {
        warnings.push("match text has no clocks".into());
    }
    warnings
}
