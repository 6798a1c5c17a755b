use crate::colliders::{Id, Options};

/// Which colliders a query sees.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    pub mask: u32,
    pub exclude: &'a [Id],
    /// 0 excludes none.
    pub exclude_owner: u32,
    pub sensors: bool,
}

impl Filter<'_> {
    pub fn admits(&self, id: Id, options: &Options) -> bool {
        options.layers & self.mask != 0
            && (self.sensors || !options.sensor)
            && (self.exclude_owner == 0 || options.owner != self.exclude_owner)
            && !self.exclude.contains(&id)
    }
}
