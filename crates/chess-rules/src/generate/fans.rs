//! Tables for writing up to eight moves with one vector store.
//!
//! A fan holds every move that a man could make from one square along one line, or by leaping. The
//! legal targets, squeezed to one bit for each of the fan's squares, choose a shuffle that packs
//! those moves to the front.

use crate::tables::SQUARES;
use crate::{Move, Square};

/// Indices into [`FANS`], after the four axes.
pub(super) const KNIGHT: usize = 4;
pub(super) const KING: usize = 5;

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Fan {
    /// The move to each of `squares`, in rising order.
    pub(super) moves: [u16; 8],
    /// A line includes the slider's own square.
    pub(super) squares: u64,
    /// How many of `squares` lie below the man's own.
    pub(super) place: u8,
}

pub(super) static FANS: [[Fan; 65]; 6] = {
    let mut table = [[Fan { moves: [0; 8], squares: 0, place: 0 }; 65]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let (kind, from) = (at / 64, Square::wrapping(at));
        let (around, fan) = (&SQUARES[from.index()], &mut table[kind][from.index()]);
        fan.squares = match kind {
            KNIGHT => around.knight,
            KING => around.king,
            axis => around.lines[axis] | from.bit(),
        };
        fan.place = (fan.squares & (from.bit() - 1)).count_ones() as u8;
        let (mut rest, mut slot) = (fan.squares, 0);
        while rest != 0 {
            fan.moves[slot] = Move::new(from, Square::lowest(rest)).to_bits();
            (rest, slot) = (rest & (rest - 1), slot + 1);
        }
        at += 1;
    }
    table
};

#[repr(align(16))]
pub(super) struct Shuffles(pub(super) [[u16; 8]; 256]);

/// For each choice among eight moves, the byte shuffle that packs the chosen ones to the front.
pub(super) static PACK: Shuffles = {
    let mut table = [[0; 8]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut rest, mut slot) = (choice, 0);
        while rest != 0 {
            table[choice][slot] = 0x0100 + 0x0202 * rest.trailing_zeros() as u16;
            (rest, slot) = (rest & (rest - 1), slot + 1);
        }
        choice += 1;
    }
    Shuffles(table)
};
