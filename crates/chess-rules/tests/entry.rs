//! Move entry and symmetries.

use chess_rules::IllegalMove;
use chess_rules::prelude::*;
use rules_core::entry::{Effect, EntryError, Token};
use rules_core::testing::{Sampler, check_entry, check_symmetries};
use rules_core::{Coded, Symmetry};

fn at(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(1500).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
}

#[test]
fn pawn_that_may_not_move_is_not_asked_for_its_promotion() {
    let pinned = at("7k/K1P4r/8/8/8/8/8/8 w - - 0 1");
    let refusal = pinned.find_move(Square::C7, Square::C8, None).unwrap_err();
    assert_eq!(refusal.to_string(), "the pawn on c7 is pinned by the rook on h7");
    let step = Choice::step(Square::C7, Square::C8);
    assert_eq!(pinned.draft().choose(step), Err(EntryError::Illegal(refusal)));

    let in_check = at("7k/2P5/8/8/8/8/8/K6r w - - 0 1");
    let refusal = in_check.find_move(Square::C7, Square::C8, None);
    assert!(matches!(refusal, Err(IllegalMove::InCheck { .. })));
}

#[test]
fn pawn_waits_on_the_last_rank_for_its_promotion() {
    let position = at("1r5k/2P5/8/8/8/8/8/K7 w - - 0 1");
    let mut draft = position.draft();
    assert_eq!(draft.choose(Choice::Named("queen")).unwrap_err().message().code, "cannot-promote");
    assert_eq!(draft.choose(Choice::step(Square::C7, Square::B8)), Ok(None));
    let on_b8: Vec<_> = draft.pieces().filter(|piece| piece.0 == Square::B8).collect();
    assert_eq!(on_b8, [(Square::B8, Token::new(Player::FIRST, "pawn"))]);
    assert_eq!(draft.moving(), Some(Square::B8));

    for other in [Choice::step(Square::A1, Square::A2), Choice::Named("king")] {
        assert_eq!(draft.choose(other).unwrap_err().message().code, "must-promote");
    }
    let mv = draft.choose(Choice::Named("knight")).unwrap().unwrap();
    assert_eq!(position.move_text(mv), "cxb8=N");
    assert_eq!(draft.choose(Choice::Named("queen")), Err(EntryError::Complete));
}

#[test]
fn chess960_king_castles_by_its_rook_where_one_step_would_be_a_plain_move() {
    let position = at("4k3/8/8/8/8/8/8/RK6 w A - 0 1");
    let text = |to| {
        position.move_text(position.draft().choose(Choice::step(Square::B1, to)).unwrap().unwrap())
    };
    assert_eq!([text(Square::A1), text(Square::C1)], ["O-O-O", "Kc1"]);
}

#[test]
fn king_that_castles_on_the_spot_does_not_slide() {
    let position = at("4k3/8/8/8/8/8/8/6KR w H - 0 1");
    let token = Token::new(Player::FIRST, "rook");
    let effects = position.effects(position.parse_move("O-O").unwrap());
    assert_eq!(effects, [Effect::Slide { from: Square::H1, to: Square::F1, token }]);
}

#[test]
fn files_are_mirrored_only_without_castling_rights() {
    assert_eq!(at("4k3/8/8/8/8/8/8/4K2R w K - 0 1").image(Symmetry::LEFT_RIGHT), None);
    let position = at("4k3/8/8/1pP5/8/8/8/4K2R w - b6 0 1");
    assert_eq!(position.symmetries().count(), 4);
    assert_eq!(
        position.image(Symmetry::LEFT_RIGHT),
        Some(at("3k4/8/8/5Pp1/8/8/8/R2K4 w - g6 0 1"))
    );
}
