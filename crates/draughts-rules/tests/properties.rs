//! The conformance kit, and properties of refusals and of the sampler.

use crate::common::seeded;
use draughts_rules::IllegalMove;
use draughts_rules::prelude::*;
use proptest::prelude::*;
use rules_core::testing::{Sampler, check_diagram, check_entry, check_notation, check_symmetries};

fn samples(variant: Variant) -> impl Iterator<Item = Position> {
    Sampler::new().with_start(Position::new(variant)).positions(1)
}

fn squares(variant: Variant) -> Vec<Square> {
    Position::new(variant).layout(false).cells.into_iter().map(|(square, _)| square).collect()
}

#[test]
fn every_variant_conforms() {
    for &variant in Variant::ALL {
        assert_eq!(check_notation(samples(variant).take(300)), Ok(()));
        assert_eq!(check_entry(samples(variant).take(100)), Ok(()));
        assert_eq!(check_symmetries(samples(variant).take(100)), Ok(()));
        assert_eq!(check_diagram(samples(variant).take(10)), Ok(()));
    }
}

#[test]
fn sampler_is_rich_in_the_captures_of_every_variant() {
    for &variant in Variant::ALL {
        let longest = |position: Position| {
            position.legal_moves().iter().map(|mv| mv.victims().len()).max().unwrap_or(0)
        };
        let lengths: Vec<usize> = samples(variant).take(1000).map(longest).collect();
        let at_least = |victims| lengths.iter().filter(|&&length| length >= victims).count();
        assert!((300..800).contains(&at_least(1)), "{variant}: {}", at_least(1));
        assert!(at_least(3) >= 15, "{variant}: {}", at_least(3));
    }
}

#[test]
fn sampler_reaches_every_ending_that_one_position_shows() {
    let ending = |position: Position| {
        let draw = position.automatic_draw(1).or(position.claimable_draw(1));
        position.outcome().map(|outcome| *outcome.reason()).or(draw)
    };
    let seen: Vec<Ending> = Sampler::new().positions(1).take(8_000).filter_map(ending).collect();
    for wanted in [
        Ending::NoPieces,
        Ending::Blocked,
        Ending::FirstKing,
        Ending::QuietMoves,
        Ending::LoneKing,
        Ending::LongDiagonal,
        Ending::UnchangedMaterial,
        Ending::OnePieceEach,
    ] {
        assert!(seen.contains(&wanted), "{wanted}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn two_squares_are_read_only_as_a_legal_move(position: Position) {
        let moves = position.legal_moves();
        for from in position.by_side(position.side_to_move()).take(4) {
            for to in squares(position.rules()) {
                let mut fitting = moves.iter().filter(|mv| (mv.from(), mv.to()) == (from, to));
                match position.parse_move(&format!("{from}-{to}")) {
                    Ok(mv) => prop_assert!(fitting.any(|&legal| legal == mv)),
                    Err(_) => prop_assert_ne!(fitting.count(), 1),
                }
                let step = Move::new(position.rules(), from, to, []).unwrap();
                prop_assert_eq!(position.check(step).is_ok(), moves.contains(&step));
            }
        }
    }

    #[test]
    fn capture_with_a_victim_left_out_is_refused_with_a_legal_one(position: Position) {
        let moves = position.legal_moves();
        for mv in moves.iter().filter(|mv| mv.is_capture()) {
            let less = Move::new(mv.variant(), mv.from(), mv.to(), mv.victims().skip(1)).unwrap();
            match position.check(less) {
                Ok(()) => prop_assert!(moves.contains(&less)),
                Err(
                    IllegalMove::CaptureCompulsory { capture, .. }
                    | IllegalMove::Unfinished { capture, .. },
                ) => prop_assert!(moves.contains(&capture)),
                Err(other) => prop_assert!(false, "{}", other),
            }
        }
    }

    #[test]
    fn move_of_another_position_causes_no_panic(position: Position, other: Position) {
        for mv in other.legal_moves() {
            prop_assert_eq!(position.check(mv).is_ok(), position.legal_moves().contains(&mv));
            prop_assert!(position.move_text(mv).starts_with(&mv.from().to_string()));
            prop_assert_eq!(position.effects(mv).is_empty(), position.check(mv).is_err());
        }
    }

    #[test]
    fn any_text_is_refused_or_reads_back(text in "[BWKHF+:,. x0-9a-h?é=-]{0,24}", other: Position) {
        if let Ok(position) = format!("B:W{text} {}", other.rules()).parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(mv) = other.parse_move(&text) {
            prop_assert!(other.legal_moves().contains(&mv));
        }
    }
}
