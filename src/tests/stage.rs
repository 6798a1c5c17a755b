//! Random characters and obstacles, for the tests of the controller.

use super::Random;
use crate::{Collider, ColliderId, Filter, Move, MoveOptions, Shape, World};
use glam::{DQuat, DVec3, Vec3};

impl Random {
    /// An upright body that is about 0.6 wide and 1.6 high, centred on its position.
    pub fn character(&mut self) -> Collider {
        let shape = match self.below(4) {
            0 => Shape::capsule(0.3, 1.0),
            1 => Shape::cylinder(0.3, 1.6),
            2 => Shape::cuboid([0.6, 1.6, 0.6]),
            _ => Shape::convex(&corners(DVec3::new(0.3, 0.8, 0.25))).unwrap(),
        };
        Collider::new(shape).rotation(self.heading())
    }

    pub fn heading(&mut self) -> [f32; 4] {
        DQuat::from_rotation_y(self.between(0.0, 7.0)).as_quat().into()
    }

    /// A box, as a box, a hull or a closed mesh.
    pub fn block(&mut self, half: DVec3) -> Collider {
        Collider::new(match self.below(3) {
            0 => Shape::cuboid((2.0 * half).as_vec3().into()),
            1 => Shape::convex(&corners(half)).unwrap(),
            _ => box_mesh(half),
        })
    }

    /// A block or a round thing, at any rotation.
    pub fn obstacle(&mut self, position: DVec3) -> Collider {
        let half = self.vector(0.1, 1.2);
        let collider = match self.below(6) {
            0 => Collider::new(Shape::sphere(half.x as f32)),
            1 => Collider::new(Shape::cylinder(half.x as f32, half.y as f32)),
            _ => self.block(half),
        };
        collider.position(narrow(position)).rotation(self.rotation().as_quat().into())
    }
}

pub fn box_mesh(half: DVec3) -> Shape {
    const QUADS: [[u32; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    Shape::mesh(&corners(half), QUADS.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).as_flattened()).unwrap()
}

fn corners(half: DVec3) -> [[f32; 3]; 8] {
    std::array::from_fn(|at| narrow(half * DVec3::from([1, 2, 4].map(|bit| if at & bit == 0 { -1.0 } else { 1.0 }))))
}

pub fn narrow(vector: DVec3) -> [f32; 3] {
    vector.as_vec3().into()
}

impl World {
    pub(crate) fn place_of(&self, id: ColliderId) -> DVec3 {
        Vec3::from(self.position(id).unwrap()).into()
    }

    /// A move with a step height and a snap of 0.3.
    pub(crate) fn walk(&mut self, id: ColliderId, displacement: DVec3) -> Move {
        let options = MoveOptions { step_height: 0.3, snap_to_ground: 0.3, ..MoveOptions::default() };
        self.move_and_slide(id, displacement.into(), &options, Filter::default()).unwrap()
    }
}
