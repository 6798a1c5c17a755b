#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sweepcast::state_bytes(bytes));
