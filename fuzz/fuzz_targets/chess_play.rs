//! Any accepted position, then any move values, on the vector and the portable kernels.
#![no_main]

use chess_rules::prelude::*;
use libfuzzer_sys::fuzz_target;

/// A sampled position, pieces to put on it, and the moves.
type Input = (Position, Vec<(u8, u8)>, u64, Option<u8>, Vec<u16>);

fuzz_target!(|input: Input| {
    let (sampled, pieces, rooks, en_passant, choices) = input;
    let square = |index: u8| Square::new(index % 64).unwrap();
    let mut setup = sampled.to_setup();
    for (index, kind) in pieces {
        let role = Role::ALL.get(usize::from(kind / 2 % 8));
        let side = Side::ALL[usize::from(kind % 2)];
        setup.set(square(index), role.map(|&role| Piece::new(side, role)));
    }
    setup.castling_rooks |= Bitboard(rooks);
    setup.en_passant = en_passant.map(square).or(setup.en_passant);
    let mut position = Position::from_setup(&setup.repaired()).unwrap_or(sampled);
    for bits in choices {
        #[cfg(fuzzing)]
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
