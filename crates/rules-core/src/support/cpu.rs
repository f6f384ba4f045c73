//! Finding out which instructions this processor has, and running code with them.
#![allow(unsafe_code)]

/// A set of instructions that a speed kernel may be written for. Each x86-64 set includes those
/// before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Instructions {
    /// Only what the program was compiled for.
    Portable = 1,
    /// As [`Avx2`](Self::Avx2), on an AMD processor before Zen 3, where `pext` takes a hundred
    /// times longer.
    Avx2SlowPext = 2,
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2 = 3,
    /// Also AVX-512 F, BW, VL, VBMI, VBMI2, BITALG and VPOPCNTDQ.
    Avx512 = 4,
}

/// Proof that this processor can run a set of [`Instructions`]. No other can be built, so `unsafe`
/// code may rely on it.
///
/// With the `std` feature the processor is asked, once. Without it, the answer follows the target
/// features of the build.
///
/// ```
/// use rules_core::support::{Cpu, Instructions};
///
/// // A test of kernels tries each set that this processor has.
/// let sets: Vec<Instructions> = Cpu::all().map(Cpu::instructions).collect();
/// assert_eq!(sets[0], Instructions::Portable);
/// assert_eq!(sets.last(), Some(&Cpu::best().instructions()));
/// assert_eq!(Cpu::best().has_avx2(), sets.len() > 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(Instructions);

impl Cpu {
    /// The best set that this processor has.
    #[inline(always)]
    pub fn best() -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        return Self(x86::best());
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        return Self(Instructions::Portable);
    }

    /// Every set that this processor has, from the portable one to the best.
    pub fn all() -> impl Iterator<Item = Self> {
        use Instructions::{Avx2, Avx2SlowPext, Avx512, Portable};

        let best = Self::best().0;
        [Portable, Avx2SlowPext, Avx2, Avx512].into_iter().filter(move |&set| set <= best).map(Self)
    }

    /// Which set this is.
    #[inline(always)]
    pub const fn instructions(self) -> Instructions {
        self.0
    }

    /// Whether the set includes AVX2, BMI1, BMI2, LZCNT and POPCNT.
    #[inline(always)]
    pub const fn has_avx2(self) -> bool {
        matches!(self.0, Instructions::Avx2SlowPext | Instructions::Avx2 | Instructions::Avx512)
    }

    /// Calls `work`, of which one copy is compiled for each set of instructions. Only what is inlined
    /// into it gains from them, so mark it, and what it calls, `#[inline(always)]`. It is given this
    /// `Cpu` as a constant.
    ///
    /// ```
    /// use rules_core::support::Cpu;
    ///
    /// let sets = [0b1011_u64; 100];
    /// let count = |cpu: Cpu| {
    ///     cpu.run(
    ///         #[inline(always)]
    ///         |_| sets.iter().map(|set| set.count_ones()).sum::<u32>(),
    ///     )
    /// };
    /// assert!(Cpu::all().all(|cpu| count(cpu) == 300));
    /// ```
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            // SAFETY: `self` proves that the processor has every feature that the function enables.
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Instructions::Avx512 => unsafe { with_avx512(work) },
            // SAFETY: the same.
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Instructions::Avx2 | Instructions::Avx2SlowPext => unsafe { with_avx2(work) },
            _ => portably(work),
        }
    }
}

#[inline(never)]
fn portably<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Instructions::Portable))
}

/// It cannot tell `work` whether `pext` is fast, so it says not.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Instructions::Avx2SlowPext))
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,avx512vbmi2")]
#[target_feature(enable = "avx512bitalg,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce(Cpu) -> T) -> T {
    work(Cpu(Instructions::Avx512))
}

/// Bare-metal x86-64 has no SSE2, and so no vector registers.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    use super::Instructions;

    macro_rules! has {
        ($($feature:tt),*) => {{
            #[cfg(feature = "std")]
            let present = $(std::is_x86_feature_detected!($feature))&&*;
            #[cfg(not(feature = "std"))]
            let present = cfg!(all($(target_feature = $feature),*));
            present
        }};
    }

    #[inline]
    fn detect() -> Instructions {
        // Only AMD has SSE4a, and Zen 3 brought VAES together with the fast `pext`.
        let is_amd = has!("sse4a");
        let is_zen_3_or_later = has!("vaes");
        if !has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt") {
            Instructions::Portable
        } else if has!("avx512f", "avx512bw", "avx512vl", "avx512vbmi", "avx512vbmi2")
            && has!("avx512bitalg", "avx512vpopcntdq")
        {
            Instructions::Avx512
        } else if is_amd && !is_zen_3_or_later {
            Instructions::Avx2SlowPext
        } else {
            Instructions::Avx2
        }
    }

    #[cfg(not(feature = "std"))]
    #[inline(always)]
    pub(super) fn best() -> Instructions {
        detect()
    }

    #[cfg(feature = "std")]
    #[inline(always)]
    pub(super) fn best() -> Instructions {
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

        /// The number of the best set, or 0 before the first call.
        static KNOWN: AtomicU8 = AtomicU8::new(0);

        #[cold]
        fn find_out() -> Instructions {
            let best = detect();
            KNOWN.store(best as u8, Relaxed);
            best
        }

        match KNOWN.load(Relaxed) {
            1 => Instructions::Portable,
            2 => Instructions::Avx2SlowPext,
            3 => Instructions::Avx2,
            4 => Instructions::Avx512,
            _ => find_out(),
        }
    }
}
