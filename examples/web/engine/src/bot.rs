//! What a worker does: it takes a job as text and answers with an action.

use std::time::Duration;

use rules_core::{Action, Dice, Player, Random, SavedGame};
use serde::{Deserialize, Serialize};

use crate::{GAMES, Result};

/// An easy bot plays at random once in this many moves.
const EASY_LAPSES: u32 = 4;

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
    let game = GAMES.load(&job.game)?;
    let nodes = nodes(job.seat, game.time_until_flag());
    let mut dice = Dice::new(job.seed);
    let has_lapse = job.seat == Seat::Easy && dice.below(EASY_LAPSES) == 0;
    let action = match job.task {
        Task::Turn | Task::Offer => GAMES.bot_action(&*game, job.player, nodes, &mut dice),
        Task::Pass | Task::Hint => GAMES.bot_move(&*game, nodes, &mut dice).map(Action::Move),
    };
    let action = match action {
        Some(Action::Move(_)) if has_lapse => {
            GAMES.position_of(&*game).and_then(|it| it.random_move(&mut dice)).map(Action::Move)
        }
        other => other,
    };
    Ok(action.ok_or("there is no move to make")?)
}

/// A bot that is short of time searches one position for each millisecond that it has left.
fn nodes(seat: Seat, time_left: Option<Duration>) -> u64 {
    let affordable = time_left.and_then(|time| u64::try_from(time.as_millis()).ok());
    seat.nodes().min(affordable.unwrap_or(u64::MAX))
}
