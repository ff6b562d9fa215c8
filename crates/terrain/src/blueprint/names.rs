//! Names for cities.

use crate::land::Random;

const STARTS: [&str; 24] = [
    "Ash", "Bel", "Cor", "Dun", "El", "Fen", "Gal", "Har", "Is", "Kel", "Lor", "Mar", "Nor", "Os",
    "Pen", "Quar", "Ros", "Sal", "Tor", "Ul", "Var", "Wen", "Yar", "Zel",
];
const ENDS: [&str; 12] = [
    "by", "crest", "den", "field", "ford", "gate", "holm", "mere", "stead", "ton", "vale", "wick",
];

/// Every name once, in the seed's order.
pub(super) fn shuffled(seed: u64) -> impl Iterator<Item = String> {
    let mut random = Random::new(seed, 2);
    let mut names = Vec::from_iter(
        STARTS
            .iter()
            .flat_map(|start| ENDS.map(|end| (*start, end))),
    );
    for last in (1..names.len()).rev() {
        names.swap(last, (random.bits() % (last as u64 + 1)) as usize);
    }
    (names.into_iter()).map(|(start, end)| format!("{start}{end}"))
}
