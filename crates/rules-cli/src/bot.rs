//! One search for every game: alpha-beta that averages over rolls (expectiminimax) and assumes that
//! all rivals play against it (paranoid search). It deepens until a budget of positions is spent, so
//! a seed replays on any machine.

use std::collections::HashSet;

use rules_core::{Dice, Game, Outcome, Player, Random, Turn};

use crate::games::{CliGame, POINT};

const INFINITY: i64 = i64::MAX / 2;
const MAX_DEPTH: u32 = 24;

struct Search {
    me: Player,
    /// The keys of the game's earlier positions. Going back to one makes no progress.
    seen: HashSet<u64>,
    budget: i64,
}

/// The bot's move for the player whose turn it is, or `None` if there is none.
pub(crate) fn choose<P: CliGame>(game: &Game<P>, level: u8, dice: &mut Dice) -> Option<P::Move> {
    let position = game.position();
    let mut moves = game.legal_moves().to_vec();
    // A Fisher-Yates shuffle, so that the dice choose among equally good moves.
    for last in (1..moves.len()).rev() {
        moves.swap(last, dice.below(last as u32 + 1) as usize);
    }
    let seen = game.events().rev().take(400).map(|(earlier, _)| earlier.key()).collect();
    let budget = 500 * 8_i64.pow(u32::from(level) - 1);
    let mut search = Search { me: game.turn().player(), seen, budget };
    // Iterative deepening: each round puts its best move first.
    let depths = if moves.len() > 1 { MAX_DEPTH } else { 0 };
    for depth in 0..depths {
        let Some(best) = search.best_of(position, &moves, depth) else { break };
        moves[..=best].rotate_right(1);
    }
    moves.first().copied()
}

impl Search {
    /// The index of the best move, or `None` if the budget ran out first.
    fn best_of<P: CliGame>(&mut self, from: &P, moves: &[P::Move], depth: u32) -> Option<usize> {
        let mut best = 0;
        let mut floor = -INFINITY;
        for (index, &mv) in moves.iter().enumerate() {
            let next = from.play_unchecked(mv);
            let mut score = self.score(&next, depth, 1, floor, INFINITY)?;
            if self.seen.contains(&next.key()) && !next.turn().is_roll() {
                score = score.min(0) - POINT / 100;
            }
            if score > floor {
                best = index;
                floor = score;
            }
        }
        Some(best)
    }

    fn settled<P: CliGame>(&self, position: &P) -> Option<i64> {
        let standing = |rank: u8| i64::from(position.player_count()) + 1 - 2 * i64::from(rank);
        let score = |outcome: Outcome<P::Ending>| match outcome.rank(self.me) {
            Some(rank) if !outcome.is_draw() => standing(rank) * i64::from(outcome.points().max(1)),
            _ => 0,
        };
        let points = position.outcome().map(score).or(position.place(self.me).map(standing))?;
        Some(points * POINT)
    }

    fn score<P: CliGame>(
        &mut self,
        position: &P,
        depth: u32,
        ply: i64,
        mut floor: i64,
        mut ceiling: i64,
    ) -> Option<i64> {
        self.budget -= 1;
        if let Some(score) = self.settled(position) {
            // Win soon, lose late.
            return Some(score - score.signum() * ply);
        }
        if depth == 0 {
            return Some(position.evaluate(self.me));
        }
        if self.budget < 0 {
            return None;
        }
        let moves = position.legal_moves();
        let Turn::Move(mover) = position.turn() else {
            let mut sum = 0;
            let mut total = 0;
            for &roll in moves.iter() {
                let weight = position.weight(roll);
                let next = position.play_unchecked(roll);
                let score = self.score(&next, depth - 1, ply + 1, -INFINITY, INFINITY)?;
                sum += i64::from(weight) * score;
                total += i64::from(weight);
            }
            return Some(sum / total.max(1));
        };
        let mine = mover == self.me;
        let mut children: Vec<P> = moves.iter().map(|&mv| position.play_unchecked(mv)).collect();
        if depth > 1 {
            self.budget -= children.len() as i64;
            children.sort_by_cached_key(|next| next.evaluate(self.me) * if mine { -1 } else { 1 });
        }
        let mut best = if mine { -INFINITY } else { INFINITY };
        for next in &children {
            let score = self.score(next, depth - 1, ply + 1, floor, ceiling)?;
            if mine {
                best = best.max(score);
                floor = floor.max(best);
            } else {
                best = best.min(score);
                ceiling = ceiling.min(best);
            }
            if floor >= ceiling {
                break;
            }
        }
        Some(best)
    }
}

#[cfg(test)]
mod tests {
    use rules_core::Settings;

    use super::*;

    /// Plays `games` seeded games with the bot in each seat by turns and random rivals. Asserts
    /// that every one is settled for the bot, and returns how many it won.
    fn wins_against_random<P: CliGame>(start: &P, games: u8) -> usize {
        let wins = |&round: &u8| {
            let me = Player::new(round % start.player_count());
            let settings = Settings::default().with_automatic_claims();
            let mut game = Game::with_settings(start.clone(), settings);
            let mut dice = Dice::new(round.into());
            while !game.is_over() && game.position().place(me).is_none() {
                assert!(game.plies() < 5_000, "game {round} is stuck at {}", game.position());
                let mv = if game.turn() == Turn::Move(me) {
                    choose(&game, 2, &mut dice)
                } else {
                    game.position().random_move(&mut dice, &mut P::Moves::default())
                };
                game.play(mv.unwrap()).unwrap();
            }
            let won = game.outcome().is_some_and(|outcome| outcome.winner() == Some(me));
            won || game.position().place(me) == Some(1)
        };
        (0..games).filter(wins).count()
    }

    #[test]
    fn bot_beats_a_random_player_at_chess() {
        use chess_rules::variant::{Position, Variant};

        assert_eq!(wins_against_random(&Position::default(), 6), 6);
        for &variant in &Variant::ALL[1..] {
            assert!(wins_against_random(&Position::new(variant), 4) >= 3, "{variant}");
        }
    }

    #[test]
    fn bot_beats_a_random_player_at_backgammon() {
        use backgammon_rules::Position;

        assert!(wins_against_random(&Position::default(), 20) >= 15);
    }

    #[test]
    fn bot_beats_a_random_player_at_checkers() {
        use checkers_rules::{Position, Rules};

        assert_eq!(wins_against_random(&Position::default(), 6), 6);
        assert!(wins_against_random(&Position::new(Rules::GIVEAWAY), 6) >= 5);
    }

    #[test]
    fn bot_beats_a_random_player_at_halma() {
        use halma_rules::{Position, Variant};

        for variant in [Variant::Star3, Variant::Square8] {
            let start = Position::new(variant.into());
            assert_eq!(wins_against_random(&start, 2), 2, "{variant}");
        }
    }

    #[test]
    fn bot_beats_a_random_player_at_ludo() {
        use ludo_rules::Position;

        let start = Position::new(ludo_rules::Rules::default().with_players(2).unwrap());
        assert!(wins_against_random(&start, 40) >= 28);
    }

    #[test]
    fn bot_beats_a_random_player_at_tictactoe() {
        use tictactoe_rules::Position;

        assert!(wins_against_random(&Position::default(), 20) >= 15);
    }
}
