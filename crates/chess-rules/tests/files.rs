//! PGN and EPD.
#![cfg(feature = "std")]

use std::io::{self, Read};
use std::time::Duration;

use chess_rules::Language;
use chess_rules::epd::Epd;
use chess_rules::pgn::{self, Fault, Format, Pgn, Reader, Record, Score, ToGameError};
use chess_rules::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules_core::{Reason, Settings, TimeControl};
use rules_record::limits;

const ANNOTATED: &str = "\
[Event \"Club \\\"open\\\"\"]
[Site \"Zürich\"]
[Date \"2024.01.02\"]
[Round \"1\"]
[White \"Ann\"]
[Black \"Bob\"]
[Result \"1-0\"]

{ Intro } 1. e4 $1 { [%clk 0:02:59.5] } 1... e5 ({ Or } 1... c5 2. Nf3 (2. c3)
2... d6) (1... e6) 2. Nf3 -- 3. Nxe5 1-0

";

/// Each game's plies, or its error.
fn read(input: impl Read) -> Vec<Result<usize, String>> {
    let games = Reader::new(input);
    games
        .map(|game| game.map(|record| record.main_line().count()).map_err(|e| e.to_string()))
        .collect()
}

fn only(text: &[u8]) -> Record {
    let mut games: Vec<Record> = Reader::new(text).map(Result::unwrap).collect();
    assert_eq!(games.len(), 1);
    games.remove(0)
}

/// Hands out one byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[test]
fn export_format_reads_and_writes_unchanged() {
    let record = only(ANNOTATED.as_bytes());
    assert_eq!(pgn::write(&record), ANNOTATED);
    assert_eq!(record.tags.get("Event"), Some("Club \"open\""));
    let first = &record[record.main_line().next().unwrap()];
    assert_eq!((first.clock(), first.children().len()), (Some(Duration::from_millis(179_500)), 3));
}

#[test]
fn any_encoding_and_line_ending_reads_alike() {
    let utf16 = |unit: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
        format!("{mark}{ANNOTATED}").encode_utf16().flat_map(unit).collect()
    };
    let expected = only(ANNOTATED.as_bytes());
    for bytes in [
        format!("\u{feff}{ANNOTATED}\x1a").into_bytes(),
        ANNOTATED.replace('\n', "\r\n").into_bytes(),
        ANNOTATED.replace('\n', "\r").into_bytes(),
        ANNOTATED.replace('\n', " ").into_bytes(),
        ANNOTATED.replace('\n', "\n\n").into_bytes(),
        ANNOTATED.replace(". ", ".\u{a0}").replace("1...", "1…").into_bytes(),
        ANNOTATED.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        utf16(u16::to_le_bytes, ""),
    ] {
        assert_eq!(only(&bytes), expected);
        assert_eq!(Reader::new(Trickle(&bytes)).next().unwrap().unwrap(), expected);
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_or_results() {
    for (text, plies) in [
        ("", &[][..]),
        ("[Event \"a\"] 1.e4 e5 [Event \"b\"] 1.d4", &[2, 1]),
        ("1. e4 1-0 1. d4 d5 0-1 *", &[1, 2]),
        ("[Event \"a\"]\n\n[Event \"b\"]\n\n1 e4 *", &[0, 1]),
        (
            "% tool\n[Event \"a \"b\" c\"]\n[Site \"C:\\\"]\n; note\n1. e4!? +- Z0 2. d4 ½-½ {end}\n\n{bye}",
            &[3],
        ),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. (3. d4 1-0) *", &[5]),
        ("[Variant \"Fischerrandom\"]\n[FEN \"4k3/8/8/8/8/8/8/RK6 w Q -\"]\n1. O-O-O *", &[1]),
        ("[FEN \"4k3/8/8/8/8/8/8/1K6 w - - 150 90\"] 90. Kb2 Ke7 *", &[2]),
    ] {
        assert_eq!(
            read(text.as_bytes()),
            plies.iter().copied().map(Ok).collect::<Vec<_>>(),
            "{text}"
        );
    }
}

#[test]
fn faulty_game_is_named_and_the_next_is_read() {
    for (text, says) in [
        ("1. e4 e5\n2. Sf3 Nc6 1-0", "line 3, at `Sf3`: `S` is not a piece letter"),
        ("1. e4 (1. e5) *", "at `e5`: no white pawn on the e-file"),
        ("1. e4 <br /> e5 *", "`<br` is not a move"),
        ("1. e4 { open\n", "line 2, at `{ open`: this comment is not closed"),
        ("1. e4 { a { b } } *", "closes no comment"),
        ("1. e4 (1. d4 *", "a `)` is missing"),
        ("1. e4 ) *", "closes no variation"),
        ("(1. d4) 1. e4 *", "none comes before it"),
        ("1. e4 $ *", "`$` and a number"),
        ("1. e4 f5 2. Qh5+ -- *", "a null move is not allowed"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 2: the variant `Atomic` is not supported"),
        ("[FEN \"8/8\"]\n1. e4 *", "line 2: invalid FEN tag: the board has 2 ranks"),
        ("[White Ann]\n[Black \"Bob\"]\n1. e4 *", "a tag is written"),
    ] {
        let games =
            read(format!("[Event \"a\"]\n{text}\n\n[Event \"b\"]\n1. d4 {{ok}} *").as_bytes());
        assert!(
            matches!(&games[..], [Err(error), Ok(1)] if error.contains(says)),
            "{text}: {games:?}"
        );
    }
}

#[test]
fn lines_are_counted_across_a_long_file() {
    for ending in ["\n", "\r\n", "\r"] {
        let file = format!("1. e4 *{ending}").repeat(30_000) + "1. e5 *";
        let error = Reader::new(file.as_bytes()).find_map(Result::err).unwrap();
        assert_eq!((error.game(), error.line(), error.token()), (30_001, 30_001, "e5"));
    }
}

#[test]
fn passing_a_limit_is_a_fault_of_one_game() {
    for text in [
        "1. e4 ".to_string() + &"(1. e4 ".repeat(limits::DEPTH + 1),
        "1. e4 ".to_string() + &"$1 ".repeat(limits::ITEMS),
        format!("{{{}}}", "a ".repeat(limits::COMMENT)),
        format!("[Event \"{}\"]", "a".repeat(limits::TAG)),
        "[A \"b\"]\n".repeat(limits::TAGS + 1) + "*",
        "1. e4 ".to_string() + &"e".repeat(limits::MOVE + 1),
    ] {
        let games = read(format!("{text}\n\n[Event \"b\"]\n1. d4 *").as_bytes());
        assert!(matches!(&games[..], [Err(error), Ok(1)] if error.contains("limit")), "{games:?}");
    }
}

#[test]
fn input_that_is_not_text_says_so() {
    for (bytes, says) in
        [(&b"\x1f\x8b\x08\0rest"[..], "gzip"), (b"\0\0\x01\x02\x03\x04\0\0", "binary")]
    {
        let errors: Vec<_> = Reader::new(bytes).map(Result::unwrap_err).collect();
        assert!(
            matches!(&errors[..], [e] if matches!(e.fault(), Fault::Io(_)) && e.to_string().contains(says))
        );
    }
}

#[test]
fn very_long_and_deep_trees_need_no_stack() {
    let work = || {
        let mut record = Record::default();
        let mut node = record.root();
        for _ in 0..100_000 {
            let mv = record[node].position().legal_moves()[0];
            record.add_move(node, mv).unwrap();
            node = record.add_null(node, &Pgn::default()).unwrap();
        }
        assert_eq!(pgn::write(&record).matches('(').count(), 100_000);
        assert!(record.clone() == record);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn variations_are_promoted_and_removed() {
    let mut record = only(b"1. e4 (1. d4 d5) (1. c4) e5 *");
    let &[e4, d4, _] = record[record.root()].children() else { panic!() };
    record.promote(d4);
    record.remove(e4);
    assert!(pgn::write(&record).ends_with("\n1. d4 (1. c4) 1... d5 *\n\n"));
}

#[test]
fn other_languages_are_read_and_written() {
    let german = Pgn::default().with_language(Language::German);
    let record =
        Reader::with_format(&b"1. Sf3 e5 2. Sxe5 De7 *"[..], german).next().unwrap().unwrap();
    assert!(
        german.with_language(Language::French).write(&record).contains("1. Cf3 e5 2. Cxe5 De7 *")
    );
}

#[test]
fn game_becomes_a_record_and_back() {
    let control =
        TimeControl::Increment { base: Duration::from_secs(60), increment: Duration::from_secs(1) };
    let start = Position::chess960(0).unwrap();
    let mut game = Game::with_settings(start, Settings::default().with_time_control(control));
    game.elapse(Duration::from_secs(5));
    game.play(start.parse_move("e4").unwrap()).unwrap();
    game.act(Player::SECOND, Action::Resign).unwrap();
    let text = pgn::write(&Record::from(&game));
    for part in [
        "[TimeControl \"60+1\"]",
        "[Variant \"Chess960\"]",
        "w KQkq",
        "1. e4 { [%clk 0:00:56] } 1-0",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let back = only(text.as_bytes()).to_game().unwrap();
    assert_eq!(back.position(), game.position());
    assert_eq!(back.outcome(), Some(Outcome::win(Player::FIRST, Reason::Resignation)));
    assert_eq!(only(ANNOTATED.as_bytes()).to_game(), Err(ToGameError::NullMove(4)));
    assert_eq!(only(b"[Result \"0-1\"] 1. e4 *").score(), Score::SecondWins);
}

#[test]
fn comment_with_a_brace_goes_on_a_line_that_other_programs_pass_over() {
    let record = only(b"[Result \"\x011-0\"] 1. e4 (; a } 1. c4\n1. d4) *");
    assert!(pgn::write(&record).ends_with("\n1. e4 (\n% a } 1. c4\n1. d4) 1-0\n\n"));
}

#[test]
fn epd_keeps_its_operations() {
    let line = r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm O-O-O Ra8+; pv Ra8+ Kd7; c0 "a; \"b\""; noop; hmvc 3; fmvn 9;"#;
    let epd: Epd = line.parse().unwrap();
    assert_eq!(epd.to_string(), line);
    assert_eq!((epd.moves("pv").len(), epd.position().fullmove_number()), (2, 9));
    assert_eq!(epd.operands("c0").unwrap(), ["a; \"b\""]);
    let loose: Epd = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 2 ;bm a1a8 ;id x".parse().unwrap();
    assert_eq!(loose.to_string(), r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra8+; id "x"; fmvn 2;"#);
    for (operations, says) in [
        ("bm Qa8;", "`bm Qa8`"),
        ("id \"x", "no closing quote"),
        ("a; a;", "more than once"),
        ("hmvc x;", "number"),
    ] {
        let error = format!("4k3/8/8/8/8/8/8/R3K3 w Q - {operations}").parse::<Epd>().unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn text_in_tags_and_comments_stays_text(
        text in r#"(\{|\}|\[|\]|"|\\|\n|\r|;|%| |\(|e5|1-0|é|”|\n\n\[Event "x"\]){0,40}"#,
    ) {
        let mut record = only(b"1. e4 (1. d4) e5 *");
        record.tags.set("White", text.as_str()).unwrap();
        for node in record.walk().collect::<Vec<_>>() {
            record[node].comments.push(text.clone());
        }
        let back = only(pgn::write(&record).as_bytes());
        prop_assert_eq!((back.tags.len(), back.walk().count()), (7, 4));
        prop_assert_eq!(back.tags.get("White").unwrap(), text.replace(['\n', '\r'], " "));
        for node in back.walk() {
            prop_assert!(back[node].comments[0].split_whitespace().eq(text.split_whitespace()));
        }
        let mut epd = Epd::default();
        epd.set("note", [&text]).unwrap();
        prop_assert_eq!(epd.to_string().parse(), Ok(epd));
    }
}
