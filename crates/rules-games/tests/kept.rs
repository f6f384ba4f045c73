//! What a game keeps through saves, journals and files: names, tags, endings, clocks and matches.

use std::time::Duration;

use rules_games::rules_core::{
    Action, AnyGame, Dice, NoNextGame, Outcome, Player, Random, Reason, SavedGame, Settings, Start,
    TagError,
};
use rules_games::{FileFormat, Games, ReadOptions, Writer};

use crate::{check, every_start};

const AWKWARD_TEXTS: [&str; 9] = [
    "Ann",
    "O'Neil, \"Bob\" \\",
    "a : 3    b : 4",
    "; {1-0} [Event \"x\"] (",
    "1) 31: 8/5 6/5",
    "Game 2",
    "50%3A  off)",
    "Таль 棋",
    "# 7 point match",
];

/// The last game of a text.
pub(crate) fn open(text: &str) -> Box<dyn AnyGame> {
    let games = Games::all();
    let reader = games.read(text.as_bytes(), &ReadOptions::default()).unwrap();
    reader.last().unwrap().open().unwrap().game
}

/// The games of a text that `format` can hold.
pub(crate) fn copy(text: &str, format: FileFormat) -> String {
    let games = Games::all();
    let mut writer = Writer::default();
    let reader = games.read(text.as_bytes(), &ReadOptions::default()).unwrap();
    reader.filter_map(|found| writer.write(found.convert(format).1.ok()?).ok()).collect()
}

fn start(start: &Start) -> Box<dyn AnyGame> {
    Games::all().open(start, Settings::default(), &mut Dice::new(1)).unwrap()
}

fn export(game: &dyn AnyGame) -> String {
    Games::all().export(game).unwrap().text
}

fn awkward(dice: &mut Dice) -> &'static str {
    AWKWARD_TEXTS[dice.below(AWKWARD_TEXTS.len() as u32) as usize]
}

/// A few random moves, names and tags, and one of the ways to stop.
fn random_game(games: &Games, start: &Start, dice: &mut Dice) -> Box<dyn AnyGame> {
    let mut game = games.open(start, Settings::default(), dice).unwrap();
    for _ in 0..2 + dice.below(30) {
        if !game.is_over() {
            game.play(&games.position_of(&*game).unwrap().random_move(dice).unwrap()).unwrap();
        }
    }
    for player in Player::all(game.player_count()) {
        game.set_name(player, awkward(dice)).unwrap();
    }
    game.set_tag("Event", awkward(dice)).unwrap();
    game.set_tag("Date", "2024.05.06").unwrap();
    game.set_tag("Own_tag", awkward(dice)).unwrap();
    if !game.is_over() {
        let player = game.turn().player();
        match dice.below(6) {
            0 => game.act(player, Action::Resign).unwrap(),
            1 => game.forfeit(player).unwrap(),
            2 => game.abandon(player).unwrap(),
            3 => game.abort().unwrap(),
            _ => {}
        }
    }
    game
}

#[test]
fn whatever_is_written_reads_back_without_a_warning() {
    let games = Games::all();
    let mut dice = Dice::new(5);
    let sorted_tags = |game: &dyn AnyGame| {
        let mut tags = game.tags().to_vec();
        tags.retain(|(name, _)| !matches!(&**name, "Termination" | "Variant"));
        tags.sort();
        tags
    };
    for start in every_start(&games).iter().flat_map(|start| [start; 4]) {
        let game = random_game(&games, start, &mut dice);
        for format in games.formats() {
            let Ok(converted) = games.convert(&*game, format) else { continue };
            let text = Writer::default().write(converted).unwrap();
            let [report] = &check(&text)[..] else { panic!("not one game: {text}") };
            assert_eq!((&report.error, &report.warnings[..]), (&None, &[][..]), "{text}");
            let again = open(&text);
            assert_eq!((again.names(), &report.names[..]), (game.names(), game.names()), "{text}");
            assert_eq!(sorted_tags(&*again), sorted_tags(&*game), "{text}");
            assert_eq!(
                (again.outcome(), again.is_over()),
                (game.outcome(), game.is_over()),
                "{text}"
            );
            assert_eq!(copy(&text, format).len(), text.len(), "{text}");
        }
    }
}

#[test]
fn copy_of_any_annotations_reads_back_without_a_warning() {
    let notes =
        ["; a { b\n", "{ a { b }", "\n% c } d\n", "{}", "$300", "!?", "()", "({x})", "{a\n\n[b]}"];
    let mut dice = Dice::new(6);
    for (format, moves) in [
        (FileFormat::Pgn, ["1. e4", "(1. d4", "d5)", "e5", "2. Nf3"]),
        (FileFormat::Pdn, ["1. 11-15", "(1. 9-13", "22-18)", "23-19", "2. 8-11"]),
    ] {
        let notes = &notes[usize::from(format == FileFormat::Pdn)..];
        for _ in 0..60 {
            let mut note = || notes[dice.below(notes.len() as u32) as usize];
            let body = moves.map(|mv| format!("{mv} {} {} ", note(), note())).concat();
            let copied = copy(&format!("[Event \"a\"]\n{body} *"), format);
            let [report] = &check(&copied)[..] else { panic!("not one game: {copied}") };
            assert_eq!((report.plies, &report.error), (3, &None), "{copied}");
            assert_eq!(report.warnings, [], "{copied}");
        }
    }
}

#[test]
fn names_and_tags_go_through_the_journal_and_outlast_an_undo() {
    let mut game = start(&Start::new("tictactoe"));
    game.start_journal();
    let mut spectator = game.clone();
    game.play("b2").unwrap();
    game.set_name(Player::SECOND, " Ann\nundo ").unwrap();
    game.set_tag("Event", "Cup").unwrap();
    game.set_tag("Site", "Here").unwrap();
    game.set_tag("event", "").unwrap();
    game.undo();
    for change in game.take_changes() {
        spectator.apply(&change.to_string().parse().unwrap()).unwrap();
    }
    assert_eq!(spectator.names(), ["", "Ann undo"]);
    assert_eq!(spectator.tags(), [("Site".into(), "Here".into())]);
    assert_eq!(spectator.snapshot(), game.snapshot());

    assert_eq!(game.set_name(Player::new(2), "x"), Err(TagError::NoSuchPlayer(Player::new(2))));
    assert_eq!(game.set_tag("Event", &"x".repeat(9_000)), Err(TagError::TooLong));
    let forged = serde_json::to_string(&game.save()).unwrap().replace("Ann", "Eve");
    assert!(check(forged)[0].error.as_ref().unwrap().message().contains("checksum"));
}

#[test]
fn no_tag_changes_the_game_in_its_file() {
    let mut game = start(&Start::new("chess"));
    game.play("e4").unwrap();
    for (name, value) in
        [("Result", "1-0"), ("FEN", "x"), ("Variant", "Atomic"), ("Termination", "abandoned")]
    {
        game.set_tag(name, value).unwrap();
    }
    let again = open(&export(&*game));
    assert_eq!((again.position(), again.is_over()), (game.position(), false));
}

#[test]
fn ending_comes_back_as_what_it_was() {
    let reason = |text: &str| open(text).outcome().unwrap().reason().clone();
    assert_eq!(reason("1. e4 e5 1-0"), Reason::Resignation);
    assert_eq!(reason("[Termination \"Normal\"]\n1. e4 e5 1/2-1/2"), Reason::Agreement);
    let mut game = open("1. e4 e5 *");
    game.adjudicate(Outcome::win(Player::FIRST, ())).unwrap();
    assert_eq!(reason(&export(&*game)), Reason::Adjudication);
}

#[test]
fn play_goes_on_from_any_point_with_the_clocks_of_that_moment() {
    let moves = "1. e4 {[%clk 0:01:00]} e5 {[%clk 0:00:58]} 2. Nf3 {[%clk 0:00:41]}";
    let clocks = |game: &dyn AnyGame| {
        [Player::FIRST, Player::SECOND].map(|player| game.clock().unwrap().remaining(player))
    };
    for control in ["60", "60+2", "40/60:30", "-", "?", "1/86400", "*60"] {
        let unfinished = open(&format!("[TimeControl \"{control}\"]\n{moves} *"));
        assert!(!unfinished.is_over(), "{control}");
        assert_eq!(clocks(&*unfinished), [41, 58].map(Duration::from_secs), "{control}");
    }
    let tags = "[White \"Ann\"]\n[TimeControl \"60\"]\n[Termination \"Time forfeit\"]";
    let lost = open(&format!("{tags}\n{moves} 1-0"));
    assert_eq!(clocks(&*lost.up_to(3)), [41, 58].map(Duration::from_secs));
    let mut game = lost.up_to(2);
    game.play("d4").unwrap();
    let text = export(&*game);
    assert!(text.contains("Ann") && text.contains("2. d4") && !text.contains("Termin"), "{text}");
}

/// A match to 7 in which X has won a single game, and the second game has begun.
fn match_at_one_nil() -> Box<dyn AnyGame> {
    let mut first = start(&Start::new("backgammon").with_option("match=7"));
    first.set_name(Player::FIRST, "Ann").unwrap();
    first.play("31").unwrap();
    first.act(Player::SECOND, Action::OfferResignation(1)).unwrap();
    first.act(Player::FIRST, Action::AcceptResignation).unwrap();
    let mut second = Games::all().next_game(&*first).unwrap();
    second.play("31").unwrap();
    second
}

#[test]
fn leader_who_abandons_a_match_has_lost_it_in_every_format() {
    let games = Games::all();
    let mut game = match_at_one_nil();
    assert_eq!(games.next_game(&*game).unwrap_err(), NoNextGame::InPlay);
    game.abandon(Player::FIRST).unwrap();
    let file = games.export(&*game).unwrap();
    assert!(file.text.contains(" Game 2\n") && file.text.contains("Wins 7 points and the match"));
    assert_eq!(file.text.matches("point match").count(), 1);
    assert!(file.warnings[0].starts_with("game 2: match text has no forfeit"));
    assert!(check(&file.text).iter().all(|report| report.warnings.is_empty()));

    let imported = games.import("backgammon", file.text.as_bytes()).unwrap().last().unwrap();
    let save = serde_json::to_string(&game.save()).unwrap();
    for again in [open(&file.text), imported.unwrap().game, open(&save)] {
        let score = again.snapshot().match_score.unwrap();
        assert_eq!((&score.points[..], score.results.len()), (&[1, 7][..], 2));
        assert_eq!(games.next_game(&*again).unwrap_err(), NoNextGame::Won(Player::SECOND));
        assert_eq!(export(&*again), file.text);
    }
}

#[test]
fn no_game_follows_an_aborted_match_or_a_game_without_a_score() {
    let games = Games::all();
    let mut game = match_at_one_nil();
    game.abort().unwrap();
    assert_eq!(games.next_game(&*game).unwrap_err(), NoNextGame::Aborted);
    assert_eq!(games.next_game(&*open("1. e4 1-0")).unwrap_err(), NoNextGame::NoMatch);
}

#[test]
fn earlier_game_of_a_save_holds_no_others() {
    let mut save = serde_json::to_value(match_at_one_nil().save()).unwrap();
    save["earlier_games"][0] = save.clone();
    assert!(serde_json::from_value::<SavedGame>(save).is_err());
}

#[test]
fn export_says_what_match_text_cannot() {
    let warnings = |game: &dyn AnyGame| Games::all().export(game).unwrap().warnings.concat();
    let mut doubled = start(&Start::new("backgammon").with_option("automatic-doubles=1"));
    doubled.play("33").unwrap();
    assert!(warnings(&*doubled).contains("no automatic double"));
    assert_eq!(open(&export(&*doubled)).position(), doubled.position());

    let last_roll = "XGID=-A-----------------o------:0:0:1:21:0:0:1:0:10";
    let mut gammon = start(&Start::new("backgammon").with_position(last_roll));
    gammon.play("1/off").unwrap();
    assert!(warnings(&*gammon).contains("Jacoby"));
}
