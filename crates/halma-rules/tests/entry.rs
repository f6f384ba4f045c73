//! Move entry and symmetries.

use halma_rules::prelude::*;
use rules_core::Coded;
use rules_core::testing::{Sampler, check_entry, check_symmetries};

/// Seat 1 can hop from a1 over b2 to c3, and on over d4 to e5.
const LADDER: &str =
    "square8 1......./.1....../......../...1..../......../1111..22/111..222/...22222 1 -";

fn choose(entry: &mut MoveEntry<Position>, choice: &str) -> Result<Option<String>, String> {
    match entry.choose(Position::parse_choice(choice).unwrap()) {
        Ok(mv) => Ok(mv.map(|mv| mv.to_string())),
        Err(refusal) => Err(refusal.message().code),
    }
}

fn ladder() -> MoveEntry<Position> {
    MoveEntry::new(&LADDER.parse().unwrap())
}

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(200).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
}

#[test]
fn symmetries_keep_the_camps_and_the_order_of_play() {
    let count = |name| Position::variant(name).unwrap().symmetries().count();
    let names = ["star2", "star3", "star4", "star5", "star6", "square8"];
    assert_eq!(names.map(count), [4, 3, 2, 1, 6, 4]);
}

#[test]
fn chain_goes_on_until_it_is_stopped() {
    let mut entry = ladder();
    assert_eq!(choose(&mut entry, "stop"), Err("choice-not-open".into()));
    assert_eq!(choose(&mut entry, "a1-c3"), Ok(None));
    assert_eq!(choose(&mut entry, "b2-b3"), Err("other-piece".into()));
    assert_eq!(choose(&mut entry, "c3-c4"), Err("step-and-hop".into()));
    assert_eq!(choose(&mut entry, "pass"), Err("must-move".into()));
    assert_eq!(choose(&mut entry, "c3-a1"), Ok(None));
    assert_eq!(choose(&mut entry, "stop"), Err("unmoved".into()));
    assert!(entry.undo());
    assert_eq!(choose(&mut entry, "stop"), Ok(Some("a1-c3".into())));
}

#[test]
fn step_needs_no_stop_and_neither_does_a_chain_with_one_end() {
    assert_eq!(choose(&mut ladder(), "a1-a2"), Ok(Some("a1-a2".into())));
    let mut start = MoveEntry::new(&Position::default());
    assert_eq!(choose(&mut start, "d1-f4"), Ok(Some("d1-f4".into())));
    let lone_hop = LADDER.replace("/...1..../", "/.......1/");
    let mut entry = MoveEntry::new(&lone_hop.parse().unwrap());
    assert_eq!(choose(&mut entry, "a1-c3"), Ok(Some("a1-c3".into())));
}

#[test]
fn piece_is_dragged_along_a_chain() {
    let mut entry = ladder();
    assert_eq!(choose(&mut entry, "a1-a8"), Err("unreachable".into()));
    assert_eq!(choose(&mut entry, "a1-e5"), Ok(Some("a1-e5".into())));
    assert_eq!(entry.made().len(), 2);
}

#[test]
fn hop_that_can_only_go_back_needs_no_stop() {
    let mut entry = ladder();
    assert_eq!(choose(&mut entry, "a1-c3"), Ok(None));
    assert_eq!(choose(&mut entry, "c3-e5"), Ok(Some("a1-e5".into())));
}

#[test]
fn hopping_to_and_fro_leaves_no_trace() {
    let mut entry = ladder();
    assert_eq!(choose(&mut entry, "a1-c3"), Ok(None));
    for _ in 0..300 {
        assert_eq!(choose(&mut entry, "c3-a1"), Ok(None));
        assert_eq!(choose(&mut entry, "a1-c3"), Ok(None));
    }
    assert_eq!(entry.made(), [Position::parse_choice("a1-c3").unwrap()]);
    assert!(entry.undo() && !entry.undo());
}
