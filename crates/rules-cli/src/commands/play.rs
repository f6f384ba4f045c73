//! `rules play`.

use std::fmt::Display;
use std::io::{self, IsTerminal, StdinLock, Write};
use std::path::Path;

use rules_core::input::{LineError, Lines};
use rules_core::{Action, Dice, Game, Player, Turn};

use super::show::terminal_view;
use super::{describe, saved};
use crate::args::{Play, Seat};
use crate::bot;
use crate::failure::{Context, Failure, Result};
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
  save FILE    save the game, to go on with it by `resume FILE` or --resume
  resume FILE  go on with a saved game
  quit         leave";

struct Table<'a, P: CliGame> {
    game: Game<P>,
    options: &'a Play,
    dice: Dice,
    /// The bots' own generator, so that a hint does not change the rolls.
    whims: Dice,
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
    let game = options.resume.as_deref().map_or_else(|| Ok(Game::new(start)), saved::load)?;
    let (seats, players) = (options.seats.len(), game.position().player_count());
    if seats > players.into() {
        return Err(Failure::Usage(format!("--seats names {seats} players, but {players} play")));
    }
    let dice = options.seed.map_or_else(|| Dice::from_seed(rand::random()), Dice::new);
    let (whims, input) = (dice.stream(1), Lines::new(io::stdin().lock()));
    Table { game, options, dice, whims, input, flipped: false, stale: true }.run()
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
            let seats: Vec<String> = Player::all(self.game.position().player_count())
                .map(|p| {
                    format!("{}: {}", self.name(p), format!("{:?}", self.seat(p)).to_lowercase())
                })
                .collect();
            say(format_args!("{}. Type `help` for the commands.", seats.join(", ")))?;
        }
        loop {
            let unwatched = self.playing().iter().all(|&player| self.seat(player) != Seat::Human);
            let cut = unwatched && self.game.plies() >= self.options.max_plies;
            let goes_on = match self.game.turn() {
                _ if self.game.is_over() || cut => self.conclude(has_person)?,
                Turn::Roll(player) => self.roll(player).map(|()| true)?,
                Turn::Move(player) if self.is_choice(self.game.position()) => {
                    self.draw_if_stale()?;
                    self.obey(&format!("{} to move", self.name(player)))?
                }
                Turn::Move(player) => self.move_for(player).map(|()| true)?,
            };
            if !goes_on {
                return Ok(());
            }
        }
    }

    /// Whether a person has something to decide here. A forced pass is played without asking.
    fn is_choice(&self, position: &P) -> bool {
        let must_pass =
            matches!(position.legal_moves()[..], [mv] if position.move_text(mv) == "pass");
        matches!(position.turn(), Turn::Move(player) if self.seat(player) == Seat::Human)
            && !must_pass
    }

    fn conclude(&mut self, has_person: bool) -> Result<bool> {
        if self.stale {
            self.draw_if_stale()?;
            say(match self.game.outcome() {
                Some(outcome) => describe(self.game.position(), &outcome),
                None => format!("Stopped without a result after {} plies", self.game.plies()),
            })?;
        }
        Ok(has_person && self.obey("Game over: undo, save FILE or quit")?)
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
        self.seat(player) == Seat::Bot && self.game.position().evaluate(player) > 0
    }

    fn move_for(&mut self, player: Player) -> Result<()> {
        self.stale = true;
        let is_person = self.seat(player) == Seat::Human;
        if self.game.claimable_draw().is_some() && !is_person && !self.stands_better(player) {
            return self.game.act(player, Action::ClaimDraw).at("cannot claim");
        }
        let position = self.game.position();
        let mv = match self.seat(player) {
            Seat::Bot => bot::choose(&self.game, self.options.level, &mut self.whims),
            _ => position.random_move(&mut self.whims, &mut P::Moves::default()),
        };
        let mv = mv.ok_or("there is no legal move").at(self.name(player))?;
        say(format_args!("{} plays {}", self.name(player), position.move_text(mv)))?;
        self.game.play(mv).at(self.name(player))
    }

    /// The next line typed, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        write!(io::stdout(), "{prompt}> ").and_then(|()| io::stdout().flush())?;
        let line = match self.input.next() {
            Some(Err(LineError::Io(error))) => return Err(error).at("standard input"),
            Some(Err(error)) => return say(error).map(|()| Some(String::new())),
            Some(Ok(line)) => line.trim().to_string(),
            None => return say("").map(|()| None),
        };
        if !io::stdin().is_terminal() {
            say(&line)?;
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
            ("save", path) => saved::save(&self.game, Path::new(path))
                .and_then(|()| say(format_args!("Saved to {path}"))),
            ("resume", path) => saved::load(Path::new(path)).map(|game| {
                (self.game, self.stale) = (game, true);
            }),
            _ => self.play_text(&line),
        };
        match done {
            Err(Failure::Input(why)) => say(why).map(|()| true),
            other => other.map(|()| true),
        }
    }

    fn legal_texts(&self) -> Vec<String> {
        self.game.legal_moves().iter().map(|&mv| self.game.position().move_text(mv)).collect()
    }

    fn act(&mut self, player: Player, action: Action<P::Move>) -> Result<()> {
        let waiting = (self.game.turn(), self.game.plies());
        self.game.act(player, action).at("Refused")?;
        self.stale |= self.game.is_over() || waiting != (self.game.turn(), self.game.plies());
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
        let mv = bot::choose(&self.game, self.options.level, &mut self.whims);
        let mv = mv.ok_or("the game is over").at("Refused")?;
        say(format_args!("Try {}", self.game.position().move_text(mv)))
    }

    fn undo(&mut self) -> Result<()> {
        let back = self.game.moves().rev().position(|(before, _)| self.is_choice(before));
        let conceded = self.game.events().next_back().is_some_and(|(_, e)| e.played().is_none());
        if self.game.is_over() && conceded {
            while self.game.events().next_back().is_some_and(|(_, e)| e.played().is_none()) {
                self.game.undo_event();
            }
        } else {
            for _ in 0..=back.ok_or("you have made no move").at("Refused")? {
                self.game.undo();
            }
        }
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
            if self.game.draw_offers().any(|player| player == rival) {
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
        let level = level.parse().map_err(|_| "a level is 1, 2 or 3").at("Refused")?;
        self.act(me, Action::OfferResignation(level))?;
        let points = self.game.resignation_offer().map_or(0, |offer| offer.points);
        let rival = me.next(self.game.position().player_count());
        let enough = i64::from(points) * bot::POINT >= self.game.position().evaluate(rival);
        let yes = self.agrees(rival, &format!("do you accept a win worth {points}?"), enough)?;
        self.act(rival, if yes { Action::AcceptResignation } else { Action::DeclineResignation })
    }
}
