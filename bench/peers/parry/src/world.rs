//! Colliders of one kind, in a BVH of movers and a BVH of statics.
use crate::collider::Collider;
use crate::pairs::Pairs;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::Ray;
use std::cell::Cell;

/// A world, whatever its kind of collider.
pub trait AnyWorld {
    /// Positions, then rotations, of the movers: JavaScript writes them here.
    fn input(&mut self) -> &mut [f32];

    /// One frame; returns began minus ended. The movers' tree is refitted each frame, incrementally optimised every
    /// `optimise` frames (Rapier's broad phase: 1) and rebuilt every `rebuild` frames; 0 means never.
    fn step(&mut self, optimise: u32, rebuild: u32) -> i32;

    /// The nearest collider on a ray, or -1. Its normal and distance are left at `hit`.
    fn cast(&mut self, ray: &Ray, reach: f32) -> i32;

    fn hit(&self) -> &[f32; 4];
}

pub struct World<C> {
    colliders: Vec<C>,
    input: Vec<f32>,
    movers: Bvh,
    statics: Bvh,
    workspace: BvhWorkspace,
    frame: u32,
    pairs: Pairs,
    hit: [f32; 4],
}

/// Reads a list of positions (3 floats each) that is followed by as many rotations (4).
fn poses_in(numbers: &[f32]) -> impl Iterator<Item = Pose> + '_ {
    let (positions, rotations) = numbers.split_at(numbers.len() / 7 * 3);
    let parts = positions.chunks_exact(3).zip(rotations.chunks_exact(4));
    parts.map(|(p, q)| Pose::from_parts(Vector::from_slice(p), Rotation::from_slice(q)))
}

impl<C: Collider> World<C> {
    /// The colliders below `moving` move, and the rest are static.
    pub fn new(mut colliders: Vec<C>, moving: usize, poses: &[f32]) -> Self {
        colliders.iter_mut().zip(poses_in(poses)).for_each(|(c, pose)| c.place(pose));
        let tree = |ids: std::ops::Range<usize>| {
            Bvh::from_iter(BvhBuildStrategy::Binned, ids.map(|i| (i, colliders[i].aabb())))
        };
        Self {
            movers: tree(0..moving),
            statics: tree(moving..colliders.len()),
            colliders,
            input: vec![0.0; 7 * moving],
            workspace: BvhWorkspace::default(),
            frame: 0,
            pairs: Pairs::default(),
            hit: [0.0; 4],
        }
    }
}

impl<C: Collider> AnyWorld for World<C> {
    fn input(&mut self) -> &mut [f32] {
        &mut self.input
    }

    fn step(&mut self, optimise: u32, rebuild: u32) -> i32 {
        for (i, (c, pose)) in self.colliders.iter_mut().zip(poses_in(&self.input)).enumerate() {
            c.place(pose);
            self.movers.insert_or_update_partially(c.aabb(), i as u32, 0.0);
        }
        self.frame += 1;
        if rebuild > 0 && self.frame.is_multiple_of(rebuild) {
            self.movers.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        } else if optimise > 0 && self.frame.is_multiple_of(optimise) {
            self.movers.optimize_incremental(&mut self.workspace);
        }
        self.movers.refit(&mut self.workspace);

        self.pairs.start_frame();
        let bits = usize::BITS - self.colliders.len().leading_zeros();
        let mut test = |a: u32, b: u32| {
            if self.colliders[a as usize].touches(&self.colliders[b as usize]) {
                self.pairs.now.push(u64::from(a.min(b)) << bits | u64::from(a.max(b)));
            }
        };
        self.movers.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut test);
        if !self.statics.is_empty() {
            self.movers.leaf_pairs(&self.statics, |a, b| a.intersects(b)).for_each(|(a, b)| test(a, b));
        }
        self.pairs.finish_frame(2 * bits)
    }

    fn cast(&mut self, ray: &Ray, reach: f32) -> i32 {
        let nearest = Cell::new((-1, reach, Vector::ZERO));
        for tree in [&self.statics, &self.movers] {
            tree.cast_ray(ray, nearest.get().1, |i, reach| {
                let hit = self.colliders[i as usize].cast(ray, reach)?;
                if hit.time_of_impact < nearest.get().1 {
                    nearest.set((i as i32, hit.time_of_impact, hit.normal));
                }
                Some(hit.time_of_impact)
            });
        }
        let (id, distance, normal) = nearest.get();
        self.hit = normal.extend(distance).to_array();
        id
    }

    fn hit(&self) -> &[f32; 4] {
        &self.hit
    }
}
