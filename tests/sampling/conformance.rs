//! Sampled positions pass the whole conformance kit.

use rules_core::testing::{Sample, Sampler, check_diagram, check_notation};
use rules_core::{Diagram, Game, Notation};

use crate::for_every_game;

fn samples_conform<P: Sample + Notation + Diagram>() {
    let sampler = Sampler::<P>::new();
    assert_eq!(check_notation(sampler.positions(1).take(400)), Ok(()));
    assert_eq!(check_diagram(sampler.positions(2).take(200)), Ok(()));
}
for_every_game!(samples_conform);

fn most_games_end_and_all_load<P: Sample + Notation>() {
    let games: Vec<Game<P>> = Sampler::new().games(1).take(20).collect();
    let finished = games.iter().filter(|game| game.is_over()).count();
    assert!(finished >= 14, "only {finished} of 20 games end");
    for game in games {
        assert_eq!(Game::load(&game.save()).unwrap(), game);
    }
}
for_every_game!(most_games_end_and_all_load);

/// A hashed perft that ignores counters relies on this.
fn counters_do_not_change_the_count<P: Sample>() {
    use rules_core::perft::Counter;

    let counter = Counter::new().with_table_bytes(1 << 16).unwrap().ignoring_counters();
    for position in Sampler::<P>::new().positions(3).take(40) {
        let is_small = |&depth: &u32| position.perft(depth) < 3000;
        let depth = 1 + (1..8).take_while(is_small).count() as u32;
        assert_eq!(counter.count(&position, depth), Ok(position.perft(depth)), "{position:?}");
    }
}
for_every_game!(counters_do_not_change_the_count);
