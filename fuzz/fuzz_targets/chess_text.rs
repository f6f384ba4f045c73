//! FEN, X-FEN, EPD, perft suites, and moves in every language.
#![no_main]

use chess_rules::epd::Epd;
use chess_rules::prelude::*;
use chess_rules::{FenStyle, Language, Setup};
use libfuzzer_sys::fuzz_target;
use rules_core::perft::Suite;

fuzz_target!(|text: &str| {
    rules_fuzz::position_and_moves::<Position>(text);
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    for case in Suite::<_, Position>::new(text.as_bytes()).flatten() {
        assert!(!case.counts.is_empty());
    }
    if let Ok((epd, warnings)) = Epd::read(first) {
        assert_eq!(first.parse::<Epd>().is_ok(), warnings.is_empty());
        assert_eq!(epd.to_string().parse(), Ok(epd));
    }
    if let Ok(setup) = first.parse::<Setup>() {
        let _ = Position::from_setup(&setup.repaired());
    }
    if let Ok(mv) = rest.parse::<Move>() {
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
    let position = Position::from_x_fen(first).unwrap_or_default();
    assert_eq!(Position::from_x_fen(&position.fen(FenStyle::default().with_x_fen())), Ok(position));
    let language = Language::ALL[text.len() % Language::ALL.len()];
    if let Ok(mv) = position.parse_move_in(rest, language) {
        assert!(position.legal_moves().contains(&mv));
        assert_eq!(
            position.parse_move_in(&position.san_in(mv, language).to_string(), language),
            Ok(mv)
        );
    }
});
