//! Opening and downloading files.

use std::time::Duration;

use rules_web_engine::File;
use rules_web_engine::wasm::{list_games, max_bytes};
use serde_json::{Value, json};

use crate::{Page, every_variant};

const PGN: &str = "[White \"Zoë\"]\n[Black \"Bob\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

fn list(text: &str) -> Value {
    serde_json::from_str(&list_games("", text.as_bytes(), "chess", "").unwrap()).unwrap()
}

#[test]
fn every_download_opens_again_whatever_its_name() {
    for (start, players) in every_variant() {
        let mut page = Page::start(start.clone(), &vec!["person"; players]);
        (0..3).for_each(|_| page.make_a_move());
        for extension in page.screen()["downloads"].as_array().unwrap() {
            let text = page.download(extension.as_str().unwrap());
            let mut other = Page::new();
            other.open("game.txt", text.as_bytes(), 0).unwrap();
            assert_eq!(other.screen()["game"], start["game"], "{text}");
            // Match text has no place for an opening roll that was thrown again.
            let mut played = page.moves();
            played.retain(|mv| extension != "mat" || !mv.ends_with("reroll"));
            assert_eq!(other.moves(), played, "{text}");
        }
    }
}

#[test]
fn every_position_can_be_pasted() {
    for (start, players) in every_variant() {
        let screen = Page::start(start, &vec!["person"; players]).screen();
        let position = screen["position"].as_str().unwrap();
        let mut page = Page::new();
        page.open("", format!(" {position}\r\n").as_bytes(), 0).unwrap();
        assert_eq!(page.screen()["game"], screen["game"], "{position}");
        assert_eq!(page.screen()["position"], position);
    }
}

#[test]
fn a_file_opens_as_people_save_it() {
    let utf_16 = format!("\u{feff}{PGN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = PGN.chars().map(|letter| letter as u8).collect();
    let windows = format!("\u{feff}{}", PGN.replace('\n', "\r\n")).into_bytes();
    for bytes in [utf_16, latin_1, windows] {
        let mut page = Page::new();
        page.open("GAME.PGN", &bytes, 0).unwrap();
        assert_eq!(page.screen()["players"][0]["name"], "Zoë");
        assert_eq!(page.screen()["status"], "Bob wins: checkmate");
    }

    let save = Page::at("tictactoe", "X../.../...").download("json");
    let mut page = Page::new();
    page.open("", format!("\u{feff}{}", save.replace('\n', "\r\n")).as_bytes(), 0).unwrap();
    assert_eq!(page.screen()["position"], "X../.../...");
}

#[test]
fn warnings_are_passed_on() {
    let mut page = Page::new();
    page.open("", b"[Event \"?\"]\n\n1. e4 e5", 0).unwrap();
    assert!(page.screen()["remarks"][0].as_str().unwrap().starts_with("line 3"));
}

#[test]
fn several_games_are_listed_with_their_faults() {
    let file = format!("[White \"Ann\"]\n\n1. e5 *\n\n{PGN}");
    let games = list(&file);
    assert_eq!(games[0]["is_faulty"], true);
    assert!(games[0]["text"].as_str().unwrap().starts_with("game 1, line 3, at `e5`"));
    assert_eq!(games[1]["text"], "Zoë – Bob. Bob wins: checkmate, 4 plies");

    let save = Page::new().download("json");
    assert_eq!(list(&save.repeat(3)).as_array().unwrap().len(), 3);
}

#[test]
fn one_pdn_file_holds_checkers_and_draughts() {
    let file = b"[GameType \"21\"]\n1. 11-15 *\n\n[GameType \"20\"]\n1. 32-28 *\n";
    for (index, game) in ["checkers", "draughts"].into_iter().enumerate() {
        let mut page = Page::new();
        page.open("both.pdn", file, index).unwrap();
        assert_eq!(page.screen()["game"], game);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause_and_the_game_is_kept() {
    let mut page = Page::new();
    page.type_moves("e4");
    let before = page.stored();
    let save = page.download("json");
    let cases: [(&[u8], &str); 11] = [
        (b" \n", "empty"),
        (b"8/8/8/8/8/8/8/8 w - - 0 1", "king"),
        (b"hello", "in chess, the position is refused"),
        (b"1. e4 e5 2. Ke3 *", "line 1, at `Ke3`"),
        (b"[GameType \"20\"]\n1. 32-21 *", "line 2, at `32-21`"),
        (b"1 point match\n\nGame 1\nA : 0    B : 0\n1) 31: 8/2 6/5\n", "line 5"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "gzip"),
        (&save.as_bytes()[..60], "EOF"),
        (&save.replace("move e4", "move e5").into_bytes(), "event 1"),
        (&vec![b' '; max_bytes() + 1], "limit of 2 MB"),
        (b"{\"version\": 99}", "99"),
    ];
    for (bytes, cause) in cases {
        let refusal = page.open("", bytes, 0).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(page.stored(), before);
    }
    let too_many = list_games("", "1. e4 *\n".repeat(5_001).as_bytes(), "chess", "").unwrap_err();
    assert!(too_many.contains("limit of 5000 games"), "{too_many}");
}

#[test]
fn a_game_without_a_format_downloads_as_a_save() {
    let page = Page::start(json!({ "game": "tictactoe" }), &["person", "person"]);
    assert_eq!(page.screen()["downloads"], json!(["json"]));
}

#[test]
fn a_download_has_the_names_the_tags_and_the_opening() {
    let mut page = Page::new();
    page.open("", b"[Event \"Hastings\"]\n[White \"Ann\"]\n\n1. e4 e5 2. Nf3 1-0", 0).unwrap();
    page.send(json!({ "show": 1 }));
    page.send(json!("play-on"));
    page.type_moves("c5");
    let text = page.download("pgn");
    for part in ["[Event \"Hastings\"]", "[White \"Ann\"]", "Sicilian Defense", "1. e4 c5 *"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn the_clocks_of_a_file_wait_for_a_move() {
    let file = b"[TimeControl \"60\"]\n\n1. e4 {[%clk 0:00:05]} e5 {[%clk 0:00:04]} *";
    let mut page = Page::new();
    page.open("", file, 0).unwrap();
    page.now = Duration::from_secs(600);
    page.send(json!({ "restore": page.stored() }));
    page.now = Duration::from_secs(900);
    page.send(json!("tick"));
    assert_eq!(page.screen()["players"][0]["time_ms"], 5_000);

    page.type_moves("Nf3");
    assert_eq!(page.screen()["flag_in_ms"], 4_000);
    page.now = Duration::from_secs(904);
    page.send(json!("tick"));
    assert_eq!(page.screen()["status"], "White wins: time");
}

#[test]
fn the_next_game_of_an_opened_match_is_the_files() {
    let mut played =
        Page::start(json!({ "game": "backgammon", "options": ["match=7"] }), &["person"; 2]);
    let mut games = Vec::new();
    for _ in 0..3 {
        played.make_a_move();
        played.type_moves("double drop");
        games.push(played.moves());
        played.send(json!("next-game"));
    }
    played.make_a_move();
    games.push(played.moves());

    let mut page = Page::new();
    page.open("", played.download("mat").as_bytes(), 0).unwrap();
    for moves in &games[1..] {
        page.send(json!({ "restore": page.stored() }));
        assert_eq!(page.screen()["next_game"], "Next game in the file");
        page.send(json!("next-game"));
        assert_eq!(&page.moves(), moves);
    }
    assert_eq!(page.screen()["next_game"], json!(null));
}

#[test]
fn a_text_that_names_no_variant_is_read_as_the_one_chosen() {
    for (game, variant, text, word) in [
        ("draughts", "italian", "1. 22-18 11-15 *", "italian"),
        ("draughts", "italian", "W:W21,22:B1,2", "italian"),
        ("checkers", "giveaway", "1. 11-15 22-18 *", "giveaway"),
        ("chess", "king-of-the-hill", "1. e4 e5 *", "king-of-the-hill"),
    ] {
        let mut page = Page::new();
        let file = File { name: "", bytes: text.as_bytes(), likely_game: game, variant };
        page.app.open(file, 0, page.now).unwrap();
        let screen = page.screen();
        assert!(screen["position"].as_str().unwrap().contains(word), "{}", screen["position"]);
    }
}
