//! Move entry and symmetries.

use crate::common::position;
use draughts_rules::prelude::*;
use rules_core::entry::Effect;
use rules_core::{Coded, Symmetry};

fn choose(entry: &mut MoveEntry<Position>, choice: &str) -> Result<Option<String>, String> {
    match entry.choose(Position::parse_choice(choice).unwrap()) {
        Ok(mv) => Ok(mv.map(|mv| mv.to_string())),
        Err(refusal) => Err(refusal.message().code),
    }
}

/// The first letter of each effect of the only legal move.
fn effects(text: &str) -> String {
    let position = position(text);
    let letter = |effect: &Effect<Square>| format!("{effect:?}").remove(0);
    position.effects(position.legal_moves()[0]).iter().map(letter).collect()
}

#[test]
fn only_landings_that_lead_to_a_legal_capture_are_offered() {
    let mut entry = MoveEntry::new(&position("W:WKa1:Bc3,f4 russian"));
    assert_eq!(entry.draft().choices(), [Position::parse_choice("a1-e5").unwrap()]);
    assert_eq!(choose(&mut entry, "a1-f6"), Err("unfinished-capture".into()));
    assert_eq!(choose(&mut entry, "a1-b2"), Err("capture-compulsory".into()));
    assert_eq!(choose(&mut entry, "29-15"), Ok(None));
    assert_eq!(choose(&mut entry, "stop"), Err("unfinished-capture".into()));
    assert_eq!(choose(&mut entry, "a1-b2"), Err("other-piece".into()));
    assert_eq!(choose(&mut entry, "e5-h2"), Ok(Some("a1:h2".into())));
}

#[test]
fn first_jump_of_a_lesser_capture_is_refused_with_the_rule() {
    let mut entry = MoveEntry::new(&position("W:W48:B24,K31,34,K42,43"));
    assert_eq!(choose(&mut entry, "48-37"), Err("most-pieces".into()));
    assert_eq!(choose(&mut entry, "48-19"), Ok(Some("48x19".into())));
}

#[test]
fn drag_is_refused_if_the_routes_take_different_pieces() {
    let mut entry = MoveEntry::new(&position("W:WK47:B14,19,29,31,42"));
    assert_eq!(choose(&mut entry, "47-36"), Err("ambiguous-drag".into()));
}

#[test]
fn effects_follow_the_variants_order_of_removing_and_crowning() {
    assert_eq!(effects("W:W22:B18,9"), "SSRRC");
    assert_eq!(effects("W:Wb6:Bc7,f6 russian"), "SCSRR");
    assert_eq!(effects("W:Wf6:Bf7,Ke8 turkish"), "SRSRC");
}

#[test]
fn only_the_turkish_board_has_mirrors() {
    assert!(Position::default().symmetries().eq([Symmetry::IDENTITY, Symmetry::HALF_TURN]));
    assert_eq!(Position::new(Variant::Turkish).symmetries().count(), 4);
    let turned = position("W:WK33,46:B5 frisian wrun=33:3").image(Symmetry::HALF_TURN);
    assert_eq!(turned, Some(position("B:W46:B5,K18 frisian brun=18:3")));
}
