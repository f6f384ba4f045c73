//! How much memory a game takes. `cargo test -p rules-tests --test memory -- --nocapture` prints it.

use std::time::Duration;

use rules_core::{Dice, Game, Notation, Settings};

/// The bytes for each ply of clocked random games, spare room and the games themselves included.
fn bytes_per_ply<P: Notation + Default>() -> usize {
    let settings = Settings::default().with_time_control("increment 600 5".parse().unwrap());
    let mut dice = Dice::new(1);
    let mut games = Vec::with_capacity(100);
    let allocated = allocation_counter::measure(|| {
        for length in 60..160 {
            let mut game = Game::with_settings(P::default(), settings);
            while game.plies() < length && !game.is_over() {
                let mut moves = P::Moves::default();
                let mv = game.position().random_move(&mut dice, &mut moves).unwrap();
                if game.position().move_text(mv) != "double" {
                    game.elapse(Duration::from_secs(1));
                    game.play(mv).unwrap();
                }
            }
            games.push(game);
        }
    });
    let bytes = allocated.bytes_current as usize + size_of_val(&games[..]);
    let per_ply = bytes / games.iter().map(Game::plies).sum::<usize>();
    println!("{}: {per_ply} bytes a ply, {} of them its position", P::NAME, size_of::<P>());
    per_ply
}

#[test]
fn clocked_game_takes_under_250_bytes_a_ply() {
    let sizes = [
        bytes_per_ply::<chess_rules::Position>(),
        bytes_per_ply::<backgammon_rules::Position>(),
        bytes_per_ply::<checkers_rules::Position>(),
        bytes_per_ply::<halma_rules::Position>(),
        bytes_per_ply::<ludo_rules::Position>(),
    ];
    assert!(sizes.iter().all(|&size| size < 250), "{sizes:?}");
}
