//! A map's pads and teleporters.

use chicane_scene::{DMat3, Marker, Role, Scene};
use rapier3d::prelude::Vector;

use crate::{
    car::Car,
    ground::{Ground, Spot, narrow},
};

/// How far outside a zone the middle of the car is when the car touches it.
const TOUCH: f32 = 1.0;
/// A car that arrives this near to the road is stood on it.
const LANDING_REACH: f32 = 2.0;

struct Zone {
    middle: Vector,
    axes: [Vector; 3],
    half: Vector,
    effect: Effect,
    /// Whether the car was in it after the last step.
    is_occupied: bool,
}

enum Effect {
    Throw(Vector),
    /// To a place, with a heading.
    Send(Spot, Vector),
}

pub(crate) struct Zones(Vec<Zone>);

fn axes(marker: &Marker) -> [Vector; 3] {
    let rotation = marker.rotation.unwrap_or(DMat3::IDENTITY);
    [rotation.x_axis, rotation.y_axis, rotation.z_axis].map(narrow)
}

impl Zone {
    fn new(marker: &Marker, scene: &Scene, ground: &Ground) -> Option<Self> {
        let effect = match marker.role? {
            Role::Pad(velocity) => Effect::Throw(narrow(velocity * ground.metres_per_unit)),
            Role::Teleporter => {
                let exit = scene.markers.get(marker.next.first()?)?;
                let (position, [ahead, _, up]) = (ground.to_physics(exit.position), axes(exit));
                let road = ground.road_near(position, LANDING_REACH);
                Effect::Send(road.unwrap_or(Spot::bare(position, up)), ahead)
            }
            _ => return None,
        };
        let (axes, half) = (
            axes(marker),
            narrow(marker.size? * ground.metres_per_unit) / 2.0,
        );
        Some(Self {
            middle: ground.to_physics(marker.position) + axes[2] * half.z,
            axes,
            half,
            effect,
            is_occupied: false,
        })
    }

    fn holds(&self, point: Vector) -> bool {
        let local = Vector::from_array(self.axes.map(|axis| axis.dot(point - self.middle)));
        local.abs().cmple(self.half + TOUCH).all()
    }
}

impl Zones {
    pub fn new(scene: &Scene, ground: &Ground) -> Self {
        let markers = scene.markers.values();
        Self(
            markers
                .filter_map(|it| Zone::new(it, scene, ground))
                .collect(),
        )
    }

    /// Lets the zones that the car touches act on it. Returns where it was sent, if anywhere.
    pub fn act(&mut self, car: &mut Car) -> Option<(Spot, Vector)> {
        let (position, mut sent) = (car.position(), None);
        for zone in &mut self.0 {
            let is_inside = zone.holds(position);
            let was_inside = std::mem::replace(&mut zone.is_occupied, is_inside);
            match zone.effect {
                Effect::Throw(velocity) if is_inside => {
                    let way = velocity.normalize_or_zero();
                    let lacking = velocity.length() - car.velocity().dot(way);
                    car.set_velocity(car.velocity() + way * lacking.max(0.0));
                }
                Effect::Send(spot, heading) if is_inside && !was_inside => {
                    sent = Some((spot, heading))
                }
                _ => {}
            }
        }
        let ((spot, heading), speed) = (sent?, car.speed());
        car.put(spot, heading);
        car.set_velocity(car.heading() * speed);
        // A teleporter at the far end does not send it on until it has left and come back.
        for zone in &mut self.0 {
            zone.is_occupied = zone.holds(car.position());
        }
        sent
    }
}
