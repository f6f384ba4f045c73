//! What one slider attacks, by looking it up.
//!
//! A multiplication gathers the men that could block it into an index. For a bishop that is a magic
//! bitboard. A rook's would take 800 kB, so its file and its rank are looked up apart, as in
//! kindergarten bitboards. On wasm the attacks are worked out, which keeps the download small.

use crate::Square;
use crate::tables::{BACK_RANKS, FALLING, FILE, FILE_A, FILE_H, RANK, RISING, SQUARES, slide};

#[inline(always)]
pub(crate) const fn slide_straight(from: Square, occupied: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        return slide(from, FILE, occupied) | slide(from, RANK, occupied);
    }
    let file = &FILES[from.index()];
    file.attacks[file.index(occupied)] | slide(from, RANK, occupied)
}

#[inline(always)]
pub(crate) const fn slide_diagonal(from: Square, occupied: u64) -> u64 {
    if cfg!(target_family = "wasm") {
        return work_out_diagonal(from, occupied);
    }
    DIAGONAL_ATTACKS[BISHOPS[from.index()].index(occupied) % DIAGONAL_ATTACKS.len()]
}

#[inline(always)]
const fn work_out_diagonal(from: Square, occupied: u64) -> u64 {
    slide(from, RISING, occupied) | slide(from, FALLING, occupied)
}

/// The subset of `set` that follows `subset`, or 0 after the last: the carry-rippler.
const fn next_subset(subset: u64, set: u64) -> u64 {
    subset.wrapping_sub(set) & set
}

#[derive(Clone, Copy)]
struct FileAttacks {
    /// A man on the edge blocks nothing, so those squares are left out.
    blockers: u64,
    gatherer: u64,
    attacks: [u64; 64],
}

impl FileAttacks {
    #[inline(always)]
    const fn index(&self, occupied: u64) -> usize {
        ((occupied & self.blockers).wrapping_mul(self.gatherer) >> 58) as usize
    }
}

static FILES: [FileAttacks; 64] = {
    const INNER_A_FILE_TO_TOP: u64 = 0x0204_0810_2040_8100;
    let mut table = [FileAttacks { blockers: 0, gatherer: 0, attacks: [0; 64] }; 64];
    let mut square = 0;
    while square < 64 {
        let file = &mut table[square];
        file.blockers = SQUARES[square].lines[FILE] & !BACK_RANKS;
        file.gatherer = INNER_A_FILE_TO_TOP >> (square % 8);
        let mut men = 0;
        loop {
            file.attacks[file.index(men)] = slide(Square::wrapping(square), FILE, men);
            men = next_subset(men, file.blockers);
            if men == 0 {
                break;
            }
        }
        square += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Magic {
    blockers: u64,
    multiplier: u64,
    shift: u32,
    first: u32,
}

impl Magic {
    #[inline(always)]
    const fn index(&self, occupied: u64) -> usize {
        let hash = (occupied & self.blockers).wrapping_mul(self.multiplier) >> self.shift;
        self.first as usize + hash as usize
    }
}

static BISHOPS: [Magic; 64] = {
    let mut table = [Magic { blockers: 0, multiplier: 0, shift: 0, first: 0 }; 64];
    let mut first = 0;
    let mut square = 0;
    while square < 64 {
        let lines = SQUARES[square].lines[RISING] | SQUARES[square].lines[FALLING];
        let blockers = lines & !(BACK_RANKS | FILE_A | FILE_H);
        let shift = 64 - blockers.count_ones();
        table[square] = Magic { blockers, multiplier: MULTIPLIERS[square], shift, first };
        first += 1 << blockers.count_ones();
        square += 1;
    }
    table
};

/// 5,248 entries are used. With a power of two, a mask takes the place of a bounds check.
static DIAGONAL_ATTACKS: [u64; 8192] = {
    let mut table = [0; 8192];
    let mut square = 0;
    while square < 64 {
        let magic = &BISHOPS[square];
        let mut men = 0;
        loop {
            table[magic.index(men)] = work_out_diagonal(Square::wrapping(square), men);
            men = next_subset(men, magic.blockers);
            if men == 0 {
                break;
            }
        }
        square += 1;
    }
    table
};

/// Found by trying sparse random numbers until no two sets of blockers with different attacks collide.
#[rustfmt::skip]
const MULTIPLIERS: [u64; 64] = [
    0x2902_0204_0404_1140, 0x0498_1081_0041_0800, 0x0428_00a4_188a_20c0, 0x8804_0404_8000_0081,
    0x0021_1140_1613_4000, 0x020c_9010_0806_200b, 0x0021_0288_2440_9821, 0x4000_1548_0404_2040,
    0x4000_0802_3004_0100, 0x0001_8806_0862_04a0, 0x0000_1808_0500_2202, 0x0008_2820_8020_0008,
    0x4084_0202_1028_0000, 0x8210_0201_04e0_0200, 0x1a00_0108_4210_2400, 0x0380_0101_c610_9401,
    0x0068_1022_0830_0880, 0x4020_0010_2a82_8102, 0x4410_84a8_0084_0208, 0x0108_0008_8200_4040,
    0x8041_0250_9040_0520, 0x0c8a_0221_0108_8200, 0x0154_0002_6104_3020, 0x1001_2002_0605_0400,
    0x0020_0802_0448_0810, 0x2004_2000_1041_0100, 0x0c18_0800_0420_2020, 0x0008_0801_0020_2020,
    0x0001_0100_1410_4012, 0x0099_0202_6100_4134, 0x0002_0084_004c_3000, 0x0868_8200_0080_5420,
    0x038a_2050_0260_1200, 0x0038_9004_0211_0401, 0x8002_0101_2010_0840, 0x0001_4048_00aa_8200,
    0x0501_1104_0002_0020, 0x4062_0812_0000_c041, 0x0301_0404_8604_2214, 0x20a4_0060_8600_4404,
    0x1082_108a_1800_2100, 0x2046_0802_0200_1843, 0x2083_0088_8240_1000, 0x0040_0260_1110_4800,
    0x2006_4801_0400_0040, 0x4008_1000_a200_00a1, 0xd808_0881_8081_2c10, 0x0808_00a1_0040_ea00,
    0x2405_1309_2020_0380, 0x0882_110b_180a_0802, 0x8020_0142_2804_2000, 0x0000_0004_2088_2000,
    0x0005_0040_0286_0006, 0x2000_8802_0802_1004, 0x1042_1a08_0a01_8000, 0x0008_0811_0408_6000,
    0x2500_8400_80c4_2004, 0x0080_2041_0801_b002, 0x0050_4000_4404_1120, 0x0000_0000_8084_0408,
    0x1004_4808_1112_0200, 0x0018_7060_1410_0089, 0x4200_4810_0408_0040, 0xc018_0210_1141_0900,
];

#[test]
fn attacks_that_are_looked_up_are_those_that_are_worked_out() {
    for from in Square::all() {
        let [file, _, rising, falling] = SQUARES[from.index()].lines;
        for lines in [file, rising | falling] {
            let mut men = lines;
            while men != 0 {
                men = (men - 1) & lines;
                let occupied = men | !lines;
                let straight = slide(from, FILE, occupied) | slide(from, RANK, occupied);
                assert_eq!(slide_straight(from, occupied), straight);
                assert_eq!(slide_diagonal(from, occupied), work_out_diagonal(from, occupied));
            }
        }
    }
}
