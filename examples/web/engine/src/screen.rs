//! All that the page draws, in one value. `page/types.d.ts` has the same as JSON.

use std::time::Duration;

use rules_core::support::excerpt;
use rules_core::{Player, Snapshot};
use serde::Serialize;

use crate::GAMES;
use crate::board::Hint;
use crate::bot::{Job, Task};
use crate::line::Listed;
use crate::offers::{self, Button, Question};
use crate::{App, Result, Seat, undo};

/// How long a bot waits, so that a person can follow its dice and its move.
const PAUSE_MS: u64 = 700;
/// A pause takes at most one part in this many of the time left.
const PAUSE_SHARE: u64 = 200;

/// What the page shows.
#[derive(Debug, Serialize)]
pub struct Screen {
    game: &'static str,
    variant: Option<String>,
    position: String,
    board: BoardView,
    players: Vec<PlayerView>,
    /// The milliseconds until the flag of the player to move falls.
    flag_in_ms: Option<u64>,
    status: String,
    is_over: bool,
    remarks: Vec<String>,
    /// The named choices that are open.
    choices: Vec<String>,
    moves: Vec<Listed>,
    /// The ply that a person has stepped back to.
    earlier: Option<usize>,
    takes_moves: bool,
    can_undo: bool,
    has_next_game: bool,
    draw: Option<Button>,
    resignation: Option<Question>,
    offer: Option<Question>,
    /// The extensions of the files that the game can be downloaded as.
    downloads: Vec<&'static str>,
    job: Option<JobView>,
}

#[derive(Debug, Serialize)]
struct BoardView {
    picture: String,
    /// Whether the page should turn the picture round, since the game has no flipped one.
    is_turned: bool,
    has_piece_in_hand: bool,
    /// The cells whose pieces can be dragged.
    liftable: Vec<String>,
    /// The cells on which a click leads on.
    open: Vec<String>,
}

#[derive(Debug, Serialize)]
struct PlayerView {
    side: String,
    name: String,
    seat: Seat,
    place: Option<u8>,
    time_ms: Option<u64>,
    is_to_move: bool,
}

#[derive(Debug, Serialize)]
struct JobView {
    text: String,
    /// The least time before the answer is sent.
    pause_ms: u64,
}

impl App {
    /// What to show at `now`.
    ///
    /// # Errors
    ///
    /// If the position cannot be drawn.
    pub fn screen(&self, now: Duration) -> Result<Screen> {
        let sitting = &self.sitting;
        let game = sitting.game();
        let snapshot = sitting.table.snapshot(now);
        let job = self.job();
        let info = GAMES.games().find(|info| info.name == game.name());
        let own_format = info.and_then(|info| info.file_extension);
        let is_in_mid_move = !self.board.scene.made.is_empty();
        Ok(Screen {
            game: game.name(),
            variant: sitting.setup.variant.as_ref().map(excerpt),
            position: self.position(),
            board: self.board_view()?,
            players: self.players(&snapshot),
            flag_in_ms: snapshot.flag_in_ms,
            status: self.status(&snapshot, job.as_ref()),
            is_over: game.is_over(),
            remarks: self.remarks.clone(),
            choices: if self.takes_moves() { self.board.named_choices() } else { Vec::new() },
            moves: sitting.line.listed(),
            earlier: self.earlier,
            takes_moves: self.takes_moves(),
            can_undo: is_in_mid_move || undo::events_to_undo(game, &sitting.setup.seats).is_some(),
            has_next_game: GAMES.next_game(game).is_ok(),
            draw: offers::draw(sitting),
            resignation: offers::resignation(sitting),
            offer: offers::standing_offer(sitting),
            downloads: own_format.into_iter().chain(["json"]).collect(),
            job: job.map(|job| self.job_view(&job, &snapshot)).transpose()?,
        })
    }

    fn board_view(&self) -> Result<BoardView> {
        let flipped = self.sitting.setup.flipped;
        let plies = self.earlier.unwrap_or(self.sitting.game().plies());
        let mut view = BoardView {
            picture: self.board.picture(flipped, self.sitting.line.last_move(plies))?,
            is_turned: flipped && self.board.near().is_none(),
            has_piece_in_hand: self.board.in_hand().is_some(),
            liftable: Vec::new(),
            open: Vec::new(),
        };
        if self.takes_moves() {
            let cells = self.board.scene.pieces.iter().map(|(cell, _)| cell);
            view.liftable = cells.filter(|cell| self.board.can_lift(cell)).cloned().collect();
            view.open = self.board.open_cells();
        }
        Ok(view)
    }

    fn players(&self, snapshot: &Snapshot) -> Vec<PlayerView> {
        let setup = &self.sitting.setup;
        let mover = snapshot.turn.map(|turn| turn.player().index());
        let view = |index: usize| PlayerView {
            side: snapshot.players[index].name.clone(),
            name: setup.names.get(index).map(excerpt).unwrap_or_default(),
            seat: setup.seats[index],
            place: snapshot.players[index].place,
            time_ms: snapshot.players[index].time_ms,
            is_to_move: mover == Some(index),
        };
        (0..snapshot.players.len()).map(view).collect()
    }

    fn status(&self, snapshot: &Snapshot, job: Option<&Job>) -> String {
        let side = |player: Player| &snapshot.players[player.index()].name;
        if self.earlier.is_some() {
            return "An earlier position".into();
        }
        if let Some(outcome) = &snapshot.outcome {
            let reason = outcome.reason();
            return match (outcome.winner(), outcome.points()) {
                (Some(winner), ..=1) => format!("{} wins: {reason}", side(winner)),
                (Some(winner), points) => {
                    format!("{} wins {points} points: {reason}", side(winner))
                }
                (None, _) if outcome.is_draw() => format!("Draw: {reason}"),
                (None, _) => format!("Game over: {reason}"),
            };
        }
        let Some(turn) = snapshot.turn else { return "Stopped without a result".into() };
        match (job, &self.board.hint) {
            (Some(job), _) if job.task == Task::Pass => format!("{} must pass", side(job.player)),
            (Some(job), _) if job.task == Task::Hint => "Looking for a hint…".into(),
            (Some(job), _) => format!("{} is thinking…", side(job.player)),
            (None, Hint::Given(mv)) => format!("Hint: {mv}"),
            (None, _) => format!("{} to move", side(turn.player())),
        }
    }

    fn job_view(&self, job: &Job, snapshot: &Snapshot) -> Result<JobView> {
        let has_pause = job.task != Task::Hint && !self.sitting.setup.hurried;
        let affordable = snapshot.flag_in_ms.map_or(PAUSE_MS, |left| left / PAUSE_SHARE);
        let pause_ms = if has_pause { PAUSE_MS.min(affordable) } else { 0 };
        Ok(JobView { text: serde_json::to_string(job)?, pause_ms })
    }
}
