//! The public types that a [`World`](crate::World) takes and gives, and the functions that need no world. They use
//! plain arrays, so that the crate ties its users to no maths library.

mod camera;
mod collider;
mod geometry;
mod moves;
mod options;
mod patch;
mod rays;
mod results;
mod shape;
mod skin;

pub use crate::query::Filter;
pub use crate::shape::{PickRange, PickSide};
pub use camera::{Aim, Camera, ClipDepth, ClipPlane, Feature, RectMode, ScreenRay, Snap, Viewport};
pub(crate) use collider::checked_ranges;
pub use collider::{Collider, ColliderInfo};
pub use geometry::{closest_point, contains, intersects, raycast};
pub use moves::{Move, Moves};
pub use options::MoveOptions;
pub use patch::{CellPatch, Cells, HeightPatch};
pub use rays::{RayHits, Rays};
pub use results::{Bounds, Contact, Gap, Hit, Impact, Stats, Step};
pub use shape::{Shape, ShapeView};
pub use skin::Skin;

/// Counts upwards from 1, so that a removed id is not mistaken for another.
pub type ColliderId = u32;
