//! Turns the parts of requests into the crate's own types. Whatever a request leaves out keeps the crate's default.

use crate::messages::{self, Inside, List};
use crate::staging::Lists;
use crate::{Result, questions, shapes};
use sweepcast::{
    Aim, Camera, ClipDepth, ClipPlane, Collider, Filter, MoveOptions, PickRange, PickSide, RectMode, Snap, Viewport,
    memory,
};

/// In the order of their words in the messages.
const PICK_SIDES: [PickSide; 3] = [PickSide::Both, PickSide::Front, PickSide::Back];

/// Calls a builder's method only if there is a value for it.
trait Builder: Sized {
    #[inline(always)]
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        if let Some(value) = value { set(self, value) } else { self }
    }
}

impl Builder for Collider {}
impl Builder for Filter<'_> {}

pub fn collider(messages::Collider { shape, fields }: messages::Collider, lists: Lists) -> Result<Collider> {
    // The shape comes first, because a staged geometry must be taken even if the fields are refused.
    let shape = shapes::decode(shape, lists)?;
    Ok(changes(fields, lists)?.shape(shape))
}

pub fn changes(fields: messages::ColliderFields, lists: Lists) -> Result<Collider> {
    let messages::ColliderFields {
        offset,
        offset_rotation,
        matrix,
        position,
        rotation,
        scale,
        layers,
        mask,
        owner,
        r#static,
        sensor,
        enabled,
        swept,
        solid,
        one_way,
        pick_only,
        pick_layers,
        pick_side,
        pick_ranges,
    } = fields;
    let range = |&[start, count, side]: &[u32; 3]| PickRange { start, count, side: PICK_SIDES[side as usize] };
    let pick_ranges = pick_ranges.map(|rows| memory::collect(lists.get(&rows).iter().map(range), "pick_ranges"));
    Ok(Collider::changes()
        .with(offset, Collider::offset)
        .with(offset_rotation, Collider::offset_rotation)
        .with(matrix, Collider::matrix)
        .with(position, Collider::position)
        .with(rotation, Collider::rotation)
        .with(scale.map(|scale| scale.0), Collider::scale)
        .with(layers.map(|layers| layers.0), Collider::layers)
        .with(mask.map(|mask| mask.0), Collider::mask)
        .with(owner, Collider::owner)
        .with(r#static, Collider::fixed)
        .with(sensor, Collider::sensor)
        .with(enabled, Collider::enabled)
        .with(swept, Collider::swept)
        .with(solid.map(|solid| solid.0), Collider::solid)
        .with(one_way.map(|direction| direction.0), Collider::one_way)
        .with(pick_only, Collider::pick_only)
        .with(pick_layers.map(|layers| layers.0), Collider::pick_layers)
        .with(pick_side.map(|side| PICK_SIDES[side as usize]), Collider::pick_side)
        .with(pick_ranges.transpose()?, Collider::pick_ranges))
}

#[inline]
pub fn filter(
    messages::Filter { mask, exclude_owner, sensors, exclude, r#where, at }: messages::Filter,
    lists: Lists,
) -> Filter {
    Filter::default()
        .with(mask.map(|mask| mask.0), Filter::mask)
        .with(exclude_owner, Filter::exclude_owner)
        .with(sensors, Filter::sensors)
        .with(exclude.map(|ids| lists.get(&ids.0)), Filter::exclude)
        .with(at, Filter::at)
        .with(r#where, |filter, _| filter.only_if(&questions::judge_collider))
}

/// Rust has no optional arguments, and spells "no limit" as infinity.
pub const NO_LIMIT: f64 = f64::INFINITY;

/// The greatest distance and the filter.
#[inline]
pub fn ray_options(options: messages::RayOptions, lists: Lists) -> (f64, Filter) {
    let messages::RayOptions { max_distance, inside, backfaces, barycentric, accept, filter: seen } = options;
    let filter = filter(seen, lists)
        .with(inside.map(|inside| inside == Inside::Hit), Filter::hit_inside)
        .with(backfaces, Filter::backfaces)
        .with(barycentric, Filter::barycentric)
        .with(accept, |filter, _| filter.accept(&questions::judge_hit));
    (max_distance.unwrap_or(NO_LIMIT), filter)
}

/// The greatest distance and the filter.
pub fn range_options(options: messages::RangeOptions, lists: Lists) -> (f64, Filter) {
    let messages::RangeOptions { max_distance, filter: seen } = options;
    (max_distance.unwrap_or(NO_LIMIT), filter(seen, lists))
}

pub fn move_options(options: messages::MoveOptions, lists: Lists) -> (MoveOptions, Filter) {
    let messages::MoveOptions {
        up,
        max_slope,
        step_height,
        snap_to_ground,
        skin,
        min_step_width,
        carry,
        push,
        filter: seen,
    } = options;
    let mut options = MoveOptions::default();
    options.up = up.unwrap_or(options.up);
    options.max_slope = max_slope.unwrap_or(options.max_slope);
    options.step_height = step_height.unwrap_or(options.step_height);
    options.snap_to_ground = snap_to_ground.unwrap_or(options.snap_to_ground);
    options.skin = skin.unwrap_or(options.skin);
    options.fit_skin = skin.is_none();
    options.min_step_width = min_step_width;
    options.push = push.map_or(options.push, |layers| layers.0);
    options.carry = carry.unwrap_or(options.carry);
    (options, filter(seen, lists))
}

/// A filter borrows its section planes, so they are decoded apart from it.
pub fn clip_planes(planes: &Option<List<[f64; 4]>>, lists: Lists) -> Result<Vec<ClipPlane>> {
    let rows = planes.as_ref().map_or(&[][..], |planes| lists.get(planes));
    memory::collect(rows.iter().map(|&[normal @ .., distance]| ClipPlane { normal, distance }), "clip")
}

pub fn aim(radius: Option<f64>, snap: Option<messages::Snap>) -> Aim {
    let snap = snap.map(|snap| match snap {
        messages::Snap::Vertex => Snap::Vertex,
        messages::Snap::Edge => Snap::Edge,
        messages::Snap::Both => Snap::Both,
    });
    Aim { radius: radius.unwrap_or_default(), snap }
}

/// It leaves out the section planes.
pub fn rect_options(options: messages::RectOptions, lists: Lists) -> (RectMode, Filter) {
    let messages::RectOptions { mode, backfaces, clip: _, filter: seen } = options;
    let mode = mode.map_or_else(RectMode::default, |mode| match mode {
        messages::RectMode::Touch => RectMode::Touch,
        messages::RectMode::Contain => RectMode::Contain,
    });
    (mode, filter(seen, lists).with(backfaces, Filter::backfaces))
}

pub fn camera(messages::Camera { depth, layers, view, projection, viewport }: messages::Camera) -> Camera {
    let messages::Viewport { x, y, width, height, min_depth, max_depth } = viewport;
    let mut viewport = Viewport::new(width, height);
    viewport.x = x.unwrap_or(viewport.x);
    viewport.y = y.unwrap_or(viewport.y);
    viewport.min_depth = min_depth.unwrap_or(viewport.min_depth);
    viewport.max_depth = max_depth.unwrap_or(viewport.max_depth);
    let mut camera = Camera::new(view, projection, viewport);
    camera.layers = layers.map_or(camera.layers, |layers| layers.0);
    camera.depth = depth.map_or(camera.depth, |depth| match depth {
        messages::ClipDepth::NegativeOneToOne => ClipDepth::NegativeOneToOne,
        messages::ClipDepth::ZeroToOne => ClipDepth::ZeroToOne,
        messages::ClipDepth::OneToNegativeOne => ClipDepth::OneToNegativeOne,
        messages::ClipDepth::OneToZero => ClipDepth::OneToZero,
    });
    camera
}
