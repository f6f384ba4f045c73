//! The crate against a naive game, which reads the rules off the text without bits or tables.

use crate::common::all_positions;
use tictactoe_rules::prelude::*;

/// The nine cells in reading order, each `X`, `O` or `.`.
struct Naive(Vec<char>);

impl Naive {
    fn new(position: &Position) -> Self {
        Self(position.to_string().chars().filter(|&mark| mark != '/').collect())
    }

    fn winner(&self) -> Option<Player> {
        let rows = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        let columns = [[0, 3, 6], [1, 4, 7], [2, 5, 8]];
        let diagonals = [[0, 4, 8], [2, 4, 6]];
        for line in rows.into_iter().chain(columns).chain(diagonals) {
            match line.map(|index| self.0[index]) {
                ['X', 'X', 'X'] => return Some(Player::FIRST),
                ['O', 'O', 'O'] => return Some(Player::SECOND),
                _ => {}
            }
        }
        None
    }

    fn moves(&self) -> Vec<Move> {
        if self.winner().is_some() {
            return Vec::new();
        }
        Cell::all().filter(|cell| self.0[cell.index()] == '.').map(Move::new).collect()
    }

    fn play(&self, mv: Move) -> Vec<char> {
        let count = |side| self.0.iter().filter(|&&mark| mark == side).count();
        let mut cells = self.0.clone();
        cells[mv.cell().index()] = if count('X') == count('O') { 'X' } else { 'O' };
        cells
    }
}

#[test]
fn every_position_agrees_with_the_naive_game() {
    for position in all_positions() {
        let naive = Naive::new(&position);
        assert_eq!(position.legal_moves().to_vec(), naive.moves(), "{position}");
        assert_eq!(position.outcome().is_some(), naive.moves().is_empty(), "{position}");
        assert_eq!(position.outcome().and_then(|outcome| outcome.winner()), naive.winner());
        for mv in naive.moves() {
            assert_eq!(Naive::new(&position.play(mv).unwrap()).0, naive.play(mv));
        }
    }
}
