//! What a worker does: it takes a job as text and answers it.

use std::time::Duration;

use rules_core::support::counted;
use rules_core::{Action, AnyGame, Dice, Player, Random, SavedGame, Start};
use rules_games::Value;
use serde::{Deserialize, Serialize};

use crate::{GAMES, Result};

/// An easy bot plays at random once in this many moves.
const EASY_LAPSES: u32 = 4;
/// A longer search is timed on this many positions first.
const TRIAL_NODES: u64 = 8_000;
/// The time that the trial and the search are planned to take together.
const THINKING_TIME: Duration = Duration::from_millis(1_400);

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
    /// A bot that searches 200,000 positions, or as many as it can in a second or two.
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

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Job {
    Act(Box<Decision>),
    /// Say how an ending goes with best play.
    Solve {
        game: String,
        position: String,
    },
}

/// All that a bot needs. It does not hold the key of the dice.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Decision {
    pub(crate) game: SavedGame,
    pub(crate) player: Player,
    pub(crate) seat: Seat,
    pub(crate) task: Task,
    pub(crate) seed: u64,
}

/// What a worker has found.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answer {
    /// What a bot does, or a hint.
    Act(Action<String>),
    /// How an ending goes with best play, unless it is too large to tell.
    Verdict(Option<String>),
}

/// Does the job that a [`Screen`](crate::Screen) names. `clock` tells the time.
///
/// # Errors
///
/// If the text is not such a job.
pub fn think(job: &str, clock: &dyn Fn() -> Duration) -> Result<Answer> {
    match serde_json::from_slice(job.as_bytes())? {
        Job::Act(decision) => decide(&decision, clock).map(Answer::Act),
        Job::Solve { game, position } => verdict(&game, &position).map(Answer::Verdict),
    }
}

fn decide(decision: &Decision, clock: &dyn Fn() -> Duration) -> Result<Action<String>> {
    let game = GAMES.load(&decision.game)?;
    let wanted = nodes(decision.seat, game.time_until_flag());
    let began = clock();
    let mut action = search(&*game, decision, wanted.min(TRIAL_NODES));
    let nodes = wanted.min(affordable_nodes(clock().saturating_sub(began)));
    if nodes > TRIAL_NODES {
        action = search(&*game, decision, nodes);
    }
    Ok(action.ok_or("there is no move to make")?)
}

/// How many positions fit into the rest of the time, at the pace of the trial.
fn affordable_nodes(trial: Duration) -> u64 {
    let left = THINKING_TIME.saturating_sub(trial);
    let nodes = u128::from(TRIAL_NODES) * left.as_micros() / trial.as_micros().max(1);
    u64::try_from(nodes).unwrap_or(u64::MAX)
}

fn search(game: &dyn AnyGame, decision: &Decision, nodes: u64) -> Option<Action<String>> {
    let mut dice = Dice::new(decision.seed);
    let has_lapse = decision.seat == Seat::Easy && dice.below(EASY_LAPSES) == 0;
    let action = match decision.task {
        Task::Turn | Task::Offer => GAMES.bot_action(game, decision.player, nodes, &mut dice),
        Task::Pass | Task::Hint => GAMES.bot_move(game, nodes, &mut dice).map(Action::Move),
    };
    match action {
        Some(Action::Move(_)) if has_lapse => {
            GAMES.position_of(game)?.random_move(&mut dice).map(Action::Move)
        }
        other => other,
    }
}

/// Whether a position is in play, and small enough for a verdict.
pub(crate) fn has_verdict(game: &str, position: &str) -> bool {
    let position = GAMES.position(&Start::new(game).with_position(position), &mut Dice::new(0));
    position.is_ok_and(|position| position.outcome().is_none() && position.is_solved_ending())
}

fn verdict(game: &str, position: &str) -> Result<Option<String>> {
    let position = GAMES.position(&Start::new(game).with_position(position), &mut Dice::new(0))?;
    let Ok(solution) = position.solve() else { return Ok(None) };
    if solution.value == Value::Draw {
        return Ok(Some("A draw with best play".into()));
    }
    let mover = position.turn().player();
    let mover_wins = solution.value == Value::Win;
    let winner = Player::all(2).find(|&player| (player == mover) == mover_wins).unwrap_or(mover);
    let name = position.player_name(winner);
    Ok(Some(match solution.plies {
        Some(plies) if plies > 1 || mover_wins => {
            let moves = if mover_wins { plies.div_ceil(2) } else { plies / 2 };
            format!("{name} wins in {} with best play", counted(moves, "move"))
        }
        _ => format!("{name} wins with best play"),
    }))
}

/// A bot that is short of time searches one position for each millisecond that it has left.
fn nodes(seat: Seat, time_left: Option<Duration>) -> u64 {
    let affordable = time_left.and_then(|time| u64::try_from(time.as_millis()).ok());
    seat.nodes().min(affordable.unwrap_or(u64::MAX))
}
