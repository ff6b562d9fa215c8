//! The clouds, and the far mesas and moons around the horizon.

use chicane_pod::draft::Page;
use chicane_scene::{DVec2, DVec3};

use crate::noise::{gradient, noise, ramp, rgb};
use crate::tiles::{HOLE, Picture, Tile, page};

/// The clouds' average colour, which the sky fades to.
const HAZE: u32 = 0xDC9C84;

pub fn clouds() -> Page {
    let paint = |u: f64, v: f64| {
        let swirl = 0.06 * noise(u, v, [4, 4], 1);
        let colours = [0x7C78AC, 0xAC84A0, 0xE49884, 0xFCB878, 0xFFE0A4];
        gradient(
            &colours,
            0.52 + 0.72 * noise(u + swirl, v + swirl, [4, 2], 5),
        )
    };
    page([Tile {
        name: "clouds",
        page: 0,
        area: [0, 0, 256, 256],
        grain: 0.008,
        paint,
    }])
}

pub fn horizon() -> Page {
    let strips: [(_, Picture); 4] = [
        ("horizon_1", |u, v| panorama(u / 4.0, v)),
        ("horizon_2", |u, v| panorama((u + 1.0) / 4.0, v)),
        ("horizon_3", |u, v| panorama((u + 2.0) / 4.0, v)),
        ("horizon_4", |u, v| panorama((u + 3.0) / 4.0, v)),
    ];
    let tile = |(index, (name, paint))| Tile {
        name,
        page: 0,
        area: [0, index * 64, 256, 64],
        grain: 0.008,
        paint,
    };
    page(strips.into_iter().enumerate().map(tile))
}

fn panorama(u: f64, v: f64) -> DVec3 {
    let up = 1.0 - v;
    // From near to far: the height of the plain, the height of the mesas, and their colour.
    for (layer, (plain, mesas, colour)) in [
        (0.16, 0.1, 0xB87050),
        (0.23, 0.2, 0xA86868),
        (0.32, 0.26, 0xB88088),
    ]
    .into_iter()
    .enumerate()
    {
        if up > plain + mesas {
            continue;
        }
        let shape = noise(u, layer as f64 / 4.0, [32, 4], 3);
        let skyline =
            plain + mesas * (0.45 * ramp(-0.3, 0.15, shape) + 0.55 * ramp(0.1, 0.17, shape));
        if up < skyline {
            let relief = 1.0 + 0.1 * noise(u, v, [256, 4], 1) + 0.06 * noise(u, v, [8, 32], 1);
            return (rgb(colour) * relief).lerp(rgb(HAZE), 0.6 * ramp(skyline, plain - 0.25, up));
        }
    }
    for (centre, radius, colours) in [
        (DVec2::new(0.125, 0.66), 0.34, [0xFFF0D0, 0xF0C8A8]),
        (DVec2::new(0.7, 0.8), 0.12, [0xFFF8E8, 0xE8D0C8]),
    ] {
        // The panorama is about 26 times as long as it is high.
        let place = (DVec2::new(u, up) - centre) * DVec2::new(26.0, 1.0) / radius;
        if place.length() < 1.0 {
            let face = gradient(
                &colours,
                0.5 + noise(0.0, (place.y + 0.3 * place.x) / 3.0, [1, 16], 2),
            );
            return face.lerp(
                rgb(HAZE),
                0.9 * ramp(0.8, 1.9, place.distance(DVec2::new(0.6, 0.4))),
            );
        }
    }
    HOLE
}
