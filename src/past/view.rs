//! A whole world at a moment of the past.

use super::Moment;
use crate::error::Result;
use crate::index::{Demand, Index};
use crate::memory;
use crate::shape::StoredShape;
use crate::store::{Slot, Store};

#[derive(Default)]
pub struct View {
    pub store: Store,
    pub index: Index,
    /// The serials of the two frames and of the last shift, the bits of the fraction, and the version of today's shapes.
    shown: Option<[u64; 5]>,
}

impl super::Past {
    /// Brings a view to a moment. It costs what differs from the last moment that the view showed.
    pub fn show(&self, at: f64, (today, index): (&Store, &Index), view: &mut View, demand: Demand) -> Result<()> {
        let moment @ Moment { from, to, fraction } = self.moment(at)?;
        let last_shift = self.shifts.last().map_or(0, |shift| shift.0);
        let shown =
            Some([from.serial, to.map_or(0, |to| to.serial), last_shift, fraction.to_bits(), index.shape_version]);
        if view.shown != shown {
            let store = moment.store(today)?;
            view.index.reserve(store.ids().slot_count())?;
            view.store.record_differences(&store, &mut view.index.changes);
            (view.store, view.shown) = (store, shown);
        }
        view.index.update(&view.store, demand)
    }
}

impl Moment<'_> {
    fn store(&self, today: &Store) -> Result<Store> {
        let earlier = self.from.store();
        memory::check_room(earlier.bytes_to_clone(), "history")?;
        let mut store = earlier.clone();
        if let Some(later) = self.to.map(|to| to.store()) {
            for slot in earlier.slots_moved_in(later)? {
                self.blended_pose(slot).map_or(Ok(()), |pose| store.overwrite_pose(slot, &pose))?;
            }
            for slot in earlier.slots_reshaped_in(later)? {
                self.blended_shape(slot)?.map_or(Ok(()), |shape| store.overwrite_shape(slot, shape))?;
            }
        }
        for slot in earlier.slots_reshaped_in(today)? {
            if let Some(edited) = self.edited_shape(slot, today) {
                let (solid, sensor) = (earlier.extras(slot).solid, earlier.options(slot).sensor);
                // Moving its vertices may have opened a mesh.
                let is_solid = edited.is_solid_with(solid, sensor).unwrap_or(false);
                store.overwrite_shape(slot, earlier.shape(slot).with_shape(edited.clone()).with_solidity(is_solid))?;
            }
        }
        Ok(store)
    }

    /// Today's shape of a collider, if its vertices, heights or cells have been edited since.
    pub(super) fn edited_shape<'s>(&self, slot: Slot, today: &'s Store) -> Option<&'s StoredShape> {
        let earlier = self.from.store();
        let shape = earlier.shares_slot(today, slot).then(|| today.shape(slot).shape())?;
        let (old, new) = (earlier.shape(slot).shape().geometry()?, shape.geometry()?);
        (!std::ptr::eq(old, new) && old.differs_by_edits(new)).then_some(shape)
    }
}
