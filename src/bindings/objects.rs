//! Structures on their way out, as JavaScript objects.
//!
//! They are written as maps. For a struct, serde-wasm-bindgen would keep the keys in a hash table, which takes 1 KB.

use super::shapes::address_of;
use crate::colliders::Collider;
use crate::shape::{Geometry, Placed, Shape, Source};
use glam::Mat4;
use serde::ser::{Serialize, SerializeMap};
use serde_wasm_bindgen::Serializer;
use std::slice::from_ref;
use wasm_bindgen::{JsValue, UnwrapThrowExt};

static SERIALIZER: Serializer = Serializer::new().serialize_maps_as_objects(true);

pub struct Object(<&'static Serializer as serde::Serializer>::SerializeMap);

impl Object {
    #[inline(never)]
    pub fn new() -> Self {
        Self(serde::Serializer::serialize_map(&SERIALIZER, None).ok().unwrap_throw())
    }

    #[inline(never)]
    pub fn put<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) {
        self.0.serialize_entry(key, value).ok().unwrap_throw();
    }

    pub fn end(self) -> JsValue {
        self.0.end().ok().unwrap_throw()
    }

    /// One number, a vector or a quaternion.
    fn put_named(&mut self, key: &str, numbers: &[f32]) {
        self.put(key, &Named(numbers));
    }
}

struct Named<'a>(&'a [f32]);

impl Serialize for Named<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [number] => number.serialize(serializer),
            numbers => serializer.collect_map(["x", "y", "z", "w"].iter().zip(numbers)),
        }
    }
}

/// A hull or triangles come as the arrays that described them if `as_described`, and otherwise as an address.
pub fn collider_object(Collider { placed, options }: &Collider, as_described: bool) -> JsValue {
    let Placed { shape, transform, offset, offset_rotation, .. } = &**placed;
    let mut object = Object::new();
    match shape {
        Shape::Geometry(geometry) if as_described => put_source(&mut object, geometry),
        _ => put_shape(&mut object, shape),
    }
    object.put_named("position", transform.position.as_ref());
    object.put_named("rotation", transform.rotation.as_ref());
    object.put_named("scale", transform.scale.as_ref());
    if let Some(shear) = &transform.shear {
        object.put("matrix", Mat4::from_mat3_translation(**shear, transform.position).as_ref().as_slice());
    }
    object.put_named("offset", offset.as_ref());
    object.put_named("offsetRotation", offset_rotation.as_ref());
    object.put("layers", &options.layers);
    object.put("mask", &options.mask);
    object.put("owner", &options.owner);
    object.put("static", &options.is_static);
    object.put("sensor", &options.sensor);
    object.put("enabled", &options.enabled);
    object.put("swept", &options.swept);
    object.end()
}

fn put_shape(object: &mut Object, shape: &Shape) {
    let (name, fields): (_, &[(_, &[f32])]) = match shape {
        Shape::Sphere { radius } => ("sphere", &[("radius", from_ref(radius))]),
        Shape::Box { size } => ("box", &[("size", size.as_ref())]),
        Shape::Aabb { min, max } => ("aabb", &[("min", min.as_ref()), ("max", max.as_ref())]),
        Shape::Plane { normal, distance } => {
            ("plane", &[("normal", normal.as_ref()), ("distance", from_ref(distance))])
        }
        Shape::Segment { start, end } => ("segment", &[("start", start.as_ref()), ("end", end.as_ref())]),
        Shape::Ray { origin, direction } => ("ray", &[("origin", origin.as_ref()), ("direction", direction.as_ref())]),
        Shape::HalfSpace { normal, distance } => {
            ("halfspace", &[("normal", normal.as_ref()), ("distance", from_ref(distance))])
        }
        Shape::Capsule { radius, length } => ("capsule", &[("radius", from_ref(radius)), ("length", from_ref(length))]),
        Shape::Cylinder { radius, height } => {
            ("cylinder", &[("radius", from_ref(radius)), ("height", from_ref(height))])
        }
        Shape::Geometry(_) => {
            object.put("type", "geometry");
            return object.put("geometry", &(address_of(shape) as u32));
        }
    };
    object.put("type", name);
    fields.iter().for_each(|(key, numbers)| object.put_named(key, numbers));
}

/// What `set` needs, to change one field and keep the rest. A hull has only one, so its points are left out.
fn put_source(object: &mut Object, geometry: &Geometry) {
    match &geometry.source {
        Source::Hull => object.put("type", "convex"),
        Source::Mesh { is_indexed, clockwise } => {
            object.put("type", "mesh");
            object.put("vertices", geometry.vertices.as_flattened());
            if *is_indexed {
                object.put("indices", geometry.triangles.as_flattened());
            }
            object.put("clockwise", clockwise);
        }
        Source::Heightfield { heights, rows, columns, size } => {
            object.put("type", "heightfield");
            object.put("heights", heights.as_slice());
            object.put("rows", rows);
            object.put("columns", columns);
            object.put_named("size", size.as_ref());
        }
    }
}
