//! A collider between two ticks.

use super::Moment;
use crate::error::Result;
use crate::math::{Linear, Pose, axes_of};
use crate::shape::{Geometry, LocalShape, StoredShape};
use crate::store::{Slot, Store};
use glam::{DMat3, DMat4, DQuat, Quat};
use std::sync::Arc;

impl<'a> Moment<'a> {
    /// The next tick's store, if a collider of this one goes on into it with no jump.
    pub(super) fn next_for(&self, slot: Slot) -> Option<&'a Store> {
        let (store, to) = (self.from.store(), self.to?);
        let goes_on = store.shares_slot(to.store(), slot) && !store.is_hidden(slot) && !to.store().is_hidden(slot);
        (goes_on && to.jumped.binary_search(&store.ids().id(slot)).is_err()).then(|| to.store())
    }

    /// None if the pose is the earlier tick's.
    pub(super) fn blended_pose(&self, slot: Slot) -> Option<Pose> {
        let (from, to) = (self.from.store().pose(slot), self.next_for(slot)?.pose(slot));
        (from != to).then(|| between(&from, &to, self.fraction))
    }

    /// None unless it is a skin whose pose changes.
    pub(super) fn blended_shape(&self, slot: Slot) -> Result<Option<LocalShape>> {
        self.blended_skin(slot, [self.fraction as f32; 2])
    }

    /// See [`PosedSkin::towards`](crate::shape::PosedSkin::towards).
    pub(super) fn blended_skin(&self, slot: Slot, fractions: [f32; 2]) -> Result<Option<LocalShape>> {
        let local = self.from.store().shape(slot);
        let skins =
            local.shape().skin().and_then(|from| Some((from, self.next_for(slot)?.shape(slot).shape().skin()?)));
        let Some((from, to)) = skins.filter(|&(from, to)| !std::ptr::eq(from, to) && from.rig.is_same_as(&to.rig))
        else {
            return Ok(None);
        };
        let geometry = Geometry::of_skin(from.towards(to, fractions)?, "at")?;
        Ok(Some(local.with_shape(StoredShape::Geometry(Arc::new(geometry)))))
    }
}

fn between(from: &Pose, to: &Pose, fraction: f64) -> Pose {
    let lerp =
        |from: glam::Vec3, to: glam::Vec3| (from.as_dvec3() + (to.as_dvec3() - from.as_dvec3()) * fraction).as_vec3();
    let linear = match (from.linear, to.linear) {
        // No continuous motion takes a shape to its mirror image.
        _ if from.linear == to.linear || (from.scale() * to.scale()).min_element() < 0.0 => from.linear,
        (Linear::Orthogonal { scale, .. }, Linear::Orthogonal { scale: other, .. }) => Linear::Orthogonal {
            rotation: slerp(from.rotation(), to.rotation(), fraction).into(),
            scale: lerp(scale, other),
        },
        _ => {
            let matrix = matrix_of(from) * (1.0 - fraction) + matrix_of(to) * fraction;
            Pose::from_matrix(&DMat4::from_mat3(matrix).as_mat4().to_cols_array()).linear
        }
    };
    Pose { position: lerp(from.position, to.position), linear }
}

fn matrix_of(pose: &Pose) -> DMat3 {
    let (rotation, stretch) = pose.rotation_and_stretch();
    axes_of(rotation.as_dquat()) * stretch.as_dmat3()
}

/// Along the shortest arc. glam's own uses the platform's sine, which may round differently on a server and in a browser.
fn slerp(from: Quat, to: Quat, fraction: f64) -> Quat {
    let turn = from.as_dquat().conjugate() * to.as_dquat();
    let (axis, sine) = (turn.xyz() * turn.w.signum(), turn.xyz().length());
    if sine == 0.0 {
        return from;
    }
    let (part_sine, part_cosine) = libm::sincos(libm::atan2(sine, turn.w.abs()) * fraction);
    (from.as_dquat() * DQuat::from_vec4((axis * (part_sine / sine)).extend(part_cosine))).normalize().as_quat()
}
