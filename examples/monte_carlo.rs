//! One Monte Carlo tree search for every game, with dice or without and for any number of players.
//! It plays three-player ludo and tic-tac-toe against random rivals.

use std::collections::HashMap;

use rules_core::prelude::*;

/// How often a move was tried, and what its player earned from it in all.
#[derive(Clone, Copy, Default)]
struct Edge {
    visits: f64,
    reward: f64,
}

/// From 1 for beating all the others to 0 for losing to them all.
fn reward<E>(outcome: &Outcome<E>, player: Player) -> f64 {
    let ranks = outcome.ranks();
    let own = outcome.ranks()[player.index()];
    let share = |&rank: &u8| f64::from(rank > own) + f64::from(rank == own) / 2.0;
    (ranks.iter().map(share).sum::<f64>() - 0.5) / (ranks.len() - 1) as f64
}

/// The index of the most promising move by UCB1, untried ones first.
fn select(edges: &[Edge]) -> usize {
    let total: f64 = edges.iter().map(|edge| edge.visits).sum();
    let promise = |&index: &usize| match edges[index] {
        Edge { visits: 0.0, .. } => f64::INFINITY,
        Edge { visits, reward } => reward / visits + (total.ln() / visits).sqrt(),
    };
    (0..edges.len()).max_by(|a, b| promise(a).total_cmp(&promise(b))).unwrap_or(0)
}

fn search<P: GameState>(root: &P, rounds: u32, dice: &mut Dice) -> P::Move {
    let mut tree: HashMap<P, Vec<Edge>> = HashMap::new();
    let mut moves = P::Moves::default();
    for _ in 0..rounds {
        let mut position = root.clone();
        let mut path = Vec::new();
        let mut is_new = false;
        while !is_new && path.len() < 100 && position.outcome().is_none() {
            let mv = if position.turn().is_roll() {
                position.random_move(dice, &mut moves).expect("an unfinished game has moves")
            } else {
                position.generate(&mut moves);
                let edges = tree
                    .entry(position.clone())
                    .or_insert_with(|| vec![Edge::default(); moves.len()]);
                let index = select(edges);
                is_new = edges[index].visits == 0.0;
                path.push((position.clone(), index));
                moves[index]
            };
            position = position.play_unchecked(mv);
        }
        let outcome = position.playout(dice, 5_000).outcome;
        for (position, index) in path {
            let earned = outcome.map_or(0.5, |outcome| reward(&outcome, position.turn().player()));
            let edge = &mut tree.entry(position).or_default()[index];
            edge.visits += 1.0;
            edge.reward += earned;
        }
    }
    let tried = root.legal_moves().into_iter().zip(&tree[root]);
    tried.max_by(|a, b| a.1.visits.total_cmp(&b.1.visits)).expect("the root has moves").0
}

fn contest<P: Notation>(start: P, games: u32) -> Result<(), Box<dyn std::error::Error>> {
    let mut dice = Dice::new(1);
    let mut ranks = Vec::new();
    for _ in 0..games {
        let mut game = Game::new(start.clone());
        while !game.is_over() {
            let mv = if game.turn() == Turn::Move(Player::FIRST) && game.legal_moves().len() > 1 {
                search(game.position(), 200, &mut dice)
            } else {
                game.position().random_move(&mut dice, &mut P::Moves::default()).ok_or("no move")?
            };
            game.play(mv)?;
        }
        ranks.extend(game.outcome().and_then(|outcome| outcome.rank(Player::FIRST)));
    }
    println!("{}, {} players: the search took the places {ranks:?}", P::NAME, start.player_count());
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    contest(ludo_rules::Position::new(ludo_rules::Rules::default().with_players(3)?), 6)?;
    contest(tictactoe_rules::Position::default(), 6)
}
