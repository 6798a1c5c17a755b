//! Carrying and pushing, against what must hold whatever the controller does.

use super::Random;
use super::stage::{box_mesh, narrow};
use crate::{Collider, ColliderId, Filter, Shape, World};
use glam::{DQuat, DVec3, Quat};

/// Where two characters are on a deck among blocks, frame by frame, while all of it moves at a steady velocity.
fn play_on_deck(seed: u64, velocity: DVec3) -> Vec<DVec3> {
    let (mut random, mut world) = (Random(seed), World::new());
    let mut parts = vec![(random.block(DVec3::new(20.0, 0.5, 20.0)), DVec3::NEG_Y / 2.0)];
    for _ in 0..6 {
        let (half, side) = (random.vector(0.1, 0.7), DQuat::from_rotation_y(random.between(0.0, 7.0)) * DVec3::X);
        parts.push((random.block(half).rotation(random.heading()), (side * 2.3 * 64.0).round() / 64.0));
    }
    let parts: Vec<_> =
        parts.into_iter().map(|(part, place)| (world.add(part.position(narrow(place))).unwrap(), place)).collect();
    let mut walkers = [-0.5, 0.5].map(|x| {
        let id = world.add(random.character().position([x, 0.8, 0.0])).unwrap();
        (id, random.direction().with_y(0.0) * 0.1, DVec3::ZERO)
    });
    let mut places = Vec::new();
    for frame in 0..50 {
        let origin = velocity * f64::from(frame);
        parts.iter().for_each(|&(id, place)| world.set_position(id, narrow(origin + place)).unwrap());
        for (id, wish, in_air) in &mut walkers {
            in_air.y -= 0.005;
            let moved = world.walk(*id, *wish + *in_air);
            let jump = DVec3::Y * 0.1 * f64::from(random.chance(0.05));
            *in_air = if moved.ground.is_some() { jump } else { *in_air + DVec3::from(moved.carried) };
            assert!(!moved.crushed);
            places.push(world.place_of(*id) - origin);
        }
    }
    places
}

#[test]
fn a_scene_on_a_steadily_moving_deck_plays_as_it_does_at_rest() {
    for seed in 0..120 {
        // These velocities are exact in float32, so the parts of the deck keep their places on it.
        let velocity = (Random(seed).vector(-1.0, 1.0) * [4.0, 20.0, 100.0][seed as usize % 3]).round() / 64.0;
        let places = play_on_deck(seed, DVec3::ZERO).into_iter().zip(play_on_deck(seed, velocity));
        for (at, (at_rest, moving)) in places.enumerate() {
            assert!(at_rest.distance(moving) < 0.01, "seed {seed}, move {at}: {at_rest} and {moving}");
        }
    }
}

#[test]
fn a_wall_that_runs_into_a_character_leaves_it_one_skin_ahead_of_its_face() {
    let mut random = Random(2);
    for _ in 0..600 {
        let (mut world, rotation) = (World::new(), random.heading());
        let normal = Quat::from_array(rotation).as_dquat() * DVec3::X;
        let (start, depth) = (random.vector(-1.0, 1.0) - normal * 5.0, random.between(0.1, 3.0));
        let wall =
            world.add(random.block(DVec3::new(2.0, 20.0, 20.0)).position(narrow(start)).rotation(rotation)).unwrap();
        let id = world.add(random.character()).unwrap();
        world.walk(id, DVec3::ZERO);
        let end = normal * (depth - 2.0) + random.vector(-3.0, 3.0).reject_from(normal);
        world.set_position(wall, narrow(end)).unwrap();
        world.walk(id, DVec3::ZERO);

        // A half-space in the place of the face measures the gap, with none of the controller's code.
        let behind_face = Collider::new(Shape::half_space(narrow(normal), depth as f32));
        let is_within = |gap| world.overlap_within(behind_face.clone(), gap, Filter::default()).unwrap().contains(&id);
        assert!(is_within(0.0101) && !is_within(0.0099));
        assert!(world.place_of(id).reject_from(normal).length() < 1e-4);
    }
}

/// A room with walls of no thickness, in which obstacles fly about, appear and grow.
struct Mayhem {
    random: Random,
    world: World,
    obstacles: Vec<(ColliderId, DVec3)>,
    characters: Vec<ColliderId>,
}

const ROOM: DVec3 = DVec3::new(3.0, 1.5, 3.0);

impl Mayhem {
    fn new(seed: u64) -> Self {
        let (mut random, mut world) = (Random(seed), World::new());
        world.add(Collider::new(box_mesh(ROOM)).fixed(true)).unwrap();
        let characters = (0..3).map(|_| world.add(random.character()).unwrap()).collect();
        let speed = random.pick(&[0.03, 0.2, 1.0]);
        let mut add = || {
            let position = random.direction().with_y(0.0).normalize() * 3.0;
            (world.add(random.obstacle(position)).unwrap(), random.vector(-speed, speed))
        };
        let obstacles = (0..4).map(|_| add()).collect();
        Self { random, world, obstacles, characters }
    }

    fn move_obstacles(&mut self) {
        let Self { random, world, .. } = self;
        for (id, velocity) in &mut self.obstacles {
            let position = world.place_of(*id) + *velocity;
            *velocity = DVec3::select(position.abs().cmpgt(ROOM), -velocity.copysign(position), *velocity);
            let rotation =
                DQuat::from_scaled_axis(*velocity / 4.0).as_quat() * Quat::from_array(world.get(*id).unwrap().rotation);
            match random.below(60) {
                0 => world.teleport(*id, narrow(random.vector(-2.0, 2.0))),
                1 => world.set(*id, random.obstacle(position)),
                _ => world.set_pose(*id, narrow(position), rotation.into()),
            }
            .unwrap();
        }
    }

    /// Returns where the characters end.
    fn play(&mut self, frames: usize, seed: u64) -> Vec<DVec3> {
        for frame in 0..frames {
            self.move_obstacles();
            for &id in &self.characters {
                let moved = self.world.walk(id, self.random.vector(-0.1, 0.1) - DVec3::Y * 0.07);
                let depth_in = |other| self.world.contact(other, id).unwrap().map_or(0.0, |contact| contact.depth);
                let is_inside = self.world.place_of(id).abs().cmplt(ROOM).all() && depth_in(1) < 0.002;
                assert!(is_inside, "seed {seed}, frame {frame}: it has been pushed into the room's wall");
                let deepest = self.obstacles.iter().map(|&(other, _)| depth_in(other)).fold(0.0, f64::max);
                assert!(moved.crushed || deepest < 0.002, "seed {seed}, frame {frame}: it is {deepest} deep");
            }
        }
        self.characters.iter().map(|&id| self.world.place_of(id)).collect()
    }
}

#[test]
fn among_flying_obstacles_a_character_stays_in_its_room_and_is_clear_unless_crushed() {
    (0..60).for_each(|seed| _ = Mayhem::new(seed).play(100, seed));
}

#[test]
fn a_state_holds_all_that_decides_a_push() {
    for seed in 100..115 {
        let mut mayhem = Mayhem::new(seed);
        mayhem.play(30, seed);
        let mut world = World::new();
        world.load(&mayhem.world.save().unwrap()).unwrap();
        let (obstacles, characters) = (mayhem.obstacles.clone(), mayhem.characters.clone());
        let mut copy = Mayhem { random: Random(mayhem.random.0), world, obstacles, characters };
        assert_eq!(mayhem.play(30, seed), copy.play(30, seed));
    }
}
