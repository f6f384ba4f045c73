use alloc::vec::Vec;

use draughts_rules::{Piece, Position, Role, Setup, Side, Square, Variant};

use super::Board;
use super::numbering::{Army, Shape, members};

/// The most steps that a Frisian king may make in a row.
const RUN_STEPS: u8 = 3;

pub(super) struct Draughts {
    /// A setup to build positions in, with Black to move.
    setup: Setup,
    /// The squares, from Black's back row on.
    squares: Vec<Square>,
    /// The place in `squares` of each row and column.
    indices: [[u8; 12]; 12],
}

impl Draughts {
    /// Turns an index from Black's back row into one from that of `side`, or the other way.
    #[inline]
    fn turned(&self, side: Side, index: usize) -> usize {
        if side == Side::Black { index } else { self.squares.len() - 1 - index }
    }

    #[inline]
    fn bit(&self, side: Side, square: Square) -> u128 {
        self.setup.variant.row_and_column(square).map_or(0, |(row, column)| {
            1 << self.turned(side, self.indices[usize::from(row)][usize::from(column)].into())
        })
    }

    #[inline]
    fn army(&self, position: &Position, side: Side) -> Army {
        let set = |role| {
            let squares = position.by_piece(Piece::new(side, role));
            squares.fold(0, |set, square| set | self.bit(side, square))
        };
        let kings = set(Role::King);
        let run = position.king_run(side).map_or(0, |(king, steps)| {
            let earlier_kings = (kings & (self.bit(side, king) - 1)).count_ones() as u8;
            earlier_kings * RUN_STEPS + steps
        });
        Army { men: set(Role::Man), kings, run }
    }

    fn run(&self, side: Side, army: &Army) -> Option<(Square, u8)> {
        let number = army.run.checked_sub(1)?;
        let king = members(army.kings).nth((number / RUN_STEPS).into())?;
        Some((self.squares[self.turned(side, king)], number % RUN_STEPS + 1))
    }
}

impl Board for Draughts {
    type Position = Position;

    fn rules_number(position: &Position) -> u32 {
        position.rules() as u32
    }

    fn with_rules(number: u32) -> Option<Self> {
        let variant = *Variant::ALL.iter().find(|&&variant| variant as u32 == number)?;
        let mut setup = Setup::new(variant);
        setup.turn = Side::Black;
        let mut squares = Vec::new();
        let mut indices = [[0; 12]; 12];
        for row in 0..variant.board_size() {
            for column in 0..variant.board_size() {
                indices[usize::from(row)][usize::from(column)] = squares.len() as u8;
                squares.extend(variant.square_at(row, column));
            }
        }
        Some(Self { setup, squares, indices })
    }

    fn shape(&self) -> Shape {
        let variant = self.setup.variant;
        let squares = self.squares.len();
        let size = variant.board_size();
        let has_runs = matches!(variant, Variant::Frisian | Variant::Frysk);
        Shape {
            squares,
            man_squares: squares - squares / usize::from(size),
            men_return: variant == Variant::Turkish,
            run_steps: if has_runs { RUN_STEPS.into() } else { 0 },
            king_steps: match variant {
                Variant::Italian => 3,
                Variant::Turkish => 14,
                _ => u64::from(size) * 5 / 4,
            },
        }
    }

    #[inline]
    fn armies(&self, position: &Position) -> [Army; 2] {
        let mover = position.side_to_move();
        [self.army(position, mover), self.army(position, mover.opponent())]
    }

    fn position(&mut self, [black, white]: &[Army; 2]) -> Option<Position> {
        self.setup.pieces.clear();
        for (side, army) in [(Side::Black, black), (Side::White, white)] {
            for (role, set) in [(Role::Man, army.men), (Role::King, army.kings)] {
                for index in members(set) {
                    let square = self.squares[self.turned(side, index)];
                    self.setup.pieces.push((square, Piece::new(side, role)));
                }
            }
        }
        self.setup.king_runs = [self.run(Side::White, white), self.run(Side::Black, black)];
        Position::from_setup(&self.setup).ok()
    }
}
