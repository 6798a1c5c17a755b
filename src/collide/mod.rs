//! Whether two bodies touch: closed forms for spheres and boxes, and general tests for the rest.

mod body;
pub mod closed_form;
mod general;
mod proxy;

pub use body::{Body, OwnedBody};
pub use general::may_touch;
pub use proxy::{Class, Proxy};

/// The one definition of touching. A step runs the same closed forms four pairs at a time, with the same operands.
pub fn touch(a: &Body, b: &Body) -> bool {
    let one = |kernel: closed_form::Kernel, a: &Body, b: &Body| kernel([a.proxy; 4], [b.proxy; 4]) != 0;
    match (a.class, b.class) {
        (Class::Sphere, Class::Sphere) => one(closed_form::spheres, a, b),
        (Class::Box, Class::Sphere) => one(closed_form::box_and_sphere, a, b),
        (Class::Sphere, Class::Box) => one(closed_form::box_and_sphere, b, a),
        (Class::Box, Class::Box) => one(closed_form::boxes, a, b),
        _ => general::touch(a, b),
    }
}
