//! Move text, both ways.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use arrayvec::ArrayVec;
use rules_core::support::excerpt;

use super::scan::{after, number};
use crate::generate::lookup;
use crate::{
    IllegalMove, Move, OpeningRoll, ParsePointError, Play, Point, Position, Step, illegal,
};

/// Each move that is a word, in the spelling that is written and then in others that are read.
const WORDS: [(Move, &str); 14] = [
    (Move::Pass, "pass"),
    (Move::Reroll, "reroll"),
    (Move::Double, "double"),
    (Move::NoDouble, "no-double"),
    (Move::Take, "take"),
    (Move::Drop, "drop"),
    (Move::Beaver, "beaver"),
    (Move::Raccoon, "raccoon"),
    (Move::Pass, "cannot move"),
    (Move::Double, "redouble"),
    (Move::NoDouble, "no double"),
    (Move::NoDouble, "roll"),
    (Move::Take, "accept"),
    (Move::Drop, "reject"),
];

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// The text, or this part of it, has no known form.
    #[error("`{0}` is not a move: write a play such as `24/18 13/11`, a roll or a cube action")]
    Syntax(String),
    /// The text is not two dice.
    #[error("`{0}` is not a roll: write two digits from 1 to 6")]
    Roll(String),
    /// A part of a play names no point.
    #[error(transparent)]
    Point(#[from] ParsePointError),
    /// A checker stays where it is or goes the wrong way.
    #[error("{from}/{to} does not go forwards: each player counts the points down from 24")]
    #[non_exhaustive]
    Backwards {
        /// Where it starts.
        from: Point,
        /// Where it lands.
        to: Point,
    },
    /// A repeat count is out of range.
    #[error("`({0}` is not a repeat count: write `(2)`, `(3)` or `(4)`")]
    Count(String),
    /// The play has more steps than any roll.
    #[error("a play has at most four steps")]
    TooManySteps,
    /// Every route hits a blot in passing, and the text does not say which.
    #[error("the play is ambiguous, since every route hits: write {}", one_of(.0))]
    Ambiguous(Vec<Move>),
    /// The move breaks a rule.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

fn one_of(moves: &[Move]) -> String {
    moves.iter().map(|mv| format!("`{mv}`")).collect::<Vec<_>>().join(" or ")
}

/// One checker's way: where it starts, where it hits in passing, and where it ends.
type Route = ArrayVec<Point, 5>;

/// For four items this is what the standard sort does too, without its code for long lists.
fn insertion_sort<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for mut at in 1..items.len() {
        while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

impl Play {
    fn routes(self) -> ArrayVec<Route, 4> {
        let mut steps: ArrayVec<Step, 4> = self.steps().collect();
        insertion_sort(&mut steps, |a, b| (b.from, b.to).cmp(&(a.from, a.to)));
        let mut routes = ArrayVec::<Route, 4>::new();
        for step in steps {
            let ends_here = |route: &Route| route.last() == Some(&step.from);
            let Some(at) = routes.iter().rposition(ends_here) else {
                routes.push([step.from, step.to].into_iter().collect());
                continue;
            };
            let mentions = routes.iter().filter(|route| route[1..].contains(&step.from)).count();
            if !self.hits(step.from) || mentions > 1 {
                routes[at].pop();
            }
            routes[at].push(step.to);
        }
        insertion_sort(&mut routes, |a, b| b[0].cmp(&a[0]).then_with(|| a.cmp(b)));
        routes
    }
}

/// The short style: one item for each checker from the back, equal items folded, each hit marked
/// once.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut marked = ArrayVec::<Point, 4>::new();
        for (nth, equal) in self.routes().chunk_by(PartialEq::eq).enumerate() {
            write!(f, "{}{}", if nth == 0 { "" } else { " " }, equal[0][0])?;
            for &point in &equal[0][1..] {
                write!(f, "/{point}")?;
                if self.hits(point) && !marked.contains(&point) {
                    marked.push(point);
                    f.write_str("*")?;
                }
            }
            if equal.len() > 1 {
                write!(f, "({})", equal.len())?;
            }
        }
        Ok(())
    }
}

/// Takes the point at the start of `rest`, and the spaces after it.
#[inline(always)]
fn take_point(rest: &mut &str) -> Result<Point, ParseMoveError> {
    let end = rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len());
    let (name, tail) = rest.split_at(end);
    if name.is_empty() {
        return Err(ParseMoveError::Syntax(String::new()));
    }
    *rest = tail.trim_start();
    Ok(name.parse()?)
}

/// Takes `mark` and the spaces after it, if `rest` starts with it.
fn take(rest: &mut &str, mark: char) -> bool {
    let Some(tail) = rest.strip_prefix(mark) else { return false };
    *rest = tail.trim_start();
    true
}

/// Takes a repeat count, its closing parenthesis and the spaces after it.
fn take_count(rest: &mut &str) -> Option<u8> {
    let (count, tail) = rest.split_once(')')?;
    let count = number(count.trim()).filter(|count| (2..=4).contains(count))?;
    *rest = tail.trim_start();
    Some(count)
}

/// Takes one item, such as `24/18*/13`, `8/5(2)` or `24 13`, and adds its steps.
fn take_item(rest: &mut &str, steps: &mut ArrayVec<Step, 4>) -> Result<(), ParseMoveError> {
    let first = steps.len();
    let mut from = take_point(rest)?;
    // The first slash may be left out.
    take(rest, '/');
    loop {
        let to = take_point(rest)?;
        let step = Step::new(from, to).ok_or(ParseMoveError::Backwards { from, to })?;
        let step = if take(rest, '*') { step.with_hit() } else { step };
        steps.try_push(step).map_err(|_| ParseMoveError::TooManySteps)?;
        from = to;
        if !take(rest, '/') {
            break;
        }
    }
    let end = steps.len();
    if take(rest, '(') {
        let count = take_count(rest).ok_or_else(|| ParseMoveError::Count(excerpt(*rest)))?;
        for at in (1..count).flat_map(|_| first..end) {
            steps.try_push(steps[at]).map_err(|_| ParseMoveError::TooManySteps)?;
        }
        if take(rest, '*') {
            steps[end - 1] = steps[end - 1].with_hit();
        }
    }
    take(rest, ',');
    Ok(())
}

impl FromStr for Play {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut rest = text.trim();
        let mut steps = ArrayVec::new();
        let syntax = || ParseMoveError::Syntax(excerpt(text.trim()));
        while !rest.is_empty() {
            take_item(&mut rest, &mut steps).map_err(|error| match error {
                ParseMoveError::Point(_) if text.contains('/') => error,
                ParseMoveError::Point(_) | ParseMoveError::Syntax(_) => syntax(),
                _ => error,
            })?;
        }
        Self::new(steps).ok_or_else(syntax)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OpeningRoll(dice) => write!(f, "opening-{dice}"),
            Self::Roll(roll) => roll.fmt(f),
            Self::Play(play) => play.fmt(f),
            _ => f.write_str(WORDS.iter().find(|word| word.0 == *self).map_or("", |word| word.1)),
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if let Some(&(mv, _)) = WORDS.iter().find(|word| text.eq_ignore_ascii_case(word.1)) {
            Ok(mv)
        } else if let Some(dice) = after(text, "opening-") {
            let dice = OpeningRoll::from_digits(dice).map(Self::OpeningRoll);
            dice.ok_or_else(|| ParseMoveError::Roll(excerpt(text)))
        } else if number::<u64>(text).is_some() {
            text.parse().map(Self::Roll)
        } else {
            text.parse().map(Self::Play)
        }
    }
}

impl Position {
    /// The legal play that a written one stands for. Its stars are decoration.
    pub(crate) fn read_play(&self, written: Play) -> Result<Move, ParseMoveError> {
        let board = &self.board;
        let roll = self.expect_roll()?;
        let play = lookup::with_true_hits(board, written);
        if illegal::blocked(board, play).is_none() {
            if let Some(legal) = lookup::find(board, roll, play) {
                return Ok(Move::Play(legal));
            }
            let readings = lookup::with_more_hits(board, roll, play).into_iter().map(Move::Play);
            let readings: Vec<Move> = readings.collect();
            match readings[..] {
                [] => {}
                [only] => return Ok(only),
                _ => return Err(ParseMoveError::Ambiguous(readings)),
            }
        }
        Err(illegal::explain(board, roll, play).into())
    }
}
