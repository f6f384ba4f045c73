//! The conformance kit passes a sound game, and each of its checks catches a broken one.
#![cfg(feature = "testing")]

#[path = "common/race.rs"]
mod race;

use race::{Bug, Race, Sound};
use rules_core::testing::{Check, check_notation, check_rules, random_positions};

#[test]
fn sound_game_passes() {
    for players in 2..=4 {
        check_notation(random_positions(&Race::<0>::new(players), 1).take(500)).unwrap();
        check_rules(random_positions(&Sound(Race::new(players)), 1).take(500)).unwrap();
    }
}

#[test]
fn each_check_can_fail() {
    macro_rules! caught {
        ($($bug:ident => $check:ident,)*) => {$(
            let start = Race::<{ Bug::$bug as u8 + 1 }>::new(2);
            let violation = check_notation(random_positions(&start, 1).take(500)).unwrap_err();
            assert_eq!(violation.check, Check::$check, "{violation}");
        )*};
    }
    caught! {
        Turn => Players,
        KeepsOldMoves => Generate,
        Duplicate => NoDuplicates,
        Count => Count,
        AcceptsAll => Legality,
        RefusesAll => Legality,
        NoOutcome => Outcome,
        ZeroWeight => Weights,
        RandomMove => RandomMove,
        Key => Key,
        PositionText => PositionText,
        MoveText => MoveText,
    }
}
