//! PDN of the draughts family, read and written.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rules_fuzz::records::<draughts_rules::pdn::Pdn>(bytes));
