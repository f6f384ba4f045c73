//! Lines, moves and games from a fuzzer's bytes, through `arbitrary`.

use arbitrary::{Arbitrary, Error, Result, Unstructured};

use super::{LegalMove, Line, Sample, Sampler};
use crate::Game;

macro_rules! from_line {
    ($value:ident, $convert:expr) => {
        impl<'a, P: Sample> Arbitrary<'a> for $value<P> {
            fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
                Self::arbitrary_take_rest(Unstructured::new(input.arbitrary()?))
            }

            fn arbitrary_take_rest(input: Unstructured<'a>) -> Result<Self> {
                $convert(Sampler::new().line_from_bytes(input.take_rest()))
            }
        }
    };
}

from_line!(Line, Ok);
from_line!(LegalMove, |line: Line<P>| line.legal_move().ok_or(Error::IncorrectFormat));
from_line!(Game, |line: Line<P>| Ok(line.to_game()));
