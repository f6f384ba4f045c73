//! The sentences that say what is happening.

use rules_core::support::counted;
use rules_core::{AnyGame, MatchScore, Player};

use crate::board::Hint;
use crate::bot::{Job, Task};
use crate::line::Listed;
use crate::sitting::name_in;
use crate::{App, GAMES};

/// How a game ended, if it has.
pub(crate) fn result(game: &dyn AnyGame) -> Option<String> {
    let Some(outcome) = game.outcome() else {
        return game.is_over().then(|| "Stopped without a result".into());
    };
    let reason = outcome.reason();
    if let Some(MatchScore { winner: Some(winner), mut points, .. }) = game.match_score() {
        points.sort_unstable_by(|one, other| other.cmp(one));
        let points: Vec<String> = points.iter().map(u32::to_string).collect();
        return Some(format!("{} wins the match {}", name_in(game, winner), points.join("-")));
    }
    Some(match outcome.winner().map(|winner| name_in(game, winner)) {
        Some(winner) if game.match_score().is_some() => {
            format!("{winner} wins {}: {reason}", counted(outcome.points(), "point"))
        }
        Some(winner) => format!("{winner} wins: {reason}"),
        None if outcome.is_draw() => format!("Draw: {reason}"),
        None => format!("Game over: {reason}"),
    })
}

/// A place as `1st` or `2nd`. No game has eleven players.
pub(crate) fn ordinal(place: u8) -> String {
    let ending = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

impl App {
    /// The main line under the board.
    pub(crate) fn status(&self, job: Option<&Job>) -> String {
        let game = self.sitting.game();
        if self.earlier.is_some() {
            return "An earlier position".into();
        }
        if let Some(result) = result(game) {
            return result;
        }
        let name = self.sitting.name(game.turn().player());
        let roll = self.roll();
        if let Some(Job::Act(decision)) = job {
            let name = self.sitting.name(decision.player);
            return match (decision.task, roll) {
                (Task::Hint, _) => "Looking for a hint…".into(),
                (Task::Pass, Some(roll)) => format!("{name} rolls {roll} and must pass"),
                (Task::Pass, None) => format!("{name} must pass"),
                (Task::Turn, Some(roll)) => format!("{name} rolls {roll}…"),
                _ => format!("{name} is thinking…"),
            };
        }
        if let Hint::Given(mv) = &self.board.hint {
            return format!("Hint: {}", self.board.label(mv));
        }
        if let Some(stake) = self.board.scene.cube.and_then(|cube| cube.offered) {
            let rival = Player::all(2).find(|&player| player != game.turn().player());
            let rival = rival.map(|rival| self.sitting.name(rival)).unwrap_or_default();
            return format!("{rival} doubles to {stake}. {name} to {}", self.board.alternatives());
        }
        match roll {
            Some(roll) => format!("{name} to play {roll}"),
            None if self.board.scene.made.is_empty() && self.board.open_cells().is_empty() => {
                format!("{name} to {}", self.board.alternatives())
            }
            None => format!("{name} to move"),
        }
    }

    /// The dice on the board, as in `6-5`. A double is shown as four dice, but was thrown with two.
    fn roll(&self) -> Option<String> {
        let dice = self.board.scene.dice.iter().take(2);
        let pips: Vec<String> = dice.map(|die| die.pips.to_string()).collect();
        (!pips.is_empty()).then(|| pips.join("-"))
    }

    /// The people who have finished or left, while others play on.
    pub(crate) fn finishers(&self) -> Option<String> {
        let game = self.sitting.game();
        let places = Player::all(game.player_count()).zip(game.places());
        let finished = places.filter(|&(player, _)| self.sitting.is_person(player));
        let sentences: Vec<String> = finished
            .filter_map(|(player, place)| {
                Some(format!("{} finishes {}.", self.sitting.name(player), ordinal(place?)))
            })
            .collect();
        let is_news = !sentences.is_empty() && !game.is_over();
        is_news.then(|| format!("{} The others play on.", sentences.join(" ")))
    }

    /// The last moves: one for each rival that there is room for, or one in an earlier position.
    pub(crate) fn recent(&self, moves: &[Listed]) -> String {
        const ROOM: usize = 3;

        let rivals = usize::from(self.sitting.game().player_count()) - 1;
        let most = if self.earlier.is_some() { 1 } else { rivals.min(ROOM) };
        let played = moves.partition_point(|mv| self.earlier.is_none_or(|ply| mv.ply <= ply));
        let verb = if most == 1 { " played" } else { "" };
        let tell = |mv: &Listed| format!("{}{verb} {}", self.sitting.name(mv.player), mv.text);
        moves[played.saturating_sub(most)..played].iter().map(tell).collect::<Vec<_>>().join(" · ")
    }

    /// What is known of the position: its opening, its verdict, its match and its clocks.
    pub(crate) fn notes(&self) -> Vec<String> {
        let game = self.sitting.game();
        let earlier = self.earlier.map(|ply| game.up_to(ply));
        let opening = GAMES.opening(earlier.as_deref().unwrap_or(game));
        let length = game.match_score().and_then(|score| score.length);
        let notes = [
            self.sitting.is_paused().then(|| "The clocks start with the next move".into()),
            opening.map(|opening| format!("{} {}", opening.eco, opening.name)),
            self.board.verdict.text().filter(|_| self.earlier.is_some() || !game.is_over()),
            length.map(|length| format!("Match to {}", counted(length, "point"))),
        ];
        notes.into_iter().flatten().collect()
    }
}
