//! What the words in a material's name say about its faces.

use chicane_scene::Surface;

use crate::source::Material;

/// A material with the surface that its name asks for.
pub(super) fn named(name: &str) -> Material {
    let mut material = Material {
        name: super::builder::label(name),
        ..Material::default()
    };
    let words = words(&material.name);
    let mut rest = words.as_slice();
    while let [word, ..] = rest {
        // The longest first, so that `wall_run` is not a wall.
        let flag = |count| Some((count, Surface::from_word(&rest.get(..count)?.join("_"))?));
        let (count, flag) = (1..=3).rev().find_map(flag).unwrap_or_default();
        if flag.intersects(Surface::ROAD | Surface::WALL) {
            material.surface -= Surface::ROAD | Surface::WALL;
        }
        material.surface |= flag;
        match word.as_str() {
            "ice" => material.surface |= Surface::ICY,
            "clip" | "invisible" => material.drawn = false,
            "decoration" | "deco" => material.solid = false,
            _ => {}
        }
        rest = &rest[count.max(1)..];
    }
    material
}

/// `IceRoad.001` is `ice` and `road`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in name.chars() {
        if was_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        spaced.push(letter.to_ascii_lowercase());
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}
