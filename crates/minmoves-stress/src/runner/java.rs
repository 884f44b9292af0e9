//! Holding a JVM to a size of heap, whatever starts it, and learning the size that held.

use std::env;
use std::ffi::OsString;
use std::process::Command;

/// Every JVM reads both, so a script that sets one leaves the other.
const VARIABLES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];

/// Unlike `-Xmx`, this gives way to a larger `-Xms`, which would otherwise keep the JVM from starting.
const HEAP_LIMIT: &str = "-XX:ErgoHeapSizeLimit=";

const OTHER_OPTIONS: [&str; 5] = [
    // A later JVM may drop one of these.
    "-XX:+IgnoreUnrecognizedVMOptions",
    // The collector would otherwise go by the number of cores, and so would what fits in the heap.
    "-XX:+AlwaysActAsServerClassMachine",
    // Some collectors keep a third of the heap for young objects, where no large table can go.
    "-XX:NewRatio=16",
    // This prints the size that held.
    "-XX:+PrintCommandLineFlags",
    // That line must not be taken for an answer.
    "-XX:+DisplayVMOutputToStderr",
];

/// What a JVM prints because of our options: those options, and a warning if the user's clash with them.
/// Only `-Xlog` keeps that off standard output, and Java 8 refuses to start with it.
const OWN_LINES: [&str; 2] = [HEAP_LIMIT, "[warning][gc,ergo]"];

const OUT_OF_HEAP: [&str; 3] = [
    "java.lang.OutOfMemoryError: Java heap space",
    "java.lang.OutOfMemoryError: GC overhead limit exceeded",
    // When there is no room left even to print the first.
    "java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler",
];

pub fn limit_heap(command: &mut Command, mebibytes: u32) {
    for name in VARIABLES {
        let mut options = OsString::from(format!("{HEAP_LIMIT}{mebibytes}m"));
        for option in OTHER_OPTIONS {
            options.push(" ");
            options.push(option);
        }
        // The user's own come last, so that they win.
        options.push(" ");
        options.push(env::var_os(name).unwrap_or_default());
        command.env(name, options);
    }
}

/// Takes out of `printed` the lines that are not the program's. Gives the MiB of heap that they tell of.
pub fn take_own_lines(printed: &mut Vec<u8>) -> Option<u32> {
    let has_own_line = |text: &str| OWN_LINES.iter().any(|sign| text.contains(sign));
    if !has_own_line(&String::from_utf8_lossy(printed)) {
        return None;
    }
    let mut heap_mebibytes = None;
    let mut rest = Vec::new();
    for line in printed.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        if has_own_line(&text) {
            heap_mebibytes = max_heap_size(&text).or(heap_mebibytes);
        } else {
            rest.extend(line);
        }
    }
    *printed = rest;
    heap_mebibytes
}

fn max_heap_size(flags: &str) -> Option<u32> {
    let bytes = flags.split(' ').find_map(|flag| flag.strip_prefix("-XX:MaxHeapSize="))?;
    let bytes: u64 = bytes.parse().ok()?;
    u32::try_from(bytes >> 20).ok()
}

pub fn tells_of_full_heap(errors: &[u8]) -> bool {
    let errors = String::from_utf8_lossy(errors);
    OUT_OF_HEAP.iter().any(|message| errors.contains(message))
}
