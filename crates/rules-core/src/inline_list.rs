//! The traits of a list that the game crates keep inline.

/// Lets `$list`, a tuple struct around an `ArrayVec`, be used as a slice and iterated by value
/// through a new type `$iter`, so that `arrayvec` stays out of the public API.
///
/// It is for the crates of this family, and is no part of the stable API.
#[doc(hidden)]
#[macro_export]
macro_rules! __inline_list {
    ($list:ident, [$item:ty; $capacity:expr], $iter:ident) => {
        impl ::core::ops::Deref for $list {
            type Target = [$item];

            #[inline]
            fn deref(&self) -> &[$item] {
                &self.0
            }
        }

        impl ::core::ops::DerefMut for $list {
            #[inline]
            fn deref_mut(&mut self) -> &mut [$item] {
                &mut self.0
            }
        }

        impl<'a> IntoIterator for &'a $list {
            type Item = &'a $item;
            type IntoIter = ::core::slice::Iter<'a, $item>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }

        impl IntoIterator for $list {
            type Item = $item;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                $iter(self.0.into_iter())
            }
        }

        #[doc = concat!("The items of a [`", stringify!($list), "`], by value.")]
        #[derive(Clone, Debug)]
        pub struct $iter(::arrayvec::IntoIter<$item, { $capacity }>);

        impl Iterator for $iter {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl ExactSizeIterator for $iter {}
    };
}
