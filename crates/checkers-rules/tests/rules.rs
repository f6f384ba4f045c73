//! The rules one by one: play, draws, touch-move and time.

use std::time::Duration;

use checkers_rules::prelude::*;
use checkers_rules::{Ballot, Deck, Foul, IllegalMove, Penalty, Referee, RefereeError, Ruling};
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

fn at(text: &str) -> Position {
    text.parse().unwrap()
}

fn moves(position: &str) -> Vec<String> {
    let position = at(position);
    position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect()
}

fn after(position: &str, mv: &str) -> String {
    at(position).play(at(position).parse_move(mv).unwrap()).unwrap().to_string()
}

#[test]
fn capture_is_compulsory_unless_optional() {
    assert_eq!(moves("W:W20,32:B8,16"), ["20x4"]);
    assert_eq!(moves("W:W20,32:B8,16 optional-capture"), ["20x4", "32-28", "32-27"]);
}

#[test]
fn man_stops_on_reaching_king_row() {
    assert_eq!(moves("B:W26,27:B22"), ["22x31"]);
    assert_eq!(after("B:W26,27:B22", "22x31"), "W:W27:BK31");
    assert!(at("B:W26,27:B22").crowns("22x31".parse().unwrap()));
}

#[test]
fn king_may_end_where_it_began() {
    assert_eq!(moves("B:W14,15,22,23:BK10"), ["10x17x26x19x10", "10x19x26x17x10"]);
    assert_eq!(after("B:W14,15,22,23:BK10", "10x10"), "W:W:BK10");
}

#[test]
fn one_move_takes_up_to_nine_pieces() {
    let jumps = at("B:W6,7,8,14,15,16,22,23,24:BK1").legal_moves();
    assert_eq!(jumps.iter().map(|mv| mv.victims().count()).max(), Some(9));
}

#[test]
fn list_grows_beyond_its_inline_room() {
    let crowded = at("B:W:BK5-8,K13-16,K21-24,K29-32");
    let mut list = crowded.legal_moves();
    assert_eq!(list.len(), 49);
    rules_core::testing::check_notation([crowded]).unwrap();
    Position::default().generate(&mut list);
    assert_eq!(list.len(), 7);
}

#[test]
fn side_without_a_move_loses_and_in_giveaway_wins() {
    for (text, winner, ending) in [
        ("B:W32:B28", Side::White, Ending::Blocked),
        ("W:W:B28", Side::Black, Ending::NoPieces),
        ("B:W32:B28 giveaway", Side::Black, Ending::Blocked),
        ("W:W:B28 giveaway", Side::White, Ending::NoPieces),
    ] {
        assert_eq!(at(text).outcome(), Some(Outcome::win(winner.player(), ending)), "{text}");
    }
}

#[test]
fn only_king_steps_are_quiet() {
    assert_eq!(after("B:WK32:BK1,12 quiet=7", "1-5"), "W:WK32:BK5,12 quiet=8");
    assert_eq!(after("B:WK32:BK1,12 quiet=7", "12-16"), "W:WK32:BK1,16");
    assert_eq!(after("B:W6,K32:BK1 quiet=7", "1x10"), "W:WK32:BK10");
    assert!(after("B:WK32:BK1 quiet=4294967295", "1-5").ends_with("=4294967295"));
}

#[test]
fn refusals_name_the_rule_and_the_squares() {
    for (position, mv, message) in [
        ("W:W20,32:B8,16", "32-27", "a jump is compulsory: 20x11x4"),
        ("W:W20,32:B8,16", "20x11", "a jump must be finished: from 11 it goes on to 4"),
        ("B:W6,15,24:B1", "1x19", "a jump must be finished: from 19 it goes on to 28"),
        ("B:W26,27:B22", "22x31x24", "the man is crowned on 31, which ends the move"),
        ("B:W32:B15", "15-11", "a man cannot go backward from 15 to 11"),
        ("B:W32:B15", "14-18", "there is no piece on 14"),
        ("B:W32:B15", "32-27", "the piece on 32 is White's, but it is Black's turn"),
        ("B:W32:B15", "15x24", "there is no piece on 19 to jump"),
        ("B:W32:B15", "15-16", "no step or jump leads from 15 to 16"),
        ("B:W32:B15,19", "15x24", "a side cannot jump its own piece on 19"),
        ("B:W32:B15,K19", "15-19", "square 19 is occupied by Black's king"),
        ("B:W14:BK10", "10x17x10", "the piece on 14 cannot be jumped twice"),
        ("B:W32:B28", "28-24", "the game is over"),
        ("B:W14,15,22,23:B10", "10x26", "the capture is ambiguous: write 10x17x26 or 10x19x26"),
    ] {
        assert_eq!(at(position).parse_move(mv).unwrap_err().to_string(), message);
    }
}

#[test]
fn draft_holds_a_jump_to_its_piece() {
    use rules_core::entry::EntryError::{Complete, Illegal};

    let [s4, s11, s20, s27, s32] = [4, 11, 20, 27, 32].map(|number| Square::new(number).unwrap());
    let other_piece = Choice::step(s32, s27);
    let mut draft = at("W:W20,32:B8,16").draft();
    assert_eq!(draft.choose(Choice::STOP), Err(Illegal(IllegalMove::NotBegun)));
    assert!(matches!(draft.choose(other_piece), Err(Illegal(IllegalMove::JumpCompulsory { .. }))));
    draft.choose(Choice::step(s20, s11)).unwrap();
    assert!(matches!(draft.choose(Choice::STOP), Err(Illegal(IllegalMove::Unfinished { .. }))));
    assert_eq!(draft.choose(other_piece), Err(Illegal(IllegalMove::OtherPiece(s11))));
    draft.choose(Choice::step(s11, s4)).unwrap();
    assert_eq!(draft.choose(other_piece), Err(Complete));
}

#[test]
fn ballots_are_legal_and_distinct() {
    let sizes = [Deck::CrossBoard, Deck::Official, Deck::All].map(|deck| deck.ballots().count());
    assert_eq!(sizes, [144, 156, 174]);
    let mut seen = std::collections::HashSet::new();
    for ballot in Deck::All.ballots() {
        assert_eq!((ballot.game().plies(), ballot.game().position()), (3, &ballot.position()));
        assert!(seen.insert(ballot.position()), "{ballot}");
    }
    assert_eq!((Ballot::new(0), Ballot::new(175)), (None, None));
    assert_eq!(Position::variant("ballot-2"), Ballot::new(2).map(Ballot::position));
}

#[test]
fn seeded_ballots_never_change() {
    let mut dice = Dice::new(1);
    assert_eq!([(); 3].map(|()| Deck::Official.draw(&mut dice).number()), [63, 167, 163]);
}

#[test]
fn keys_never_change_and_ignore_the_quiet_count() {
    assert_eq!(
        [Position::default(), at("W:WK1,30:B5,K32 giveaway")].map(|at| at.key()),
        [7_734_568_548_244_233_366, 9_280_773_106_463_118_892]
    );
    assert_eq!(at("B:WK1:BK32 quiet=9").key(), at("B:WK1:BK32").key());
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
        referee.game_mut().elapse(Duration::from_secs(limit - 1));
        assert!(referee.call_time().is_err());
        referee.game_mut().elapse(Duration::from_secs(1));
        assert_eq!(referee.act(WHITE, Action::CallTime), Ok(Ruling::Allowed));
        referee.game_mut().elapse(Duration::from_secs(59));
        assert!(!referee.game().is_over());
        referee.game_mut().elapse(Duration::from_secs(1));
        assert_eq!(reason(referee.game()), Some(Reason::Time));
    }
}
