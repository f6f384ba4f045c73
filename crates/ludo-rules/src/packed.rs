//! All sixteen pieces in one integer.
//!
//! Each piece is a byte that holds its [`Spot`], and each seat is four bytes in rising order. The
//! seats are kept in the order of play, starting with the mover, so that nothing is indexed at run
//! time and a position stays in registers. Every byte is below 128, which lets one addition compare
//! all of them at once (SWAR: SIMD within a register).

use crate::board::is_starred;
use crate::{Board, HouseRule, Rules, Seat, Spot};

/// A 1 in the byte of every piece.
const ONES: u128 = u128::MAX / 255;
const HIGH_BITS: u128 = ONES << 7;

/// Added to the pieces, this sets the high bit of every byte that is not 0.
const LOW_BITS: u128 = ONES * 0x7f;

/// A 1 in each of one seat's four bytes.
const ARMY_ONES: u32 = 0x0101_0101;

/// The four bytes of the first seat.
const ARMY: u128 = u32::MAX as u128;

/// A pattern that matches no piece.
const NOBODY: u128 = LOW_BITS;

/// For each of the mover's spots, what each rival calls it: for the three boards, and then for the
/// cross with safe squares.
static CLASHES: [[u128; 64]; 4] = [
    clashes(Board::Aeroplane, false),
    clashes(Board::Cross, false),
    clashes(Board::Maedn, false),
    clashes(Board::Cross, true),
];

const fn clashes(board: Board, safe_squares: bool) -> [u128; 64] {
    let mut table = [NOBODY; 64];
    let mut spot = 0;
    while spot < 64 {
        if let Some(square) = board.ring_square(Seat::FIRST, Spot(spot))
            && !(safe_squares && is_starred(square))
        {
            let mut rival = 1;
            while rival < 4 {
                if let Some(theirs) = board.spot_on(Seat(rival), square) {
                    table[spot as usize] &= pattern(rival, theirs);
                }
                rival += 1;
            }
        }
        spot += 1;
    }
    table
}

/// The pattern that matches the pieces on `spot` of the seat that is `rival` after the mover.
const fn pattern(rival: u8, spot: Spot) -> u128 {
    let four_times = (spot.0 as u32 * ARMY_ONES) as u128;
    let other_seats = NOBODY & !(ARMY << (32 * rival));
    other_seats | (four_times << (32 * rival))
}

/// One seat's bytes in rising order, by a sorting network of five comparisons.
#[inline(always)]
const fn sorted(army: u32) -> u32 {
    #[inline(always)]
    const fn ordered(a: u8, b: u8) -> (u8, u8) {
        if a < b { (a, b) } else { (b, a) }
    }
    let [a, b, c, d] = army.to_le_bytes();
    let (a, b) = ordered(a, b);
    let (c, d) = ordered(c, d);
    let (a, c) = ordered(a, c);
    let (b, d) = ordered(b, d);
    let (b, c) = ordered(b, c);
    u32::from_le_bytes([a, b, c, d])
}

/// Some of the pieces, as the high bits of their bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Selection(u128);

impl Selection {
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn union(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pieces(u128);

impl Pieces {
    /// From each seat's spots in any order, the mover's first.
    pub(crate) fn new(armies: [[Spot; 4]; 4]) -> Self {
        let packed = armies.map(|army| sorted(u32::from_le_bytes(army.map(|spot| spot.0))));
        Self(packed.iter().rev().fold(0, |all, &army| (all << 32) | u128::from(army)))
    }

    /// The spots of the seat that is `rival` after the mover.
    #[inline(always)]
    pub(crate) const fn army(self, rival: u8) -> [Spot; 4] {
        let [a, b, c, d] = ((self.0 >> (32 * rival)) as u32).to_le_bytes();
        [Spot(a), Spot(b), Spot(c), Spot(d)]
    }

    /// The same pieces, once the turn has gone on by this many seats.
    #[inline(always)]
    pub(crate) const fn turned(self, seats: u8) -> Self {
        Self(self.0.rotate_right(32 * seats as u32))
    }

    /// With one of the mover's pieces moved.
    #[inline(always)]
    pub(crate) const fn moved(self, from: Spot, to: Spot) -> Self {
        let army = self.0 as u32;
        let differences = army ^ (from.0 as u32 * ARMY_ONES);
        let on_from = !differences.wrapping_add(LOW_BITS as u32) & HIGH_BITS as u32;
        let first_on_from = (on_from & on_from.wrapping_neg()) >> 7;
        let change = first_on_from * (from.0 ^ to.0) as u32;
        let rivals = self.0 & !ARMY;
        Self(rivals | sorted(army ^ change) as u128)
    }

    /// The pieces whose byte equals the pattern's.
    #[inline(always)]
    const fn matching(self, pattern: u128) -> Selection {
        let different = (self.0 ^ pattern) + LOW_BITS;
        Selection(!different & HIGH_BITS)
    }

    /// The rivals that the mover captures by landing on `spot`.
    #[inline(always)]
    pub(crate) const fn hit_on(self, rules: Rules, spot: Spot) -> Selection {
        let table = if rules.has(HouseRule::SafeSquares) { 3 } else { rules.board() as usize };
        self.matching(CLASHES[table][spot.0 as usize % 64])
    }

    /// The pieces on `spot` of the seat that is `rival` after the mover.
    #[inline(always)]
    pub(crate) const fn on(self, rival: u8, spot: Spot) -> Selection {
        self.matching(pattern(rival, spot))
    }

    /// The rivals on the ring of the cross that share their spot with the next piece of their seat.
    #[inline(always)]
    pub(crate) const fn paired_rivals(self) -> Selection {
        /// The first three pieces of each rival.
        const ALL_BUT_LAST: u128 = 0x0080_8080_0080_8080_0080_8080 << 32;
        const LAST_ON_RING: Spot = Spot::at(50);

        let same_as_next = self.matching(self.0 >> 8).0;
        let out_of_yard = self.0 + LOW_BITS;
        let past_ring = self.0 + (LOW_BITS - ONES * LAST_ON_RING.0 as u128);
        Selection(same_as_next & out_of_yard & !past_ring & ALL_BUT_LAST)
    }

    /// Each chosen piece: how many seats after the mover its owner is, and its spot.
    #[inline(always)]
    pub(crate) fn chosen(self, mut selection: Selection) -> impl Iterator<Item = (u8, Spot)> {
        core::iter::from_fn(move || {
            if selection.0 == 0 {
                return None;
            }
            let high_bit = selection.0.trailing_zeros();
            selection.0 &= selection.0 - 1;
            let rival = (high_bit / 32) as u8;
            let spot = Spot((self.0 >> (high_bit - 7)) as u8);
            Some((rival, spot))
        })
    }

    /// With the chosen pieces back in their yards.
    #[inline(always)]
    pub(crate) const fn sent_back(mut self, mut selection: Selection) -> Self {
        while selection.0 != 0 {
            let high_bit = selection.0.trailing_zeros();
            selection.0 &= selection.0 - 1;
            let piece_start = high_bit - 7;
            let army_start = high_bit / 32 * 32;
            let piece = 0xff << piece_start;
            let lower_pieces = (1 << piece_start) - (1 << army_start);
            let unmoved = self.0 & !(lower_pieces | piece);
            // The yard sorts first, so the seat's lower pieces move up into the gap.
            self.0 = unmoved | ((self.0 & lower_pieces) << 8);
        }
        self
    }

    /// With all of one seat's pieces back in its yard.
    pub(crate) const fn withdrawn(self, rival: u8) -> Self {
        Self(self.0 & !(ARMY << (32 * rival)))
    }
}
