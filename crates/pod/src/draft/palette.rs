//! Reduces colours to 16 or 8 bits. Black means "see-through", so only black may become black.

use std::collections::{BTreeSet, HashMap};

pub(crate) const BLACK: [u8; 3] = [0; 3];

/// How often [`choose`] moves each colour to the middle of the texels that are nearest to it.
const REFINEMENTS: usize = 6;

/// The nearest RGB565 word.
pub(crate) fn rgb565(colour: [u8; 3]) -> u16 {
    let scale = |channel: u8, top: u16| (u16::from(channel) * top + 127) / 255;
    let [red, green, blue] = colour;
    match scale(red, 31) << 11 | scale(green, 63) << 5 | scale(blue, 31) {
        // One step of green is the darkest colour that is not a hole.
        0 if colour != BLACK => 1 << 5,
        word => word,
    }
}

/// 256 colours, of which only the first in use is black.
pub(super) struct Palette {
    pub(super) colours: [[u8; 3]; 256],
    /// The index for each RGB565 word.
    indices: Vec<u8>,
}

/// Texels of like colour.
#[derive(Clone, Copy, Default)]
struct Tally {
    word: u16,
    count: u64,
    sum: [u64; 3],
}

impl Tally {
    fn of(tallies: &[Tally]) -> Self {
        tallies.iter().fold(Self::default(), |all, one| Self {
            count: all.count + one.count,
            sum: [0, 1, 2].map(|channel| all.sum[channel] + one.sum[channel]),
            ..all
        })
    }

    fn mean(self) -> [u8; 3] {
        self.sum.map(|sum| sum.div_ceil(self.count.max(1)) as u8)
    }
}

/// Tallies that will share one colour, with the channel in which they differ most.
struct Group {
    tallies: Vec<Tally>,
    channel: usize,
    error: u64,
}

impl Group {
    fn new(tallies: Vec<Tally>) -> Self {
        let mean = Tally::of(&tallies).mean();
        let error = |channel: usize| {
            // The root keeps small, vivid details from being lost to wide, even ground.
            let errors = tallies.iter().map(|tally| {
                tally.count.isqrt()
                    * u64::from(tally.mean()[channel].abs_diff(mean[channel])).pow(2)
            });
            (errors.sum(), channel)
        };
        let (error, channel) = error(0).max(error(1)).max(error(2));
        Self {
            tallies,
            channel,
            error,
        }
    }

    /// Cuts it at the mean. Neither half is empty if `error` is above 0.
    fn split(self) -> [Self; 2] {
        let mean = Tally::of(&self.tallies).mean()[self.channel];
        let level = |tally: &Tally| tally.mean()[self.channel];
        let highest = self.tallies.iter().map(level).max().unwrap_or(0);
        let (low, high) = self
            .tallies
            .iter()
            .partition(|tally| level(tally) <= mean && level(tally) < highest);
        [Self::new(low), Self::new(high)]
    }
}

/// Sorts the texels that are not black, by cutting the worst group in two until there are `most`.
fn groups(texels: impl Iterator<Item = [u8; 3]>, most: usize) -> Vec<Group> {
    let mut tallies = vec![Tally::default(); 1 << 16];
    for texel in texels.filter(|&texel| texel != BLACK) {
        let word = rgb565(texel);
        let tally = &mut tallies[usize::from(word)];
        tally.word = word;
        tally.count += 1;
        for (sum, channel) in tally.sum.iter_mut().zip(texel) {
            *sum += u64::from(channel);
        }
    }
    tallies.retain(|tally| tally.count > 0);

    let mut groups = vec![Group::new(tallies)];
    while groups.len() < most {
        let candidates = (0..groups.len()).filter(|&index| groups[index].error > 0);
        let Some(worst) = candidates.max_by_key(|&index| groups[index].error) else {
            break;
        };
        let halves = groups.swap_remove(worst).split();
        groups.extend(halves);
    }
    groups
}

/// At most `most` colours for these texels, none of them black. If there is room, the very same.
pub(crate) fn choose(texels: &[[u8; 3]], most: usize) -> Vec<[u8; 3]> {
    let mut distinct = BTreeSet::new();
    let mut solid = texels.iter().filter(|&&texel| texel != BLACK);
    if solid.all(|&texel| !distinct.insert(texel) || distinct.len() <= most) {
        return distinct.into_iter().collect();
    }
    let groups = groups(texels.iter().copied(), most);
    let mean = |group: &Group| Tally::of(&group.tallies).mean();
    let mut colours: Vec<_> = groups.iter().map(mean).take(most).collect();
    for _ in 0..REFINEMENTS {
        let mut members = vec![Vec::new(); colours.len()];
        for tally in groups.iter().flat_map(|group| &group.tallies) {
            if let Some(index) = nearest(&colours, tally.mean()) {
                let count = tally.count.isqrt();
                let sum = tally.mean().map(|channel| u64::from(channel) * count);
                members[index].push(Tally {
                    count,
                    sum,
                    word: 0,
                });
            }
        }
        for (colour, members) in colours.iter_mut().zip(members) {
            if !members.is_empty() {
                *colour = Tally::of(&members).mean();
            }
        }
    }
    colours
}

/// The first of the entries that look most like a texel. Black matches only black.
fn nearest(colours: &[[u8; 3]], texel: [u8; 3]) -> Option<usize> {
    let distance = |colour: &[u8; 3]| {
        let square = |channel: usize| u32::from(colour[channel].abs_diff(texel[channel])).pow(2);
        // The eye is keenest for green.
        3 * square(0) + 4 * square(1) + 2 * square(2)
    };
    let entries = colours.iter().enumerate();
    let alike = entries.filter(|&(_, &colour)| (colour == BLACK) == (texel == BLACK));
    Some(alike.min_by_key(|(_, colour)| distance(colour))?.0)
}

/// Finds the nearest entries of a palette, and remembers them.
pub(crate) fn matcher(colours: &[[u8; 3]; 256]) -> impl FnMut([u8; 3]) -> Option<u8> {
    let mut known = HashMap::new();
    move |texel| {
        let find = || nearest(colours, texel).map(|index| index as u8);
        *known.entry(texel).or_insert_with(find)
    }
}

impl Palette {
    /// Chooses the colours for these texels.
    pub(super) fn new(texels: impl Iterator<Item = [u8; 3]>) -> Self {
        let groups = groups(texels, 255);
        let mut palette = Self {
            colours: [BLACK; 256],
            indices: vec![0; 1 << 16],
        };
        for (group, index) in groups.iter().zip(1..=u8::MAX) {
            // Means round up, so a group of dark texels is never black.
            palette.colours[usize::from(index)] = Tally::of(&group.tallies).mean();
            for tally in &group.tallies {
                palette.indices[usize::from(tally.word)] = index;
            }
        }
        palette
    }

    /// The index for one of the texels that the palette was made from.
    pub(super) fn index(&self, texel: [u8; 3]) -> u8 {
        self.indices[usize::from(rgb565(texel))]
    }
}
