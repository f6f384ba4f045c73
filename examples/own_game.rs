//! A game of your own: Pig, with a die and two players. It passes the conformance kit, `Game` can
//! host and save it, and one call gives it the whole `rules` command:
//!
//! ```sh
//! cargo run --example own_game -- play pig
//! cargo run --example own_game -- simulate pig --games 1000
//! ```
//!
//! A turn adds up rolls until the player holds, which banks them, or rolls a 1, which loses them.

use std::fmt;
use std::process::ExitCode;
use std::str::FromStr;

use rules_cli::rules_games::{Games, Parts};
use rules_core::Hosted;
use rules_core::prelude::*;
use rules_core::testing::{check_notation, random_positions};

const GOAL: u8 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Move {
    Pips(u8),
    Again,
    Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Pig {
    banked: [u8; 2],
    at_stake: u8,
    turn: Turn,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("that cannot be played now")]
    NotNow,
    #[error("a position is two scores, the stake, the player and `roll` or `move`")]
    Position,
}

impl GameState for Pig {
    type Move = Move;
    type Moves = Vec<Move>;
    type Illegal = Refusal;
    type Ending = &'static str;

    fn player_count(&self) -> u8 {
        2
    }

    fn turn(&self) -> Turn {
        self.turn
    }

    fn generate(&self, out: &mut Vec<Move>) {
        out.clear();
        if self.outcome().is_some() {
            return;
        }
        match self.turn {
            Turn::Roll(_) => out.extend((1..=6).map(Move::Pips)),
            Turn::Move(_) => out.extend([Move::Again, Move::Hold]),
        }
    }

    fn check(&self, mv: Move) -> Result<(), Refusal> {
        if self.legal_moves().contains(&mv) { Ok(()) } else { Err(Refusal::NotNow) }
    }

    fn play_unchecked(&self, mv: Move) -> Self {
        let mover = self.turn.player();
        let mut banked = self.banked;
        let (at_stake, turn) = match mv {
            Move::Pips(1) => (0, Turn::Roll(mover.next(2))),
            Move::Pips(pips) => (self.at_stake + pips, Turn::Move(mover)),
            Move::Again => (self.at_stake, Turn::Roll(mover)),
            Move::Hold => {
                banked[mover.index()] += self.at_stake;
                (0, Turn::Roll(mover.next(2)))
            }
        };
        Self { banked, at_stake, turn }
    }

    fn outcome(&self) -> Option<Outcome<&'static str>> {
        let mover = self.turn.player();
        let has_won = self.banked[mover.index()].saturating_add(self.at_stake) >= GOAL;
        if has_won { Some(Outcome::win(mover, "the goal is reached")) } else { None }
    }
}

impl fmt::Display for Pig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { banked: [first, second], at_stake, turn } = self;
        let phase = if turn.is_roll() { "roll" } else { "move" };
        write!(f, "{first} {second} {at_stake} {} {phase}", turn.player().index())
    }
}

impl FromStr for Pig {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let number = |word: &str| word.parse::<u8>().map_err(|_| Refusal::Position);
        let words: Vec<&str> = text.split_whitespace().collect();
        let [first, second, at_stake, player @ ("0" | "1"), phase @ ("roll" | "move")] = words[..]
        else {
            return Err(Refusal::Position);
        };
        let player = Player::new(number(player)?);
        let turn = if phase == "roll" { Turn::Roll(player) } else { Turn::Move(player) };
        Ok(Self { banked: [number(first)?, number(second)?], at_stake: number(at_stake)?, turn })
    }
}

impl Notation for Pig {
    const NAME: &'static str = "pig";

    type ParseMoveError = Refusal;

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        self.legal_moves().into_iter().find(|&mv| self.move_text(mv) == text).ok_or(Refusal::NotNow)
    }

    fn move_text(&self, mv: Move) -> String {
        match mv {
            Move::Pips(pips) => pips.to_string(),
            Move::Again => "again".into(),
            Move::Hold => "hold".into(),
        }
    }
}

impl Default for Pig {
    fn default() -> Self {
        Self { banked: [0, 0], at_stake: 0, turn: Turn::Roll(Player::FIRST) }
    }
}

impl Hosted for Pig {}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    if std::env::args_os().len() > 1 {
        return Ok(rules_cli::main(&Games::new().with(Parts::<Pig>::new())));
    }

    let start = Pig::default();
    check_notation(random_positions(&start, 1).take(5_000))?;
    println!("Pig passes the conformance kit");

    let mut game = Game::new(start);
    let mut dice = Dice::new(3);
    while !game.is_over() {
        match game.turn() {
            Turn::Roll(_) => {
                game.roll(&mut dice)?;
            }
            Turn::Move(player) => {
                let mv = if game.position().at_stake < 20 { Move::Again } else { Move::Hold };
                game.act(player, Action::Move(mv))?;
            }
        }
    }
    let loaded: Game<Pig> = serde_json::from_str(&serde_json::to_string(&game)?)?;
    println!("{} after {} plies", loaded.outcome().ok_or("unfinished")?, loaded.plies());
    Ok(ExitCode::SUCCESS)
}
