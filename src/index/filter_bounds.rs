//! Bounds on the layers, masks and owners under each node of a BVH, so that a search can skip a whole subtree.

use crate::bvh::{Bvh, Link, NodeLane};
use crate::error::Result;
use crate::memory;
use crate::store::Options;

/// The options of the collider at a leaf.
pub type OptionsOf<'a> = &'a dyn Fn(u32) -> &'a Options;

/// What a set of colliders has in the way of layers and masks.
#[derive(Clone, Copy, PartialEq)]
pub struct FilterBounds {
    /// The unions of their layers and of their masks.
    all: [u32; 2],
    /// The highest owner among them, and the same unions without that owner's colliders.
    owner: u32,
    of_others: [u32; 2],
}

impl FilterBounds {
    const EMPTY: Self = Self { all: [0; 2], owner: 0, of_others: [0; 2] };

    pub fn of(&Options { layers, mask, owner, pick_only, .. }: &Options) -> Self {
        let mask = if pick_only { 0 } else { mask };
        Self { all: [layers, mask], owner, of_others: if owner == 0 { [layers, mask] } else { [0; 2] } }
    }

    /// False only if none of the colliders may pair with one that has these options.
    #[inline]
    pub fn may_pair(&self, options: &Options) -> bool {
        let [layers, mask] = self.without(options.owner);
        (layers & options.mask != 0) & (mask & options.layers != 0) & !options.pick_only
    }

    /// False only if a query with this mask, which excludes this owner, sees none of the colliders.
    #[inline]
    pub fn may_match(&self, mask: u32, excluded_owner: u32) -> bool {
        self.without(excluded_owner)[0] & mask != 0
    }

    #[inline]
    fn without(&self, owner: u32) -> [u32; 2] {
        if owner == self.owner { self.of_others } else { self.all }
    }

    fn union(self, other: Self) -> Self {
        let (owner, join) = (self.owner.max(other.owner), |a: [u32; 2], b: [u32; 2]| [a[0] | b[0], a[1] | b[1]]);
        Self { all: join(self.all, other.all), owner, of_others: join(self.without(owner), other.without(owner)) }
    }
}

/// Bounds for each node of one BVH. They may still count colliders that have been removed from it.
#[derive(Default)]
pub struct NodeFilters(Vec<FilterBounds>);

impl NodeFilters {
    /// Until the first [`Self::rebuild`], every collider is taken to have the default options.
    #[inline]
    pub fn get(&self, node: usize) -> FilterBounds {
        self.0.get(node).copied().unwrap_or_else(|| FilterBounds::of(&Options::default()))
    }

    pub fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn rebuild(&mut self, bvh: &Bvh, options_of: OptionsOf) -> Result<()> {
        memory::resize(&mut self.0, bvh.node_count(), FilterBounds::EMPTY, "step")?;
        if bvh.node_count() > 0 {
            self.rebuild_subtree(bvh, 0, options_of);
        }
        Ok(())
    }

    /// Follows the insertion of a leaf, or a change to its options.
    pub fn update_above(&mut self, bvh: &Bvh, leaf: NodeLane, options_of: OptionsOf) -> Result<()> {
        memory::resize(&mut self.0, bvh.node_count(), FilterBounds::EMPTY, "step")?;
        bvh.ancestors(leaf).for_each(|node| self.update(bvh, node, options_of));
        Ok(())
    }

    fn rebuild_subtree(&mut self, bvh: &Bvh, node: usize, options_of: OptionsOf) {
        for link in bvh.children(node) {
            if let Link::Node(child) = link {
                self.rebuild_subtree(bvh, child, options_of);
            }
        }
        self.update(bvh, node, options_of);
    }

    fn update(&mut self, bvh: &Bvh, node: usize, options_of: OptionsOf) {
        let bounds_of = |link| match link {
            Link::Leaf(index) => FilterBounds::of(options_of(index)),
            Link::Node(child) => self.0[child],
        };
        self.0[node] = bvh.children(node).map(bounds_of).fold(FilterBounds::EMPTY, FilterBounds::union);
    }
}
