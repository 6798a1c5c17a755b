//! Tests between two shapes in world space: overlap, contacts, casts and sweeps.

mod body;
mod capsule_triangle;
mod cast;
pub mod closed_form;
mod contact;
mod general;
mod placed;
mod sweep;

pub use body::{Body, CompositeBody, ConvexBody, Piece};
pub use cast::cast;
pub use contact::{deepest, has_depth, is_deeper_than, separation};
pub use general::{pieces_within, within};
pub use placed::{Placed, PlacedRef, Point};
pub use sweep::Sweep;

use crate::proxy::Class;

/// The single definition of touching. A step runs the same closed forms with the same operands, four pairs at a time.
pub fn touch(a: &PlacedRef, b: &PlacedRef) -> bool {
    let one = |kernel: closed_form::Kernel, a: &PlacedRef, b: &PlacedRef| kernel([a.proxy; 4], [b.proxy; 4]) != 0;
    match (a.class, b.class) {
        (Class::Sphere, Class::Sphere) => one(closed_form::spheres, a, b),
        (Class::Box, Class::Sphere) => one(closed_form::box_and_sphere, a, b),
        (Class::Sphere, Class::Box) => one(closed_form::box_and_sphere, b, a),
        (Class::Box, Class::Box) => one(closed_form::boxes, a, b),
        (Class::Unbounded, _) | (_, Class::Unbounded) => within(&a.body(), &b.body(), 0.0),
        (Class::General, _) | (_, Class::General) => one(closed_form::proxies, a, b) && touch_by_gjk(a, b),
    }
}

/// The rest of [`touch`], for two bounded shapes with no closed form whose proxies overlap.
pub fn touch_by_gjk(a: &PlacedRef, b: &PlacedRef) -> bool {
    a.aabb.overlaps(b.aabb) && within(&a.body(), &b.body(), 0.0)
}
