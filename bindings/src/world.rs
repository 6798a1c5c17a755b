//! The exported `World` and `State`, apart from the queries and the characters.

use crate::messages::{
    self, Add, Configure, CountMeshVertices, Get, GetBounds, GetIds, GetPosition, GetShape, GetStats, Point, RunStep,
    Set, SetCells, SetHeights, SetMatrices, SetMatrix, SetSkinPose, SetTickRate, SetTransform, SetTransforms,
    SetVertices, SkinPose, Update, WorldOptions,
};
use crate::refusal::accepted;
use crate::staging::answer;
use crate::{decode, encode, shapes};
use sweepcast::{CellPatch, Cells, ColliderId, HeightPatch, ShapeView, memory};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct World(pub(crate) sweepcast::World);

#[wasm_bindgen]
#[derive(Default)]
pub struct State(pub(crate) sweepcast::State);

#[wasm_bindgen]
impl State {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Follows the constructor, which has no way to refuse.
    pub fn configure(&mut self) -> bool {
        answer(|Configure { options: WorldOptions { tick_rate, max_pairs, history } }, _| {
            self.0 = max_pairs.map_or_else(sweepcast::World::new, sweepcast::World::with_max_pairs);
            tick_rate.map_or(Ok(()), |rate| self.0.set_tick_rate(rate))?;
            history.map_or(Ok(()), |ticks| self.0.set_history(ticks))?;
            memory::check_room_to_keep(0, "world")
        })
    }

    pub fn tick_rate(&self) -> f64 {
        self.0.tick_rate()
    }

    pub fn set_tick_rate(&mut self) -> bool {
        answer(|SetTickRate { tick_rate }, _| self.0.set_tick_rate(tick_rate))
    }

    pub fn tick(&self) -> f64 {
        self.0.tick() as f64
    }

    /// 0 while the history is empty. The first step is tick 1.
    pub fn oldest_tick(&self) -> f64 {
        self.0.oldest_tick().unwrap_or(0) as f64
    }

    pub fn history(&self) -> u32 {
        self.0.history()
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn get_stats(&self) -> bool {
        answer(|GetStats {}, _| {
            let stats = self.0.stats()?;
            Ok(messages::Stats { axis: stats.axis as u32, candidates: stats.candidates as f64 })
        })
    }

    pub fn add(&mut self) -> bool {
        answer(|Add { collider }, lists| self.0.add(decode::collider(collider, lists)?))
    }

    pub fn remove(&mut self, id: ColliderId) -> bool {
        self.0.remove(id)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn has(&self, id: ColliderId) -> bool {
        self.0.has(id)
    }

    pub fn was_paired(&self, id: ColliderId) -> bool {
        self.0.was_paired(id)
    }

    pub fn get(&self) -> bool {
        answer(|Get { id }, _| encode::collider(&self.0.get(id)?))
    }

    pub fn get_shape(&self) -> bool {
        answer(|GetShape { id, with_lists }, _| shapes::encode(&self.0.get(id)?.shape, with_lists))
    }

    pub fn set(&mut self) -> bool {
        answer(|Set { shape, changes, id }, lists| {
            let shape = match (shape, self.0.get(id)) {
                (Some(shape), Ok(old)) => shapes::decode_change(shape, &old.shape, lists)?,
                // A staged geometry must be taken, even if the id is then refused.
                (Some(shape), Err(_)) => shapes::decode(shape, lists)?,
                (None, _) => return self.0.set(id, decode::changes(changes, lists)?),
            };
            self.0.set(id, decode::changes(changes, lists)?.shape(shape))
        })
    }

    /// It is 0 for a collider that is not a mesh.
    pub fn count_mesh_vertices(&self) -> bool {
        answer(|CountMeshVertices { id }, _| {
            let shape = self.0.get(id)?.shape;
            Ok(if let ShapeView::Mesh { vertices, .. } = shape.view() { vertices.len() as u32 } else { 0 })
        })
    }

    pub fn set_vertices(&mut self) -> bool {
        answer(|SetVertices { vertices, changes, id }, lists| {
            let shape = self.0.get(id)?.shape.with_vertices(lists.get(&vertices))?;
            self.0.set(id, decode::changes(changes, lists)?.shape(shape))
        })
    }

    pub fn get_ids(&self) -> bool {
        answer(|GetIds {}, _| self.0.ids().map(encode::ids))
    }

    pub fn get_position(&self) -> bool {
        answer(|GetPosition { id }, _| Ok(Point { point: self.0.position(id)?.map(f64::from) }))
    }

    pub fn get_bounds(&self) -> bool {
        answer(|GetBounds { id }, _| {
            self.0.bounds(id).map(|bounds| messages::Bounds { min: bounds.min, max: bounds.max })
        })
    }

    pub fn set_transform(&mut self) -> bool {
        answer(|SetTransform { position, rotation, scale, id }, _| {
            self.0.set_transform(id, position, rotation, scale.map(|scale| scale.0))
        })
    }

    pub fn set_matrix(&mut self) -> bool {
        answer(|SetMatrix { world_matrix, id }, _| self.0.set_matrix(id, &world_matrix))
    }

    pub fn set_transforms(&mut self) -> bool {
        answer(|SetTransforms { ids, positions, rotations, scales }, lists| {
            let (rotations, scales) = (rotations.map(|rows| lists.get(&rows.0)), scales.map(|rows| lists.get(&rows.0)));
            self.0.set_transforms(lists.get(&ids), lists.get(&positions.0), rotations, scales)
        })
    }

    pub fn set_matrices(&mut self) -> bool {
        answer(|SetMatrices { ids, matrices }, lists| self.0.set_matrices(lists.get(&ids), lists.get(&matrices.0)))
    }

    pub fn set_skin_pose(&mut self) -> bool {
        answer(|SetSkinPose { pose: SkinPose { bones, morphs }, id }, lists| {
            self.0.set_skin_pose(id, bones.map(|bones| lists.get(&bones)), morphs.map(|morphs| lists.get(&morphs)))
        })
    }

    pub fn set_heights(&mut self) -> bool {
        answer(
            |SetHeights { patch: messages::HeightPatch { row, column, rows, columns, heights, holes }, id }, lists| {
                let holes =
                    holes.map(|holes| lists.bytes(&holes, [rows.saturating_sub(1), columns.saturating_sub(1), 1]));
                let heights = heights.map(|heights| lists.get(&heights));
                self.0.set_heights(id, HeightPatch { row, column, rows, columns, heights, holes })
            },
        )
    }

    pub fn set_cells(&mut self) -> bool {
        answer(|SetCells { patch: messages::CellPatch { from, counts, cells, fill }, id }, lists| {
            let cells = cells.map_or(Cells::All(fill), |cells| Cells::Each(lists.bytes(&cells, counts)));
            self.0.set_cells(id, CellPatch { from, counts, cells })
        })
    }

    pub fn run_step(&mut self) -> bool {
        answer(|RunStep {}, _| self.0.step().map(encode::step))
    }

    pub fn update(&mut self) -> bool {
        answer(|Update { seconds }, _| Ok(self.0.update(seconds)?.map(encode::step)))
    }

    pub fn save_new(&self, state: &mut State) -> bool {
        accepted(self.0.save().map(|saved| state.0 = saved))
    }

    pub fn save_into(&self, state: &mut State) -> bool {
        accepted(self.0.save_into(&mut state.0))
    }

    pub fn load(&mut self, state: &State) -> bool {
        accepted(self.0.load(&state.0))
    }
}
