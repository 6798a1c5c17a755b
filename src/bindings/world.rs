//! The `World` class, but for its queries. Arguments and results that are not in a signature are in the staging buffer.

use super::errors::{Status, refuse, status};
use super::objects::{Object, collider_object};
use super::staging::{Message, answer, with_message};
use crate::colliders::{Id, Move, Transforms};
use crate::error::Result;
use crate::memory::{afford, keep_spare_for};
use crate::world;
use glam::{DQuat, DVec3};
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct World(pub(super) world::World);

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(max_pairs: u32) -> Self {
        Self(world::World::new(max_pairs))
    }

    #[wasm_bindgen(js_name = tickRate)]
    pub fn tick_rate(&self) -> f64 {
        self.0.tick_rate()
    }

    #[wasm_bindgen(js_name = setTickRate)]
    pub fn set_tick_rate(&mut self, rate: f64) -> Status {
        status(self.0.set_tick_rate(rate).map(|()| 0))
    }

    pub fn size(&self) -> usize {
        self.0.colliders().len()
    }

    pub fn stats(&mut self) -> JsValue {
        let (stats, mut object) = (self.0.stats(), Object::new());
        object.put("axis", &(stats.axis as u32));
        object.put("candidates", &(stats.candidates as f64));
        object.end()
    }

    pub fn remove(&mut self, id: Id) -> bool {
        self.0.remove(id)
    }

    pub fn has(&self, id: Id) -> bool {
        self.0.colliders().find(id).is_some()
    }

    #[wasm_bindgen(js_name = wasPaired)]
    pub fn was_paired(&mut self, id: Id) -> bool {
        self.0.was_paired(id)
    }

    pub fn get(&self, id: Id, as_described: bool) -> JsValue {
        self.0.get(id).map_or_else(|error| refuse(error).into(), |collider| collider_object(&collider, as_described))
    }

    pub fn ids(&self) -> JsValue {
        keep_spare_for(self.slots());
        words_or_refusal(afford(0, "results").map(|()| self.0.colliders().sorted_ids()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&mut self, other: &World, is_load: bool) -> Status {
        keep_spare_for(self.slots().max(other.slots()));
        status(if is_load { self.0.load(&other.0) } else { other.0.save_in(&mut self.0) }.map(|()| 0))
    }

    /// The bits of the floats. A second kind of array would need glue of its own.
    pub fn wireframe(&self) -> JsValue {
        keep_spare_for(self.slots());
        words_or_refusal(with_message(|message| self.0.wireframe(message.filter())))
    }

    #[wasm_bindgen(js_name = setTransform)]
    pub fn set_transform(&mut self, id: Id, has_rotation: bool, has_scale: bool) -> Status {
        keep_spare_for(self.slots());
        status(with_message(|message| {
            let [x, y, z, rotation @ ..] = message.tail();
            let rotation = has_rotation.then_some(DQuat::from_array(rotation).as_quat());
            let change = Move {
                position: DVec3::new(x, y, z).as_vec3(),
                rotation,
                scale: has_scale.then(|| message.stored_vec3()),
            };
            self.0.set_transform(id, change).map(|()| 0)
        }))
    }

    /// Returns whether it stepped.
    pub fn update(&mut self, seconds: f64) -> Status {
        answer(self.slots(), &mut |message| Ok(if self.0.update(seconds)? { self.reply_with_step(message) } else { 0 }))
    }
}

impl World {
    pub fn slots(&self) -> usize {
        self.0.colliders().tags().len()
    }

    pub fn add(&mut self, message: &mut Message) -> Result<u32> {
        self.0.add(&mut message.descriptor()?)
    }

    pub fn set(&mut self, message: &mut Message, id: Id) -> Result<u32> {
        self.0.set(id, &mut message.descriptor()?).map(|()| 0)
    }

    pub fn position(&self, message: &mut Message, id: Id) -> Result<u32> {
        Ok(message.reply_vectors(&[self.0.position(id)?.as_dvec3()]))
    }

    pub fn bounds(&self, message: &mut Message, id: Id) -> Result<u32> {
        Ok(message.reply_vectors(&self.0.bounds(id)?))
    }

    pub fn set_matrix(&mut self, message: &mut Message, id: Id) -> Result<u32> {
        self.0.set_matrix(id, message.stored_matrix()).map(|()| 0)
    }

    pub fn set_transforms(
        &mut self,
        message: &mut Message,
        rows: usize,
        [has_rotations, has_scales]: [bool; 2],
    ) -> Result<u32> {
        let (ids, positions) = (message.array(rows), message.rows(rows));
        let (rotations, scales) = (has_rotations.then(|| message.rows(rows)), has_scales.then(|| &*message.rows(rows)));
        self.0.set_transforms(ids, Transforms { positions, rotations, scales }).map(|()| 0)
    }

    pub fn set_matrices(&mut self, message: &mut Message, rows: usize) -> Result<u32> {
        self.0.set_matrices(message.array(rows), message.rows(rows)).map(|()| 0)
    }

    pub fn step(&mut self, message: &mut Message) -> Result<u32> {
        self.0.step().map(|()| self.reply_with_step(message))
    }

    /// The address and length of the pairs, of those that began and of those that ended, for JavaScript to copy.
    /// They go in the arrays, because V8 may allocate for each float that it reads.
    #[inline(never)]
    fn reply_with_step(&self, message: &mut Message) -> u32 {
        let world::Step { pairs, began, ended, .. } = self.0.last_step();
        for list in [pairs, began, ended] {
            message.array(2).copy_from_slice(&[list.as_ptr() as usize as u32, 2 * list.len() as u32]);
        }
        1
    }
}

fn words_or_refusal<T: bytemuck::Pod>(list: Result<Vec<T>>) -> JsValue {
    match list {
        Ok(list) => Uint32Array::new_from_slice(bytemuck::cast_slice(&list)).into(),
        Err(error) => refuse(error).into(),
    }
}
