//! What sanitisers and the JVM write on standard error. A report is known by its form, since a program's
//! own debugging text may hold the same words.

use std::env;
use std::process::Command;

/// AddressSanitizer reads both, and LeakSanitizer on its own reads the second.
const SANITISER_OPTIONS: [&str; 2] = ["ASAN_OPTIONS", "LSAN_OPTIONS"];

const OUT_OF_HEAP: [&str; 3] = [
    "java.lang.OutOfMemoryError: Java heap space",
    "java.lang.OutOfMemoryError: GC overhead limit exceeded",
    // When there is no room left even to print the first.
    "java.lang.OutOfMemoryError thrown from the UncaughtExceptionHandler",
];

/// No judge refuses a leak, so only a user who asks for it gets leak detection.
pub fn allow_leaks(command: &mut Command) {
    let own_options = SANITISER_OPTIONS.map(|name| env::var_os(name).unwrap_or_default());
    if own_options.iter().any(|options| options.to_string_lossy().contains("detect_leaks")) {
        return;
    }
    for (name, mut options) in SANITISER_OPTIONS.into_iter().zip(own_options) {
        options.push(if options.is_empty() { "detect_leaks=0" } else { ":detect_leaks=0" });
        command.env(name, options);
    }
}

pub fn is_sanitiser_report(line: &str) -> bool {
    let line = &without_colours(line);
    let word_after = |label| line.split_once(label).and_then(|(_, rest)| rest.split(' ').next());
    // Without the colon, a warning is only about the sanitiser's own workings.
    word_after("ERROR: ").is_some_and(|tool| tool.trim_end_matches(':').ends_with("Sanitizer"))
        || word_after("WARNING: ").is_some_and(|tool| tool.ends_with("Sanitizer:"))
        || line.split_once(": runtime error: ").is_some_and(|(place, _)| is_place_in_code(place))
}

/// With `color=always`, a sanitiser puts codes such as `ESC [1m` inside its lines.
fn without_colours(line: &str) -> String {
    let mut pieces = line.split("\x1B[");
    let start = pieces.next();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_code, text)| text));
    start.into_iter().chain(rest).collect()
}

/// `FILE:LINE:COLUMN` or `FILE:LINE`, or what stands for those when they are not known.
fn is_place_in_code(place: &str) -> bool {
    let before_number = place.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_line = before_number.len() < place.len() && before_number.ends_with(':');
    let is_address = place.contains("+0x") && place.ends_with(')');
    has_line || is_address || place.ends_with("<unknown>")
}

pub fn tells_of_full_heap(errors: &[u8]) -> bool {
    let errors = String::from_utf8_lossy(errors);
    OUT_OF_HEAP.iter().any(|message| errors.contains(message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_known_by_its_form() {
        for line in [
            "a.cpp:7:12: runtime error: signed integer overflow",
            r"C:\my work\a.cpp:7: runtime error: index 9 out of bounds",
            "\x1B[1ma.cpp:2:53:\x1B[1m\x1B[31m runtime error: \x1B[1m\x1B[0msigned integer overflow",
            "<unknown>: runtime error: execution reached an unreachable program point",
            "(/home/me/sol+0x4f2a): runtime error: load of value 7",
            "==91==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60",
            "==91==WARNING: MemorySanitizer: use-of-uninitialized-value",
            "WARNING: ThreadSanitizer: data race (pid=91)",
        ] {
            assert!(is_sanitiser_report(line), "{line}");
        }
        for line in [
            "no runtime error",
            "case 3: runtime error: none",
            "runtime error: 0",
            "==91==AddressSanitizer Init done",
            "==91==WARNING: AddressSanitizer failed to allocate 0x10 bytes",
            "ERROR: 0.001, built with AddressSanitizer",
        ] {
            assert!(!is_sanitiser_report(line), "{line}");
        }
    }
}
