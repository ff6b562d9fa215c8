//! Changes what a file holds, and then mends its checksums so that the reader gets that far.

use std::ops::Range;

use crate::{Dice, container, zipped};

/// One change in this many is made to a container's own bytes, and is not mended.
const RAW: usize = 24;
const GROWTH: usize = 256;

#[rustfmt::skip]
const NUMBERS: [&str; 24] = [
    "0", "1", "2", "3", "-1", "0.5", "7", "64", "255", "256", "1000", "4096", "65535", "1000000",
    "2147483647", "-2147483648", "4294967295", "9223372036854775807", "18446744073709551615",
    "0.001", "1e-300", "1e308", "inf", "NaN",
];

const WORDS: [u32; 10] = [
    0,
    1,
    2,
    0xFFFF,
    1 << 24,
    0x7F7F_FFFF,
    0x7FFF_FFFF,
    1 << 31,
    !1,
    !0,
];

/// Any file with no checksum.
pub fn plain(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let is_text = !input[..input.len().min(64)].contains(&0) && str::from_utf8(input).is_ok();
    match (is_text, dice.below(8)) {
        (true, 0..3) => {
            let number = run_of(input, dice, |it| it.is_ascii_digit() || it == b'.');
            bytes.splice(number, NUMBERS[dice.below(NUMBERS.len())].bytes());
        }
        (true, 3) => swap_run(&mut bytes, dice, |it| {
            it.is_ascii_alphabetic() || it == b'_'
        }),
        (true, 4) => swap_run(&mut bytes, dice, |it| it != b'\n'),
        (true, 5) => {
            let line = run_of(input, dice, |it| it != b'\n');
            let twice = [&input[line.clone()], b"\n", &input[line.clone()]].concat();
            bytes.splice(line, if dice.one_in(2) { twice } else { Vec::new() });
        }
        (false, 0..4) if input.len() >= 4 => {
            // Zeros are mostly padding and black pixels.
            let at = run_of(input, dice, |it| it != 0).start.min(input.len() - 4);
            let at = if dice.one_in(4) { at } else { at & !3 };
            let word = WORDS[dice.below(WORDS.len())];
            bytes[at..][..4].copy_from_slice(&word.to_le_bytes());
        }
        _ => return raw(input),
    }
    bytes
}

fn raw(input: &[u8]) -> Vec<u8> {
    let (mut bytes, most) = (input.to_vec(), input.len() + GROWTH);
    bytes.resize(most, 0);
    let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, input.len(), most);
    bytes.truncate(size);
    bytes
}

/// A run of bytes that belong together, such as a number or a line. It is empty if there is none.
fn run_of(bytes: &[u8], dice: &mut Dice, belongs: fn(u8) -> bool) -> Range<usize> {
    let mut places = (0..64).map(|_| dice.below(bytes.len()));
    let Some(at) = places.find(|&at| bytes.get(at).is_some_and(|&it| belongs(it))) else {
        return 0..0;
    };
    let before = bytes[..at].iter().rev().take_while(|&&it| belongs(it));
    at - before.count()..at + bytes[at..].iter().take_while(|&&it| belongs(it)).count()
}

fn swap_run(bytes: &mut Vec<u8>, dice: &mut Dice, belongs: fn(u8) -> bool) {
    let other = bytes[run_of(bytes, dice, belongs)].to_vec();
    bytes.splice(run_of(bytes, dice, belongs), other);
}

/// A file of POD.
pub fn pod(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let Some((mut stream, coding)) = container::decode(input).ok().filter(|_| !dice.one_in(RAW))
    else {
        return raw(input);
    };
    // The first word gives the key. Most of the rest is flat pictures, where a change finds nothing.
    let is_varied = |part: &&mut [u8]| part.iter().zip(part.iter().skip(4)).any(|(a, b)| a != b);
    let mut parts = Vec::from_iter(stream[4..].chunks_mut(GROWTH).filter(is_varied));
    let place = dice.below(parts.len());
    if let Some(part) = parts.get_mut(place) {
        let mut changed = plain(part, dice);
        changed.resize(part.len(), 0);
        part.copy_from_slice(&changed);
    }
    container::encode(&stream, coding.key, coding.block_bytes)
}

/// A zip. If it is a packed map, the hashes in its index and manifest follow.
pub fn zip(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let Some(mut files) = zipped::read(input) else {
        return raw(input);
    };
    // A large file is picked more often, but not so that small ones starve.
    let weighted =
        |(name, bytes): (&String, &Vec<u8>)| vec![name.clone(); bytes.len().isqrt() / 8 + 1];
    let Some(name) = dice.pick(&Vec::from_iter(files.iter().flat_map(weighted))) else {
        return raw(input);
    };
    let changed = plain(&files[&name], dice);
    replace(&mut files, &name, changed);
    zipped::write(&files)
}

/// A zip that Chicane reads itself.
pub fn archive(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    match dice.one_in(RAW) {
        true => raw(input),
        false => zip(input, dice),
    }
}

fn replace(files: &mut zipped::Files, name: &str, bytes: Vec<u8>) {
    let Some(old) = name.strip_prefix("blobs/").filter(|it| it.len() == 64) else {
        files.insert(name.into(), bytes);
        return;
    };
    let (new, size) = (chicane_scene::hash(&bytes), bytes.len());
    files.remove(name);
    let restate = |text: &str| {
        let (before, rest) = text.split_once(old)?;
        let (between, rest) = rest.split_once("bytes: ")?;
        let rest = rest.trim_start_matches(char::is_numeric);
        Some(format!("{before}{new}{between}bytes: {size}{rest}"))
    };
    let restated = (files.iter())
        .find_map(|(name, bytes)| Some((name.clone(), restate(str::from_utf8(bytes).ok()?)?)));
    if let Some((name, text)) = restated {
        replace(files, &name, text.into());
    }
    files.insert(format!("blobs/{new}"), bytes);
}

/// A journal.
pub fn journal(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let Some((header, mut rest)) = input.split_at_checked(20).filter(|_| !dice.one_in(RAW)) else {
        return raw(input);
    };
    let mut bodies = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((body, after)) = after.split_at_checked(u64::from_le_bytes(*length) as usize)
    {
        bodies.push(body.to_vec());
        rest = after.get(8..).unwrap_or_default();
    }
    let [one, other] = [(); 2].map(|()| dice.below(bodies.len()));
    match (bodies.get(one), dice.below(16)) {
        (None, _) => return raw(input),
        (Some(_), 0) => drop(bodies.remove(one)),
        (Some(body), 1) => bodies.insert(other, body.clone()),
        (Some(body), _) => bodies[one] = plain(body, dice),
    }
    let record = |body: &Vec<u8>| {
        let (length, hash) = ((body.len() as u64).to_le_bytes(), blake3::hash(body));
        [&length, &body[..], &hash.as_bytes()[..8]].concat()
    };
    [header.to_vec(), bodies.iter().flat_map(record).collect()].concat()
}
