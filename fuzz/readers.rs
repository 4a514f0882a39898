//! Feeds the reader that the variable READER names. `scripts/fuzz` runs it on each in turn.
#![no_main]

use std::sync::LazyLock;

use puzzlescope::app::fuzzing;

static READER: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("READER").as_deref() {
    Ok("puzzle") => fuzzing::puzzle,
    Ok("map") => fuzzing::map,
    Ok("answer") => fuzzing::answer,
    Ok("roster") => fuzzing::roster,
    Ok("script") => fuzzing::script,
    Ok("document") => fuzzing::document,
    Ok("stored") => fuzzing::stored,
    _ => panic!("set READER to puzzle, map, answer, roster, script, document or stored"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
