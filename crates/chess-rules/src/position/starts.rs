//! The starts of Chess960.

use rules_core::Random;

use crate::{File, Position, Role, Setup, Side, Square};

const STARTS: u16 = 960;

/// Chess960.
impl Position {
    /// The Chess960 start with this number from 0 to 959, where 518 is the usual one.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// assert_eq!(Position::chess960(518), Some(Position::default()));
    /// assert!(Position::chess960(0).unwrap().to_string().starts_with("bbqnnrkr/"));
    /// ```
    pub fn chess960(number: u16) -> Option<Self> {
        Self::double_chess960(number, number)
    }

    /// A random Chess960 start.
    pub(crate) fn chess960_by_lot<R: Random + ?Sized>(random: &mut R) -> Self {
        Self::chess960(random.below(STARTS.into()) as u16).unwrap_or_default()
    }

    /// The start of double Chess960 in which each side has the pieces of its own number.
    ///
    /// ```
    /// use chess_rules::prelude::*;
    ///
    /// let start = Position::double_chess960(518, 0).unwrap();
    /// assert!(start.to_string().starts_with("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"));
    /// assert_eq!(Side::ALL.map(|side| start.chess960_number(side)), [Some(518), Some(0)]);
    /// ```
    #[doc(alias = "dfrc")]
    pub fn double_chess960(white: u16, black: u16) -> Option<Self> {
        if white >= STARTS || black >= STARTS {
            return None;
        }
        let mut setup = Setup::chess960(white.into());
        let other = Setup::chess960(black.into());
        for file in File::ALL {
            let square = Square::at(file, Side::Black.back_rank());
            setup.set(square, other.piece_at(square));
        }
        setup.castling_rooks.0 = setup.men.of(Role::Rook);
        Self::from_setup(&setup).ok()
    }

    /// The number of the Chess960 start whose back rank `side` has, if it has a whole one.
    /// [`double_chess960`](Self::double_chess960) has an example.
    pub fn chess960_number(&self, side: Side) -> Option<u16> {
        let row = File::ALL.map(|file| Square::at(file, side.back_rank()));
        let has_row = |number: &u16| {
            let start = Setup::chess960((*number).into());
            row.iter().all(|&square| start.piece_at(square) == self.piece_at(square))
        };
        // The bishops give the number's remainder by 16.
        let bishop = |first: usize| {
            let mut of_one_color = row[first..].iter().step_by(2);
            of_one_color.position(|&square| self.role_at(square) == Some(Role::Bishop))
        };
        let remainder = (bishop(1)? + 4 * bishop(0)?) as u16;
        (remainder..STARTS).step_by(16).find(has_row)
    }
}
