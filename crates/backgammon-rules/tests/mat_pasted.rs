//! Match text that has been pasted, typed, cut short or exported by a site.

#![cfg(feature = "std")]

use crate::common::random_game;
use backgammon_rules::Variant;
use backgammon_rules::mat::{Fault, ReadError, Reader, Record, Warning, WarningKind, Writer};
use backgammon_rules::prelude::*;

/// Two full rows. The next line is line 7 of a game from `at_score`.
const OPENING: &str = "  1) 31: 8/5 6/5                 42: 8/4 6/4
  2) 61: 13/7 8/7                53: 8/3 6/3
";
const LEFT: &str = "      ";
const RIGHT: &str = "                                  ";
const GALAXY: &str = "; [Site \"BackgammonGalaxy\"]\n";

/// The first game of a match to `length`, whose body starts on line 5.
fn at_score(length: u32, left: u32, right: u32, body: &str) -> String {
    format!(" {length} point match\n\n Game 1\n Ann : {left:<24} Bob : {right}\n{body}\n")
}

fn ending_in(rows: &str) -> String {
    at_score(5, 0, 0, &format!("{OPENING}{rows}"))
}

fn read_all(text: &str) -> Vec<Result<Record, ReadError>> {
    Reader::new(text.as_bytes()).collect()
}

fn read_one(text: &str) -> Record {
    let mut games = read_all(text);
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn write(records: &[Record]) -> String {
    let mut writer = Writer::new(Vec::new());
    for record in records {
        writer.write(record).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn result(record: &Record) -> Option<(Side, u32)> {
    record.winner().zip(record.outcome().map(|outcome| outcome.points()))
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// The text with `gap` for every run of at least `least` spaces.
fn with_gaps(text: &str, least: usize, gap: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let runs = letters.chunk_by(|a, b| *a == ' ' && *b == ' ');
    let is_gap = |run: &[char]| run[0] == ' ' && run.len() >= least;
    runs.map(|run| if is_gap(run) { gap.to_string() } else { String::from_iter(run) }).collect()
}

fn collapsed(text: &str) -> String {
    with_gaps(text, 1, " ")
}

fn pasted_forms(text: &str) -> Vec<String> {
    vec![
        collapsed(text),
        with_gaps(text, 1, "\t"),
        with_gaps(text, 1, "\u{a0}"),
        with_gaps(text, 2, "\t"),
        with_gaps(text, 2, "  "),
        with_gaps(text, 2, "    "),
        with_gaps(text, 3, "   "),
        text.replace(' ', "\t"),
        text.replace("  ", "\t"),
        text.replace("    ", "\t"),
        text.replace("  ", "\u{a0} "),
        each_line(text, |line| line.trim().to_string()),
        each_line(text, |line| format!("    {}", line.trim())),
        each_line(text, |line| format!("{:20}{line}", "")),
        each_line(text, |line| format!("> {}", line.trim())),
        each_line(text, |line| collapsed(line.split_once(')').map_or(line, |(_, row)| row))),
    ]
}

/// A match in which every other game is resigned, at any moment and by either player.
fn match_with_resignations(dice: &mut Dice) -> Vec<Record> {
    let mut contest = Match::new(Rules::default().with_match_length(9));
    let mut records = Vec::new();
    while let Some(start) = contest.next_game() {
        let mut game = random_game(start, dice);
        if dice.below(2) == 0 {
            for _ in 0..=dice.below(game.plies() as u32) {
                game.undo();
            }
            let loser = Side::ALL[dice.below(2) as usize];
            game.act(loser.player(), Action::OfferResignation(1)).unwrap();
            game.act(loser.opponent().player(), Action::AcceptResignation).unwrap();
        }
        contest.record(&game.outcome().unwrap()).unwrap();
        records.push(Record::from(&game));
    }
    records
}

#[test]
fn pasted_games_keep_their_winners_or_are_refused() {
    let mut dice = Dice::new(14);
    for _ in 0..12 {
        let played = match_with_resignations(&mut dice);
        let clean = write(&played);
        let games: Vec<_> = read_all(&clean).into_iter().flatten().collect();
        assert!(games.iter().map(Record::outcome).eq(played.iter().map(Record::outcome)));
        for text in pasted_forms(&clean) {
            let read = read_all(&text);
            assert_eq!(read.len(), games.len());
            for (nth, (game, again)) in games.iter().zip(read).enumerate() {
                match again {
                    Ok(again) => {
                        assert_eq!(again.outcome(), game.outcome(), "{text}");
                        assert!(again.entries().eq(game.entries()), "{text}");
                    }
                    // No score follows the last game, and one turn does not show who started.
                    Err(error) => {
                        assert!(matches!(error.fault(), Fault::NoColumn(_)), "{error}\n{text}");
                        assert!(nth + 1 == games.len() || game.entries().len() <= 3, "{text}");
                    }
                }
            }
        }
    }
}

#[test]
fn resignation_that_nothing_places_is_refused() {
    for indent in [LEFT, RIGHT] {
        let text = collapsed(&ending_in(&format!("{indent}Wins 1 point")));
        let error = read_all(&text).remove(0).unwrap_err();
        assert!(error.to_string().starts_with("line 7: the columns are lost"), "{error}");
        assert_eq!(error.partial().map(|game| game.entries().len()), Some(11));
    }
}

#[test]
fn next_score_shows_who_resigned() {
    let first = collapsed(&ending_in(" Wins 2 points"));
    let winner_before = |next: &str| read_all(&format!("{first}{next}")).remove(0).ok()?.winner();
    assert_eq!(winner_before("Game 2\nAnn : 2 Bob : 0"), Some(Side::O));
    assert_eq!(winner_before("Game 2\nAnn : 0 Bob : 2"), Some(Side::X));
    for unrelated in [
        "Game 2\nAnn : 0 Bob : 1",
        "Game 3\nAnn : 0 Bob : 2",
        "Game 2\nBob : 2 Ann : 0",
        "5 point match\nGame 2\nAnn : 0 Bob : 2",
    ] {
        assert_eq!(winner_before(unrelated), None, "{unrelated}");
    }
}

#[test]
fn only_one_side_may_be_able_to_win_the_match() {
    let body = format!("{OPENING} Wins 1 point and the match");
    let game = read_one(&collapsed(&at_score(5, 2, 4, &body)));
    assert_eq!(result(&game), Some((Side::X, 1)));
    assert_eq!(game.warnings(), [Warning::new(7, "", WarningKind::LostColumns)]);
    assert!(read_all(&collapsed(&at_score(5, 4, 4, &body)))[0].is_err());
}

#[test]
fn lone_first_entry_is_the_right_players_if_a_row_follows() {
    let game = read_one(&collapsed(&at_score(5, 0, 0, "1) 31: 8/5 6/5\n2) Doubles => 2 Drops")));
    assert_eq!(game.winner(), Some(Side::O));
    assert_eq!(game.warnings()[0], Warning::new(5, "", WarningKind::LostColumns));
    let alone = read_all(&collapsed(&at_score(5, 0, 0, "1) 31: 8/5 6/5"))).remove(0);
    assert!(matches!(alone.unwrap_err().fault(), Fault::NoColumn(_)));
}

#[test]
fn endings_are_read_as_sites_write_them() {
    for (rows, winner) in [
        (format!(" Losses 1 point\n{LEFT}Wins 1 point"), Side::O),
        ("  3) 64: 24/18 18/14       3)  Losses 1 point            Wins 1 point".into(), Side::X),
        (format!("  3){RIGHT}Resigned Game\n{RIGHT}Wins 1 points"), Side::X),
        (format!("  3) Resigned Match\n{LEFT}Wins 1 points"), Side::O),
        ("  3) Resign normal               Wins 1    Point.".into(), Side::X),
        ("  3) 00: ????                    Wins 1 point".into(), Side::X),
        (format!("  3) Doubles ==> 2               Drops\n{LEFT}Wins 1 point"), Side::O),
        (format!("  3) Doubles ⇒ 2                 Passes\n{LEFT}Wins 1 point"), Side::O),
        (format!("  3. Double to 2                 Rejects\n{LEFT}Wins 1 point"), Side::O),
        ("  3) 64: 24–18 18-14             Wins 1 point".into(), Side::X),
        ("  3) 11: 6/5( 2) 24/23(2)        Wins 1 point".into(), Side::X),
    ] {
        let text = ending_in(&rows);
        let game = read_one(&text);
        assert_eq!((result(&game), game.warnings()), (Some((winner, 1)), &[][..]), "{rows}");
        assert_eq!(read_one(&each_line(&text, |line| format!("> > {line}"))), game);
    }
}

#[test]
fn result_beside_the_last_play_is_its_players() {
    let body =
        "; Set Pos=-A----------------------a-/0\n  1) 21: 1/0 0/0                 Wins 1 point";
    let game = read_one(&at_score(5, 0, 0, body));
    assert_eq!(result(&game), Some((Side::O, 1)));
    assert_eq!(game.warnings(), [Warning::new(6, "", WarningKind::LostColumns)]);
}

#[test]
fn forfeit_counts_as_a_backgammon_and_keeps_its_points_in_a_copy() {
    let game = read_one(&ending_in("  3)  Losses 5 point             Wins 5 point and the match"));
    assert_eq!((result(&game), game.stated_points()), (Some((Side::X, 3)), Some(5)));
    let kind = WarningKind::Overstated { stated: 5, computed: 3 };
    assert_eq!(game.warnings(), [Warning::new(7, "", kind)]);
    assert_eq!(read_one(&write(&[game])).stated_points(), Some(5));
}

#[test]
fn game_that_is_played_out_is_never_paid_more() {
    let text = ending_in(&format!("  3)  Doubles => 2                Drops\n{LEFT}Wins 2 points"));
    assert!(matches!(read_all(&text)[0].as_ref().unwrap_err().fault(), Fault::Points { .. }));
}

#[test]
fn galaxys_match_to_16_is_for_money_when_only_that_fits() {
    let gammon = |points| {
        format!("; Set Pos=-A-----------------ccccc--/0\n  1) 21: 1/0\n{LEFT}Wins {points} point")
    };
    let beaver = format!(
        "{OPENING}  3)  Doubles => 2                Beavers => 4\n  4)  Drops                       Wins 2 point"
    );
    for body in [gammon(1), beaver] {
        let game = read_one(&(GALAXY.to_string() + &at_score(16, 0, 0, &body)));
        assert_eq!(game.start().rules().match_length(), None);
        assert_eq!(game.warnings(), [Warning::new(5, "", WarningKind::MoneyGame)]);
        assert_eq!(read_one(&write(std::slice::from_ref(&game))).outcome(), game.outcome());
        assert!(read_all(&at_score(16, 0, 0, &body))[0].is_err());
        assert!(read_all(&(GALAXY.to_string() + &at_score(15, 0, 0, &body)))[0].is_err());
    }
    let game = read_one(&(GALAXY.to_string() + &at_score(16, 0, 0, &gammon(2))));
    assert_eq!(game.start().rules().match_length(), Some(16));
}

#[test]
fn text_after_the_result_is_a_comment_or_the_next_title() {
    let game = ending_in(&format!("{LEFT}Wins 1 point"));
    let signed = read_one(&format!("{game}\n-- \nWins like this are rare"));
    assert_eq!(signed.comments().collect::<Vec<_>>(), ["--", "Wins like this are rare"]);
    assert_eq!(signed.warnings(), [Warning::new(9, "", WarningKind::StrayText)]);

    let two: Vec<_> = read_all(&format!("{game}The final\n{game}")).into_iter().flatten().collect();
    assert!(two.len() == 2 && two.iter().all(|game| game.warnings().is_empty()));
    assert!(write(&two).contains("; The final\n\n 5 point match"));
}

#[test]
fn game_that_has_lost_its_heading_does_not_spoil_the_one_before() {
    let game = ending_in(&format!("{LEFT}Wins 1 point"));
    let games = read_all(&format!("{game} Gmae 2\n Ann : 1   Bob : 0\n{OPENING}"));
    assert_eq!(games[0].as_ref().unwrap().winner(), Some(Side::O));
    assert!(matches!(games[1].as_ref().unwrap_err().fault(), Fault::OutsideGame(_)));
}

#[test]
fn file_cut_anywhere_in_a_game_is_flagged() {
    let text = at_score(17, 16, 16, &format!("{OPENING}{LEFT}Wins 17 point"));
    for end in 0..=text.rfind(" point").unwrap() {
        let last = read_all(&text[..end]).pop().unwrap();
        let is_cut =
            |game: Record| game.warnings().last().map(Warning::kind) == Some(WarningKind::CutShort);
        assert!(last.ok().is_none_or(is_cut), "{}", &text[..end]);
    }
    assert_eq!(read_one(&text).warnings(), []);
}

#[test]
fn word_processor_marks_read_as_plain_ones() {
    let plain = "; [Variation \"HyperGammon (2)\"]\n".to_string()
        + &at_score(
            5,
            0,
            0,
            &format!("; Set Pos=-A---------------------aa-/-1\n{LEFT}Wins 2 points"),
        );
    let game = read_one(&plain);
    assert_eq!(game.start().rules().variant(), Variant::Hypergammon2);
    for text in [
        plain.replacen('"', "“", 1).replace('"', "”"),
        plain.replacen('"', "„", 1).replace('"', "“"),
        plain.replace('-', "–").replace("5 point", "5–point"),
        plain.replace(' ', "\u{a0}"),
        plain.replace(' ', "\u{200b} "),
    ] {
        assert_eq!(read_one(&text), game, "{text}");
    }
}

#[test]
fn guessed_encoding_is_reported() {
    let text = ending_in(&format!("{LEFT}Wins 1 point"));
    let (before, after) = text.split_once("Ann").unwrap();
    let bytes = [before.as_bytes(), b"\xd2\xe0\xeb\xfc", after.as_bytes()].concat();
    let guessed = Reader::new(&bytes[..]).next().unwrap().unwrap();
    assert_eq!(
        guessed.warnings(),
        [Warning::new(4, "", WarningKind::GuessedEncoding("windows-1251"))]
    );

    #[cfg(feature = "encodings")]
    {
        let encoding = "windows-1251".parse().unwrap();
        let text = rules_core::input::TextReader::with_encoding(&bytes[..], encoding);
        let named = Reader::new(text).next().unwrap().unwrap();
        assert_eq!((named.name(Side::O), named.warnings()), ("Таль", &[][..]));
    }
}

/// GNU Backgammon 1.07 takes part of each of these comments for an entry.
#[test]
fn comments_are_hidden_from_gnu_backgammon_and_read_back_whole() {
    for (comment, bait) in [
        ("(better) 64: 24/14", "64:"),
        ("a) Doubles here, b) not", ") Doubles"),
        ("note: 64: 24/14", "64:"),
        ("the left player  doubles", "  doubles"),
    ] {
        let game = read_one(&ending_in(&format!("; {comment}\n{LEFT}Wins 1 point")));
        let copy = write(&[game]);
        assert!(!copy.contains(bait), "{copy}");
        assert_eq!(read_one(&copy).comments().collect::<Vec<_>>(), [comment]);
    }
    let harmless = "A fine win (at XGID=-b----E-C---eE---c-e----B-:0:0:1:51:0:0:0:3:0)";
    assert!(write(&[read_one(&ending_in(&format!("; {harmless}")))]).contains(harmless));
}

#[test]
fn tag_that_gnu_backgammon_fails_on_is_hidden_from_it() {
    let copy = write(&[read_one(&ending_in("")).with_tag("Game", "1")]);
    assert!(!copy.contains("[Game "));
    assert_eq!(read_one(&copy).tag("Game"), Some("1"));
}

#[test]
fn long_comment_is_split_into_lines_that_gnu_backgammon_reads_whole() {
    let comment = "é".repeat(2000);
    let copy = write(&[read_one(&ending_in(&format!("; {comment}")))]);
    assert!(copy.lines().all(|line| line.len() < 1023));
    assert_eq!(read_one(&copy).comments().collect::<String>(), comment);
}
