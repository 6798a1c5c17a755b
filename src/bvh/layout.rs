//! A BVH as only its links, which is how bytes store one. Its boxes are worked out again, so they cannot be wrong.

use super::{Aabb4, Bvh, Child, Item, Link, Node, NodeLane};
use crate::error::{Result, require_consistent};
use crate::memory;

/// A traversal recurses, so a deeper tree could overflow the stack. No build comes near this.
const MAX_DEPTH: u16 = 1024;

impl Bvh {
    /// Four words for each node. The tree must be as it was built, with each node before its children.
    pub fn layout(&self) -> Result<Vec<u32>> {
        let mut words = memory::with_capacity(4 * self.nodes.len(), "bytes")?;
        words.extend(self.nodes.iter().flat_map(|node| node.children.map(|child| child.0)));
        Ok(words)
    }

    /// The inverse of [`Self::layout`]. `accepts` judges each leaf. The tree has no boxes until it is [`Self::rebounded`].
    pub fn from_layout(words: &[u32], mut accepts: impl FnMut(u32) -> bool) -> Result<Self> {
        let (rows, rest) = words.as_chunks::<4>();
        require_consistent(rest.is_empty() && !rows.is_empty(), "a tree")?;
        let mut nodes = memory::with_capacity(rows.len(), "shape")?;
        // The parent and the depth of each node.
        let mut places = memory::collect(std::iter::repeat_n((NodeLane::NONE, 0), rows.len()), "shape")?;
        for (at, row) in rows.iter().enumerate() {
            let (parent, depth) = places[at];
            let is_linked = at == 0 || (parent != NodeLane::NONE && *row != [0; 4]);
            require_consistent(is_linked && depth < MAX_DEPTH, "a tree")?;
            for (lane, child) in row.map(Child).into_iter().enumerate() {
                match child.link() {
                    Some(Link::Leaf(index)) => require_consistent(accepts(index), "a tree")?,
                    Some(Link::Node(child)) => {
                        let is_new = child > at && places.get(child).is_some_and(|place| place.0 == NodeLane::NONE);
                        require_consistent(is_new, "a tree")?;
                        places[child] = (NodeLane::new(at, lane), depth + 1);
                    }
                    None => {}
                }
            }
            nodes.push(Node { children: row.map(Child), ..Node::new(parent) });
        }
        Ok(Self { nodes, free: None })
    }

    /// A tree that will never change, over items whose indices ascend. It is built, unless there is a layout for it.
    pub fn over(items: Vec<Item>, layout: Option<&Vec<u32>>) -> Result<Self> {
        let Some(layout) = layout else {
            let mut bvh = Self::build(items, &mut |_, _| ()).map_err(|error| error.named("shape"))?;
            bvh.nodes.shrink_to_fit();
            return Ok(bvh);
        };
        let mut is_used = memory::collect(std::iter::repeat_n(false, items.len()), "shape")?;
        let find = |index: u32| {
            let in_place = Some(index as usize).filter(|&at| items.get(at).is_some_and(|item| item.index() == index));
            in_place.or_else(|| items.binary_search_by_key(&index, Item::index).ok())
        };
        let bvh = Self::from_layout(layout, |index| {
            find(index).is_some_and(|at| !std::mem::replace(&mut is_used[at], true))
        })?;
        require_consistent(!is_used.contains(&false), "a tree")?;
        Ok(bvh.rebounded(|leaves| Aabb4::of(leaves.map(|index| items[find(index).unwrap_or(0)].aabb()).each_ref())))
    }
}
