//! `rules play`.

use std::fmt::Display;
use std::io::{self, IsTerminal, StdinLock, Write};
use std::path::Path;

use rules_core::input::{LineError, Lines};
use rules_core::support::counted;
use rules_core::{Action, AnyGame, Dice, Player, Settings, Turn};
use rules_games::{AnyPosition, Games, Value};

use super::saved;
use super::shared::{describe, dice};
use super::show::terminal_view;
use crate::args::{Play, Seat};
use crate::failure::{Context, Failure, Result, count_plies, printable};
use crate::files;

const HELP: &str = "\
Type a move, or one of:
  moves        list the legal moves
  hint         ask the bot for a move
  undo         take back your last move
  draw         offer a draw, accept one, or claim one that the rules allow;
               in checkers, also when neither side can force a win
  resign       give up; in backgammon, `resign 1`, `2` or `3` offers
               a single game, a gammon or a backgammon
  board        draw the board again
  flip         look from the other side
  history      list the moves so far
  save FILE    save the game, to continue it with `resume FILE` or --resume
  resume FILE  continue a saved game
  quit         leave";

struct Sitting<'a> {
    games: &'a Games,
    game: Box<dyn AnyGame>,
    options: &'a Play,
    dice: Dice,
    /// The bots' own generator, so that a hint does not change the rolls.
    bot_dice: Dice,
    input: Lines<StdinLock<'static>>,
    flipped: bool,
    /// Whether the board has changed since it was drawn.
    stale: bool,
}

fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// Prints items in lines that fit a terminal.
fn say_wrapped(items: &[String]) -> Result<()> {
    let mut line = String::new();
    for item in items {
        if !line.is_empty() && line.len() + item.len() > 76 {
            say(std::mem::take(&mut line).trim_end())?;
        }
        line += &format!("{item}, ");
    }
    say(if items.is_empty() { "There are none." } else { line.trim_end_matches(", ") })
}

pub(super) fn run(games: &Games, start: &AnyPosition, options: &Play) -> Result<()> {
    let game = match &options.resume {
        Some(path) => saved::load(games, path, start.game())?,
        None => start.start_game(Settings::default()),
    };
    let seats = options.seats.len();
    let players = game.player_count();
    if seats > players.into() {
        return Err(Failure::Usage(format!(
            "--seats names {seats} players, but the game has {players}"
        )));
    }
    let dice = dice(options.seed)?;
    let bot_dice = dice.stream(1);
    let input = Lines::new(io::stdin().lock());
    Sitting { games, game, options, dice, bot_dice, input, flipped: false, stale: true }.run()
}

impl Sitting<'_> {
    fn position(&self, game: &dyn AnyGame) -> AnyPosition {
        self.games.position_of(game).expect("the game was opened from these games")
    }

    /// The bot searches 500 positions at level 1, and eight times as many at each level above.
    fn nodes(&self) -> u64 {
        500 * 8_u64.pow(u32::from(self.options.level) - 1)
    }

    fn seat(&self, player: Player) -> Seat {
        self.options.seats.get(player.index()).copied().unwrap_or(Seat::Bot)
    }

    fn name(&self, player: Player) -> String {
        self.game.player_name(player)
    }

    fn playing(&self) -> Vec<Player> {
        let places = self.game.places();
        let players = Player::all(self.game.player_count());
        players.filter(|player| places[player.index()].is_none()).collect()
    }

    fn run(mut self) -> Result<()> {
        let has_person = self.options.seats.contains(&Seat::Human);
        if has_person {
            let introduce = |player| {
                let seat = format!("{:?}", self.seat(player)).to_lowercase();
                format!("{}: {seat}", self.name(player))
            };
            let seats: Vec<String> = Player::all(self.game.player_count()).map(introduce).collect();
            say(format_args!("{}. Type `help` for the commands.", seats.join(", ")))?;
        }
        loop {
            let unwatched = self.playing().iter().all(|&player| self.seat(player) != Seat::Human);
            let cut = unwatched && self.game.plies() >= self.options.max_plies;
            let player = self.game.turn().player();
            let mut goes_on = true;
            if self.game.is_over() || cut {
                goes_on = self.conclude(has_person)?;
            } else if self.has_only_bots() && self.rule_draw() {
                continue;
            } else if self.game.turn().is_roll() {
                self.roll(player)?;
            } else if self.is_choice(&*self.game) {
                let is_new = self.stale;
                self.draw_if_stale()?;
                if is_new && self.is_proved_draw() {
                    say("Neither side can force a win. Type `draw` to end the game as a tie.")?;
                }
                goes_on = self.obey(&format!("{} to move", self.name(player)))?;
            } else {
                self.move_for(player)?;
            }
            if !goes_on {
                return Ok(());
            }
        }
    }

    fn has_only_bots(&self) -> bool {
        self.options.seats.iter().all(|&seat| seat == Seat::Bot)
    }

    /// Only the rules of checkers tie a game that neither player can force a win in.
    fn is_proved_draw(&self) -> bool {
        let position = self.position(&*self.game);
        position.game() == "checkers"
            && position.is_solved_ending()
            && position.solve().is_ok_and(|solution| solution.value == Value::Draw)
    }

    /// Ends the game if it is a proved draw, and returns whether it did.
    fn rule_draw(&mut self) -> bool {
        let has_ended = self.is_proved_draw() && self.games.rule_draw(&mut *self.game);
        self.stale |= has_ended;
        has_ended
    }

    /// Whether a person has something to decide here. A forced pass is played without asking.
    fn is_choice(&self, game: &dyn AnyGame) -> bool {
        matches!(game.turn(), Turn::Move(player) if self.seat(player) == Seat::Human)
            && !self.position(game).must_pass()
    }

    /// Shows the result, and lets a person undo or save. Returns whether to go on.
    fn conclude(&mut self, has_person: bool) -> Result<bool> {
        if self.stale {
            self.draw_if_stale()?;
            say(match self.game.outcome() {
                Some(outcome) => describe(&self.position(&*self.game), &outcome),
                None => format!(
                    "Stopped without a result after {}",
                    count_plies(self.game.plies() as u64)
                ),
            })?;
        }
        if !has_person {
            return Ok(false);
        }
        self.obey("Game over: undo, save FILE or quit")
    }

    fn draw_if_stale(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.stale) {
            return Ok(());
        }
        let mut view = terminal_view();
        view.flipped = self.flipped;
        view.last_move = self.last_cells();
        let diagram = self.position(&*self.game).diagram(&view).at("cannot draw the board")?;
        say(format_args!("\n{diagram}"))
    }

    /// The cells of the last move that touched any, unless it was long ago.
    fn last_cells(&self) -> Vec<String> {
        const RECENT_PLIES: usize = 8;

        let mut game = self.game.clone();
        for _ in 0..RECENT_PLIES {
            let Some(mv) = game.undo() else { break };
            let cells = self.position(&*game).move_cells(&mv).unwrap_or_default();
            if !cells.is_empty() {
                return cells;
            }
        }
        Vec::new()
    }

    fn roll(&mut self, player: Player) -> Result<()> {
        let roll = self.game.roll(&mut self.dice).at("cannot roll")?;
        self.stale = true;
        // An opening roll decides whose turn it is.
        let next = self.game.turn();
        let roller = if next.is_roll() { player } else { next.player() };
        say(format_args!("{} rolls {roll}", self.name(roller)))
    }

    fn bot_action(&mut self, player: Player) -> Option<Action<String>> {
        self.games.bot_action(&*self.game, player, self.nodes(), &mut self.bot_dice)
    }

    fn move_for(&mut self, player: Player) -> Result<()> {
        self.stale = true;
        let action = match self.seat(player) {
            Seat::Bot => self.bot_action(player),
            Seat::Random if self.game.claimable_draw().is_some() => Some(Action::ClaimDraw),
            _ => self.position(&*self.game).random_move(&mut self.bot_dice).map(Action::Move),
        };
        let action = action.ok_or("there is no legal move").at(self.name(player))?;
        if let Action::Move(mv) = &action {
            say(format_args!("{} plays {mv}", self.name(player)))?;
        }
        self.game.act(player, action).at(self.name(player))
    }

    /// The next line typed, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(io::stdout(), "{prompt}> ")?;
        io::stdout().flush()?;
        let line = match self.input.next() {
            Some(Err(LineError::Io(error))) => return Err(error).at("standard input"),
            Some(Err(error)) => {
                say(error)?;
                return Ok(Some(String::new()));
            }
            Some(Ok(line)) => line.trim().to_string(),
            None => {
                say("")?;
                return Ok(None);
            }
        };
        if !io::stdin().is_terminal() {
            say(printable(&line))?;
        }
        Ok(Some(line))
    }

    /// Asks for one line and does what it says. Returns whether to go on.
    fn obey(&mut self, prompt: &str) -> Result<bool> {
        let Some(line) = self.ask(prompt)? else { return Ok(false) };
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let done = match (word.to_ascii_lowercase().as_str(), rest.trim()) {
            ("", _) => Ok(()),
            ("quit" | "exit" | "q", "") => return Ok(false),
            ("help" | "?", _) => say(HELP),
            ("moves", "") => say_wrapped(&self.game.legal_moves()),
            ("history", "") => say_wrapped(&self.game.history()),
            ("hint", "") => self.hint(),
            ("board" | "flip", "") => {
                self.flipped ^= word.eq_ignore_ascii_case("flip");
                self.stale = true;
                Ok(())
            }
            ("undo", "") => self.undo(),
            ("draw", "") => self.offer_draw(),
            ("resign", level) => self.resign(level),
            ("save" | "resume", "") => say(format_args!("Name the file: {word} game.json")),
            ("save", path) => self.save(path),
            ("resume", path) => self.resume(path),
            _ => self.play_text(&line),
        };
        match done {
            Err(Failure::Input(why)) => why.lines().map(printable).try_for_each(say)?,
            other => other?,
        }
        Ok(true)
    }

    fn save(&self, path: &str) -> Result<()> {
        saved::save(self.games, &*self.game, Path::new(path))?;
        say(format_args!("Saved to {}", printable(path)))
    }

    fn resume(&mut self, path: &str) -> Result<()> {
        let path = Path::new(path);
        if files::is_standard_input(path) {
            return Err("the commands come from standard input, so name a file").at("Refused");
        }
        self.game = saved::load(self.games, path, self.game.name())?;
        self.stale = true;
        Ok(())
    }

    fn act(&mut self, player: Player, action: Action<String>) -> Result<()> {
        let waiting = (self.game.turn(), self.game.plies());
        self.game.act(player, action).at("Refused")?;
        if self.game.is_over() || waiting != (self.game.turn(), self.game.plies()) {
            self.stale = true;
        }
        Ok(())
    }

    fn play_text(&mut self, text: &str) -> Result<()> {
        if let Err(why) = self.position(&*self.game).play(text) {
            let example = self.game.legal_moves().first().map(|mv| format!(", such as `{mv}`"));
            let advice = format!("`moves` lists the legal moves{}.", example.unwrap_or_default());
            return Err(format!("{why}\n{advice}")).at("Refused");
        }
        self.act(self.game.turn().player(), Action::Move(text.into()))
    }

    fn hint(&mut self) -> Result<()> {
        let mv = self.games.bot_move(&*self.game, self.nodes(), &mut self.bot_dice);
        say(format_args!("Try {}", mv.ok_or("the game is over").at("Refused")?))
    }

    fn undo(&mut self) -> Result<()> {
        let last_is_no_move =
            |game: &dyn AnyGame| game.events().last().is_some_and(|event| event.played().is_none());
        let mut game = self.game.clone();
        let ended_without_a_move = game.is_over() && last_is_no_move(&*game);
        while ended_without_a_move && last_is_no_move(&*game) {
            game.undo_event();
        }
        // A bot that has claimed a draw would only claim it again.
        let mut is_far_enough = ended_without_a_move && self.is_choice(&*game);
        while !is_far_enough {
            game.undo().ok_or("you have made no move").at("Refused")?;
            is_far_enough = self.is_choice(&*game);
        }
        self.game = game;
        self.stale = true;
        Ok(())
    }

    /// Whether `player` says yes to the offer. A person is asked, and a random player always does.
    fn agrees(&mut self, player: Player, question: &str) -> Result<bool> {
        let yes = match self.seat(player) {
            Seat::Human => self
                .ask(&format!("{}, {question} (yes/no)", self.name(player)))?
                .is_some_and(|answer| answer.starts_with(['y', 'Y'])),
            Seat::Bot => {
                matches!(
                    self.bot_action(player),
                    Some(Action::AcceptDraw | Action::AcceptResignation)
                )
            }
            Seat::Random => true,
        };
        say(format_args!("{} {}", self.name(player), if yes { "accepts" } else { "declines" }))?;
        Ok(yes)
    }

    fn offer_draw(&mut self) -> Result<()> {
        let me = self.game.turn().player();
        if self.game.claimable_draw().is_some() {
            return self.act(me, Action::ClaimDraw);
        }
        if self.rule_draw() {
            return Ok(());
        }
        self.act(me, Action::OfferDraw)?;
        for rival in self.playing().into_iter().filter(|&rival| rival != me) {
            // A resumed game may hold offers, which this one has joined.
            if self.game.is_over() || self.game.draw_offers().contains(&rival) {
                continue;
            }
            if !self.agrees(rival, "do you accept a draw?")? {
                return self.act(rival, Action::DeclineDraw);
            }
            self.act(rival, Action::AcceptDraw)?;
        }
        Ok(())
    }

    fn resign(&mut self, level: &str) -> Result<()> {
        let me = self.game.turn().player();
        if level.is_empty() {
            return self.act(me, Action::Resign);
        }
        let level = level
            .parse()
            .map_err(|_| "resign 1, 2 or 3: a single game, a gammon or a backgammon")
            .at("Refused")?;
        self.act(me, Action::OfferResignation(level))?;
        let points = self.game.resignation_offer().map_or(0, |offer| offer.points);
        let rival = me.next(self.game.player_count());
        let question = format!("do you accept a win worth {}?", counted(points, "point"));
        let yes = self.agrees(rival, &question)?;
        self.act(rival, if yes { Action::AcceptResignation } else { Action::DeclineResignation })
    }
}
