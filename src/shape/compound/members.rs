//! The shapes that a compound is made of, and the BVH over them.

use crate::api::Collider;
use crate::bvh::{Bvh, Item};
use crate::error::{Problem, Result, require};
use crate::math::tolerance::{MIN_TOLERANCE, TRANSFORM_ERROR};
use crate::math::{Aabb, Pose};
use crate::shape::frame::Frame;
use crate::shape::{BodyKind, Geometry, LocalShape, PartId, Source, StoredShape, Tree, WorldShape};
use crate::{check, memory};
use glam::{DAffine3, Quat, Vec3, Vec3A};
use std::fmt;

/// The limit on the shapes of a compound.
pub const MAX_MEMBERS: u32 = 1 << 20;

/// One of the shapes that the caller listed. The public API calls it a part. A mesh among them has many [`PartId`]s.
pub struct Member {
    pub(super) local: LocalShape,
    /// Its pose within the compound.
    pub(super) pose: DAffine3,
    /// What that was made from, which bytes store.
    given_pose: Pose,
    /// No point of it has a larger sum of absolute coordinates, in the compound's space.
    pub(super) reach: f64,
    /// The index of the part that stands for all of it. Those of a mesh's triangles follow.
    pub(super) first: u32,
    /// Whether a mesh is solid. None leaves that to the compound's collider.
    pub(super) solid: Option<bool>,
}

/// What a member is made from: its shape, its pose and its `solid`.
pub type Part = (LocalShape, Pose, Option<bool>);

pub struct Members {
    pub(super) list: Vec<Member>,
    /// Each leaf is an index into the list.
    pub bvh: Bvh,
    /// The largest radius of any. A radius does not stretch with the compound, so a scale may take it outside the BVH's boxes.
    pub radius: f32,
    pub has_convex: bool,
    pub part_count: u32,
    pub(super) has_solid_mesh: bool,
}

impl Member {
    fn new((mut local, mut pose, solid): Part, first: u32) -> Result<(Self, Option<(Aabb, f64)>)> {
        let is_mesh = local.shape().geometry().is_some_and(|geometry| matches!(geometry.source, Source::Mesh { .. }));
        require(
            is_mesh || (local.shape().kind() == BodyKind::Convex && !matches!(local.shape(), StoredShape::Sprite(_))),
            Problem::NotAPart,
            "shape",
        )?;
        // An `aabb` is along the compound's axes, and turns with those.
        if let StoredShape::Aabb { min, max } = *local.shape() {
            let (shape, scale) = (StoredShape::Box { size: max - min }, pose.scale());
            local = LocalShape::new(shape, local.offset() + min.midpoint(max), Quat::IDENTITY);
            pose = Pose { position: pose.position, ..Pose::default() };
            pose.set_scale(scale);
        }
        let shape = local.at(&pose);
        let (min, max) = shape.corners();
        let radius = if let WorldShape::Convex(convex) = &shape { convex.rigid_radius() } else { 0.0 };
        let reach = min.abs().max(max.abs());
        check::point(reach, "bounds")?;
        // A cylinder that is flattened to a line has no axis, and may face any way.
        let spare = if pose.scale().cmpeq(Vec3::ZERO).any() { radius as f32 } else { 0.0 };
        let margin = Vec3A::splat(reach.max_element() as f32 * TRANSFORM_ERROR + MIN_TOLERANCE + spare);
        let extent = (!local.vanishes_at(&pose)).then(|| (Aabb::of_points(&[min, max], margin), radius));
        let (given_pose, pose) = (pose, Frame::new(&pose, Vec3::ZERO, Quat::IDENTITY).to_affine());
        Ok((
            Self { local, pose, given_pose, reach: reach.element_sum(), first, solid: solid.filter(|_| is_mesh) },
            extent,
        ))
    }

    pub(super) fn mesh(&self) -> Option<&Geometry> {
        self.local.shape().geometry().filter(|geometry| !geometry.is_hull())
    }
}

impl Members {
    pub fn new(colliders: &[Collider]) -> Result<Self> {
        let part =
            |collider: &Collider| collider.shape_and_pose().map(|(local, pose)| (local, pose, collider.given_solid()));
        Self::of_parts(&mut colliders.iter().map(part), &[])
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&LocalShape, &Pose, Option<bool>)> {
        self.list.iter().map(|member| (&member.local, &member.given_pose, member.solid))
    }

    pub fn of_parts(parts: &mut dyn ExactSizeIterator<Item = Result<Part>>, tree: Tree) -> Result<Self> {
        require(parts.len() > 0, Problem::TooShort(1), "parts")?;
        require(parts.len() <= MAX_MEMBERS as usize, Problem::TooManyMembers(MAX_MEMBERS), "parts")?;
        let mut list: Vec<Member> = memory::with_capacity(parts.len(), "shape")?;
        let mut items = memory::with_capacity(parts.len(), "shape")?;
        let (mut first, mut radius) = (0_u32, 0_f32);
        for (at, part) in parts.enumerate() {
            memory::check_room(0, "shape")?;
            let (member, extent) =
                part.and_then(|part| Member::new(part, first)).map_err(|error| error.within("parts").in_row(at))?;
            if let Some((aabb, rigid_radius)) = extent {
                items.push(Item::new(&aabb, at as u32));
                radius = radius.max((rigid_radius as f32).next_up());
            }
            first = first.saturating_add(1 + member.mesh().map_or(0, |mesh| mesh.triangles.len() as u32));
            require(first < u32::MAX, Problem::TooManyParts(u32::MAX - 1), "parts")?;
            list.push(member);
        }
        let bvh = Bvh::over(items, tree.first())?;
        let has_convex = list.iter().any(|member| member.mesh().is_none());
        Ok(Self {
            has_solid_mesh: list.iter().any(|member| member.solid == Some(true)),
            list,
            bvh,
            radius,
            has_convex,
            part_count: first,
        })
    }

    /// The meshes whose solidity follows the collider's.
    pub fn undecided_meshes(&self) -> impl Iterator<Item = &Geometry> {
        self.list.iter().filter(|member| member.solid.is_none()).filter_map(Member::mesh)
    }

    /// The index of a part's member, and of its triangle if it is one.
    pub fn locate(&self, part: PartId) -> (u32, Option<u32>) {
        let at = self.list.partition_point(|member| member.first <= part.index()) - 1;
        (at as u32, (part.index() - self.list[at].first).checked_sub(1))
    }
}

impl fmt::Debug for Members {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.list.iter().map(|member| (member.local.shape(), member.pose))).finish()
    }
}
