//! PGN and EPD as people type, paste and export them.
#![cfg(feature = "std")]

use chess_rules::epd::{self, Epd};
use chess_rules::pgn::WarningKind::{self, *};
use chess_rules::pgn::{self, Reader, Record, Score, Warning};
use chess_rules::prelude::*;
use rules_core::perft::Case;
use rules_record::limits;

const ITALIAN: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6";

fn games(text: impl AsRef<[u8]>) -> Vec<Record> {
    let describe = |error| panic!("{}: {error}", String::from_utf8_lossy(text.as_ref()));
    Reader::new(text.as_ref()).map(|game| game.unwrap_or_else(describe)).collect()
}

fn only(text: impl AsRef<[u8]>) -> Record {
    let mut games = games(&text);
    assert_eq!(games.len(), 1, "{}", String::from_utf8_lossy(text.as_ref()));
    games.remove(0)
}

fn fault(text: &str) -> String {
    let games: Vec<_> = Reader::new(text.as_bytes()).collect();
    let [Err(error)] = &games[..] else { panic!("{text} is not one faulty game") };
    error.to_string()
}

fn kinds(record: &Record) -> Vec<WarningKind> {
    record.warnings().iter().map(Warning::kind).collect()
}

fn end(record: &Record) -> Position {
    *record[record.end()].position()
}

/// Each game's plies and result.
fn outline(text: &str) -> String {
    let describe = |game: &Record| format!("{} {}", game.main_line().count(), game.score());
    games(text).iter().map(describe).collect::<Vec<_>>().join(", ")
}

#[test]
fn other_spellings_read_alike_and_without_warnings() {
    let clean = format!("[White \"Ann\"]\n[Result \"1-0\"]\n\n{ITALIAN} 1-0\n");
    let expected = only(&clean);
    for text in [
        clean.clone(),
        clean.replace(" \"", " “").replace("\"]", "”]"),
        clean.replace(" \"", " „").replace("\"]", "“]"),
        clean.replace(" \"", " «").replace("\"]", "»]"),
        clean.replace("\"]", "”]"),
        clean.replace('"', "'"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{202f}"),
        clean.replace(' ', " \u{200b}"),
        clean.replace(' ', "\t"),
        clean.replace('-', "–"),
        clean.replace('-', "—"),
        clean.replace('-', "−"),
        clean.replace('-', "‑"),
        clean.replace('-', "\u{2010}"),
        clean.replace("O-O", "0-0"),
        clean.replace("O-O", "0–0"),
        clean.replace("1-0", "1:0"),
        clean.replace("1-0", "1 - 0"),
        clean.replace(" 1-0\n", " (1-0)\n"),
        clean.replace(" 1-0\n", ". 1-0.\n"),
        clean.replace(" 1-0\n", " 1-0 1-0\n"),
        clean.replace(" 2.", ", 2.").replace("Bc4 ", "Bc4,"),
        clean.replace(". ", ") "),
        clean.replace(". ", ": "),
        clean.replace(". ", "- "),
        clean.replace(". ", " "),
        clean.replace("1. ", "01. ").replace("2. ", "02."),
    ] {
        let record = only(&text);
        assert_eq!((end(&record), record.score()), (end(&expected), Score::FirstWins), "{text}");
        assert_eq!((record.tags.get("White"), kinds(&record)), (Some("Ann"), vec![]), "{text}");
    }
}

#[test]
fn windows_1252_punctuation_is_read_with_a_warning() {
    let record =
        only(b"[White \x93Ann\x94]\n1. e4 e5 2.\xa0Nf3 Nf6 3. Be2 Be7 4. O\x96O \xbd\x96\xbd");
    assert_eq!((record.tags.get("White"), record.score()), (Some("Ann"), Score::Draw));
    assert_eq!(
        (record.main_line().count(), kinds(&record)),
        (7, vec![GuessedEncoding("windows-1252")])
    );
}

#[test]
fn marks_may_touch_a_move() {
    for (text, expected) in [
        ("1. f3 e5 2. g4 Qh4#0-1", "4 0-1"),
        ("1.e4 e52.Nf3 Nc61/2-1/2", "4 1/2-1/2"),
        ("1. e4 f5 2. Qh5+2... g6 *", "4 *"),
        ("1. e4 h6 2. e5 f5 3. exf6(e.p.) Nxf6 *", "6 *"),
        ("1. e4 h6 2. e5 f5 3. exf6e.p. Nxf6 *", "6 *"),
        ("1. e4 h6 2. e5 f5 3. exf6 (ep) Nxf6 *", "6 *"),
        ("1. e4 e5 (1... c5 2. Nf3. {open}) 2. Nf3 (2. --- d5) *", "3 *"),
        ("[FEN \"8/P7/8/8/8/8/8/K6k w - -\"] 1. a8(Q)+ *", "1 *"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
    let record = only("1. e4± e5+- *");
    let nags: Vec<_> = record.main_line().map(|node| record[node].nags.clone()).collect();
    assert_eq!(nags, [[16], [18]]);
}

#[test]
fn results_are_read_in_every_spelling() {
    for draw in ["1/2", "½", "½ - ½", "½:½", "0.5-0.5", "0,5:0,5", "1/2–1/2", "1⁄2-1⁄2"]
    {
        assert_eq!(outline(&format!("1. e4 {draw}")), "1 1/2-1/2", "{draw}");
    }
    for (tag, expected) in [
        ("Draw", Score::Draw),
        ("=", Score::Draw),
        ("White wins", Score::FirstWins),
        ("White resigned", Score::SecondWins),
        ("1-0 (forfeit)", Score::FirstWins),
        ("-/+", Score::SecondWins),
        ("-:-", Score::BothLose),
    ] {
        assert_eq!(only(format!("[Result \"{tag}\"] 1. e4 *")).score(), expected, "{tag}");
    }
}

#[test]
fn last_0_0_is_a_double_forfeit_if_the_tag_or_the_numbers_say_so() {
    let moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7";
    for (text, expected) in [
        ("[Result \"0-0\"] 0-0".into(), "0 0-0"),
        (format!("[Result \"0-0\"] {moves} 0-0 {{both absent}}"), "6 0-0"),
        (format!("[Result \"0-0\"] {moves} 4. 0-0 0-0"), "7 0-0"),
        (format!("[Result \"0-0\"] {moves} 0-0 by forfeit"), "6 0-0"),
        ("[Result \"0-0\"] 1. e4 e5 0-0 *".into(), "2 0-0"),
        (format!("{moves} 0-0"), "6 0-0"),
        (format!("{moves} 4. 0-0"), "7 *"),
        (format!("{moves} 4. 0-0 0-0 *"), "8 *"),
    ] {
        assert_eq!(outline(&text), expected, "{text}");
    }
}

#[test]
fn games_are_neither_split_nor_merged() {
    for (text, expected) in [
        ("1. e4 e5 2. Nf3\n\n1. d4 d5\n1. c4\n1. b3", "3 *, 2 *, 1 *, 1 *"),
        ("1. e4 e5 2. Nf3 1. d4 d5", "3 *, 2 *"),
        ("1. e4\n1... e5\n\n2. Nf3 (\n2. d4) *", "3 *"),
        ("e4 e5\nNf3 Nc6\n\nd4 d5", "4 *, 2 *"),
        ("[Event \"a\"]\n\nOpen game\n1. e4 e5 1-0", "2 1-0"),
        ("[Event \"a\"]\n\nRound 2\n\n[Event \"b\"]\n1. d4 *", "0 *, 1 *"),
        ("[Event \"a\n[b] c\"]\n1. e4 *", "1 *"),
        ("1. e4 {a}\n1. e5 2. Nf3 *", "3 *"),
        ("[Event \"a\"]\n[Result \"1-0\"]\n[Event \"b\"]\n1. e4 *", "0 1-0, 1 *"),
        ("[White \"a\"]\n[Result \"1-0\"]\n\n[Event \"b\"]\n1. e4 *", "0 1-0, 1 *"),
        ("[Site \"a\"]\n[Result \"1-0\"]\n\n[Date \"b\"]\n[Site \"b\"]\n1. e4 *", "0 1-0, 1 *"),
        ("[Event \"a\"]\n[Site \"a\"]\n[Event \"b\"]\n[Result \"1-0\"]\n1. e4 1-0", "1 1-0"),
        ("[Event \"a\"]\n\n[Site \"a\"]\n\n[Site \"b\"]\n\n1. e4 1-0", "1 1-0"),
        ("Round 1\n1. e4 1-0\n\nRound 2\n1. d4 d5\n\nRound 3\n1. c4 0-1", "1 1-0, 2 *, 1 0-1"),
        ("Game 1: 1. e4 1-0\nGame 2: 1. d4 0-1", "1 1-0, 1 0-1"),
        ("1. e4 1-0 $18 {won}\n\n{next}\n1. d4 *", "1 1-0, 1 *"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn text_round_a_game_is_left_out_with_a_warning() {
    let game = "[Event \"a\"]\n\n1. e4 e5 1-0";
    for title in [
        "Club championship 2024",
        "2024 open (round 1)",
        "1. Round",
        "Ann - Bob 1-0",
        "=======",
        "```pgn",
        "[pgn]",
        "Sicilian: 1. e4 c5",
    ] {
        let record = only(format!("{title}\n{game}"));
        assert_eq!((record.main_line().count(), kinds(&record)), (2, vec![TextBeforeGame]));
        assert_eq!((record.warnings()[0].line(), record.warnings()[0].token()), (1, title));
    }
    for ending in ["\n\n-- \nAnn", " (time)", " 0-1", "[/pgn]", "\ne4 was best", " 2. Nf3", "\n*"] {
        let record = only(format!("{game}{ending}"));
        assert_eq!((record.main_line().count(), record.score()), (2, Score::FirstWins));
        assert_eq!(kinds(&record), [TextAfterGame], "{ending}");
    }
    assert!(fault("Dear Ann,\nhere it is").contains("`Dear` is not a move"));
}

#[test]
fn what_is_repaired_or_doubtful_gets_a_warning_with_its_line() {
    let odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w KQkq - 0 1";
    let shuffled = "nbbqrkrn/pppppppp/8/8/8/8/PPPPPPPP/NBBQRKRN w KQkq - 0 1";
    for (text, plies, kind) in [
        ("[Annotator \"A long\nname\"]\n1. e4 *".into(), 1, WrappedTag),
        ("[Site \"b\"]\n1. e4 *".into(), 1, RepeatedTag),
        ("[SetUp \"1\"]\n1. e4 *".into(), 1, MissingFen),
        (format!("[FEN \"{odds}\"]\n1. e4 *"), 1, StaleRights),
        (format!("[FEN \"{shuffled}\"]\n1. O-O *"), 1, UnnamedVariant("Chess960")),
        ("1. e4 e5 3. Nf3 *".into(), 3, MoveNumber),
        ("17. e4 e5 *".into(), 2, MoveNumber),
        ("1. e4 {good e5 2. d4 {best} e5 *".into(), 2, MovesInComment),
        ("1. e4 e5; 2. Nf3 Nc6\n*".into(), 2, MovesInComment),
        ("1. e4 e5 2.\n\n".into(), 2, MissingResult),
        ("[Result \"adjourned\"]\n1. e4 *".into(), 1, UnknownResult),
        ("[Result \"0-1\"] 1. e4 1-0".into(), 1, ResultDiffersFromTag("0-1")),
        ("1. f3 e5 2. g4 Qh4# 1-0".to_string(), 4, ResultDiffersFromPosition("0-1")),
    ] {
        let record = only(format!("[Site \"a\"]\n{text}"));
        assert_eq!((record.main_line().count(), kinds(&record)), (plies, vec![kind]), "{text}");
        assert_eq!(record.warnings()[0].line(), 2, "{text}");
    }
}

#[test]
fn broken_tag_costs_only_its_own_game() {
    for tag in ["[White \"Ann]", "White \"Ann\"]", "[White \"Ann\nLee]", "[Odd? \"x\"]"] {
        let text = format!("[FEN \"8/8/8/8/8/8/P7/K6k w - -\"]\n{tag}\n[Black \"Bob\"]\n\n1. a4 *");
        assert!(fault(&text).contains("a tag is written"), "{tag}");
    }
    assert!(fault("[Event \"a\"]\nFEN \"8/8\"]\n\n1. e4 *").contains("at `FEN`"));
    assert!(fault("[Event \"a\"]\n1. e4\n[Diagram]\ne5 *").contains("at `[Diagram`"));
}

#[test]
fn spaced_move_is_joined_unless_it_could_be_a_novelty() {
    let expected = end(&only(format!("{ITALIAN} *")));
    for text in [
        "1. e4 e5 2. N f3 N c6 3. B c4 B c5 4. O - O N f6 *",
        "1. e2 - e4 e7 - e5 2. Ng1 - f3 ♞ c6 3. Bc4 Bc5 4. 0 - 0 Ng f6 *",
    ] {
        let record = only(text);
        assert_eq!((end(&record), kinds(&record)), (expected, vec![SpacedMove]), "{text}");
    }
    let novelty = only("1. e4 N e5 *");
    assert_eq!(novelty[novelty.main_line().next().unwrap()].nags, [146]);
    assert!(fault("1. e4 N c6 *").contains("a knight's move or a novelty"));
    assert!(fault("1. N e4 *").contains("at `N`"));
}

#[test]
fn export_puts_the_tags_right() {
    let text = "[Result \"1/2\"]\n[Fen \"4k3/8/8/8/8/8/8/R3K3 w KQ -\"]\n[Note \"a\"]\n\
                [note \"b\tc\"]\n[Odd-name \"\"]\n1. O-O-O 1-0";
    let written = pgn::write(&only(text));
    let expected = "[Result \"1-0\"]\n[Note \"b c\"]\n[Odd_name \"\"]\n[SetUp \"1\"]\n\
                    [FEN \"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n\n1. O-O-O 1-0\n\n";
    assert!(written.ends_with(expected), "{written}");
    assert_eq!(kinds(&only(&written)), []);

    let written = pgn::write(&only("[Result \"adjourned\"] 1. e4 *"));
    assert!(written.contains("[Result \"*\"]\n[ResultText \"adjourned\"]"), "{written}");
}

#[test]
fn longest_latin_1_tag_and_comment_can_be_read_back() {
    let letters = |count| vec![0xe9; count];
    let tag = [b"[White \"", &letters(limits::TAG - 10)[..], b"\"]"].concat();
    let record = only([&tag[..], b" 1. e4 {", &letters(limits::COMMENT), b"} *"].concat());
    let back = only(pgn::write(&record));
    assert_eq!(back.tags.get("White"), record.tags.get("White"));
    assert_eq!(back[back.end()].comments, record[record.end()].comments);
}

const KINGS: &str = "4k3/8/8/8/8/8/4P3/4K3 w - -";

#[test]
fn epd_is_read_in_other_spellings() {
    for (operations, expected) in [
        (r#"c0 "C:\"; id "x";"#, r#"c0 "C:\\"; id "x";"#),
        (r#"id "x"; c0 "C:\";"#, r#"id "x"; c0 "C:\\";"#),
        (r#"c0 "say "hi" now"; id "x""#, r#"c0 "say \"hi\" now"; id "x";"#),
        ("id\u{a0}“a; b”;", r#"id "a; b";"#),
        ("bm e2–e4,e3; pv 1.e4 1... Kd7 2. e5;", "bm e4 e3; pv e4 Kd7 e5;"),
    ] {
        let (epd, warnings) = Epd::read(&format!("{KINGS} {operations}")).unwrap();
        assert_eq!((epd.to_string(), warnings), (format!("{KINGS} {expected}"), vec![]));
    }
}

#[test]
fn counts_of_a_suite_are_not_taken_for_move_counters() {
    for separator in ["\t", ",", ";"] {
        let case: Case<Position> = [KINGS, "6", "30"].join(separator).parse().unwrap();
        assert_eq!((case.counts, case.position.fullmove_number()), (vec![(1, 6), (2, 30)], 1));
    }
}

#[test]
fn opcode_named_chess960_stays_an_opcode() {
    let epd: Epd = format!("{KINGS}; chess960 yes;").parse().unwrap();
    assert_eq!(epd.to_string().parse(), Ok(epd));
}

#[test]
fn epd_is_repaired_with_a_warning() {
    let note = |text: &str| epd::Warning::new(1, text, NotAnOperation);
    for (line, expected, warning) in [
        (format!("{KINGS} acn 1; acn 2;"), " acn 2;", Warning::new(1, "acn", RepeatedOpcode)),
        (format!("{KINGS} 0 1; v=120"), " c0 \"v=120\";", note("v=120")),
        (format!("{KINGS} 1-0"), " c0 \"1-0\";", note("1-0")),
        (format!("{KINGS} c0 \"a\"; # b; c"), " c0 \"a\"; c1 \"# b; c\";", note("# b; c")),
        (KINGS.replace("w -", "w KQkq"), "", Warning::new(1, "", StaleRights)),
    ] {
        let (epd, warnings) = Epd::read(&line).unwrap();
        assert_eq!((epd.to_string(), warnings), (format!("{KINGS}{expected}"), vec![warning]));
        assert!(line.parse::<Epd>().is_err());
    }
}
