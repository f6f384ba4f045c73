//! Each draw, by name, as a game rules it.

use crate::common::{after, position};
use draughts_rules::prelude::*;

fn play(text: &str, moves: &str) -> Game<Position> {
    let mut game = Game::new(position(text));
    for mv in moves.split_whitespace() {
        game.play(game.position().parse_move(mv).unwrap()).unwrap();
    }
    game
}

fn ending(game: &Game<Position>) -> Option<Ending> {
    match game.outcome()?.reason() {
        Reason::Rules(ending) => Some(*ending),
        other => panic!("{other:?}"),
    }
}

/// `text` ends in `NAME=`. Asserts that this count draws at `plies` and not before.
#[track_caller]
fn assert_drawn_at(text: &str, plies: u32, mv: &str, expected: Ending) {
    assert_eq!(ending(&play(&format!("{text}{}", plies - 2), mv)), None);
    let game = play(&format!("{text}{}", plies - 1), mv);
    assert_eq!(ending(&game), Some(expected));
    assert_eq!(game.outcome().unwrap().ranks(), [1, 1]);
}

/// The same for a draw that must be claimed.
#[track_caller]
fn assert_claimable_at(text: &str, plies: u32, mv: &str, expected: Ending) {
    assert_eq!(play(&format!("{text}{}", plies - 2), mv).claimable_draw(), None);
    let game = play(&format!("{text}{}", plies - 1), mv);
    assert_eq!((game.claimable_draw(), ending(&game)), (Some(expected), None));
}

#[test]
fn third_occurrence_draws_by_itself() {
    for (text, round) in [
        ("W:WK47,36:BK4,15", "47-42 4-9 42-47 9-4 "),
        ("W:WK47,36:BK4,15 antidraughts", "47-42 4-9 42-47 9-4 "),
        ("W:WKc1,a3:BKf8,h6 russian", "c1-b2 f8-e7 b2-c1 e7-f8 "),
        ("W:Wa2,c2:Ba7,c7 turkish", "a2-b2 a7-b7 b2-a2 b7-a7 "),
    ] {
        assert_eq!(ending(&play(text, round)), None);
        assert_eq!(ending(&play(text, &round.repeat(2))), Some(Ending::Repetition), "{text}");
    }
}

#[test]
fn repetition_is_claimed_in_pool_and_spanish_and_at_the_fourth_time_in_italian() {
    let claim = |text, round: &str, rounds| {
        let game = play(text, &round.repeat(rounds));
        assert!(!game.is_over());
        game.claimable_draw()
    };
    assert_eq!(claim("W:WK30:BK3 pool", "30-25 3-7 25-30 7-3 ", 2), Some(Ending::Repetition));
    assert_eq!(claim("W:WK2:BK31 spanish", "2-5 31-27 5-2 27-31 ", 2), Some(Ending::Repetition));
    assert_eq!(claim("W:WK30:BK3 italian", "30-26 3-7 26-30 7-3 ", 2), None);
    assert_eq!(claim("W:WK30:BK3 italian", "30-26 3-7 26-30 7-3 ", 3), Some(Ending::Repetition));
}

#[test]
fn frisian_games_have_no_repetition_and_no_limit_on_quiet_moves() {
    let game = play("W:WK45,K47,K50:BK1 frisian quiet=500", "");
    assert_eq!(
        (game.position().automatic_draw(9), game.position().claimable_draw(9)),
        (None, None)
    );
}

#[test]
fn quiet_moves_draw_after_25_in_international_and_15_in_russian() {
    assert_drawn_at("W:WK47,36:BK4,15 quiet=", 50, "47-42", Ending::QuietMoves);
    assert_drawn_at("W:WK68,60:BK4,7 canadian quiet=", 50, "68-62", Ending::QuietMoves);
    assert_drawn_at("W:WKc1,a3:BKf8,h6 russian quiet=", 30, "c1-b2", Ending::QuietMoves);
    assert_drawn_at("W:WKc1,a3:BKf8,h6 brazilian quiet=", 30, "c1-b2", Ending::QuietMoves);
}

#[test]
fn quiet_moves_are_claimed_after_30_in_pool_40_in_italian_and_20_in_spanish() {
    assert_claimable_at("W:WK30:BK3 pool quiet=", 60, "30-25", Ending::QuietMoves);
    assert_claimable_at("W:WK30:BK3 italian quiet=", 80, "30-26", Ending::QuietMoves);
    assert_claimable_at("W:WK2:BK31 spanish quiet=", 40, "2-5", Ending::QuietMoves);
}

#[test]
fn move_of_a_man_starts_the_quiet_moves_again() {
    assert_eq!(after("W:WK47,36:BK4,15 quiet=49", "36-31"), "B:W31,K47:BK4,15");
}

#[test]
fn lone_king_draws_after_16_against_three_pieces_and_after_5_against_fewer() {
    assert_drawn_at("W:W35,45,K47:BK4 endgame=", 32, "47-42", Ending::LoneKing);
    assert_drawn_at("W:W45,K47:BK4 endgame=", 10, "47-42", Ending::LoneKing);
    assert_drawn_at("W:WK47:BK4 endgame=", 10, "47-42", Ending::LoneKing);
    assert_drawn_at("W:WKc1,g1:BKf8 russian endgame=", 10, "c1-b2", Ending::LoneKing);
}

#[test]
fn endgame_count_starts_after_the_move_that_brings_it_about_and_survives_a_man_move() {
    assert_eq!(after("W:W7,45:BK4", "7-2"), "B:WK2,45:BK4");
    assert_eq!(after("W:W7,45:BK4", "7-2 4-9 45-40"), "B:WK2,40:BK9 endgame=2");
    assert_eq!(after("W:W25,35,45,K47:BK4", "47-42"), "B:W25,35,K42,45:BK4 quiet=1");
}

#[test]
fn sacrifice_does_not_restart_an_endgames_count() {
    let game = play("W:WK11,K33,K42:BK15 endgame=30", "42-47 15x38");
    assert_eq!(ending(&game), Some(Ending::LoneKing));

    assert_drawn_at("B:W10,45,K47:BK4 endgame=", 32, "4x15", Ending::LoneKing);
    assert_drawn_at("B:W11,60,K68:BK4 canadian endgame=", 32, "4x17", Ending::LoneKing);
    for variant in ["russian", "brazilian"] {
        let text = format!("B:WKc1,Ke1,Kg5:BKh6 {variant} endgame=");
        assert_drawn_at(&text, 30, "h6:f4", Ending::LoneKing);
    }
    for variant in ["frisian", "frysk"] {
        assert_drawn_at(
            &format!("B:WK10,K50:BK4 {variant} endgame="),
            14,
            "4x15",
            Ending::LoneKing,
        );
    }
}

#[test]
fn longer_count_runs_on_beside_that_of_the_long_diagonal() {
    let text = "B:WKc1,Ke1,Kg5,h2:BKh4 russian endgame=";
    assert_drawn_at(text, 30, "h4:f6", Ending::LongDiagonal);
}

#[test]
fn taking_the_long_diagonal_without_a_capture_starts_its_own_count() {
    let next = after("B:WKc1,Ke1,Kg1:BKf8 russian endgame=24", "f8-g7");
    assert!(next.ends_with("endgame=25 balance=1"), "{next}");
}

#[test]
fn count_ends_when_no_limit_applies_to_the_pieces_left() {
    assert_eq!(after("B:WK10,35,45:BK4 endgame=30", "4x15"), "W:W35,45:BK15");
}

#[test]
#[cfg(feature = "std")]
fn file_that_plays_on_past_a_draw_is_read() {
    let file = "[FEN \"W:WK11,K33,K42:BK15\"] [Counts \"endgame=30\"] 42-47 15x38 47x15 *";
    let record = draughts_rules::pdn::Reader::new(file.as_bytes()).next().unwrap().unwrap();
    assert_eq!(record[record.end()].position().fen(), "B:WK11,K15:B");
}

#[test]
fn count_of_5_ends_first_if_more_is_left_of_the_16() {
    assert_eq!(after("B:W10,45,K47:BK4 endgame=20", "4x15"), "W:W45,K47:BK15");
    assert_eq!(after("B:W10,45,K47:BK4 endgame=27", "4x15"), "W:W45,K47:BK15 endgame=6");
}

#[test]
fn capture_under_the_same_limit_keeps_the_count() {
    assert_eq!(after("B:W10,K50:BK4 endgame=4", "4x15"), "W:WK50:BK15 endgame=5");
}

#[test]
fn three_kings_have_15_moves_in_russian_and_13_in_pool() {
    assert_drawn_at("W:WKc1,Ke1,Kg1:BKf8 russian endgame=", 30, "c1-d2", Ending::LoneKing);
    assert_claimable_at("W:WK30,K31,K32:BK3 pool endgame=", 26, "30-26", Ending::LoneKing);
}

#[test]
fn lone_king_that_alone_holds_the_long_diagonal_draws_after_5() {
    assert_drawn_at("W:WKc1,e1,g1:BKh8 russian diagonal=", 10, "c1-d2", Ending::LongDiagonal);
    assert!(!after("W:WKc1,e1,g1:BKh8 russian diagonal=9", "c1-b2").contains("diagonal"));
    assert!(!after("B:WKc1,e1,g1:BKg7 russian diagonal=9", "g7-f8").contains("diagonal"));
}

#[test]
fn unchanged_material_draws_after_30_with_few_pieces_and_60_with_more() {
    let four = "W:WKc1,a3:BKf8,h6 russian balance=";
    assert_drawn_at(four, 60, "a3-b4", Ending::UnchangedMaterial);
    let six = "W:WKc1,a3,e1:BKf8,h6,b8 brazilian balance=";
    assert_drawn_at(six, 120, "e1-f2", Ending::UnchangedMaterial);
    assert!(!after("W:WKc1,a7:BKf8,h6 russian balance=59", "a7-b8").contains("balance"));
}

#[test]
fn frisian_lone_king_draws_after_7_against_two_kings_and_after_2_against_one() {
    assert_drawn_at("W:WK47,K50:BK1 frisian endgame=", 14, "47-42", Ending::LoneKing);
    assert_drawn_at("W:WK47:BK1 frysk endgame=", 4, "47-42", Ending::LoneKing);
}

#[test]
fn one_turkish_piece_each_draws_once_there_is_no_capture() {
    assert_eq!(ending(&play("W:Wd4:Bd5,a7 turkish", "d4xd6")), Some(Ending::OnePieceEach));
    assert_eq!(ending(&play("W:Wd4:Bd5,Kd8 turkish", "d4xd6")), None);
}

#[test]
fn move_that_wins_goes_before_a_count_that_it_completes() {
    let blocked = play("W:WK46,K47:B36 quiet=49", "46-41");
    assert_eq!(ending(&blocked), Some(Ending::Blocked));
}

#[test]
fn draw_does_not_empty_the_move_list() {
    let drawn = position("W:WK47:BK4 endgame=10");
    assert!(drawn.outcome().is_none() && drawn.has_moves());
}
