//! The drawn boards match the rules.

use std::collections::BTreeMap;

use ludo_rules::prelude::*;
use ludo_rules::{Square, SquareKind};

fn way(board: Board) -> impl Iterator<Item = Spot> {
    (0..=56).filter_map(Spot::new).filter(move |&spot| spot <= board.last_spot())
}

#[test]
fn drawn_path_is_continuous_and_matches_the_ring() {
    for rules in Variant::ALL.iter().copied().map(Rules::new) {
        let board = rules.board();
        let squares: BTreeMap<Cell, Square> = rules.squares().map(|at| (at.cell, at)).collect();
        assert_eq!(squares.len(), rules.squares().count(), "no cell is used twice");
        assert!(squares.keys().all(|cell| cell.x().max(cell.y()) < board.grid_size()));
        for seat in Seat::ALL {
            let cells: Vec<Cell> = way(board).map(|spot| board.cell(seat, spot).unwrap()).collect();
            for pair in cells.windows(2) {
                let (dx, dy) =
                    (pair[0].x().abs_diff(pair[1].x()), pair[0].y().abs_diff(pair[1].y()));
                assert_eq!(dx.max(dy), 1, "{board} {seat} {pair:?}");
            }
            for (spot, cell) in way(board).zip(cells) {
                let square = squares[&cell];
                assert_eq!(square.ring, board.ring_square(seat, spot));
                assert_eq!(square.kind == SquareKind::Home, board.is_home(spot));
                assert!(square.ring.is_some() || square.color == Some(seat));
            }
            assert!(board.yard(seat).iter().all(|slot| squares[slot].kind == SquareKind::Yard));
        }
    }
}

#[test]
fn aeroplane_ring_is_coloured_by_who_jumps() {
    let rules = Rules::default();
    let board = Board::Aeroplane;
    for seat in Seat::ALL {
        let own = rules.squares().filter(|at| at.ring.is_some() && at.color == Some(seat));
        let mut own: Vec<Cell> = own.map(|square| square.cell).collect();
        let jumps = (2..=50).step_by(4).filter_map(|n| board.cell(seat, Spot::new(n)?));
        let mut jumps: Vec<Cell> = jumps.collect();
        own.sort();
        jumps.sort();
        assert_eq!(own, jumps);
    }
    let cell = |seat: usize, n| board.cell(Seat::ALL[seat], Spot::new(n).unwrap());
    let drawn = [cell(0, 0), cell(0, 18), cell(2, 53), cell(0, 30), cell(0, 50), cell(0, 56)];
    let expected = [(0, 3), (11, 4), (11, 7), (11, 10), (0, 7), (6, 7)];
    assert_eq!(drawn, expected.map(|(x, y)| Cell::new(x, y)));
}

#[test]
fn safe_squares_are_marked_only_with_the_option() {
    let safe =
        |variant| Rules::new(variant).squares().filter(|at| at.safe).filter_map(|at| at.ring);
    assert!(safe(Variant::SafeSquares).eq([0, 8, 13, 21, 26, 34, 39, 47]));
    assert_eq!(safe(Variant::Classic).count(), 0);
}

#[test]
fn diagram_shows_stacks_and_lists_each_seat() {
    let position: Position = "cross y,5,5,8/-/y,y,y,34/- 1 3 0 - safe-squares".parse().unwrap();
    let text = position.diagram(&View::default().with_chosen(Cell::new(6, 5)));
    assert!(text.contains("[1:]") && text.contains(" 1+ "), "{text}");
    assert!(
        text.ends_with("Red    seat 1:  y  5  5  8  to play a 3\nYellow seat 3:  y  y  y 34\n"),
        "{text}"
    );
}

#[cfg(feature = "svg")]
#[test]
fn picture_draws_all_sixteen_pieces_on_one_square() {
    let text = "cross 0,0,0,0/39,39,39,39/26,26,26,26/13,13,13,13 1 - 0 - safe-squares";
    let picture = text.parse::<Position>().unwrap().svg(&View::default());
    assert_eq!(picture.matches(r##"stroke="#2b2824""##).count(), 16);
}
