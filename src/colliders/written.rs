//! What the caller wrote of a collider's shape and place, as it is kept for `get` and `set`.

use crate::collide::Proxy;
use crate::shape::{Placed, Shape};
use glam::Vec3;
use std::rc::Rc;

/// A plain collider takes little room, since its proxy has its position and rotation.
#[derive(Clone)]
pub enum Written {
    Sphere { radius: f32, scale: Vec3 },
    Box { size: Vec3, scale: Vec3 },
    General(Rc<Placed>),
}

impl Written {
    pub const NOTHING: Self = Self::Sphere { radius: 0.0, scale: Vec3::ZERO };

    pub fn new(placed: Rc<Placed>, is_plain: bool) -> Self {
        let scale = placed.transform.scale;
        match placed.shape {
            Shape::Sphere { radius } if is_plain => Self::Sphere { radius, scale },
            Shape::Box { size } if is_plain => Self::Box { size, scale },
            _ => Self::General(placed),
        }
    }

    pub fn general(&self) -> Option<&Placed> {
        if let Self::General(placed) = self { Some(placed) } else { None }
    }

    /// Whether a save has it too, so that a change must copy it.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::General(placed) if Rc::strong_count(placed) > 1)
    }

    #[inline(never)]
    pub fn into_placed(self, proxy: &Proxy) -> Rc<Placed> {
        let (shape, scale) = match self {
            Self::Sphere { radius, scale } => (Shape::Sphere { radius }, scale),
            Self::Box { size, scale } => (Shape::Box { size }, scale),
            Self::General(placed) => return placed,
        };
        let mut shared = Placed::origin();
        let placed = shared.edit();
        (placed.shape, placed.transform.scale) = (shape, scale);
        (placed.transform.position, placed.transform.rotation) = (proxy.centre(), proxy.rotation);
        shared
    }

    /// Gives a plain collider a new scale, in its proxy too.
    #[inline(always)]
    pub fn rescale(&mut self, new_scale: Vec3, proxy: &mut Proxy) {
        match self {
            Self::Sphere { radius, scale } => {
                *scale = new_scale;
                proxy.size_as_sphere(*radius, new_scale);
            }
            Self::Box { size, scale } => {
                *scale = new_scale;
                proxy.size_as_box(*size, new_scale);
            }
            Self::General(_) => {}
        }
    }
}
