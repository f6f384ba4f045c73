//! Draws, touch-move and time.

use std::time::Duration;

use checkers_rules::prelude::*;
use checkers_rules::{Foul, Penalty, Referee, RefereeError, Ruling};
use rules_core::{Reason, Settings, TimeControl};

const BLACK: Player = Side::Black.player();
const WHITE: Player = Side::White.player();

fn square(number: u8) -> Square {
    Square::new(number).unwrap()
}

fn playing(text: &str) -> Action<Move> {
    Action::Move(text.parse().unwrap())
}

fn played(start: &str, settings: Settings, moves: &str) -> Game<Position> {
    let mut game = Game::with_settings(start.parse().unwrap(), settings);
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

fn reason(game: &Game<Position>) -> Option<Reason<Ending>> {
    game.outcome().map(|outcome| *outcome.reason())
}

#[test]
fn repetition_is_claimed_with_the_move_that_brings_it() {
    let moves = "1-5 32-28 5-1 28-32 1-5 32-28 5-1";
    let mut game = played("B:WK32:BK1", Settings::default(), moves);
    assert!(game.act(WHITE, Action::ClaimDraw).is_err());
    game.act(WHITE, Action::ClaimDrawWith("28-32".parse().unwrap())).unwrap();
    assert_eq!(reason(&game), Some(Reason::Rules(Ending::Repetition)));
}

#[test]
fn forty_moves_are_a_claim_unless_automatic() {
    let start = "B:WK32:BK1 quiet=78";
    assert_eq!(played(start, Settings::default(), "1-5").claimable_draw(), None);
    let game = played(start, Settings::default(), "1-5 32-28");
    assert_eq!(game.claimable_draw(), Some(Ending::FortyMoves));
    let game = played(start, Settings::default().with_automatic_claims(), "1-5 32-28");
    assert_eq!(reason(&game), Some(Reason::Rules(Ending::FortyMoves)));
}

#[test]
fn blockade_on_the_eightieth_ply_wins() {
    let game = played("W:WK27:B28 quiet=79", Settings::default().with_automatic_claims(), "27-32");
    assert_eq!(game.outcome().unwrap().winner(), Some(WHITE));
}

#[test]
fn players_may_agree_to_a_draw() {
    let mut referee = Referee::new(Game::default(), Penalty::Forfeit);
    assert_eq!(referee.act(BLACK, Action::OfferDraw), Ok(Ruling::Allowed));
    assert_eq!(referee.act(WHITE, Action::AcceptDraw), Ok(Ruling::Allowed));
    assert!(referee.game().outcome().unwrap().is_draw());
}

#[test]
fn first_playable_piece_touched_must_be_played() {
    let mut referee = Referee::new(Game::default(), Penalty::Refuse);
    assert!(referee.touch(WHITE, square(22)).is_err());
    [1, 22, 11, 9].into_iter().for_each(|at| referee.touch(BLACK, square(at)).unwrap());
    let before = referee.clone();
    let foul = Foul::OtherPiece(square(11));
    assert_eq!(referee.act(BLACK, playing("9-13")), Err(RefereeError::Foul(foul)));
    assert_eq!(referee, before);
    assert_eq!(referee.act(BLACK, playing("11-16")), Ok(Ruling::Allowed));
    assert_eq!(referee.touched(), None);
}

#[test]
fn piece_pushed_one_way_forfeits_by_going_another() {
    let mut referee = Referee::new(Game::default(), Penalty::Forfeit);
    referee.push(BLACK, square(11), square(15)).unwrap();
    assert!(matches!(referee.act(BLACK, playing("1-5")), Err(RefereeError::Game(_))));
    let ruling = referee.act(BLACK, playing("11-16"));
    assert!(matches!(ruling, Ok(Ruling::Forfeited(Foul::OtherWay { .. }))));
    assert_eq!((reason(referee.game()), referee.game().plies()), (Some(Reason::Forfeit), 0));
}

#[test]
fn adjusting_is_free_then_warned_then_lost() {
    let mut referee = Referee::new(Game::default(), Penalty::Refuse);
    assert_eq!(referee.adjusted_without_notice(WHITE), Ok(Ruling::Allowed));
    assert_eq!(referee.act(BLACK, playing("11-15")), Ok(Ruling::Allowed));
    assert_eq!(referee.adjusted_without_notice(WHITE), Ok(Ruling::Warned(Foul::Adjusting)));
    assert_eq!(referee.adjusted_without_notice(WHITE), Ok(Ruling::Forfeited(Foul::Adjusting)));
}

#[test]
fn time_is_called_after_five_minutes_or_one_for_a_lone_jump() {
    let settings = Settings::default().with_time_control(TimeControl::FIVE_PLUS_ONE);
    for (start, limit) in [("B:W32:B10", 300), ("B:W14,15:B10", 300), ("B:W14,32:B10", 60)] {
        let mut referee = Referee::new(played(start, settings, ""), Penalty::Forfeit);
        referee.elapse(Duration::from_secs(limit - 1));
        assert!(referee.call_time().is_err());
        referee.elapse(Duration::from_secs(1));
        assert_eq!(referee.act(WHITE, Action::CallTime), Ok(Ruling::Allowed));
        referee.elapse(Duration::from_secs(59));
        assert!(!referee.game().is_over());
        referee.elapse(Duration::from_secs(1));
        assert_eq!(reason(referee.game()), Some(Reason::Time));
    }
}
