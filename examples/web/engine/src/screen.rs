//! All that the page draws, in one value. `page/types.d.ts` has the same as JSON.

use std::time::Duration;

use rules_core::entry::Die;
use rules_core::support::{counted, excerpt};
use rules_core::{Player, PlayerSnapshot, Snapshot};
use serde::Serialize;

use crate::bot::{Job, Task};
use crate::line::Listed;
use crate::offers::{self, Question};
use crate::{App, GAMES, Result, Seat, catalog, status, undo};

/// How long a bot waits, so that a person can follow its dice and its move.
const PAUSE_MS: u64 = 700;
/// A pause takes at most one part in this many of the time left.
const PAUSE_SHARE: u64 = 200;

/// What the page shows.
#[derive(Debug, Serialize)]
pub struct Screen {
    game: &'static str,
    /// It changes whenever another game comes on the screen.
    serial: u64,
    /// It changes with each move, offer, undo and fallen flag, but not with the time.
    revision: u64,
    /// Whether the game is as the form dealt it, and so not worth keeping.
    is_untouched: bool,
    /// The title of the variant, if that is known.
    variant: Option<&'static str>,
    position: String,
    board: BoardView,
    players: Vec<PlayerView>,
    /// The milliseconds until the flag of the player to move falls.
    flag_in_ms: Option<u64>,
    status: String,
    /// A line for the list of games.
    summary: String,
    /// Who has finished while the others play on.
    finishers: Option<String>,
    recent: String,
    notes: Vec<String>,
    dice: Vec<Die>,
    is_over: bool,
    remarks: Vec<String>,
    /// The named choices that are open.
    choices: Vec<ChoiceView>,
    moves: Vec<Listed>,
    /// The ply that a person has stepped back to.
    earlier: Option<usize>,
    takes_moves: bool,
    can_undo: bool,
    /// The label of the button that leads on in a match.
    next_game: Option<&'static str>,
    draw: Option<Question>,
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
struct ChoiceView {
    name: String,
    label: String,
}

#[derive(Debug, Serialize)]
struct PlayerView {
    side: String,
    name: String,
    seat: Seat,
    place: Option<String>,
    score: Option<u32>,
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
        let snapshot = sitting.snapshot(now);
        let job = self.job();
        let moves = sitting.line.listed();
        let variant =
            sitting.setup.variant.as_ref().and_then(|it| catalog::variant(game.name(), it));
        let own_format = catalog::info(game.name()).and_then(|info| info.file_extension);
        let is_in_mid_move = !self.board.scene.made.is_empty();
        Ok(Screen {
            game: game.name(),
            serial: self.games,
            revision: game.last_change(),
            is_untouched: variant.is_some()
                && moves.is_empty()
                && !game.is_over()
                && game.earlier_games().is_empty(),
            variant: variant.map(|variant| variant.title),
            position: self.position(),
            board: self.board_view()?,
            players: self.players(&snapshot),
            flag_in_ms: snapshot.flag_in_ms,
            status: self.status(job.as_ref()),
            summary: self.summary(moves.len()),
            finishers: self.finishers(),
            recent: self.recent(&moves),
            notes: self.notes(),
            dice: self.board.scene.dice.clone(),
            is_over: game.is_over(),
            remarks: self.remarks.clone(),
            choices: if self.takes_moves() { self.choices() } else { Vec::new() },
            moves,
            earlier: self.earlier,
            takes_moves: self.takes_moves(),
            can_undo: is_in_mid_move || undo::events_to_undo(game, &sitting.setup.seats).is_some(),
            next_game: self.next_game_label(),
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

    fn choices(&self) -> Vec<ChoiceView> {
        let view = |name: String| ChoiceView { label: self.board.label(&name), name };
        self.board.named_choices().into_iter().map(view).collect()
    }

    fn next_game_label(&self) -> Option<&'static str> {
        if self.sitting.setup.match_file.is_some() {
            return Some("Next game in the file");
        }
        GAMES.next_game(self.sitting.game()).ok().map(|_| "Next game")
    }

    fn summary(&self, moves: usize) -> String {
        let game = self.sitting.game();
        let names: Vec<_> =
            Player::all(game.player_count()).map(|it| self.sitting.name(it)).collect();
        let result = status::result(game).unwrap_or_else(|| "In play".into());
        format!("{} · {result} · {}", names.join(" – "), counted(moves as u32, "move"))
    }

    fn players(&self, snapshot: &Snapshot) -> Vec<PlayerView> {
        let mover = snapshot.turn.map(|turn| turn.player().index());
        let is_draw = snapshot.outcome.as_ref().is_some_and(|outcome| outcome.is_draw());
        let score = snapshot.match_score.as_ref();
        let view = |(index, player): (usize, &PlayerSnapshot)| PlayerView {
            side: player.name.clone(),
            name: self.sitting.game().names().get(index).map(excerpt).unwrap_or_default(),
            seat: self.sitting.setup.seats[index],
            place: player.place.map(|place| {
                if is_draw && place == 1 { "Draw".into() } else { status::ordinal(place) }
            }),
            score: score.and_then(|score| score.points.get(index).copied()),
            time_ms: player.time_ms,
            is_to_move: mover == Some(index),
        };
        snapshot.players.iter().enumerate().map(view).collect()
    }

    /// Bots that are left to themselves by the people at the table do not keep them waiting.
    fn job_view(&self, job: &Job, snapshot: &Snapshot) -> Result<JobView> {
        let is_move = matches!(job, Job::Act(decision) if decision.task != Task::Hint);
        let setup = &self.sitting.setup;
        let are_people_done =
            setup.seats.contains(&Seat::Person) && self.sitting.people_playing().is_empty();
        let has_pause = is_move && !setup.hurried && !are_people_done;
        let affordable = snapshot.flag_in_ms.map_or(PAUSE_MS, |left| left / PAUSE_SHARE);
        let pause_ms = if has_pause { PAUSE_MS.min(affordable) } else { 0 };
        Ok(JobView { text: serde_json::to_string(job)?, pause_ms })
    }
}
