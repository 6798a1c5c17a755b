//! Results on their way out: structures as JavaScript objects, and hits as numbers.

use crate::colliders::Collider;
use crate::query::Hit;
use crate::shape::{Placed, Shape};
use glam::{Mat4, Quat, Vec3};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).ok().unwrap_throw()
}

/// JavaScript prints and compares −0 apart from 0.
pub fn without_negative_zero(number: f64) -> f64 {
    number + 0.0
}

pub fn hit_numbers(Hit { id, distance, point, normal }: &Hit) -> [f64; 8] {
    [f64::from(*id), *distance, point.x, point.y, point.z, normal.x, normal.y, normal.z].map(without_negative_zero)
}

#[derive(serde::Serialize)]
pub struct JsStats {
    pub axis: u32,
    pub candidates: f64,
}

#[derive(serde::Serialize)]
struct JsVec3 {
    x: f32,
    y: f32,
    z: f32,
}

#[derive(serde::Serialize)]
struct JsQuat {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

fn vec3(Vec3 { x, y, z }: Vec3) -> JsVec3 {
    JsVec3 { x, y, z }
}

fn quat(rotation: Quat) -> JsQuat {
    let [x, y, z, w] = rotation.to_array();
    JsQuat { x, y, z, w }
}

/// Written by hand because the shape's fields lie flat among the others, which serde would turn into a `Map`.
pub struct JsCollider(pub Collider);

impl Serialize for JsCollider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Collider { placed: Placed { shape, transform, offset, offset_rotation }, options } = &self.0;
        let mut object = serializer.serialize_struct("Collider", 0)?;
        serialize_shape(shape, &mut object)?;
        object.serialize_field("position", &vec3(transform.position))?;
        object.serialize_field("rotation", &quat(transform.rotation))?;
        object.serialize_field("scale", &vec3(transform.scale))?;
        if let Some(shear) = &transform.shear {
            let matrix = Mat4::from_mat3_translation(**shear, transform.position);
            object.serialize_field("matrix", matrix.to_cols_array().as_slice())?;
        }
        object.serialize_field("offset", &vec3(*offset))?;
        object.serialize_field("offsetRotation", &quat(*offset_rotation))?;
        for (name, bits) in [("layers", options.layers), ("mask", options.mask), ("owner", options.owner)] {
            object.serialize_field(name, &bits)?;
        }
        for (name, flag) in [("static", options.is_static), ("sensor", options.sensor), ("enabled", options.enabled)] {
            object.serialize_field(name, &flag)?;
        }
        object.end()
    }
}

fn serialize_shape<S: SerializeStruct>(shape: &Shape, object: &mut S) -> Result<(), S::Error> {
    let (name, vectors, number): (_, &[_], _) = match *shape {
        Shape::Sphere { radius } => ("sphere", &[], Some(("radius", radius))),
        Shape::Box { size } => ("box", &[("size", size)], None),
        Shape::Aabb { min, max } => ("aabb", &[("min", min), ("max", max)], None),
        Shape::Plane { normal, distance } => ("plane", &[("normal", normal)], Some(("distance", distance))),
        Shape::Segment { start, end } => ("segment", &[("start", start), ("end", end)], None),
        Shape::Ray { origin, direction } => ("ray", &[("origin", origin), ("direction", direction)], None),
    };
    object.serialize_field("type", name)?;
    vectors.iter().try_for_each(|&(field, vector)| object.serialize_field(field, &vec3(vector)))?;
    number.into_iter().try_for_each(|(field, number)| object.serialize_field(field, &number))
}
