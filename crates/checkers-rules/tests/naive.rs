//! A slow generator on an 8 × 8 grid, written from the rules, played against the fast one.

use crate::common::{positions, seeded};
use checkers_rules::prelude::*;
use proptest::prelude::*;

type Grid = [[Option<Piece>; 8]; 8];
type At = (i32, i32);

fn number((row, column): At) -> i32 {
    row * 4 + column / 2 + 1
}

fn cell(grid: &mut Grid, (row, column): At) -> Option<&mut Option<Piece>> {
    grid.get_mut(usize::try_from(row).ok()?)?.get_mut(usize::try_from(column).ok()?)
}

fn grid_of(position: &Position) -> Grid {
    let mut grid = Grid::default();
    for (square, piece) in position.to_setup().pieces {
        grid[usize::from(square.row())][usize::from(square.column())] = Some(piece);
    }
    grid
}

fn directions(piece: Piece) -> Vec<At> {
    let forward = if piece.side == Side::Black { 1 } else { -1 };
    let all = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    all.filter(|&(down, _)| piece.role == Role::King || down == forward).collect()
}

fn set_down(mut grid: Grid, at: At, piece: Piece) -> Grid {
    let king_row = if piece.side == Side::Black { 7 } else { 0 };
    let role = if at.0 == king_row { Role::King } else { piece.role };
    *cell(&mut grid, at).unwrap() = Some(Piece { role, ..piece });
    grid
}

/// The piece is in the hand, above `at`.
fn jump_on(grid: Grid, at: At, piece: Piece, text: &str, out: &mut Vec<(String, Grid)>) {
    let before = out.len();
    for (down, right) in directions(piece) {
        let mut next = grid;
        let to = (at.0 + 2 * down, at.1 + 2 * right);
        let victim = cell(&mut next, (at.0 + down, at.1 + right)).and_then(Option::take);
        if victim.is_some_and(|victim| victim.side != piece.side)
            && cell(&mut next, to) == Some(&mut None)
        {
            jump_on(next, to, piece, &format!("{text}x{}", number(to)), out);
        }
    }
    if out.len() == before && text.contains('x') {
        out.push((text.into(), set_down(grid, at, piece)));
    }
}

fn naive_moves(position: &Position) -> Vec<(String, Grid)> {
    let mut jumps = Vec::new();
    let mut steps = Vec::new();
    for at in (0..64).map(|at| (at / 8, at % 8)) {
        let mut grid = grid_of(position);
        let lifted = cell(&mut grid, at).and_then(Option::take);
        let Some(piece) = lifted.filter(|piece| piece.side == position.side_to_move()) else {
            continue;
        };
        jump_on(grid, at, piece, &number(at).to_string(), &mut jumps);
        for to in directions(piece).into_iter().map(|(down, right)| (at.0 + down, at.1 + right)) {
            if cell(&mut grid, to) == Some(&mut None) {
                steps.push((format!("{}-{}", number(at), number(to)), set_down(grid, to, piece)));
            }
        }
    }
    if jumps.is_empty() || position.rules().is_capture_optional() {
        jumps.extend(steps);
    }
    jumps.sort();
    jumps
}

fn slow_perft(position: &Position, depth: u32) -> u64 {
    let below = |mv| slow_perft(&position.play_unchecked(mv), depth - 1);
    if depth == 0 { 1 } else { position.legal_moves().into_iter().map(below).sum() }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn generator_agrees_with_the_naive_one(position in positions()) {
        let played = |mv: Move| (mv.to_string(), grid_of(&position.play(mv).unwrap()));
        let mut moves: Vec<_> = position.legal_moves().into_iter().map(played).collect();
        moves.sort();
        prop_assert_eq!(moves, naive_moves(&position));
        prop_assert_eq!(position.perft(3), slow_perft(&position, 3));
    }
}
