//! What the test files share.

use backgammon_rules::prelude::*;
use backgammon_rules::{Phase, Setup};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::testing::{Sampler, strategies};

pub(crate) const START: &str = "-b----E-C---eE---c-e----B-";

/// A money position from a board and the XGID fields from the cube to the dice.
pub(crate) fn money(board: &str, turn: &str) -> Position {
    at(&format!("{board}:{turn}:0:0:0:0:10"))
}

/// X to play `dice` with a centred cube.
pub(crate) fn rolled(board: &str, dice: &str) -> Position {
    money(board, &format!("0:0:1:{dice}"))
}

pub(crate) fn at(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub(crate) fn play(position: Position, moves: &[&str]) -> Position {
    moves.iter().fold(position, |position, text| {
        let mv = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        position.play(mv).unwrap()
    })
}

pub(crate) fn refusal(position: Position, text: &str) -> String {
    position.parse_move(text).unwrap_err().to_string()
}

/// The legal moves as text, sorted.
pub(crate) fn texts(position: Position) -> Vec<String> {
    let mut texts: Vec<_> = position.legal_moves().iter().map(|&m| position.move_text(m)).collect();
    texts.sort();
    texts
}

pub(crate) fn point(number: u8) -> Point {
    Point::new(number).unwrap()
}

/// A random game that seldom doubles, so that it lasts.
pub(crate) fn random_game(start: Position, dice: &mut Dice) -> Game<Position> {
    let mut game = Game::new(start);
    let mut scratch = Default::default();
    while !game.is_over() {
        let mv = match game.position().playout_move() {
            Some(_) => game.legal_moves()[dice.below(game.legal_moves().len() as u32) as usize],
            None => game.position().random_move(dice, &mut scratch).unwrap(),
        };
        let is_rash = mv == Move::Double && dice.below(12) > 0;
        game.play(if is_rash { Move::NoDouble } else { mv }).unwrap();
    }
    game
}

/// The mover's checkers are positive. Index 25 is the mover's bar and 0 the opponent's.
pub(crate) type Points = [i8; 26];

/// The boards of unfinished games with fifteen checkers a side.
pub(crate) fn boards() -> impl Strategy<Value = Points> {
    let positions = strategies::positions(Sampler::new().with_start(Position::default()));
    let boards = positions.prop_map(|position| position.board());
    boards.prop_filter("the game is over", |board| !board.is_over()).prop_map(|b| b.to_points())
}

pub(crate) fn position(points: Points, side: Side, roll: Roll) -> Position {
    let mut setup = Setup::default();
    let mirrored = std::array::from_fn(|at| -points[25 - at]);
    setup.points = if side == Side::X { points } else { mirrored };
    setup.on_roll = side;
    setup.phase = Phase::Playing(roll);
    Position::from_setup(&setup).unwrap()
}

pub(crate) fn rolls() -> impl Strategy<Value = Roll> {
    prop::sample::select(&Roll::ALL[..])
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// The choice that takes a checker of X's from one point to another.
pub(crate) fn step(from: u8, to: u8) -> Choice<backgammon_rules::Cell> {
    Choice::step(cell(from), cell(to))
}

pub(crate) fn cell(number: u8) -> backgammon_rules::Cell {
    backgammon_rules::Cell::new(Side::X, point(number))
}
