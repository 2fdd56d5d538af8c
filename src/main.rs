//! The `wassa` program.
fn main() {}
