//! Questions asked of one shape, or of all the colliders of a world.

mod course;
mod filter;
mod hit;
mod nearest;
mod overlap;
mod raycast;
mod rectangle;
mod scope;
mod shapecast;
mod sieve;
pub mod single;

pub use filter::Filter;
pub use hit::Hit;
pub use raycast::{Cast, Rules};
pub use scope::Scope;
