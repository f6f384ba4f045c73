//! Files and positions in the forms that people bring.

use rules_games::rules_core::{Dice, OpenError, Start};
use rules_games::{FileFormat, Games, ReadOptions, Report};

use crate::check;
use crate::kept::{copy, open};

fn valid(text: &str) -> Report {
    let [report] = &check(text)[..] else { panic!("not one game: {text}") };
    assert_eq!((&report.error, &report.warnings[..]), (&None, &[][..]), "{text}");
    let copied = copy(text, FileFormat::Pdn);
    if !copied.is_empty() {
        let again = check(&copied).remove(0);
        assert_eq!((&again.error, &again.warnings[..]), (&None, &[][..]), "{copied}");
        assert_eq!((&again.position, again.outcome), (&report.position, report.outcome));
        assert_eq!(again.names, report.names);
    }
    report.clone()
}

fn position(start: &Start) -> Result<String, OpenError> {
    Ok(Games::all().position(start, &mut Dice::new(1))?.to_string())
}

#[test]
fn playstrategy_turns_the_english_board_round_and_writes_each_hop() {
    let tags = "[P1 \"Ann\"]\n[P2 \"Bob\"]\n[Variant \"American/English\"]\n";
    let opening = format!("{tags}1. g3-h4 b6-a5 1-0");
    assert_eq!(open(&opening).history(), ["9-13", "24-20"]);
    assert_eq!(open(&opening).names(), ["Ann", "Bob"]);
    assert_eq!(valid(&opening).outcome.unwrap().ranks(), [1, 2]);

    let tags = "[White \"Ann\"]\n[Variant \"American/English\"]\n[FEN \"W:Wa1:Bb2,d4,h8\"]\n";
    let hops = format!("{tags}1. a1xc3 {{first}} 2. c3xe5 h8-g7 3. e5-d6 *");
    assert_eq!(open(&hops).history(), ["4x18", "29-25", "18-23"]);
    assert_eq!(valid(&hops).names, ["Ann", ""]);
    assert!(copy(&hops, FileFormat::Pdn).contains("{ first }"));
}

#[test]
fn capture_is_settled_by_a_landing_square_or_by_the_next_moves() {
    let game = |moves| format!("[GameType \"20\"]\n[FEN \"W:WK47:B14,19,29,31,42\"]\n1. {moves} *");
    for (moves, route) in [
        ("47x9x36", "47x38x20x9x36"),
        ("47x24x36", "47x38x24x13x36"),
        ("47x36 {one is left} (1. 47x9x36) 19-23", "47x38x20x9x36"),
        ("47x36 14-20", "47x38x24x13x36"),
    ] {
        valid(&game(moves));
        assert_eq!(open(&game(moves)).history()[0], route);
    }
    for moves in ["47x36", "47x38x36", "47x36 1-6", "47x10x36"] {
        assert_eq!(check(game(moves))[0].error.as_ref().unwrap().line(), 3, "{moves}");
    }
    let english = "[FEN \"B:W14,15,22,23:B10\"]\n1. 10x26 15-11 *";
    assert!(check(english)[0].error.is_some());
    assert_eq!(valid("[FEN \"B:W6,14,22:B1\"]\n1. 1x10x26 *").plies, 1);
}

#[test]
fn dash_and_points_end_a_game_of_draughts() {
    let game = |result: &str, end: &str| {
        format!("[GameType \"20\"]\n[Result \"{result}\"]\n[FEN \"W:W50:B2\"]\n1. 50-45 {end}\n")
    };
    for (result, end) in [("-", "-"), ("6-4", "6-4 {drawn}"), ("2-8", "2-8"), ("*", "10-0")] {
        let text = game(result, end);
        assert_eq!(valid(&text).plies, 1, "{text}");
        assert!(copy(&text, FileFormat::Pdn).contains(&end[..1]));
    }
    assert_eq!(valid(&game("2-8", "2-8 2-8")).plies, 2);
    assert_eq!(valid(&game("2-8", "2-8 *")).plies, 2);
    let saved = copy(&game("6-4", "6-4"), FileFormat::Saves);
    assert!(copy(&saved, FileFormat::Pdn).contains("[Result \"6-4\"]"));
}

#[test]
fn white_wins_one_nil_in_pool_that_white_starts() {
    for tags in ["[GameType \"23,W,8,8,A0,0\"]", "[GameType \"27\"]\n[Variant \"Pool\"]"] {
        let report = valid(&format!("{tags}\n[White \"Ann\"]\n[Result \"1-0\"]\n1. c3-d4 1-0"));
        assert_eq!(report.result.as_deref(), Some("1-0"));
        assert_eq!(report.names[report.outcome.unwrap().winner().unwrap().index()], "Ann");
    }
    assert_eq!(valid("[GameType \"23\"]\n1. 11-15 1-0").outcome.unwrap().ranks(), [1, 2]);
}

#[test]
fn large_glyph_and_lone_bracket_are_kept() {
    let text = "[\nEvent \"Cup\"]\n[GameType \"20\"]\n1. 32-28 $902 *";
    valid(text);
    let copied = copy(text, FileFormat::Pdn);
    assert!(copied.contains("[Event \"Cup\"]") && copied.contains("$902"), "{copied}");
}

#[test]
fn copy_of_a_game_that_shows_no_variant_has_no_game_type() {
    let copied = copy("[FEN \"W:W21:B1\"]\n*\n\n[Event \"b\"]\n1. 11-15 *", FileFormat::Pdn);
    let (first, second) = copied.split_once("[Event \"b\"]").unwrap();
    assert!(!first.contains("GameType") && second.contains("GameType"), "{copied}");
}

#[test]
fn czech_king_must_capture_before_a_man() {
    let game = |mv| format!("[GameType \"29\"]\n[FEN \"W:WKa1,g3:Bb2,f4,d6\"]\n1. {mv} *");
    assert_eq!(valid(&game("a1:c7")).plies, 1);
    let refusal = check(game("g3:c7")).remove(0).error.unwrap().message();
    assert!(refusal.contains("a capture with a king"), "{refusal}");
}

#[test]
fn move_of_thirty_landings_is_not_too_long() {
    let route = ["72x"; 30].concat() + "72";
    let refusal = check(format!("[GameType \"27\"]\n1. {route} *")).remove(0).error.unwrap();
    assert!(!refusal.message().contains("limit"), "{refusal}");
}

#[test]
fn fen_shows_its_variant() {
    for (fen, ending) in [
        ("4k3/8/8/8/8/8/8/4K3[Qp] w - - 0 1", "/Qp w - - 0 1 crazyhouse"),
        ("rnbqkbnr/ppp1pppp/8/8/8/8/PPPPPPPP/RNBQKBNR/P w - - 0 1", "/P w - - 0 1 crazyhouse"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "0 1 +2+0 three-check"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "0 1 +2+0 three-check"),
    ] {
        let tag = format!("[FEN \"{fen}\"]");
        let pasted = position(&Start::new("chess").with_position(&tag)).unwrap();
        assert!(pasted.ends_with(ending), "{pasted}");
        assert_eq!(valid(&tag).position.unwrap(), pasted);
        assert_eq!(valid(fen).position.unwrap(), pasted);
        assert_eq!(valid(&format!("{tag}\n*")).position.unwrap(), pasted);
    }
}

#[test]
fn variant_goes_with_a_position() {
    let games = Games::all();
    for start in crate::every_start(&games) {
        let own = position(&start).unwrap();
        assert_eq!(position(&start.clone().with_position(&own)), Ok(own), "{start:?}");
    }
    let read =
        |game, variant, text| position(&Start::new(game).with_variant(variant).with_position(text));
    assert_eq!(read("draughts", "russian", "W:Wa1:Bh8").unwrap(), "W:W29:B4 russian");
    assert_eq!(read("checkers", "giveaway", "W:W29:B4").unwrap(), "W:W29:B4 giveaway");
    assert!(read("chess", "atomic", "4k3/8/8/8/8/8/8/R3K3 w - -").unwrap().ends_with("atomic"));
    assert_eq!(read("draughts", "pool", "W:W29:B4 russian"), Err(OpenError::PositionAndVariant));
}

#[test]
fn backgammon_positions_come_with_their_labels() {
    let expected = valid("4HPwATDgc/ABMA:cIkFAAAAAAAA").position;
    for text in [
        "Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAAAAAA",
        "Position\u{a0}ID:\u{a0}4HPwATDgc/ABMA Match\u{a0}ID: cIkFAAAAAAAA",
        " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n                 Match ID   : cIkFAAAAAAAA\n",
    ] {
        assert_eq!(valid(text).position, expected);
    }
    let refusal = check("XGID=-b----E-C---eE---c-e----B-:0:0:1").remove(0).error.unwrap();
    assert!(refusal.message().contains("an XGID has ten fields"), "{refusal}");
}

#[test]
fn wild_games_of_fics_have_the_usual_rules() {
    for number in [2, 3, 4, 5, 8] {
        let tags = format!("[Variant \"wild/{number}\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 9\"]");
        let text = format!("{tags}\n9. Ra8+ *");
        assert_eq!((valid(&text).plies, open(&text).first_move_number()), (1, 9));
        assert!(copy(&copy(&text, FileFormat::Saves), FileFormat::Pgn).contains("9. Ra8+"));
    }
}

#[test]
fn own_files_of_backgammon_programs_are_refused_by_name() {
    for (name, bytes, says) in [
        ("final.XG", &b"\0\0\0"[..], ".xg files"),
        ("", b"RGMH\x01\0\0\0", ".xg files"),
        ("final.sgf", b"(;FF[4]", ".sgf files"),
        ("final.txt", b"(;FF[4]GM[6]", ".sgf files"),
    ] {
        let mut options = ReadOptions::default();
        options.file_name = name.into();
        let refusal = Games::all().read(bytes, &options).unwrap_err().to_string();
        assert!(refusal.starts_with(says) && refusal.contains("export it as match text"));
    }
}

#[test]
fn game_with_a_gap_past_the_limit_is_one_refused_game() {
    let gap = " ".repeat(32 << 20);
    let reports = check(format!("[Event \"a\"]\n1. e4 e5{gap}1. d4 *\n\n[Event \"b\"]\n1. c4 *"));
    let refused: Vec<bool> = reports.iter().map(|report| report.error.is_some()).collect();
    assert_eq!(refused, [true, false]);
}

#[test]
fn save_of_millions_of_empty_events_is_refused_before_it_is_read() {
    let reports = check(format!("{{\"events\": [{}\"\"]}}", "\"\",".repeat(4_200_000)));
    assert!(reports[0].error.as_ref().unwrap().message().contains("at most 4194304 events"));
}
