//! `rules play`.

use std::fmt::Display;
use std::io::{self, IsTerminal, StdinLock, Write};
use std::path::Path;

use rules_core::input::{LineError, Lines};
use rules_core::support::counted;
use rules_core::{Action, Dice, Game, Player, Turn};

use super::saved;
use super::shared::describe;
use super::show::terminal_view;
use crate::args::{Play, Seat};
use crate::bot;
use crate::failure::{Context, Failure, Result, count_plies, printable};
use crate::files;
use crate::games::CliGame;

const HELP: &str = "\
Type a move, or one of:
  moves        list the legal moves
  hint         ask the bot for a move
  undo         take back your last move
  draw         offer a draw, accept one, or claim one that the rules allow
  resign       give up; in backgammon, `resign 1`, `2` or `3` offers
               a single game, a gammon or a backgammon
  board        draw the board again
  flip         look from the other side
  history      list the moves so far
  save FILE    save the game, to continue it with `resume FILE` or --resume
  resume FILE  continue a saved game
  quit         leave";

struct Table<'a, P: CliGame> {
    game: Game<P>,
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

pub(super) fn run<P: CliGame>(start: P, options: &Play) -> Result<()> {
    let game = match &options.resume {
        Some(path) => saved::load(path)?,
        None => Game::new(start),
    };
    let seats = options.seats.len();
    let players = game.position().player_count();
    if seats > players.into() {
        return Err(Failure::Usage(format!(
            "--seats names {seats} players, but the game has {players}"
        )));
    }
    let dice = options.seed.map_or_else(|| Dice::from_seed(rand::random()), Dice::new);
    let bot_dice = dice.stream(1);
    let input = Lines::new(io::stdin().lock());
    Table { game, options, dice, bot_dice, input, flipped: false, stale: true }.run()
}

impl<P: CliGame> Table<'_, P> {
    fn seat(&self, player: Player) -> Seat {
        self.options.seats.get(player.index()).copied().unwrap_or(Seat::Bot)
    }

    fn name(&self, player: Player) -> String {
        self.game.position().player_name(player)
    }

    fn playing(&self) -> Vec<Player> {
        let position = self.game.position();
        Player::all(position.player_count()).filter(|&p| position.place(p).is_none()).collect()
    }

    fn run(mut self) -> Result<()> {
        let has_person = self.options.seats.contains(&Seat::Human);
        if has_person {
            let introduce = |player| {
                let seat = format!("{:?}", self.seat(player)).to_lowercase();
                format!("{}: {seat}", self.name(player))
            };
            let seats: Vec<String> =
                Player::all(self.game.position().player_count()).map(introduce).collect();
            say(format_args!("{}. Type `help` for the commands.", seats.join(", ")))?;
        }
        loop {
            let unwatched = self.playing().iter().all(|&player| self.seat(player) != Seat::Human);
            let cut = unwatched && self.game.plies() >= self.options.max_plies;
            let player = self.game.turn().player();
            let mut goes_on = true;
            if self.game.is_over() || cut {
                goes_on = self.conclude(has_person)?;
            } else if self.game.turn().is_roll() {
                self.roll(player)?;
            } else if self.is_choice(self.game.position()) {
                self.draw_if_stale()?;
                goes_on = self.obey(&format!("{} to move", self.name(player)))?;
            } else {
                self.move_for(player)?;
            }
            if !goes_on {
                return Ok(());
            }
        }
    }

    /// Whether a person has something to decide here. A forced pass is played without asking.
    fn is_choice(&self, position: &P) -> bool {
        let must_pass = matches!(position.legal_moves()[..], [mv] if position.is_pass(mv));
        matches!(position.turn(), Turn::Move(player) if self.seat(player) == Seat::Human)
            && !must_pass
    }

    /// Shows the result, and lets a person undo or save. Returns whether to go on.
    fn conclude(&mut self, has_person: bool) -> Result<bool> {
        if self.stale {
            self.draw_if_stale()?;
            say(match self.game.outcome() {
                Some(outcome) => describe(self.game.position(), &outcome),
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
        let cells = self.game.moves().rev().take(8).map(|(before, mv)| before.move_cells(mv));
        view.last_move = cells.into_iter().find(|cells| !cells.is_empty()).unwrap_or_default();
        say(format_args!("\n{}", self.game.position().diagram(&view)))
    }

    fn roll(&mut self, player: Player) -> Result<()> {
        let before = self.game.position().clone();
        let roll = self.game.roll(&mut self.dice).at("cannot roll")?;
        self.stale = true;
        // An opening roll decides whose turn it is.
        let next = self.game.turn();
        let roller = if next.is_roll() { player } else { next.player() };
        say(format_args!("{} rolls {}", self.name(roller), before.move_text(roll)))
    }

    fn stands_better(&self, player: Player) -> bool {
        self.seat(player) == Seat::Bot && bot::evaluate(self.game.position(), player) > 0
    }

    fn move_for(&mut self, player: Player) -> Result<()> {
        self.stale = true;
        let is_person = self.seat(player) == Seat::Human;
        if self.game.claimable_draw().is_some() && !is_person && !self.stands_better(player) {
            return self.game.act(player, Action::ClaimDraw).at("cannot claim");
        }
        let position = self.game.position();
        let mv = match self.seat(player) {
            Seat::Bot => bot::choose(&self.game, self.options.level, &mut self.bot_dice),
            _ => position.random_move(&mut self.bot_dice, &mut P::Moves::default()),
        };
        let mv = mv.ok_or("there is no legal move").at(self.name(player))?;
        say(format_args!("{} plays {}", self.name(player), position.move_text(mv)))?;
        self.game.play(mv).at(self.name(player))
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
            ("moves", "") => say_wrapped(&self.legal_texts()),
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
        saved::save(&self.game, Path::new(path))?;
        say(format_args!("Saved to {}", printable(path)))
    }

    fn resume(&mut self, path: &str) -> Result<()> {
        let path = Path::new(path);
        if files::is_standard_input(path) {
            return Err("the commands come from standard input, so name a file").at("Refused");
        }
        self.game = saved::load(path)?;
        self.stale = true;
        Ok(())
    }

    fn legal_texts(&self) -> Vec<String> {
        rules_core::AnyGame::legal_moves(&self.game)
    }

    fn act(&mut self, player: Player, action: Action<P::Move>) -> Result<()> {
        let waiting = (self.game.turn(), self.game.plies());
        self.game.act(player, action).at("Refused")?;
        if self.game.is_over() || waiting != (self.game.turn(), self.game.plies()) {
            self.stale = true;
        }
        Ok(())
    }

    fn play_text(&mut self, text: &str) -> Result<()> {
        let mv = self.game.position().parse_move(text).map_err(|why| {
            let example = self.legal_texts().first().map(|mv| format!(", such as `{mv}`"));
            format!("{why}\n`moves` lists the legal moves{}.", example.unwrap_or_default())
        });
        self.act(self.game.turn().player(), Action::Move(mv.at("Refused")?))
    }

    fn hint(&mut self) -> Result<()> {
        let mv = bot::choose(&self.game, self.options.level, &mut self.bot_dice);
        let mv = mv.ok_or("the game is over").at("Refused")?;
        say(format_args!("Try {}", self.game.position().move_text(mv)))
    }

    fn undo(&mut self) -> Result<()> {
        let last_is_no_move = |game: &Game<P>| {
            game.events().next_back().is_some_and(|(_, event)| event.played().is_none())
        };
        let mut game = self.game.clone();
        let ended_without_a_move = game.is_over() && last_is_no_move(&game);
        while ended_without_a_move && last_is_no_move(&game) {
            game.undo_event();
        }
        // A bot that has claimed a draw would only claim it again.
        if !ended_without_a_move || !self.is_choice(game.position()) {
            let since_choice = game.moves().rev().position(|(before, _)| self.is_choice(before));
            for _ in 0..=since_choice.ok_or("you have made no move").at("Refused")? {
                game.undo();
            }
        }
        self.game = game;
        self.stale = true;
        Ok(())
    }

    /// Whether `player` says yes: a person is asked, and a bot gives `bot_answer`.
    fn agrees(&mut self, player: Player, question: &str, bot_answer: bool) -> Result<bool> {
        let yes = match self.seat(player) {
            Seat::Human => self
                .ask(&format!("{}, {question} (yes/no)", self.name(player)))?
                .is_some_and(|answer| answer.starts_with(['y', 'Y'])),
            _ => bot_answer,
        };
        say(format_args!("{} {}", self.name(player), if yes { "accepts" } else { "declines" }))?;
        Ok(yes)
    }

    fn offer_draw(&mut self) -> Result<()> {
        let me = self.game.turn().player();
        if self.game.claimable_draw().is_some() {
            return self.act(me, Action::ClaimDraw);
        }
        self.act(me, Action::OfferDraw)?;
        for rival in self.playing().into_iter().filter(|&rival| rival != me) {
            // A resumed game may hold offers, which this one has joined.
            if self.game.is_over() || self.game.draw_offers().any(|player| player == rival) {
                continue;
            }
            if !self.agrees(rival, "do you accept a draw?", !self.stands_better(rival))? {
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
        let rival = me.next(self.game.position().player_count());
        let enough =
            i64::from(points) * rules_search::POINT >= bot::evaluate(self.game.position(), rival);
        let question = format!("do you accept a win worth {}?", counted(points, "point"));
        let yes = self.agrees(rival, &question, enough)?;
        self.act(rival, if yes { Action::AcceptResignation } else { Action::DeclineResignation })
    }
}
