//! Shapes on their way in and out, and the handle by which JavaScript keeps one for later.

use crate::messages::{self, AddPart, Build, Bytes, List, Scale, Shared};
use crate::refusal::accepted;
use crate::staging::{Lists, answer, hand_over, keep, lend, packed};
use crate::world::World;
use crate::{Result, decode};
use std::cell::RefCell;
use sweepcast::{Collider, ColliderId, Shape, ShapeView, memory};
use wasm_bindgen::prelude::*;

const _: () = assert!(messages::MAX_PARTS == Shape::MAX_PARTS);
const _: () = assert!(messages::MAX_SAMPLES == Shape::MAX_SAMPLES && messages::MAX_CELLS == Shape::MAX_CELLS);
const _: () = assert!(messages::MAX_COMPOUND_PARTS == Shape::MAX_COMPOUND_PARTS);

thread_local! {
    /// The shared shapes of the next request, which can carry only numbers. A call takes at most two.
    static STAGED: RefCell<[Option<Shape>; 2]> = const { RefCell::new([None, None]) };
}

#[wasm_bindgen]
pub struct SharedShape {
    pub(crate) shape: Shape,
    /// Those of a compound that is being put together.
    parts: Vec<Collider>,
}

#[wasm_bindgen]
impl SharedShape {
    /// A point, until a call gives it a shape.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { shape: Shape::sphere(0.0), parts: Vec::new() }
    }

    pub fn build(&mut self) -> bool {
        answer(|Build { shape }, lists| self.keep(decode(shape, lists)?))
    }

    /// A message has no lists of shapes, so the parts of a compound come one at a time.
    pub fn add_part(&mut self) -> bool {
        answer(|AddPart { part }, lists| memory::push(&mut self.parts, decode::collider(part, lists)?, "parts"))
    }

    /// Makes a compound of the parts that have been added.
    pub fn join_parts(&mut self) -> bool {
        accepted(Shape::compound(&std::mem::take(&mut self.parts)).and_then(|shape| self.keep(shape)))
    }

    /// Takes the shape of a collider.
    pub fn share(&mut self, world: &World, id: ColliderId) -> bool {
        accepted(world.0.get(id).and_then(|collider| self.keep(collider.shape)))
    }

    /// Makes it the first or the second shared shape of the next request.
    pub fn stage(&self, place: usize) {
        STAGED.with_borrow_mut(|staged| staged[place] = Some(self.shape.clone()));
    }

    pub fn geometry_id(&self) -> Option<usize> {
        self.shape.geometry_id()
    }

    pub(crate) fn keep(&mut self, shape: Shape) -> Result<()> {
        shape.check()?;
        memory::check_room_to_keep(0, "geometry")?;
        self.shape = shape;
        Ok(())
    }
}

pub fn decode(shape: messages::Shape, lists: Lists) -> Result<Shape> {
    use messages::Shape::*;
    let rounded =
        |shape: Shape, rounding: Option<f32>| rounding.map_or(Ok(shape.clone()), |radius| shape.rounded(radius));
    Ok(match shape {
        Sphere { radius } => Shape::sphere(radius),
        Box { size, rounding } => rounded(Shape::cuboid(size), rounding)?,
        Aabb { min, max } => Shape::aabb(min, max),
        Plane { normal, distance } => Shape::plane(normal, distance),
        Segment { start, end } => Shape::segment(start, end),
        Ray { origin, direction } => Shape::ray(origin, direction),
        HalfSpace { normal, distance } => Shape::half_space(normal, distance),
        Capsule { radius, length } => Shape::capsule(radius, length),
        Cylinder { radius, height, rounding } => rounded(Shape::cylinder(radius, height), rounding)?,
        Cone { radius, height, rounding } => rounded(Shape::cone(radius, height), rounding)?,
        Ellipsoid { size } => Shape::ellipsoid(size),
        Geometry { geometry: Shared(place) } | Compound { parts: Shared(place) } => {
            STAGED.with_borrow_mut(|staged| staged[place as usize].take()).expect("the geometry has been staged")
        }
        Convex { points, rounding } => rounded(Shape::convex(lists.get(&points))?, rounding)?,
        Mesh { vertices, indices, clockwise } => {
            let triangles = indices.map(|indices| lists.get(&indices));
            Shape::mesh_with_winding(lists.get(&vertices), triangles, clockwise == Some(true))?
        }
        Heightfield { heights, rows, columns, size, holes } => {
            let holes = holes.map(|holes| lists.bytes(&holes, [rows.saturating_sub(1), columns.saturating_sub(1), 1]));
            Shape::heightfield_with_holes(lists.get(&heights), holes, columns, size)?
        }
        Voxels { counts, cells, cell_size } => {
            Shape::voxels(counts, lists.bytes(&cells, counts), cell_size.map_or([1.0; 3], |size| size.0))?
        }
        Points { vertices } => Shape::points(lists.get(&vertices))?,
        Lines { vertices, indices } => Shape::lines(lists.get(&vertices), indices.map(|indices| lists.get(&indices)))?,
        Sprite { anchor_x, anchor_y, angle, constant_size } => Shape::sprite(
            [anchor_x, anchor_y].map(|anchor| anchor.unwrap_or(0.5)),
            angle.unwrap_or(0.0),
            constant_size == Some(true),
        ),
        Skin { vertices, indices, clockwise, joints, weights, morphs } => {
            let mut skin = sweepcast::Skin::new(lists.get(&vertices));
            skin.triangles = indices.map(|indices| lists.get(&indices));
            skin.clockwise = clockwise == Some(true);
            skin.joints = joints.map(|joints| lists.get(&joints));
            skin.weights = weights.map(|weights| lists.get(&weights));
            skin.morphs = morphs.map_or(&[], |morphs| lists.get(&morphs));
            Shape::skin(skin)?
        }
    })
}

/// Like [`decode`], for a shape that takes the place of another. A mesh that differs only in its vertices is refitted.
pub fn decode_change(shape: messages::Shape, old: &Shape, lists: Lists) -> Result<Shape> {
    if let (
        messages::Shape::Mesh { vertices, indices, clockwise },
        ShapeView::Mesh { triangles, clockwise: was_clockwise, .. },
    ) = (&shape, old.view())
        && (*clockwise == Some(true)) == was_clockwise
        && indices.as_ref().map(|indices| lists.get(indices)) == triangles
    {
        return old.with_vertices(lists.get(vertices));
    }
    decode(shape, lists)
}

/// The reply's lists point into the shape's geometry, which a collider must keep alive. They are
/// empty unless `with_lists` is true.
pub fn encode(shape: &Shape, with_lists: bool) -> Result<messages::Shape> {
    use messages::Shape::*;
    fn lend_if<T>(is_wanted: bool, items: &[T]) -> List<T> {
        lend(if is_wanted { items } else { &[] })
    }
    Ok(match shape.view() {
        ShapeView::Sphere { radius } => Sphere { radius },
        ShapeView::Cuboid { size, rounding } => Box { size, rounding: Some(rounding) },
        ShapeView::Aabb { min, max } => Aabb { min, max },
        ShapeView::Plane { normal, distance } => Plane { normal, distance },
        ShapeView::Segment { start, end } => Segment { start, end },
        ShapeView::Ray { origin, direction } => Ray { origin, direction },
        ShapeView::HalfSpace { normal, distance } => HalfSpace { normal, distance },
        ShapeView::Capsule { radius, length } => Capsule { radius, length },
        ShapeView::Cylinder { radius, height, rounding } => Cylinder { radius, height, rounding: Some(rounding) },
        ShapeView::Cone { radius, height, rounding } => Cone { radius, height, rounding: Some(rounding) },
        ShapeView::Ellipsoid { size } => Ellipsoid { size },
        ShapeView::Convex { points, rounding } => {
            Convex { points: lend_if(with_lists, points), rounding: Some(rounding) }
        }
        ShapeView::Mesh { vertices, triangles, clockwise } => Mesh {
            vertices: lend_if(with_lists, vertices),
            indices: triangles.map(|list| lend_if(with_lists, list)),
            clockwise: Some(clockwise),
        },
        ShapeView::Heightfield { rows, columns, size } => {
            let (heights, holes) = if with_lists { shape.heights_and_holes()? } else { Default::default() };
            let holes = packed(&holes)?;
            let reply = Heightfield { heights: lend(&heights), rows, columns, size, holes: Some(lend(&holes)) };
            keep((heights, holes));
            reply
        }
        ShapeView::Voxels { counts, cell_size } => {
            let cells = if with_lists { hand_over(packed(&shape.cells()?)?) } else { Bytes::new(0, 0) };
            Voxels { counts, cells, cell_size: Some(Scale(cell_size)) }
        }
        ShapeView::Points { vertices } => Points { vertices: lend_if(with_lists, vertices) },
        ShapeView::Lines { vertices, segments } => {
            Lines { vertices: lend_if(with_lists, vertices), indices: segments.map(|list| lend_if(with_lists, list)) }
        }
        ShapeView::Sprite { anchor: [x, y], angle, constant_size } => {
            Sprite { anchor_x: Some(x), anchor_y: Some(y), angle: Some(angle), constant_size: Some(constant_size) }
        }
        ShapeView::Compound => Compound { parts: Shared(0) },
        ShapeView::Skin(skin) => Skin {
            vertices: lend_if(with_lists, skin.vertices),
            indices: skin.triangles.map(|list| lend_if(with_lists, list)),
            clockwise: Some(skin.clockwise),
            joints: skin.joints.map(|list| lend_if(with_lists, list)),
            weights: skin.weights.map(|list| lend_if(with_lists, list)),
            morphs: Some(lend_if(with_lists, skin.morphs)),
        },
        // `ShapeView` is non-exhaustive for other crates. Clippy fails if this arm hides a variant.
        other => unreachable!("{other:?} has no message"),
    })
}
