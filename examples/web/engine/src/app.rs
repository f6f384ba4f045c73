//! The state of the page, and what each command does to it.

use std::time::Duration;

use rules_core::entry::Effect;
use rules_core::{Action, AnyGame, DiceKey, Player, Settings, Start};

use crate::board::{Board, Hint, Verdict};
use crate::bot::{Job, Task};
use crate::catalog::{self, Preview};
use crate::sitting::{Setup, Sitting};
use crate::{Answer, Command, Download, File, GAMES, Motion, NewGame, Result, Seat, files, stored};

/// The game on the screen. A command that is refused leaves it as it was.
///
/// Each call takes `now`, the time on any clock that does not go back.
#[derive(Debug)]
pub struct App {
    secret: [u8; 32],
    /// How many games have been on the screen.
    pub(crate) games: u64,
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
        let variant = catalog::variant_of(&*game).map(|variant| variant.name.into());
        let mut app = Self {
            secret,
            games: 0,
            board: Board::new(name, &game.position())?,
            sitting: Sitting::new(game, key, Setup { seats, variant, ..Setup::default() }, now)?,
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
        self.sitting.tick(now);
        self.catch_up(now)?;
        let effects = self.run(command, now);
        self.catch_up(now)?;
        let effects = effects?;
        if self.games != game {
            return Ok(Motion::default());
        }
        Ok(Motion::between(&pieces, &self.board.scene.pieces, &effects))
    }

    /// Opens a file's game with this index, with a person in every seat. Its clocks wait for a move.
    ///
    /// # Errors
    ///
    /// What is wrong with the file or with that game.
    pub fn open(&mut self, file: File<'_>, index: usize, now: Duration) -> Result<()> {
        let (found, match_file) = file.game(index)?;
        let seats = vec![Seat::Person; found.game.player_count().into()];
        self.begin(found.game, Setup { seats, match_file, ..Setup::default() }, now)?;
        self.sitting.pause(now);
        self.remarks = found.warnings;
        self.catch_up(now)
    }

    /// The form for `wish`, with the very position that the next new game is dealt.
    ///
    /// # Errors
    ///
    /// If there is no such game or variant.
    pub fn preview(&self, wish: &Start) -> Result<Preview> {
        catalog::preview(wish, &self.next_key())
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
    pub fn download(&self, extension: &str) -> Result<Download> {
        files::download(self.sitting.game(), extension)
    }

    fn run(&mut self, command: Command, now: Duration) -> Result<Effects> {
        match command {
            Command::Click(cell) => return self.enter(now, |board| board.click(&cell)),
            Command::Drop(cell) => return self.enter(now, |board| board.drop_on(&cell)),
            Command::Choose(name) => return self.enter(now, |board| board.choose(&name)),
            Command::Type(text) => {
                let mv = self.typed_move(text);
                return self.enter(now, |_| Ok(Some(mv)));
            }
            Command::Answer(job, answer) => return self.take_answer(&job, answer, now),
            Command::PlayOn => self.play_on(now)?,
            Command::Pause => self.sitting.pause(now),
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
        let is_shown = self.earlier.is_some() || !self.sitting.game().is_over();
        self.sitting.job(self.board.hint == Hint::Wanted).or_else(|| {
            let game = self.sitting.game().name().into();
            let is_wanted = is_shown && self.board.verdict == Verdict::Wanted;
            is_wanted.then(|| Job::Solve { game, position: self.position() })
        })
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
        let board = Board::new(game.name(), &game.position())?;
        let players = Player::all(game.player_count()).zip(&seats);
        let mut people = players.filter(|&(_, &seat)| seat == Seat::Person).peekable();
        let flipped = people.peek().is_some() && people.all(|(player, _)| board.is_far(player));
        let is_drawn =
            |name: &str| catalog::variant(game.name(), name).is_some_and(|it| it.drawn.is_some());
        let variant = match catalog::variant_of(&*game) {
            Some(variant) if !start.variant.as_deref().is_some_and(is_drawn) => {
                Some(variant.name.into())
            }
            _ => start.variant,
        };
        self.begin(game, Setup { seats, variant, flipped, hurried, match_file: None }, now)
    }

    fn start_next_game(&mut self, now: Duration) -> Result<()> {
        let setup = self.sitting.setup.clone();
        let Some(text) = &setup.match_file else {
            return self.begin(GAMES.next_game(self.sitting.game())?, setup, now);
        };
        let game = self.sitting.game();
        let file = File { name: "", bytes: text.as_bytes(), likely_game: game.name(), variant: "" };
        self.open(file, game.earlier_games().len() + 1, now)?;
        self.sitting.setup.flipped = setup.flipped;
        Ok(())
    }

    /// The new game has dice of its own, so the rolls that were seen in the old one do not come again.
    fn play_on(&mut self, now: Duration) -> Result<()> {
        let ply = self.earlier.ok_or("this is the last position already")?;
        let setup = Setup { match_file: None, ..self.sitting.setup.clone() };
        self.begin(self.sitting.game().up_to(ply), setup, now)?;
        self.sitting.pause(now);
        Ok(())
    }

    /// The move whose label is `text` or has it as its first word, or else the text itself.
    fn typed_move(&self, text: String) -> String {
        let mut moves = self.sitting.game().legal_moves().into_iter();
        let is_meant = |mv: &String| {
            let label = self.board.label(mv);
            label != *mv && (label == text.trim() || label.split(' ').next() == Some(text.trim()))
        };
        moves.find(is_meant).unwrap_or(text)
    }

    /// The board, if a person may move on it now.
    fn open_board(&mut self) -> Result<&mut Board> {
        let game = self.sitting.game();
        if self.earlier.is_some() {
            return Err(
                "this is an earlier position: play on from here, or go to the last move".into()
            );
        }
        if game.is_over() {
            return Err("the game is over".into());
        }
        if !self.sitting.is_persons_turn() {
            return Err(format!("it is {}'s turn", self.sitting.name(game.turn().player())).into());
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
    fn take_answer(&mut self, to: &str, answer: Answer, now: Duration) -> Result<Effects> {
        let Some(job) = self.job() else { return Ok(Effects::new()) };
        if serde_json::to_string(&job)? != to {
            return Ok(Effects::new());
        }
        let (job, action) = match (job, answer) {
            (Job::Act(decision), Answer::Act(action)) => (decision, action),
            (Job::Solve { .. }, Answer::Verdict(text)) => {
                self.board.verdict = text.map_or(Verdict::None, Verdict::Given);
                return Ok(Effects::new());
            }
            _ => return Err("the answer does not fit its job".into()),
        };
        if job.task == Task::Hint {
            self.board.hint = action.played().cloned().map_or(Hint::None, Hint::Given);
            return Ok(Effects::new());
        }
        if matches!(action, Action::DeclineDraw | Action::DeclineResignation) {
            self.remarks.push(format!("{} declines", self.sitting.name(job.player)));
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
