//! Native tests: the exact tests against parry, and the fast structures against brute force.

mod aligned;
mod broad_phase;
mod changes;
mod characters;
mod contacts;
mod exact;
mod filters;
mod hulls;
mod motion;
mod oracle;
mod pairs;
mod points_and_rays;
mod random;
mod refit;
mod searches;
mod stage;
mod store;
mod surfaces;
mod sweeps;
mod swings;
mod tolerance;
mod unbounded;
mod unions;
mod world;

pub use random::Random;
pub use stage::narrow;
