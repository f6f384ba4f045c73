//! A hint that makes a large table quicker to reach. It changes no value, and does nothing on
//! processors that lack it.
#![allow(unsafe_code)]

/// Starts loading the cache lines of a `T` at `address`, and does not wait for them.
#[inline(always)]
pub(super) fn prefetch<T>(address: usize) {
    const LINE: usize = 64;

    let last_byte = address + size_of::<T>().saturating_sub(1);
    for line in address / LINE..=last_byte / LINE {
        prefetch_line(core::ptr::without_provenance(line * LINE));
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline(always)]
fn prefetch_line(line: *const i8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    // SAFETY: the target has SSE, and a prefetch neither reads nor faults, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(line) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}
