//! Queries against one shape, or against all the colliders of a world.

mod filter;
mod hit;
mod nearest;
mod overlap;
mod ray_cull;
mod raycast;
mod rectangle;
mod scope;
mod screen;
mod screened;
mod shapecast;
pub mod single;
mod sweep;

pub use filter::Filter;
pub use hit::Hit;
pub use raycast::Cast;
pub use scope::Scope;
pub use screen::Lasso;
