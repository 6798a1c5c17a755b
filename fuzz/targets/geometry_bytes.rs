#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sweepcast::geometry_bytes(bytes));
