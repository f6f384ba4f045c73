//! The conformance kit passes a sound game, and each of its checks catches a broken one.
#![cfg(feature = "testing")]

use crate::common::race::{Bug, Race, Sound};
use crate::common::sums::{Fault, Sums};
use rules_core::testing::{Check, check_diagram, check_notation, check_rules, random_positions};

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
        ($players:literal: $($bug:ident => $check:ident,)*) => {$(
            let start = Race::<{ Bug::$bug as u8 + 1 }>::new($players);
            let violation = check_notation(random_positions(&start, 1).take(500)).unwrap_err();
            assert_eq!(violation.check, Check::$check, "{violation}");
        )*};
    }
    caught! {
        2:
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
    caught! {
        3:
        LeaverWins => Leaving,
        LeavesTwice => Leaving,
        TextAfterLeaving => Save,
    }
}

#[test]
fn keys_and_hashes_that_depend_on_the_way_there_are_caught() {
    let check = |fault| check_rules(random_positions(&Sums::new(fault), 1).take(100));
    assert_eq!(check(None), Ok(()));
    for fault in [Fault::HashHasLastMove, Fault::KeyHasLastMove, Fault::KeyHasCounter] {
        assert_eq!(check(Some(fault)).unwrap_err().check, Check::Key, "{fault:?}");
    }
}

#[test]
fn faulty_diagrams_are_caught() {
    let check = |fault| check_diagram(random_positions(&Sums::new(fault), 1).take(100));
    assert_eq!(check(None), Ok(()));
    for fault in [Fault::NoLineFeed, Fault::AlwaysColored, Fault::CellOffBoard] {
        assert_eq!(check(Some(fault)).unwrap_err().check, Check::Diagram, "{fault:?}");
    }
}
