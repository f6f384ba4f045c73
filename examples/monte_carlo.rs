//! One Monte Carlo tree search for every game, with dice or without and for any number of players.
//! It shows what it thinks of the first move in tic-tac-toe, and plays random rivals there and in
//! three-player ludo.

use std::error::Error;

use rules_core::prelude::*;
use rules_search::{Arena, History, MonteCarlo, Playouts, RandomBot};

fn contest<P: Notation>(start: P, games: u32) -> Result<(), Box<dyn Error>> {
    let players = start.player_count();
    let mut bot = MonteCarlo::new(Playouts::default(), 100);
    let score = Arena::new(start, 1).play(games, &mut bot, &mut RandomBot)?;
    println!("{}, {players} players: the search scores {score}", P::NAME);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = tictactoe_rules::Position::default();
    let mut search = MonteCarlo::new(Playouts::default(), 5_000);
    let visits = search.analyze(&start, &History::new(), &mut Dice::new(1)).ok_or("no move")?;
    for candidate in visits.candidates {
        let text = start.move_text(candidate.mv);
        println!("{text}: {:4} visits, value {:+.2}", candidate.visits, candidate.value);
    }

    contest(start, 100)?;
    contest(ludo_rules::Position::new(ludo_rules::Rules::default().with_players(3)?), 6)
}
