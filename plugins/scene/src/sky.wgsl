// The sky. Nobody knows how the game places its pictures, so the heights here are a guess.

#import bevy_pbr::mesh_view_bindings::view

struct SkyLook {
    sky_colour: vec3<f32>,
    has_clouds: u32,
    ground_colour: vec3<f32>,
    has_horizon: u32,
    plain: u32,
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

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let orthographic = view.clip_from_view[3].w == 1.0;
    var colour = mix(vec3(0.12, 0.13, 0.16), vec3(0.19, 0.21, 0.26), in.screen.y * 0.5 + 0.5);
    if look.plain == 0u && !orthographic {
        let spread = vec2(view.clip_from_view[0].x, view.clip_from_view[1].y);
        let ray = normalize((view.world_from_view * vec4(in.screen / spread, -1.0, 0.0)).xyz);
        let slope = ray.y / max(length(ray.xz), 1e-4);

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
    return vec4(pow((colour + 0.055) / 1.055, vec3(2.4)), 1.0);
}
