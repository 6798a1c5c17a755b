//! Shapes on their way in and out, and the handle by which JavaScript keeps one for later.

use crate::Result;
use crate::messages::{self, Build, Shared};
use crate::refusal::accepted;
use crate::staging::{Lists, answer, lend};
use crate::world::World;
use std::cell::RefCell;
use sweepcast::{ColliderId, Shape, ShapeView, memory};
use wasm_bindgen::prelude::*;

const _: () = assert!(messages::MAX_PARTS == Shape::MAX_PARTS);

thread_local! {
    /// The shared shapes of the next request, which can carry only numbers. A call takes at most two.
    static STAGED: RefCell<[Option<Shape>; 2]> = const { RefCell::new([None, None]) };
}

#[wasm_bindgen]
pub struct SharedShape(Shape);

#[wasm_bindgen]
impl SharedShape {
    /// A point, until [`Self::build`] or [`Self::share`] gives it a shape.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Shape::sphere(0.0))
    }

    pub fn build(&mut self) -> bool {
        answer(|Build { shape }, lists| self.keep(decode(shape, lists)?))
    }

    /// Takes the shape of a collider.
    pub fn share(&mut self, world: &World, id: ColliderId) -> bool {
        accepted(world.0.get(id).and_then(|collider| self.keep(collider.shape)))
    }

    /// Makes it the first or the second shared shape of the next request.
    pub fn stage(&self, place: usize) {
        STAGED.with_borrow_mut(|staged| staged[place] = Some(self.0.clone()));
    }

    pub fn geometry_id(&self) -> Option<usize> {
        self.0.geometry_id()
    }

    fn keep(&mut self, shape: Shape) -> Result<()> {
        shape.check()?;
        memory::check_room_to_keep(0, "geometry")?;
        self.0 = shape;
        Ok(())
    }
}

pub fn decode(shape: messages::Shape, lists: Lists) -> Result<Shape> {
    use messages::Shape::*;
    Ok(match shape {
        Sphere { radius } => Shape::sphere(radius),
        Box { size } => Shape::cuboid(size),
        Aabb { min, max } => Shape::aabb(min, max),
        Plane { normal, distance } => Shape::plane(normal, distance),
        Segment { start, end } => Shape::segment(start, end),
        Ray { origin, direction } => Shape::ray(origin, direction),
        HalfSpace { normal, distance } => Shape::half_space(normal, distance),
        Capsule { radius, length } => Shape::capsule(radius, length),
        Cylinder { radius, height } => Shape::cylinder(radius, height),
        Geometry { geometry: Shared(place) } => {
            STAGED.with_borrow_mut(|staged| staged[place as usize].take()).expect("the geometry has been staged")
        }
        Convex { points } => Shape::convex(lists.get(&points))?,
        Mesh { vertices, indices, clockwise } => {
            let triangles = indices.map(|indices| lists.get(&indices));
            Shape::mesh_with_winding(lists.get(&vertices), triangles, clockwise == Some(true))?
        }
        // The number of rows follows from the length, which the typed layer has checked against it.
        Heightfield { heights, rows: _, columns, size } => Shape::heightfield(lists.get(&heights), columns, size)?,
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

/// The reply's lists point into the shape's geometry, which a collider must keep alive.
pub fn encode(shape: &Shape) -> messages::Shape {
    use messages::Shape::*;
    match shape.view() {
        ShapeView::Sphere { radius } => Sphere { radius },
        ShapeView::Cuboid { size } => Box { size },
        ShapeView::Aabb { min, max } => Aabb { min, max },
        ShapeView::Plane { normal, distance } => Plane { normal, distance },
        ShapeView::Segment { start, end } => Segment { start, end },
        ShapeView::Ray { origin, direction } => Ray { origin, direction },
        ShapeView::HalfSpace { normal, distance } => HalfSpace { normal, distance },
        ShapeView::Capsule { radius, length } => Capsule { radius, length },
        ShapeView::Cylinder { radius, height } => Cylinder { radius, height },
        ShapeView::Convex { points } => Convex { points: lend(points) },
        ShapeView::Mesh { vertices, triangles, clockwise } => {
            Mesh { vertices: lend(vertices), indices: triangles.map(lend), clockwise: Some(clockwise) }
        }
        ShapeView::Heightfield { heights, columns, size } => {
            Heightfield { heights: lend(heights), rows: heights.len() as u32 / columns, columns, size }
        }
        ShapeView::Skin(skin) => Skin {
            vertices: lend(skin.vertices),
            indices: skin.triangles.map(lend),
            clockwise: Some(skin.clockwise),
            joints: skin.joints.map(lend),
            weights: skin.weights.map(lend),
            morphs: Some(lend(skin.morphs)),
        },
        // `ShapeView` is non-exhaustive for other crates. Clippy fails if this arm hides a variant.
        other => unreachable!("{other:?} has no message"),
    }
}
