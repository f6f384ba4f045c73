//! A game's own types for those who play: two sides, or numbered seats.

/// Gives an enum of two sides `ALL`, `opponent`, a `Display` that writes their names, and `player`
/// and `from_player`. Name the sides in the order of the enum. The first is the first player.
///
/// Where the variant decides who moves first, add `without players` to leave out the last two.
///
/// ```
/// use rules_core::Player;
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// pub enum Side {
///     Fox,
///     Geese,
/// }
///
/// rules_core::support::two_sides!(Side { Fox, Geese });
///
/// assert_eq!(Side::Fox.opponent().to_string(), "Geese");
/// assert_eq!(Side::from_player(Player::FIRST), Some(Side::Fox));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __two_sides {
    ($side:ident { $first:ident, $second:ident } without players) => {
        impl $side {
            #[doc = concat!("Both, ", stringify!($first), " first.")]
            pub const ALL: [Self; 2] = [Self::$first, Self::$second];

            /// The other side.
            #[inline]
            #[must_use]
            pub const fn opponent(self) -> Self {
                match self {
                    Self::$first => Self::$second,
                    Self::$second => Self::$first,
                }
            }
        }

        impl ::core::fmt::Display for $side {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(match self {
                    Self::$first => stringify!($first),
                    Self::$second => stringify!($second),
                })
            }
        }
    };
    ($side:ident { $first:ident, $second:ident }) => {
        $crate::support::two_sides!($side { $first, $second } without players);

        impl $side {
            #[doc = concat!("The player who has this side. ", stringify!($first), " is the first.")]
            #[inline]
            pub const fn player(self) -> $crate::Player {
                $crate::Player::new(self as u8)
            }

            /// The side of a player, if the game has that player.
            #[inline]
            pub const fn from_player(player: $crate::Player) -> Option<Self> {
                match player.index() {
                    0 => Some(Self::$first),
                    1 => Some(Self::$second),
                    _ => None,
                }
            }
        }
    };
}

/// Makes seats of a type that wraps an index from 0. People count them from 1.
///
/// It gives `FIRST`, `new`, `number`, `index`, `Display` and `Debug`. If the calling crate has a
/// feature `serde`, a seat is stored as its number.
///
/// ```
/// #[derive(Clone, Copy, PartialEq)]
/// pub struct Seat(u8);
///
/// rules_core::support::numbered_seats!(Seat, 3);
///
/// assert_eq!(Seat::FIRST.to_string(), "seat 1");
/// assert_eq!(Seat::new(3).map(Seat::index), Some(2));
/// assert_eq!(Seat::new(4), None);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __numbered_seats {
    ($seat:ident, $count:literal) => {
        impl $seat {
            /// Seat 1.
            pub const FIRST: Self = Self(0);

            #[doc = concat!("The seat with this number, from 1 to ", $count, ".")]
            #[inline]
            pub const fn new(number: u8) -> Option<Self> {
                if matches!(number, 1..=$count) { Some(Self(number - 1)) } else { None }
            }

            /// The seat's number, from 1.
            #[inline]
            pub const fn number(self) -> u8 {
                self.0 + 1
            }

            /// The seat's number less one, for arrays.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl ::core::fmt::Display for $seat {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "seat {}", self.number())
            }
        }

        impl ::core::fmt::Debug for $seat {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}({})", stringify!($seat), self.number())
            }
        }

        #[cfg(feature = "serde")]
        impl ::serde::Serialize for $seat {
            fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u8(self.number())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> ::serde::Deserialize<'de> for $seat {
            fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let number: u8 = ::serde::Deserialize::deserialize(from)?;
                let refusal = concat!("seats are numbered from 1 to ", $count);
                Self::new(number).ok_or_else(|| ::serde::de::Error::custom(refusal))
            }
        }
    };
}
