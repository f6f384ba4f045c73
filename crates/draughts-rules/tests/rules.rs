//! Each rule of moving and winning, by name.

use crate::common::{after, moves, position, refusal};
use draughts_rules::prelude::*;

#[test]
fn king_flies_to_a_victim_and_lands_anywhere_behind_it() {
    assert_eq!(moves("W:WK46:B23"), ["46x10", "46x14", "46x19", "46x5"]);
    assert_eq!(refusal("W:WK46:B23,28", "46-19"), "the piece on 23 is in the way");
}

#[test]
fn italian_king_does_not_fly() {
    assert_eq!(moves("W:WK32:B1 italian"), ["32-28"]);
    let expected = "the piece on 32 cannot cross empty squares to reach 23";
    assert_eq!(refusal("W:WK32:B1 italian", "32-23"), expected);
}

#[test]
fn men_capture_backward_except_in_italian_spanish_and_turkish() {
    assert_eq!(moves("W:W28:B33"), ["28x39"]);
    assert_eq!(refusal("W:W19:B14,32 spanish", "19x10"), "a man cannot go backward from 19 to 10");
    assert!(!position("W:W14:B19 italian").can_capture());
    assert!(!position("W:Wd4:Bd3 turkish").can_capture());
}

#[test]
fn longest_capture_is_compulsory_whatever_it_takes() {
    let text = "W:W48:B24,K31,34,K42,43";
    assert_eq!(moves(text), ["48x19"]);
    assert_eq!(refusal(text, "48x26"), "a capture of three is compulsory: 48x19");
}

#[test]
fn russian_and_pool_players_choose_any_capture() {
    assert_eq!(moves("W:Wc3,g3:Bb4,f4,f6 russian"), ["c3:a5", "g3:g7"]);
    assert_eq!(moves("W:Wc3,g3:Bb4,f4,f6 pool"), ["22x13", "24x8"]);
    assert_eq!(moves("W:Wc3,g3:Bb4,f4,f6 brazilian"), ["g3xg7"]);
}

#[test]
fn king_must_land_where_it_can_go_on() {
    let text = "W:WKa1:Bc3,f4,b8 russian";
    assert_eq!(moves(text), ["a1:g3", "a1:h2"]);
    assert_eq!(refusal(text, "a1:f6"), "the capture cannot end on f6, since it can go on: a1:g3");
}

#[test]
fn route_that_passes_up_a_jump_is_refused_though_another_makes_the_same_move() {
    let text = "B:WK1,K3,K4,K9,K10,K11,K12,K19,K25,27:BK5,K7,15 pool";
    assert!(position(text).parse_move("7x16x30x21x7").is_ok());
    assert!(position(text).parse_move("7x21x30x16x7").is_err());
}

#[test]
fn victims_stay_in_the_way_until_the_move_ends() {
    let text = "B:W10,17,K22,24,K37,43:B4,K30";
    assert_eq!(after(text, "30x13x31x48x39"), "W:W10,17:B4,K39");
    let expected = "the piece on 22 has been jumped, and stays in the way until the move ends";
    assert_eq!(refusal(text, "30x13x31x48x39x11"), expected);
}

#[test]
fn turkish_victims_leave_at_once() {
    let text = "W:WKh4:BKc1,Ke1,h3,a5,h6,Kc7 turkish";
    assert_eq!(after(text, "h4xh7xa7xa1xd1xh1xh6"), "B:WKh6:B turkish");
}

#[test]
fn turkish_king_does_not_turn_straight_back() {
    let expected = "a king cannot turn straight back on a4 between two jumps";
    assert_eq!(refusal("W:WKd4:Bb4,f4 turkish", "d4xa4xg4"), expected);
}

#[test]
fn turkish_man_steps_sideways_and_is_crowned_only_at_the_end() {
    assert_eq!(moves("W:Wd4:Ba7 turkish"), ["d4-c4", "d4-d5", "d4-e4"]);
    assert_eq!(after("W:Wf6:Ba7,f7,Ke8 turkish", "f6xd8"), "B:WKd8:Ba7 turkish");
    assert_eq!(moves("W:We6:Be7,Kb8 turkish"), ["e6xe8"]);
}

#[test]
fn man_that_passes_over_the_far_row_stays_a_man() {
    assert_eq!(after("W:W13:B7,8", "13x11"), "B:W11:B");
    assert_eq!(after("W:W13:B8", "13x2"), "B:WK2:B");
}

#[test]
fn russian_man_goes_on_as_a_king() {
    assert_eq!(after("W:Wb6:Bc7,f6 russian", "b6:h4"), "B:WK20:B russian");
    assert_eq!(moves("W:Wb6:Bc7,f6 brazilian"), ["b6xd8"]);
}

#[test]
fn italian_man_cannot_take_a_king() {
    assert_eq!(refusal("W:W30:BK26 italian", "30x21"), "a man cannot take the king on 26");
}

#[test]
fn italian_captures_go_by_the_capturing_king_the_most_kings_and_the_earliest_king() {
    let expected = "of equal captures, one with a king is compulsory: 32x23";
    assert_eq!(refusal("W:W29,K32:B25,28 italian", "29x22"), "a capture is compulsory: 32x23");
    assert_eq!(refusal("W:W30,K32:B26,28 italian", "30x21"), expected);
    let expected = "of equal captures, the one of the most kings is compulsory: 23x32";
    assert_eq!(refusal("W:WK23:B19,K28 italian", "23x14"), expected);
    let expected = "of equal captures, the one that meets kings first is compulsory: 30x5";
    assert_eq!(refusal("W:WK30:B10,K12,K18,20,K26,K27 italian", "30x7"), expected);
}

#[test]
fn spanish_captures_go_by_the_most_kings() {
    assert_eq!(moves("W:W10:B13,K14 spanish"), ["10x19"]);
}

#[test]
fn frisian_captures_run_along_ranks_and_files_but_steps_do_not() {
    assert_eq!(moves("W:W32:B33 frisian"), ["32x34"]);
    assert_eq!(moves("W:W47:B17,37 frisian"), ["47x7"]);
    assert_eq!(refusal("W:W47:B5 frisian", "47-37"), "no step or jump leads from 47 to 37");
}

#[test]
fn frisian_king_is_worth_between_one_man_and_two() {
    assert_eq!(moves("W:W46,50:BK41,44 frisian"), ["46x37"]);
    assert_eq!(moves("W:W46,50:BK41,44,33 frisian"), ["50x28"]);
    let expected = "the capture of the greatest value is compulsory: 1x3";
    assert_eq!(refusal("B:WK7,K8,32,36,41:B1,28 frisian", "28x26"), expected);
}

#[test]
fn frisian_king_takes_rather_than_a_man_at_equal_value() {
    let expected = "of equal captures, one with a king is compulsory: 45x25";
    assert_eq!(refusal("W:W15,K45,46:B35,41 frisian", "46x37"), expected);
}

#[test]
fn frisian_king_makes_no_fourth_step_in_a_row() {
    let barred = after("W:WK50,46:B1,2 frisian", "50-44 1-7 44-39 2-8 39-33 7-12");
    assert_eq!(barred, "W:WK33,46:B8,12 frisian wrun=33:3");
    assert_eq!(moves(&barred), ["46-41"]);
    assert!(refusal(&barred, "33-29").contains("three steps in a row"));
    assert_eq!(after(&barred, "46-41 12-18 33-29"), "B:WK29,41:B8,18 frisian wrun=29:1 quiet=1");
}

#[test]
fn frisian_run_ends_with_a_capture_another_king_or_the_last_man() {
    assert_eq!(after("W:WK33,46:B5,28 frisian wrun=33:3", "33x22"), "B:WK22,46:B5 frisian");
    assert!(after("W:WK33,46,K50:B5 frisian wrun=33:3", "50-45").ends_with("wrun=45:1 quiet=1"));
    assert_eq!(after("B:W32,K50:B27 frisian wrun=50:2", "27x38"), "W:WK50:B38 frisian");
    assert_eq!(after("B:WK32,50:B27 frisian wrun=32:2", "27x38"), "W:W50:B38 frisian");
}

#[test]
fn side_whose_only_moves_are_barred_has_lost() {
    let outcome = position("W:W6,K50:B1 frisian wrun=50:3").outcome();
    assert_eq!(outcome, Some(Outcome::win(Player::SECOND, Ending::Blocked)));
}

#[test]
fn side_without_a_move_loses_but_wins_in_antidraughts() {
    let winner = |text| position(text).outcome().unwrap();
    assert_eq!(winner("W:W:B1"), Outcome::win(Player::SECOND, Ending::NoPieces));
    assert_eq!(winner("W:W:B1 pool"), Outcome::win(Player::FIRST, Ending::NoPieces));
    assert_eq!(winner("W:W6:B1 antidraughts"), Outcome::win(Player::FIRST, Ending::Blocked));
}

#[test]
fn first_king_wins_breakthrough() {
    let won = after("W:W7:B20 breakthrough", "7-1");
    assert_eq!(position(&won).outcome(), Some(Outcome::win(Player::FIRST, Ending::FirstKing)));
    assert_eq!(refusal(&won, "20-25"), "the game is over");
}

#[test]
fn routes_with_the_same_ends_and_victims_are_one_move() {
    let circle = "W:W37:B21,22,31,32";
    assert_eq!(moves(circle), ["37x37"]);
    assert_eq!(after(circle, "37x28x17x26x37"), after(circle, "37x26x17x28x37"));
}

#[test]
fn capture_with_very_many_routes_is_listed_once_with_a_route() {
    let tangle =
        position("W:WK50:B3,7,10,12,13,14,17,20,21,23,25,30,32,36,38,39,41,43,K47 frisian");
    let [only] = tangle.legal_moves()[..] else { panic!("there is one move") };
    assert_eq!(tangle.steps(only).len(), only.victims().len());
}

#[test]
fn keys_never_change() {
    let keys = [Variant::International, Variant::Canadian].map(|it| Position::new(it).key());
    assert_eq!(keys, [16_248_436_192_179_754_989, 7_956_623_959_799_075_391]);
    assert_eq!(
        position("W:WK33,46:BK2,12 frisian wrun=33:3 brun=2:1 quiet=6").key(),
        13_027_920_050_313_818_832
    );
}
