//! Reads the format-neutral scene from the stream.

use std::{collections::BTreeSet, ops::Range};

use chicane_scene::{
    Bounds, Changes, Collision, DVec3, Face, Light, Mesh, Model, Paint, Prop, Route, Scene, Texture,
};

use crate::{
    Track,
    bytes::{self, ONE, Text, VECTOR},
    face::{self, flag},
    index, texture,
};

/// The brightest that a vertex can be.
pub(crate) const MAX_LIGHT: u8 = 127;

impl Track {
    pub(crate) fn scene(&self) -> Scene {
        let index = &self.index;
        let mut scene = Scene::default();
        scene.textures = self.pages(&index.textures).collect();
        scene.pages = scene.textures.len();
        scene.sectors = index.sectors.iter().map(|it| self.sector(it)).collect();
        let models = index.models.iter();
        scene.models = models
            .map(|it| self.model(it, &mut scene.textures))
            .collect();
        scene.props = index.props.iter().map(|it| self.prop(it)).collect();
        scene.lights = index.lights.iter().map(|it| self.light(it)).collect();

        let first_page = |set: &Option<_>| self.pages(set.as_ref()?).next();
        let mut add = |texture| {
            scene.textures.push(texture);
            scene.textures.len() as u32 - 1
        };
        scene.sky.clouds = first_page(&index.clouds).map(&mut add);
        scene.sky.horizon = first_page(&index.horizon).map(texture::panorama).map(add);

        let directions = ["forward", "reverse"].into_iter().zip(&index.directions);
        scene.routes = directions.map(|(name, it)| self.route(name, it)).collect();
        scene
    }

    pub(crate) fn refresh_scene(&self, scene: &mut Scene, changes: &Changes) {
        fn refresh<R, T>(
            list: &mut [T],
            records: &[R],
            stale: &BTreeSet<u32>,
            read: impl Fn(&R) -> T,
        ) {
            for number in stale.iter().map(|&number| number as usize) {
                if let (Some(item), Some(record)) = (list.get_mut(number), records.get(number)) {
                    *item = read(record);
                }
            }
        }
        let index = &self.index;
        refresh(&mut scene.sectors, &index.sectors, &changes.sectors, |it| {
            self.sector(it)
        });
        refresh(&mut scene.props, &index.props, &changes.props, |it| {
            self.prop(it)
        });
        refresh(&mut scene.lights, &index.lights, &changes.lights, |it| {
            self.light(it)
        });
    }

    fn sector(&self, sector: &index::Sector) -> Mesh {
        let mut mesh = self.mesh(&sector.mesh, 0..self.index.textures.pages.count);
        let light = |at| f32::from(bytes::byte(&self.stream, at).min(MAX_LIGHT)) / 64.0;
        mesh.light = sector.light.starts().map(light).collect();
        mesh.bounds = sector.bounds;
        mesh
    }

    /// A model, whose pages are added to `textures`.
    fn model(&self, record: &index::Model, textures: &mut Vec<Texture>) -> Model {
        let first = textures.len();
        textures.extend(self.pages(&record.textures));
        let mut model = Model::default();
        model.name = Text::at(&self.stream, record.name_at).decode();
        model.mesh = self.mesh(&record.mesh, first..textures.len());
        model.mesh.light = vec![1.0; record.mesh.vertex_count()];
        model.mesh.bounds = Bounds::of(model.mesh.positions.iter().copied());
        // The flags were only ever tried on sectors, and a prop that is all hidden makes no sense.
        if !model.mesh.faces.iter().any(|face| face.drawn) {
            model
                .mesh
                .faces
                .iter_mut()
                .for_each(|face| face.drawn = true);
        }
        model
    }

    /// The positions and faces of a mesh whose pages are these of the scene's textures.
    fn mesh(&self, record: &index::Mesh, pages: Range<usize>) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.positions = record.points(&self.stream).map(bytes::to_units).collect();
        let face = |stored| face(&stored, record.vertex_count(), &pages);
        mesh.faces = record.faces(&self.stream).map(face).collect();
        mesh
    }

    fn prop(&self, record: &index::Prop) -> Prop {
        let model = bytes::word(&self.stream, record.start) as u32;
        let mut prop = Prop::default();
        prop.model = ((model as usize) < self.index.models.len()).then_some(model);
        prop.position = bytes::point(&self.stream, record.position_at);
        prop.rotation = bytes::matrix(&self.stream, record.position_at + VECTOR);
        prop
    }

    fn light(&self, record: &index::Light) -> Light {
        let radius = bytes::word(&self.stream, record.start + index::Light::RADIUS);
        let mut light = Light::default();
        light.position = bytes::point(&self.stream, record.start + index::Light::POSITION);
        light.radius = f64::from(radius) / ONE;
        light
    }

    fn route(&self, name: &str, direction: &index::Direction) -> Route {
        let pair = |at| [at, at + VECTOR].map(|at| bytes::point(&self.stream, at));
        let mut laps = direction.racing_lines.iter().map(|lines| self.lap(lines));
        let mut route = Route::default();
        route.name = name.into();
        route.checkpoints = direction
            .checkpoints
            .starts()
            .map(|at| pair(at + 8))
            .collect();
        route.line = laps.find(|lap| !lap.is_empty()).unwrap_or_default();
        route.start = direction.start_slots.get(0).map(|at| pair(at).into());
        route
    }

    /// The first line of each stretch, joined.
    fn lap(&self, lines: &index::RacingLines) -> Vec<DVec3> {
        let firsts = lines.stretches.iter().filter_map(|stretch| stretch.get(0));
        let points = firsts.flat_map(|at| {
            let [_, count, first] = bytes::words(&self.stream, at);
            let numbers = (first as u32 as usize..usize::MAX).take(usize::from(count as u16));
            numbers.map_while(|number| lines.points.get(number))
        });
        // Lines may share their ends, but a lap that runs through the points again and again is noise.
        let points = points.take(2 * lines.points.count);
        let mut lap: Vec<_> = points.map(|at| bytes::point(&self.stream, at)).collect();
        lap.dedup();
        lap
    }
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
    let centre = |texel: i32| (texel as f32 + 0.5) / 256.0;
    face.uv = stored.uv().map(|[u, v]| [centre(u), centre(v)]);
    face.paint = match pages.clone().nth(stored.paint() as usize) {
        _ if !shading.textured => Paint::Colour(stored.colour()),
        Some(texture) => Paint::Texture(texture as u32),
        None => Paint::Missing,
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
