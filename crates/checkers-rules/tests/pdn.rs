//! PDN, read and written.
#![cfg(feature = "std")]

use checkers_rules::pdn::{self, Reader, Record, Score, WarningKind};
use checkers_rules::prelude::*;

/// The games of a valid file, each of which must survive being written.
fn read(file: &str) -> Vec<Record> {
    let games: Vec<Record> = Reader::new(file.as_bytes()).map(Result::unwrap).collect();
    for game in &games {
        let text = pdn::write(game);
        let again = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!((pdn::write(&again), again.score()), (text, game.score()));
        let positions = |of: &Record| of.walk().map(|at| *of[at].position()).collect::<Vec<_>>();
        assert_eq!(positions(&again), positions(game));
    }
    games
}

fn end(file: &str) -> String {
    let [game] = &read(file)[..] else { panic!("{file} is not one game") };
    game[game.end()].position().to_string()
}

#[test]
fn moves_are_read_in_every_spelling() {
    let plain = end("11-15 22-18 15x22");
    for file in [
        "1.11-15 22-18 2.15x22*",
        "1. 11 - 15 1... 22x18 2. 15 :\r\n22 1-0 *",
        "1. f6-e5! c3d4(?) 2. e5Xc3 $1 % the rest: 9-13\n*",
        "{first} 1. 11-15* {only} 1. ... 22-18 (23-19 (24-20) 8-11) 2. 15-22!? 0-2",
        "\u{feff}[Event \"a \\\"b\\\"\"] {note} [GameType \"21,B,8,8,N1,0\"] 11-15 22-18 15x22",
    ] {
        assert_eq!(end(file), plain, "{file}");
    }
}

#[test]
fn result_does_not_swallow_the_start_of_a_move() {
    assert_eq!(end("[FEN \"B:W6,32:B1\"] 1. 1-10 1-1"), "W:W32:B10");
}

#[test]
fn every_result_separates_games() {
    let games =
        read("9-13 1-0 9-13 0-1 9-13 1/2-1/2 9-13 2-0 9-13 0-2 9-13 1-1 9-13 0-0 9-13 * 9-13");
    let scores: Vec<String> = games.iter().map(|game| game.score().to_string()).collect();
    assert_eq!(scores.join(" "), "1-0 0-1 1/2-1/2 1-0 0-1 1/2-1/2 0-0 * *");
    let winner = games[0].to_game().unwrap().outcome().unwrap().winner();
    assert_eq!(winner, Some(Side::Black.player()));
}

#[test]
fn result_tag_follows_the_score_but_keeps_words_of_its_own() {
    assert_eq!(read("[Result \"?\"] 9-13 0-1")[0].score(), Score::SecondWins);
    assert!(pdn::write(&read("[Result \"Red ran\"] 9-13 *")[0]).contains("\"Red ran\""));
}

#[test]
fn setup_replaces_the_position_and_keeps_the_rules() {
    let file = "[Variant \"Giveaway\"] 11-15 /FEN \"B:W18:B12\"/ 12-16 (/FEN \"W::\"/ 18-15) 18-14";
    assert_eq!(end(file), "B:W14:B16 giveaway");
    let game = read("/FEN \"W:W18:B12\"/ 18-14")[0].to_game().unwrap();
    assert_eq!(game.start().to_string(), "W:W18:B12");
}

#[test]
fn game_keeps_its_start_through_standard_tags() {
    let start = "W:WK5,21:BK14 giveaway optional-capture quiet=9".parse::<Position>().unwrap();
    let mut game = Game::new(start);
    game.play("5-1".parse().unwrap()).unwrap();
    let text = pdn::write(&(&game).into());
    assert_eq!(
        text,
        "[Result \"*\"]\n[GameType \"21\"]\n[Variant \"Giveaway, Optional capture\"]\n\
         [Setup \"1\"]\n[FEN \"W:WK5,21:BK14\"]\n[QuietPlies \"9\"]\n\n1... 5-1 *\n\n"
    );
    assert_eq!(read(&text)[0].to_game().unwrap(), game);
}

#[test]
fn faulty_game_is_reported_with_its_line_and_the_next_is_read() {
    for (game, cause) in [
        ("[GameType \"20\"] 32-28", "game type `20`"),
        ("[Variant \"Frisian\"] 11-15", "`Frisian`"),
        ("[FEN \"W:W1:B5\"]", "king row"),
        ("[FEN \"B:W14,15,22,23:B10\"] 10x26", "10x17x26 or 10x19x26"),
        ("11-15 22-18 9-13", "compulsory: 15x22"),
        ("11-15 (9-15)", "from 9 to 15"),
        ("11-15 and wins", "`and` is not a move"),
        ("11-15 /FEN \"B:W40:B1\"/", "invalid setup"),
    ] {
        let file = format!("9-13 *\n{game} *\n10-14 *");
        let games: Vec<_> = Reader::new(file.as_bytes()).collect();
        let [Ok(_), Err(error), Ok(_)] = &games[..] else { panic!("{game}: {games:?}") };
        assert!(error.line() == 2 && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn latin_1_is_read() {
    let game = Reader::new(&b"[Black \"Ren\xe9\"] 9-13 *"[..]).next().unwrap().unwrap();
    assert_eq!(game.tags.get("Black"), Some("René"));
}

#[test]
fn moves_are_read_as_people_type_and_paste_them() {
    let plain = end("11-15 22-18 15x22");
    for file in [
        "11-15, 22-18, 15x22.",
        "1 11-15 22-18 2 15x22",
        "01. 11-15 22-18 02. 15x22 *",
        "1) 11–15 22—18 2) 15×22 *",
        "1.\u{a0}11\u{a0}−\u{a0}15 22 – 18 2. 15 × 22 1 : 0",
        "Old Fourteenth\n\n[Event “a”]\n11-15 22-18 15x22 1-0\n\nSent on 2024-01-02",
    ] {
        assert_eq!(end(file), plain, "{file}");
    }
}

#[test]
fn games_without_tags_or_results_are_told_apart() {
    let games = read("1. 11-15 22-18\n\nGame 2\n1. 9-13 22-18 2. 5-9\n1. 10-14 *");
    let plies: Vec<usize> = games.iter().map(|game| game.main_line().count()).collect();
    assert_eq!(plies, [2, 3, 1]);
}

#[test]
fn result_in_words_is_understood_and_kept() {
    for (file, tags) in [
        ("[Result \"Black won\"] 9-13 *", "[Result \"1-0\"]\n[ResultText \"Black won\"]"),
        ("[Result \"Red wins\"] 9-13 *", "[Result \"1-0\"]\n[ResultText \"Red wins\"]"),
        ("[Result \"Red ran\"] 9-13 0-1", "[Result \"0-1\"]\n[ResultText \"Red ran\"]"),
    ] {
        assert!(pdn::write(&read(file)[0]).starts_with(tags), "{file}");
    }
}

#[test]
fn doubtful_result_gets_a_warning() {
    for (file, expected) in [
        ("[Result \"1-0\"] 1. 9-13 *", vec![]),
        ("[Result \"1-0\"] 1. 9-13 22-18 2.", vec![WarningKind::MissingResult]),
        ("[FEN \"B:W14:B9\"] 9x18 0-1", vec![WarningKind::ResultDiffersFromPosition("1-0")]),
    ] {
        let kinds: Vec<_> = read(file)[0].warnings().iter().map(|warning| warning.kind()).collect();
        assert_eq!(kinds, expected, "{file}");
    }
}
