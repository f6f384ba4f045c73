//! Generators that are the library's own, less one kind of move.

use rules_core::Notation;
use rules_core::testing::{Reference, Trial, check_moves, check_play};

#[test]
fn a_ludo_generator_need_not_list_rolls_or_passes() {
    use ludo_rules::prelude::*;

    let generate = |text: &str, line: &[String], may_capture: bool| {
        let mut position: Position = text.parse().unwrap();
        for text in line {
            position = position.play(position.parse_move(text).unwrap()).unwrap();
        }
        assert!(!position.turn().is_roll());
        let captures = |mv| position.steps(mv).iter().any(|it| matches!(it, Step::Capture { .. }));
        let moves = position.legal_moves().into_iter();
        moves
            .filter(|&mv| !position.is_pass(mv) && (may_capture || !captures(mv)))
            .collect::<Vec<_>>()
    };
    let start = Position::default();
    assert_eq!(check_play(&start, |text, line| generate(text, line, true)), Ok(()));
    let fault = check_moves(&start, |text| generate(text, &[], false)).unwrap_err();
    assert!(!fault.missing.is_empty() && fault.moves.is_empty(), "{fault}");
}

#[test]
fn a_halma_generator_that_cuts_chains_short_is_found() {
    use halma_rules::prelude::*;

    let generate = |text: &str| {
        let position: Position = text.parse().unwrap();
        position.legal_moves().into_iter().filter(move |&mv| position.steps(mv).len() < 5)
    };
    let fault = check_moves(&Position::default(), generate).unwrap_err();
    assert!(fault.extra.is_empty() && fault.missing[0].split(':').count() > 5, "{fault}");
}

fn has_legal_suite<P: Reference>(start: &P) {
    for (mut position, moves) in start.suite() {
        for mv in moves {
            position = position.play(mv).unwrap_or_else(|why| panic!("{position}: {why}"));
        }
    }
    assert!(Trial::all(start).next().is_some_and(|trial| trial.is_essential()));
}

#[test]
fn every_variant_has_a_suite_of_legal_lines() {
    fn in_each_variant<P: Reference>() {
        P::VARIANTS.iter().for_each(|name| has_legal_suite(&P::variant(name).unwrap()));
    }
    in_each_variant::<checkers_rules::Position>();
    in_each_variant::<chess_rules::variant::Position>();
    has_legal_suite(&chess_rules::Position::variant("chess960-0").unwrap());
    has_legal_suite(&draughts_rules::Position::variant("frisian").unwrap());
}

#[test]
fn three_check_is_given_with_the_checks_that_remain() {
    let position: chess_rules::variant::Position =
        "4k3/8/8/8/8/8/8/4K2R w K - 0 1 +2+0 three-check".parse().unwrap();
    assert_eq!(position.plain_text(), "4k3/8/8/8/8/8/8/4K2R w K - 1+3 0 1");
}
