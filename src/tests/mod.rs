//! Native tests: the exact tests against parry, and the fast structures against brute force.

mod aligned;
mod broad_phase;
mod contacts;
mod exact;
mod motion;
mod oracle;
mod pairs;
mod points_and_rays;
mod random;
mod refit;
mod store;
mod sweeps;
mod tolerance;
mod unbounded;
mod world;

pub use random::Random;
