//! The table that `chicane trace` reads.

#![no_main]

use chicane_fuzz::{mutate, target};

#[allow(dead_code)]
#[path = "../../../src/commands/trace/table.rs"]
mod table;

target!(mutate::plain, run);

fn run(input: &[u8]) {
    for bits in [false, true] {
        for query in table::read(input, bits, 2).unwrap_or_default() {
            let numbers = [query.start, query.end, query.mins, query.maxs];
            assert!(query.model < 2 && numbers.as_flattened().iter().all(|it| it.is_finite()));
        }
    }
}
