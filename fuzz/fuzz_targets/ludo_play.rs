//! Any rules, then any run of rolls, moves and departures: every position is valid and reads back.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ludo_rules::prelude::*;

fuzz_target!(|bytes: &[u8]| {
    let [table, options, choices @ ..] = bytes else { return };
    let board = [Board::Aeroplane, Board::Cross, Board::Maedn][usize::from(table % 3)];
    let chosen = HouseRule::ALL.iter().enumerate().filter(|(bit, _)| (options >> bit) & 1 == 1);
    let options = chosen.map(|(_, &option)| option).filter(|option| option.fits(board));
    let rules = Rules::from_options(board, options).unwrap();
    let mut position = Position::new(rules.with_players(2 + table / 3 % 3).unwrap());
    for &choice in choices {
        let moves = position.legal_moves();
        assert_eq!(moves.len(), position.count_moves());
        assert_eq!(moves.is_empty(), position.outcome().is_some());
        if moves.is_empty() {
            break;
        }
        position = match choice.checked_sub(252) {
            Some(player) => position.after_leaving(Player::new(player)).unwrap_or(position),
            None => {
                let mv = moves[usize::from(choice) % moves.len()];
                assert_eq!(position.move_cells(mv).is_empty(), mv.ends().is_none());
                position.play(mv).unwrap()
            }
        };
        assert_eq!(Position::from_setup(&position.to_setup()), Ok(position));
    }
    assert_eq!(position.to_string().parse(), Ok(position));
});
