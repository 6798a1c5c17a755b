//! Questions asked of one shape, or of all the colliders of a world.

mod filter;
mod raycast;
pub mod single;

pub use filter::Filter;
pub use raycast::{Cast, Hit};
