//! Native tests: the exact tests against parry, and the fast structures against brute force.

mod broad_phase;
mod oracle;
mod pairs;
mod points_and_rays;
mod random;
mod tolerance;
mod unbounded;
mod world;
