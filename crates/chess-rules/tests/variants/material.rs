//! No rule on material says that a side cannot win when it can.

use chess_rules::variant::Setup;
use chess_rules::variant::prelude::*;

use super::{after, at};

const HELPERS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

#[test]
fn two_bishops_can_hem_their_king_in_for_an_atomic_mate() {
    let position = at("6bk/7b/8/8/8/8/8/K1B5 w - - 0 1 atomic");
    assert_eq!(position.outcome(), None);
    let mate = Outcome::win(Player::FIRST, Ending::Checkmate);
    assert_eq!(after(position, "Bb2").outcome(), Some(mate));
}

#[test]
fn a_lone_rook_cannot_mate_a_king_with_only_a_queen() {
    let position = at("4k3/4q3/8/8/8/8/8/R7 b - - 0 1 horde");
    assert!(!position.can_win(Player::FIRST) && position.is_proved_unable_to_win(Player::FIRST));
    assert_eq!(position.outcome(), None);
}

#[test]
fn a_small_horde_can_mate_with_just_these_helpers() {
    for ranks in [
        "8/r7/k1Q5",
        "8/p7/k1Q5",
        "2Q5/b7/kb6",
        "8/rn6/k1R5",
        "8/nnN5/kn6",
        "8/bbN5/kr6",
        "8/qbN5/kr6",
        "2B5/b7/kb6",
        "8/bB6/knB5",
        "2B5/b1B5/k7",
        "B2B4/n7/qk6",
        "2B5/8/kbN5",
        "2B5/q1N5/kr6",
        "2N5/1bN5/k7",
        "2B5/q7/k1R5",
        "2N5/1B6/k1B5",
    ] {
        let mate = at(&format!("8/8/8/8/8/{ranks} b - - 0 1 horde"));
        assert_eq!(mate.outcome(), Some(Outcome::win(Player::FIRST, Ending::Checkmate)), "{mate}");
        assert!(mate.can_win(Player::FIRST), "{mate}");
        for helper in mate.by_side(Side::Black) & !mate.by_role(Role::King) {
            let mut setup = mate.to_setup();
            setup.base.set(helper, None);
            let fewer = Position::from_setup(&setup).unwrap();
            assert!(!fewer.can_win(Player::FIRST), "{fewer}");
        }
    }
}

fn with(setup: &Setup, square: Square, piece: Piece) -> Setup {
    let mut setup = *setup;
    setup.base.set(square, Some(piece));
    setup
}

/// Visits every valid position that adds `army` to `setup`.
fn each_placement(setup: &Setup, army: &[Piece], visit: &mut impl FnMut(Position)) {
    let Some((&piece, rest)) = army.split_first() else {
        return Position::from_setup(setup).into_iter().for_each(visit);
    };
    for square in Bitboard(u64::MAX).into_iter().filter(|&it| setup.base.piece_at(it).is_none()) {
        each_placement(&with(setup, square, piece), rest, visit);
    }
}

/// Fills the checked king's flights with black men in every way, for as long as White is said to be
/// unable to win.
fn assert_no_helpmate(position: Position) {
    // No move gives a double check by two knights or two bishops.
    let checks_twice = |role| (position.checkers() & position.by_role(role)).len() > 1;
    if position.can_win(Player::FIRST)
        || !position.is_check()
        || HELPERS.into_iter().any(checks_twice)
    {
        return;
    }
    assert!(position.has_moves(), "{position} is mate");
    let king = position.by_piece(Piece::new(Side::Black, Role::King)).first();
    let is_flight = |mv: &Move| mv.from() == king && position.captured(*mv).is_none();
    let Some(flight) = position.legal_moves().into_iter().find(is_flight) else { return };
    for role in HELPERS {
        let setup = with(&position.to_setup(), flight.to(), Piece::new(Side::Black, role));
        Position::from_setup(&setup).into_iter().for_each(assert_no_helpmate);
    }
}

fn assert_no_helpmates(start: &str, kings: Bitboard) {
    let mut setup = at(start).to_setup();
    setup.base.set(Square::A1, None);
    let white = HELPERS.map(|role| Piece::new(Side::White, role));
    for king in kings.into_iter().filter(|&square| setup.base.piece_at(square).is_none()) {
        let setup = with(&setup, king, Piece::new(Side::Black, Role::King));
        for (index, &first) in white.iter().enumerate() {
            each_placement(&setup, &[first], &mut assert_no_helpmate);
            for &second in &white[index..] {
                each_placement(&setup, &[first, second], &mut assert_no_helpmate);
            }
        }
    }
}

const HORDE: &str = "8/8/8/8/8/8/8/k7 b - - 0 1 horde";
const ATOMIC: &str = "4K3/8/8/8/8/8/8/k7 b - - 0 1 atomic";

#[test]
fn no_army_that_cannot_win_mates_near_a_corner() {
    let kings = Bitboard::from_iter([Square::A1, Square::B1, Square::H1]);
    assert_no_helpmates(HORDE, kings);
    assert_no_helpmates(ATOMIC, kings);
}

/// By induction, a side that is unable to win before and after every move never wins.
#[test]
fn no_move_helps_a_side_that_cannot_win() {
    let piece = |letter| Piece::from_char(letter).unwrap();
    for (start, army) in [
        ("8/8/8/8/8/8/8/N7 w - - 0 1 antichess", "n"),
        ("8/8/8/8/8/8/8/1n6 w - - 0 1 antichess", "N"),
        ("8/8/8/8/8/8/8/B7 w - - 0 1 antichess", "Bb"),
        ("8/8/8/8/8/8/8/B7 w - - 0 1 antichess", "bb"),
        ("4K3/8/8/8/8/8/8/k7 w - - 0 1 atomic", "Bb"),
        ("4K3/8/8/8/8/8/8/k7 w - - 0 1 atomic", "qp"),
        ("4K3/8/8/8/8/8/8/k7 w - - 0 1 +2+0 three-check", "qp"),
        ("8/8/8/8/8/8/1q6/k7 w - - 0 1 horde", "Pb"),
        ("8/8/8/8/8/8/1q6/k7 w - - 0 1 horde", "Bp"),
    ] {
        let army: Vec<Piece> = army.chars().map(piece).collect();
        let mut setup = at(start).to_setup();
        for mover in Side::ALL {
            setup.base.side_to_move = mover;
            each_placement(&setup, &army, &mut |position| {
                for player in Player::all(2).filter(|&player| !position.can_win(player)) {
                    for mv in position.legal_moves() {
                        let next = position.play_unchecked(mv);
                        let has_hope = match next.outcome() {
                            Some(outcome) => outcome.winner() == Some(player),
                            None => next.can_win(player),
                        };
                        assert!(!has_hope, "{next}");
                    }
                }
            });
        }
    }
}
