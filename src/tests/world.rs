//! A world large enough to grow and rebuild its BVHs, against brute force, and cases that JavaScript cannot reach.

use super::exact::{BOUNDED, Exact, KINDS, Kind};
use super::random::Random;
use crate::collide::Placed;
use crate::index::Demand;
use crate::query::{Cast, Filter, Hit, single};
use crate::shape::{Ray, RayRules};
use crate::store::Id;
use crate::world::World;
use crate::{Collider, Shape};
use glam::DVec3;
use std::collections::BTreeMap;

/// The brute-force model of a world: each collider's body, and whether it is static.
type Model = BTreeMap<Id, (Placed, bool)>;

fn change_something(random: &mut Random, world: &mut World, model: &mut Model, centre: DVec3) {
    let existing = model.keys().nth(random.below(model.len() + 100)).copied();
    if let Some(id) = existing.filter(|_| random.chance(0.3)) {
        assert!(world.remove(id));
        model.remove(&id);
        return;
    }
    let kind = if random.chance(0.05) { random.pick(&KINDS) } else { random.pick(&BOUNDED) };
    // On whole coordinates, many shapes touch exactly.
    let shape = if random.chance(0.4) {
        Exact::new(Kind::Box, DVec3::ZERO, DVec3::splat(3.0)).moved(centre + random.vector(-12.0, 12.0).round())
    } else {
        Exact::random(random, kind, 1.0, centre).moved(random.vector(-12.0, 12.0))
    };
    let is_static = random.chance(0.5);
    let collider = shape.collider().fixed(is_static);
    let id = existing.inspect(|&id| world.set(id, collider.clone()).unwrap());
    let id = id.unwrap_or_else(|| world.add(collider).unwrap());
    model.insert(id, (shape.body(), is_static));
}

fn check_pairs(world: &mut World, model: &Model) {
    let mut expected = Vec::new();
    for (&a, (a_body, a_is_static)) in model {
        for (&b, (b_body, b_is_static)) in model.range(a + 1..) {
            if !(*a_is_static && *b_is_static) && single::intersects(a_body, b_body) {
                expected.push([a, b]);
            }
        }
    }
    assert_eq!(world.step().unwrap().pairs, expected);
}

fn check_ray(random: &mut Random, world: &mut World, model: &Model, centre: DVec3) {
    let direction =
        if random.chance(0.4) { random.pick(&DVec3::AXES) * random.pick(&[-1.0, 1.0]) } else { random.direction() };
    let origin = centre + (random.vector(-30.0, 30.0).round() / 2.0) - direction * random.pick(&[0.0, 0.0, 1e6]);
    let rules = RayRules {
        max_distance: random.pick(&[5.0, f64::INFINITY]),
        hit_inside: random.chance(0.5),
        backfaces: random.chance(0.7),
    };
    let cast = Cast::new(Ray { origin, direction }, rules);
    let mut expected: Vec<_> =
        model.iter().filter_map(|(&id, (body, _))| Some(Hit { id, ..single::raycast(body, &cast).found()? })).collect();
    expected.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    assert_eq!(
        world.query(Demand::OneRay, Filter::default(), |scope| scope.raycast(&cast)).unwrap().found(),
        expected.first().copied()
    );
    assert_eq!(
        world.query(Demand::Searches(1), Filter::default(), |scope| scope.raycast_all(&cast)).unwrap().unwrap(),
        expected
    );
}

#[test]
fn pairs_and_hits_are_those_of_brute_force_through_heavy_change() {
    for (seed, centre) in [DVec3::ZERO, DVec3::new(1e5, 0.0, 0.0), DVec3::splat(-3e4)].into_iter().enumerate() {
        let random = &mut Random(seed as u64);
        let (mut world, mut model) = (World::with_max_pairs(u32::MAX), Model::new());
        for _ in 0..40 {
            for _ in 0..random.pick(&[1, 1, 10, 200]) {
                change_something(random, &mut world, &mut model, centre);
            }
            for _ in 0..random.pick(&[0, 1, 100]) {
                check_ray(random, &mut world, &model, centre);
            }
            check_pairs(&mut world, &model);
        }
        assert!(model.len() > 150 && world.step().unwrap().pairs.len() > 150);
    }
}

#[test]
fn ids_wrap_and_skip_those_in_use_or_awaiting_an_end_event() {
    let mut world = World::with_max_pairs(100);
    let add = |world: &mut World| world.add(Collider::new(Shape::sphere(0.0))).unwrap();
    assert_eq!([add(&mut world), add(&mut world), add(&mut world)], [1, 2, 3]);
    world.remove(3);
    world.skip_to_id(Id::MAX);
    assert_eq!(add(&mut world), Id::MAX);
    assert_eq!(world.step().unwrap().pairs, [[1, 2], [1, Id::MAX], [2, Id::MAX]]);
    world.remove(2);
    assert_eq!(add(&mut world), 3);
    assert_eq!(world.step().unwrap().ended, [[1, 2], [2, Id::MAX]]);
    assert_eq!(world.ids().unwrap(), [1, 3, Id::MAX]);
}
