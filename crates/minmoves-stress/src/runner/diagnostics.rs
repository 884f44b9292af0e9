//! What sanitisers and runtimes write on standard error. A report is known by its form, since a program's
//! own debugging text may hold the same words.

use std::env;
use std::process::Command;

/// AddressSanitizer reads both, and LeakSanitizer on its own reads the second.
const SANITISER_OPTIONS: [&str; 2] = ["ASAN_OPTIONS", "LSAN_OPTIONS"];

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
        || line.strip_prefix("ubsan: ").is_some_and(is_minimal_report)
}

/// What stays the same when a report is made again: the kind of error, or else the place in the code.
pub fn sanitiser_fault(line: &str) -> &str {
    let after_tool = line.split_once("Sanitizer: ").or(line.split_once("ubsan: "));
    let rest = after_tool.map_or(line, |(_, rest)| rest);
    rest.split_once(' ').map_or(rest, |(word, _)| word)
}

/// Clang's minimal runtime gives only the name of the check, such as `add-overflow`, and an address.
fn is_minimal_report(text: &str) -> bool {
    let check = text.split_once(" by 0x").map_or(text, |(check, _)| check);
    check.contains('-') && check.chars().all(|c| c.is_ascii_lowercase() || c == '-')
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

/// Java and Python both start their report of a thread's death so.
pub fn is_uncaught_exception(line: &str) -> bool {
    line.starts_with("Exception in thread ")
}

/// Such as a program prints for an exception that it has caught: in Java, in Node and .NET, or in Python.
pub fn has_stack_trace(errors: &[u8]) -> bool {
    let errors = String::from_utf8_lossy(errors);
    ["\n\tat ", "   at ", "Traceback (most recent call last)"]
        .iter()
        .any(|sign| errors.contains(sign))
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
            "ubsan: add-overflow by 0x000055d0c0de1234",
            "ubsan: type-mismatch",
        ] {
            assert!(is_sanitiser_report(line), "{line}");
        }
        for line in [
            "no runtime error",
            "case 3: runtime error: none",
            "runtime error: 0",
            "ubsan: on",
            "ubsan: built-in checks are on",
            "==91==AddressSanitizer Init done",
            "==91==WARNING: AddressSanitizer failed to allocate 0x10 bytes",
            "ERROR: 0.001, built with AddressSanitizer",
        ] {
            assert!(!is_sanitiser_report(line), "{line}");
        }
    }

    #[test]
    fn a_fault_is_the_same_in_another_process_and_at_another_address() {
        for (line, fault) in [
            (
                "==91==ERROR: AddressSanitizer: heap-use-after-free on address 0x60",
                "heap-use-after-free",
            ),
            (
                "==91==WARNING: MemorySanitizer: use-of-uninitialized-value",
                "use-of-uninitialized-value",
            ),
            ("ubsan: add-overflow by 0x55d0", "add-overflow"),
            ("a.cpp:7:12: runtime error: index 9 out of bounds", "a.cpp:7:12:"),
        ] {
            assert_eq!(sanitiser_fault(line), fault);
        }
    }
}
