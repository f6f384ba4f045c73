//! The eight symmetries of the square.

use rules_core::{Player, Symmetric, Symmetry};

use crate::{Cell, Move, Position};

/// ```
/// use tictactoe_rules::Symmetry;
///
/// assert_eq!(rules_core::Symmetry::from(Symmetry::TurnLeft).degrees(), 270);
/// ```
impl From<crate::Symmetry> for Symmetry {
    fn from(symmetry: crate::Symmetry) -> Self {
        match symmetry {
            crate::Symmetry::Identity => Self::IDENTITY,
            crate::Symmetry::TurnRight => Self::turn(90),
            crate::Symmetry::TurnHalf => Self::HALF_TURN,
            crate::Symmetry::TurnLeft => Self::turn(270),
            crate::Symmetry::MirrorColumns => Self::LEFT_RIGHT,
            crate::Symmetry::MirrorRows => Self::TOP_BOTTOM,
            crate::Symmetry::MirrorFalling => Self::turn(270).after_mirror(),
            crate::Symmetry::MirrorRising => Self::turn(90).after_mirror(),
        }
    }
}

fn named(symmetry: Symmetry) -> Option<crate::Symmetry> {
    crate::Symmetry::ALL.into_iter().find(|&own| Symmetry::from(own) == symmetry)
}

/// Every position has all eight, and each side keeps its marks.
impl Symmetric for Position {
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        Some(self.transform(named(symmetry)?))
    }

    fn move_image(&self, mv: Move, symmetry: Symmetry) -> Move {
        Move::new(self.cell_image(mv.cell(), symmetry))
    }

    fn cell_image(&self, cell: Cell, symmetry: Symmetry) -> Cell {
        named(symmetry).map_or(cell, |own| cell.transform(own))
    }

    fn player_image(&self, player: Player, _symmetry: Symmetry) -> Player {
        player
    }
}
