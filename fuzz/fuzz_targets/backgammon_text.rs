//! XGIDs, GNU IDs, rules and moves: what is read is written back as text that reads the same.
#![no_main]

use backgammon_rules::GnuId;
use backgammon_rules::prelude::*;

libfuzzer_sys::fuzz_target!(|text: &str| {
    rules_fuzz::conforming_text::<Position>(text);
    if let Ok(position) = text.parse::<Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(Position::from_setup(&position.to_setup()), Ok(position));
        assert_eq!(position.has_moves(), position.outcome().is_none());
        position.diagram(&View::default());
        position.gnu_id().to_string();
        let board = position.board();
        let variant = position.rules().variant();
        assert_eq!(Board::from_position_id(&board.position_id(), variant), Ok(board));
    }
    if let Ok(id) = text.parse::<GnuId>()
        && !text.trim().contains(char::is_whitespace)
    {
        let written = id.to_string();
        assert_eq!(written.parse::<GnuId>().map(|id| id.to_string()), Ok(written));
    }
    if let Ok(rules) = text.parse::<Rules>() {
        assert_eq!(rules.to_string().parse(), Ok(rules));
    }
});
