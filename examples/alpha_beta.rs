//! Alpha-beta search for chess, with a transposition table and a quiescence search of captures.
//!
//! Arguments: a FEN and a depth. Without them it finds a mate in three.

use std::cmp::Reverse;

use chess_rules::prelude::*;

const MATE: i32 = 30_000;
const WORTH: [i32; 6] = [100, 300, 320, 500, 900, 0];

/// What is known of a position: its score lies between the bounds when searched to `depth`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: u32,
    bounds: (i32, i32),
    best: Option<Move>,
}

struct Search {
    table: Vec<Option<Entry>>,
    nodes: u64,
}

fn material(position: &Position) -> i32 {
    let us = position.side_to_move();
    let count = |side, role| position.by_piece(Piece::new(side, role)).len() as i32;
    Role::ALL
        .map(|role| WORTH[role.index()] * (count(us, role) - count(us.opponent(), role)))
        .iter()
        .sum()
}

impl Search {
    fn slot(&mut self, position: &Position) -> &mut Option<Entry> {
        let index = position.key() as usize % self.table.len();
        &mut self.table[index]
    }

    fn score(&mut self, position: &Position, depth: u32, floor: i32, ceiling: i32) -> i32 {
        self.nodes += 1;
        if let Some(outcome) = position.outcome() {
            // With more depth to spare, the mate came sooner.
            return if outcome.is_draw() { 0 } else { -MATE - depth as i32 };
        }
        let known = self.slot(position).filter(|entry| entry.key == position.key());
        match known.filter(|entry| entry.depth == depth).map(|entry| entry.bounds) {
            Some((low, high)) if low >= ceiling || low == high => return low,
            Some((_, high)) if high <= floor => return high,
            _ => {}
        }

        // Past the depth limit the mover may capture, or stop and keep the material that it has.
        let mut moves = if depth == 0 { position.captures() } else { position.legal_moves() };
        let mut score = if depth == 0 { material(position) } else { -2 * MATE };
        let mut best = known.and_then(|entry| entry.best);
        moves.sort_unstable_by_key(|&mv| Reverse((Some(mv) == best, position.captured(mv))));
        for &mv in &moves {
            if score >= ceiling {
                break;
            }
            let next = position.play_unchecked(mv);
            let reply = -self.score(&next, depth.saturating_sub(1), -ceiling, -floor.max(score));
            if reply > score {
                score = reply;
                best = Some(mv);
            }
        }

        let low = if score > floor { score } else { i32::MIN };
        let high = if score < ceiling { score } else { i32::MAX };
        *self.slot(position) =
            Some(Entry { key: position.key(), depth, bounds: (low, high), best });
        score
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let fen = args
        .next()
        .unwrap_or("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1".into());
    let position: Position = fen.parse()?;
    let mut search = Search { table: vec![None; 1 << 18], nodes: 0 };
    let max_depth = args.next().map_or(Ok(5), |depth| depth.parse())?;
    for depth in 1..=max_depth {
        let score = search.score(&position, depth, -2 * MATE, 2 * MATE);
        let best = search.slot(&position).and_then(|entry| entry.best).ok_or("the game is over")?;
        println!(
            "depth {depth}: {} scores {score} after {} nodes",
            position.san(best),
            search.nodes
        );
    }
    Ok(())
}
