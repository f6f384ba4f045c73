//! Properties of the generator and the notation, on seeded positions that are rich in hard cases.

use crate::common::{positions, seeded, sorted};
use chess_rules::prelude::*;
use chess_rules::{FenStyle, Language};
use proptest::prelude::*;
use rules_core::testing::{check_notation, random_positions};

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn staged_lists_add_up_to_the_whole(position in positions()) {
        let all = position.legal_moves();
        let captures = position.captures();
        let quiets = position.quiet_moves();
        let takes = |&mv: &Move| position.play_unchecked(mv).occupied().len() < position.occupied().len();
        prop_assert!(captures.iter().all(takes) && !quiets.iter().any(takes));
        prop_assert!(all.iter().all(|mv| takes(mv) == position.captured(*mv).is_some()));
        prop_assert_eq!(sorted(captures.into_iter().chain(quiets)), sorted(all.clone()));
        for square in Square::all() {
            prop_assert!(position.moves_from(square).iter().eq(all.iter().filter(|mv| mv.from() == square)));
        }
    }

    #[test]
    fn lists_made_in_place_are_the_whole_list_filtered(position in positions(), from: u64, to: u64) {
        let filtered = |keep: &dyn Fn(Move) -> bool| {
            let mut moves = position.legal_moves();
            moves.retain(keep);
            moves
        };
        let takes = |mv| position.captured(mv).is_some();
        let mut moves = position.legal_moves();
        position.generate_captures(&mut moves);
        prop_assert_eq!(&moves, &filtered(&takes));
        position.generate_captures_and_promotions(&mut moves);
        prop_assert_eq!(&moves, &filtered(&|mv| takes(mv) || mv.promotion().is_some()));
        for (from, to) in [(from, to), (!0, to), (from, !0)] {
            let (from, to) = (Bitboard(from), Bitboard(to));
            position.generate_masked(from, to, &mut moves);
            prop_assert_eq!(&moves, &filtered(&|mv| from.contains(mv.from()) && to.contains(mv.to())));
        }
    }

    #[test]
    fn colours_behave_alike(position in positions()) {
        let mirrored = position.legal_moves().into_iter().map(|mv| {
            let plain = Move::new(mv.from().mirror(), mv.to().mirror());
            mv.promotion().map_or(plain, |role| plain.with_promotion(role))
        });
        let mirror = |position: Position| position.image(rules_core::Symmetry::TOP_BOTTOM).unwrap();
        prop_assert_eq!(sorted(mirror(position).legal_moves()), sorted(mirrored));
        prop_assert_eq!(mirror(mirror(position)), position);
    }

    #[test]
    fn fen_san_and_uci_read_back(position in positions(), language in 0..Language::ALL.len()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
        prop_assert_eq!(Position::from_x_fen(&position.fen(FenStyle::default().with_x_fen())), Ok(position));
        let language = Language::ALL[language];
        for mv in position.legal_moves() {
            for text in [position.move_text(mv), position.uci(mv).to_string(), mv.to_string()] {
                prop_assert_eq!(position.parse_move(&text), Ok(mv), "{}", text);
            }
            for text in [position.san_in(mv, language).to_string(), mv.to_string()] {
                prop_assert_eq!(position.parse_move_in(&text, language), Ok(mv), "{}", text);
            }
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn steps_move_the_men_as_the_move_does(position in positions()) {
        for mv in position.legal_moves() {
            let mut board = position.to_setup();
            for step in position.steps(mv) {
                board.set(step.from, None);
                step.victim.into_iter().for_each(|(square, _)| board.set(square, None));
            }
            for step in position.steps(mv) {
                board.set(step.to, Some(Piece::new(step.piece.side, mv.promotion().unwrap_or(step.piece.role))));
            }
            let next = position.play_unchecked(mv);
            prop_assert!(Square::all().all(|square| board.piece_at(square) == next.piece_at(square)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn check_accepts_exactly_the_generated_moves(position in positions()) {
        let every_value = (0..=u16::MAX).filter_map(Move::from_bits);
        let accepted = every_value.filter(|&mv| position.check(mv).is_ok());
        prop_assert_eq!(sorted(accepted), sorted(position.legal_moves()));
    }

    #[test]
    fn short_texts_never_give_an_illegal_move(position in positions()) {
        let legal = position.legal_moves();
        for to in Square::all() {
            for start in ["", "x", "a", "ex", "N", "B", "Rx", "Q", "K", "Ra", "N1"] {
                let read = position.parse_move(&format!("{start}{to}"));
                prop_assert!(read.iter().all(|mv| legal.contains(mv)), "{}{}", start, to);
            }
        }
    }

    #[test]
    fn null_move_keeps_the_key_right(position in positions()) {
        match position.play_null() {
            Ok(next) => prop_assert_eq!(next.key(), next.to_string().parse::<Position>().unwrap().key()),
            Err(_) => prop_assert!(position.is_check()),
        }
    }
}

#[test]
fn whole_playouts_match_move_by_move_ones() {
    for seed in 0..200 {
        let mut position = Position::default();
        let mut dice = Dice::new(seed);
        let mut plies = 0;
        let played = position.playout(&mut dice.clone(), u64::MAX);
        while position.outcome().is_none() {
            let mv = position.random_move(&mut dice, &mut MoveList::default()).unwrap();
            position = position.play_unchecked(mv);
            plies += 1;
        }
        assert_eq!(
            (played.position, played.position.key(), played.plies),
            (position, position.key(), plies)
        );
    }
}

#[test]
fn passes_the_conformance_kit() {
    for start in [Position::default(), Position::chess960(77).unwrap()] {
        check_notation(random_positions(&start, 1).take(1500)).unwrap();
    }
}
