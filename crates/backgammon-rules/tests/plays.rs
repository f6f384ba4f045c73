//! The rules for moving checkers, and the text of plays.

mod common;

use backgammon_rules::prelude::*;
use backgammon_rules::{IllegalMove, Win};
use common::{START, at, money, play, point, refusal, rolled, texts};

#[test]
fn the_richest_roll_has_2226_plays() {
    let position = at("XGID=o--AA-AA-AA-AA-AA-AA-AA-A-:0:0:1:11:0:0:0:0:10");
    assert_eq!(position.legal_moves().len(), 2226);
    assert_eq!(position.board().successors(position.roll().unwrap()).len(), 2226);
}

#[test]
fn a_reused_list_stays_where_it_is() {
    let mut boards = rolled("o--AA-AA-AA-AA-AA-AA-AA-A-", "11").board().successors(Roll::ALL[0]);
    let address = boards.as_ptr();
    for roll in Roll::ALL {
        Board::default().generate(roll, &mut boards);
        assert_eq!((boards.as_ptr(), &boards), (address, &Board::default().successors(roll)));
    }
}

#[test]
fn the_order_of_plays_is_fixed() {
    let listed: Vec<_> = rolled(START, "65").legal_moves().iter().map(Move::to_string).collect();
    let order = ["8/2 8/3", "13/2", "13/7 8/3", "13/7 13/8", "24/18 8/3", "24/18 13/8", "24/13"];
    assert_eq!(listed, order);
}

#[test]
fn a_checker_on_the_bar_enters_first() {
    let position = rolled("-b----M-------------b----B", "21");
    assert_eq!(texts(position), ["bar/23 bar/24"]);
    assert_eq!(refusal(position, "6/4 6/5"), "enter from the bar first");
    assert_eq!(refusal(position, "bar/23 6/5"), "enter from the bar first");
}

#[test]
fn a_closed_board_forces_a_pass() {
    let position = rolled("------N------------bbbbbbA", "43");
    assert_eq!(position.legal_moves()[..], [Move::Pass]);
    assert_eq!(position.parse_move("Cannot Move"), Ok(Move::Pass));
    assert!(MoveBuilder::new(&position).is_complete());
    assert_eq!(
        refusal(rolled(START, "43"), "pass"),
        "the roll of 43 can be played, so there is no passing"
    );
}

#[test]
fn both_dice_are_played_if_they_can_be() {
    let position = rolled("----b-M-A-------b-cdd---A-", "62");
    assert!(position.parse_move("24/22 8/2").is_ok());
    assert_eq!(refusal(position, "8/6"), "both dice can be played, so both must be");
    let mut turn = MoveBuilder::new(&position);
    assert_eq!(turn.step(point(8), point(6)), Err(IllegalMove::BothDice));
    assert_eq!(
        refusal(rolled(START, "33"), "13/7"),
        "4 of the four numbers can be played, not just 2"
    );
}

#[test]
fn the_higher_die_is_played_if_only_one_can_be() {
    let position = rolled("-N-----------b----------A-", "65");
    assert_eq!(texts(position), ["24/18"]);
    assert_eq!(
        refusal(position, "24/19"),
        "only one die can be played, so it must be the higher, the 6"
    );
    assert_eq!(
        MoveBuilder::new(&position).step(point(24), point(19)),
        Err(IllegalMove::HigherDie(6))
    );
}

#[test]
fn a_checker_may_not_touch_down_on_a_held_point() {
    assert!(refusal(rolled(START, "65"), "24/19/13").starts_with("the 19-point is blocked"));
    assert!(
        refusal(rolled(START, "55"), "24/14 13/8(2)").starts_with("24/14 is blocked on the way")
    );
}

#[test]
fn bearing_off_needs_every_checker_home() {
    assert!(refusal(rolled(START, "65"), "6/off 8/3").starts_with("every checker must be home"));
    assert!(rolled("------AA-----------o------", "61").parse_move("7/6 6/off").is_ok());
}

#[test]
fn a_larger_die_bears_off_only_from_the_highest_point() {
    let position = rolled("--A--B-------------o------", "64");
    assert_eq!(texts(position), ["5/off 5/1"]);
    assert!(refusal(position, "5/1 2/off").starts_with("a larger die bears off only"));
}

#[test]
fn a_player_may_move_inside_the_board_instead_of_bearing_off() {
    let position = rolled("----B-C------------o------", "33");
    for text in ["6/off(2)", "6/off 6/3(2)", "6/3(3) 4/1"] {
        assert!(texts(position).contains(&text.to_string()), "{text}");
    }
    assert!(position.parse_move("4/off(2) 6/3(2)").is_err());
}

#[test]
fn the_last_checker_too_uses_both_dice() {
    let position = rolled("---aA--------------n------", "61");
    assert_eq!(texts(position), ["4/3*/off"]);
    assert_eq!(position.parse_move("4/off"), position.parse_move("4/3/off"));
    assert_eq!(MoveBuilder::new(&position).targets(point(4)), [point(3)]);

    let race = rolled("----A--------------o------", "61");
    assert_eq!(MoveBuilder::new(&race).targets(point(4)), [point(3), Point::OFF]);
}

#[test]
fn a_blot_is_hit_in_passing_only_where_the_text_stops() {
    let position = rolled("-b----E-C---eE---c-d-a--B-", "31");
    let on_bar = |text| play(position, &[text]).board().checkers(Point::BAR);
    assert_eq!(["24/20", "24/21*/20", "24/21/20", "21/20 24/21"].map(on_bar), [0, 1, 1, 1]);
}

#[test]
fn two_routes_that_both_hit_are_ambiguous() {
    assert_eq!(
        refusal(rolled("-b----E-C---eE---c-c-a-aB-", "31"), "24/20"),
        "the play is ambiguous, since every route hits: write `24/21*/20` or `24/23*/20`"
    );
}

#[test]
fn check_holds_a_play_to_its_stars() {
    let position = rolled("-b----E-C---eE---c-d-a--B-", "31");
    let check = |text: &str| position.check(text.parse().unwrap());
    assert_eq!(check("24/21 6/5"), Err(IllegalMove::UnmarkedHit(point(21))));
    assert_eq!(check("24/21* 6/5*"), Err(IllegalMove::NoBlot(point(5))));
    assert_eq!(check("6/5 24/21*"), Ok(()));
}

#[test]
fn every_spelling_reads_alike() {
    let same = |position: Position, spellings: &[&str]| {
        for text in spellings {
            let mv = position.parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(position.move_text(mv), spellings[0]);
        }
    };
    same(rolled(START, "65"), &["24/13", "24/18/13", "24 13", "18/13, 24/18", " 24/13* "]);
    same(rolled(START, "31"), &["8/5 6/5", "6/5,8/5", "8 5 6 5"]);
    let enter = ["bar/22 13/11", "13/11 Bar/22", "25/22 13/11", "B/22 13/11"];
    same(rolled("-b----E-C---eE---c-e----AA", "32"), &enter);
    same(rolled("------B------------o------", "66"), &["6/off(2)", "6/Off 6/0", "6/o (2)"]);
    let hits = ["13/7*(2)", "13/7(2)*", "13/7(2)", "13/10(2) 10/7* 10/7"];
    same(rolled("-a----EaC---eE---c-e----B-", "33"), &hits);
}

#[test]
fn malformed_plays_say_what_is_wrong() {
    for (text, says) in [
        ("", "is not a move"),
        ("24-13", "`24-13` is not a move"),
        ("hello", "`hello` is not a move"),
        ("8/5(1) 6/5", "not a repeat count"),
        ("8/5(2", "not a repeat count"),
        ("26/23", "`26` is not a point"),
        ("5/8", "does not go forwards"),
        ("8/7/6/5(2)", "at most four steps"),
        ("71", "`71` is not a roll"),
        ("9/6 6/5", "no checker to move from 9"),
        ("8/4 6/5", "does not fit the dice"),
        ("52", "the roll of 31 must be played first"),
    ] {
        let said = refusal(rolled(START, "31"), text);
        assert!(said.contains(says), "{text}: {said}");
    }
}

#[test]
fn a_builder_uses_up_dice_and_takes_steps_back() {
    let mut turn = MoveBuilder::new(&rolled(START, "31"));
    assert_eq!(turn.dice_left(), [3, 1]);
    assert_eq!(turn.sources(), [24, 13, 8, 6].map(point));
    assert_eq!(turn.step(point(13), point(12)), Err(IllegalMove::Blocked(point(12))));
    turn.step(point(24), point(23)).unwrap();
    assert_eq!((turn.dice_left(), turn.finish()), (vec![3], Err(IllegalMove::BothDice)));
    assert!(turn.undo().is_some() && turn.undo().is_none());
    assert_eq!(MoveBuilder::new(&Position::default()).finish(), Err(IllegalMove::OpeningRollDue));
}

#[test]
fn contact_ends_when_the_back_checkers_have_passed() {
    let contact = |board| money(board, "0:0:1:00").board().has_contact();
    assert!(
        contact(START)
            && contact("-----------aA-------------")
            && contact("aA------------------------")
    );
    assert!(!contact("-----------Aa-------------"));
}

#[test]
fn a_result_board_tells_how_the_play_won() {
    let loss = |board| rolled(board, "21").board().successors(Roll::ALL[1])[0].loss();
    assert_eq!(loss(START), None);
    assert_eq!(loss("-A-----------------n------"), Some(Win::Single));
    assert_eq!(loss("-A-----a-----------n------"), Some(Win::Gammon));
    assert_eq!(loss("-A----a------------n------"), Some(Win::Backgammon));
    assert_eq!(loss("aA-----------------n------"), Some(Win::Backgammon));
}
