//! The PBDF container: blocks of coded words, each ending in the sum of its decoded words.
//! The decoded words, joined, are the *stream*.

use crate::{MAX_FILE_BYTES, ReadError};

/// What a container holds, as far as its key tells.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Track,
    Car,
    Other,
}

/// Keys with their block sizes. They only serve to explain a file that does not decode.
const KNOWN: [(u32, usize, Holds); 7] = [
    (0x0F7E, 0x4000, Holds::Track),
    (0xD13F, 0x2400, Holds::Track),
    (0x5CA8, 0x4000, Holds::Track),
    (0x0F2E, 0x4000, Holds::Car),
    (0xEFA9, 0x1800, Holds::Car),
    (0x0F3A, 0x2000, Holds::Other),
    (0xEA1E, 0x0200, Holds::Other),
];

/// A block holds at least the file's length, the number of offsets, one offset and a checksum.
const SMALLEST_BLOCK: usize = 16;

/// More offsets than any header has.
const TOO_MANY_OFFSETS: u32 = 256;

/// How a file is coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coding {
    pub key: u32,
    pub block_bytes: usize,
}

/// Whether a key brings the chained coder, and with it shuffled corner words.
pub(crate) fn is_chained(key: u32) -> bool {
    matches!(key, 0x5CA8 | 0xD13F)
}

/// The file offset of a stream position. At a block's border it names the checksum before it,
/// the one form that every known reader takes.
pub(crate) fn file_offset(stream_position: usize, block_bytes: usize) -> usize {
    stream_position + 4 * (stream_position.saturating_sub(1) / (block_bytes - 4))
}

/// The stream position of a file offset.
pub(crate) fn stream_position(file_offset: usize, block_bytes: usize) -> usize {
    file_offset - 4 * (file_offset / block_bytes)
}

/// The file that holds a stream of whole blocks.
pub(crate) fn encode(stream: &[u8], key: u32, block_bytes: usize) -> Vec<u8> {
    let mut file = Vec::with_capacity(stream.len() / (block_bytes - 4) * block_bytes);
    for (block, plain) in stream.chunks_exact(block_bytes - 4).enumerate() {
        let start = file.len();
        file.extend_from_slice(plain);
        let coded = &mut file[start..];
        if block > 0 && is_chained(key) {
            let mut previous = 0;
            for word in coded.as_chunks_mut().0 {
                previous = u32::from_le_bytes(*word) ^ chain_mask(previous);
                *word = previous.to_le_bytes();
            }
        } else {
            flip(coded, key);
        }
        file.extend(checksum(plain).to_le_bytes());
    }
    file
}

/// The stream in a file, with the coding that the file itself gives away.
pub(crate) fn decode(file: &[u8]) -> Result<(Vec<u8>, Coding), ReadError> {
    if file.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge { bytes: file.len() });
    }
    let coding = find_coding(file).ok_or_else(|| diagnose(file))?;
    let Coding { key, block_bytes } = coding;
    match KNOWN.iter().find(|known| known.0 == key) {
        Some((.., Holds::Car)) => return Err(ReadError::Car),
        Some((.., Holds::Other)) => return Err(ReadError::NotATrack),
        _ => {}
    }
    let mut stream = Vec::with_capacity(file.len());
    for (block, bytes) in file.chunks_exact(block_bytes).enumerate() {
        let (coded, stored) = bytes.split_at(block_bytes - 4);
        let start = stream.len();
        stream.extend_from_slice(coded);
        let plain = &mut stream[start..];
        if block > 0 && is_chained(key) {
            let mut previous = 0;
            for word in plain.as_chunks_mut().0 {
                let coded = u32::from_le_bytes(*word);
                *word = (coded ^ chain_mask(previous)).to_le_bytes();
                previous = coded;
            }
        } else {
            flip(plain, key);
        }
        if checksum(plain).to_le_bytes() != stored {
            return Err(ReadError::Checksum { block, block_bytes });
        }
    }
    Ok((stream, coding))
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> + '_ {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn checksum(plain: &[u8]) -> u32 {
    words(plain).fold(0, u32::wrapping_add)
}

/// The plain coder, in both directions.
fn flip(bytes: &mut [u8], key: u32) {
    for word in bytes.as_chunks_mut().0 {
        *word = (u32::from_le_bytes(*word) ^ key).to_le_bytes();
    }
}

/// The chained coder's mask for the word after the coded word `previous`.
fn chain_mask(previous: u32) -> u32 {
    let scrambled = [
        previous.wrapping_sub(0x50A4_A89D),
        0x3AF7_0BC4_u32.wrapping_sub(previous),
        previous.wrapping_add(0x0709_1971) << 1,
        0x11E6_7319_u32.wrapping_sub(previous) << 1,
    ];
    scrambled[(previous >> 16 & 3) as usize] ^ [!0, 0, !0, 0xFFFF][(previous & 3) as usize]
}

/// The first word is the file's length, which gives the key. The first word that equals the sum
/// of those before it, at a place that divides the file, ends the first block.
fn find_coding(file: &[u8]) -> Option<Coding> {
    let key = words(file).next()? ^ file.len() as u32;
    if words(file).nth(1)? ^ key >= TOO_MANY_OFFSETS {
        return None;
    }
    let mut sum = 0_u32;
    for (index, word) in words(file).enumerate() {
        let block_bytes = 4 * index + 4;
        if word == sum && block_bytes >= SMALLEST_BLOCK && file.len().is_multiple_of(block_bytes) {
            return Some(Coding { key, block_bytes });
        }
        sum = sum.wrapping_add(word ^ key);
    }
    None
}

/// Explains a file whose first block does not add up, by trying the known keys on its header.
fn diagnose(file: &[u8]) -> ReadError {
    if file.is_empty() {
        return ReadError::Empty;
    }
    let found = file.len();
    for (key, block_bytes, holds) in KNOWN {
        let mut header = words(file).map(|word| (word ^ key) as usize);
        let Some(expected) = header.next() else { break };
        let (count, first_offset) = (header.next(), header.next());
        // One wrong word must not hide a damaged file, so any two signs of a header will do.
        let signs = [
            expected > 0 && expected.is_multiple_of(block_bytes) && expected <= MAX_FILE_BYTES,
            expected == found,
            count.is_none_or(|count| matches!(count, 1 | 4 | 10)),
            matches!(first_offset, Some(12 | 24 | 48)),
        ];
        if signs.iter().filter(|&&sign| sign).count() < 2 {
            continue;
        }
        let first_block_is_damaged = file.get(..block_bytes).is_some_and(|block| {
            let (coded, stored) = block.split_at(block_bytes - 4);
            let sum = words(coded).fold(0_u32, |sum, word| sum.wrapping_add(word ^ key));
            sum.to_le_bytes() != stored
        });
        return match holds {
            Holds::Car => ReadError::Car,
            Holds::Other => ReadError::NotATrack,
            _ if first_block_is_damaged || expected == found => ReadError::Checksum {
                block: 0,
                block_bytes,
            },
            _ if expected > found => ReadError::Truncated { expected, found },
            _ => ReadError::Appended { expected, found },
        };
    }
    ReadError::NotPod
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(text: &str) -> Vec<u8> {
        let word = |digits| u32::from_str_radix(digits, 16).unwrap().to_le_bytes();
        text.split_whitespace().flat_map(word).collect()
    }

    #[test]
    fn the_chained_coder_has_the_known_masks() {
        assert_eq!(
            [0, 0x1234_0001, 0x1235_0002, 0x1236_0003, !0].map(chain_mask),
            [0x50A4A89C, 0xC18F5764, 0xD73DF43D, 0x327ECD17, 0x23CC19CB]
        );
    }

    #[test]
    fn a_toy_container_is_coded_as_ubipod_codes_it() {
        let stream = bytes(
            "40 2 10 24 11111111 22222222 33333333
             44444444 55555555 66666666 77777777 88888888 99999999 AAAAAAAA",
        );
        let plain = "F3E F7C F6E F5A 11111E6F 22222D5C 33333C4D 666666DC
             44444B3A 55555A2B 66666918 77777809 888887F6 999996E7 AAAAA5D4 44444441";
        let chained = "D17F D13D D12F D11B 1111C02E 2222F31D 3333E20C 666666DC
             14E0ECD8 6E96EE91 8D267662 A0D7972E 956AC0A1 A17E2DBD FBA424F6 44444441";
        for (key, file) in [(0x0F7E, bytes(plain)), (0xD13F, bytes(chained))] {
            let block_bytes = 32;
            assert_eq!(encode(&stream, key, block_bytes), file);
            let decoded = (stream.clone(), Coding { key, block_bytes });
            assert_eq!(decode(&file), Ok(decoded));
        }
    }

    #[test]
    fn offsets_count_checksums() {
        assert_eq!(
            [0, 16, 28, 32].map(|at| file_offset(at, 32)),
            [0, 16, 28, 36]
        );
        assert_eq!([28, 32, 36].map(|at| stream_position(at, 32)), [28, 28, 32]);
    }
}
