//! Move entry and symmetries.

use checkers_rules::prelude::*;
use rules_core::Coded;
use rules_core::entry::{Effect, Token};
use rules_core::testing::{Sampler, check_entry, check_symmetries};

/// The man on 30 reaches 14 over 25 and 17, or over 26 and 18.
const TWO_WAYS: &str = "W:W30:B17,18,25,26";
/// The king can take the same four men clockwise or anticlockwise.
const CIRCLE: &str = "W:WK30:B17,18,25,26";

fn entry(position: &str) -> MoveEntry<Position> {
    MoveEntry::new(&position.parse().unwrap())
}

fn choose(entry: &mut MoveEntry<Position>, choice: &str) -> Result<Option<String>, String> {
    match entry.choose(Position::parse_choice(choice).unwrap()) {
        Ok(mv) => Ok(mv.map(|mv| mv.to_string())),
        Err(refusal) => Err(refusal.message().code),
    }
}

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(2000).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
    assert_eq!(
        check_entry([TWO_WAYS, CIRCLE].map(|text| text.parse::<Position>().unwrap())),
        Ok(())
    );
}

#[test]
fn piece_is_dragged_over_several_hops_and_taken_back_at_once() {
    let mut entry = entry("W:W20,32:B8,16");
    assert_eq!(entry.drags(), [Position::parse_choice("20-4").unwrap()]);
    assert_eq!(choose(&mut entry, "20-4"), Ok(Some("20x11x4".into())));
    assert_eq!(entry.made().len(), 2);
    assert!(entry.undo() && entry.made().is_empty() && entry.finished().is_none());
}

#[test]
fn drag_is_refused_if_the_routes_take_different_pieces() {
    let mut entry = entry(TWO_WAYS);
    assert_eq!(entry.drags(), []);
    assert_eq!(choose(&mut entry, "30-14"), Err("ambiguous-drag".into()));
    assert_eq!(choose(&mut entry, "30-23"), Ok(None));
    assert_eq!(choose(&mut entry, "stop"), Err("unfinished-jump".into()));
    assert_eq!(choose(&mut entry, "23-14"), Ok(Some("30x23x14".into())));
}

#[test]
fn king_that_is_put_back_has_not_gone_round() {
    let mut entry = entry(CIRCLE);
    assert!(choose(&mut entry, "30-30").is_err());
    assert_eq!(choose(&mut entry, "30-21"), Ok(None));
    assert_eq!(choose(&mut entry, "21-30"), Ok(Some("30x21x14x23x30".into())));
}

#[test]
fn draft_says_that_a_drag_takes_several_hops() {
    let mut draft = "W:W20,32:B8,16".parse::<Position>().unwrap().draft();
    let [s4, s5, s20] = [4, 5, 20].map(|number| Square::new(number).unwrap());
    let mut refusal = |to| draft.choose(Choice::step(s20, to)).unwrap_err().message().code;
    assert_eq!(refusal(s4), "several-hops");
    assert_eq!(refusal(s5), "no-route");
}

#[test]
fn man_is_crowned_after_its_last_hop() {
    let position: Position = "W:W11:B8,1".parse().unwrap();
    let [s4, s8, s11] = [4, 8, 11].map(|number| Square::new(number).unwrap());
    let white = |kind| Token::new(Side::White.player(), kind);
    let expected = [
        Effect::Slide { from: s11, to: s4, token: white("man") },
        Effect::Remove { cell: s8, token: Token::new(Side::Black.player(), "man") },
        Effect::Change { cell: s4, token: white("man"), into: white("king") },
    ];
    assert_eq!(position.effects("11x4".parse().unwrap()), expected);
    assert_eq!(position.effects("11-7".parse().unwrap()), []);
}
