//! The variants of chess: any bytes as a position with moves, as PGN, as a packed position, and as
//! the choices of a sampled game.
#![no_main]

use chess_rules::variant::Position;
use chess_rules::variant::pgn::Pgn;
use libfuzzer_sys::fuzz_target;
use rules_core::GameState;
use rules_core::testing::Sampler;

/// A longer game would take most of the time.
const GAME_BYTES: usize = 24;

fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"[") {
        return rules_fuzz::records::<Pgn>(bytes);
    }
    rules_fuzz::conforming_text::<Position>(&String::from_utf8_lossy(bytes));
    if let Ok(position) = Position::unpack(bytes) {
        assert_eq!(Position::unpack(&position.pack()), Ok(position));
        assert_eq!(position.to_string().parse(), Ok(position));
    }
    let line = Sampler::<Position>::new().line_from_bytes(&bytes[..bytes.len().min(GAME_BYTES)]);
    for position in line.positions() {
        let fresh = Position::from_setup(&position.to_setup()).unwrap();
        assert_eq!((fresh, fresh.key()), (position, position.key()));
        assert_eq!(position.count_moves(), position.legal_moves().len());
    }
});
