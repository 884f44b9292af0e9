//! Properties of the file format, on seeded random tables.

use minmoves_store::{Encoding, Error, Header, STORED_GAP, Table, Writer};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const ENCODINGS: [Encoding; 2] = [Encoding::Compressed, Encoding::Stored];

fn header(encoding: Encoding, frame_len: u32, plain: &[u8]) -> Header {
    Header { kind: 9, encoding, frame_len, raw_len: plain.len() as u64, counts: vec![1, 4, 12] }
}

fn write(header: &Header, plain: &[u8]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), header).unwrap();
    writer.append(&header.encoding.encode(plain, header.frame_len as usize).unwrap()).unwrap();
    writer.finish().unwrap()
}

fn noise(random: &mut Random, len: u32) -> Vec<u8> {
    let alphabet = 1 + random.next_u32() % 256;
    (0..len).map(|_| (random.next_u32() % alphabet) as u8).collect()
}

fn verify(file: &[u8]) -> Result<(), Error> {
    Table::from_bytes(file.to_vec())?.verify()
}

#[test]
fn what_is_written_is_read_by_us_and_by_stock_zstd() {
    let mut random = Random::seed_from_u64(1);
    for round in 0..300 {
        let (len, frame_len) = (random.next_u32() % 5000, 1 + random.next_u32() % 700);
        let plain = noise(&mut random, len);
        let header = header(ENCODINGS[round % 2], frame_len, &plain);
        let file = write(&header, &plain);
        assert_eq!(zstd::decode_all(&file[..]).unwrap(), plain);

        let table = Table::from_bytes(file).unwrap();
        assert_eq!(*table.header(), header);
        table.verify().unwrap();
        let mut decoded = Vec::new();
        for (number, frame) in plain.chunks(frame_len as usize).enumerate() {
            table.decode(number, &mut decoded).unwrap();
            assert_eq!(decoded, frame);
            if header.encoding == Encoding::Stored {
                assert_eq!(table.stored(number).unwrap(), frame);
            }
        }
        assert!(matches!(table.stored(header.frame_count()), Err(Error::NoSuchFrame(_))));
    }
}

#[test]
fn a_stored_table_is_given_whole_only_when_every_frame_has_passed_its_check() {
    let plain = noise(&mut Random::seed_from_u64(3), 200);
    let mut file = write(&header(Encoding::Stored, 64, &plain), &plain);
    let table = Table::from_bytes(file.clone()).unwrap();
    for number in [3, 0, 0, 1, 3, 2] {
        assert_eq!(table.all_stored(), None);
        table.stored(number).unwrap();
    }
    let frames = table.all_stored().unwrap().chunks(64 + STORED_GAP);
    assert!(frames.map(|frame| &frame[..frame.len().min(64)]).eq(plain.chunks(64)));

    // Checking the sound frames again does not make up for the damaged one.
    let in_last_frame = file.len() - 41;
    file[in_last_frame] ^= 1;
    let table = Table::from_bytes(file).unwrap();
    for _ in 0..2 {
        assert!(matches!(table.verify(), Err(Error::Frame(3))));
        assert_eq!(table.all_stored(), None);
    }

    let table =
        Table::from_bytes(write(&header(Encoding::Compressed, 64, &plain), &plain)).unwrap();
    table.verify().unwrap();
    assert_eq!(table.all_stored(), None);
}

#[test]
fn every_flipped_bit_and_every_change_of_length_is_caught() {
    let plain = noise(&mut Random::seed_from_u64(2), 200);
    for encoding in ENCODINGS {
        let file = write(&header(encoding, 64, &plain), &plain);
        for bit in 0..8 * file.len() {
            let mut damaged = file.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(verify(&damaged).is_err(), "bit {bit}");
        }
        for len in 0..file.len() {
            assert!(Table::from_bytes(file[..len].to_vec()).is_err(), "length {len}");
        }
        assert!(Table::from_bytes(file.repeat(2)).is_err());
    }
}

#[test]
fn a_whole_frame_in_the_wrong_place_is_caught_even_with_its_checksum() {
    let plain = [[1; 8], [2; 8]].concat();
    let mut file = write(&header(Encoding::Stored, 8, &plain), &plain);
    let (index, end) = (file.len() - 24, file.len());
    file[index - 40..index].rotate_left(20);
    (0..4).for_each(|byte| file.swap(end - 4 + byte, end - 12 + byte));
    let table = Table::from_bytes(file).unwrap();
    assert!(matches!(table.stored(0), Err(Error::Frame(0))));
    assert!(matches!(table.stored(1), Err(Error::Frame(1))));
}

#[test]
fn a_table_reports_the_version_that_it_was_written_in() {
    let header = header(Encoding::Compressed, 8, b"tables");
    for version in [1, 2] {
        let mut writer = Writer::with_version(Vec::new(), &header, version).unwrap();
        writer.append(&header.encoding.encode(b"tables", 8).unwrap()).unwrap();
        let file = writer.finish().unwrap();
        assert_eq!(file[16..20], version.to_le_bytes());
        let table = Table::from_bytes(file).unwrap();
        table.verify().unwrap();
        assert_eq!(table.format_version(), version);
    }
    for version in [0, 3] {
        assert!(Writer::with_version(Vec::new(), &header, version).is_err());
    }
}

#[test]
fn opening_names_the_cause() {
    let mut newer = write(&header(Encoding::Stored, 8, b""), b"");
    newer[16] = 3;
    assert!(matches!(verify(&newer), Err(Error::NewerVersion(3))));
    assert!(matches!(verify(b"some other file"), Err(Error::NotATable)));

    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("empty"), b"").unwrap();
    assert!(matches!(Table::open(&dir.path().join("empty")), Err(Error::Empty)));
    assert!(matches!(Table::open(dir.path()), Err(Error::NotAFile)));
}

#[test]
fn the_writer_refuses_frames_that_do_not_match_its_header() {
    let header = header(Encoding::Stored, 4, b"12345678");
    let writer = || Writer::new(Vec::new(), &header).unwrap();
    assert!(writer().append(&Encoding::Stored.encode(b"12345678", 3).unwrap()).is_err());
    assert!(writer().append(&Encoding::Compressed.encode(b"12345678", 4).unwrap()).is_err());
    assert!(writer().append(&Encoding::Stored.encode(b"123456789", 4).unwrap()).is_err());
    assert!(writer().finish().is_err());
    assert!(Writer::new(Vec::new(), &Header { frame_len: 0, ..header }).is_err());
}
