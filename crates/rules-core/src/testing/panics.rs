//! Turning a panic of the code under test into a report that names the position.

use alloc::string::String;

/// For the games of this family: the result of `work`.
///
/// # Errors
///
/// The message of its panic.
#[cfg(feature = "std")]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    // Nothing that `work` has left half done is used again: the test ends with the report.
    std::panic::catch_unwind(core::panic::AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message").into()
    })
}

/// Without `std`, a panic cannot be caught.
///
/// # Errors
///
/// Never.
#[cfg(not(feature = "std"))]
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    Ok(work())
}
