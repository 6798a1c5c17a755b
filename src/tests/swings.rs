//! Swept colliders that rotate, against overlap tests at many moments along the way.

use super::Random;
use super::stage::narrow;
use crate::{Collider, Filter, Shape, World};
use glam::{DQuat, DVec3};

const MOMENTS: u32 = 200;

struct Flight {
    collider: Collider,
    positions: [DVec3; 2],
    rotations: [DQuat; 2],
}

impl Flight {
    fn at(&self, time: f64) -> Collider {
        let ([start, end], [from, to]) = (self.positions, self.rotations);
        self.collider.clone().position(narrow(start.lerp(end, time))).rotation(from.slerp(to, time).as_quat().into())
    }

    fn of_blade(random: &mut Random) -> Self {
        let shape = match random.below(4) {
            0 => Shape::sphere(0.1),
            1 => Shape::capsule(0.03, 1.5),
            2 => Shape::cylinder(0.5, 0.02),
            _ => Shape::cuboid([1.5, 0.02, 0.1]),
        };
        let (start, from) = (random.vector(-0.4, 0.4), random.rotation());
        let turn = DQuat::from_axis_angle(random.direction(), random.between(0.05, 3.1));
        Self {
            collider: Collider::new(shape).offset(narrow(random.vector(-0.7, 0.7))).swept(true),
            positions: [start, start + random.vector(-1.0, 1.0) * random.pick(&[0.0, 2.0])],
            rotations: [from, turn * from],
        }
    }
}

#[test]
fn a_swing_is_first_found_when_it_first_touches() {
    let (mut random, mut later_hits, mut misses) = (Random(4), 0, 0);
    for round in 0..500 {
        let target = if random.chance(0.4) {
            Flight::of_blade(&mut random)
        } else {
            let place = random.vector(-1.2, 1.2);
            Flight { collider: random.obstacle(place), positions: [place; 2], rotations: [random.rotation(); 2] }
        };
        let (flights, mut world) = ([Flight::of_blade(&mut random), target], World::new());
        flights.iter().for_each(|flight| _ = world.add(flight.at(0.0)).unwrap());
        world.step().unwrap();
        (1..).zip(&flights).for_each(|(id, flight)| world.set(id, flight.at(1.0)).unwrap());
        world.step().unwrap();

        let is_within = |time: f64, margin: f64| {
            let mut still = World::new();
            still.add(flights[1].at(time)).unwrap();
            !still.overlap_within(flights[0].at(time), margin, Filter::default()).unwrap().is_empty()
        };
        let time = world.impact(1, 2).map(|impact| impact.time);
        let moments = (0..=MOMENTS).map(|moment| f64::from(moment) / f64::from(MOMENTS));
        let mut before = moments.take_while(|&moment| time.is_none_or(|time| moment < time - 1e-4));
        assert!(!before.any(|moment| is_within(moment, 0.0)), "round {round} touched sooner than {time:?}");
        assert!(time.is_none_or(|time| is_within(time, 1e-4)), "round {round} was apart at {time:?}");
        later_hits += u32::from(time.is_some_and(|time| time > 0.0));
        misses += u32::from(time.is_none());
    }
    assert!(later_hits > 50 && misses > 50, "{later_hits} hits and {misses} misses");
}
