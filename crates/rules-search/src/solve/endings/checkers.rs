use checkers_rules::{Piece, Position, Role, Rules, Setup, Side, Square};

use super::Board;
use super::numbering::{Army, Shape, members};

/// Holds a setup to build positions in.
pub(super) struct Checkers(Setup);

impl Board for Checkers {
    type Position = Position;

    fn rules_number(position: &Position) -> u32 {
        let rules = position.rules();
        u32::from(rules.is_giveaway()) + 2 * u32::from(rules.is_capture_optional())
    }

    fn with_rules(number: u32) -> Option<Self> {
        let rules =
            Rules::ENGLISH.with_giveaway(number % 2 == 1).with_optional_capture(number >= 2);
        if number < 4 { Some(Self(Setup::new(rules))) } else { None }
    }

    fn shape(&self) -> Shape {
        Shape { squares: 32, man_squares: 28, men_return: false, run_steps: 0, king_steps: 3 }
    }

    #[inline]
    fn armies(&self, position: &Position) -> [Army; 2] {
        let army = |side| {
            let set = |role| {
                let bits = position.by_piece(Piece::new(side, role)).to_bits() as u32;
                u128::from(if side == Side::Black { bits } else { bits.reverse_bits() })
            };
            Army { men: set(Role::Man), kings: set(Role::King), run: 0 }
        };
        let mover = position.side_to_move();
        [army(mover), army(mover.opponent())]
    }

    #[inline]
    fn position(&mut self, armies: &[Army; 2]) -> Option<Position> {
        self.0.pieces.clear();
        for (side, army) in [Side::Black, Side::White].into_iter().zip(armies) {
            for (role, set) in [(Role::Man, army.men), (Role::King, army.kings)] {
                for index in members(set) {
                    let square = Square::new(index as u8 + 1)?;
                    let square = if side == Side::Black { square } else { square.rotate() };
                    self.0.pieces.push((square, Piece::new(side, role)));
                }
            }
        }
        Position::from_setup(&self.0).ok()
    }
}
