//! `Arbitrary` for a game's position, which only the game's own crate may implement.
//!
//! Each half is empty unless this crate has its feature, so the caller needs no `cfg`.

/// Implements `Arbitrary` of `proptest` and of `arbitrary` for a position that implements
/// [`Sample`](crate::testing::Sample), as far as those features are on.
///
/// The games of this family end their samplers with `arbitrary_position!(Position);`.
///
/// ```
/// # #[cfg(feature = "proptest")] {
/// use chess_rules::prelude::*;
/// use proptest::prelude::*;
///
/// proptest!(|(position: Position)| prop_assert!(position.count_moves() <= 423));
/// # }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __arbitrary_position {
    ($position:ty) => {
        $crate::__proptest_position!($position);
        $crate::__fuzzed_position!($position);
    };
}

#[cfg(feature = "proptest")]
#[doc(hidden)]
#[macro_export]
macro_rules! __proptest_position {
    ($position:ty) => {
        const _: () = {
            use $crate::testing::__proptest::arbitrary::Arbitrary;
            use $crate::testing::__proptest::strategy::{BoxedStrategy, Strategy};
            use $crate::testing::{Sampler, strategies};

            impl Arbitrary for $position {
                type Parameters = ();
                type Strategy = BoxedStrategy<Self>;

                fn arbitrary_with((): ()) -> Self::Strategy {
                    strategies::positions(Sampler::new()).boxed()
                }
            }
        };
    };
}

#[cfg(not(feature = "proptest"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __proptest_position {
    ($position:ty) => {};
}

#[cfg(feature = "arbitrary")]
#[doc(hidden)]
#[macro_export]
macro_rules! __fuzzed_position {
    ($position:ty) => {
        const _: () = {
            use $crate::testing::__arbitrary::{Arbitrary, Result, Unstructured};
            use $crate::testing::Line;

            impl<'a> Arbitrary<'a> for $position {
                fn arbitrary(input: &mut Unstructured<'a>) -> Result<Self> {
                    Ok(Clone::clone(Line::<Self>::arbitrary(input)?.position()))
                }

                fn arbitrary_take_rest(input: Unstructured<'a>) -> Result<Self> {
                    Ok(Clone::clone(Line::<Self>::arbitrary_take_rest(input)?.position()))
                }
            }
        };
    };
}

#[cfg(not(feature = "arbitrary"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __fuzzed_position {
    ($position:ty) => {};
}
