//! Which kernel runs: chosen at run time on x86-64, and by the target elsewhere.

pub(super) use chosen::Choice;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod chosen {
    use rules_core::support::Cpu;

    use crate::generate::kernel::Job;
    use crate::generate::x86;

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Choice(Cpu);

    impl Choice {
        #[inline(always)]
        pub(crate) fn best() -> Self {
            Self(Cpu::best())
        }

        /// Every kernel that can run here, the portable one first.
        #[cfg(any(test, fuzzing))]
        pub(crate) fn all() -> impl Iterator<Item = Self> {
            Cpu::all().map(Self)
        }

        #[inline(always)]
        pub(in crate::generate) fn run<J: Job>(self, job: J) -> J::Output {
            x86::run(self.0, job)
        }
    }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
mod chosen {
    use crate::generate::kernel::{Job, Kernel};

    #[derive(Clone, Copy, Debug)]
    pub(crate) enum Choice {
        Portable,
        #[cfg(any(
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128")
        ))]
        Paired,
    }

    /// Every kernel that can run here, from the portable one to the best.
    const ALL: &[Choice] = &[
        Choice::Portable,
        #[cfg(any(
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128")
        ))]
        Choice::Paired,
    ];

    impl Choice {
        #[inline(always)]
        pub(crate) const fn best() -> Self {
            ALL[ALL.len() - 1]
        }

        #[cfg(any(test, fuzzing))]
        pub(crate) fn all() -> impl Iterator<Item = Self> {
            ALL.iter().copied()
        }

        #[inline(always)]
        pub(in crate::generate) fn run<J: Job>(self, job: J) -> J::Output {
            match self {
                Self::Portable => crate::generate::portable::Portable.enter(job),
                #[cfg(any(
                    all(target_arch = "aarch64", target_feature = "neon"),
                    all(target_arch = "wasm32", target_feature = "simd128")
                ))]
                Self::Paired => crate::generate::paired::Paired.enter(job),
            }
        }
    }
}
