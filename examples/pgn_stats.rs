//! Statistics over a PGN file of any size: how each first move scores, and how often men are taken.
//!
//! Argument: the file. Without it, a few sample games are read.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use chess_rules::pgn::{Ply, Reader, Score, Visitor};
use chess_rules::prelude::*;

/// Watches one game's main line. No tree is built, which is what makes this fast.
#[derive(Default)]
struct Watcher {
    opening: Option<String>,
    captures: u64,
    variations: u32,
}

impl Visitor<Position> for Watcher {
    fn ply(&mut self, before: &Position, ply: Ply<Move>, _: &Position) {
        if self.variations == 0
            && let Ply::Move(mv) = ply
        {
            self.opening.get_or_insert_with(|| before.move_text(mv));
            self.captures += u64::from(before.captured(mv).is_some());
        }
    }

    fn begin_variation(&mut self) {
        self.variations += 1;
    }

    fn end_variation(&mut self) {
        self.variations -= 1;
    }
}

fn main() -> std::io::Result<()> {
    let input: Box<dyn Read> = match std::env::args_os().nth(1) {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(include_str!("data/games.pgn").as_bytes()),
    };
    let mut reader = Reader::new(input);
    let mut openings: BTreeMap<String, [u64; 3]> = BTreeMap::new();
    let mut plies = 0;
    let mut captures = 0;
    loop {
        let mut watcher = Watcher::default();
        match reader.visit_game(&mut watcher) {
            None => break,
            Some(Err(fault)) => eprintln!("left out: {fault}"),
            Some(Ok(game)) => {
                let results = [Score::FirstWins, Score::Draw, Score::SecondWins];
                let result = results.iter().position(|&score| score == game.score);
                if let Some((opening, result)) = watcher.opening.zip(result) {
                    openings.entry(opening).or_default()[result] += 1;
                }
                plies += game.plies;
                captures += watcher.captures;
            }
        }
    }
    for (opening, [won, drawn, lost]) in openings {
        println!("1. {opening:<4} +{won} ={drawn} -{lost}");
    }
    println!("{captures} of {plies} plies are captures");
    Ok(())
}
