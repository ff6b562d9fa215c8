//! Which files each record names.

use super::*;

/// A record that may name files of the map.
pub(crate) trait UsesFiles {
    fn files(&self) -> Vec<&String> {
        Vec::new()
    }
}

/// Whether a file's name ends in one of these extensions, in any letter case.
pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let own = name.rsplit_once('.').map_or("", |parts| parts.1);
    extensions.iter().any(|it| it.eq_ignore_ascii_case(own))
}

impl UsesFiles for Identity {
    fn files(&self) -> Vec<&String> {
        self.previews.iter().chain(&self.video).collect()
    }
}

impl UsesFiles for Environment {
    fn files(&self) -> Vec<&String> {
        let files = [&self.sky_picture, &self.horizon_picture, &self.music];
        files.into_iter().flatten().collect()
    }
}

impl UsesFiles for Entity {
    fn files(&self) -> Vec<&String> {
        match &self.purpose {
            Purpose::SoundZone { sound, .. } => sound.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl UsesFiles for Material {
    fn files(&self) -> Vec<&String> {
        let layers = [&self.normal_picture, &self.emissive_picture];
        let pictures = [&self.picture, &self.roughness_metal_picture];
        pictures.into_iter().chain(layers).flatten().collect()
    }
}

impl Material {
    pub(crate) fn pictures_mut(&mut self) -> [&mut Option<String>; 4] {
        [
            &mut self.picture,
            &mut self.roughness_metal_picture,
            &mut self.normal_picture,
            &mut self.emissive_picture,
        ]
    }
}

impl UsesFiles for Model {
    fn files(&self) -> Vec<&String> {
        vec![&self.geometry]
    }
}

impl UsesFiles for Piece {
    fn files(&self) -> Vec<&String> {
        if let Some(level) = self.level() {
            let always = [&level.original, &level.hull, &level.visual];
            return always.into_iter().chain(&level.lightmap).collect();
        }
        let heights = self.terrain().and_then(|it| it.height_map.as_ref());
        Vec::from_iter(self.tiles().map(|tiles| &tiles.set).or(heights))
    }
}

impl UsesFiles for Rules {}
impl UsesFiles for Next {}
impl UsesFiles for Route {}
impl UsesFiles for Group {}
