//! Dropping what only the message of a panic needs. In a browser, nobody is shown that message.

use wasm_encoder::Instruction::{Call, Unreachable};

use super::function::{Code, last_straight_run};

/// A `core::panic::Location` is the address and the length of a file's name, a line and a column.
const LOCATION_BYTES: usize = 16;
const WORD_BYTES: usize = 4;

/// Drops each call that never returns, with the code that prepares it. The trap after it stays.
pub(super) fn stop_at_once(code: &mut Code<'_>) {
    for instruction in std::mem::take(code) {
        if matches!((code.last(), &instruction), (Some(Call(_)), Unreachable)) {
            code.truncate(last_straight_run(code));
        }
        code.push(instruction);
    }
}

/// Writes zeros over each `Location` in the data that begins at the address `base`, and over the
/// names of the source files.
pub(super) fn blank_locations(data: &mut [u8], base: usize) {
    let mut blanks = Vec::new();
    for (at, location) in data.windows(LOCATION_BYTES).enumerate() {
        if !(base + at).is_multiple_of(WORD_BYTES) {
            continue;
        }
        let (words, _) = location.as_chunks::<WORD_BYTES>();
        let [address, length] = [words[0], words[1]].map(|word| u32::from_le_bytes(word) as usize);
        let Some(start) = address.checked_sub(base) else { continue };
        let name = start..start.saturating_add(length);
        if data.get(name.clone()).is_some_and(is_source_file) {
            blanks.extend([at..at + LOCATION_BYTES, name]);
        }
    }
    for blank in blanks {
        data[blank].fill(0);
    }
}

/// Some versions of Rust count a zero at the end as part of the name.
fn is_source_file(name: &[u8]) -> bool {
    let name = name.strip_suffix(b"\0").unwrap_or(name);
    let is_path = |name: &str| name.contains(['/', '\\']) && !name.contains(char::is_control);
    name.ends_with(b".rs") && str::from_utf8(name).is_ok_and(is_path)
}

#[cfg(test)]
mod tests {
    use wasm_encoder::Instruction::{BrIf, I32Const};

    use super::*;

    #[test]
    fn only_the_run_that_ends_in_a_panic_is_dropped() {
        let mut code = vec![Call(1), BrIf(0), I32Const(7), Call(2), Unreachable];
        stop_at_once(&mut code);
        assert!(matches!(code[..], [Call(1), BrIf(0), Unreachable]), "{code:?}");
    }

    #[test]
    fn a_location_is_blanked_and_other_text_is_kept() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let other = [b"a/b.txt ".to_vec(), words([100, 7, 1, 2])].concat();
        let location = [b"src/a.rs".to_vec(), words([124, 8, 1, 2])].concat();
        let mut data = [other.clone(), location].concat();
        blank_locations(&mut data, 100);
        assert_eq!(data, [other, vec![0; 24]].concat());
    }
}
