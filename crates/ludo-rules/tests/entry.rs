//! Move entry and symmetries.

use ludo_rules::prelude::*;
use rules_core::Coded;
use rules_core::entry::Effect;
use rules_core::testing::{Sampler, check_entry, check_symmetries};

fn at(text: &str) -> Position {
    text.parse().unwrap()
}

fn refusal(position: &str, choice: &str) -> String {
    let choice = Position::parse_choice(choice).unwrap();
    at(position).draft().choose(choice).unwrap_err().message().code
}

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(3000).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
}

#[test]
fn symmetries_take_the_seats_in_use_to_one_another() {
    let count = |seats| at(&format!("cross {seats} 1 - 0 -")).symmetries().count();
    assert_eq!(count("y,y,y,y/-/y,y,y,y/-"), 2);
    assert_eq!(count("y,y,y,y/y,y,y,y/y,y,y,y/-"), 1);
    assert_eq!(count("y,y,y,y/y,y,y,y/y,y,y,y/y,y,y,y"), 4);
}

#[test]
fn refused_choice_names_the_rule() {
    // Seat 1 has a piece on 0, which is b7, and three in the yard from c3.
    let three = "cross y,y,y,0/-/y,y,y,y/- 1 3 0 -";
    assert_eq!(refusal(three, "c3-b7"), "needs-six");
    assert_eq!(refusal(three, "b7-d7"), "wrong-end");
    assert_eq!(refusal(three, "c7-f7"), "no-piece");
    assert_eq!(refusal(three, "m13-n9"), "off-track");
    assert_eq!(refusal(three, "pass"), "must-move");
    assert_eq!(refusal("cross y,y,y,0/-/y,y,y,y/- 1 - 0 -", "b7-e7"), "must-roll");
}

#[test]
fn piece_that_bounces_back_steps_onto_its_own_cell() {
    let position = at("aeroplane 54,56,56,56/-/y,y,y,y/- 1 4 0 - bounce");
    let cell = Board::Aeroplane.cell(Seat::FIRST, "54".parse().unwrap()).unwrap();
    assert_eq!(position.draft().choices(), [Choice::step(cell, cell)]);
    let mv = MoveEntry::new(&position).choose(Choice::step(cell, cell)).unwrap().unwrap();
    assert_eq!(position.effects(mv).len(), 4);
}

#[test]
fn captured_piece_slides_to_the_first_free_slot_of_its_yard() {
    let position = at("cross y,y,y,25/-/y,y,1,9/- 1 2 0 -");
    let effects = position.effects(position.parse_move("25").unwrap());
    let free_slot = Board::Cross.yard(Seat::ALL[2])[2];
    assert_eq!(effects.len(), 3);
    assert!(matches!(effects[2], Effect::Slide { to, .. } if to == free_slot));
}
