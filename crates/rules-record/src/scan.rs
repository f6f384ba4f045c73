//! Testing many bytes at once, with one bit of a mask for each byte.
//!
//! The tests are plain closures, which the compiler vectorizes as long as they have no branches.
//! Unlike `memchr`, these searches cost no call, and so win when the byte is near.

/// The bytes that one vector register holds on every processor that has them.
pub(crate) const LANES: usize = 16;

/// The mask of the indices below `N` that pass `test`. `N` is 16, 32 or 64.
#[inline(always)]
pub(crate) fn mask<const N: usize>(test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0_u8; N];
    for (index, flag) in flags.iter_mut().enumerate() {
        *flag = if test(index) { 0xff } else { 0 };
    }
    let mut mask = 0;
    for (number, lanes) in flags.as_chunks().0.iter().enumerate() {
        mask |= u64::from(top_bits(lanes)) << (LANES * number);
    }
    mask
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
#[inline(always)]
fn top_bits(bytes: &[u8; LANES]) -> u32 {
    use core::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};

    // SAFETY: the build has SSE2, and the load reads these 16 bytes at any alignment.
    unsafe { _mm_movemask_epi8(_mm_loadu_si128(bytes.as_ptr().cast())) }.cast_unsigned()
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use portable_top_bits as top_bits;

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn portable_top_bits(bytes: &[u8; LANES]) -> u32 {
    const TOP_BITS: u64 = 0x8080_8080_8080_8080;
    /// Multiplying by this moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;

    let both = u128::from_le_bytes(*bytes);
    let gathered = |half: u64| ((half & TOP_BITS).wrapping_mul(GATHER) >> 56) as u32;
    gathered(both as u64) | (gathered((both >> 64) as u64) << 8)
}

/// The first index at which the byte and the one `AHEAD` of it pass `test`.
#[inline(always)]
fn position<const AHEAD: usize>(text: &[u8], test: impl Fn(u8, u8) -> bool) -> Option<usize> {
    let later = text.get(AHEAD..)?;
    let Some(last_start) = later.len().checked_sub(LANES) else {
        return text.iter().zip(later).position(|(&byte, &other)| test(byte, other));
    };
    let mut start = 0;
    loop {
        let block: &[u8; LANES] = text[start..].first_chunk()?;
        let others: &[u8; LANES] = later[start..].first_chunk()?;
        match mask::<LANES>(|index| test(block[index], others[index])) {
            0 if start == last_start => return None,
            // The last block overlaps the one before it.
            0 => start = last_start.min(start + LANES),
            found => return Some(start + found.trailing_zeros() as usize),
        }
    }
}

/// The index of the first byte that is one of `wanted`.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    position::<0>(text, |byte, _| wanted.iter().fold(false, |found, &one| found | (byte == one)))
}

/// The index of the first place where these two bytes follow one another.
#[inline(always)]
pub(crate) fn find_pair(text: &[u8], pair: [u8; 2]) -> Option<usize> {
    position::<1>(text, |byte, next| (byte == pair[0]) & (next == pair[1]))
}

/// As `is_ascii_alphanumeric`, but without a branch.
#[cfg(feature = "std")]
#[inline(always)]
pub(crate) const fn is_letter_or_digit(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10)
}

#[test]
fn every_kernel_gives_the_same_masks() {
    for expected in 0..=u32::from(u16::MAX) {
        let bytes = core::array::from_fn(|lane| (((expected >> lane) as u8) << 7) | 0x55);
        assert_eq!([top_bits(&bytes), portable_top_bits(&bytes)], [expected; 2]);
    }
}
