//! The rules one by one: moving checkers, the opening, the cube, scoring and matches.

use crate::common::{START, at, cell, money, play, point, refusal, rolled, step, texts};
use backgammon_rules::prelude::*;
use backgammon_rules::{Cube, IllegalMove, MatchError, Redoubles, Win};

fn result(position: Position) -> (Option<Side>, u32, Ending) {
    let outcome = position.outcome().unwrap();
    (outcome.winner().and_then(Side::from_player), outcome.points(), *outcome.reason())
}

fn cube(value: u32, owner: Option<Side>) -> Cube {
    Cube::new(value, owner).unwrap()
}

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
    assert_eq!(position.draft().choices(), [Choice::PASS]);
    assert_eq!(
        refusal(rolled(START, "43"), "pass"),
        "the roll of 43 can be played, so passing is not allowed"
    );
}

#[test]
fn both_dice_are_played_if_they_can_be() {
    let position = rolled("----b-M-A-------b-cdd---A-", "62");
    assert!(position.parse_move("24/22 8/2").is_ok());
    assert_eq!(refusal(position, "8/6"), "both dice can be played, so both must be played");
    assert_eq!(position.draft().choose(step(8, 6)), Err(IllegalMove::BothDice.into()));
    assert_eq!(
        refusal(rolled(START, "33"), "13/7"),
        "4 of the four moves of this double must be played, not just 2"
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
    assert_eq!(position.draft().choose(step(24, 19)), Err(IllegalMove::HigherDie(6).into()));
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
    assert_eq!(position.draft().targets(cell(4)), [cell(3)]);

    let race = rolled("----A--------------o------", "61");
    let targets = race.draft().targets(cell(4));
    assert!(targets.len() == 2 && targets.contains(&cell(3)) && targets.contains(&cell(0)));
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
fn an_entry_uses_up_dice_and_takes_steps_back() {
    let dice_left = |turn: &MoveEntry<Position>| -> Vec<u8> {
        turn.draft().dice().filter(|die| !die.used).map(|die| die.pips).collect()
    };
    let mut turn = MoveEntry::new(&rolled(START, "31"));
    assert_eq!(dice_left(&turn), [3, 1]);
    assert_eq!(turn.draft().sources(), [6, 8, 13, 24].map(cell));
    assert_eq!(turn.choose(step(13, 12)), Err(IllegalMove::Blocked(point(12)).into()));
    turn.choose(step(24, 23)).unwrap();
    assert_eq!(dice_left(&turn), [3]);
    assert_eq!(turn.choose(Choice::STOP), Err(IllegalMove::BothDice.into()));
    assert!(turn.undo() && !turn.undo());
    let unrolled = Position::default().draft().choose(Choice::STOP);
    assert_eq!(unrolled, Err(IllegalMove::OpeningRollDue.into()));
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
    assert_eq!(refusal(taken, "double"), "O owns the cube, so only O may double");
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
        let is_barred = start.check(Move::Double) == Err(IllegalMove::CrawfordGame);
        assert_eq!(is_barred, start.is_crawford_game());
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

#[test]
fn only_the_move_called_pass_is_a_pass() {
    let start = Position::default();
    let mut passes = 0;
    for position in rules_core::testing::random_positions(&start, 1).take(2000) {
        for mv in position.legal_moves() {
            assert_eq!(position.is_pass(mv), position.move_text(mv) == "pass");
            passes += usize::from(position.is_pass(mv));
        }
    }
    assert!(passes > 0);
}

#[test]
fn dead_cube_is_not_offered() {
    let at = |cube: &str, score: &str| -> Position {
        format!("XGID=-b----E-C---eE---c-e----B-:{cube}:1:00:{score}:10").parse().unwrap()
    };
    // The score is that of X and of O, the Crawford flag, and the length of the match.
    for dead in
        [at("0:0", "0:0:0:1"), at("0:0", "6:3:0:7"), at("1:1", "5:0:0:7"), at("2:1", "3:6:0:7")]
    {
        assert!(dead.turn().is_roll(), "{dead}");
        assert_eq!(dead.play(Move::Double), Err(IllegalMove::DeadCube(Side::X)));
        assert_eq!(dead.to_string().parse(), Ok(dead));
    }
    for live in [at("0:0", "3:6:0:7"), at("1:1", "4:0:0:7"), at("5:1", "0:0:0:0")] {
        assert_eq!(live.legal_moves()[..], [Move::NoDouble, Move::Double]);
    }
}

#[test]
fn random_play_leaves_the_cube_alone_and_takes_a_double() {
    let offered: Position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:0:10".parse().unwrap();
    for seed in 0..20 {
        for (start, cube) in [(Position::default(), 1), (offered, 2)] {
            let end = start.playout(&mut Dice::new(seed), u64::MAX).position;
            assert_eq!(
                (end.phase(), end.cube().value()),
                (backgammon_rules::Phase::BorneOff, cube)
            );
        }
    }
}
