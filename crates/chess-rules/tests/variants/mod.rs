//! The variants of Lichess.

#![cfg(feature = "variants")]

mod files;
mod material;
mod naive;
mod properties;
mod queries;
mod rules;
mod text;

use chess_rules::variant::prelude::*;

fn at(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn after(start: Position, moves: &str) -> Position {
    moves.split(' ').fold(start, |position, text| {
        let mv = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        position.play(mv).unwrap()
    })
}
