//! Sixteen bytes in an array, for any processor.

#[derive(Clone, Copy)]
pub(crate) struct Lanes([u8; super::LANES]);

impl Lanes {
    #[inline(always)]
    pub(crate) const fn new(bytes: &[u8; super::LANES]) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    pub(crate) fn top_bits(self) -> u32 {
        const TOP_BITS: u64 = 0x8080_8080_8080_8080;
        /// Multiplying by this moves the top bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;

        let both = u128::from_le_bytes(self.0);
        let gathered = |half: u64| ((half & TOP_BITS).wrapping_mul(GATHER) >> 56) as u32;
        gathered(both as u64) | (gathered((both >> 64) as u64) << 8)
    }

    #[inline(always)]
    fn passing(mut self, test: impl Fn(u8) -> bool) -> u32 {
        for byte in &mut self.0 {
            *byte = if test(*byte) { 0xff } else { 0 };
        }
        self.top_bits()
    }

    #[inline(always)]
    pub(crate) fn any_of<const N: usize>(self, wanted: [u8; N]) -> u32 {
        self.passing(|byte| wanted.iter().fold(false, |found, &one| found | (byte == one)))
    }

    #[inline(always)]
    pub(crate) fn within(self, first: u8, last: u8) -> u32 {
        self.passing(|byte| byte.wrapping_sub(first) <= last - first)
    }
}
