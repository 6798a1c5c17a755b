//! Conversions between screen space and world space, in float64.

mod frustum;

pub use frustum::{Frustum, Side};

use crate::check::MAX_COORDINATE;
use crate::collide::PlacedRef;
use crate::error::{Problem, Result, require};
use crate::math::Pose;
use crate::shape::{Convex, LocalShape, Ray, Sprite, StoredShape};
use glam::{DMat4, DVec2, DVec3, DVec4};

/// Replaces a w of 0, which a point has in the plane of the eye or at infinity.
const MIN_W: f64 = 1e-30;

#[derive(Clone, Debug)]
pub struct Camera {
    pub view: DMat4,
    pub projection: DMat4,
    pub viewport: Viewport,
    /// The clip depth of the near plane, and of the far one.
    pub clip_depths: [f64; 2],
}

#[derive(Clone, Debug)]
pub struct Viewport {
    /// The top left corner; y grows downwards.
    pub corner: DVec2,
    pub size: DVec2,
    /// The minimum and maximum values of the depth buffer.
    pub depths: [f64; 2],
}

impl Camera {
    pub fn project(&self, point: DVec3) -> Result<DVec3> {
        self.check()?;
        self.viewport.check_has_area()?;
        let device = divided(times(&self.projection, times(&self.view, point.extend(1.0))));
        let screen = self.viewport.corner + DVec2::new(1.0 + device.x, 1.0 - device.y) / 2.0 * self.viewport.size;
        Ok(screen.extend(remap(device.z, self.clip_range(), self.viewport.depths)))
    }

    pub fn unproject(&self, screen: DVec3) -> Result<DVec3> {
        let to_world = self.inverse()?;
        self.viewport.check_has_area()?;
        require(self.viewport.depths[0] != self.viewport.depths[1], Problem::Singular, "camera.viewport")?;
        let depth = remap(screen.z, self.viewport.depths, self.clip_range());
        Ok(divided(to_world(self.viewport.device_point(screen.truncate()), depth)))
    }

    /// The ray from the near plane through a screen point, and its distance to the far plane, which may be infinite.
    pub fn ray(&self, screen: DVec2) -> Result<(Ray, f64)> {
        let to_world = self.inverse()?;
        self.viewport.check_has_area()?;
        self.ray_by(&to_world, screen)
    }

    #[inline(always)]
    fn ray_by(&self, to_world: &impl Fn(DVec2, f64) -> DVec4, screen: DVec2) -> Result<(Ray, f64)> {
        let device = self.viewport.device_point(screen);
        let (near, far) = (to_world(device, self.clip_depths[0]), to_world(device, self.clip_depths[1]));
        // The far point stays homogeneous, so that it still gives a direction when it is at infinity.
        let (origin, far) = (near.truncate() / near.w, far * near.w.signum());
        let towards = far.truncate() - origin * far.w;
        let direction = towards / towards.length();
        require(origin.as_vec3().is_finite() && direction.is_finite(), Problem::Singular, "camera.projection")?;
        Ok((Ray { origin, direction }, if far.w > 0.0 { towards.length() / far.w } else { f64::INFINITY }))
    }

    /// The ray for picking at a screen point, or None outside the viewport.
    pub fn pick_ray(&self, screen: DVec2) -> Result<Option<(Ray, f64)>> {
        if self.viewport.contains(screen) { self.ray(screen).map(Some) } else { self.inverse().map(|_| None) }
    }

    /// The rows of a matrix that takes a point to its offset on the screen from `centre`, times its w, and to that w.
    pub fn rows_about(&self, centre: DVec2) -> [DVec4; 3] {
        let (to_clip, half) = (self.projection * self.view, self.viewport.size / 2.0);
        let (middle, w) = (self.viewport.corner + half - centre, to_clip.row(3));
        [to_clip.row(0) * half.x + w * middle.x, w * middle.y - to_clip.row(1) * half.y, w]
    }

    /// If a collider is a sprite, the square that this camera sees.
    #[inline]
    pub fn sprite_of(&self, collider: &PlacedRef) -> Option<Convex<'static>> {
        let (local, poses, lane) = collider.source?;
        let StoredShape::Sprite(sprite) = local.shape() else { return None };
        self.facing(sprite, local, &poses.get(lane))
    }

    #[inline(never)]
    fn facing(&self, sprite: &Sprite, local: &LocalShape, pose: &Pose) -> Option<Convex<'static>> {
        // The axes are those of the picture, since a map's camera has its view within its projection.
        let to_world = self.inverse().ok()?;
        let on_near_plane = |device| divided(to_world(device, self.clip_depths[0]));
        let axes = DVec2::AXES.map(|axis| (on_near_plane(axis) - on_near_plane(-axis)).normalize_or_zero());
        let depth_of = |point: DVec3| times(&self.projection, times(&self.view, point.extend(1.0))).w;
        Some(Convex::ShearedBox(sprite.facing(local, pose, axes, depth_of)))
    }

    fn check(&self) -> Result<()> {
        let Viewport { corner, size, depths } = &self.viewport;
        let in_range = |numbers: &[f64]| are_within(numbers, MAX_COORDINATE.into());
        require(in_range(self.view.as_ref()), Problem::OutOfRange, "camera.view")?;
        require(are_within(self.projection.as_ref(), f32::MAX.into()), Problem::NotFinite, "camera.projection")?;
        let viewport = [corner.x, corner.y, size.x, size.y, depths[0], depths[1]];
        require(in_range(&viewport), Problem::OutOfRange, "camera.viewport")?;
        require(size.min_element() >= 0.0, Problem::Negative, "camera.viewport")
    }

    /// Returns a function from normalised device x and y and a clip depth to a homogeneous world point.
    fn inverse(&self) -> Result<impl Fn(DVec2, f64) -> DVec4> {
        self.check()?;
        // The two are inverted separately. Their product would lose the near plane's precision for a distant camera.
        let (view, projection) =
            (inverted(&self.view, "camera.view")?, inverted(&self.projection, "camera.projection")?);
        Ok(move |device: DVec2, depth: f64| times(&view, times(&projection, device.extend(depth).extend(1.0))))
    }

    /// The clip depths that map to the minimum and maximum values of the depth buffer.
    fn clip_range(&self) -> [f64; 2] {
        [self.clip_depths[0].min(self.clip_depths[1]), 1.0]
    }
}

impl Viewport {
    pub fn contains(&self, point: DVec2) -> bool {
        let within = point - self.corner;
        self.size.min_element() > 0.0 && within.cmpge(DVec2::ZERO).all() && within.cmple(self.size).all()
    }

    fn check_has_area(&self) -> Result<()> {
        require(self.size.min_element() > 0.0, Problem::NotPositive, "camera.viewport's width and height")
    }

    fn device_point(&self, point: DVec2) -> DVec2 {
        let fraction = (point - self.corner) / self.size;
        DVec2::new(2.0 * fraction.x - 1.0, 1.0 - 2.0 * fraction.y)
    }
}

/// False for NaN.
fn are_within(numbers: &[f64], limit: f64) -> bool {
    numbers.iter().all(|number| number.abs() <= limit)
}

fn inverted(matrix: &DMat4, field: &'static str) -> Result<DMat4> {
    matrix
        .try_inverse()
        .filter(|inverse| are_within(inverse.as_ref(), f64::MAX))
        .ok_or_else(|| Problem::Singular.of(field))
}

/// A separate function, so that the WebAssembly module has only one copy of the product.
fn times(matrix: &DMat4, point: DVec4) -> DVec4 {
    *matrix * point
}

fn divided(point: DVec4) -> DVec3 {
    point.truncate() / if point.w == 0.0 { MIN_W } else { point.w }
}

fn remap(value: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    to[0] + (value - from[0]) / (from[1] - from[0]) * (to[1] - to[0])
}
