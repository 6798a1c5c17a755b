use super::frame::Frame;
use super::{LocalShape, ShearedBox};
use crate::math::Pose;
use glam::{DVec2, DVec3, Vec2};

/// A square of side 1 that faces the camera of each pick. It takes the x and y of its collider's scale, and no rotation.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    /// The point of the square that is at the collider's position, from 0 to 1 along each side.
    pub anchor: Vec2,
    /// Anticlockwise on the screen, in radians.
    pub angle: f32,
    /// Whether it is multiplied by its depth, so that it keeps its size on the screen. It then has no bounds.
    pub is_constant_size: bool,
}

impl Sprite {
    /// That of the sphere which it turns in.
    pub fn radius(&self) -> f32 {
        if self.is_constant_size { 0.0 } else { ((self.anchor - 0.5).abs() + 0.5).length() }
    }

    /// `right` and `up` are the camera's unit axes, and `depth_of` gives a point's w in clip space.
    pub fn facing(
        &self,
        local: &LocalShape,
        pose: &Pose,
        [right, up]: [DVec3; 2],
        depth_of: impl Fn(DVec3) -> f64,
    ) -> ShearedBox {
        let position = Frame::new(pose, local.offset(), local.offset_rotation()).point(DVec3::ZERO);
        let size =
            pose.scale().truncate().abs().as_dvec2() * if self.is_constant_size { depth_of(position) } else { 1.0 };
        let (sine, cosine) = libm::sincos(self.angle.into());
        let [x, y] = [(right * cosine + up * sine) * size.x, (up * cosine - right * sine) * size.y];
        let DVec2 { x: across, y: along } = 0.5 - self.anchor.as_dvec2();
        ShearedBox { centre: position + x * across + y * along, half_axes: [x / 2.0, y / 2.0, DVec3::ZERO] }
    }
}
