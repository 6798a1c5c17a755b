//! A mesh that bones and morph targets move.
//!
//! A pose holds only matrices and weights, and caches nothing. A skinned vertex lies in the hull of its bones' images of it,
//! so a node of the BVH is bounded by its box at rest under each of its bones. A query works out those bounds as it reaches
//! each node, and skins only the triangles of the last nodes.

mod reach;
mod rig;

pub use rig::Rig;

use super::Triangle;
use crate::bvh::{DistanceMetric, Link, Visit};
use crate::check;
use crate::error::{Problem, Result, require, require_consistent};
use crate::math::Aabb;
use crate::math::tolerance::TRANSFORM_ERROR;
use crate::memory;
use glam::{Affine3A, DVec3, Mat4, Vec3A};
use reach::Reach;
use rig::WEIGHT_ROUNDING;
use std::sync::Arc;

pub struct PosedSkin {
    pub rig: Arc<Rig>,
    bones: Vec<Affine3A>,
    /// The weight of each morph target.
    morphs: Vec<f32>,
}

impl PosedSkin {
    pub fn at_rest(rig: Rig) -> Result<Self> {
        let bones = memory::collect(std::iter::repeat_n(Affine3A::IDENTITY, rig.bone_count), "shape")?;
        let morphs = memory::collect(std::iter::repeat_n(0.0, rig.morph_count), "shape")?;
        Ok(Self { rig: Arc::new(rig), bones, morphs })
    }

    /// The same skin in another pose. It keeps what is None, and ignores what the lists have beyond its needs.
    pub fn posed(&self, bones: Option<&[[f32; 16]]>, morphs: Option<&[f32]>) -> Result<Self> {
        let rig = &self.rig;
        let bones = match bones.filter(|_| rig.has_bones()) {
            Some(bones) => {
                let bones =
                    bones.get(..rig.bone_count).ok_or_else(|| Problem::TooFewBones(rig.bone_count).of("bones"))?;
                if !check::all_matrices(bones) {
                    for (at, bone) in bones.iter().enumerate() {
                        check::matrix(bone, "bones").map_err(|error| error.in_row(at))?;
                    }
                }
                memory::collect(bones.iter().map(|bone| Affine3A::from_mat4(Mat4::from_cols_array(bone))), "bones")?
            }
            None => memory::collect(self.bones.iter().copied(), "bones")?,
        };
        let morphs = morphs.unwrap_or(&self.morphs);
        require(morphs.len() >= rig.morph_count, Problem::TooShort(rig.morph_count), "morphs")?;
        let morphs = &morphs[..rig.morph_count];
        check::each_coordinate(morphs, "morphs")?;
        Ok(Self { rig: rig.clone(), bones, morphs: memory::collect(morphs.iter().copied(), "morphs")? })
    }

    /// The bones as column-major matrices, and the weights of the morph targets.
    pub fn pose(&self) -> Result<(Vec<[f32; 16]>, &[f32])> {
        let matrices = self.bones.iter().map(|&bone| Mat4::from(bone).to_cols_array());
        Ok((memory::collect(matrices, "bones")?, &self.morphs))
    }

    /// The inverse of [`Self::pose`].
    pub fn with_pose(rig: Arc<Rig>, bones: &[[f32; 16]], morphs: &[f32]) -> Result<Self> {
        require_consistent(bones.len() == rig.bone_count && morphs.len() == rig.morph_count, "a skin's pose")?;
        Self { rig, bones: vec![Affine3A::IDENTITY], morphs: Vec::new() }.posed(Some(bones), Some(morphs))
    }

    /// The pose that is part of the way to another of the same rig, with one fraction for the bones and one for the morph
    /// targets. The matrices are blended number by number, so bones alone take each vertex along a straight line.
    pub fn towards(&self, other: &Self, [of_bones, of_morphs]: [f32; 2]) -> Result<Self> {
        let bones = self.bones.iter().zip(&other.bones).map(|(from, to)| Affine3A {
            matrix3: from.matrix3 + (to.matrix3 - from.matrix3) * of_bones,
            translation: from.translation + (to.translation - from.translation) * of_bones,
        });
        let morphs = self.morphs.iter().zip(&other.morphs).map(|(from, to)| from + (to - from) * of_morphs);
        Ok(Self {
            rig: self.rig.clone(),
            bones: memory::collect(bones, "bones")?,
            morphs: memory::collect(morphs, "morphs")?,
        })
    }

    /// An AABB round all the triangles. It is empty if there are none.
    pub fn bounds(&self) -> Aabb {
        self.bound_node(0)
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [Vec3A; 3] {
        let [a, b, c] = self.rig.triangles[triangle as usize];
        [self.vertex(a), self.vertex(b), self.vertex(c)]
    }

    /// A vertex has the same bits in each of its triangles, so the surface stays watertight.
    pub fn vertex(&self, vertex: u32) -> Vec3A {
        let (rig, vertex) = (&*self.rig, vertex as usize);
        let mut point = Vec3A::from(rig.vertices[vertex]);
        for (target, &weight) in self.morphs.iter().enumerate().filter(|&(_, &weight)| weight != 0.0) {
            point += Vec3A::from(rig.morphs[target * rig.vertices.len() + vertex]) * weight;
        }
        let Some((joints, weights)) = rig.joints.get(vertex).zip(rig.weights.get(vertex)) else { return point };
        let part = |at: usize| self.bones[joints[at] as usize].transform_point3a(point) * weights[at];
        (part(0) + part(1)) + (part(2) + part(3))
    }

    /// Visits the triangles that have an area and are within `cutoff`.
    pub fn traverse(&self, metric: &dyn DistanceMetric, cutoff: f64, visit: Visit) {
        let bound = |link| match link {
            Link::Node(node) => self.bound_node(node),
            Link::Leaf(triangle) => self.bound_triangle(triangle),
        };
        self.rig.bvh.traverse_with_bounds(metric, &bound, cutoff, visit);
    }

    fn bound_triangle(&self, triangle: u32) -> Aabb {
        let [a, b, c] = self.corners(triangle);
        if !Triangle::has_area_at([a, b, c]) {
            return Aabb::EMPTY;
        }
        Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    fn bound_node(&self, node: usize) -> Aabb {
        // No vertex of the node is morphed by less than `least`, or by more than `most`.
        let (mut least, mut most, offsets) = (Vec3A::ZERO, Vec3A::ZERO, self.rig.offsets.of(node));
        for &Reach { index, min, max } in offsets {
            let (from, to) =
                (Vec3A::from(min) * self.morphs[index as usize], Vec3A::from(max) * self.morphs[index as usize]);
            least += from.min(to).min(Vec3A::ZERO);
            most += from.max(to).max(Vec3A::ZERO);
        }
        let error = 2.0 * TRANSFORM_ERROR + WEIGHT_ROUNDING + offsets.len() as f32 * f32::EPSILON;
        let mut hull = Aabb::EMPTY;
        for &Reach { index, min, max } in self.rig.bones.of(node) {
            let (bone, rest) =
                (&self.bones[index as usize], Aabb { min: Vec3A::from(min) + least, max: Vec3A::from(max) + most });
            let half =
                bone.matrix3.abs() * (rest.size() / 2.0 + rest.max_abs() * error) + bone.translation.abs() * error;
            hull = hull.union(&Aabb::around(bone.transform_point3a(rest.centre()), half));
        }
        // Weights that do not sum to 1 scale a vertex about the origin.
        for &Reach { min, max, .. } in self.rig.sums.of(node) {
            let scaled = |sum: f32| Aabb { min: hull.min * sum, max: hull.max * sum };
            hull = scaled(min.x).union(&scaled(max.x));
        }
        hull
    }

    /// The bone with the most weight at a point of a triangle, given the weights of its corners. A tie goes to the lower
    /// index. None if the skin has no bones.
    pub fn bone_at(&self, triangle: u32, barycentric: DVec3) -> Option<u32> {
        let corners = self.rig.triangles[triangle as usize].into_iter().zip(barycentric.to_array());
        let mut shares = [(0, 0.0); 12];
        for (four, (vertex, share)) in shares.chunks_mut(4).zip(corners) {
            for (entry, (joint, weight)) in four.iter_mut().zip(self.rig.influences(vertex as usize)) {
                *entry = (joint, share * f64::from(weight));
            }
        }
        let total = |bone: u32| shares.iter().filter(|entry| entry.0 == bone).map(|entry| entry.1).sum::<f64>();
        let totals = shares.iter().map(|&(bone, _)| (bone, total(bone)));
        let heaviest = totals.max_by(|one, other| one.1.total_cmp(&other.1).then(other.0.cmp(&one.0)));
        heaviest.filter(|_| self.rig.has_bones()).map(|(bone, _)| bone)
    }
}
