// The sky. Nobody knows how the game places its pictures, so the heights here are a guess.

#import bevy_pbr::mesh_view_bindings::view
#import chicane::lit

struct SkyLook {
    sky_colour: vec3<f32>,
    has_clouds: u32,
    ground_colour: vec3<f32>,
    has_horizon: u32,
    plain: u32,
    cloud: f32,
    grid: f32,
    daylight: lit::Daylight,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: SkyLook;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var clouds: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var clouds_sampler: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var horizon: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var horizon_sampler: sampler;

// The slopes, from the eye, of the horizon picture's lower and upper edge.
const HORIZON_FOOT = -0.04;
const HORIZON_TOP = 0.21;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) screen: vec2<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>) -> Fragment {
    // Depth is reversed: 0 is infinitely far.
    return Fragment(vec4(corner.xy, 0.0, 1.0), corner.xy);
}

fn random(cell: vec2<f32>) -> f32 {
    let mixed = fract(cell.xyx * 0.1031);
    let stirred = mixed + dot(mixed, mixed.yzx + 33.33);
    return fract((stirred.x + stirred.y) * stirred.z);
}

fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let blend = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let low = mix(random(cell), random(cell + vec2(1.0, 0.0)), blend.x);
    return mix(low, mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), blend.x), blend.y);
}

// A map's sky, with its sun and clouds.
fn open_sky(ray: vec3<f32>) -> vec3<f32> {
    let day = look.daylight;
    let near_sun = max(dot(ray, day.to_sun), 0.0);
    var light = lit::sky(day, ray.y) + day.sun * (0.2 * pow(near_sun, 24.0) + 3.0 * smoothstep(0.9992, 0.9997, near_sun));
    let at = ray.xz / (max(ray.y, 0.0) + 0.12) * vec2(1.1, 1.7);
    let billows = 0.52 * noise(at) + 0.27 * noise(at * 2.1 + 7.0) + 0.14 * noise(at * 4.7 + 3.0) + 0.07 * noise(at * 10.3);
    let depth = billows - mix(0.8, 0.12, look.cloud);
    let cloud = mix(day.haze * 0.7 + day.sun * 0.45, day.haze * 0.62 + day.sun * 0.12, smoothstep(0.08, 0.45, depth));
    light = mix(light, cloud, smoothstep(0.0, 0.2, depth) * smoothstep(0.0, 0.14, ray.y) * 0.9);
    return lit::to_srgb(light);
}

// How much of a pixel the lines between squares cover. They fade as the squares become too small.
fn ruled(squares: vec2<f32>, per_pixel: vec2<f32>) -> f32 {
    let to_line = abs(fract(squares + 0.5) - 0.5) / per_pixel;
    return saturate(1.0 - min(to_line.x, to_line.y)) * saturate(1.0 - 5.0 * max(per_pixel.x, per_pixel.y));
}

fn with_grid(colour: vec3<f32>, origin: vec3<f32>, ray: vec3<f32>, strength: f32) -> vec3<f32> {
    let squares = (origin.xz - ray.xz * origin.y / min(ray.y, -1e-6)) / max(look.grid, 1e-6);
    let per_pixel = max(fwidth(squares), vec2(1e-6));
    let lines = max(0.16 * ruled(squares, per_pixel), 0.34 * ruled(squares / 10.0, per_pixel / 10.0));
    return mix(colour, vec3(1.0), select(0.0, lines * strength, look.grid > 0.0 && ray.y < 0.0));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let orthographic = view.clip_from_view[3].w == 1.0;
    var colour = mix(vec3(0.12, 0.13, 0.16), vec3(0.19, 0.21, 0.26), in.screen.y * 0.5 + 0.5);
    let aside = in.screen / vec2(view.clip_from_view[0].x, view.clip_from_view[1].y);
    let ray = normalize((view.world_from_view * vec4(select(aside, vec2(0.0), orthographic), -1.0, 0.0)).xyz);
    let origin = (view.world_from_view * vec4(select(vec2(0.0), aside, orthographic), 0.0, 1.0)).xyz;
    let slope = ray.y / max(length(ray.xz), 1e-4);
#ifdef MAP
    if look.plain == 0u {
        let day = look.daylight;
        let open = lit::Baked(1.0, vec4(0.0, 0.0, 0.0, 1.0));
        let ground = vec3(0.085, 0.135, 0.105) * lit::irradiance(day, open, vec3(0.0, 1.0, 0.0));
        colour = lit::to_srgb(mix(day.haze, ground, smoothstep(0.0, 1.0, sqrt(saturate(-ray.y * 4.0)))));
        if ray.y > 0.0 {
            colour = open_sky(ray);
            if look.has_clouds != 0u {
                let above = textureSampleLevel(clouds, clouds_sampler, ray.xz / (ray.y + 0.2) * 0.45, 0.0).rgb;
                colour = mix(lit::to_srgb(day.haze), above, smoothstep(0.0, 0.28, ray.y));
            }
        }
        let down = (HORIZON_TOP - slope) / (HORIZON_TOP - HORIZON_FOOT);
        if look.has_horizon != 0u && down > 0.01 && down < 0.99 && !orthographic {
            let picture = textureSampleLevel(horizon, horizon_sampler, vec2(atan2(ray.x, -ray.z) / 6.2831853, down), 0.0);
            // It was painted by day, and dims with the sky.
            let painted = picture.rgb / max(picture.a, 1e-3) * saturate(sqrt(dot(day.haze, vec3(0.8))));
            colour = mix(colour, painted, smoothstep(0.3, 0.7, picture.a) * (1.0 - smoothstep(0.85, 0.99, down)));
        }
    }
    colour = with_grid(colour, origin, ray, select(f32(origin.y > 0.0) * saturate(-ray.y * 12.0), 1.0, orthographic));
#else
    if look.plain == 0u && !orthographic {
        var above = look.sky_colour * vec3(0.6, 0.72, 0.9);
        if look.has_clouds != 0u {
            above = textureSampleLevel(clouds, clouds_sampler, ray.xz / (abs(ray.y) + 0.2) * 0.45, 0.0).rgb;
        }
        let haze = mix(look.sky_colour, vec3(1.0), 0.18);
        colour = mix(haze, above, smoothstep(0.0, 0.28, ray.y));

        if look.has_horizon != 0u && slope < HORIZON_TOP {
            let around = atan2(ray.x, -ray.z) / 6.2831853;
            let down = (HORIZON_TOP - slope) / (HORIZON_TOP - HORIZON_FOOT);
            let picture = textureSampleLevel(horizon, horizon_sampler, vec2(around, down), 0.0);
            colour = mix(colour, picture.rgb / max(picture.a, 1e-3), smoothstep(0.3, 0.7, picture.a));
        }
        // The void turns slate, so that it is not taken for the track's own ground.
        let ground = mix(look.ground_colour, vec3(0.2, 0.22, 0.27), smoothstep(0.0, 0.22, -ray.y) * 0.92);
        colour = mix(colour, ground, smoothstep(0.0, 0.03, HORIZON_FOOT + 0.02 - slope));
    }
#endif
    return vec4(pow((colour + 0.055) / 1.055, vec3(2.4)), 1.0);
}
