//! PDN, read and written.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rules_fuzz::records::<checkers_rules::pdn::Pdn>(bytes));
