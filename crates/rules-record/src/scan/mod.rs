//! Testing many bytes at once, with one bit of a mask for each byte.
//!
//! Unlike `memchr`, these searches cost no call, and so win when the byte is near.

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[cfg_attr(not(feature = "std"), allow(dead_code))]
mod portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[cfg_attr(not(feature = "std"), allow(dead_code))]
#[allow(unsafe_code)]
mod sse2;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(crate) use self::portable::Lanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) use self::sse2::Lanes;

/// The bytes that one vector register holds on every processor that has them.
pub(crate) const LANES: usize = 16;

/// The first of `count` indices that is in the mask of its block. `mask_at` gives the mask of the
/// block that starts at an index, and `count` is at least one block.
#[inline(always)]
fn first_in_blocks(count: usize, mask_at: impl Fn(usize) -> Option<u32>) -> Option<usize> {
    let last_start = count - LANES;
    let mut start = 0;
    loop {
        let mask = mask_at(start)?;
        if mask != 0 {
            return Some(start + mask.trailing_zeros() as usize);
        }
        if start == last_start {
            return None;
        }
        start = last_start.min(start + LANES);
    }
}

/// The index of the first byte that is one of `wanted`.
#[inline(always)]
pub(crate) fn find<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    if text.len() < LANES {
        return text.iter().position(|byte| wanted.contains(byte));
    }
    first_in_blocks(text.len(), |start| {
        Some(Lanes::new(text[start..].first_chunk()?).any_of(wanted))
    })
}

/// The index of the first place where these two bytes follow one another.
#[inline(always)]
pub(crate) fn find_pair(text: &[u8], pair: [u8; 2]) -> Option<usize> {
    if text.len() <= LANES {
        return text.windows(2).position(|window| window == pair);
    }
    first_in_blocks(text.len() - 1, |start| {
        let both: &[u8; LANES + 1] = text[start..].first_chunk()?;
        let firsts = Lanes::new(both.first_chunk()?).any_of([pair[0]]);
        let seconds = Lanes::new(both.last_chunk()?).any_of([pair[1]]);
        Some(firsts & seconds)
    })
}

#[cfg(feature = "std")]
impl Lanes {
    #[inline(always)]
    pub(crate) fn letters_and_digits(self) -> u32 {
        self.within(b'a', b'z') | self.within(b'A', b'Z') | self.within(b'0', b'9')
    }
}

/// The mask of the first 64 indices that pass `test`, which the compiler vectorizes if it has no
/// branches.
#[cfg(feature = "std")]
#[inline(always)]
pub(crate) fn mask_of_64(test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0_u8; 64];
    for (index, flag) in flags.iter_mut().enumerate() {
        *flag = if test(index) { 0xff } else { 0 };
    }
    let mut mask = 0;
    for (number, lanes) in flags.as_chunks().0.iter().enumerate() {
        mask |= u64::from(Lanes::new(lanes).top_bits()) << (LANES * number);
    }
    mask
}

/// Runs `work` compiled for the instructions of `cpu`, as far as it is inlined.
#[cfg(feature = "std")]
#[cfg_attr(not(all(target_arch = "x86_64", target_feature = "sse2")), allow(unused_variables))]
#[allow(unsafe_code)]
#[inline(always)]
pub(crate) fn run_on<T>(cpu: rules_core::support::Cpu, work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if cpu.has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `cpu` proves that the processor has these instructions.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[test]
fn every_kernel_gives_the_same_masks() {
    for start in 0..=u8::MAX {
        let bytes = core::array::from_fn(|lane| start.wrapping_add(7 * lane as u8));
        let expected = |test: fn(u8) -> bool| {
            (0..LANES).filter(|&lane| test(bytes[lane])).fold(0, |mask, lane| mask | (1 << lane))
        };
        let expected = [
            expected(|byte| byte >= 0x80),
            expected(|byte| byte == b'{' || byte == b'}'),
            expected(|byte| byte.is_ascii_lowercase()),
        ];
        let best = Lanes::new(&bytes);
        let twin = portable::Lanes::new(&bytes);
        assert_eq!([best.top_bits(), best.any_of(*b"{}"), best.within(b'a', b'z')], expected);
        assert_eq!([twin.top_bits(), twin.any_of(*b"{}"), twin.within(b'a', b'z')], expected);
    }
}
