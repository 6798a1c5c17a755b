//! Reads arguments from a message. Each reader has a writer in `js/` that puts the same fields in the same order.

use super::staging::Message;
use crate::camera::{Camera, Viewport};
use crate::check;
use crate::collide::OwnedBody;
use crate::colliders::{Collider, Descriptor};
use crate::error::{Problem, Result, require};
use crate::query::{Cast, Filter};
use crate::shape::{Placement, Ray, Shape};
use glam::{DMat4, DQuat, DVec2, DVec3, Mat4, Quat, Vec3};

impl<'a> Message<'a> {
    pub fn descriptor(&mut self) -> Descriptor {
        Descriptor {
            placement: Placement {
                shape: self.optional(Self::shape),
                offset: self.optional(Self::stored_vec3),
                offset_rotation: self.optional(Self::quat),
                ..self.transform()
            },
            layers: self.optional(Self::whole),
            mask: self.optional(Self::whole),
            owner: self.optional(Self::whole),
            is_static: self.optional(Self::flag),
            sensor: self.optional(Self::flag),
            enabled: self.optional(Self::flag),
        }
    }

    pub fn transform(&mut self) -> Placement {
        Placement {
            matrix: self.optional(Self::stored_matrix),
            position: self.optional(Self::stored_vec3),
            rotation: self.optional(Self::quat),
            scale: self.optional(Self::stored_vec3),
            ..Placement::default()
        }
    }

    /// A shape for geometry without a world.
    pub fn body(&mut self) -> Result<OwnedBody> {
        Ok(OwnedBody::new(Collider::DEFAULT.with(&self.descriptor())?.placed))
    }

    pub fn point(&mut self, field: &'static str) -> Result<DVec3> {
        check::point(self.vec3(), field)
    }

    pub fn screen_point(&mut self) -> Result<DVec2> {
        let point = self.vec2();
        check::point(DVec3::splat(point.x), "x")?;
        check::point(DVec3::splat(point.y), "y")?;
        Ok(point)
    }

    pub fn camera(&mut self) -> Camera {
        Camera {
            view: DMat4::from_cols_array(&self.numbers()),
            projection: DMat4::from_cols_array(&self.numbers()),
            clip_depths: self.numbers(),
            viewport: Viewport { corner: self.vec2(), size: self.vec2(), depths: self.numbers() },
        }
    }

    /// A ray, or for a pick a screen point and a camera; then the options. None if nothing can be hit.
    pub fn cast(&mut self, is_pick: bool) -> Result<Option<(Cast, Filter<'a>)>> {
        let (max_distance, hit_inside, filter) = (self.number(), self.flag(), self.filter());
        require(!max_distance.is_nan(), Problem::NotFinite, "maxDistance")?;
        require(max_distance >= 0.0, Problem::Negative, "maxDistance")?;
        let path = if is_pick {
            let point = self.screen_point()?;
            self.camera().pick_ray(point)?
        } else {
            self.ray(max_distance)?.map(|ray| (ray, f64::INFINITY))
        };
        Ok(path.map(|(ray, length)| (Cast::new(ray, length.min(max_distance), hit_inside), filter)))
    }

    /// None for a ball at rest: no direction, and no distance to go.
    fn ray(&mut self, max_distance: f64) -> Result<Option<Ray>> {
        match Ray::checked(self.vec3(), self.vec3()) {
            Err(error) if error.problem == Problem::Zero && max_distance == 0.0 => Ok(None),
            ray => ray.map(Some),
        }
    }

    fn filter(&mut self) -> Filter<'a> {
        let (mask, exclude_owner, sensors, excluded) = (self.whole(), self.whole(), self.flag(), self.whole());
        Filter { mask, exclude_owner, sensors, exclude: self.array(excluded as usize) }
    }

    fn shape(&mut self) -> Shape {
        match self.whole() {
            0 => Shape::Sphere { radius: self.number() as f32 },
            1 => Shape::Box { size: self.stored_vec3() },
            2 => Shape::Aabb { min: self.stored_vec3(), max: self.stored_vec3() },
            3 => Shape::Plane { normal: self.stored_vec3(), distance: self.number() as f32 },
            4 => Shape::Segment { start: self.stored_vec3(), end: self.stored_vec3() },
            _ => Shape::Ray { origin: self.stored_vec3(), direction: self.stored_vec3() },
        }
    }

    fn stored_vec3(&mut self) -> Vec3 {
        self.vec3().as_vec3()
    }

    pub fn stored_matrix(&mut self) -> Mat4 {
        DMat4::from_cols_array(&self.numbers()).as_mat4()
    }

    fn quat(&mut self) -> Quat {
        DQuat::from_array(self.numbers()).as_quat()
    }
}
