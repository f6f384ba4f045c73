//! The men that a table is for, and its name.

use core::fmt;

use chess_rules::{Piece, Position, Role, Side};

pub(super) const MOST_MEN: usize = 7;

/// The letters of [`Role::ALL`].
const LETTERS: [char; 6] = ['P', 'N', 'B', 'R', 'Q', 'K'];

/// How many men of each role the two sides have, the side that a name gives first in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material(pub(super) [[u8; 6]; 2]);

impl Material {
    /// The side with more men comes first, or else the one with the stronger men.
    fn new(mut sides: [[u8; 6]; 2]) -> Self {
        sides.sort_by_key(|&[pawns, knights, bishops, rooks, queens, _]| {
            let men = pawns + knights + bishops + rooks + queens;
            core::cmp::Reverse([men, queens, rooks, bishops, knights])
        });
        Self(sides)
    }

    pub(super) fn of(position: &Position) -> Self {
        let count = |side, role| position.by_piece(Piece::new(side, role)).len() as u8;
        Self::new(Side::ALL.map(|side| Role::ALL.map(|role| count(side, role))))
    }

    /// The material of a table, if `name` is one that the generator gives.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (first, second) = name.split_once('v').filter(|_| name.len() <= MOST_MEN + 1)?;
        let count = |side: &str| LETTERS.map(|letter| side.matches(letter).count() as u8);
        let material = Self::new([count(first), count(second)]);
        let has_two_kings = material.0.iter().all(|side| side[Role::King.index()] == 1);
        let is_table = has_two_kings && material.men() > 2 && std::format!("{material}") == name;
        if is_table { Some(material) } else { None }
    }

    pub(super) fn men(self) -> usize {
        self.0.as_flattened().iter().map(|&count| usize::from(count)).sum()
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, before) in self.0.iter().zip(["", "v"]) {
            f.write_str(before)?;
            for (&count, letter) in side.iter().zip(LETTERS).rev() {
                (0..count).try_for_each(|_| letter.fmt(f))?;
            }
        }
        Ok(())
    }
}

/// The two kinds of table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Wdl,
    Dtz,
}

impl Kind {
    pub(super) const fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }
}
