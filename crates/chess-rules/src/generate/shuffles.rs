//! Tables for writing up to eight moves with one byte shuffle, where `pext` is fast.
//!
//! A fan holds every move that a man could make from one square along one line, or by leaping. The
//! legal targets, squeezed to one bit for each of the fan's squares, choose a shuffle that packs
//! those moves to the front.

use crate::tables::{LINE_ATTACKS, SQUARES};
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
    /// What a slider attacks, by the men on `squares`.
    pub(super) reach: &'static [u8; 256],
}

pub(super) static FANS: [[Fan; 65]; 6] = {
    let mut table = [[Fan { moves: [0; 8], squares: 0, reach: &LINE_ATTACKS[0] }; 65]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let kind = at / 64;
        let from = Square::wrapping(at);
        let around = &SQUARES[from.index()];
        let fan = &mut table[kind][from.index()];
        fan.squares = match kind {
            KNIGHT => around.knight,
            KING => around.king,
            axis => around.lines[axis] | from.bit(),
        };
        let place = (fan.squares & (from.bit() - 1)).count_ones() as usize;
        fan.reach = &LINE_ATTACKS[place % 8];
        let mut rest = fan.squares;
        let mut slot = 0;
        while rest != 0 {
            fan.moves[slot] = Move::new(from, Square::lowest(rest)).to_bits();
            rest &= rest - 1;
            slot += 1;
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
    let mut choice = 0_usize;
    while choice < 256 {
        let mut rest = choice;
        let mut slot = 0;
        while rest != 0 {
            // A move is two bytes, so the shuffle names two neighbouring bytes for it.
            let low_byte = 2 * rest.trailing_zeros() as u8;
            table[choice][slot] = u16::from_le_bytes([low_byte, low_byte + 1]);
            rest &= rest - 1;
            slot += 1;
        }
        choice += 1;
    }
    Shuffles(table)
};
