//! The `World` class, but for its queries. Arguments and results that are not in a signature are in the staging buffer.

use super::output::{JsCollider, JsStats, to_js};
use super::shapes::SharedShape;
use super::staging::with_message;
use crate::colliders::{Id, Transforms};
use crate::shape::{Placed, Placement};
use crate::world;
use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct World(pub(super) world::World);

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(tick_rate: f64, max_pairs: u32) -> Result<Self, JsValue> {
        Ok(Self(world::World::new(tick_rate, max_pairs)?))
    }

    #[wasm_bindgen(js_name = tickRate)]
    pub fn tick_rate(&self) -> f64 {
        self.0.tick_rate()
    }

    #[wasm_bindgen(js_name = setTickRate)]
    pub fn set_tick_rate(&mut self, rate: f64) -> Result<(), JsValue> {
        Ok(self.0.set_tick_rate(rate)?)
    }

    pub fn size(&self) -> usize {
        self.0.colliders().len()
    }

    pub fn stats(&self) -> JsValue {
        let stats = self.0.stats();
        to_js(&JsStats { axis: stats.axis as u32, candidates: stats.candidates as f64 })
    }

    pub fn add(&mut self) -> Result<Id, JsValue> {
        Ok(with_message(|message| self.0.add(&message.descriptor()?))?)
    }

    pub fn remove(&mut self, id: Id) -> bool {
        self.0.remove(id)
    }

    pub fn has(&self, id: Id) -> bool {
        self.0.colliders().has(id)
    }

    #[wasm_bindgen(js_name = wasPaired)]
    pub fn was_paired(&mut self, id: Id) -> bool {
        self.0.was_paired(id)
    }

    /// A hull or triangles come as the arrays that described them if `as_described`, and otherwise as an address.
    pub fn get(&self, id: Id, as_described: bool) -> Result<JsValue, JsValue> {
        Ok(to_js(&JsCollider { collider: self.0.get(id)?, as_described }))
    }

    pub fn shape(&self, id: Id) -> Result<SharedShape, JsValue> {
        Ok(SharedShape(self.0.get(id)?.placed.shape))
    }

    pub fn set(&mut self, id: Id) -> Result<(), JsValue> {
        Ok(with_message(|message| self.0.set(id, &message.descriptor()?))?)
    }

    pub fn ids(&self) -> Uint32Array {
        Uint32Array::new_from_slice(&self.0.colliders().sorted_ids())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn position(&self, id: Id) -> Result<(), JsValue> {
        let position = self.0.get(id)?.placed.transform.position;
        with_message(|message| message.reply(&position.as_dvec3().to_array()));
        Ok(())
    }

    pub fn bounds(&self, id: Id) -> Result<(), JsValue> {
        let (min, max) = self.0.bounds(id)?;
        with_message(|message| message.reply([min.to_array(), max.to_array()].as_flattened()));
        Ok(())
    }

    pub fn place(&mut self, id: Id) -> Result<(), JsValue> {
        Ok(with_message(|message| self.0.place(id, &message.transform()))?)
    }

    #[wasm_bindgen(js_name = setMatrix)]
    pub fn set_matrix(&mut self, id: Id) -> Result<(), JsValue> {
        let matrix = with_message(|message| message.stored_matrix());
        Placed::check_matrix(&matrix, "worldMatrix")?;
        Ok(self.0.place(id, &Placement { matrix: Some(matrix), ..Placement::default() })?)
    }

    #[wasm_bindgen(js_name = setTransforms)]
    pub fn set_transforms(&mut self, rows: usize, has_rotations: bool, has_scales: bool) -> Result<(), JsValue> {
        Ok(with_message(|message| {
            let (ids, positions) = (message.array(rows), message.rows(rows));
            let (rotations, scales) =
                (has_rotations.then(|| message.rows(rows)), has_scales.then(|| &*message.rows(rows)));
            self.0.set_transforms(ids, Transforms { positions, rotations, scales })
        })?)
    }

    #[wasm_bindgen(js_name = setMatrices)]
    pub fn set_matrices(&mut self, rows: usize) -> Result<(), JsValue> {
        Ok(with_message(|message| self.0.set_matrices(message.array(rows), message.rows(rows)))?)
    }

    pub fn step(&mut self) -> Result<(), JsValue> {
        self.0.step()?;
        self.reply_with_lists();
        Ok(())
    }

    pub fn update(&mut self, seconds: f64) -> Result<bool, JsValue> {
        let stepped = self.0.update(seconds)?;
        self.reply_with_lists();
        Ok(stepped)
    }

    /// The address and length of the pairs, of those that began and of those that ended, for JavaScript to copy.
    fn reply_with_lists(&self) {
        let world::Step { pairs, began, ended, .. } = self.0.last_step();
        let lists = [pairs, began, ended].map(|list| [list.as_ptr() as usize as f64, 2.0 * list.len() as f64]);
        with_message(|message| message.reply(lists.as_flattened()));
    }
}
