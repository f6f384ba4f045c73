//! What the test files share.

#![allow(dead_code, unreachable_pub)]

use chess_rules::prelude::*;
use chess_rules::{File, Rank, Setup};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::Reason;
use rules_core::testing::random_positions;

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
pub const PROMOTES: &str = "3r3k/2P5/8/8/8/8/8/K7 w - - 0 1";

pub fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

pub fn play(game: &mut Game<Position>, moves: &str) {
    for text in moves.split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
}

pub fn reason(game: &Game<Position>) -> Option<Reason<Ending>> {
    game.outcome().map(|outcome| *outcome.reason())
}

/// Scattered men, kings that are often at home with their rooks, and often a pawn that has just
/// passed an enemy pawn.
fn scattered(dice: &mut Dice) -> Option<Position> {
    let mut setup = Setup::default();
    let anywhere = |dice: &mut Dice| Square::new(dice.below(64) as u8).unwrap();
    let file = |dice: &mut Dice| File::ALL[dice.below(8) as usize];
    for _ in 0..dice.below(28) {
        let square = anywhere(dice);
        let role = Role::ALL[dice.below(7).saturating_sub(2) as usize];
        if role != Role::Pawn || !matches!(square.rank(), Rank::First | Rank::Eighth) {
            setup.set(square, Some(Piece::new(Side::ALL[dice.below(2) as usize], role)));
        }
    }
    let passer = Square::at(file(dice), Rank::Fifth);
    if dice.below(2) == 0 {
        setup.set(passer, Some(Piece::new(Side::Black, Role::Pawn)));
        setup.set(
            passer.offset([-1, 1][dice.below(2) as usize], 0)?,
            Some(Piece::new(Side::White, Role::Pawn)),
        );
        setup.en_passant = passer.offset(0, 1);
    }
    for side in Side::ALL {
        let home = |dice: &mut Dice| Square::at(file(dice), side.back_rank());
        for _ in 0..dice.below(3) {
            setup.set(home(dice), Some(Piece::new(side, Role::Rook)));
        }
        let king = if dice.below(2) == 0 { home(dice) } else { anywhere(dice) };
        setup.set(king, Some(Piece::new(side, Role::King)));
    }
    setup.castling_rooks = Bitboard::FULL;
    let position = Position::from_setup(&setup.repaired()).ok()?;
    Some(if dice.below(2) == 0 { position } else { position.mirror() })
}

pub fn positions() -> impl Strategy<Value = Position> {
    (any::<u64>(), 0..120_usize).prop_map(|(seed, plies)| {
        let mut dice = Dice::new(seed);
        let (start, plies) = match seed % 4 {
            0 => (Position::chess960_by_lot(&mut dice), plies),
            _ => (
                std::iter::repeat_with(|| scattered(&mut dice)).flatten().next().unwrap(),
                plies / 80,
            ),
        };
        random_positions(&start, seed).nth(plies).unwrap()
    })
}

pub fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<Move> = moves.into_iter().collect();
    moves.sort();
    moves
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
