//! Two bodies: whether they touch, by closed forms for spheres and boxes and general tests for the rest; their contact;
//! and where one that moves is stopped by the other.

mod body;
mod cast;
pub mod closed_form;
mod contact;
mod course;
mod general;
mod part;
mod proxy;
mod round;

pub use body::{Body, OwnedBody, Point};
pub use cast::cast;
pub use contact::{deepest, gap, has_depth};
pub use course::Course;
pub use general::within;
pub use part::{NO_TRIANGLE, Part};
pub use proxy::{Class, Proxy};

/// The one definition of touching. A step runs the same closed forms four pairs at a time, with the same operands.
#[inline(never)]
pub fn touch(a: &Body, b: &Body) -> bool {
    let one = |kernel: closed_form::Kernel, a: &Body, b: &Body| kernel([a.proxy; 4], [b.proxy; 4]) != 0;
    match (a.class, b.class) {
        (Class::Sphere, Class::Sphere) => one(closed_form::spheres, a, b),
        (Class::Box, Class::Sphere) => one(closed_form::box_and_sphere, a, b),
        (Class::Sphere, Class::Box) => one(closed_form::box_and_sphere, b, a),
        (Class::Box, Class::Box) => one(closed_form::boxes, a, b),
        (Class::Unbounded, _) | (_, Class::Unbounded) => within(&a.part(), &b.part(), 0.0),
        _ => a.bounds.overlaps(b.bounds) && within(&a.part(), &b.part(), 0.0),
    }
}
