//! Any rules, then any run of moves and departures: every position is valid and reads back.
#![no_main]

use halma_rules::prelude::*;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let [variant, options, choices @ ..] = bytes else { return };
    let variant = Variant::ALL[usize::from(*variant) % Variant::ALL.len()];
    let chosen = HouseRule::ALL.iter().enumerate().filter(|(bit, _)| (options >> bit) & 1 == 1);
    let Ok(rules) = Rules::from_options(variant, chosen.map(|(_, &option)| option)) else { return };
    let mut position = Position::new(rules);
    for &choice in choices {
        let moves = position.legal_moves();
        assert_eq!(moves.len(), position.count_moves());
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        if moves.is_empty() {
            break;
        }
        position = match choice.checked_sub(250) {
            Some(player) => position.after_leaving(Player::new(player)).unwrap_or(position),
            None => {
                let mv = moves[usize::from(choice) % moves.len()];
                assert_eq!(position.parse_move(&position.move_text(mv)), Ok(mv));
                position.play(mv).unwrap()
            }
        };
        assert_eq!(Position::from_setup(&position.to_setup()), Ok(position));
    }
    assert_eq!(position.to_string().parse(), Ok(position));
});
