//! `Games`, as a program that offers every game uses it.

mod brought;
mod kept;

use rules_games::rules_core::{Action, Dice, Player, Settings, Start, View};
use rules_games::{Error, FileFormat, Games, Parts, ReadOptions, Report, Writer};

fn every_start(games: &Games) -> Vec<Start> {
    let variants =
        games.games().flat_map(|game| game.variants.iter().map(|it| (game.name, it.name)));
    variants.map(|(game, variant)| Start::new(game).with_variant(variant)).collect()
}

fn check(text: impl AsRef<[u8]>) -> Vec<Report> {
    let games = Games::all();
    let reader = games.read(text.as_ref(), &ReadOptions::default()).unwrap();
    reader.map(|found| found.check()).collect()
}

#[test]
fn every_variant_has_every_part() {
    let games = Games::all();
    let mut dice = Dice::new(1);
    for start in every_start(&games) {
        let mut game = games.open(&start, Settings::default(), &mut dice).unwrap();
        while game.turn().is_roll() {
            game.roll(&mut dice).unwrap();
        }
        let position = games.position_of(&*game).unwrap();
        let moves = position.legal_moves();
        assert!(position.svg(&View::default()).unwrap().starts_with("<svg"), "{start:?}");
        assert!(games.entry(game.name(), &game.position()).is_ok(), "{start:?}");
        assert_eq!(position.actions().unwrap().len(), moves.len(), "{start:?}");
        let count = position.counter(0).unwrap().count(&position, 1, &|_| {}).unwrap();
        assert_eq!(count, moves.len() as u64, "{start:?}");
        let chosen = games.bot_move(&*game, 50, &mut dice).unwrap();
        assert!(moves.iter().any(|mv| mv.to_string() == chosen), "{start:?}");
    }
}

#[test]
fn every_format_of_every_variant_is_told_by_its_content() {
    let games = Games::all();
    let mut dice = Dice::new(2);
    for start in every_start(&games) {
        let mut game = games.open(&start, Settings::default(), &mut dice).unwrap();
        for _ in 0..6 {
            game.play(&games.position_of(&*game).unwrap().random_move(&mut dice).unwrap()).unwrap();
        }
        // Match text does not record a turn on which the cube was only left alone.
        if game.history().last().is_some_and(|mv| mv == "no-double") {
            game.undo();
        }
        let mut texts = vec![game.position()];
        for format in games.formats() {
            let converted = games.convert(&*game, format);
            texts.extend(converted.and_then(|game| Writer::default().write(game)));
        }
        assert!(texts.len() >= 2, "{start:?}");
        for text in texts {
            let mut options = ReadOptions::default();
            options.likely_game = Some(game.name().into());
            let mut reader = games.read(text.as_bytes(), &options).unwrap();
            let opened = reader.next().unwrap().open().unwrap().game;
            assert_eq!(
                (opened.name(), opened.position()),
                (game.name(), game.position()),
                "{text}"
            );
        }
    }
}

#[test]
fn names_are_in_seat_order() {
    let names = "[White \"Ann\"]\n[Black \"Bob\"]\n";
    assert_eq!(check(format!("{names}1. e4 *"))[0].names, ["Ann", "Bob"]);
    assert_eq!(check(format!("{names}1. 11-15 *"))[0].names, ["Bob", "Ann"]);
    assert_eq!(check(format!("{names}[GameType \"20\"]\n1. 32-28 *"))[0].names, ["Ann", "Bob"]);
}

#[test]
fn pdn_game_without_a_type_is_read_by_what_it_shows() {
    for (moves, variant) in [
        ("1. 32-28 19-23 2. 28x19 14x23 *", "international"),
        ("1. c3-d4 f6-e5 2. d4:f6 g7:e5 *", "russian"),
        ("[FEN \"W:W46:B5\"]\n*", "international"),
    ] {
        let [report] = &check(moves)[..] else { panic!("{moves}") };
        assert_eq!(report.error, None, "{moves}");
        assert!(report.warnings[0].message().ends_with(variant), "{:?}", report.warnings);
    }
    assert_eq!(check("1. 11-15 23-19 *")[0].warnings, []);
}

#[test]
fn fault_in_an_english_game_does_not_make_it_another_game() {
    // The backward capture would be legal in Russian draughts.
    let [report] = &check("[FEN \"W:W14:B18,1\"]\n1. 14x23 *")[..] else { panic!() };
    assert!(report.error.is_some() && report.warnings.is_empty(), "{report:?}");
}

#[test]
fn save_longer_than_one_read_is_whole_and_lines_are_counted() {
    let games = Games::all();
    let game = games.open(&Start::new("ludo"), Settings::default(), &mut Dice::new(1)).unwrap();
    let save = serde_json::to_string(&game.save()).unwrap();
    let padded = save.replacen('{', &format!("{{{}", "\n".repeat(300_000)), 1);
    let reports = check(format!("{save}\n{padded}\n{{\"version\": 99}}"));
    let lines: Vec<_> = reports.iter().map(|it| it.error.as_ref().map(|it| it.line())).collect();
    assert_eq!(lines, [None, None, Some(300_003)]);
}

#[test]
fn option_for_another_format_is_refused() {
    let mut options = ReadOptions::default();
    options.language = Some("de".into());
    let refusal = Games::all().read("1. 11-15 *".as_bytes(), &options).unwrap_err();
    assert_eq!(refusal.to_string(), "language: it is for PGN, but the file is PDN");
}

#[test]
fn game_with_no_parts_has_a_bot_and_its_own_files() {
    let games = Games::new()
        .with(Parts::<tictactoe_rules::Position>::new())
        .with(Parts::<chess_rules::Position>::new());
    let mut dice = Dice::new(1);
    let start = Start::new("tictactoe").with_position("XX./OO./...");
    let game = games.open(&start, Settings::default(), &mut dice).unwrap();
    let Some(Action::Move(mv)) = games.bot_action(&*game, Player::FIRST, 10_000, &mut dice) else {
        panic!("the bot does not move");
    };
    let position = games.position_of(&*game).unwrap();
    assert_eq!(position.play(&mv).unwrap().outcome().unwrap().winner(), Some(Player::FIRST));
    assert!(matches!(position.svg(&View::default()), Err(Error::MissingPart { .. })));

    let mut reader = games.read("1. e4 e5 *".as_bytes(), &ReadOptions::default()).unwrap();
    assert!(matches!(reader.format(), FileFormat::Own { game: "chess", .. }));
    assert_eq!(reader.next().unwrap().check().plies, 2);
}
