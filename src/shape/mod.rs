//! Shapes as the caller describes them ([`StoredShape`]), and in world space ([`WorldShape`]).

mod capsule_or_cylinder;
mod composite;
mod convex;
mod cuboid;
mod frame;
mod geometry;
mod hull;
mod instance;
mod line;
mod local;
mod mesh;
mod outline;
mod plane;
mod ray;
mod ray_space;
mod sheared_box;
mod sphere;
mod stored;
mod swept;
mod triangle;
mod triangle_bvh;
mod turned;
mod unbounded;
mod world_shape;

pub use capsule_or_cylinder::CapsuleOrCylinder;
pub use composite::{Composite, PartHit, PartId, RayOrigin};
pub use convex::Convex;
pub use cuboid::Cuboid;
pub use geometry::{Geometry, MAX_PARTS, Source};
pub use hull::Hull;
pub use instance::Instance;
pub use line::{Line, are_parallel};
pub use local::LocalShape;
pub use mesh::Mesh;
pub use plane::Plane;
pub use ray::{Ray, RayRules, SurfaceHit};
#[cfg(any(fuzzing, test))]
pub use ray_space::RaySpace;
pub use sheared_box::ShearedBox;
pub use sphere::Sphere;
pub use stored::{BodyKind, StoredShape};
pub use swept::Swept;
pub use triangle::Triangle;
pub use turned::Turned;
pub use unbounded::Unbounded;
pub use world_shape::WorldShape;
