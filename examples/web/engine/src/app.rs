//! The state of the page, and what each command does to it.

use std::time::Duration;

use rules_core::entry::Effect;
use rules_core::{Action, AnyGame, DiceKey, Player, Settings, Start};

use crate::GAMES;
use crate::board::{Board, Hint};
use crate::bot::{Job, Task};
use crate::sitting::{Setup, Sitting};
use crate::{Command, File, Motion, NewGame, Result, Seat, catalog, stored};

/// The game on the screen. A command that is refused leaves it as it was.
///
/// Each call takes `now`, the time on any clock that does not go back.
#[derive(Debug)]
pub struct App {
    secret: [u8; 32],
    /// How many games have been on the screen.
    games: u64,
    pub(crate) sitting: Sitting,
    /// The ply that a person has stepped back to.
    pub(crate) earlier: Option<usize>,
    pub(crate) board: Board,
    /// What the board was built for. When that changes, it is built again.
    board_key: BoardKey,
    /// What the last command has to tell, such as the warnings of a file.
    pub(crate) remarks: Vec<String>,
}

#[derive(Debug, Default, PartialEq, Eq)]
struct BoardKey {
    game: u64,
    position: String,
    takes_moves: bool,
}

/// The effects of the move that a command played or stepped over. Most commands have none.
type Effects = Vec<Effect<String>>;

impl App {
    /// The first game of the registry, between a person and a bot. `secret` decides all the dice.
    ///
    /// # Errors
    ///
    /// If the registry has no game.
    pub fn new(secret: [u8; 32], now: Duration) -> Result<Self> {
        let name = GAMES.games().next().ok_or("there are no games")?.name;
        let key = DiceKey::derive(&secret, "0");
        let game = GAMES.open(&Start::new(name), Settings::default(), &mut key.dice_for_start())?;
        let mut seats = vec![Seat::Medium; game.player_count().into()];
        seats[0] = Seat::Person;
        let mut app = Self {
            secret,
            games: 0,
            board: Board::new(name, &game.position())?,
            sitting: Sitting::new(game, key, Setup { seats, ..Setup::default() }, now)?,
            earlier: None,
            board_key: BoardKey::default(),
            remarks: Vec::new(),
        };
        app.catch_up(now)?;
        Ok(app)
    }

    /// Carries out a command, and returns what to animate.
    ///
    /// # Errors
    ///
    /// Why it is refused. A flag may have fallen first, so draw the screen even then.
    pub fn send(&mut self, command: Command, now: Duration) -> Result<Motion> {
        let game = self.games;
        let pieces = self.board.scene.pieces.clone();
        self.remarks.clear();
        self.sitting.table.tick(now);
        self.catch_up(now)?;
        let effects = self.run(command, now);
        self.catch_up(now)?;
        let effects = effects?;
        if self.games != game {
            return Ok(Motion::default());
        }
        Ok(Motion::between(&pieces, &self.board.scene.pieces, &effects))
    }

    /// Opens a file's game with this index, with a person in every seat.
    ///
    /// # Errors
    ///
    /// What is wrong with the file or with that game.
    pub fn open(&mut self, file: File<'_>, index: usize, now: Duration) -> Result<()> {
        let found = file.game(index)?;
        let seats = vec![Seat::Person; found.game.player_count().into()];
        let names = found.names.iter().map(rules_core::support::excerpt).collect();
        self.begin(found.game, Setup { seats, names, ..Setup::default() }, now)?;
        self.remarks = found.warnings;
        self.catch_up(now)
    }

    /// The text that [`Command::Restore`] opens.
    ///
    /// # Errors
    ///
    /// If the game cannot be written as JSON.
    pub fn stored(&self, now: Duration) -> Result<String> {
        stored::write(&self.sitting, now)
    }

    /// The game as a save if `extension` is `json`, and otherwise in the game's own format.
    ///
    /// # Errors
    ///
    /// If the game has no format, or the format cannot hold it.
    pub fn download(&self, extension: &str) -> Result<String> {
        let game = self.sitting.game();
        if extension == "json" {
            return Ok(serde_json::to_string_pretty(&game.save())? + "\n");
        }
        Ok(GAMES.export(game)?.text)
    }

    fn run(&mut self, command: Command, now: Duration) -> Result<Effects> {
        match command {
            Command::Click(cell) => return self.enter(now, |board| board.click(&cell)),
            Command::Drop(cell) => return self.enter(now, |board| board.drop_on(&cell)),
            Command::Choose(name) => return self.enter(now, |board| board.choose(&name)),
            Command::Type(text) => return self.enter(now, |_| Ok(Some(text))),
            Command::Answer(job, action) => return self.take_answer(&job, action, now),
            Command::Show(ply) => return Ok(self.show(ply)),
            Command::New(form) => self.start(*form, now)?,
            Command::NextGame => self.start_next_game(now)?,
            Command::Restore(json) => self.replace(stored::read(json.as_bytes(), now)?),
            Command::Lift(cell) => self.open_board()?.lift(&cell),
            Command::Cancel => self.board.cancel(),
            Command::Undo => self.undo(now)?,
            Command::Hint => self.ask_for_hint()?,
            Command::Flip => self.sitting.setup.flipped ^= true,
            Command::Act(player, action) => self.sitting.request(player, action, now)?,
            Command::Seat(player, seat) => {
                let seats = &mut self.sitting.setup.seats;
                *seats.get_mut(player.index()).ok_or("there is no such seat")? = seat;
            }
            Command::Tick => {}
        }
        Ok(Effects::new())
    }

    /// The text of the position on the screen.
    pub(crate) fn position(&self) -> String {
        match self.earlier.and_then(|ply| self.sitting.line.position_before(ply)) {
            Some(position) => position.into(),
            None => self.sitting.game().position(),
        }
    }

    pub(crate) fn takes_moves(&self) -> bool {
        self.earlier.is_none() && self.sitting.is_persons_turn()
    }

    pub(crate) fn job(&self) -> Option<Job> {
        self.sitting.job(self.board.hint == Hint::Wanted)
    }

    fn catch_up(&mut self, now: Duration) -> Result<()> {
        self.sitting.catch_up(now)?;
        let position = self.position();
        let key = BoardKey { game: self.games, position, takes_moves: self.takes_moves() };
        if key != self.board_key || self.board.scene.finished.is_some() {
            self.board = Board::new(self.sitting.game().name(), &key.position)?;
            self.board_key = key;
        }
        Ok(())
    }

    fn next_key(&self) -> DiceKey {
        DiceKey::derive(&self.secret, &(self.games + 1).to_string())
    }

    fn begin(&mut self, game: Box<dyn AnyGame>, setup: Setup, now: Duration) -> Result<()> {
        self.replace(Sitting::new(game, self.next_key(), setup, now)?);
        Ok(())
    }

    fn replace(&mut self, sitting: Sitting) {
        self.sitting = sitting;
        self.earlier = None;
        self.games += 1;
    }

    fn start(&mut self, form: NewGame, now: Duration) -> Result<()> {
        let NewGame { start, settings, seats, hurried } = form;
        let game = GAMES.open(&start, settings, &mut self.next_key().dice_for_start())?;
        let near = Board::new(game.name(), &game.position())?.near();
        let is_far = near.is_some_and(|near| seats.get(near.index()) != Some(&Seat::Person));
        let flipped = is_far && seats.contains(&Seat::Person);
        let variant = catalog::variant_name(&start);
        let setup = Setup { seats, names: Vec::new(), variant, flipped, hurried };
        self.begin(game, setup, now)
    }

    fn start_next_game(&mut self, now: Duration) -> Result<()> {
        let game = GAMES.next_game(self.sitting.game())?;
        self.begin(game, self.sitting.setup.clone(), now)
    }

    /// The board, if a person may move on it now.
    fn open_board(&mut self) -> Result<&mut Board> {
        let game = self.sitting.game();
        if self.earlier.is_some() {
            return Err("this is an earlier position: go to the last move to play on".into());
        }
        if game.is_over() {
            return Err("the game is over".into());
        }
        if !self.sitting.is_persons_turn() {
            return Err(format!("it is {}'s turn", game.player_name(game.turn().player())).into());
        }
        Ok(&mut self.board)
    }

    /// Lets `act` work on the board, and plays the move if it completes one.
    fn enter(
        &mut self,
        now: Duration,
        act: impl FnOnce(&mut Board) -> Result<Option<String>>,
    ) -> Result<Effects> {
        let board = self.open_board()?;
        let has_begun = !board.scene.made.is_empty();
        let Some(mv) = act(board)? else { return Ok(Effects::new()) };
        let mover = self.sitting.game().turn().player();
        let effects = self.play(mover, Action::Move(mv), now)?;
        // The earlier steps of the move have been shown already.
        Ok(if has_begun { Effects::new() } else { effects })
    }

    fn play(&mut self, player: Player, action: Action<String>, now: Duration) -> Result<Effects> {
        let index = self.sitting.game().plies();
        self.sitting.request(player, action, now)?;
        self.sitting.catch_up(now)?;
        Ok(if self.earlier.is_none() { self.sitting.line.effects(index) } else { Effects::new() })
    }

    /// A job holds the whole game, so an answer to any other job is for an old position.
    fn take_answer(&mut self, to: &str, action: Action<String>, now: Duration) -> Result<Effects> {
        let Some(job) = self.job() else { return Ok(Effects::new()) };
        if serde_json::to_string(&job)? != to {
            return Ok(Effects::new());
        }
        if job.task == Task::Hint {
            self.board.hint = action.played().cloned().map_or(Hint::None, Hint::Given);
            return Ok(Effects::new());
        }
        if matches!(action, Action::DeclineDraw | Action::DeclineResignation) {
            self.remarks.push(format!("{} declines", self.sitting.game().player_name(job.player)));
        }
        self.play(job.player, action, now)
    }

    fn ask_for_hint(&mut self) -> Result<()> {
        let board = self.open_board()?;
        while board.take_step_back() {}
        board.hint = Hint::Wanted;
        Ok(())
    }

    fn undo(&mut self, now: Duration) -> Result<()> {
        if !self.board.take_step_back() {
            self.sitting.undo(now)?;
            self.earlier = None;
        }
        Ok(())
    }

    fn show(&mut self, ply: usize) -> Effects {
        let listed = self.sitting.line.listed();
        let last = listed.last().map_or(0, |mv| mv.ply);
        let next = listed.iter().find(|mv| mv.ply > self.earlier.unwrap_or(last));
        self.earlier = if ply < last { Some(ply) } else { None };
        match next {
            Some(next) if next.ply == ply => self.sitting.line.effects(ply - 1),
            _ => Effects::new(),
        }
    }
}
