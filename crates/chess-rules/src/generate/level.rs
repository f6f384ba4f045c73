//! Finding out which vector kernel an x86-64 CPU can run.

const PORTABLE: u8 = 1;
/// AMD CPUs before Zen 3 have `pext`, but take a hundred times longer over it.
pub(super) const AVX2_SLOW_PEXT: u8 = 2;
pub(super) const AVX2: u8 = 3;
pub(super) const AVX512: u8 = 4;

/// A level whose features this CPU has. The `unsafe` kernels rely on that, so the field is private.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level(u8);

macro_rules! has {
    ($($feature:tt),*) => {{
        #[cfg(feature = "std")]
        let present = $(std::is_x86_feature_detected!($feature))&&*;
        #[cfg(not(feature = "std"))]
        let present = cfg!(all($(target_feature = $feature),*));
        present
    }};
}

impl Level {
    #[inline(always)]
    pub(super) fn number(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(super) fn best() -> Self {
        #[cfg(feature = "std")]
        {
            use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

            static KNOWN: AtomicU8 = AtomicU8::new(0);

            #[cold]
            fn find_out() -> u8 {
                let level = Level::detect().0;
                KNOWN.store(level, Relaxed);
                level
            }

            match KNOWN.load(Relaxed) {
                0 => Self(find_out()),
                known => Self(known),
            }
        }
        #[cfg(not(feature = "std"))]
        Self::detect()
    }

    /// The best level and every one below it.
    #[cfg(any(test, fuzzing))]
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (PORTABLE..=Self::best().0).map(Self)
    }

    #[inline]
    fn detect() -> Self {
        Self(if !has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
            PORTABLE
        } else if has!("avx512f", "avx512bw", "avx512vl", "avx512vbmi2", "avx512vpopcntdq") {
            AVX512
        } else if has!("sse4a") && !has!("vaes") {
            // Only AMD has SSE4a, and Zen 3 brought VAES together with the fast `pext`.
            AVX2_SLOW_PEXT
        } else {
            AVX2
        })
    }
}
