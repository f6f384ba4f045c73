//! Position text: an XGID and trailing words.

use alloc::string::String;
use core::fmt::{self, Write};
use core::str::FromStr;

use arrayvec::ArrayVec;

use crate::cube::MAX_LOG;
use crate::rules::MAX_SCORE;
use crate::text::{after, excerpt, number};
use crate::{Cube, GnuId, InvalidPosition, Offer, Phase, Position, Redoubles, Rules, Setup, Side};

/// Why a text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// The text has this many fields, which fits neither kind of ID.
    #[error("an XGID has ten fields joined by `:` and a GNU ID has two, but this has {0}")]
    FieldCount(usize),
    /// A part of an ID holds something that it cannot.
    #[error("the {field} is `{found}`, but must be {expected}")]
    #[non_exhaustive]
    Field {
        /// The part's name.
        field: &'static str,
        /// The start of what it holds.
        found: String,
        /// What it may hold.
        expected: &'static str,
    },
    /// A word after the ID is unknown, or contradicts the ID.
    #[error("`{0}` is not a word that can follow this ID")]
    Word(String),
    /// The GNU ID is of a resigned game, which a [`GnuId`] can hold and a position cannot.
    #[error("the GNU ID is of a game that ended by resignation, which is not a position")]
    Resigned,
    /// The text is well formed, but there is no such position.
    #[error(transparent)]
    Invalid(#[from] InvalidPosition),
}

pub(crate) fn bad(field: &'static str, found: &str, expected: &'static str) -> ParsePositionError {
    ParsePositionError::Field { field, found: excerpt(found), expected }
}

/// The board field of an XGID.
pub(crate) struct Letters(pub(crate) [i8; 26]);

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&count| {
            f.write_char(match count {
                0 => '-',
                1.. => char::from(b'A' - 1 + count.unsigned_abs()),
                _ => char::from(b'a' - 1 + count.unsigned_abs()),
            })
        })
    }
}

impl FromStr for Letters {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = || bad("board", text, "26 characters, each `-` or a letter");
        let letters: [u8; 26] = text.as_bytes().try_into().map_err(|_| error())?;
        let mut points = [0; 26];
        for (count, letter) in points.iter_mut().zip(letters) {
            *count = match letter {
                b'-' => 0,
                b'A'..=b'Z' => (letter - b'A' + 1) as i8,
                b'a'..=b'z' => -((letter - b'a' + 1) as i8),
                _ => return Err(error()),
            };
        }
        Ok(Self(points))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cube, rules, score: [x, o], .. } = *self;
        let sign = |side| if side == Side::X { 1 } else { -1 };
        let board = Letters(self.board_of(Side::X).to_points());
        write!(
            f,
            "XGID={board}:{}:{}:{}:",
            cube.log,
            cube.owner.map_or(0, sign),
            sign(self.on_roll)
        )?;
        match (self.roll(), self.offer()) {
            (Some(roll), _) => write!(f, "{roll}")?,
            (_, Some(Offer::Double)) => f.write_str("D")?,
            (_, Some(Offer::Beaver)) => f.write_str("B")?,
            (_, Some(Offer::Raccoon)) => f.write_str("R")?,
            (None, None) => f.write_str("00")?,
        }
        let flags = u8::from(self.crawford_game || rules.jacoby())
            + 2 * u8::from(rules.redoubles() != Redoubles::None);
        write!(f, ":{x}:{o}:{flags}:{}:{}", rules.match_length().unwrap_or(0), rules.limit_log)?;
        f.write_str(match self.phase {
            Phase::Opening => " opening",
            Phase::MayReroll(_) => " may-reroll",
            Phase::Rolling if self.check_double().is_ok() => " no-double",
            Phase::Dropped(_) => " dropped",
            _ => "",
        })?;
        rules.write_extras(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

fn read_xgid(id: &str) -> Result<Setup, ParsePositionError> {
    let fields: ArrayVec<&str, 10> = id.split(':').take(10).collect();
    let count = id.split(':').count();
    let (&[board, cube, owner, turn, dice, x, o, flags, length, limit], 10) = (&fields[..], count)
    else {
        return Err(ParsePositionError::FieldCount(count));
    };
    let exponent = |field, text| {
        let log = number(text).filter(|&log| log <= MAX_LOG);
        log.ok_or_else(|| bad(field, text, "an exponent of two from 0 to 15"))
    };
    let points = |field, text| {
        let points = number(text).filter(|&points| points <= MAX_SCORE);
        points.ok_or_else(|| bad(field, text, "a number from 0 to 32767"))
    };
    let side =
        |text| [("1", Side::X), ("-1", Side::O)].into_iter().find(|s| s.0 == text).map(|s| s.1);
    let Letters(board) = board.parse()?;
    let owner = match owner {
        "0" => None,
        _ => Some(side(owner).ok_or_else(|| bad("cube's owner", owner, "1, 0 or -1"))?),
    };
    let phase = match dice {
        "00" => Phase::MayDouble,
        "D" => Phase::Offered(Offer::Double),
        "B" => Phase::Offered(Offer::Beaver),
        "R" => Phase::Offered(Offer::Raccoon),
        _ => Phase::Playing(dice.parse().map_err(|_| {
            bad("dice field", dice, "two digits from 1 to 6, `00`, `D`, `B` or `R`")
        })?),
    };
    let length = points("match length", length)?;
    let flags: u8 = number(flags)
        .filter(|&value| value <= if length == 0 { 3 } else { 1 })
        .ok_or_else(|| bad("rules field", flags, "0 or 1 in a match, and 0 to 3 for money"))?;
    let mut rules = Rules::default()
        .with_match_length(length)
        .with_jacoby(flags & 1 == 1)
        .with_redoubles(if flags & 2 == 0 { Redoubles::None } else { Redoubles::Raccoons });
    rules.limit_log = exponent("cube limit", limit)?;
    Ok(Setup {
        rules,
        points: board,
        on_roll: side(turn).ok_or_else(|| bad("turn", turn, "1 or -1"))?,
        phase,
        cube: Cube { log: exponent("cube", cube)?, owner },
        score: [points("score of X", x)?, points("score of O", o)?],
        crawford_game: length > 0 && flags == 1,
    })
}

/// Applies the words that follow an ID.
pub(crate) fn read_words(setup: &mut Setup, words: &str) -> Result<(), ParsePositionError> {
    for word in words.split_whitespace() {
        match (word, setup.phase) {
            ("opening", Phase::MayDouble) => setup.phase = Phase::Opening,
            ("no-double", Phase::MayDouble) => setup.phase = Phase::Rolling,
            ("may-reroll", Phase::Playing(roll)) => setup.phase = Phase::MayReroll(roll),
            ("dropped", Phase::Offered(offer)) => setup.phase = Phase::Dropped(offer),
            _ => {
                let rules = setup.rules.with_extra(word);
                setup.rules = rules.ok_or_else(|| ParsePositionError::Word(excerpt(word)))?;
            }
        }
    }
    Ok(())
}

/// The ID at the start of a text, and the words after it.
pub(crate) fn split_id(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (id, words) = split_id(text);
        let xgid = after(id, "XGID=").or((id.split(':').count() > 2).then_some(id));
        let Some(xgid) = xgid else {
            let id: GnuId = text.parse()?;
            return match id.resignation() {
                Some(resignation) if resignation.is_accepted() => Err(ParsePositionError::Resigned),
                _ => Ok(id.position()),
            };
        };
        let mut setup = read_xgid(xgid)?;
        read_words(&mut setup, words)?;
        Ok(Self::from_setup(&setup)?)
    }
}
