//! The car: rapier's ray-cast vehicle, tuned to be forgiving from a keyboard. Its own +x is ahead,
//! +y left and +z up. Forces are given as the accelerations that they cause.

use std::f32::consts::TAU;

use chicane_scene::{DMat3, DVec3, Surface};
use rapier3d::{
    control::{DynamicRayCastVehicleController, Wheel, WheelTuning},
    prelude::*,
};

use crate::ground::{BOUNCE, Ground, Seams, Spot, grip_of, narrow, surface_of, widen};

/// The length, width and height of the car's body in metres. Its middle is the car's position.
pub const BODY_SIZE: DVec3 = DVec3::new(4.2, 2.0, 0.64);
/// The radius of each wheel, in metres.
pub const WHEEL_RADIUS: f64 = 0.38;

pub(crate) const STEPS_PER_SECOND: u32 = 100;
pub(crate) const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Stronger than the Earth's, as in most racing games, so that crests do not launch the car.
pub(crate) const GRAVITY: f32 = 16.0;
pub(crate) const WHEELBASE: f32 = 2.8;

const MASS: f32 = 1000.0;
const SPRING_LENGTH: f32 = 0.45;
const SPRING_STIFFNESS: f32 = 28.0;
/// The height of the car's position above the road, at rest.
const RIDE_HEIGHT: f32 = WHEEL_RADIUS as f32 + SPRING_LENGTH - GRAVITY / (4.0 * SPRING_STIFFNESS);
const ENGINE: f32 = 14.0;
const BRAKES: f32 = 22.0;
const COASTING: f32 = 2.0;
const TOP_SPEED: f32 = 65.0;
const TOP_REVERSE_SPEED: f32 = 15.0;
/// What full steering asks of the tyres, at any speed.
const CORNERING: f32 = 21.0;
/// The rear grips better, so the car runs wide rather than spins.
const FRONT_GRIP: f32 = 1.5;
const REAR_GRIP: f32 = 2.2;
const HANDBRAKE_GRIP: f32 = 1.1;
/// A car that lands more gently than this does not bounce.
const SLOWEST_BOUNCE: f32 = 3.0;
/// Under more gravity than this, stiffer springs would shake the car apart.
const STIFFEST: f32 = 8.0;

/// What the driver does. Keys may give the extremes: the car eases its steering.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Controls {
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1. Once the car has stopped, it reverses.
    pub brake: f32,
    /// From -1, right, to 1, left.
    pub steer: f32,
    /// Brakes the rear wheels, and lets them slide.
    pub handbrake: bool,
}

/// Where the body or a wheel is: `world = rotation * local + position`, with +x ahead and +z up.
/// A wheel's axle is its y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Its middle.
    pub position: DVec3,
    /// How it is turned.
    pub rotation: DMat3,
}

pub(crate) struct Car {
    physics: PhysicsWorld,
    vehicle: DynamicRayCastVehicleController,
    /// The eased value of [`Controls::steer`].
    steer: f32,
    /// The springs are this much stiffer, to carry the car under strong gravity.
    stiffness: f32,
    /// The body and the wheels, before the last step and after it.
    poses: [[Pose; 5]; 2],
}

/// The angle of the front wheels at full steering, in radians.
pub(crate) fn steering_lock(speed: f32) -> f32 {
    (WHEELBASE * CORNERING / (speed * speed)).min(0.6)
}

impl Car {
    pub fn new(spot: Spot, heading: Vector, weight: f32) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::NEG_Z * (GRAVITY * weight);
        let parameters = &mut physics.integration_parameters;
        parameters.dt = STEP_SECONDS;
        // `Seams` must see each contact with its own face, in every step.
        (parameters.contact_clustering, parameters.contact_recycling) = (false, false);

        let rounding = 0.25;
        let half = narrow(BODY_SIZE) / 2.0 - rounding;
        let inertia = Vector::new(1.2, 2.2, 2.0) * MASS;
        let shell = ColliderBuilder::round_cuboid(half.x, half.y, half.z, rounding)
            .mass_properties(MassProperties::new(Vector::ZERO, MASS, inertia))
            .friction(0.1)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let body = RigidBodyBuilder::dynamic().can_sleep(false);
        let (body, _) = physics.insert(body, shell);

        let mut car = Self {
            physics,
            vehicle: DynamicRayCastVehicleController::new(body),
            steer: 0.0,
            stiffness: weight.clamp(1.0, STIFFEST),
            poses: [[Pose::IDENTITY; 5]; 2],
        };
        car.put(spot, heading);
        car
    }

    /// Stands the car on the road.
    pub fn put(&mut self, spot: Spot, heading: Vector) {
        let left = spot.up.cross(heading).try_normalize();
        let left = left.unwrap_or(spot.up.any_orthonormal_vector());
        let axes = Matrix::from_cols(left.cross(spot.up), left, spot.up);
        let position = spot.position + spot.up * RIDE_HEIGHT;
        let body = &mut self.physics.bodies[self.vehicle.chassis];
        body.set_position(Pose::from_parts(position, Rotation::from_mat3(&axes)), true);
        body.set_linvel(Vector::ZERO, true);
        body.set_angvel(Vector::ZERO, true);

        self.vehicle = DynamicRayCastVehicleController::new(self.vehicle.chassis);
        self.vehicle.index_up_axis = 2;
        let tuning = WheelTuning {
            suspension_stiffness: SPRING_STIFFNESS * self.stiffness,
            suspension_compression: 3.2 * self.stiffness.sqrt(),
            suspension_damping: 3.8 * self.stiffness.sqrt(),
            max_suspension_travel: SPRING_LENGTH,
            max_suspension_force: 4.0 * MASS * GRAVITY * self.stiffness,
            ..WheelTuning::default()
        };
        for (ahead, left) in [(0.5, 0.9), (0.5, -0.9), (-0.5, 0.9), (-0.5, -0.9)] {
            let mount = Vector::new(ahead * WHEELBASE, left, 0.0);
            let (down, axle, radius) = (Vector::NEG_Z, Vector::NEG_Y, WHEEL_RADIUS as f32);
            (self.vehicle).add_wheel(mount, down, axle, SPRING_LENGTH, radius, &tuning);
        }
        self.steer = 0.0;
        self.poses = [self.read_poses(|_| RIDE_HEIGHT - WHEEL_RADIUS as f32); 2];
    }

    fn body(&self) -> &RigidBody {
        &self.physics.bodies[self.vehicle.chassis]
    }

    pub fn pose(&self) -> Pose {
        *self.body().position()
    }

    pub fn position(&self) -> Vector {
        self.body().translation()
    }

    pub fn heading(&self) -> Vector {
        self.pose().rotation * Vector::X
    }

    pub fn speed(&self) -> f32 {
        self.body().linvel().length()
    }

    pub fn velocity(&self) -> Vector {
        self.body().linvel()
    }

    pub fn set_velocity(&mut self, velocity: Vector) {
        self.physics.bodies[self.vehicle.chassis].set_linvel(velocity, true);
    }

    /// Below 0 in reverse.
    pub fn forward_speed(&self) -> f32 {
        self.body().linvel().dot(self.heading())
    }

    fn under_wheels(&self) -> [Surface; 4] {
        std::array::from_fn(|index| {
            let under = self.vehicle.wheels()[index].raycast_info().ground_object;
            under.map_or(Surface::empty(), |it| {
                surface_of(&self.physics.colliders[it])
            })
        })
    }

    pub fn is_on_road(&self) -> bool {
        self.under_wheels()
            .iter()
            .all(|it| it.contains(Surface::ROAD))
    }

    pub fn step(&mut self, controls: Controls, ground: &mut Ground) {
        ground.load_around(self.position(), &mut self.physics);
        self.work_wheels(controls);
        let velocity = self.velocity();
        let physics = &mut self.physics;
        let queries = physics.broad_phase.as_query_pipeline_mut(
            physics.narrow_phase.query_dispatcher(),
            &mut physics.bodies,
            &mut physics.colliders,
            QueryFilter::exclude_dynamic(),
        );
        self.vehicle.update_vehicle(STEP_SECONDS, queries);
        self.steady();
        self.bounce(velocity);
        self.physics.step_with_events(&Seams, &());
        let poses = self.read_poses(|wheel| wheel.raycast_info().suspension_length);
        self.poses = [self.poses[1], poses];
    }

    fn work_wheels(&mut self, controls: Controls) {
        let limit = |value: f32, least| match value.is_nan() {
            true => 0.0,
            false => value.clamp(least, 1.0),
        };
        let turn = limit(controls.steer, -1.0) - self.steer;
        // The wheel comes back to the middle faster than it leaves it.
        let most = STEP_SECONDS * if turn * self.steer < 0.0 { 8.0 } else { 4.0 };
        self.steer += turn.clamp(-most, most);

        let speed = self.forward_speed();
        let pedal = limit(controls.throttle, 0.0) - limit(controls.brake, 0.0);
        let top = if pedal < 0.0 {
            TOP_REVERSE_SPEED
        } else {
            TOP_SPEED
        };
        let (engine, brake) = if pedal == 0.0 {
            (0.0, if speed.abs() < 1.0 { BRAKES } else { COASTING })
        } else if speed * pedal.signum() < -1.0 {
            (0.0, BRAKES * pedal.abs())
        } else {
            let left = 1.0 - (speed / top) * (speed / top);
            (pedal * ENGINE * left.max(0.0), 0.0)
        };
        let under = self.under_wheels();
        for (index, wheel) in self.vehicle.wheels_mut().iter_mut().enumerate() {
            let (steer, engine, brake, grip) = match (index < 2, controls.handbrake) {
                (true, false) => (self.steer, engine, brake, FRONT_GRIP),
                (true, true) => (self.steer, 0.0, brake, FRONT_GRIP),
                (false, false) => (0.0, engine, brake, REAR_GRIP),
                (false, true) => (0.0, 0.0, BRAKES, HANDBRAKE_GRIP),
            };
            let (on_road, hold) = (under[index].contains(Surface::ROAD), grip_of(under[index]));
            let share = f32::from(on_road) * MASS / 4.0 * hold.min(1.0);
            wheel.steering = steer * steering_lock(speed);
            wheel.engine_force = engine * share;
            wheel.brake = brake * share * STEP_SECONDS;
            wheel.friction_slip = grip * hold;
            wheel.rotation %= TAU;
        }
    }

    /// Throws the car back off a bouncing floor, which it met at `velocity`. Its springs would
    /// otherwise soak up the landing before its body touched.
    fn bounce(&mut self, velocity: Vector) {
        let mut wheels = self.vehicle.wheels().iter().zip(self.under_wheels());
        if let Some((wheel, _)) = wheels.find(|it| it.1.contains(Surface::BOUNCE)) {
            let normal = wheel.raycast_info().contact_normal_ws;
            let approach = -velocity.dot(normal);
            if approach > SLOWEST_BOUNCE {
                self.set_velocity(velocity + normal * (approach * (1.0 + BOUNCE)));
            }
        }
    }

    /// Keeps the car from nosing down under the brakes, and from tumbling in the air.
    fn steady(&mut self) {
        let wheels = self.vehicle.wheels();
        let push: f32 = wheels.iter().map(|wheel| wheel.forward_impulse).sum();
        let flying = !wheels.iter().any(|it| it.raycast_info().is_in_contact);
        let body = &mut self.physics.bodies[self.vehicle.chassis];
        let left = body.position().rotation * Vector::Y;
        body.apply_torque_impulse(left * (0.8 * RIDE_HEIGHT * push), true);
        body.set_angular_damping(if flying { 4.0 } else { 0.5 });
    }

    fn read_poses(&self, spring_length: impl Fn(&Wheel) -> f32) -> [Pose; 5] {
        let mut poses = [self.pose(); 5];
        for (pose, wheel) in poses[1..].iter_mut().zip(self.vehicle.wheels()) {
            let hub = wheel.chassis_connection_point_cs - Vector::Z * spring_length(wheel);
            let turn = Rotation::from_rotation_z(wheel.steering);
            *pose *= Pose::from_parts(hub, turn * Rotation::from_rotation_y(wheel.rotation));
        }
        poses
    }

    /// The body (part 0) or a wheel, some fraction of the way through the last step.
    pub fn placement(&self, part: usize, fraction: f32, ground: &Ground) -> Placement {
        let pose = self.poses[0][part].lerp(&self.poses[1][part], fraction);
        let [x, y, z] = Vector::AXES.map(|axis| widen(pose.rotation * axis));
        Placement {
            position: ground.to_scene(pose.translation),
            rotation: DMat3::from_cols(x, y, z),
        }
    }
}
