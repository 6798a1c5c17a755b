//! The crate's public items. They wrap the core and show none of its types, so that it stays free to change.

mod collider;
mod error;
mod options;
mod queries;
mod results;
mod shape;
mod world;

pub use collider::Collider;
pub use error::{Error, ErrorKind};
pub use options::{Filter, MoveOptions};
pub use results::{Contact, Hit, Impact, Move, Step};
pub use shape::Shape;
pub use world::{State, World};

/// Counts upwards from 1, so that a removed id is not mistaken for another.
pub type ColliderId = u32;

type Result<T> = std::result::Result<T, Error>;
