//! Crowded test positions.

#![allow(dead_code, unreachable_pub)]

use ludo_rules::Setup;
use ludo_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The spot with this progress, or the yard for a negative one.
pub fn spot(progress: i32) -> Spot {
    u8::try_from(progress).map_or(Spot::YARD, |progress| Spot::new(progress).unwrap())
}

/// Every board with every set of options that fits it, for two to four players.
pub fn all_rules() -> Vec<Rules> {
    let subset =
        |bits: usize| (0..8).filter(move |n| (bits >> n) & 1 == 1).map(|n| HouseRule::ALL[n]);
    let of = |board| (0..256).filter_map(move |bits| Rules::from_options(board, subset(bits)).ok());
    let seated = |rules: Rules| (2..=4).map(move |players| rules.with_players(players).unwrap());
    [Board::Aeroplane, Board::Cross, Board::Maedn]
        .into_iter()
        .flat_map(of)
        .flat_map(seated)
        .collect()
}

/// Pieces strewn at random, with many stacks and many near home, and a die to play.
pub fn scattered(rules: Rules, seed: u64) -> Position {
    let mut dice = Dice::new(seed);
    let mut setup = Setup::new(rules);
    let last = u32::from(rules.board().last_spot().progress().unwrap());
    for seat in rules.seats() {
        for index in 0..4 {
            let before = setup.spots[seat.index()];
            setup.spots[seat.index()][index] = match dice.below(8) {
                0 => Spot::YARD,
                1 => Spot::ENTRY,
                2 => spot((last - dice.below(7)) as i32),
                3 | 4 => before[index.saturating_sub(1)],
                _ => spot(dice.below(last) as i32),
            };
            if Position::from_setup(&setup).is_err() {
                setup.spots[seat.index()] = before;
            }
        }
    }
    setup.turn = rules.seat(dice.lot(rules.player_count())).unwrap();
    setup.die = Some(dice.die());
    if setup.die == Some(6) && rules.has(HouseRule::ThreeSixes) {
        setup.sixes = 1 + dice.below(3) as u8;
    }
    Position::from_setup(&setup).unwrap()
}

pub fn positions() -> impl Strategy<Value = Position> {
    let rules = all_rules();
    // Choosing the board first keeps `maedn`, which has no options, from being crowded out.
    let of = move |board| rules.iter().copied().filter(|r| r.board() == board).collect::<Vec<_>>();
    let boards = [Board::Aeroplane, Board::Cross, Board::Maedn].map(of).map(prop::sample::select);
    let rules = prop::strategy::Union::new(boards);
    (rules, any::<u64>()).prop_map(|(rules, seed)| scattered(rules, seed))
}

pub fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
