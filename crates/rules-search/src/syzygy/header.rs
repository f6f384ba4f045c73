//! Checks that a table is as long as its header says, since the prober reads past the end of a short one.
//!
//! A table has one part, or with pawns one for each of the files a to d, and a WDL table may have each
//! part twice, for either side to move. The header lists the men of each part, and then how it is
//! compressed. The parts' indices, block lengths and blocks follow, and last a checksum.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::Path;
use std::vec::Vec;

use super::OpenSyzygyError;
use super::material::{Kind, Material};

const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
const BLOCK_ALIGNMENT: u64 = 64;
const CHECKSUM_BYTES: u64 = 16;

// The flags of a table, and then those of a part.
const HAS_BOTH_SIDES: u8 = 1;
const IS_MAPPED: u8 = 2;
const HAS_WIDE_MAP: u8 = 16;
const IS_ONE_VALUE: u8 = 128;

pub(super) fn check(path: &Path, material: Material, kind: Kind) -> Result<(), OpenSyzygyError> {
    let measure = || {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let mut header = Header { input: BufReader::new(file), place: 0 };
        io::Result::Ok((length, header.table_length(material, kind)?))
    };
    let path = || path.to_path_buf();
    match measure() {
        Ok((length, expected)) if length < expected => Err(OpenSyzygyError::CutShort(path())),
        Ok((length, _)) if length % BLOCK_ALIGNMENT == CHECKSUM_BYTES => Ok(()),
        Ok(_) => Err(OpenSyzygyError::Damaged(path())),
        Err(error) => Err(match error.kind() {
            ErrorKind::UnexpectedEof => OpenSyzygyError::CutShort(path()),
            ErrorKind::InvalidData => OpenSyzygyError::Damaged(path()),
            _ => OpenSyzygyError::Io { path: path(), error },
        }),
    }
}

struct Header {
    input: BufReader<File>,
    place: u64,
}

#[derive(Default)]
struct Part {
    flags: u8,
    /// The bytes of its index and its block lengths.
    lookup: u64,
    blocks: u64,
}

fn require(is_valid: bool) -> io::Result<()> {
    if is_valid { Ok(()) } else { Err(ErrorKind::InvalidData.into()) }
}

impl Header {
    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.input.read_exact(&mut bytes)?;
        self.place += N as u64;
        Ok(bytes)
    }

    fn skip(&mut self, count: u64) -> io::Result<()> {
        self.place += count;
        self.input.seek_relative(count as i64)
    }

    fn align(&mut self) -> io::Result<()> {
        self.skip(self.place % 2)
    }

    fn table_length(&mut self, material: Material, kind: Kind) -> io::Result<u64> {
        require(self.bytes()? == if kind == Kind::Wdl { WDL_MAGIC } else { DTZ_MAGIC })?;
        let [flags] = self.bytes()?;
        let sides = if kind == Kind::Wdl && flags & HAS_BOTH_SIDES != 0 { 2 } else { 1 };
        let pawns = material.0.map(|side| side[0]);
        let files = if pawns == [0, 0] { 1 } else { 4 };
        for _ in 0..files {
            self.skip(if pawns.contains(&0) { 1 } else { 2 })?;
            self.men(material)?;
        }
        self.align()?;

        let mut parts = Vec::new();
        for part in 0..files * sides {
            parts.push(self.part(positions(material, part / sides))?);
        }
        if kind == Kind::Dtz {
            parts.iter().try_for_each(|part| self.value_maps(part))?;
            self.align()?;
        }
        let blocks_start = self.place + parts.iter().map(|part| part.lookup).sum::<u64>();
        let end = parts
            .iter()
            .fold(blocks_start, |end, part| end.next_multiple_of(BLOCK_ALIGNMENT) + part.blocks);
        Ok(end.next_multiple_of(BLOCK_ALIGNMENT) + CHECKSUM_BYTES)
    }

    /// Each man is half a byte: a bit for its side, and its role from 1 for a pawn.
    fn men(&mut self, material: Material) -> io::Result<()> {
        let mut sides = [[0; 6]; 2];
        for _ in 0..material.men() {
            let [code] = self.bytes()?.map(usize::from);
            require((1..=6).contains(&(code % 8)))?;
            sides[code / 8 % 2][code % 8 - 1] += 1;
        }
        require(sides == material.0 || [sides[1], sides[0]] == material.0)
    }

    fn part(&mut self, positions: u64) -> io::Result<Part> {
        let [flags, block_bits] = self.bytes()?;
        if flags & IS_ONE_VALUE != 0 {
            return Ok(Part { flags, ..Part::default() });
        }
        let [span_bits, spare_blocks] = self.bytes()?;
        let blocks = u64::from(u32::from_le_bytes(self.bytes()?));
        let [longest_code, shortest_code] = self.bytes()?;
        require(block_bits <= 16 && span_bits < 32 && (1..=longest_code).contains(&shortest_code))?;
        self.skip(2 * (u64::from(longest_code - shortest_code) + 1))?;
        let symbols = u64::from(u16::from_le_bytes(self.bytes()?));
        require(symbols < 4096)?;
        self.skip(3 * symbols + symbols % 2)?;
        let lookup =
            6 * positions.div_ceil(1 << span_bits) + 2 * (blocks + u64::from(spare_blocks));
        Ok(Part { flags, lookup, blocks: blocks << block_bits })
    }

    /// Skips the four lists, one for each result that is no draw, which turn a part's values into plies.
    fn value_maps(&mut self, part: &Part) -> io::Result<()> {
        if part.flags & IS_MAPPED == 0 {
            return Ok(());
        }
        for _ in 0..4 {
            let length = if part.flags & HAS_WIDE_MAP == 0 {
                u8::from_le_bytes(self.bytes()?).into()
            } else {
                self.align()?;
                2 * u64::from(u16::from_le_bytes(self.bytes()?))
            };
            self.skip(length)?;
        }
        Ok(())
    }
}

/// How many positions the part for this file of the board numbers.
///
/// Some men lead, and use up the symmetries of the board. Each other group of like men is then placed
/// on the squares that are left.
fn positions(material: Material, file: u64) -> u64 {
    /// The placings of two kings, and of three unlike men, with the board's eight symmetries taken out.
    const TWO_KINGS: u64 = 462;
    const THREE_MEN: u64 = 31_332;

    let pieces = material.0.iter().flat_map(|side| &side[1..]).map(|&count| u64::from(count));
    let mut groups: Vec<u64> = pieces.filter(|&count| count > 0).collect();
    groups.sort_unstable();
    let mut pawns = material.0.map(|side| u64::from(side[0]));
    pawns.sort_unstable_by_key(|&count| (count == 0, count));
    let (mut count, mut free, rest) = match pawns {
        [0, _] if groups[2] == 1 => (THREE_MEN, 61, &groups[3..]),
        [0, _] => (TWO_KINGS, 62, &groups[2..]),
        [leading, others] => {
            // The first pawn is nearest to the edge and then to its own side, and the others come after.
            let placings = (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, leading - 1));
            let count = placings.sum::<u64>() * choose(48 - leading, others);
            (count, 64 - leading - others, &groups[..])
        }
    };
    for &group in rest {
        count *= choose(free, group);
        free -= group;
    }
    count
}

fn choose(n: u64, k: u64) -> u64 {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}
