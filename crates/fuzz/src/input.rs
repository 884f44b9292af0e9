//! Any bytes read without a panic, and read the same however they arrive.

#![no_main]

use std::fmt::Debug;
use std::io::{self, Read};

use minmoves_core::hash::{Colouring, Position};
use minmoves_core::input::{Event, Lines, Options, Readable, Reader};
use minmoves_core::{Moves, grid::Board};

/// Gives a byte at a time, which also keeps the reader off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn exercise<P: Readable + Debug + PartialEq>(bytes: &[u8], options: Options) {
    let whole: Vec<Event<P>> = Reader::new(bytes, options).map(Result::unwrap).collect();
    let trickled: Vec<Event<P>> =
        Reader::new(Trickle(bytes), options).map(Result::unwrap).collect();
    assert_eq!(whole, trickled);
    assert!(
        !options.lines
            || options.strict
            || !whole.iter().any(|event| matches!(event, Event::Notice(_)))
    );
    for event in whole {
        match event {
            Event::Case(position) => assert_eq!(position.to_string().parse(), Ok(position)),
            Event::Bad(case) => assert!(!case.to_string().contains(char::is_control)),
            Event::Notice(notice) => assert!(!notice.to_string().contains(char::is_control)),
        }
    }
    let text = String::from_utf8_lossy(bytes);
    let _ = (text.parse::<P>(), text.parse::<Moves<Board>>(), text.parse::<Moves<Position>>());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, bytes)) = data.split_first() else { return };
    let mut options = Options::default();
    (options.strict, options.stop_at_count) = (flags & 1 != 0, flags & 2 != 0);
    options.lines = flags >> 4 == 15;
    match flags >> 2 & 3 {
        0 => assert!(
            Lines::new(bytes)
                .map(Result::unwrap)
                .eq(Lines::new(Trickle(bytes)).map(Result::unwrap))
        ),
        1 => exercise::<Position>(bytes, options),
        2 => exercise::<Colouring>(bytes, options),
        _ => exercise::<Board>(bytes, options),
    }
});
