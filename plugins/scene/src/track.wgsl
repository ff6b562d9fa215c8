// Sectors and props. Colours stay in sRGB until the last line, as they did in 1997. Only a map's
// meshes, which are LIT, go through linear light on the way.

#import bevy_pbr::{mesh_functions::{get_tag, get_world_from_local}, mesh_view_bindings::view}
#import chicane::lit

struct Lamp {
    position: vec3<f32>,
    radius: f32,
    shine: vec3<f32>,
}

struct Look {
    mode: u32,
    shows_undrawn: u32,
    filtered: u32,
    relief: u32,
    cut: f32,
    fog_distance: f32,
    cell: f32,
    fog_colour: vec3<f32>,
    daylight: lit::Daylight,
    lamp_count: u32,
    lamps: array<Lamp, 32>,
}

struct ShadowFrame {
    corner: vec2<f32>,
    lean: vec2<f32>,
    texel: f32,
    lowest: f32,
    step: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var page: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var page_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var<uniform> finish: lit::Finish;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var normals: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var roughness_metal: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var emissive: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var<uniform> shadow_frame: ShadowFrame;
@group(#{MATERIAL_BIND_GROUP}) @binding(8) var shadows: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(9) var lightmap: texture_2d<f32>;

// `ViewMode`, in order.
const TEXTURED = 0u;
const WIREFRAME = 1u;
const SECTORS = 2u;
const SURFACES = 3u;
const LIGHT = 4u;
const WALLS = 5u;
const VISIBILITY = 6u;

// The traits. Bits 8 to 15 are the surface, and 16 to 23 the sector's hue (0 in a prop).
const DRAWN = 1u;
const TWO_SIDED = 2u;
const SEE_THROUGH = 4u;
const ROAD = 8u;
const WALL = 16u;
const SELECTED = 32u;
const IN_MARKED_SECTOR = 64u;
const IN_SELECTED_SECTOR = 128u;
const SEEN = 0x1000000u;

// A tile's tag, which is copied into the traits from bit 25 on. Any other tile's is 1.
const SELECTED_TILE = 2u;
const GHOST = 3u;
const REPAIR_GHOST = 4u;

const YELLOW = vec3(1.0, 0.87, 0.15);
const ORANGE = vec3(1.0, 0.55, 0.12);
const CYAN = vec3(0.45, 0.88, 1.0);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) tint: vec4<f32>,
    @location(3) edges: vec4<f32>,
    @location(4) traits: u32,
#ifdef LIT
    @location(5) normal_sun: vec4<f32>,
    @location(6) lamps_sky: vec4<f32>,
#endif
#ifdef MAPPED
    @location(7) on_lightmap: vec2<f32>,
#endif
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) from_eye: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) tint: vec4<f32>,
    @location(3) edges: vec4<f32>,
    @location(4) @interpolate(flat) traits: u32,
#ifdef LIT
    @location(5) normal_sun: vec4<f32>,
    @location(6) lamps_sky: vec4<f32>,
    // Where it is on its tile or, in a mesh that has one, on its lightmap.
    @location(7) on_tile: vec2<f32>,
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world = get_world_from_local(in.instance) * vec4(in.position, 1.0);
    // Subtracting the eye first keeps near faces steady far from the origin.
    let from_eye = world.xyz - view.world_position;
    let in_view = view.view_from_world * vec4(from_eye, 0.0);
    var clip = view.clip_from_view * vec4(in_view.xyz, 1.0);
    if (in.traits & DRAWN) == 0u && look.shows_undrawn == 0u {
        clip = vec4(2.0, 2.0, 2.0, 1.0);
    }
#ifdef LIT
    let normal = (get_world_from_local(in.instance) * vec4(in.normal_sun.xyz, 0.0)).xyz;
    let tag = get_tag(in.instance);
    let baked = lit::probed(tag, lit::Baked(in.normal_sun.w, in.lamps_sky));
    let traits = in.traits | select(0u, tag << 25u, tag <= REPAIR_GHOST);
#ifdef MAPPED
    let on_tile = in.on_lightmap;
#else
    let on_tile = in.position.xz;
#endif
    return Fragment(clip, from_eye, in.uv, in.tint, in.edges, traits, vec4(normal, baked.sun), baked.lamps_sky, on_tile);
#else
    return Fragment(clip, from_eye, in.uv, in.tint, in.edges, in.traits);
#endif
}

#ifdef LIT
// The material where this fragment lies on it.
fn surface_at(in: Fragment, albedo: vec3<f32>, front: bool) -> lit::Surface {
    var normal = normalize(in.normal_sun.xyz) * select(-1.0, 1.0, front);
    var rough_metal = vec2(finish.roughness, finish.metal);
    var glow = finish.emissive;
#ifdef FINE
    if (finish.pictures & lit::NORMALS) != 0u {
        normal = lit::bumped(normal, in.from_eye, in.uv, textureSample(normals, page_sampler, in.uv).xyz);
    }
    if (finish.pictures & lit::ROUGHNESS_METAL) != 0u {
        rough_metal *= textureSample(roughness_metal, page_sampler, in.uv).gb;
    }
#endif
    if (finish.pictures & lit::EMISSIVE) != 0u {
        glow *= textureSample(emissive, page_sampler, in.uv).rgb;
    }
    let tint = in.tint.rgb * in.tint.a * (255.0 / 128.0);
    let base = albedo * finish.colour * tint * tint;
    return lit::Surface(base, normal, rough_metal.x, rough_metal.y, glow, finish.gloss, finish.frost);
}

// The map's own lights on a compiled level. They cast no shadows.
fn lamplight(in: Fragment, normal: vec3<f32>) -> vec3<f32> {
    var light = vec3(0.0);
    for (var index = 0u; index < look.lamp_count; index++) {
        let lamp = look.lamps[index];
        let way = (lamp.position - view.world_position - in.from_eye) / lamp.radius;
        let near = saturate(1.0 - dot(way, way));
        light += lamp.shine * near * near * (0.3 + 0.7 * saturate(dot(normal, normalize(way))));
    }
    return light;
}

// How much of the sun the tiles leave in view. `shadows.rs` explains the picture.
fn past_tiles(in: Fragment, normal: vec3<f32>) -> f32 {
    if shadow_frame.texel == 0.0 {
        return 1.0;
    }
    // Standing off the face keeps it from shading itself.
    let world = in.from_eye + view.world_position + normal * shadow_frame.texel * 1.8;
    let at = (vec2(world.x, -world.z) - shadow_frame.lean * world.y - shadow_frame.corner) / shadow_frame.texel - 0.5;
    let first = clamp(vec2<i32>(floor(at)), vec2(0), vec2<i32>(textureDimensions(shadows)) - 2);
    let highest = vec4(
        textureLoad(shadows, first, 0).r,
        textureLoad(shadows, first + vec2(1, 0), 0).r,
        textureLoad(shadows, first + vec2(0, 1), 0).r,
        textureLoad(shadows, first + vec2(1, 1), 0).r,
    );
    let own = max((world.y + 0.3 * shadow_frame.texel - shadow_frame.lowest) / shadow_frame.step, 0.5);
    let open = step(vec4<f32>(highest), vec4(own));
    let rows = mix(open.xz, open.yw, fract(at.x));
    return mix(rows.x, rows.y, fract(at.y));
}
#endif

fn sample_page(uv: vec2<f32>) -> vec4<f32> {
    // Crisp texels still blend across one pixel, so that their edges do not crawl.
    let size = vec2<f32>(textureDimensions(page));
    let texel = uv * size;
    let seam = floor(texel + 0.5);
    let per_pixel = clamp(fwidth(texel), vec2(1e-5), vec2(1.0));
    let crisp = (seam + clamp((texel - seam) / per_pixel, vec2(-0.5), vec2(0.5))) / size;
    return textureSampleGrad(page, page_sampler, select(crisp, uv, look.filtered != 0u), dpdx(uv), dpdy(uv));
}

fn pastel(hue: f32) -> vec3<f32> {
    return 0.62 + 0.3 * cos(6.2832 * (hue + vec3(0.0, 0.667, 0.333)));
}

// The legend in the view repeats these colours.
fn surface_colour(traits: u32) -> vec3<f32> {
    let surface = (traits >> 8u) & 255u;
    if (traits & ROAD) != 0u {
        if surface == 0u {
            return vec3(0.3, 0.72, 0.42);
        }
        return mix(vec3(0.2, 0.42, 0.95), vec3(0.75, 0.9, 1.0), fract(f32(surface - 1u) * 0.382));
    }
    return select(vec3(0.5), vec3(0.9, 0.36, 0.28), (traits & WALL) != 0u);
}

// 1 on an edge of the face, fading to 0 at `width` pixels from it.
fn line(pixels: f32, width: f32) -> f32 {
    return clamp(width - pixels, 0.0, 1.0);
}

fn to_linear(colour: vec3<f32>) -> vec3<f32> {
    return select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045));
}

@fragment
fn fragment(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
#ifdef LIT
    // By the mean of the two steps, a road stays sharp even with no anisotropic filtering.
    let steps = vec2(length(dpdx(in.uv)), length(dpdy(in.uv))) + 1e-12;
    let slant = min(0.5 * abs(log2(steps.x / steps.y)), 1.5);
    let texel = textureSampleBias(page, page_sampler, in.uv, -slant * finish.sharpening);
    let surface = surface_at(in, texel.rgb / select(1.0, max(texel.a, 0.1), (in.traits & SEE_THROUGH) != 0u), front);
#else
    let texel = sample_page(in.uv);
#endif
    let edge_step = max(fwidth(in.edges), vec4(1e-6));
    let to_edges = in.edges / edge_step;
    let to_edge = min(min(to_edges.x, to_edges.y), min(to_edges.z, to_edges.w));
    // Lines fade on faces only a few pixels wide, which they would otherwise cover.
    let roomy = clamp(0.12 / max(max(edge_step.x, edge_step.y), edge_step.z), 0.15, 1.0);
    let thin_line = line(to_edge, 1.0) * roomy;
#ifdef LIT
    let to_rims = abs(look.cell - abs(in.on_tile)) / max(fwidth(in.on_tile), vec2(1e-6));
    let tile_pixels = look.cell / max(length(fwidth(in.on_tile)), 1e-6);
    let rim = line(min(to_rims.x, to_rims.y), 0.9) * smoothstep(2.0, 14.0, tile_pixels);
#endif
    let normal = normalize(cross(dpdy(in.from_eye), dpdx(in.from_eye)));

    let drawn = (in.traits & DRAWN) != 0u;
    let shows_texture = look.mode == TEXTURED || look.mode >= WALLS;
    let holed = (in.traits & SEE_THROUGH) != 0u && shows_texture && drawn;
    let stripe = fract((in.clip.x + in.clip.y) / 8.0) < 0.3;
    if in.from_eye.y + view.world_position.y > look.cut
        || (drawn && !front && (in.traits & TWO_SIDED) == 0u)
        || (holed && texel.a < 0.5)
        || (finish.blend == lit::SKY && look.mode != WALLS)
        || (!drawn && !stripe && to_edge > 1.5) {
        discard;
    }

    let relief = 0.78 + 0.22 * dot(normal, vec3(0.36, 0.8, 0.48));
#ifdef MAPPED
    let mapped = select(textureSampleLevel(lightmap, page_sampler, in.on_tile, 0.0).rgb, vec3(1.0), in.on_tile.x < 0.0);
    let light = 1.7 * dot(mapped * in.tint.rgb, vec3(0.3, 0.55, 0.15));
    // The game is played with its brightness turned up, and an editor has to see into corners.
    let lifted = pow(mapped * in.tint.rgb + 0.02, vec3(1.3));
    var colour = lit::to_srgb(texel.rgb * finish.colour * (lifted + lamplight(in, surface.normal)) + surface.glow);
#else ifdef LIT
    let baked = lit::Baked(in.normal_sun.w * past_tiles(in, normal), in.lamps_sky);
    let light = 1.4 * sqrt(dot(lit::irradiance(look.daylight, baked, surface.normal), vec3(0.3, 0.55, 0.15)));
    var colour = lit::to_srgb(lit::shade(look.daylight, baked, surface, -normalize(in.from_eye)));
#else
    let light = in.tint.a * (255.0 / 128.0);
    var colour = texel.rgb / select(1.0, texel.a, holed) * in.tint.rgb * light;
#endif
    switch look.mode {
        case WIREFRAME: {
            colour = mix(vec3(0.17, 0.19, 0.23) * relief, vec3(0.72, 0.82, 0.95), line(to_edge, 1.1) * max(roomy, 0.5));
        }
        case SECTORS: {
            let hue = (in.traits >> 16u) & 255u;
            colour = select(pastel(f32(hue) / 255.0), vec3(0.85), hue == 0u) * relief * (1.0 - 0.25 * thin_line);
        }
        case SURFACES: {
            colour = surface_colour(in.traits) * relief * (1.0 - 0.25 * thin_line);
        }
        case LIGHT: {
            colour = vec3(light * 0.58) * (1.0 - 0.15 * thin_line);
        }
        case WALLS: {
            colour = select(vec3(1.0, 0.25, 0.65), mix(colour, vec3(dot(colour, vec3(0.33))), 0.75) * 0.85, drawn);
        }
        case VISIBILITY: {
            if (in.traits & (SEEN | IN_MARKED_SECTOR)) == 0u {
                colour = vec3(0.25, 0.27, 0.33) * relief + 0.12 * dot(colour, vec3(0.33));
            }
        }
        default: {
            if view.clip_from_view[3].w == 0.0 {
                let away = length(in.from_eye);
                let haze = 0.4 * away / (away + look.daylight.haze_distance);
                colour = mix(colour, look.fog_colour, max(haze, smoothstep(0.25, 1.0, away / look.fog_distance)));
            }
            if look.relief != 0u {
                let slope = dot(normal, vec3(0.6, 0.0, 0.8));
                colour = mix(colour * (1.0 + 0.4 * slope) + 0.1 * max(slope, 0.0), vec3(0.85), 0.22 * thin_line);
            }
        }
    }

#ifdef LIT
    let tile = in.traits >> 25u;
    if tile != 0u && look.cell > 0.0 {
        // Under a high sun, hills would be hard to tell from level land.
        colour *= 1.0 + 0.45 * dot(normal, vec3(0.6, 0.0, 0.8)) * saturate(normal.y * 2.0 - 0.8);
        colour = mix(colour, vec3(1.0), 0.3 * rim * saturate(normal.y * 2.0));
    }
    if tile == SELECTED_TILE {
        colour = mix(colour, YELLOW, 0.28);
    } else if tile >= GHOST {
        // The tint would hide the shape of a hill, so slopes show through it.
        let tint = select(CYAN, ORANGE, tile == REPAIR_GHOST) * (0.85 + dot(normal, vec3(0.9, 0.0, 1.2)));
        colour = mix(mix(colour * 1.1, saturate(tint), 0.33), vec3(1.0), 0.6 * rim);
    }
#endif
    if (in.traits & IN_SELECTED_SECTOR) != 0u {
        colour = mix(mix(colour, ORANGE, 0.22), YELLOW, thin_line * 0.8);
    } else if (in.traits & IN_MARKED_SECTOR) != 0u {
        colour = mix(colour, ORANGE, 0.06 + 0.45 * thin_line);
    }
    if (in.traits & SELECTED) != 0u {
        colour = mix(colour, YELLOW, max(0.14, line(to_edge, 1.8)));
    }
    // Bevy's blending for `Add` expects premultiplied alpha, so an alpha of 0 adds.
    let alpha = select(select(1.0, texel.a, finish.blend == lit::ALPHA), 0.0, finish.blend == lit::ADD);
    return vec4(to_linear(saturate(colour)), alpha);
}
