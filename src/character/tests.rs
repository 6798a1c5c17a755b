//! Each stage by itself.

use super::carry::Ride;
use super::clearance::get_clear;
use super::ground::snap_down;
use super::slide::slide;
use super::step::step_top;
use super::surroundings::Surroundings;
use super::sweeps::Blockers;
use super::walk::Journey;
use super::{Character, MoveSettings, Scratch, Stance};
use crate::index::Demand;
use crate::math::tolerance::GRAZING_SINE;
use crate::tests::{Random, narrow};
use crate::{Collider, ColliderId, Filter, MoveOptions, Shape, World};
use glam::{DQuat, DVec3};

/// Gives a test the surroundings of a character, and its stance at the start of a move.
fn at_start<T>(world: &World, id: ColliderId, test: impl FnOnce(&mut Surroundings, Stance) -> T) -> T {
    let settings = MoveSettings::new(&MoveOptions { step_height: 0.3, ..MoveOptions::default() }).unwrap();
    let outcome = world.query(Demand::Searches(1), Filter::default(), |scope| {
        let slot = scope.store.slot(id).unwrap();
        let body = scope.placed(slot).moving_body().unwrap();
        let me = Character::new(scope, slot, &body, &settings);
        test(&mut Surroundings::new(&me, DVec3::ZERO, &mut Scratch::default()), me.last_stance(true))
    });
    outcome.unwrap()
}

/// A capsule with the id 1 stands at the origin, on a floor with the id 2. The blocks get the next ids.
fn standing_among(blocks: &[[[f32; 3]; 2]]) -> World {
    let mut world = World::new();
    world.add(Collider::new(Shape::capsule(0.3, 1.2)).offset([0.0, 0.9, 0.0])).unwrap();
    for &[min, max] in [[[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]]].iter().chain(blocks) {
        world.add(Collider::new(Shape::aabb(min, max))).unwrap();
    }
    world.walk(1, DVec3::ZERO);
    world
}

#[track_caller]
fn assert_near(actual: DVec3, expected: [f64; 3]) {
    assert!(actual.distance(expected.into()) < 1e-5, "{actual} is not {expected:?}");
}

#[test]
fn a_sweep_through_the_gathered_list_stops_where_one_against_every_piece_does() {
    let (mut random, mut stops) = (Random(1), 0);
    for round in 0..400 {
        let (mut world, place) = (World::new(), random.direction() * random.pick(&[0.0, 50.0, 3000.0]));
        let rotation = if random.chance(0.5) { random.rotation().as_quat().into() } else { random.heading() };
        let id = world.add(random.character().position(narrow(place)).rotation(rotation)).unwrap();
        let heights: Vec<f32> = (0..400).map(|_| random.between(0.0, 0.2) as f32).collect();
        let terrain = Collider::new(Shape::heightfield(&heights, 20, [5.0, 1.0, 5.0]).unwrap());
        world.add(terrain.position(narrow(place - DVec3::Y * 1.2)).rotation(random.heading())).unwrap();
        for _ in 0..4 {
            let position = place + random.direction() * 3.2;
            world.add(random.obstacle(position)).unwrap();
        }
        at_start(&world, id, |around, mut stance| {
            let me = around.me;
            for _ in 0..8 {
                let path = random.direction() * random.pick(&[0.05, 1.0, 20.0]);
                let (sweep, mut expected) = (me.sweep(stance.shift, path), path.length());
                for slot in me.scope.store.ids().live_slots().filter(|&slot| slot != me.slot) {
                    sweep.time_of_impact(&me.scope.placed(slot).body(), &mut |_, impact| {
                        if impact.separation.normal.dot(sweep.direction) < -GRAZING_SINE {
                            expected = expected.min(impact.travel.max(0.0));
                        }
                    });
                }
                let stop = around.advance(&mut stance.shift, path, Blockers::ALL);
                let error = stop.map_or(path.length(), |stop| stop.travel) - expected;
                let rate = stop.map_or(1.0, |stop| -stop.surface.normal.dot(sweep.direction));
                assert!(error >= 0.0 && error * rate < 1e-4 + 1e-6 * place.length(), "round {round}: {error}");
                stops += u32::from(stop.is_some());
            }
        });
    }
    assert!(stops > 500, "{stops} stops");
}

#[test]
fn the_carry_follows_the_point_underfoot_until_a_wall_that_stayed_behind() {
    let mut world = standing_among(&[[[-9.0, 0.0, -9.0], [9.0, 3.0, -2.0]]]);
    world.set(2, Collider::new(Shape::cuboid([18.0, 1.0, 18.0])).position([-4.0, -0.5, 0.0])).unwrap();
    world.teleport(1, [0.0, 0.01, 0.0]).unwrap();
    world.walk(1, DVec3::ZERO);
    world.set_pose(2, [-4.0, -0.5, 0.0], DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2).as_quat().into()).unwrap();
    at_start(&world, 1, |around, stance| {
        let ride = Ride::of(around.me, DVec3::ZERO).unwrap();
        assert_near(ride.motion, [-4.0, 0.0, -4.0]);
        assert_near(ride.follow(around, stance.shift), [-4.0, 0.0, -1.69]);
    });
}

#[test]
fn getting_clear_reports_the_push_and_fences_what_there_was_no_room_for() {
    for (advance, pushed, is_crushed) in [(0.9, 0.21, false), (2.0, 0.69, true)] {
        let mut world = standing_among(&[[[-5.0, 0.0, -9.0], [-1.0, 3.0, 9.0]], [[1.0, 0.0, -9.0], [2.0, 3.0, 9.0]]]);
        world.set_position(3, [advance, 0.0, 0.0]).unwrap();
        at_start(&world, 1, |around, mut stance| {
            let clearance = get_clear(around, stance.shift, &mut stance, &mut Journey::default());
            assert_near(clearance.pushed, [pushed, 0.0, 0.0]);
            let fenced: Vec<_> = around.fences.iter().map(|fence| fence.surface.id).collect();
            assert_eq!((clearance.presses.len(), fenced), if is_crushed { (1, vec![3]) } else { (0, vec![]) });
        });
    }
}

#[test]
fn a_slide_keeps_its_speed_along_a_wall_and_holds_back_the_fall() {
    at_start(&standing_among(&[[[1.0, 0.0, -9.0], [2.0, 3.0, 9.0]]]), 1, |around, mut stance| {
        let mut journey = Journey::default();
        let held_back = slide(around, &mut stance, (DVec3::new(2.0, 0.0, 1.0), -0.5), Blockers::ALL, &mut journey);
        assert_near(stance.shift.with_y(held_back), [0.69, 0.5, 1.0]);
        assert_eq!(journey.hits.iter().map(|hit| hit.id).collect::<Vec<_>>(), [3]);
    });
}

#[test]
fn a_step_needs_to_be_low_enough_and_wide_enough() {
    for (top, width, expected) in [(0.2, 0.5, Some(3)), (0.35, 0.5, None), (0.2, 0.05, None)] {
        let world = standing_among(&[[[1.0, 0.0, -9.0], [9.0, top, 9.0]], [[1.0 + width, top, -9.0], [9.0, 3.0, 9.0]]]);
        at_start(&world, 1, |around, mut stance| {
            let hit = around.advance(&mut stance.shift, DVec3::X, Blockers::ALL).unwrap().surface;
            assert_eq!(step_top(around, &stance, &hit, Blockers::ALL).map(|top| top.id), expected);
        });
    }
}

#[test]
fn a_snap_goes_down_only_if_it_reaches_the_ground() {
    for (snap, height, ground) in [(0.25, 0.0, Some(2)), (0.15, 0.2, None)] {
        at_start(&standing_among(&[]), 1, |around, mut stance| {
            stance.shift.y += 0.2;
            snap_down(around, &mut stance, (0.0, snap), Blockers::ALL);
            assert_near(stance.shift, [0.0, height, 0.0]);
            assert_eq!(stance.ground.map(|ground| ground.id), ground);
        });
    }
}
