//! Match text.

#![cfg(feature = "std")]

use crate::common::{at, random_game};
use backgammon_rules::mat::{Entry, Reader, Record, ToGameError, Warning, WarningKind, Writer};
use backgammon_rules::prelude::*;

const DIALECTS: &str = include_str!("fixtures/dialects.mat");

fn read(text: impl AsRef<[u8]>) -> Vec<Record> {
    let text = text.as_ref();
    let fail = |error| panic!("{error}\n{}", String::from_utf8_lossy(text));
    Reader::new(text).map(|record| record.unwrap_or_else(fail)).collect()
}

fn write(records: &[Record]) -> String {
    let mut writer = Writer::new(Vec::new());
    records.iter().for_each(|record| writer.write(record).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn result(record: &Record) -> Option<(Side, u32)> {
    record.winner().zip(record.outcome().map(|outcome| outcome.points()))
}

/// Each game's error, or `ok`.
fn verdicts(text: impl AsRef<[u8]>) -> Vec<String> {
    let verdict =
        |record: Result<Record, _>| record.map_or_else(|e| format!("{e}"), |_| "ok".into());
    Reader::new(text.as_ref()).map(verdict).collect()
}

/// A money session of one game, whose body starts on line 4.
fn session(body: &str) -> String {
    format!("0 point match\n Game 1\n a : 0    b : 0\n{body}\n")
}

#[test]
fn the_spellings_of_every_dialect_are_read() {
    let games = read(DIALECTS);
    assert_eq!(
        games.iter().map(result).collect::<Vec<_>>(),
        [Some((Side::O, 4)), Some((Side::O, 1))]
    );
    assert_eq!(Side::ALL.map(|side| games[0].name(side)), ["Bob", "Ann Lee"]);
    assert_eq!(
        (games[1].tag("EVENT"), games[1].start().rules().cube_limit()),
        (Some("Dialects"), 64)
    );
    assert_eq!(games[0].comments().collect::<Vec<_>>(), ["Bob leaves a shot."]);
    assert!(games[1].start().is_crawford_game());
    assert_eq!(games[1].stated_points(), Some(5));
    assert_eq!(games[0].to_game().unwrap().outcome(), games[0].outcome());
}

#[test]
fn an_illegal_play_that_stood_is_kept_but_is_no_game() {
    let games = read(DIALECTS);
    assert_eq!(games[1].warnings(), [Warning::new(19, "", WarningKind::IllegalPlay)]);
    assert!(matches!(games[1].to_game(), Err(ToGameError::IllegalPlay(3))));
}

#[test]
fn writing_loses_nothing() {
    let games = read(DIALECTS);
    let text = write(&games);
    let entries = |record: &Record| record.entries().collect::<Vec<(Position, Entry)>>();
    for (game, again) in games.iter().zip(read(&text)) {
        assert_eq!((entries(game), game.outcome()), (entries(&again), again.outcome()));
        assert!(game.tags().eq(again.tags()) && game.comments().eq(again.comments()));
    }
    assert_eq!(write(&read(&text)), text);
}

#[test]
fn any_encoding_and_line_ending_reads_alike() {
    let windows = format!("\u{feff}{}", DIALECTS.trim_end().replace('\n', "\r\n"));
    assert_eq!(read(&windows), read(DIALECTS));
    assert_eq!(
        read(windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        read(DIALECTS)
    );
    assert_eq!(read(b"1 point match\nGame 1\nRen\xe9 : 0  b : 0")[0].name(Side::O), "René");
}

#[test]
fn matches_may_follow_one_another() {
    let games = read(format!("{DIALECTS}; [Event \"Next\"]\n{}", session("")));
    assert_eq!(
        games.iter().map(|game| game.tag("Event").unwrap()).collect::<Vec<_>>(),
        ["Dialects", "Dialects", "Next"]
    );
    assert_eq!(read(write(&games)).len(), 3);
    assert_eq!(games[2].outcome(), None);
}

#[test]
fn random_matches_survive_under_all_rules() {
    let mut dice = Dice::new(9);
    for rules in [
        "match=7",
        "match=5 no-crawford nackgammon",
        "money jacoby beavers",
        "money beavers no-raccoons automatic-doubles=3 opening-reroll hypergammon",
        "money no-cube",
    ] {
        let mut contest = Match::new(rules.parse().unwrap());
        let mut games = Vec::new();
        while games.len() < 25
            && let Some(start) = contest.next_game()
        {
            games.push(random_game(start, &mut dice));
            contest.record(&games[games.len() - 1].outcome().unwrap()).unwrap();
        }
        let again = read(write(&games.iter().map(Record::from).collect::<Vec<_>>()));
        assert_eq!(again.len(), games.len());
        for (game, record) in games.iter().zip(again) {
            assert_eq!((*game.position(), game.outcome()), (record.position(), record.outcome()));
            assert_eq!(record.warnings(), []);
        }
    }
}

#[test]
fn a_game_may_start_and_stop_anywhere() {
    let whole = random_game(Position::new("money beavers".parse().unwrap()), &mut Dice::new(1));
    let moves: Vec<_> = whole.moves().collect();
    for window in moves.windows(3) {
        let mut game = Game::new(*window[0].0);
        window.iter().for_each(|&(_, mv)| game.play(mv).unwrap());
        game.act(Player::FIRST, Action::Resign).ok();
        let record = read(write(&[Record::from(&game)])).remove(0);
        assert_eq!((record.start(), record.outcome()), (*game.start(), game.outcome()));
        assert_eq!(record.position().board(), game.position().board());
    }
}

#[test]
fn names_and_tags_stay_text() {
    for name in ["a : 3\n Game 9", "; x", "#1", "1) ;", "", "Wins 1 point"] {
        let record = Record::from(&Game::default()).with_name(Side::O, name).with_tag(name, name);
        let again = read(write(&[record]));
        assert_eq!(
            (again.len(), again[0].start(), again[0].name(Side::X)),
            (1, Position::default(), "X")
        );
    }
}

#[test]
fn a_comment_never_becomes_a_set_up() {
    let set_up = "Pos=------O-----------------a-/0";
    let games = read(session(&format!("; Set\t{set_up}")));
    assert_eq!(read(write(&games))[0].start(), games[0].start());
    let early = format!("0 point match\nGame 1\n; Set {set_up}\na : 0  b : 0");
    assert!(verdicts(early)[0].contains("must be followed by"));
}

#[test]
fn a_games_comments_stay_out_of_the_next_header() {
    let games = read(session("; [Jacoby \"On\"]\n  1) 31: 8/5 6/5") + &session(""));
    let again = read(write(&games));
    assert_eq!((again[0].comments().count(), again[1].tags().count()), (1, 0));
}

#[test]
fn a_result_that_the_format_cannot_hold_is_refused() {
    let mut game = Game::default();
    game.adjudicate(Outcome::draw(())).unwrap();
    assert!(Writer::new(Vec::new()).write(&Record::from(&game)).is_err());
    assert_eq!(Record::from(&game).to_game().unwrap(), game);
}

#[test]
fn a_second_beaver_is_a_raccoon_and_the_next_roll_takes() {
    let body = "  1) 31: 8/5 6/5                  Doubles => 2\n  2)  Beavers => 4    Beavers => 8\n  3)                             65: 24/13";
    assert_eq!(read(session(body))[0].position().cube().value(), 8);
}

#[test]
fn a_gammon_paid_single_shows_the_jacoby_rule() {
    let text = session(
        "; Set Pos=------O-----------------a-/0\n  1)                             21: 1/0\n                                  Wins 1 point",
    );
    assert!(read(&text)[0].start().rules().jacoby());
    let stated = format!("; [Jacoby \"Off\"]\n{text}");
    assert_eq!(verdicts(stated), ["line 7: the result gives 1 point, but the game is worth 2"]);
}

#[test]
fn a_forced_play_is_supplied_and_a_phantom_play_left_out() {
    let start = at("-B----------------------c-:0:0:-1:00:0:0:0:0:10");
    let body = format!(
        "; [Start Position \"{start}\"]\n  1) 21:   21: 1/0 1/0\n  2) 21: 1/0   Wins 1 point"
    );
    let games = read(session(&body));
    assert_eq!(
        games[0].warnings(),
        [
            Warning::new(5, "", WarningKind::ForcedPlay),
            Warning::new(6, "", WarningKind::PhantomPlay)
        ]
    );
    assert_eq!(result(&games[0]), Some((Side::X, 1)));
}

#[test]
fn a_copy_of_the_winners_play_stands_for_a_resignation() {
    let body =
        "  1) 65: 24/13   21: 13/11 6/5\n  2) 21: 24/22 6/5   21: 11/9 5/4\n  3) 21: 11/9 5/4";
    assert_eq!(
        read(session(&format!("{body}   Wins 1 point")))[0].warnings(),
        [Warning::new(6, "", WarningKind::PhantomPlay)]
    );
    assert!(verdicts(session(body))[0].contains("no checker"));
    assert!(verdicts(session(&format!("{body}   Takes")))[0].contains("no checker"));
}

#[test]
fn a_faulty_game_names_its_line_and_the_next_is_read() {
    for (body, says) in [
        ("  1) 31: 8/5", "line 4: `31: 8/5`: both dice can be played"),
        ("  1) 33: 8/5(2) 6/3(2)", "a tie in the opening roll"),
        ("  1) 31: 8/5 6/5\n  2) 31: 8/5 6/5", "line 5: `31: 8/5 6/5` is in the left column"),
        ("  1) 31:   21: 13/11 6/5", "the roll of 31 before this entry can be played"),
        ("  1) 31: 8/5 6/5   Doubles => 4", "offered at 4, but its next value is 2"),
        ("  1) 31: 8/5 6/5   Doubles => 2\n  2) Drops\n  Wins 1 point", "contradicts the game"),
        ("  1) 31: 8/5 6/5   Wins 4 points", "gives 4 points"),
        ("  1) 31: 8/5 6/5  Takes  Drops", "at most one entry"),
        ("  1) 31: Illegal play (1;2;)", "40 fields"),
        ("  1) 71: 8/1", "is not a roll and play"),
        ("lunch", "line 4: `lunch` is not"),
    ] {
        let said = verdicts(session(body) + " Game 2\n a : 0    b : 0\n");
        assert!(said.len() == 2 && said[0].contains(says) && said[1] == "ok", "{body}: {said:?}");
    }
}

#[test]
fn a_double_in_the_crawford_game_is_a_fault() {
    let text = DIALECTS.replace("  2) 65: 24/13 ", "  2)  Doubles => 2");
    assert!(verdicts(text)[1].contains("Crawford"));
}

#[test]
fn a_file_that_is_not_a_match_says_so_once() {
    for (text, says) in [
        (&b""[..], "there is no game"),
        (b"hello\nworld\n", "there is no game"),
        (b"7 point match\n", "there is no game"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"Game 1\na : 0  b : 0\n", "must come before the game"),
        (b"7 point match\nGame 1\n", "must be followed by"),
        (b"7 point match\nGame 1\na : 9  b : 0\n", "O has 9 points"),
        (b"7 point match\n  1) 31: 8/5 6/5\n  2) 31: 8/5 6/5\n", "belongs to no game"),
        (b"; [Variation \"Tavli\"]\n7 point match\nGame 1\na : 0  b : 0\n", "Tavli"),
    ] {
        let said = verdicts(text);
        assert!(said.len() == 1 && said[0].contains(says), "{said:?}");
    }
}

#[test]
fn the_limits_give_errors() {
    assert!(verdicts(session(&"x".repeat(70_000)))[0].contains("longer than the limit"));
    assert!(verdicts(session(&"; comment\n".repeat(200_000)))[0].contains("comments are longer"));
    let stuck =
        "; Set Pos=aBBBBBB------------bbbbbbA/0\n".to_string() + &"  1) 11:  11:\n".repeat(20_000);
    assert!(verdicts(session(&stuck))[0].contains("more than the limit"));
}
