//! Properties of the moves, their entry and the notation, on seeded positions.

use crate::common::{positions, seeded};
use checkers_rules::MoveDraft;
use checkers_rules::prelude::*;
use proptest::prelude::*;
use rules_core::Symmetry;
use rules_core::testing::{check_notation, random_positions};

fn entered_moves(draft: &MoveDraft, out: &mut Vec<Move>) {
    for from in draft.sources() {
        for to in draft.targets(from) {
            let mut next = draft.clone();
            let finished = next.choose(Choice::step(from, to)).unwrap();
            assert_eq!(finished.is_some(), next.sources().is_empty());
            out.extend(finished);
            entered_moves(&next, out);
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn check_accepts_only_listed_moves(position in positions(), other in positions()) {
        let moves = position.legal_moves();
        let pairs = Square::all().flat_map(|from| Square::all().map(move |to| vec![from, to]));
        let cut_short = moves.iter().map(|mv| mv.path().take(mv.capture_count()).collect());
        let made_up = pairs.chain(cut_short).filter_map(|path| Move::from_path(&path).ok());
        for mv in made_up.chain(other.legal_moves()) {
            prop_assert_eq!(position.check(mv).is_ok(), moves.contains(&mv), "{}", mv);
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn turning_the_board_round_changes_nothing(position in positions()) {
        let turn = |position: Position| position.image(Symmetry::HALF_TURN).unwrap();
        let turned = turn(position);
        prop_assert_eq!(turn(turned), position);
        prop_assert_eq!(turned.count_moves(), position.count_moves());
        for mv in position.legal_moves() {
            let image = Move::from_path(&mv.path().map(Square::rotate).collect::<Vec<_>>());
            prop_assert_eq!(turned.play(image.unwrap()), Ok(turn(position.play_unchecked(mv))));
        }
    }

    #[test]
    fn draft_reaches_exactly_the_legal_moves(position in positions()) {
        let mut entered = Vec::new();
        entered_moves(&position.draft(), &mut entered);
        prop_assert_eq!(entered.len(), position.count_moves());
        prop_assert!(position.legal_moves().iter().all(|mv| entered.contains(mv)));
    }

    #[test]
    fn composed_positions_conform(position in positions()) {
        prop_assert_eq!(check_notation([position]), Ok(()));
    }

    #[test]
    fn no_text_causes_a_panic(text in "[BWK:,. x0-9a-h?é-]{0,24}") {
        let _ = (format!("B:W{text}").parse::<Position>(), text.parse::<Position>());
        let _ = Position::default().parse_move(&text);
    }
}

#[test]
fn every_variant_conforms() {
    for name in Position::VARIANTS {
        check_notation(random_positions(&Position::variant(name).unwrap(), 1).take(5000)).unwrap();
    }
}
