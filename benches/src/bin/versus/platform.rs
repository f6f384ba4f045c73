//! The arguments, the output and the measure of cost, which differ with where `versus` runs.

pub(crate) use imp::{arguments, cost_so_far, counts_instructions, print};

#[cfg(not(target_family = "wasm"))]
mod imp {
    use std::sync::LazyLock;
    use std::time::Instant;

    /// Under qemu, the file to which the plugin `count_instructions` writes.
    static COUNT_FILE: LazyLock<Option<String>> =
        LazyLock::new(|| std::env::var("INSTRUCTION_COUNT_FILE").ok());

    pub(crate) fn arguments() -> Vec<String> {
        std::env::args().collect()
    }

    pub(crate) fn print(line: &str) {
        println!("{line}");
    }

    pub(crate) fn counts_instructions() -> bool {
        COUNT_FILE.is_some()
    }

    /// In nanoseconds or in instructions.
    pub(crate) fn cost_so_far() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let Some(file) = &*COUNT_FILE else { return START.elapsed().as_nanos() as f64 };
        // The plugin writes the count at each system call, so opening the file brings it up to date.
        let count = std::fs::read_to_string(file).expect("the plugin has written the count");
        count.trim().parse().expect("the count is a number")
    }
}

/// `wasm32-unknown-unknown` has no system to ask, so `run-wasm.mjs` provides these.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
mod imp {
    // SAFETY: the host's functions take and give only numbers, and never touch the memory.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn nanoseconds() -> f64;
        /// The next byte of the arguments, which end in line feeds, or 0 after the last.
        safe fn read_byte() -> u8;
        safe fn write_byte(byte: u8);
    }

    pub(crate) fn arguments() -> Vec<String> {
        let bytes = std::iter::repeat_with(|| read_byte()).take_while(|&byte| byte != 0);
        String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).lines().map(String::from).collect()
    }

    pub(crate) fn print(line: &str) {
        for byte in line.bytes().chain([b'\n']) {
            write_byte(byte);
        }
    }

    pub(crate) fn counts_instructions() -> bool {
        false
    }

    pub(crate) fn cost_so_far() -> f64 {
        nanoseconds()
    }
}
