//! Reading and writing compiled maps, and tracing them as the engine does.

#[path = "../../../collision/tests/collision/traces/dice.rs"]
mod dice;
mod files;
#[path = "../../../collision/tests/collision/traces/plain.rs"]
mod plain;
mod reference;
mod samples;
