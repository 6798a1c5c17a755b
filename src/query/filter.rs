use crate::colliders::{Id, Options};

/// Which colliders a query sees.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    pub mask: u32,
    pub exclude: &'a [Id],
    /// One for the query, and one for each ray of a batch. 0 excludes none.
    pub exclude_owners: [u32; 2],
    pub sensors: bool,
}

impl Filter<'_> {
    pub const DEFAULT: Self = Self { mask: u32::MAX, exclude: &[], exclude_owners: [0; 2], sensors: false };

    #[inline(always)]
    pub fn admits(&self, id: Id, options: &Options) -> bool {
        options.layers & self.mask != 0
            && (self.sensors || !options.sensor)
            && (options.owner == 0 || self.exclude_owners.iter().all(|&owner| owner != options.owner))
            && self.exclude.iter().all(|&excluded| excluded != id)
    }
}
