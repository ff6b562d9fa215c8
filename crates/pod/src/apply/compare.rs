//! Finds what differs in the scenes of two tracks, without decoding a texture or a sector.

use chicane_scene::{Changes, Id, Scene};

use crate::Track;

impl Track {
    pub(super) fn changes_since(&self, old: &Self) -> Changes {
        let is_alike = (self.dialect, self.index.problem) == (old.dialect, None)
            && old.index.problem.is_none()
            && self.index.sectors.len() == old.index.sectors.len()
            && self.shared_bytes().eq(old.shared_bytes());
        if !is_alike {
            return Changes::everything();
        }
        let mut changes = Changes::between(&old.light_parts(), &self.light_parts());
        let differs = |&number: &usize| {
            let [was, is] = [old, self].map(|it| &it.stream[it.index.sectors[number].range()]);
            was != is || old.sees(number) != self.sees(number)
        };
        let sectors = (0..self.index.sectors.len()).filter(differs);
        changes.sectors = sectors.map(|number| number as u32).collect();
        changes
    }

    /// The bytes of the textures, models, clips, fog and sky.
    fn shared_bytes(&self) -> impl Iterator<Item = &[u8]> {
        let sets = self.index.landmarks.texture_sets.iter();
        let shared = |first| matches!(first, Id::Model(_) | Id::Clip(_) | Id::Fog | Id::Sky);
        let records = self.index.records(shared).map(|(_, record)| record.range());
        let ranges = sets.map(|(name_at, set)| *name_at..set.pages.end());
        ranges.chain(records).map(|range| &self.stream[range])
    }

    /// The parts of the scene that cost little to read.
    fn light_parts(&self) -> Scene {
        let mut scene = Scene::default();
        (scene.props, scene.lights) = (self.props(), self.lights());
        (scene.markers, scene.routes) = (self.markers(), self.routes());
        (scene.flipbooks, scene.morphs) = (self.flipbooks(), self.morphs());
        scene
    }
}
