//! eXtreme Gammon's XGID: ten fields joined by `:`.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::position::bad;
use super::scan::{number, with_hyphens};
use crate::cube::MAX_LOG;
use crate::rules::MAX_SCORE;
use crate::{Cube, Offer, ParsePositionError, Phase, Position, Redoubles, Rules, Setup, Side};

/// The board field of an XGID.
pub(crate) struct Letters(pub(crate) [i8; 26]);

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for count in self.0 {
            let letter = match count {
                0 => b'-',
                1.. => b'A' - 1 + count.unsigned_abs(),
                _ => b'a' - 1 + count.unsigned_abs(),
            };
            f.write_char(char::from(letter))?;
        }
        Ok(())
    }
}

impl FromStr for Letters {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let error = || bad("board", text, "26 characters, each `-` or a letter");
        let plain = with_hyphens(text);
        if plain.len() < 26 && plain != text {
            let expected = "26 characters: a word processor has joined hyphens into dashes";
            return Err(bad("board", text, expected));
        }
        let letters: [u8; 26] = plain.as_bytes().try_into().map_err(|_| error())?;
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

pub(super) fn write_xgid(position: &Position, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Position { cube, rules, score: [x, o], .. } = *position;
    let sign = |side| if side == Side::X { 1 } else { -1 };
    let board = Letters(position.board_of(Side::X).to_points());
    let owner = cube.owner.map_or(0, sign);
    write!(f, "XGID={board}:{}:{owner}:{}:", cube.log, sign(position.on_roll))?;
    match (position.roll(), position.offer()) {
        (Some(roll), _) => write!(f, "{roll}")?,
        (_, Some(Offer::Double)) => f.write_str("D")?,
        (_, Some(Offer::Beaver)) => f.write_str("B")?,
        (_, Some(Offer::Raccoon)) => f.write_str("R")?,
        (None, None) => f.write_str("00")?,
    }
    let crawford_or_jacoby = position.crawford_game || rules.jacoby();
    let beavers = rules.redoubles() != Redoubles::None;
    let flags = u8::from(crawford_or_jacoby) + 2 * u8::from(beavers);
    write!(f, ":{x}:{o}:{flags}:{}:{}", rules.match_length().unwrap_or(0), rules.limit_log)
}

pub(super) fn read_xgid(id: &str) -> Result<Setup, ParsePositionError> {
    let count = id.split(':').count();
    if count != 10 {
        return Err(ParsePositionError::FieldCount(count));
    }
    let mut fields = id.split(':');
    let [board, cube, owner, turn, dice, x, o, flags, length, limit] =
        core::array::from_fn(|_| fields.next().unwrap_or_default());
    let exponent = |field, text| {
        let log = number(text).filter(|&log| log <= MAX_LOG);
        log.ok_or_else(|| bad(field, text, "an exponent of two from 0 to 15"))
    };
    let points = |field, text| {
        let points = number(text).filter(|&points| points <= MAX_SCORE);
        points.ok_or_else(|| bad(field, text, "a number from 0 to 32767"))
    };
    let side = |text| match &*with_hyphens(text) {
        "1" => Some(Side::X),
        "-1" => Some(Side::O),
        _ => None,
    };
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
    let highest_flags = if length == 0 { 3 } else { 1 };
    let flags: u8 = number(flags)
        .filter(|&value| value <= highest_flags)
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
