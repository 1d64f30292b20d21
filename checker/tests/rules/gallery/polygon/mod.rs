//! The polygon verifier: each rule's rejection, and agreement with brute force.

mod bound;
mod brute;
mod case;
mod covers;
mod parts;
mod random;
mod solve;
mod wall_points;
mod walls;
