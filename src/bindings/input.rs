//! Reads arguments from a message. Each reader has a writer in `js/` that puts the same fields in the same order.

use super::staging::Message;
use crate::camera::{Camera, Viewport};
use crate::check;
use crate::collide::OwnedBody;
use crate::colliders::Descriptor;
use crate::error::Result;
use crate::query::{Cast, Filter, Rules};
use crate::shape::{Placed, Placement, Ray};
use glam::{DMat4, DQuat, DVec2, DVec3, Mat4, Quat, Vec3};

impl<'a> Message<'a> {
    pub fn descriptor(&mut self) -> Result<Descriptor> {
        Ok(Descriptor {
            placement: Placement {
                shape: self.optional(Self::shape).transpose()?,
                offset: self.optional(Self::stored_vec3),
                offset_rotation: self.optional(Self::quat),
                matrix: self.optional(Self::stored_matrix),
                position: self.optional(Self::stored_vec3),
                rotation: self.optional(Self::quat),
                scale: self.optional(Self::stored_vec3),
            },
            layers: self.optional(Self::whole),
            mask: self.optional(Self::whole),
            owner: self.optional(Self::whole),
            is_static: self.optional(Self::flag),
            sensor: self.optional(Self::flag),
            enabled: self.optional(Self::flag),
            swept: self.optional(Self::flag),
        })
    }

    /// A shape that is no collider. It is boxed to spare each caller the code that copies it.
    #[inline(never)]
    pub fn body(&mut self) -> Result<Box<OwnedBody>> {
        Ok(Box::new(OwnedBody::new(Placed::new(&mut self.descriptor()?.placement)?)))
    }

    pub fn point(&mut self, field: &'static str) -> Result<DVec3> {
        check::point(self.vec3(), field)
    }

    pub fn screen_point(&mut self, [x, y]: [&'static str; 2]) -> Result<DVec2> {
        let point = self.vec2();
        check::point(DVec3::splat(point.x), x)?;
        check::point(DVec3::splat(point.y), y)?;
        Ok(point)
    }

    #[inline(never)]
    pub fn camera(&mut self) -> Camera {
        Camera {
            view: DMat4::from_cols_array(&self.numbers()),
            projection: DMat4::from_cols_array(&self.numbers()),
            clip_depths: self.numbers(),
            viewport: Viewport { corner: self.vec2(), size: self.vec2(), depths: self.numbers() },
        }
    }

    /// A ray, or for a pick a screen point and a camera. None if nothing can be hit.
    #[inline(never)]
    pub fn cast(&mut self, mut rules: Rules, is_pick: bool) -> Result<Option<Cast>> {
        let ray = if is_pick {
            let point = self.screen_point(["x", "y"])?;
            let Some((ray, length)) = self.camera().pick_ray(point)? else { return Ok(None) };
            rules.max_distance = rules.max_distance.min(length);
            Some(ray)
        } else {
            Ray::checked(self.vec3(), self.vec3(), rules.max_distance)?
        };
        Ok(ray.map(|ray| Cast { ray, rules }))
    }

    #[inline(always)]
    pub fn rules(&mut self) -> Result<Rules> {
        Ok(Rules { max_distance: self.max_distance()?, hit_inside: self.flag(), backfaces: self.flag() })
    }

    pub fn max_distance(&mut self) -> Result<f64> {
        check::max_distance(self.number(), "maxDistance")
    }

    pub fn filter(&mut self) -> Filter<'a> {
        let read = |message: &mut Self| Filter {
            mask: message.whole(),
            exclude_owners: [message.whole(), 0],
            sensors: message.flag(),
            exclude: message.words(),
        };
        self.optional(read).unwrap_or(Filter::DEFAULT)
    }

    pub fn stored(&mut self) -> f32 {
        self.number() as f32
    }

    #[inline(never)]
    pub fn stored_vec3(&mut self) -> Vec3 {
        self.vec3().as_vec3()
    }

    pub fn stored_matrix(&mut self) -> Mat4 {
        DMat4::from_cols_array(&self.numbers()).as_mat4()
    }

    fn quat(&mut self) -> Quat {
        DQuat::from_array(self.numbers()).as_quat()
    }
}
