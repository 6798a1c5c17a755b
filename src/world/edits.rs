//! Edits to the grids of heightfields and voxels.

use super::World;
use crate::api::{CellPatch, Collider, ColliderId, HeightPatch, Shape};
use crate::error::{Problem, Result};
use crate::shape::Geometry;

/// An edit changes only the one collider. Others that share its geometry, and saved states, keep what they had.
impl World {
    /// Replaces a rectangle of a heightfield's samples, or of the holes between them.
    pub fn set_heights(&mut self, id: ColliderId, patch: HeightPatch) -> Result<()> {
        let shape = self.store.shape(self.store.slot(id)?).shape();
        let field = shape.heightfield().ok_or_else(|| Problem::NotAHeightfield.of("the collider"))?;
        self.set(id, Collider::new(Shape::shared(Geometry::heightfield(field.patched(&patch)?))))
    }

    /// Fills or empties a block of a collider's voxels.
    pub fn set_cells(&mut self, id: ColliderId, patch: CellPatch) -> Result<()> {
        let shape = self.store.shape(self.store.slot(id)?).shape();
        let voxels = shape.voxels().ok_or_else(|| Problem::NotVoxels.of("the collider"))?;
        self.set(id, Collider::new(Shape::shared(Geometry::voxels(voxels.patched(&patch)?))))
    }
}
