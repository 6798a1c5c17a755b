//! Shapes on their way in, and the `Geometry` class, which keeps one for later.

use super::errors::Status;
use super::staging::{Message, answer};
use super::world::World;
use crate::colliders::Id;
use crate::error::Result;
use crate::memory::afford_to_keep;
use crate::shape::{Geometry, Shape};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

thread_local! {
    /// The shared shapes of the next message, which can carry only numbers. A call takes at most two.
    static STAGED: RefCell<ManuallyDrop<[Option<Shape>; 2]>> = const { RefCell::new(ManuallyDrop::new([None, None])) };
}

#[wasm_bindgen]
pub struct SharedShape(Shape);

#[wasm_bindgen]
impl SharedShape {
    /// A point, until it is read.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Shape::Sphere { radius: 0.0 })
    }

    pub fn read(&mut self) -> Status {
        answer(0, &mut |message| {
            self.0 = message.shape()?;
            self.0.check().map(|()| 0)
        })
    }

    /// Takes the hull or triangles of a collider.
    pub fn share(&mut self, world: &World, id: Id) -> Status {
        let colliders = world.0.colliders();
        answer(0, &mut |_| {
            afford_to_keep(0, "geometry")?;
            self.0 = colliders.shape(colliders.slot(id)?).unwrap_throw().clone();
            Ok(0)
        })
    }

    pub fn stage(&self, place: usize) {
        STAGED.with_borrow_mut(|staged| staged[place % 2] = Some(self.0.clone()));
    }

    pub fn address(&self) -> usize {
        address_of(&self.0)
    }
}

/// The same for all that share a hull or triangles, and 0 for any other shape.
pub fn address_of(shape: &Shape) -> usize {
    if let Shape::Geometry(geometry) = shape { Rc::as_ptr(geometry) as usize } else { 0 }
}

impl Message<'_> {
    /// The codes are the places in `SHAPE_FIELDS`, in `js/shapes.ts`.
    #[inline(never)]
    pub fn shape(&mut self) -> Result<Shape> {
        Ok(match self.whole() {
            0 => Shape::Sphere { radius: self.stored() },
            1 => Shape::Box { size: self.stored_vec3() },
            2 => Shape::Aabb { min: self.stored_vec3(), max: self.stored_vec3() },
            3 => Shape::Plane { normal: self.stored_vec3(), distance: self.stored() },
            4 => Shape::Segment { start: self.stored_vec3(), end: self.stored_vec3() },
            5 => Shape::Ray { origin: self.stored_vec3(), direction: self.stored_vec3() },
            6 => Shape::HalfSpace { normal: self.stored_vec3(), distance: self.stored() },
            7 => Shape::Capsule { radius: self.stored(), length: self.stored() },
            8 => Shape::Cylinder { radius: self.stored(), height: self.stored() },
            9 => STAGED.with_borrow_mut(|staged| staged[self.whole() as usize % 2].take()).unwrap_throw(),
            code => Shape::Geometry(Rc::new(self.geometry(code)?)),
        })
    }

    fn geometry(&mut self, code: u32) -> Result<Geometry> {
        let numbers: &[f32] = bytemuck::cast_slice(self.words());
        match code {
            10 => Geometry::hull(numbers.as_chunks().0),
            11 => Geometry::mesh(numbers.as_chunks().0, self.optional(Self::words), self.flag()),
            _ => Geometry::heightfield(numbers, self.whole(), self.stored_vec3()),
        }
    }
}
