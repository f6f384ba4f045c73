//! One test for each rule.

use ludo_rules::prelude::*;

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// The text after these moves, without the board and the options.
fn after(start: &str, moves: &str) -> String {
    let play = |at: Position, text| at.play(at.parse_move(text).unwrap()).unwrap();
    let end = moves.split(' ').fold(position(start), play).to_string();
    end.split(' ').skip(1).take(5).collect::<Vec<_>>().join(" ")
}

fn refusal(start: &str, text: &str) -> String {
    position(start).parse_move(text).unwrap_err().to_string()
}

#[test]
fn position_is_32_bytes_at_most() {
    assert!(size_of::<Position>() <= 32 && size_of::<Move>() == 2);
}

#[test]
fn perft_from_every_start() {
    for (variant, counts) in [
        (Variant::Aeroplane, [66_193, 56_720]),
        (Variant::Classic, [61_604, 53_004]),
        (Variant::SafeSquares, [61_604, 53_004]),
        (Variant::Maedn, [51_426, 46_711]),
    ] {
        let start = |players| Position::new(Rules::new(variant).with_players(players).unwrap());
        assert_eq!([start(2).perft(12), start(4).perft(12)], counts, "{variant}");
    }
}

#[test]
fn piece_enters_on_a_six_or_with_even_entry_on_any_even_roll() {
    assert!(refusal("cross y,y,y,9/-/y,y,y,y/- 1 4 0 -", "y").contains("only on a 6"));
    assert!(refusal("cross y,y,y,9/-/y,y,y,y/- 1 3 0 - even-entry", "y").contains("2, 4 or 6"));
    assert_eq!(
        after("cross y,y,y,9/-/y,y,y,y/- 1 4 0 - even-entry", "y"),
        "y,y,0,9/-/y,y,y,y/- 3 - 0 -"
    );
}

#[test]
fn player_rolls_and_then_must_move() {
    assert!(refusal("cross y,y,y,9/-/y,y,y,y/- 1 - 0 -", "9").contains("rolled first"));
    assert!(refusal("cross y,y,y,9/-/y,y,y,y/- 1 2 0 -", "pass").contains("only when no piece"));
    assert_eq!(refusal("cross y,y,y,9/-/y,y,y,y/- 1 2 0 -", "4"), "seat 1 has no piece on 4");
}

#[test]
fn six_gives_another_roll_even_after_a_pass() {
    assert_eq!(
        after("cross 53,56,56,56/-/y,y,y,y/- 1 6 0 -", "pass"),
        "53,56,56,56/-/y,y,y,y/- 1 - 0 -"
    );
}

#[test]
fn third_six_is_not_played() {
    let start = "cross y,y,y,y/-/y,y,y,y/- 1 - 0 - three-sixes";
    assert_eq!(after(start, "6 y 6 0"), "y,y,y,6/-/y,y,y,y/- 1 - 2 -");
    assert_eq!(after(start, "6 y 6 0 6 pass"), "y,y,y,6/-/y,y,y,y/- 3 - 0 -");
    assert!(refusal("cross y,y,y,6/-/y,y,y,y/- 1 6 3 - three-sixes", "6").contains("third 6"));
}

#[test]
fn piece_captures_at_every_landing_of_a_jump_and_flight() {
    let start = "aeroplane y,y,y,11/y,y,1,5/y,y,4,4/- 1 3 0 -";
    assert_eq!(after(start, "11-30"), "y,y,y,30/y,y,y,y/y,y,y,y/- 2 - 0 -");
    assert_eq!(refusal(start, "11-14"), "a 3 takes the piece from 11 to 30, not to 14");
    assert_eq!(
        after("aeroplane y,y,y,17/-/y,y,4,8/- 1 1 0 -", "17"),
        "y,y,y,34/-/y,y,y,y/- 3 - 0 -"
    );
    assert_eq!(
        after("aeroplane y,y,y,49/-/y,y,y,y/- 1 1 0 -", "49"),
        "y,y,y,50/-/y,y,y,y/- 3 - 0 -"
    );
}

#[test]
fn flight_captures_in_the_home_column_only_as_an_option() {
    let start = "aeroplane y,y,y,17/-/y,y,y,53/- 1 1 0 -";
    assert_eq!(after(start, "17"), "y,y,y,34/-/y,y,y,53/- 3 - 0 -");
    let start = format!("{start} capture-bonus flight-capture");
    assert_eq!(after(&start, "17"), "y,y,y,34/-/y,y,y,y/- 1 - 0 -");
}

#[test]
fn one_flight_can_capture_many_stacks() {
    let start = position("aeroplane y,y,y,8/1,1,5,5/4,4,53,53/- 1 6 0 - flight-capture");
    let steps = start.steps(start.parse_move("8").unwrap());
    assert_eq!(steps.iter().filter(|step| matches!(step, Step::Capture { .. })).count(), 8);
}

#[test]
fn home_needs_the_exact_number_unless_pieces_bounce() {
    let start = "cross y,y,54,56/-/y,y,y,y/- 1 5 0 -";
    assert!(refusal(start, "54").contains("exact number"));
    let start = position(&format!("{start} bounce"));
    let [from, home, to] = [54, 56, 53].map(|progress| Spot::new(progress).unwrap());
    let steps = [Step::Walk { from, to: home }, Step::Bounce { from: home, to }];
    assert_eq!(start.steps(Move::new(from, to))[..], steps);
    assert!(refusal(&start.to_string(), "56").contains("never moves again"));
}

#[test]
fn block_can_be_neither_landed_on_passed_nor_entered_upon() {
    for (start, mv) in [
        ("y,y,y,24/-/y,y,1,1/- 1 3", "24"),
        ("y,y,y,24/-/y,y,1,1/- 1 5", "24"),
        ("y,y,y,y/-/y,y,26,26/- 1 6", "y"),
    ] {
        let start = format!("cross {start} 0 - blocks safe-squares");
        assert!(refusal(&start, mv).starts_with("seat 3 has a block on"), "{start}");
    }
}

#[test]
fn nothing_is_captured_on_a_safe_square() {
    let start = "cross y,y,y,5/-/y,y,y,34/- 1 3 0 - safe-squares";
    assert_eq!(after(start, "5"), "y,y,y,8/-/y,y,y,34/- 3 - 0 -");
}

#[test]
fn finisher_gets_no_bonus_and_the_others_play_on() {
    let start = "cross 50,56,56,56/y,y,y,y/y,y,y,y/- 1 6 1 - home-bonus three-sixes";
    assert_eq!(after(start, "50"), "56,56,56,56/y,y,y,y/y,y,y,y/- 2 - 0 1");
    let steps = position(start).steps("50-56".parse().unwrap());
    assert_eq!(steps[1..], [Step::Home, Step::Finish { place: 1 }]);
}

#[test]
fn maedn_enters_and_clears_the_start_first() {
    assert!(refusal("maedn y,y,y,9/-/y,y,y,y/- 1 6 0 -", "9").contains("must enter"));
    assert!(refusal("maedn y,y,0,9/-/y,y,y,y/- 1 2 0 -", "9").contains("must move off"));
    assert!(refusal("maedn y,y,0,2/-/y,y,y,y/- 1 2 0 -", "0").contains("own piece"));
    assert_eq!(after("maedn y,y,0,2/-/y,y,y,y/- 1 2 0 -", "2"), "y,y,0,4/-/y,y,y,y/- 3 - 0 -");
    assert_eq!(
        after("maedn 38,40,41,42/-/y,y,y,y/- 1 5 0 -", "38"),
        "40,41,42,43/-/y,y,y,y/- 3 - 0 1"
    );
}

#[test]
fn leavers_pieces_go_to_the_yard_and_it_takes_the_worst_free_place() {
    let mut game = Game::new(position("cross y,y,y,9/y,y,y,9/y,y,y,9/y,y,y,9 1 6 2 - three-sixes"));
    game.forfeit(Player::SECOND).unwrap();
    assert_eq!(game.position().die(), Some(6));
    game.act(Player::FIRST, Action::Resign).unwrap();
    let text = "cross y,y,y,y/y,y,y,y/y,y,y,9/y,y,y,9 3 - 0 - three-sixes left=21";
    assert_eq!(game.position(), &position(text));
    assert_eq!(game.position().to_string(), text);
    game.forfeit(Player::new(2)).unwrap();
    assert_eq!(game.outcome().unwrap().ranks(), [3, 4, 2, 1]);
}

#[test]
fn any_used_seat_may_start() {
    let rules = Rules::new(Variant::Maedn).with_players(2).unwrap();
    let start = Position::starting_with(rules, Seat::ALL[2]).unwrap();
    assert_eq!(start.to_string(), "maedn y,y,y,0/-/y,y,y,0/- 3 - 0 -");
    assert!(Position::starting_with(rules, Seat::ALL[1]).is_err());
    assert!((0..20).any(|seed| Position::by_lot(rules, &mut Dice::new(seed)) == start));
}

#[test]
fn only_a_pass_is_a_pass() {
    let start = Position::default();
    let roll = Move::roll(3).unwrap();
    let stuck = start.play(roll).unwrap();
    assert!(stuck.is_pass(stuck.legal_moves()[0]));
    assert!(!start.is_pass(roll) && !stuck.is_pass(Move::new(Spot::YARD, Spot::ENTRY)));
}
