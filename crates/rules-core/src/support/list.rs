//! The traits of a move list, written once.

/// Makes a list out of a tuple struct around an `ArrayVec`: it can be used as a slice, and iterated
/// by value through a new type.
///
/// That keeps `arrayvec` out of the game's public API. The calling crate must depend on it.
///
/// ```
/// #[derive(Clone, Default)]
/// pub struct Takes(arrayvec::ArrayVec<u8, 3>);
///
/// rules_core::support::inline_list!(Takes, [u8; 3], IntoTakes);
///
/// let takes = Takes([1, 2, 3].into());
/// assert_eq!(takes[0], 1);
/// assert_eq!(takes.into_iter().sum::<u8>(), 6);
/// ```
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

/// Gives `PartialEq`, `Eq`, `Debug` and iteration to a list that dereferences to a slice, however it
/// keeps its items.
///
/// A third argument names a new type that iterates by value. Without it, only `&List` iterates.
///
/// ```
/// #[derive(Clone)]
/// pub struct Takes {
///     buffer: [u8; 8],
///     len: usize,
/// }
///
/// impl std::ops::Deref for Takes {
///     type Target = [u8];
///
///     fn deref(&self) -> &[u8] {
///         &self.buffer[..self.len]
///     }
/// }
///
/// rules_core::support::move_list!(Takes, u8, IntoTakes);
///
/// let takes = Takes { buffer: [7; 8], len: 2 };
/// assert_eq!(format!("{takes:?}"), "[7, 7]");
/// assert_eq!(takes.into_iter().len(), 2);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __move_list {
    ($list:ident, $item:ty) => {
        impl PartialEq for $list {
            fn eq(&self, other: &Self) -> bool {
                **self == **other
            }
        }

        impl Eq for $list {}

        impl ::core::fmt::Debug for $list {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_list().entries(self).finish()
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
    };
    ($list:ident, $item:ty, $iter:ident) => {
        $crate::__move_list!($list, $item);

        impl IntoIterator for $list {
            type Item = $item;
            type IntoIter = $iter;

            #[inline]
            fn into_iter(self) -> $iter {
                $iter { list: self, next: 0 }
            }
        }

        #[doc = concat!("The items of a [`", stringify!($list), "`], by value.")]
        #[derive(Clone, Debug)]
        pub struct $iter {
            list: $list,
            next: usize,
        }

        impl Iterator for $iter {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let item = *self.list.get(self.next)?;
                self.next += 1;
                Some(item)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let left = self.list.len() - self.next;
                (left, Some(left))
            }
        }

        impl ExactSizeIterator for $iter {}
    };
}
