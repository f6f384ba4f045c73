//! The conformance kit passes a valid game, and each of its checks catches a broken one.
#![cfg(feature = "testing")]

use crate::common::race::{Bug, Plain, Race};
use crate::common::sums::{Fault, Sums};
use rules_core::testing::{Check, check_diagram, check_notation, check_rules, random_positions};

#[test]
fn valid_game_passes() {
    for players in 2..=4 {
        check_notation(random_positions(&Race::<0>::new(players), 1).take(500)).unwrap();
        check_rules(random_positions(&Plain(Race::new(players)), 1).take(500)).unwrap();
    }
}

#[test]
fn each_broken_contract_is_named() {
    macro_rules! caught {
        ($players:literal: $($bug:ident => $check:ident $words:literal,)*) => {$(
            let start = Race::<{ Bug::$bug as u8 + 1 }>::new($players);
            let violation = check_notation(random_positions(&start, 1).take(500)).unwrap_err();
            assert_eq!(violation.check, Check::$check, "{violation}");
            let message = violation.to_string();
            assert!(message.contains($words) && message.contains("The contract: "), "{message}");
        )*};
    }
    caught! {
        2:
        Turn => Players "do not fit",
        GainsPlayer => Players "there are 3 players",
        KeepsOldMoves => Generate "does not clear `out`",
        ShuffledMoves => Generate "in the same order",
        Duplicate => NoDuplicates "listed twice",
        Count => Count "count_moves gives",
        HasMoves => Count "has_moves gives",
        Perft => Count "perft(0) gives",
        AcceptsAll => Legality "accepted but not listed by `check`",
        RefusesAll => Legality "listed but refused by `check`",
        CheckPanics => Legality "`check` panics",
        PlaysUnchecked => Legality "`play` of",
        NoOutcome => Outcome "no move and no outcome",
        MovesAfterWin => Outcome "after the game is won",
        ZeroWeight => Weights "has weight 0",
        WeightedMove => Weights "has weight 2",
        RandomMove => RandomMove "`random_move` chose",
        PlayoutMove => RandomMove "is not legal",
        PassAmongMoves => Turn "is called a pass",
        OpeningMove => Turn "no roll is due",
        CannotWin => CanWin "unable to win",
        Key => Key "another key",
        RepeatsAnything => Key "plays differently",
        PositionText => PositionText "reads as",
        MoveText => MoveText "reads as",
        ReadsIllegalMoves => MoveText "as the illegal",
        ReadingPanics => MoveText "`parse_move` panics",
        WritingPanics => MoveText "`move_text` panics",
        CapitalName => Names "`NAME` is `Race`",
        UnknownVariant => Names "does not know `sprint`",
    }
    caught! {
        3:
        LeaverWins => Leaving "the places",
        LeavesTwice => Leaving "can still leave",
        TextAfterLeaving => Save "loads as",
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
