// The light on a map's materials, in linear red, green and blue.

#define_import_path chicane::lit

struct Daylight {
    to_sun: vec3<f32>,
    wet: f32,
    sun: vec3<f32>,
    snow: f32,
    ambient: vec3<f32>,
    haze_distance: f32,
    bounce: vec3<f32>,
    zenith: vec3<f32>,
    haze: vec3<f32>,
}

struct Finish {
    colour: vec3<f32>,
    roughness: f32,
    emissive: vec3<f32>,
    metal: f32,
    gloss: f32,
    frost: f32,
    pictures: u32,
    sharpening: f32,
    blend: u32,
}

// The values of `Finish.blend`.
const ALPHA = 1u;
const ADD = 2u;
const MULTIPLY = 3u;
const SKY = 100u;

// The bits of `Finish.pictures`.
const NORMALS = 2u;
const ROUGHNESS_METAL = 4u;
const EMISSIVE = 8u;

struct Baked {
    sun: f32,
    lamps_sky: vec4<f32>,
}

struct Surface {
    base: vec3<f32>,
    normal: vec3<f32>,
    roughness: f32,
    metal: f32,
    glow: vec3<f32>,
    gloss: f32,
    frost: f32,
}

// The light in a mesh's tag, if it has one, or else that of its vertex.
fn probed(tag: u32, own: Baked) -> Baked {
    if tag < 0x80000000u {
        return own;
    }
    let lamps = vec3<f32>((vec3(tag) >> vec3(16u, 21u, 26u)) & vec3(31u)) / 31.0;
    return Baked(f32(tag & 255u) / 255.0, vec4(lamps, f32((tag >> 8u) & 255u) / 255.0));
}

// The normal that a normal map gives. Meshes have no tangents, so they come from the screen.
fn bumped(normal: vec3<f32>, position: vec3<f32>, uv: vec2<f32>, texel: vec3<f32>) -> vec3<f32> {
    let across = cross(normal, dpdy(position));
    let down = cross(dpdx(position), normal);
    let along_u = across * dpdx(uv).x + down * dpdy(uv).x;
    let along_v = across * dpdx(uv).y + down * dpdy(uv).y;
    let tilt = texel * 2.0 - 1.0;
    let right = along_u * inverseSqrt(max(dot(along_u, along_u), 1e-30));
    let up = -along_v * inverseSqrt(max(dot(along_v, along_v), 1e-30));
    return normalize(right * tilt.x + up * tilt.y + normal * max(tilt.z, 0.05));
}

// The clear sky, by the height of a unit vector.
fn sky(day: Daylight, up: f32) -> vec3<f32> {
    let low = 1.0 - saturate(up);
    return mix(day.zenith, day.haze, low * low * low * low);
}

// `Baked::irradiance` is the same, so that an export looks like the map.
fn irradiance(day: Daylight, baked: Baked, normal: vec3<f32>) -> vec3<f32> {
    let around = mix(day.bounce, day.ambient, normal.y * 0.5 + 0.5) * (0.25 + 0.75 * baked.lamps_sky.a);
    let lamps = baked.lamps_sky.rgb * (255.0 / 128.0);
    return day.sun * max(dot(normal, day.to_sun), 0.0) * baked.sun + around + lamps * lamps;
}

// The sun's highlight, by GGX, and the sky's reflection.
fn reflected(day: Daylight, baked: Baked, normal: vec3<f32>, to_eye: vec3<f32>, roughness: f32, facing: vec3<f32>) -> vec3<f32> {
    let halfway = normalize(to_eye + day.to_sun);
    let spread = max(roughness * roughness, 0.02);
    let along = saturate(dot(normal, halfway));
    let lobe = spread / (along * along * (spread * spread - 1.0) + 1.0);
    let turned = saturate(dot(halfway, to_eye));
    let highlight = lobe * lobe / (4.0 * max(turned * turned, 0.1)) * max(dot(normal, day.to_sun), 0.0);

    let rim = 1.0 - saturate(dot(normal, to_eye));
    let polish = (1.0 - roughness) * (1.0 - roughness);
    let fresnel = mix(facing, max(vec3(polish), facing), rim * rim * rim * rim * rim);
    let up = reflect(-to_eye, normal).y;
    let mirrored = mix(day.bounce, sky(day, up), smoothstep(-0.1 - roughness, 0.02 + roughness, up));
    return day.sun * baked.sun * highlight * facing + mirrored * fresnel * (0.2 + 0.8 * baked.lamps_sky.a);
}

fn shade(day: Daylight, baked: Baked, surface: Surface, to_eye: vec3<f32>) -> vec3<f32> {
    // Rain and snow lie on what faces the open sky.
    let exposed = smoothstep(0.5, 0.9, surface.normal.y) * smoothstep(0.4, 0.8, baked.lamps_sky.a);
    let rim = 1.0 - saturate(dot(surface.normal, to_eye));
    let frost = max(surface.frost * (0.55 + 0.45 * rim), day.snow * exposed);
    let gloss = max(surface.gloss, day.wet * exposed) * (1.0 - frost);
    let base = mix(surface.base * (1.0 - 0.3 * day.wet * exposed), vec3(0.78, 0.85, 0.92), frost);
    let metal = surface.metal * (1.0 - frost);

    var light = base * (1.0 - 0.85 * metal) * irradiance(day, baked, surface.normal) + surface.glow;
    let roughness = mix(surface.roughness, 0.7, frost);
    let facing = mix(vec3(0.03), base * 0.85, metal);
#ifdef FINE
    light += reflected(day, baked, surface.normal, to_eye, roughness, facing);
    light += gloss * reflected(day, baked, surface.normal, to_eye, 0.12, vec3(0.04));
#else
    light += reflected(day, baked, surface.normal, to_eye, mix(roughness, 0.12, gloss), facing);
#endif
    return light;
}

// For the screen, with a soft shoulder towards white.
fn to_srgb(light: vec3<f32>) -> vec3<f32> {
    let over = max(light - 0.75, vec3(0.0));
    let shown = max(light - over + 0.25 * over / (over + 0.25), vec3(1e-5));
    return max(1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, vec3(0.0));
}
