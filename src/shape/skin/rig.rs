//! The part of a skin that no pose changes. Every copy of a model shares it.

use super::reach::Reaches;
use crate::api::Skin;
use crate::bvh::{Bvh, Item};
use crate::check;
use crate::error::{Problem, Result, require};
use crate::math::Aabb;
use crate::memory;
use crate::shape::closure::Closure;
use crate::shape::geometry::{Tree, checked_triangles, copy};
use glam::Vec3A;
use std::sync::OnceLock;

/// glTF stores a joint in 16 bits.
pub const MAX_BONES: u32 = 1 << 16;
/// Weights whose sum is this near to 1 need no bound of their own, since the margin for rounding covers them.
pub(super) const WEIGHT_ROUNDING: f32 = 4.0 * f32::EPSILON;

pub struct Rig {
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    is_indexed: bool,
    pub clockwise: bool,
    /// Both are empty if there are no bones. A joint whose weight is 0 is stored as 0.
    pub(super) joints: Vec<[u32; 4]>,
    pub(super) weights: Vec<[f32; 4]>,
    /// The offsets of every vertex, for one morph target after another.
    pub(super) morphs: Vec<[f32; 3]>,
    /// One more than the highest joint that has a weight, and at least 1.
    pub(super) bone_count: usize,
    pub(super) morph_count: usize,

    /// Each leaf is a triangle. Only the structure is used, because each pose has its own AABBs.
    pub(super) bvh: Bvh,
    /// The vertices at rest that each bone moves.
    pub(super) bones: Reaches,
    /// The offsets of each morph target.
    pub(super) offsets: Reaches,
    /// The sums of the vertices' weights, under the index 0. It is empty if they are all 1.
    pub(super) sums: Reaches,
    /// That of the rest pose, once a collider has needed it.
    pub closure: OnceLock<Closure>,
    /// The hash of its content, once bytes have needed it.
    pub identity: OnceLock<u64>,
}

impl Rig {
    pub fn new(skin: &Skin, tree: Tree) -> Result<Self> {
        let &Skin { vertices, triangles, clockwise, morphs, .. } = skin;
        let (is_indexed, triangles) =
            (triangles.is_some(), checked_triangles(vertices, triangles.map(<[_]>::as_flattened))?);
        let (joints, weights) = checked_bones(skin)?;
        let morph_count = morphs.len().checked_div(vertices.len()).unwrap_or(0);
        require(morphs.len() == morph_count * vertices.len(), Problem::NotForEachVertex(3), "morphs")?;
        check::each_coordinate(morphs.as_flattened(), "morphs")?;
        let mut rig = Self {
            vertices: copy(vertices)?,
            triangles,
            is_indexed,
            clockwise,
            bone_count: joints.as_flattened().iter().max().map_or(1, |&highest| highest as usize + 1),
            joints,
            weights,
            morphs: copy(morphs)?,
            morph_count,
            closure: OnceLock::new(),
            identity: OnceLock::new(),
            bvh: Bvh::default(),
            bones: Reaches::default(),
            offsets: Reaches::default(),
            sums: Reaches::default(),
        };
        rig.bvh = Bvh::over(rig.items()?, tree.first())?;
        rig.find_reaches()?;
        Ok(rig)
    }

    /// By content, since a peer that has read its rigs from bytes shares them differently.
    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.view() == other.view()
    }

    pub fn tree(&self) -> Result<Vec<Vec<u32>>> {
        Ok(vec![self.bvh.layout()?])
    }

    pub fn view(&self) -> Skin<'_> {
        let has_bones = !self.joints.is_empty();
        Skin {
            vertices: &self.vertices,
            triangles: self.is_indexed.then_some(&self.triangles),
            clockwise: self.clockwise,
            joints: has_bones.then_some(&self.joints),
            weights: has_bones.then_some(&self.weights),
            morphs: &self.morphs,
        }
    }

    /// Whether it has joints. Otherwise its one bone is always the identity.
    pub(super) fn has_bones(&self) -> bool {
        !self.joints.is_empty()
    }

    /// The joints of a vertex, and their weights.
    #[inline]
    pub(super) fn influences(&self, vertex: usize) -> impl Iterator<Item = (u32, f32)> {
        let (joints, weights) = (self.joints.get(vertex), self.weights.get(vertex));
        joints.unwrap_or(&[0; 4]).iter().copied().zip(*weights.unwrap_or(&[1.0, 0.0, 0.0, 0.0]))
    }

    /// A triangle that has no area at rest may gain some, so only those that repeat a vertex are left out.
    fn items(&self) -> Result<Vec<Item>> {
        let point = |vertex: u32| Vec3A::from(self.vertices[vertex as usize]);
        let spacing = 2.0
            * self.vertices.iter().fold(Aabb::EMPTY, |all, &vertex| all.including(vertex.into())).size().max_element();
        let mut items = memory::with_capacity(self.triangles.len(), "shape")?;
        for (index, &[a, b, c]) in (0..).zip(&self.triangles).filter(|&(_, &[a, b, c])| a != b && b != c && c != a) {
            // Two legs lie together at rest and apart in a stride. Setting each bone's triangles aside in a grid keeps
            // them out of one another's nodes.
            let bone = self
                .influences(a as usize)
                .max_by(|one, other| one.1.total_cmp(&other.1))
                .map_or(0, |(joint, _)| joint);
            let cell = Vec3A::new((bone % 256 / 16) as f32, (bone % 16) as f32, (bone / 256) as f32);
            let aabb = Aabb::EMPTY.including(point(a)).including(point(b)).including(point(c));
            items.push(Item::new(&aabb.shifted(cell * spacing), index));
        }
        Ok(items)
    }

    fn find_reaches(&mut self) -> Result<()> {
        let sum_at = |vertex: usize| self.influences(vertex).map(|(_, weight)| weight).sum::<f32>();
        let is_uneven = (0..self.weights.len()).any(|vertex| (sum_at(vertex) - 1.0).abs() > WEIGHT_ROUNDING);
        let sums = Reaches::new(&self.bvh, &self.triangles, is_uneven.into(), &|vertex, add| {
            add(0, Vec3A::splat(sum_at(vertex)))
        })?;
        let bones = Reaches::new(&self.bvh, &self.triangles, self.bone_count, &|vertex, add| {
            let mut joints = self.influences(vertex).filter(|&(_, weight)| weight > 0.0).map(|(joint, _)| joint);
            // A vertex with no weight goes to the origin, which its sum of zero covers whatever the bone.
            let first = joints.next().unwrap_or(0);
            joints.chain([first]).for_each(|joint| add(joint, self.vertices[vertex].into()));
        })?;
        self.offsets = Reaches::new(&self.bvh, &self.triangles, self.morph_count, &|vertex, add| {
            let offsets = (0..).zip(self.morphs[vertex..].iter().step_by(self.vertices.len()));
            offsets.filter(|&(_, offset)| *offset != [0.0; 3]).for_each(|(target, &offset)| add(target, offset.into()));
        })?;
        (self.sums, self.bones) = (sums, bones);
        Ok(())
    }
}

type JointsAndWeights = (Vec<[u32; 4]>, Vec<[f32; 4]>);

fn checked_bones(&Skin { vertices, joints, weights, .. }: &Skin) -> Result<JointsAndWeights> {
    require(joints.is_some() || weights.is_none(), Problem::Missing, "joints")?;
    require(weights.is_some() || joints.is_none(), Problem::Missing, "weights")?;
    let Some((joints, weights)) = joints.zip(weights) else { return Ok(Default::default()) };
    require(joints.len() == vertices.len(), Problem::NotForEachVertex(4), "joints")?;
    require(weights.len() == vertices.len(), Problem::NotForEachVertex(4), "weights")?;
    check::each_coordinate(weights.as_flattened(), "weights")?;
    let mut joints = copy(joints)?;
    for (at, (joint, &weight)) in joints.as_flattened_mut().iter_mut().zip(weights.as_flattened()).enumerate() {
        require(weight >= 0.0, Problem::Negative, "weights").map_err(|error| error.in_row(at))?;
        *joint *= u32::from(weight > 0.0);
        require(*joint < MAX_BONES, Problem::NoSuchBone(MAX_BONES), "joints").map_err(|error| error.in_row(at))?;
    }
    Ok((joints, copy(weights)?))
}
