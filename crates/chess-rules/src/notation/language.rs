//! Piece letters in other languages.

use core::fmt;
use core::str::FromStr;

use crate::Role;

macro_rules! languages {
    ($($name:ident $code:literal $pawn:literal $knight:literal $bishop:literal $rook:literal
       $queen:literal $king:literal,)*) => {
        /// A set of piece letters for move text. `FromStr` takes its [code](Self::code) or name.
        ///
        /// ```
        /// use chess_rules::Language;
        /// use chess_rules::prelude::*;
        ///
        /// let start = Position::default();
        /// let mv = start.parse_move_in("Sf3", "de".parse()?)?;
        /// assert_eq!(start.san_in(mv, Language::French).to_string(), "Cf3");
        /// assert_eq!(start.san_in(mv, Language::Figurine).to_string(), "♘f3");
        /// assert!(start.parse_move("Sf3").is_err());
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Language {
            #[default]
            $(
                #[doc = concat!("`", $code, "`: king ", $king, ", queen ", $queen, ", rook ", $rook,
                    ", bishop ", $bishop, ", knight ", $knight, ".")]
                $name,
            )*
        }

        impl Language {
            /// Every language, English first.
            pub const ALL: &'static [Self] = &[$(Self::$name),*];

            const TABLE: &'static [(&'static str, &'static str, [&'static str; 6])] =
                &[$((stringify!($name), $code, [$pawn, $knight, $bishop, $rook, $queen, $king])),*];
        }
    };
}

languages! {
    English "en" "P" "N" "B" "R" "Q" "K",
    Figurine "figurine" "♙" "♘" "♗" "♖" "♕" "♔",
    Czech "cs" "P" "J" "S" "V" "D" "K",
    Danish "da" "B" "S" "L" "T" "D" "K",
    Dutch "nl" "O" "P" "L" "T" "D" "K",
    Finnish "fi" "P" "R" "L" "T" "D" "K",
    French "fr" "P" "C" "F" "T" "D" "R",
    German "de" "B" "S" "L" "T" "D" "K",
    Hungarian "hu" "G" "H" "F" "B" "V" "K",
    Italian "it" "P" "C" "A" "T" "D" "R",
    Norwegian "no" "B" "S" "L" "T" "D" "K",
    Polish "pl" "P" "S" "G" "W" "H" "K",
    Portuguese "pt" "P" "C" "B" "T" "D" "R",
    Romanian "ro" "P" "C" "N" "T" "D" "R",
    Russian "ru" "П" "К" "С" "Л" "Ф" "Кр",
    Spanish "es" "P" "C" "A" "T" "D" "R",
    Swedish "sv" "B" "S" "L" "T" "D" "K",
}

impl Language {
    /// The ISO 639-1 code, or `figurine`.
    pub const fn code(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    /// What stands for `role` in this language.
    pub const fn letter(self, role: Role) -> &'static str {
        Self::TABLE[self as usize].2[role.index()]
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::TABLE[*self as usize].0)
    }
}

/// The text names no [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseLanguageError;

impl fmt::Display for ParseLanguageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the languages are en")?;
        for language in &Language::ALL[1..] {
            write!(f, ", {}", language.code())?;
        }
        Ok(())
    }
}

impl core::error::Error for ParseLanguageError {}

impl FromStr for Language {
    type Err = ParseLanguageError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = |language: &Self| {
            let (name, code, _) = Self::TABLE[*language as usize];
            text.eq_ignore_ascii_case(name) || text.eq_ignore_ascii_case(code)
        };
        Self::ALL.iter().copied().find(fits).ok_or(ParseLanguageError)
    }
}
