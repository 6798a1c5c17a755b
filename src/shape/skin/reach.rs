//! For each node of a skin's BVH, which bones or morph targets move its vertices, and how far those vertices reach.

use crate::bvh::{Bvh, Link};
use crate::error::Result;
use crate::math::Aabb;
use crate::memory;
use glam::{Vec3, Vec3A};

/// An AABB round the points that belong to one bone or morph target.
#[derive(Clone, Copy)]
pub struct Reach {
    pub index: u32,
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Default)]
pub struct Reaches {
    entries: Vec<Reach>,
    /// Where each node's entries start and end. It is empty if there are no indices.
    ranges: Vec<[u32; 2]>,
}

/// Takes a vertex, and reports each index that it has a point for.
type PointsOf<'a> = &'a dyn Fn(usize, &mut dyn FnMut(u32, Vec3A));

impl Reaches {
    /// Each leaf of the BVH is the index of a triangle, and every index of a point is less than `count`.
    pub fn new(bvh: &Bvh, triangles: &[[u32; 3]], count: usize, points_of: PointsOf) -> Result<Self> {
        let mut reaches = Self::default();
        if count == 0 {
            return Ok(reaches);
        }
        memory::resize(&mut reaches.ranges, bvh.node_count(), [0; 2], "shape")?;
        let mut aabbs = memory::collect(std::iter::repeat_n(Aabb::EMPTY, count), "shape")?;
        let mut found: Vec<u32> = memory::with_capacity(count, "shape")?;
        // Each node comes before its children.
        for node in (0..bvh.node_count()).rev() {
            let mut add = |index: u32, point: Vec3A| {
                let aabb = &mut aabbs[index as usize];
                found.extend((*aabb == Aabb::EMPTY).then_some(index));
                *aabb = aabb.including(point);
            };
            for link in bvh.children(node) {
                match link {
                    Link::Leaf(triangle) => {
                        triangles[triangle as usize].iter().for_each(|&vertex| points_of(vertex as usize, &mut add))
                    }
                    Link::Node(child) => reaches.of(child).iter().for_each(|reach| {
                        add(reach.index, reach.min.into());
                        add(reach.index, reach.max.into());
                    }),
                }
            }
            let start = reaches.entries.len() as u32;
            memory::reserve_more(&mut reaches.entries, found.len(), "shape")?;
            reaches.entries.extend(found.drain(..).map(|index| {
                let Aabb { min, max } = std::mem::replace(&mut aabbs[index as usize], Aabb::EMPTY);
                Reach { index, min: min.into(), max: max.into() }
            }));
            reaches.ranges[node] = [start, reaches.entries.len() as u32];
        }
        reaches.entries.shrink_to_fit();
        Ok(reaches)
    }

    #[inline]
    pub fn of(&self, node: usize) -> &[Reach] {
        self.ranges.get(node).map_or(&[], |&[start, end]| &self.entries[start as usize..end as usize])
    }
}
