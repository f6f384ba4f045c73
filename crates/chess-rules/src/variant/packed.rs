//! Positions of the variants in the binary form of Lichess.

use alloc::vec::Vec;

use super::pocket::POCKET_ROLES;
use super::{InvalidPosition, Position, Setup, Variant};
use crate::packed::{self, Unpacker};

/// The number of each variant. Chess has three, of which the first is written.
const NUMBERS: [(u8, Variant); 10] = [
    (0, Variant::Standard),
    (1, Variant::Crazyhouse),
    (2, Variant::Standard),
    (3, Variant::Standard),
    (4, Variant::KingOfTheHill),
    (5, Variant::ThreeCheck),
    (6, Variant::Antichess),
    (7, Variant::Atomic),
    (8, Variant::Horde),
    (9, Variant::RacingKings),
];

/// Why bytes are not a packed position of any variant.
///
/// ```
/// use chess_rules::variant::Position;
///
/// let empty_atomic_board = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 7];
/// assert_eq!(Position::unpack(&empty_atomic_board).unwrap_err().to_string(), "the board is empty");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnpackError {
    /// The bytes do not have the form, or name an unknown variant.
    #[error(transparent)]
    Malformed(#[from] crate::UnpackError),
    /// The position cannot be played.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

const fn join_nibbles([low, high]: [u8; 2]) -> u8 {
    (low & 15) | (high << 4)
}

const fn split_nibbles(byte: u8) -> [u8; 2] {
    [byte & 15, byte >> 4]
}

/// Adds four bits of each count of each pocket, from bit `shift` up.
fn read_pockets(unpacker: &mut Unpacker<'_>, shift: u8, setup: &mut Setup) {
    for role in POCKET_ROLES {
        for (pocket, bits) in setup.pockets.iter_mut().zip(split_nibbles(unpacker.byte())) {
            *pocket = pocket.with(role, pocket.count(role) | (bits << shift));
        }
    }
}

/// Storing positions in few bytes.
impl Position {
    /// The position in the binary form of Lichess, as [`crate::Position::pack`] writes it, and then
    /// the variant with its pockets or checks. It loses nothing.
    ///
    /// ```
    /// use chess_rules::variant::prelude::*;
    ///
    /// let position: Position = "8/8/8/8/8/8/8/K1k5 w - - 0 1 +2+1 three-check".parse()?;
    /// let bytes = position.pack();
    /// assert_eq!(bytes, [0, 0, 0, 0, 0, 0, 0, 5, 0xba, 0, 0, 5, 0x21]);
    /// assert_eq!(Position::unpack(&bytes), Ok(position));
    /// # Ok::<(), chess_rules::ParsePositionError>(())
    /// ```
    pub fn pack(&self) -> Vec<u8> {
        if let Some(standard) = self.as_standard() {
            return standard.pack();
        }
        let Setup { variant, base, pockets, promoted, checks_given: [white, black] } =
            self.to_setup();
        let mut data = Vec::new();
        data.extend(NUMBERS.iter().find(|entry| entry.1 == variant).map(|entry| entry.0));
        match variant {
            // The form has the checks that White and Black have received.
            Variant::ThreeCheck => data.push(join_nibbles([black, white])),
            Variant::Crazyhouse => {
                let counts = POCKET_ROLES.map(|role| pockets.map(|pocket| pocket.count(role)));
                data.extend(counts.map(join_nibbles));
                data.extend(promoted.0.to_be_bytes());
                // python-chess adds these for counts of 16 or more. Otherwise they are cut off.
                data.extend(counts.map(|pair| join_nibbles(pair.map(|count| count >> 4))));
            }
            _ => {}
        }
        packed::pack(&base, &data)
    }

    /// Reads what [`pack`](Self::pack) writes. Zeros at the end may be left out or added.
    ///
    /// # Errors
    ///
    /// If the bytes are malformed, or give a position that FEN could not give either.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        let mut unpacker = Unpacker::new(bytes);
        let base = unpacker.setup()?;
        let number = unpacker.byte();
        let entry = NUMBERS.iter().find(|entry| entry.0 == number);
        let &(_, variant) = entry.ok_or(crate::UnpackError::Variant(number))?;
        let mut setup = Setup::new(variant, base);
        match variant {
            Variant::ThreeCheck => {
                let [black, white] = split_nibbles(unpacker.byte());
                setup.checks_given = [white, black];
            }
            Variant::Crazyhouse => {
                read_pockets(&mut unpacker, 0, &mut setup);
                setup.promoted = unpacker.squares();
                read_pockets(&mut unpacker, 4, &mut setup);
            }
            _ => {}
        }
        unpacker.finish()?;
        Ok(Self::from_setup(&setup)?)
    }
}
