//! One export for most calls of a world, and one for those without. An export for each would take about 0.5 KB more.

use super::errors::Status;
use super::geometry;
use super::staging::answer;
use super::world::World;
use crate::memory::afford_to_keep;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Call {
    Add,
    Set,
    Position,
    Bounds,
    SetMatrix,
    SetTransforms,
    SetMatrices,
    Step,
    Pick,
    RaycastAll,
    PickAll,
    RaycastMany,
    Overlap,
    Nearest,
    Shapecast,
    PickRect,
    Contact,
    Contacts,
    Impact,
    Teleport,
    Move,
}

#[wasm_bindgen]
impl World {
    /// `a` and `b` are the call's ids, or its count and its flags. The rest is in the staging buffer.
    pub fn call(&mut self, call: Call, a: u32, b: u32) -> Status {
        let count = a as usize;
        answer(self.slots(), &mut |message| match call {
            Call::Add => self.add(message),
            Call::Set => self.set(message, a),
            Call::Position => self.position(message, a),
            Call::Bounds => self.bounds(message, a),
            Call::SetMatrix => self.set_matrix(message, a),
            Call::SetTransforms => self.set_transforms(message, count, [b & 1 != 0, b & 2 != 0]),
            Call::SetMatrices => self.set_matrices(message, count),
            Call::Step => self.step(message),
            Call::Pick => self.pick(message),
            Call::RaycastAll | Call::PickAll => self.cast_all(message, matches!(call, Call::PickAll)),
            Call::RaycastMany => self.cast_many(message, count),
            Call::Overlap => self.overlap(message),
            Call::Nearest => self.nearest(message, count),
            Call::Shapecast => self.shapecast(message),
            Call::PickRect => self.pick_rect(message),
            Call::Contact => self.contact(message, a, b),
            Call::Contacts => self.contacts(message),
            Call::Impact => self.impact(message, a, b),
            Call::Teleport => self.teleport(message, a),
            Call::Move => self.walk(message, a),
        })
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Question {
    Contains,
    Intersects,
    ClosestPoint,
    Raycast,
    ScreenRay,
    Project,
    Unproject,
    /// Refused if there is no memory for a new world or state.
    Room,
}

#[wasm_bindgen]
pub fn ask(question: Question) -> Status {
    answer(0, &mut |message| match question {
        Question::Contains => geometry::contains(message),
        Question::Intersects => geometry::intersects(message),
        Question::ClosestPoint => geometry::closest_point(message),
        Question::Raycast => geometry::raycast(message),
        Question::ScreenRay => geometry::screen_ray(message),
        Question::Project => geometry::project(message),
        Question::Unproject => geometry::unproject(message),
        Question::Room => afford_to_keep(0, "world").map(|()| 0),
    })
}
