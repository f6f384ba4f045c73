//! What a worker does: it takes a job as text and answers with an action.

use std::time::Duration;

use rules_core::{Action, Dice, Game, Notation, Player, Random, SavedGame};
use rules_search::{AlphaBeta, Bot, Budget, Evaluator, Heuristic, History, POINT, RandomBot};
use serde::{Deserialize, Serialize};

use crate::{Result, games};

/// An easy bot plays at random once in this many moves.
const EASY_LAPSES: u32 = 4;
/// The search that judges an offer.
const JUDGEMENT: Budget = Budget::nodes(5_000);

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// Someone at this page.
    Person,
    /// A bot that looks a move or two ahead, and sometimes plays at random.
    Easy,
    /// A bot that searches 8,000 positions.
    Medium,
    /// A bot that searches 200,000 positions.
    Hard,
}

impl Seat {
    /// A person's search is for a hint.
    fn nodes(self) -> u64 {
        match self {
            Self::Easy => 300,
            Self::Medium => 8_000,
            Self::Person => 50_000,
            Self::Hard => 200_000,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    /// Move, or claim a draw.
    Turn,
    /// Answer the draw or the resignation on offer.
    Offer,
    /// Make a person's forced pass.
    Pass,
    /// Suggest a move.
    Hint,
}

/// All that a bot needs. It does not hold the key of the dice.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) game: SavedGame,
    pub(crate) player: Player,
    pub(crate) seat: Seat,
    pub(crate) task: Task,
    pub(crate) seed: u64,
}

/// Does the job that a [`Screen`](crate::Screen) names.
///
/// # Errors
///
/// If the text is not such a job.
pub fn think(job: &str) -> Result<Action<String>> {
    let job: Job = serde_json::from_slice(job.as_bytes())?;
    let decide = games::bot_for(job.game.name()).ok_or("this game has no bot")?;
    decide(&job)
}

pub(crate) fn decide<P: Notation>(job: &Job) -> Result<Action<String>>
where
    Heuristic: Evaluator<P>,
{
    let game = Game::<P>::load(&job.game)?;
    if job.task == Task::Offer {
        return Ok(answer_offer(&game, job.player));
    }
    let may_claim = job.task == Task::Turn && game.claimable_draw().is_some();
    if may_claim && standing(&game, job.player) <= 0 {
        return Ok(Action::ClaimDraw);
    }
    let mut dice = Dice::new(job.seed);
    let mv = if job.seat == Seat::Easy && dice.below(EASY_LAPSES) == 0 {
        RandomBot.choose(&game, &mut dice)
    } else {
        let budget = budget(job.seat, game.time_until_flag());
        AlphaBeta::new(Heuristic, budget).choose(&game, &mut dice)
    };
    let mv = mv.ok_or("there is no move to make")?;
    Ok(Action::Move(game.position().move_text(mv)))
}

/// A bot that is short of time searches one position for each millisecond that it has left.
fn budget(seat: Seat, time_left: Option<Duration>) -> Budget {
    let affordable = time_left.and_then(|time| u64::try_from(time.as_millis()).ok());
    Budget::nodes(seat.nodes().min(affordable.unwrap_or(u64::MAX)))
}

/// A bot takes a resignation that gives what it expects anyway, and a draw unless it is ahead.
fn answer_offer<P: Notation>(game: &Game<P>, player: Player) -> Action<String>
where
    Heuristic: Evaluator<P>,
{
    let standing = standing(game, player);
    match game.resignation_offer() {
        Some(offer) if i64::from(offer.points) * POINT >= standing => Action::AcceptResignation,
        Some(_) => Action::DeclineResignation,
        None if standing <= 0 => Action::AcceptDraw,
        None => Action::DeclineDraw,
    }
}

/// How well `player` stands at the end of the line that a short search expects.
fn standing<P: Notation>(game: &Game<P>, player: Player) -> i64
where
    Heuristic: Evaluator<P>,
{
    let mut position = game.position().clone();
    let analysis = AlphaBeta::new(Heuristic, JUDGEMENT).analyze(&position, &History::of(game));
    for mv in analysis.map(|analysis| analysis.line).unwrap_or_default() {
        position = position.play_unchecked(mv);
    }
    match position.outcome() {
        Some(outcome) if outcome.winner() == Some(player) => i64::from(outcome.points()) * POINT,
        Some(outcome) if outcome.is_draw() => 0,
        Some(_) => -POINT,
        None => Heuristic.evaluate(&position, player),
    }
}
