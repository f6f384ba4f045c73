//! The hasher behind the provided [`GameState::key`](crate::GameState::key).

use core::hash::{Hash, Hasher};

/// Hashes integers by value, so neither byte order nor pointer width shows in the result.
struct KeyHasher(u64);

/// Scrambles a word, for building a position's [`key`](crate::GameState::key).
///
/// It is the finalizer of SplitMix64: a bijection under which every input bit reaches every output
/// bit. Stored keys depend on it, so it never changes.
///
/// ```
/// use rules_core::support::mix;
///
/// let key = |board: u64, turn: u64| mix(mix(board) ^ turn);
/// assert_ne!(key(7, 0), key(7, 1));
/// assert_eq!(mix(1), 0x5692_161d_100b_05e5);
/// ```
#[inline]
pub const fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

pub(crate) fn of(value: &impl Hash) -> u64 {
    let mut hasher = KeyHasher(0);
    value.hash(&mut hasher);
    hasher.finish()
}

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u16(&mut self, value: u16) {
        self.write_u64(value.into());
    }

    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = mix(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ value);
    }

    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    fn write_isize(&mut self, value: isize) {
        self.write_u64(value as i64 as u64);
    }
}
