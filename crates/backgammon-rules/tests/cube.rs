//! The opening, the cube, scoring and matches.

mod common;

use backgammon_rules::prelude::*;
use backgammon_rules::{Cube, MatchError, Redoubles};
use common::{START, at, money, play, refusal, rolled, texts};

fn result(position: Position) -> (Option<Side>, u32, Ending) {
    let outcome = position.outcome().unwrap();
    (outcome.winner().and_then(Side::from_player), outcome.points(), *outcome.reason())
}

fn cube(value: u32, owner: Option<Side>) -> Cube {
    Cube::new(value, owner).unwrap()
}

#[test]
fn the_higher_opening_die_starts_and_plays_both() {
    let start = Position::default();
    assert_eq!((start.turn().is_roll(), start.count_moves()), (true, 30));
    assert_eq!(play(start, &["52"]), money(START, "0:0:1:52"));
    assert_eq!(play(start, &["25"]), money(START, "0:0:-1:52"));
    assert_eq!(refusal(start, "33"), "a tie in the opening roll is thrown again");
}

#[test]
fn opening_ties_double_the_cube_up_to_their_count() {
    let start = Position::new(Rules::default().with_automatic_doubles(2));
    assert_eq!(start.count_moves(), 36);
    let doubled = play(start, &["33", "11"]);
    assert_eq!((doubled.cube(), doubled.count_moves()), (cube(4, None), 30));
}

#[test]
fn the_starter_may_throw_afresh_once() {
    let opened = play(Position::variant("opening-reroll").unwrap(), &["21"]);
    assert_eq!(opened.legal_moves().last(), Some(&Move::Reroll));
    let again = play(opened, &["reroll", "66"]);
    assert_eq!(again.side_to_move(), Side::X);
    assert!(refusal(again, "reroll").contains("only the opening numbers"));
    assert!(refusal(play(opened, &["reroll"]), "double").contains("must roll"));
}

#[test]
fn the_taker_owns_the_cube_and_alone_may_redouble() {
    let taken = play(money(START, "0:0:1:00"), &["double", "take"]);
    assert_eq!((taken.cube(), taken.turn()), (cube(2, Some(Side::O)), Turn::Roll(Player::FIRST)));
    assert_eq!(refusal(taken, "double"), "O owns the cube, and alone may double");
    assert_eq!(texts(play(taken, &["65", "24/13"])), ["double", "no-double"]);
}

#[test]
fn a_drop_loses_the_value_before_the_offer() {
    let dropped = play(money(START, "2:-1:-1:00"), &["double", "drop"]);
    assert_eq!(result(dropped), (Some(Side::O), 4, Ending::Drop));
}

#[test]
fn beavers_and_raccoons_leave_the_cube_with_the_taker() {
    let doubled = at(&format!("{START}:0:0:1:D:0:0:2:0:10"));
    assert_eq!(texts(doubled), ["beaver", "drop", "take"]);
    assert_eq!(play(doubled, &["beaver", "take"]).cube(), cube(4, Some(Side::O)));
    assert_eq!(play(doubled, &["beaver", "raccoon", "take"]).cube(), cube(8, Some(Side::O)));
    assert_eq!(result(play(doubled, &["beaver", "drop"])), (Some(Side::O), 2, Ending::Drop));
    assert_eq!(
        result(play(doubled, &["beaver", "raccoon", "drop"])),
        (Some(Side::X), 4, Ending::Drop)
    );
    assert_eq!(texts(play(doubled, &["beaver", "raccoon"])), ["drop", "take"]);

    assert_eq!(texts(at(&format!("{START}:0:0:1:B:0:0:2:0:10 no-raccoons"))), ["drop", "take"]);
    assert!(refusal(money(START, "0:0:1:D"), "beaver").contains("do not allow a beaver"));
}

#[test]
fn the_cube_stops_at_its_limit() {
    assert!(refusal(at(&format!("{START}:3:1:1:00:0:0:0:0:3")), "double").contains("limit of 8"));
    assert_eq!(texts(at(&format!("{START}:2:1:1:D:0:0:2:0:3"))), ["drop", "take"]);
    assert!(at(&format!("{START}:14:1:1:00:0:0:0:0:0")).check(Move::Double).is_ok());
    assert!(at(&format!("{START}:15:1:1:00:0:0:0:0:0")).check(Move::Double).is_err());
}

#[test]
fn without_a_cube_the_turn_begins_with_the_roll() {
    let position = play(Position::new(Rules::default().with_cube(false)), &["65", "24/13"]);
    assert_eq!(position.turn(), Turn::Roll(Player::SECOND));
    assert_eq!(position.legal_moves().iter().map(|&roll| position.weight(roll)).sum::<u32>(), 36);
}

#[test]
fn gammons_and_backgammons_multiply_the_cube() {
    let won = |board| result(play(money(board, "1:1:1:21"), &["1/off"]));
    assert_eq!(won("-A-----------------n------"), (Some(Side::X), 2, Ending::Single));
    assert_eq!(won("-A-----------------o------"), (Some(Side::X), 4, Ending::Gammon));
    assert_eq!(won("-Aa----------------n------"), (Some(Side::X), 6, Ending::Backgammon));
}

#[test]
fn jacoby_counts_gammons_single_until_the_cube_is_turned() {
    let won = |cube| {
        result(play(at(&format!("-A-----------------o------:{cube}:1:21:0:0:1:0:10")), &["1/off"]))
            .1
    };
    assert_eq!(["0:0", "1:0", "1:-1"].map(won), [1, 2, 4]);
}

#[test]
fn a_match_ignores_the_money_options() {
    let plain = Rules::default().with_match_length(5);
    let rich = plain.with_jacoby(true).with_redoubles(Redoubles::Beavers).with_automatic_doubles(1);
    assert_eq!(Position::new(rich), Position::new(plain));
}

#[test]
fn the_crawford_game_comes_once() {
    let win = |side: Side, points| Outcome::win(side.player(), ()).with_points(points);
    let mut contest = Match::new(Rules::default().with_match_length(5));
    let mut crawford = Vec::new();
    for (side, points) in [(Side::X, 2), (Side::X, 2), (Side::O, 2), (Side::O, 2), (Side::O, 4)] {
        let start = play(contest.next_game().unwrap(), &["65", "24/13"]);
        assert_eq!(start.check(Move::Double).is_err(), start.is_crawford_game());
        crawford.push(start.is_crawford_game());
        contest.record(&win(side, points)).unwrap();
    }
    assert_eq!(crawford, [false, false, true, false, false]);
    assert_eq!((contest.winner(), contest.next_game()), (Some(Side::O), None));
    assert_eq!(contest.record(&win(Side::X, 1)), Err(MatchError::Over(Side::O)));

    let mut without = Match::new(contest.rules().with_crawford(false));
    without.record(&win(Side::X, 4)).unwrap();
    assert!(!without.is_crawford_game());
    assert_eq!(without.record(&Outcome::draw(())), Err(MatchError::NoWinner));
}

#[test]
fn a_resignation_is_an_offer_of_so_many_cubes() {
    let mut game = Game::new(money(START, "1:1:1:00"));
    assert!(game.act(Player::FIRST, Action::OfferResignation(4)).is_err());
    assert!(game.act(Player::FIRST, Action::OfferDraw).is_err());
    game.act(Player::FIRST, Action::OfferResignation(1)).unwrap();
    game.act(Player::SECOND, Action::DeclineResignation).unwrap();
    game.act(Player::FIRST, Action::OfferResignation(2)).unwrap();
    game.act(Player::SECOND, Action::AcceptResignation).unwrap();
    assert_eq!(
        game.outcome().map(|end| (end.winner(), end.points())),
        Some((Some(Player::SECOND), 4))
    );
}

#[test]
fn walking_away_costs_the_most_that_can_still_be_lost() {
    let cost = |board| rolled(board, "21").forfeit_points(Player::FIRST);
    assert_eq!(
        [START, "------O------------o------", "------N------------o------"].map(cost),
        [3, 2, 1]
    );
}

#[test]
fn each_variant_has_its_start() {
    let pips = |name| Position::variant(name).unwrap().pip_count(Side::O);
    assert_eq!(["standard", "nackgammon", "hypergammon"].map(pips), [167, 194, 69]);
    let hyper = at("-A-----------------c------:0:0:1:21:0:0:0:0:10 hypergammon");
    assert_eq!(result(play(hyper, &["1/off"])).2, Ending::Gammon);
}
