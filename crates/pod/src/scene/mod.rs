//! Reads the format-neutral scene from the stream.

mod animation;
mod race;

use std::{collections::BTreeSet, ops::Range};

use chicane_scene::{
    Bounds, Changes, Collision, Face, Id, Light, Mesh, Model, Paint, Prop, Scene, Texture,
};

use crate::{
    Track,
    bytes::{self, Text, VECTOR},
    face::{self, flag},
    index::{self, Record},
    texture,
};

/// The brightest that a vertex can be.
pub(crate) const MAX_LIGHT: u8 = 127;

impl Track {
    pub(crate) fn scene(&self) -> Scene {
        let index = &self.index;
        let mut scene = Scene::default();
        scene.textures = self.pages(&index.textures).collect();
        scene.pages = scene.textures.len();
        let numbers = 0..index.sectors.len();
        scene.sectors = numbers.filter_map(|it| self.sector(it)).collect();
        let mut sets = vec![(index.textures_name_at, 0..scene.pages)];
        for model in &index.models {
            let first = scene.textures.len();
            scene.models.push(self.model(model, &mut scene.textures));
            let name_at = Text::range(&self.stream, model.name_at).end;
            sets.push((name_at, first..scene.textures.len()));
        }
        (scene.props, scene.lights) = (self.props(), self.lights());

        let first_page = |set: &Option<_>| self.pages(set.as_ref()?).next();
        let mut add = |texture| {
            scene.textures.push(texture);
            scene.textures.len() as u32 - 1
        };
        scene.sky.clouds = first_page(&index.clouds).map(&mut add);
        scene.sky.horizon = first_page(&index.horizon).map(texture::panorama).map(add);
        let fog = index.record(Id::Fog);
        let distance = fog.map(|fog| bytes::number(&self.stream, fog.start));
        scene.sky.fog_distance = distance.filter(|&distance| distance > 0.0);

        scene.clips = self.clips(sets, &mut scene.textures);
        (scene.flipbooks, scene.morphs) = (self.flipbooks(), self.morphs());
        (scene.markers, scene.routes) = (self.markers(), self.routes());
        scene
    }

    pub(crate) fn refresh_scene(&self, scene: &mut Scene, changes: &Changes) {
        fn refresh<T: Default>(
            list: &mut Vec<T>,
            count: usize,
            stale: &BTreeSet<u32>,
            read: impl Fn(usize) -> Option<T>,
        ) {
            list.resize_with(count, T::default);
            for number in stale.iter().map(|&number| number as usize) {
                if let (Some(item), Some(fresh)) = (list.get_mut(number), read(number)) {
                    *item = fresh;
                }
            }
        }
        let index = &self.index;
        let [props, lights] = [Id::Prop(0), Id::Light(0)].map(|it| &index.list(it).records);
        refresh(
            &mut scene.sectors,
            index.sectors.len(),
            &changes.sectors,
            |it| self.sector(it),
        );
        refresh(&mut scene.props, props.len(), &changes.props, |it| {
            Some(self.prop(props.get(it)?))
        });
        refresh(&mut scene.lights, lights.len(), &changes.lights, |it| {
            Some(self.light(lights.get(it)?))
        });
        self.refresh_markers(&mut scene.markers, &changes.markers);
        if changes.routes {
            scene.routes = self.routes();
        }
        // Flipbooks count a sector's faces, and morphs borrow its light.
        if (index.animated_faces.iter()).any(|it| changes.sectors.contains(&it.0)) {
            scene.flipbooks = self.flipbooks();
        }
        if (index.morphs.iter()).any(|it| changes.sectors.contains(&it.sector)) {
            scene.morphs = self.morphs();
        }
    }

    fn sector(&self, number: usize) -> Option<Mesh> {
        let sector = self.index.sectors.get(number)?;
        let mut mesh = self.mesh(&sector.mesh, 0..self.index.textures.pages.count);
        (mesh.light, mesh.bounds) = (self.vertex_light(sector), sector.bounds);
        mesh.sees = self.sees(number);
        Some(mesh)
    }

    fn vertex_light(&self, sector: &index::Sector) -> Vec<f32> {
        let light = |at| f32::from(bytes::byte(&self.stream, at).min(MAX_LIGHT)) / 64.0;
        sector.light.starts().map(light).collect()
    }

    /// The sectors in a sector's visibility list that exist; nothing for scenery.
    pub(crate) fn sees(&self, sector: usize) -> Option<Vec<u32>> {
        let at = *self.index.visibility.get(sector)?;
        let listed = bytes::word_list(&self.stream, at, 1).into_iter();
        let existing = listed.filter(|&other| (other as usize) < self.index.sectors.len());
        (bytes::word(&self.stream, at) >= 0).then(|| existing.map(i32::cast_unsigned).collect())
    }

    /// A model, whose pages are added to `textures`.
    fn model(&self, record: &index::Model, textures: &mut Vec<Texture>) -> Model {
        let first = textures.len();
        textures.extend(self.pages(&record.textures));
        let mut model = Model::default();
        model.name = Text::at(&self.stream, record.name_at).decode();
        model.mesh = self.shape(&record.mesh, first..textures.len());
        model
    }

    /// A mesh that is not a sector.
    fn shape(&self, record: &index::Mesh, pages: Range<usize>) -> Mesh {
        let mut mesh = self.mesh(record, pages);
        mesh.light = vec![1.0; record.vertex_count()];
        mesh.bounds = Bounds::of(mesh.positions.iter().copied());
        // The flags were only ever tried on sectors, and a prop that is all hidden makes no sense.
        if !mesh.faces.iter().any(|face| face.drawn) {
            mesh.faces.iter_mut().for_each(|face| face.drawn = true);
        }
        mesh
    }

    /// The positions and faces of a mesh whose pages are these of the scene's textures.
    fn mesh(&self, record: &index::Mesh, pages: Range<usize>) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.positions = record.points(&self.stream).map(bytes::to_units).collect();
        let face = |stored| face(&stored, record.vertex_count(), &pages);
        mesh.faces = record.faces(&self.stream).map(face).collect();
        mesh
    }

    pub(crate) fn props(&self) -> Vec<Prop> {
        let records = self.index.list(Id::Prop(0)).records.iter();
        records.map(|record| self.prop(record)).collect()
    }

    pub(crate) fn lights(&self) -> Vec<Light> {
        let records = self.index.list(Id::Light(0)).records.iter();
        records.map(|record| self.light(record)).collect()
    }

    fn prop(&self, record: &Record) -> Prop {
        let model = bytes::word(&self.stream, record.start) as u32;
        let mut prop = Prop::default();
        prop.model = ((model as usize) < self.index.models.len()).then_some(model);
        prop.position = bytes::point(&self.stream, record.tail);
        prop.rotation = bytes::matrix(&self.stream, record.tail + VECTOR);
        prop
    }

    fn light(&self, record: &Record) -> Light {
        let mut light = Light::default();
        light.position = bytes::point(&self.stream, record.start + 4);
        light.radius = bytes::number(&self.stream, record.start + 52);
        light
    }
}

/// The middle of a texel of a page, from 0 to 1.
fn texel_centre(texel: [i32; 2]) -> [f32; 2] {
    texel.map(|texel| (texel as f32 + 0.5) / 256.0)
}

fn page_paint(page: u32, pages: &Range<usize>) -> Paint {
    let texture = pages.clone().nth(page as usize);
    texture.map_or(Paint::Missing, |texture| Paint::Texture(texture as u32))
}

fn face(stored: &face::Face, vertex_count: usize, pages: &Range<usize>) -> Face {
    let (shading, flags) = (stored.shading(), stored.flags().unwrap_or(flag::DRAWN));
    let mut face = Face::default();
    if stored.is_whole(vertex_count) {
        face.corner_count = stored.corner_count as u8;
        face.corners = stored.corners;
        if stored.corner_count == 3 {
            face.corners[3] = 0;
        }
    }
    face.uv = stored.uv().map(texel_centre);
    face.paint = match shading.textured {
        true => page_paint(stored.paint(), pages),
        false => Paint::Colour(stored.colour()),
    };
    face.smooth = shading.smooth;
    face.drawn = flags & flag::DRAWN != 0;
    face.two_sided = flags & flag::TWO_SIDED != 0;
    face.see_through = flags & flag::SEE_THROUGH != 0;
    if flags & flag::ROAD != 0 {
        face.collision = Collision::Road;
    } else if flags & flag::WALL != 0 {
        face.collision = Collision::Wall;
    }
    face.surface = ((flags & flag::SURFACE) >> flag::SURFACE.trailing_zeros()) as u8;
    face
}
