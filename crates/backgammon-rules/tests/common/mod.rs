//! What the test files share.

#![allow(dead_code, unreachable_pub)]

use backgammon_rules::prelude::*;

pub const START: &str = "-b----E-C---eE---c-e----B-";

/// A money position from a board and the XGID fields from the cube to the dice.
pub fn money(board: &str, turn: &str) -> Position {
    at(&format!("{board}:{turn}:0:0:0:0:10"))
}

/// X to play `dice` with a centred cube.
pub fn rolled(board: &str, dice: &str) -> Position {
    money(board, &format!("0:0:1:{dice}"))
}

pub fn at(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn play(position: Position, moves: &[&str]) -> Position {
    moves.iter().fold(position, |position, text| {
        let mv = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        position.play(mv).unwrap()
    })
}

pub fn refusal(position: Position, text: &str) -> String {
    position.parse_move(text).unwrap_err().to_string()
}

/// The legal moves as text, sorted.
pub fn texts(position: Position) -> Vec<String> {
    let mut texts: Vec<_> = position.legal_moves().iter().map(|&m| position.move_text(m)).collect();
    texts.sort();
    texts
}

pub fn point(number: u8) -> Point {
    Point::new(number).unwrap()
}

/// A random game that seldom doubles, so that it lasts.
pub fn random_game(start: Position, dice: &mut Dice) -> Game<Position> {
    let (mut game, mut scratch) = (Game::new(start), Default::default());
    while !game.is_over() {
        let mv = game.position().random_move(dice, &mut scratch).unwrap();
        let is_rash = mv == Move::Double && dice.below(12) > 0;
        game.play(if is_rash { Move::NoDouble } else { mv }).unwrap();
    }
    game
}
