//! The checkers referee at a hosted table.

use core::time::Duration;

use checkers_rules::{Penalty, Position, Referee};
use rules_core::{
    Action, AnyGame, Coded, DiceKey, Game, GameError, Player, Registry, Request, Settings, Start,
    Table, TimeControl,
};

const BLACK: Player = Player::FIRST;
const WHITE: Player = Player::SECOND;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn registry() -> Registry {
    Registry::new().with::<Position>().with::<tictactoe_rules::Position>()
}

fn open(start: &Start) -> Box<dyn AnyGame> {
    let settings = Settings::default().with_time_control(TimeControl::FIVE_PLUS_ONE);
    registry().open(start, settings, &mut rules_core::Dice::new(1)).unwrap()
}

fn seat(game: Box<dyn AnyGame>, penalty: Penalty) -> Table {
    let table = Table::new(game, DiceKey::derive(&[7; 32], "table 1"), seconds(0));
    table.with_referee(move |game: &mut Game<Position>, player, action| {
        Referee::new(game, penalty).act(player, action)
    })
}

fn touch(table: &mut Table, square: &str) {
    table.host(seconds(0), |game| {
        let mut referee = Referee::new(game.downcast_mut::<Position>().unwrap(), Penalty::Refuse);
        referee.touch(BLACK, square.parse().unwrap()).unwrap();
    });
}

fn play(text: &str) -> Request<String> {
    Request::new(Action::Move(text.into()), None)
}

#[test]
fn refused_foul_changes_nothing() {
    let mut table = seat(open(&Start::new("checkers")), Penalty::Refuse);
    touch(&mut table, "11");
    assert_eq!(table.take_changes()[0].text, "note touch 11");

    let refusal = table.request(BLACK, play("9-13"), seconds(3)).unwrap_err();
    assert_eq!(refusal.message().code, "touched-other-piece");
    assert_eq!(table.take_changes(), []);

    table.request(BLACK, play("11-15"), seconds(5)).unwrap();
    let changes: Vec<String> = table.take_changes().into_iter().map(|it| it.text).collect();
    assert_eq!(changes, ["elapse 5", "0 move 11-15"]);
}

#[test]
fn touch_binds_at_a_restored_table() {
    let mut table = seat(open(&Start::new("checkers")), Penalty::Forfeit);
    let mut game = registry().load(&table.game().save()).unwrap();
    touch(&mut table, "11");
    for change in table.take_changes() {
        game.apply(&change).unwrap();
    }
    let mut restored = seat(game, Penalty::Forfeit);
    restored.request(BLACK, play("9-13"), seconds(1)).unwrap();
    assert_eq!(restored.game().outcome().unwrap().winner(), Some(WHITE));
    assert_eq!(restored.game().plies(), 0);
}

#[test]
fn lone_jump_may_be_called_after_a_minute() {
    let start = Start::new("checkers").with_position("B:W15,32:B11");
    let mut table = seat(open(&start), Penalty::Refuse);
    let call = || Request::new(Action::CallTime, None);
    let early = table.request(WHITE, call(), seconds(59)).unwrap_err();
    assert!(!matches!(early, GameError::Illegal(_)), "{early:?}");
    table.request(WHITE, call(), seconds(60)).unwrap();
    assert_eq!(table.deadline(), Some(seconds(120)));
}

#[test]
fn stale_request_is_no_foul() {
    let mut table = seat(open(&Start::new("checkers")), Penalty::Forfeit);
    touch(&mut table, "11");
    let stale = Request::new(Action::Move("9-13".into()), Some(99));
    assert!(matches!(table.request(BLACK, stale, seconds(1)), Err(GameError::Stale(_))));
    assert!(!table.game().is_over());
}

#[test]
fn another_game_ignores_the_referee() {
    let mut table = seat(open(&Start::new("tictactoe")), Penalty::Forfeit);
    table.request(Player::FIRST, play("b2"), seconds(1)).unwrap();
    assert_eq!(table.game().history(), ["b2"]);
}
