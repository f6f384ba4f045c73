//! Choosing and sharing out games, their clocks and their endings.
#![cfg(feature = "std")]

use std::io::{self, Read};
use std::time::Duration;

use chess_rules::pgn::{self, Evaluation, Fault, Pgn, Reader, Record};
use chess_rules::prelude::*;
use rules_record::limits;

fn only(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

fn timed(control: &str) -> Game<Position> {
    let settings = Settings::default().with_time_control(control.parse().unwrap());
    Game::with_settings(Position::default(), settings)
}

/// Hands out at most this many bytes at a time.
struct Pieces<'a>(&'a [u8], u64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

#[test]
fn raw_games_tile_the_file_and_read_as_the_reader_does() {
    let games = [
        "[Event \"a\"]\n[Site \"b\"]\n\n1. e4 { [%clk 0:01:00] } 1... e5 1-0\n\n",
        "[Event \"a\"]\r\n\r\n1. e4 Ke7 0-1\r\n\r\n",
        "1. d4 {\n\n[Event \"quoted\"]} d5 *\n\nA title\n",
        "[Event \"open\"]\n1. e4 { never closed\n\n",
    ];
    let file = format!("\u{feff}{}", games.concat().repeat(500));
    let expected: Vec<String> =
        Reader::new(file.as_bytes()).map(|game| format!("{game:?}")).collect();
    assert_eq!(expected.len(), 2_000);
    for size in [7, 5_000, 1 << 20] {
        let mut reader = Reader::new(Pieces(file.as_bytes(), size));
        let mut offset = 3;
        for expected in &expected {
            let game = reader.raw_game().unwrap().unwrap().into_owned();
            assert_eq!(game.offset(), offset as u64);
            assert!(file.as_bytes()[offset..].starts_with(game.bytes()));
            assert_eq!(&format!("{:?}", game.read(&Pgn::default())), expected);
            offset += game.bytes().len();
        }
        assert!(reader.raw_game().is_none() && offset == file.len());
    }
}

#[test]
fn endless_game_is_refused_but_endless_blanks_are_not() {
    let file = |filler| {
        let long = io::repeat(filler).take(limits::GAME as u64 + 100_000);
        b"[Event \"a\"]\n1. e4 *\n".chain(long).chain(&b"\n\n[Event \"b\"]\n1. d4 *"[..])
    };
    let games: Vec<_> = Reader::new(file(b'x')).collect();
    let [Err(error), Ok(_)] = &games[..] else { panic!("{games:?}") };
    assert!(matches!(error.fault(), Fault::Limit { limit: limits::GAME, .. }));
    assert_eq!(error.tags().get("Event"), Some("a"));
    assert_eq!(Reader::new(file(b' ')).map(Result::unwrap).count(), 2);
}

#[test]
fn many_lines_that_nearly_start_a_game_are_one_piece_of_prose() {
    for line in ["1... {\n", "e4 x {\n", ": 1... ;", ": 1... [A x\""] {
        let file = "1. e4 *\nx ".to_string() + &line.repeat(200_000);
        let games: Vec<_> =
            Reader::new(file.as_bytes()).map(|game| game.unwrap().warnings().len()).collect();
        assert_eq!(games, [1], "{line}");
    }
}

#[test]
fn commands_are_read_in_their_usual_forms() {
    let node = |comment: &str| {
        let record = only(&format!("1. e4 {{{comment}}} *"));
        record[record.end()].clone()
    };
    for (time, millis) in [("1:02:03", 3_723_000), ("10:00:00.25", 36_000_250), ("2:05,5", 125_500)]
    {
        let clock = node(&format!("50% [%csl Ge4] [%clk\n{time}]")).clock();
        assert_eq!(clock, Some(Duration::from_millis(millis)));
    }
    for (value, expected) in [
        ("-0.5", Some(Evaluation::Hundredths(-50))),
        ("+1.236,18", Some(Evaluation::Hundredths(124))),
        ("#-3", Some(Evaluation::Mate(-3))),
        ("99999999999", None),
    ] {
        assert_eq!(node(&format!("[%eval {value}]")).evaluation(), expected);
    }
    assert_eq!(node("[%clk 0:0x:00] [%clock 0:01:00]").clock(), None);
}

#[test]
fn time_control_and_loss_on_time_survive_a_file() {
    for (control, tags) in [
        ("increment 60 1", "[TimeControl \"60+1\"]\n[Termination"),
        ("stages 40/5400 1800", "[TimeControl \"40/5400:1800\"]\n[Termination"),
        ("stages 1/60+2 30+2", "[TimeControl \"1/60+2:30+2\"]\n[Termination"),
        ("increment 10.5 0.1", "[TimeControl \"11+1\"]\n[ExactTimeControl \"increment 10.5 0.1\"]"),
        ("delay 60 2", "[ExactTimeControl \"delay 60 2\"]"),
    ] {
        let mut game = timed(control);
        for mv in ["e4", "e5", "Nf3"] {
            game.elapse(Duration::from_millis(2_500));
            game.play(game.position().parse_move(mv).unwrap()).unwrap();
        }
        game.elapse(game.time_until_flag().unwrap());
        let text = pgn::write(&Record::from(&game));
        assert!(text.contains(tags), "{text}");
        assert_eq!(only(&text).to_game().unwrap(), game, "{text}");
    }
}

#[test]
fn clocks_of_a_site_never_end_the_game_early() {
    let text = "[TimeControl \"0+1\"] 1. e4 {[%clk 0:00:03]} e5 {[%clk 0:00:00]} 2. d4 \
                {[%clk 0:00:02]} d5 *";
    let game = only(text).to_game().unwrap();
    assert_eq!((game.plies(), game.is_over()), (4, false));
    assert_eq!(game.clock().unwrap().remaining(Player::FIRST), Duration::from_secs(2));

    let untagged = only("1. e4 {[%clk 0:03:00]} e5 {[%clk 0:02:58]} *").to_game().unwrap();
    assert_eq!(untagged.clock().unwrap().remaining(Player::SECOND), Duration::from_secs(178));
}

#[test]
fn termination_tag_gives_the_reason_if_it_fits_the_result() {
    for (termination, result, reason) in [
        ("Time forfeit", "1-0", Reason::Time),
        ("Ann won on time", "1-0", Reason::Time),
        ("Time forfeit", "0-1", Reason::Adjudication),
        ("rules infraction", "0-1", Reason::Forfeit),
        ("Abandoned", "1-0", Reason::Abandonment),
        ("Bob won by resignation", "0-1", Reason::Resignation),
        ("Game drawn by agreement", "1/2-1/2", Reason::Agreement),
    ] {
        let record = only(&format!(
            "[TimeControl \"60\"][Termination \"{termination}\"] 1. e4 e5 2. d4 {result}"
        ));
        let outcome = record.to_game().unwrap().outcome().unwrap();
        assert_eq!(outcome, record.score().outcome().unwrap().map_reason(|()| reason));
    }
}

#[test]
fn aborted_game_has_no_result() {
    let mut game = timed("sudden-death 60");
    game.abort().unwrap();
    let text = pgn::write(&Record::from(&game));
    assert!(text.contains("[Result \"*\"]") && text.ends_with("\n*\n\n"), "{text}");
    assert_eq!(only(&text).to_game().unwrap(), game);
}

#[test]
fn guessed_games_have_their_own_warnings_and_their_offsets_in_the_file() {
    // In Shift-JIS, the second byte of `マ` is a `}`, and that of `表` a backslash.
    let games: [&[u8]; 3] = [
        b"[White \"\xd2\xe0\xeb\xfc\"]\n1. e4 *\n\n",
        b"[White \"Ann\"]\n1. d4 *\n\n",
        b"[White \"\x91\xe3\x95\\\"]\n1. c4 {\x92\x86\x89\x9b\x82\xcc\x83}\x83X} *\n",
    ];
    let expected = [("Таль", Some("windows-1251")), ("Ann", None), ("代表", Some("Shift_JIS"))];
    let file = games.concat();
    let mut reader = Reader::new(&file[..]);
    let mut offset = 0;
    for (bytes, (name, guess)) in games.iter().zip(expected) {
        let game = reader.raw_game().unwrap().unwrap();
        assert_eq!(game.offset(), offset);
        offset += bytes.len() as u64;
        let record = game.read(&Pgn::default()).unwrap();
        assert_eq!(record.tags.get("White"), Some(name));
        let kinds: Vec<_> = record.warnings().iter().map(|warning| warning.kind()).collect();
        assert_eq!(
            kinds,
            Vec::from_iter(guess.map(chess_rules::pgn::WarningKind::GuessedEncoding))
        );
    }
}
