//! The boards: which bit stands for which square.
//!
//! Rows and columns count from the top left as White sees the board. On every board of dark squares,
//! a square's bit is `(13 * row + column) / 2`. A diagonal step is then a shift by 6 or 7, and a
//! Frisian one along a rank or file a shift by 1 or 13. Unused bits between the rows keep a shift
//! from wrapping round the edge. The Turkish board has the bit `8 * row + column`.

use crate::Square;

/// The number of a square's bit in a set.
pub(crate) type Bit = u8;

/// More than any [`Bit`].
const BITS: usize = 80;

/// Which squares are played on, and how they are numbered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern {
    /// The dark squares, with one at White's near left, numbered by rows from the top left.
    Usual,
    /// The same with a dark square at White's near right.
    Italian,
    /// As the Italian, but numbered from White's near right.
    Spanish,
    /// All squares, which have no numbers.
    Turkish,
}

pub(crate) static EIGHT: Geometry = Geometry::new(8, Pattern::Usual);
pub(crate) static TEN: Geometry = Geometry::new(10, Pattern::Usual);
pub(crate) static TWELVE: Geometry = Geometry::new(12, Pattern::Usual);
pub(crate) static ITALIAN: Geometry = Geometry::new(8, Pattern::Italian);
pub(crate) static SPANISH: Geometry = Geometry::new(8, Pattern::Spanish);
pub(crate) static TURKISH: Geometry = Geometry::new(8, Pattern::Turkish);

pub(crate) struct Geometry {
    pub(crate) size: u8,
    pub(crate) pattern: Pattern,
    pub(crate) all: u128,
    /// For each side, the row on which its men are crowned.
    pub(crate) crowning_rows: [u128; 2],
    /// The squares from the bottom left corner to the top right one.
    pub(crate) long_diagonal: u128,
    /// By bit.
    places: [(u8, u8); BITS],
    numbers: [Option<Square>; BITS],
    /// By [`Square::code`].
    bits: [Option<Bit>; 256],
}

impl Geometry {
    const fn new(size: u8, pattern: Pattern) -> Self {
        let mut geometry = Self {
            size,
            pattern,
            all: 0,
            crowning_rows: [0; 2],
            long_diagonal: 0,
            places: [(0, 0); BITS],
            numbers: [None; BITS],
            bits: [None; 256],
        };
        let mut at = 0;
        while at < size * size {
            geometry.add(at / size, at % size);
            at += 1;
        }
        geometry
    }

    const fn add(&mut self, row: u8, column: u8) {
        let Some(bit) = self.bit_at(row, column) else { return };
        let last = self.size - 1;
        self.all |= 1 << bit;
        self.places[bit as usize] = (row, column);
        if row == 0 {
            self.crowning_rows[0] |= 1 << bit;
        }
        if row == last {
            self.crowning_rows[1] |= 1 << bit;
        }
        if row + column == last {
            self.long_diagonal |= 1 << bit;
        }
        if self.size == 8 {
            self.bits[Square::lettered(column, last - row).code()] = Some(bit);
        }
        let from_top_left = (self.size * row + column) / 2 + 1;
        let number = match self.pattern {
            Pattern::Usual | Pattern::Italian => Square::new(from_top_left),
            Pattern::Spanish => Square::new(33 - from_top_left),
            Pattern::Turkish => None,
        };
        if let Some(square) = number {
            self.numbers[bit as usize] = number;
            self.bits[square.code()] = Some(bit);
        }
    }

    /// The bit at a row and a column, if that square is played on.
    pub(crate) const fn bit_at(&self, row: u8, column: u8) -> Option<Bit> {
        if row >= self.size || column >= self.size {
            return None;
        }
        let is_odd = (row + column) % 2 == 1;
        match (self.pattern, is_odd) {
            (Pattern::Turkish, _) => Some(8 * row + column),
            (Pattern::Usual, true) | (Pattern::Italian | Pattern::Spanish, false) => {
                Some((13 * row + column) / 2)
            }
            _ => None,
        }
    }

    #[inline]
    pub(crate) const fn bit(&self, square: Square) -> Option<Bit> {
        self.bits[square.code()]
    }

    /// The row and the column.
    #[inline]
    pub(crate) const fn place(&self, bit: Bit) -> (u8, u8) {
        self.places[bit as usize]
    }

    /// The square's number, or on the Turkish board its letter and rank.
    #[inline]
    pub(crate) const fn numbered(&self, bit: Bit) -> Square {
        match self.numbers[bit as usize] {
            Some(square) => square,
            None => self.lettered(bit),
        }
    }

    /// For a board of 8×8.
    #[inline]
    pub(crate) const fn lettered(&self, bit: Bit) -> Square {
        let (row, column) = self.place(bit);
        Square::lettered(column, 7 - row)
    }

    /// The squares of the first `count` rows after `skipped` of them.
    pub(crate) const fn rows(&self, skipped: u8, count: u8) -> u128 {
        let width = if matches!(self.pattern, Pattern::Turkish) { 16 } else { 13 };
        let first = width * skipped as u32 / 2;
        let end = width * (skipped + count) as u32 / 2;
        self.all & ((1 << end) - (1 << first))
    }

    /// The next square in a direction, which is a difference of bits.
    #[inline]
    pub(crate) fn neighbor(&self, bit: Bit, direction: i8) -> Option<Bit> {
        let next = bit.checked_add_signed(direction)?;
        let is_on_board = self.all & (1 << next) != 0;
        let wraps = self.pattern == Pattern::Turkish && direction.abs() == 1 && next / 8 != bit / 8;
        if is_on_board && !wraps { Some(next) } else { None }
    }

    /// The squares from `bit` to the edge in a direction, without `bit` itself.
    #[inline]
    pub(crate) fn ray(&self, bit: Bit, direction: i8) -> impl Iterator<Item = Bit> + Clone {
        let next = move |&bit: &Bit| self.neighbor(bit, direction);
        core::iter::successors(next(&bit), next)
    }
}
