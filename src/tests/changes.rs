//! Steps in which few colliders have changed, or many cannot pair, against brute force.

use super::exact::{CONVEX, Exact, KINDS, Kind};
use super::random::Random;
use crate::query::single;
use crate::{Collider, ColliderId, Filter, Shape, World};
use glam::{DQuat, DVec3};

fn with_random_filter(random: &mut Random, collider: Collider) -> Collider {
    let (layers, mask) = random.pick(&[(1, u32::MAX), (1, u32::MAX), (2, 1), (4, 6), (3, 0)]);
    collider.layers(layers).mask(mask).owner(random.pick(&[0, 0, 1, 2]))
}

fn random_collider(random: &mut Random) -> Collider {
    let kind = if random.chance(0.1) { random.pick(&KINDS) } else { random.pick(&CONVEX) };
    let mut shape = Exact::random(random, kind, 1.0, DVec3::ZERO).moved(random.vector(-9.0, 9.0));
    if kind == Kind::Capsule && random.chance(0.3) {
        shape.vector.y = 40.0;
    }
    with_random_filter(random, shape.collider()).fixed(random.chance(0.3))
}

fn pairs_by_brute_force(world: &World) -> Vec<[ColliderId; 2]> {
    let infos =
        world.ids().unwrap().into_iter().map(|id| (id, world.get(id).unwrap())).filter(|(_, info)| info.enabled);
    let all: Vec<_> = infos.map(|(id, info)| (id, Collider::from(info.clone()).placed().unwrap(), info)).collect();
    let mut pairs = Vec::new();
    for (at, (a, a_body, one)) in all.iter().enumerate() {
        for (b, b_body, other) in &all[at + 1..] {
            let layers_meet = one.layers & other.mask != 0 && other.layers & one.mask != 0;
            let may_pair = layers_meet && (one.owner == 0 || one.owner != other.owner) && !(one.fixed && other.fixed);
            if may_pair && single::intersects(a_body, b_body) {
                pairs.push([*a, *b]);
            }
        }
    }
    pairs
}

#[track_caller]
fn check_step(world: &mut World) {
    let (before, expected) = (world.last_step().pairs.to_vec(), pairs_by_brute_force(world));
    let only_in = |list: &[_], other: &[_]| {
        list.iter().copied().filter(|pair| other.binary_search(pair).is_err()).collect::<Vec<_>>()
    };
    let step = world.step().unwrap();
    assert_eq!(
        (step.pairs, step.began, step.ended),
        (&expected[..], &only_in(&expected, &before)[..], &only_in(&before, &expected)[..])
    );
}

fn change_something(random: &mut Random, world: &mut World) {
    let id = random.pick(&world.ids().unwrap());
    match random.below(8) {
        0 => _ = world.remove(id),
        1 => _ = world.add(random_collider(random)).unwrap(),
        2 => world.set(id, random_collider(random)).unwrap(),
        3 => world.set(id, with_random_filter(random, Collider::changes()).enabled(random.chance(0.7))).unwrap(),
        4 => world.set_position(id, random.vector(-9.0, 9.0).as_vec3().into()).unwrap(),
        // A mirror image has the same proxy, and may touch other things.
        5 => world
            .set_transform(id, world.position(id).unwrap(), None, Some(random.direction().signum().as_vec3().into()))
            .unwrap(),
        _ => world.set_pose(id, world.position(id).unwrap(), random.rotation().as_quat().into()).unwrap(),
    }
}

#[test]
fn pairs_and_events_are_right_however_few_colliders_change() {
    let (random, mut world) = (&mut Random(1), World::new());
    (0..400).for_each(|_| _ = world.add(random_collider(random)).unwrap());
    let mut state = world.save().unwrap();
    for _ in 0..300 {
        for _ in 0..random.pick(&[0, 1, 1, 5, 30, 100, 400]) {
            change_something(random, &mut world);
        }
        match random.below(12) {
            0 => world.save_into(&mut state).unwrap(),
            1 => world.load(&state).unwrap(),
            2..6 => {
                let (point, mask, owner) =
                    (random.vector(-9.0, 9.0).into(), random.pick(&[2, 4, 7]), random.pick(&[0, 1, 2]));
                let mut all = world.nearest_many(point, 9999, 6.0, Filter::default()).unwrap();
                all.retain(|hit| {
                    world.get(hit.id).is_ok_and(|info| info.layers & mask != 0 && (owner == 0 || info.owner != owner))
                });
                assert_eq!(
                    world.nearest_many(point, 9999, 6.0, Filter::default().mask(mask).exclude_owner(owner)).unwrap(),
                    all
                );
                change_something(random, &mut world);
            }
            _ => {}
        }
        check_step(&mut world);
    }
    assert!(world.last_step().pairs.len() > 200);
}

#[test]
fn a_collider_that_is_given_the_pose_it_has_is_not_tested_again() {
    let (random, mut world) = (&mut Random(2), World::new());
    let mut positions: Vec<[f32; 3]> = (0..2000).map(|_| random.vector(-9.0, 9.0).as_vec3().into()).collect();
    let ids: Vec<_> =
        positions.iter().map(|&at| world.add(Collider::new(Shape::cuboid([1.0; 3])).position(at)).unwrap()).collect();
    assert!(world.step().unwrap().pairs.len() > 2000);
    positions[7][0] += 0.5;
    world.set_transforms(&ids, &positions, Some(&[[0.0, 0.0, 0.0, 1.0]; 2000]), None).unwrap();
    ids.iter().zip(&positions).for_each(|(&id, &position)| world.set_position(id, position).unwrap());
    check_step(&mut world);
    assert!(world.stats().unwrap().candidates < 20);
}

#[test]
fn a_pile_that_cannot_pair_still_pairs_with_the_rest_and_is_not_searched() {
    let sphere = || Collider::new(Shape::sphere(1.0));
    let (by_layers, by_owner) = (sphere().layers(2).mask(8), sphere().owner(7));
    for kinds in [[&by_layers; 2], [&by_owner; 2], [&by_layers, &by_owner]] {
        let (random, mut world) = (&mut Random(3), World::new());
        let mut ids: Vec<_> = (0..1000).map(|at| world.add(kinds[at % 2].clone()).unwrap()).collect();
        ids.push(world.add(sphere().layers(8)).unwrap());
        for _ in 0..4 {
            ids.iter().for_each(|&id| world.set_position(id, random.vector(-0.1, 0.1).as_vec3().into()).unwrap());
            check_step(&mut world);
            assert_eq!(world.last_step().pairs.len(), 1000);
            assert!(world.forbidden_in_last_step() < 20_000, "half a million pairs overlap");
        }
    }
}

#[test]
fn a_diagonal_beam_is_tested_only_against_the_statics_near_it() {
    let mut world = World::new();
    for at in 0..27_000 {
        let position = [at % 30, at / 30 % 30, at / 900].map(|place| 3.0 * place as f32 - 45.0);
        world.add(Collider::new(Shape::sphere(0.5)).position(position).fixed(true)).unwrap();
    }
    let rotation = DQuat::from_rotation_arc(DVec3::Y, DVec3::ONE.normalize()).as_quat();
    let beam = world.add(Collider::new(Shape::capsule(0.1, 200.0)).rotation(rotation.into())).unwrap();
    for step in 0..4 {
        world.set_position(beam, [step as f32 / 100.0, 0.0, 0.0]).unwrap();
        assert_eq!(world.step().unwrap().pairs.len(), 30);
        assert!(world.stats().unwrap().candidates < 500);
    }
}
