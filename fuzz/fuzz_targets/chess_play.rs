//! Any accepted position, then any move values, on the vector and the portable kernels.
#![no_main]

use chess_rules::Setup;
use chess_rules::prelude::*;
use libfuzzer_sys::fuzz_target;

type Input = (u8, u8, Vec<(u8, u8)>, u64, u8, Vec<u16>);

fuzz_target!(|input: Input| {
    let (white_king, black_king, men, rooks, flags, choices) = input;
    let square = |index: u8| Square::new(index % 64).unwrap();
    let mut setup = Setup::default();
    for (index, kind) in men {
        let piece =
            Piece::new(Side::ALL[usize::from(kind % 2)], Role::ALL[usize::from(kind / 2 % 5)]);
        setup.set(square(index), Some(piece));
    }
    setup.set(square(white_king), Some(Piece::new(Side::White, Role::King)));
    setup.set(square(black_king), Some(Piece::new(Side::Black, Role::King)));
    setup.side_to_move = Side::ALL[usize::from(flags >> 7)];
    setup.castling_rooks = Bitboard(rooks);
    setup.en_passant = Some(square(flags));
    let Ok(mut position) = Position::from_setup(&setup.repaired()) else { return };
    for bits in choices {
        #[cfg(all(fuzzing, target_arch = "x86_64"))]
        assert!(position.kernels_agree());
        let moves = position.legal_moves();
        if let Some(mv) = Move::from_bits(bits) {
            assert_eq!(position.check(mv).is_ok(), moves.contains(&mv));
            assert!(!position.move_text(mv).is_empty());
        }
        let Some(&mv) = moves.get(usize::from(bits) % moves.len().max(1)) else { break };
        assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
        position = position.play(mv).unwrap();
        let fresh = Position::from_setup(&position.to_setup()).unwrap();
        assert_eq!((fresh, fresh.key()), (position, position.key()));
    }
});
