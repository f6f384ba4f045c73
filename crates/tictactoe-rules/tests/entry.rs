//! Move entry and symmetries.

use rules_core::testing::{Sampler, check_entry, check_symmetries};
use tictactoe_rules::prelude::*;

#[test]
fn entry_and_symmetries_conform() {
    let positions: Vec<Position> = Sampler::new().positions(1).take(1000).collect();
    assert_eq!(check_entry(positions.clone()), Ok(()));
    assert_eq!(check_symmetries(positions), Ok(()));
}

#[test]
fn the_eight_symmetries_move_cells_as_their_angles_say() {
    let start = Position::default();
    assert_eq!(start.symmetries().count(), 8);
    for symmetry in start.symmetries() {
        for cell in Cell::all() {
            let image = start.cell_image(cell, symmetry);
            let expected = symmetry.on_square(3, (cell.column(), cell.row()));
            assert_eq!(Some((image.column(), image.row())), expected, "{symmetry}");
        }
    }
}
