//! Turns the crate's results into replies.

use crate::messages::{self, Bits, Field, List, OrNull, Scale, Shared};
use crate::staging::{hand_over, keep, lend};
use crate::{Result, shapes};
use sweepcast::{ColliderId, ColliderInfo, Feature, Hit, PickRange, PickSide, Step, memory};

type HitRow = [f64; messages::Hit::WIDTH];

#[inline]
pub fn hit(Hit { id, distance, point, normal, triangle, part, bone, barycentric, snapped, .. }: Hit) -> messages::Hit {
    let snapped = snapped.map(|feature| match feature {
        Feature::Vertex => messages::Snap::Vertex,
        Feature::Edge => messages::Snap::Edge,
    });
    messages::Hit { id, distance, point, normal, triangle, part, bone, barycentric, snapped }
}

pub fn hit_rows(hits: Vec<Hit>) -> Result<Vec<HitRow>> {
    let rows = hits.into_iter().map(|found| {
        let mut numbers = [0.0; messages::Hit::WIDTH];
        hit(found).write(&mut numbers);
        numbers
    });
    memory::collect(rows, "results")
}

pub fn lend_hits(rows: &[HitRow]) -> List<messages::Hit> {
    let List { start, length, .. } = lend(rows);
    List::new(start, length)
}

pub fn hit_list(hits: Vec<Hit>) -> Result<List<messages::Hit>> {
    let rows = hit_rows(hits)?;
    let list = lend_hits(&rows);
    keep(rows);
    Ok(list)
}

pub fn hits(hits: Vec<Hit>) -> Result<messages::Hits> {
    Ok(messages::Hits { hits: hit_list(hits)? })
}

pub fn ids(ids: Vec<ColliderId>) -> messages::Ids {
    messages::Ids { ids: hand_over(ids) }
}

/// The lists stay in the world, so that replying to a step that has run cannot fail.
pub fn step(Step { pairs, began, ended, .. }: Step) -> messages::Step {
    messages::Step { pairs: lend(pairs), began: lend(began), ended: lend(ended) }
}

/// A hull or triangles are given by the id of their geometry.
pub fn collider(info: &ColliderInfo) -> Result<messages::Collider> {
    let row = |&PickRange { start, count, side }| [start, count, pick_side(side) as u32];
    let ranges = memory::collect(info.pick_ranges.iter().map(row), "results")?;
    let shape = match info.shape.geometry_id() {
        Some(id) => messages::Shape::Geometry { geometry: Shared(id as u32) },
        None => shapes::encode(&info.shape, false)?,
    };
    let fields = messages::ColliderFields {
        offset: Some(info.offset),
        offset_rotation: Some(info.offset_rotation),
        matrix: info.matrix,
        position: Some(info.position),
        rotation: Some(info.rotation),
        scale: Some(Scale(info.scale)),
        layers: Some(Bits(info.layers)),
        mask: Some(Bits(info.mask)),
        owner: Some(info.owner),
        r#static: Some(info.fixed),
        sensor: Some(info.sensor),
        enabled: Some(info.enabled),
        swept: Some(info.swept),
        solid: Some(OrNull(info.solid)),
        one_way: Some(OrNull(info.one_way)),
        pick_only: Some(info.pick_only),
        pick_layers: Some(Bits(info.pick_layers)),
        pick_side: Some(pick_side(info.pick_side)),
        pick_ranges: (!ranges.is_empty()).then(|| hand_over(ranges)),
    };
    Ok(messages::Collider { shape, fields })
}

fn pick_side(side: PickSide) -> messages::PickSide {
    match side {
        PickSide::Both => messages::PickSide::Both,
        PickSide::Front => messages::PickSide::Front,
        PickSide::Back => messages::PickSide::Back,
    }
}
