//! Whether a side can still mate, against chasolver. Only questions that both settle are timed.
//!
//! The positions are from seeded games. To race on others, name a file of FENs in `MATING_POSITIONS`.

use std::hint::black_box;

use chess_rules::CanMate;
use chess_rules::prelude::*;
use rules_core::testing::random_positions;

use crate::race::{Versus, contender};

/// That of the `rules` command.
const BUDGET: u32 = 1_000_000;

struct Question {
    ours: (Position, Side),
    theirs: (chess3::Board, chess3::Color),
}

impl Question {
    fn our_answer(&self) -> Option<bool> {
        match self.ours.0.can_mate(self.ours.1, BUDGET) {
            CanMate::Yes(_) => Some(true),
            CanMate::No => Some(false),
            CanMate::Unknown => None,
        }
    }

    fn their_answer(&self) -> Option<bool> {
        let answer = chasolver::winnability(&self.theirs.0, self.theirs.1)?;
        Some(matches!(answer, chasolver::Winnability::Winnable { .. }))
    }

    fn is_settled_by_both(&self) -> bool {
        let Some(ours) = self.our_answer() else { return false };
        let Some(theirs) = self.their_answer() else { return false };
        assert_eq!(ours, theirs, "the two disagree on {:?}", self.ours);
        true
    }
}

fn positions() -> Vec<Position> {
    let Some(path) = std::env::var_os("MATING_POSITIONS") else {
        return random_positions(&Position::default(), 1).step_by(97).take(100).collect();
    };
    let text = std::fs::read_to_string(path).expect("MATING_POSITIONS names a text file");
    text.lines().map(|fen| fen.parse().expect("each line is a FEN")).collect()
}

/// What the proof that a position is dead adds to a move in a `Game`.
fn race_games(versus: &Versus<'_>) {
    let mut dice = Dice::new(1);
    let mut random_line = || {
        let mut game = Game::<Position>::default();
        while !game.is_over() && game.plies() < 120 {
            let moves = game.legal_moves();
            game.play(moves[dice.below(moves.len() as u32) as usize]).expect("it is listed");
        }
        game.moves().map(|(_, mv)| mv).collect()
    };
    let lines: Vec<Vec<Move>> = (0..50).map(|_| random_line()).collect();
    let playing = |name, dead_positions| {
        let lines = &lines;
        let mut settings = Settings::default();
        settings.dead_positions = dead_positions;
        let play = move |line: &Vec<Move>| {
            let mut game = Game::with_settings(Position::default(), settings);
            line.iter().filter(|&&mv| game.play(mv).is_ok()).count() as u64
        };
        contender(name, move || lines.iter().map(play).sum())
    };
    versus.race("game", "moves", vec![playing("ours", true), playing("by material alone", false)]);
}

pub(crate) fn run(versus: &Versus<'_>) {
    race_games(versus);
    if !versus.wants("can-mate") {
        return;
    }
    let mut questions = Vec::new();
    for position in positions() {
        // The peer refuses some composed positions.
        let Ok(board) = position.to_string().parse() else { continue };
        for (side, color) in Side::ALL.into_iter().zip(chess3::ALL_COLORS) {
            questions.push(Question { ours: (position, side), theirs: (board, color) });
        }
    }
    questions.retain(Question::is_settled_by_both);
    let answering = |name, answer: fn(&Question) -> Option<bool>| {
        let questions = &questions;
        contender(name, move || {
            questions.iter().filter_map(|it| answer(black_box(it))).count() as u64
        })
    };
    let contenders = vec![
        answering("ours", Question::our_answer),
        answering("chasolver", Question::their_answer),
    ];
    versus.race("can-mate", "questions", contenders);
}
