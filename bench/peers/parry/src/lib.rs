//! parry3d used for collision alone, behind raw exports. Build it from this folder: `cargo build --release`.
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{details, Ray, RayCast};
use parry3d::shape::{Ball, Cuboid};
use std::cell::Cell;

enum Shape {
    Ball(Ball),
    Cuboid(Cuboid),
}

struct Collider {
    pose: Pose,
    shape: Shape,
}

impl Collider {
    fn aabb(&self) -> Aabb {
        match &self.shape {
            Shape::Ball(s) => s.aabb(&self.pose),
            Shape::Cuboid(s) => s.aabb(&self.pose),
        }
    }

    /// The routines that `query::intersection_test` dispatches to, without its virtual calls.
    fn touches(&self, other: &Self) -> bool {
        match (&self.shape, &other.shape) {
            (Shape::Ball(a), Shape::Ball(b)) => {
                details::intersection_test_ball_ball(other.pose.translation - self.pose.translation, a, b)
            }
            (Shape::Cuboid(a), Shape::Cuboid(b)) => {
                details::intersection_test_cuboid_cuboid(&self.pose.inv_mul(&other.pose), a, b)
            }
            (Shape::Cuboid(a), Shape::Ball(b)) => {
                details::intersection_test_point_query_ball(&self.pose.inv_mul(&other.pose), a, b).intersecting
            }
            (Shape::Ball(a), Shape::Cuboid(b)) => {
                details::intersection_test_point_query_ball(&other.pose.inv_mul(&self.pose), b, a).intersecting
            }
        }
    }
}

#[derive(Default)]
pub struct World {
    colliders: Vec<Collider>,
    moving: usize,
    /// Positions, then rotations, of the movers: JavaScript writes them here.
    input: Vec<f32>,
    movers: Bvh,
    statics: Bvh,
    workspace: BvhWorkspace,
    frame: u32,
    pairs: Vec<u64>,
    before: Vec<u64>,
    spare: Vec<u64>,
    began: Vec<u64>,
    ended: Vec<u64>,
    hit: [f32; 4],
}

#[no_mangle]
pub extern "C" fn floats(count: usize) -> *mut f32 {
    vec![0.0; count].leak().as_mut_ptr()
}

/// # Safety
/// `data` holds `count` sizes (3 floats each), then as many positions (3), then as many rotations (4).
#[no_mangle]
pub unsafe extern "C" fn create(count: usize, moving: usize, data: *const f32) -> Box<World> {
    let data = std::slice::from_raw_parts(data, 10 * count);
    let colliders: Vec<_> = (0..count)
        .map(|i| {
            let half = Vector::from_slice(&data[3 * i..]) / 2.0;
            Collider {
                pose: Pose::from_parts(
                    Vector::from_slice(&data[3 * (count + i)..]),
                    Rotation::from_slice(&data[6 * count + 4 * i..]),
                ),
                shape: if i & 1 == 1 { Shape::Cuboid(Cuboid::new(half)) } else { Shape::Ball(Ball::new(half.x)) },
            }
        })
        .collect();
    let tree =
        |ids: std::ops::Range<usize>| Bvh::from_iter(BvhBuildStrategy::Binned, ids.map(|i| (i, colliders[i].aabb())));
    let (movers, statics) = (tree(0..moving), tree(moving..count));
    Box::new(World { colliders, moving, input: vec![0.0; 7 * moving], movers, statics, ..Default::default() })
}

#[no_mangle]
pub extern "C" fn input(w: &mut World) -> *mut f32 {
    w.input.as_mut_ptr()
}

/// One frame; returns began minus ended. The movers' tree is refitted each frame, incrementally optimised every
/// `optimise` frames (Rapier's broad phase: 1) and rebuilt every `rebuild` frames; 0 means never.
#[no_mangle]
pub extern "C" fn step(w: &mut World, optimise: u32, rebuild: u32) -> i32 {
    let (positions, rotations) = w.input.split_at(3 * w.moving);
    for (i, ((c, p), q)) in
        w.colliders.iter_mut().zip(positions.chunks_exact(3)).zip(rotations.chunks_exact(4)).enumerate()
    {
        c.pose = Pose::from_parts(Vector::from_slice(p), Rotation::from_slice(q));
        w.movers.insert_or_update_partially(c.aabb(), i as u32, 0.0);
    }
    w.frame += 1;
    if rebuild > 0 && w.frame.is_multiple_of(rebuild) {
        w.movers.rebuild(&mut w.workspace, BvhBuildStrategy::Binned);
    } else if optimise > 0 && w.frame.is_multiple_of(optimise) {
        w.movers.optimize_incremental(&mut w.workspace);
    }
    w.movers.refit(&mut w.workspace);

    std::mem::swap(&mut w.pairs, &mut w.before);
    w.pairs.clear();
    let bits = usize::BITS - w.colliders.len().leading_zeros();
    let mut test = |a: u32, b: u32| {
        if w.colliders[a as usize].touches(&w.colliders[b as usize]) {
            w.pairs.push(u64::from(a.min(b)) << bits | u64::from(a.max(b)));
        }
    };
    w.movers.traverse_bvtt_single_tree::<false>(&mut w.workspace, &mut test);
    if !w.statics.is_empty() {
        w.movers.leaf_pairs(&w.statics, |a, b| a.intersects(b)).for_each(|(a, b)| test(a, b));
    }

    sort(&mut w.pairs, &mut w.spare, 2 * bits);
    diff(w);
    w.began.len() as i32 - w.ended.len() as i32
}

/// A radix sort of keys `bits` wide; short lists go to the standard sort.
fn sort(keys: &mut Vec<u64>, spare: &mut Vec<u64>, bits: u32) {
    if keys.len() < 512 {
        return keys.sort_unstable();
    }
    spare.resize(keys.len(), 0);
    for shift in (0..bits).step_by(10) {
        let digit = |key: u64| (key >> shift) as usize & 1023;
        let mut next = [0; 1024];
        keys.iter().for_each(|&key| next[digit(key)] += 1);
        next.iter_mut().fold(0, |sum, n| sum + std::mem::replace(n, sum));
        for &key in keys.iter() {
            spare[next[digit(key)]] = key;
            next[digit(key)] += 1;
        }
        std::mem::swap(keys, spare);
    }
}

fn diff(w: &mut World) {
    w.began.clear();
    w.ended.clear();
    let (mut i, mut j) = (0, 0);
    while let (Some(&old), Some(&new)) = (w.before.get(i), w.pairs.get(j)) {
        if old < new {
            w.ended.push(old);
        } else if new < old {
            w.began.push(new);
        }
        i += usize::from(old <= new);
        j += usize::from(new <= old);
    }
    w.ended.extend(&w.before[i..]);
    w.began.extend(&w.pairs[j..]);
}

/// The nearest collider on a ray, or -1. Its normal and distance are left at `hit`.
#[no_mangle]
pub extern "C" fn cast(w: &mut World, x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32, reach: f32) -> i32 {
    let ray = Ray::new(Vector::new(x, y, z), Vector::new(dx, dy, dz));
    let nearest = Cell::new((-1, reach, Vector::ZERO));
    for tree in [&w.statics, &w.movers] {
        tree.cast_ray(&ray, nearest.get().1, |i, reach| {
            let c = &w.colliders[i as usize];
            let hit = match &c.shape {
                Shape::Ball(s) => {
                    s.cast_local_ray_and_get_normal(&Ray::new(ray.origin - c.pose.translation, ray.dir), reach, true)
                }
                Shape::Cuboid(s) => s.cast_ray_and_get_normal(&c.pose, &ray, reach, true),
            }?;
            if hit.time_of_impact < nearest.get().1 {
                nearest.set((i as i32, hit.time_of_impact, hit.normal));
            }
            Some(hit.time_of_impact)
        });
    }
    let (id, distance, normal) = nearest.get();
    w.hit = normal.extend(distance).to_array();
    id
}

#[no_mangle]
pub extern "C" fn hit(w: &World) -> *const f32 {
    w.hit.as_ptr()
}
