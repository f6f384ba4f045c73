//! Hints that make a large table quicker to reach. They change no value, and do nothing on systems
//! that lack them.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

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

/// Asks for transparent huge pages. With small ones, nearly every look-up misses the TLB.
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
pub(super) fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    use core::ffi::{c_int, c_void};

    const HUGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let start = memory.as_mut_ptr().cast::<c_void>();
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, and this advice leaves its contents as they are.
        unsafe { madvise(start.wrapping_byte_add(skipped), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64"),
    not(miri)
)))]
pub(super) fn prefer_huge_pages<T>(_: &mut [MaybeUninit<T>]) {}
