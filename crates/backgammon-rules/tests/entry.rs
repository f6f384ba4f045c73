//! Move entry and symmetries.

use crate::common::{cell, step};
use backgammon_rules::prelude::*;
use backgammon_rules::{Cell, IllegalMove, MoveDraft, Phase, Setup};
use rules_core::entry::{Cube, Die, Effect, Token};
use rules_core::testing::{Sampler, check_entry, check_symmetries};
use rules_core::{Coded, Symmetry};

const START: &str = "-b----E-C---eE---c-e----B-";

fn rolled(points: &str, roll: &str) -> Position {
    format!("XGID={points}:0:0:1:{roll}:0:0:0:0:10").parse().unwrap()
}

/// X to play, with X's checkers positive and O's negative on X's points.
fn with_checkers(stacks: &[(usize, i8)], roll: Roll) -> Position {
    let mut setup = Setup::default();
    setup.points = [0; 26];
    for &(point, count) in stacks {
        setup.points[point] += count;
    }
    setup.phase = Phase::Playing(roll);
    Position::from_setup(&setup).unwrap()
}

fn point(number: u8) -> Point {
    Point::new(number).unwrap()
}

/// The text of the move that a drag completes or of its steps, or the code of its refusal.
fn drag(position: Position, choice: &str) -> String {
    let mut entry = MoveEntry::new(&position);
    match entry.choose(Position::parse_choice(choice).unwrap()) {
        Ok(Some(mv)) => position.move_text(mv),
        Ok(None) => entry.made().iter().map(Choice::to_string).collect::<Vec<_>>().join(" "),
        Err(refusal) => refusal.message().code,
    }
}

fn roll(text: &str) -> Roll {
    text.parse().unwrap()
}

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(1000).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
}

#[test]
fn last_two_checkers_are_borne_off_as_the_rules_allow() {
    let mut positions = Vec::new();
    for back in 1..=8 {
        // A front checker on 0 is off already.
        for front in 0..=back {
            for enemy in (1..=7).filter(|&enemy| enemy != back && enemy != front) {
                for count in [-1, -2] {
                    let stacks = [(back, 1), (front, i8::from(front > 0)), (enemy, count)];
                    positions.extend(Roll::ALL.map(|roll| with_checkers(&stacks, roll)));
                }
            }
        }
    }
    assert_eq!(check_entry(positions), Ok(()));
}

#[test]
fn checker_is_dragged_by_several_dice_where_the_route_makes_no_difference() {
    assert_eq!(drag(rolled(START, "42"), "X13-X7"), "13/7");
    assert_eq!(drag(rolled(START, "22"), "X13-X7"), "X13-X11 X11-X9 X9-X7");
    // The 19-point is blocked, so only the 6 can be played first.
    assert_eq!(drag(rolled(START, "65"), "X24-X13"), "24/13");
    assert_eq!(drag(with_checkers(&[(8, 1), (20, -1)], roll("63")), "X8-Xoff"), "8/off");
}

#[test]
fn drag_is_refused_where_one_route_hits() {
    let position = with_checkers(&[(13, 1), (9, -1)], roll("42"));
    assert_eq!(drag(position, "X13-X7"), "ambiguous-drag");
    assert_eq!(MoveEntry::new(&position).drags(), []);
    let refusal = position.draft().choose(step(13, 7)).unwrap_err();
    assert_eq!(refusal.to_string(), "13/7 takes more than one die: enter one die at a time");

    let only_by_hitting = with_checkers(&[(13, 1), (9, -1), (11, -2)], roll("42"));
    assert_eq!(drag(only_by_hitting, "X13-X7"), "13/9*/7");
}

#[test]
fn refused_drag_names_the_rule() {
    let refusal =
        |stacks: &[(usize, i8)], dice, choice| drag(with_checkers(stacks, roll(dice)), choice);
    assert_eq!(refusal(&[(13, 1), (20, 1), (7, -2)], "42", "X13-X7"), "blocked");
    assert_eq!(refusal(&[(13, 1), (20, 1), (9, -2), (11, -2)], "42", "X13-X7"), "no-route");
    assert_eq!(refusal(&[(13, 1), (20, 1), (9, -2)], "22", "X13-X7"), "no-route");
    assert_eq!(refusal(&[(13, 1), (1, -2)], "42", "X13-X8"), "wrong-dice");
    assert_eq!(refusal(&[(13, 1), (1, -2)], "42", "X13-X17"), "wrong-dice");
    assert_eq!(refusal(&[(25, 2), (1, -2)], "42", "Xbar-X19"), "enter-first");
    assert_eq!(refusal(&[(6, 1), (20, 1), (23, -2)], "42", "X6-Xoff"), "not-all-home");
    assert_eq!(refusal(&[(4, 2), (23, -2)], "42", "X4-Ooff"), "wrong-side");
}

#[test]
fn drag_is_one_step_for_each_die() {
    let mut draft = rolled(START, "42").draft();
    let route = draft.route(cell(13), cell(7)).unwrap();
    assert_eq!(route.len(), 2);
    assert_eq!(draft.choose(route[0]), Ok(None));
    assert_eq!(draft.choose(Choice::STOP), Err(IllegalMove::BothDice.into()));
    assert_eq!(draft.choose(route[1]), Ok(Some("13/7".parse().unwrap())));
}

#[test]
fn stopping_early_names_the_dice_that_are_left() {
    let refusal = |draft: &mut MoveDraft| draft.choose(Choice::STOP).unwrap_err().to_string();
    let mut draft = rolled(START, "33").draft();
    assert_eq!(refusal(&mut draft), "the roll of 33 can be played, so passing is not allowed");
    draft.choose(step(13, 10)).unwrap();
    assert_eq!(
        refusal(&mut draft),
        "4 of the four moves of this double must be played, not just 1"
    );
}

#[test]
fn effects_tell_plays_apart_that_touch_the_same_points() {
    let position = rolled(START, "33");
    let slides = |play: &str| {
        let text = |effect| match effect {
            Effect::Slide { from, to, .. } => format!("{from}-{to}"),
            other => panic!("{other:?}"),
        };
        let effects = position.effects(position.parse_move(play).unwrap());
        let mut slides: Vec<String> = effects.into_iter().map(text).collect();
        slides.sort();
        slides.join(" ")
    };
    assert_eq!(slides("13/7(2)"), "X10-X7 X10-X7 X13-X10 X13-X10");
    assert_eq!(slides("13/7 13/10(2)"), "X10-X7 X13-X10 X13-X10 X13-X10");
}

#[test]
fn blot_slides_to_the_bar_when_it_is_hit() {
    let position = with_checkers(&[(13, 1), (9, -1)], roll("42"));
    let effects = position.effects(position.parse_move("13/9*/7").unwrap());
    let from = Cell::new(Side::X, point(9));
    let token = Token::new(Side::O.player(), "checker");
    assert_eq!(effects[1], Effect::Slide { from, to: Cell::new(Side::O, Point::BAR), token });
}

#[test]
fn double_has_four_dice_to_use() {
    let mut draft = rolled(START, "33").draft();
    draft.choose(Position::parse_choice("X13-X10").unwrap()).unwrap();
    assert_eq!(draft.dice().filter(|die| *die == Die::new(3, false)).count(), 3);
    assert_eq!(draft.dice().count(), 4);
}

#[test]
fn cube_is_turned_by_named_choices() {
    let position = rolled(START, "00");
    assert_eq!(position.draft().choices(), ["no-double", "double"].map(Choice::Named));
    assert_eq!(drag(position, "X13-X7"), "cube-decision-due");
    assert_eq!(drag(position, "take"), "no-double-offered");

    let offered = position.play(Move::Double).unwrap();
    assert_eq!(offered.draft().cube(), Some(Cube::new(1, None, Some(2))));
    let taken = offered.play(Move::Take).unwrap();
    assert_eq!(taken.draft().cube(), Some(Cube::new(2, Some(Player::SECOND), None)));
    assert_eq!(taken.draft().choices(), []);
    assert_eq!(Position::new(Rules::default().with_cube(false)).draft().cube(), None);
}

#[test]
fn sides_exchange_their_score_and_the_cube() {
    let position: Position = format!("XGID={START}:1:1:1:42:3:1:0:7:10").parse().unwrap();
    let image = position.image(Symmetry::TOP_BOTTOM).unwrap();
    assert_eq!(image.to_string(), format!("XGID={START}:1:-1:-1:42:1:3:0:7:10"));
}
