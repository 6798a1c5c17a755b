//! Tests between two shapes in world space: overlap, contacts, casts and sweeps.

mod body;
mod capsule_triangle;
pub mod capsules;
mod cast;
pub mod closed_form;
mod compound_exit;
mod contact;
pub mod convex_filter;
mod cylinder_triangle;
mod enclosure;
mod face;
mod gap;
mod general;
mod mesh_pair;
mod placed;
pub mod primitives;
mod region;
mod surface;
mod surface_edge;
mod surface_plane;
mod surface_settle;
mod sweep;
mod swing;

pub use body::{Body, CompositeBody, ConvexBody, Piece, UnboundedBody};
pub use cast::cast;
#[cfg(any(fuzzing, test))]
pub use contact::contact;
#[cfg(test)]
pub use contact::general_separation;
pub use contact::{contact_if_touching, has_depth, is_deeper_than, separation};
pub use gap::gap;
pub use general::{pieces_within, within};
pub use placed::{Placed, PlacedRef, Point};
pub use region::{CLOSED_FORM_LEEWAY, Region};
pub use surface::{blend, surface_planes};
pub use surface_plane::SurfacePlane;
pub use sweep::{Impact, Sweep};
pub use swing::{Swing, swung_impact};

use crate::proxy::Class;

/// What a float32 filter is sure of, with a bit for each of four pairs. [`touch`] must decide the others.
#[derive(Clone, Copy)]
pub struct Verdicts {
    pub touching: u32,
    pub apart: u32,
}

/// The single definition of touching. A step runs the same closed forms with the same operands, four pairs at a time.
/// For other shapes it first runs filters, which decide only the pairs that are well clear of the tolerance.
pub fn touch(a: &PlacedRef, b: &PlacedRef) -> bool {
    let one = |kernel: closed_form::Kernel, a: &PlacedRef, b: &PlacedRef| kernel([a.proxy; 4], [b.proxy; 4]) != 0;
    match (a.class, b.class) {
        (Class::Sphere, Class::Sphere) => one(closed_form::spheres, a, b),
        (Class::Box, Class::Sphere) => one(closed_form::box_and_sphere, a, b),
        (Class::Sphere, Class::Box) => one(closed_form::box_and_sphere, b, a),
        (Class::Box, Class::Box) => one(closed_form::boxes, a, b),
        (Class::Unbounded, _) | (_, Class::Unbounded) => within(&a.body(), &b.body(), 0.0),
        (Class::Sphere | Class::Box | Class::Capsule | Class::Cylinder | Class::Hull | Class::General, _) => {
            one(closed_form::proxies, a, b) && touch_by_gjk(a, b)
        }
    }
}

/// The rest of [`touch`], for two bounded shapes with no closed form whose proxies overlap.
pub fn touch_by_gjk(a: &PlacedRef, b: &PlacedRef) -> bool {
    a.aabb.overlaps(b.aabb) && within(&a.body(), &b.body(), 0.0)
}
