//! Results on their way out: structures as JavaScript objects, and hits as numbers.

use super::shapes::address_of;
use super::staging::Message;
use crate::colliders::{Collider, Id};
use crate::query::Hit;
use crate::shape::{Geometry, Placed, Shape, Source};
use glam::{DVec3, Mat4, Quat, Vec3};
use serde::ser::{Serialize, SerializeStruct, Serializer};
use wasm_bindgen::{JsValue, UnwrapThrowExt};

pub fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).ok().unwrap_throw()
}

/// Each returns what its call does: whether there is a result, or the length of the list.
impl Message<'_> {
    #[inline(never)]
    pub fn reply_vectors(&mut self, vectors: &[DVec3]) -> u32 {
        vectors.iter().for_each(|vector| self.reply(vector.as_ref()));
        1
    }

    #[inline(never)]
    pub fn reply_hit(&mut self, hit: &Hit) -> u32 {
        self.reply_whole(hit_numbers(hit));
        hit.found().is_some().into()
    }

    #[inline(never)]
    pub fn list_hits(&mut self, hits: Vec<Hit>) -> u32 {
        hits.iter().fold(0, |_, hit| self.list_hit(hit))
    }

    #[inline(never)]
    pub fn list_hit(&mut self, hit: &Hit) -> u32 {
        self.list(&hit_numbers(hit))
    }

    #[inline(never)]
    pub fn list_ids(&mut self, ids: Vec<Id>) -> u32 {
        ids.iter().fold(0, |_, &id| self.list(&[id.into()]))
    }
}

#[inline(always)]
fn hit_numbers(Hit { id, distance, point, normal, triangle }: &Hit) -> [f64; 9] {
    [f64::from(*id), *distance, point.x, point.y, point.z, normal.x, normal.y, normal.z, f64::from(*triangle)]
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
pub struct JsCollider {
    pub collider: Collider,
    pub as_described: bool,
}

impl Serialize for JsCollider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Placed { shape, transform, offset, offset_rotation, .. }, options) =
            (&*self.collider.placed, &self.collider.options);
        let mut object = serializer.serialize_struct("Collider", 0)?;
        match shape {
            Shape::Geometry(geometry) if self.as_described => serialize_source(geometry, &mut object)?,
            _ => serialize_shape(shape, &mut object)?,
        }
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
        let flags = [options.is_static, options.sensor, options.enabled, options.swept];
        for (name, flag) in ["static", "sensor", "enabled", "swept"].iter().zip(flags) {
            object.serialize_field(name, &flag)?;
        }
        object.end()
    }
}

fn serialize_shape<S: SerializeStruct>(shape: &Shape, object: &mut S) -> Result<(), S::Error> {
    let (name, vectors, numbers): (_, &[_], &[_]) = match *shape {
        Shape::Sphere { radius } => ("sphere", &[], &[("radius", radius)]),
        Shape::Box { size } => ("box", &[("size", size)], &[]),
        Shape::Aabb { min, max } => ("aabb", &[("min", min), ("max", max)], &[]),
        Shape::Plane { normal, distance } => ("plane", &[("normal", normal)], &[("distance", distance)]),
        Shape::Segment { start, end } => ("segment", &[("start", start), ("end", end)], &[]),
        Shape::Ray { origin, direction } => ("ray", &[("origin", origin), ("direction", direction)], &[]),
        Shape::HalfSpace { normal, distance } => ("halfspace", &[("normal", normal)], &[("distance", distance)]),
        Shape::Capsule { radius, length } => ("capsule", &[], &[("radius", radius), ("length", length)]),
        Shape::Cylinder { radius, height } => ("cylinder", &[], &[("radius", radius), ("height", height)]),
        Shape::Geometry(_) => {
            object.serialize_field("type", "geometry")?;
            return object.serialize_field("geometry", &(address_of(shape) as u32));
        }
    };
    object.serialize_field("type", name)?;
    vectors.iter().try_for_each(|&(field, vector)| object.serialize_field(field, &vec3(vector)))?;
    numbers.iter().try_for_each(|(field, number)| object.serialize_field(field, number))
}

/// What `set` needs, to change one field and keep the rest. A hull has only one, so its points are left out.
fn serialize_source<S: SerializeStruct>(geometry: &Geometry, object: &mut S) -> Result<(), S::Error> {
    match &geometry.source {
        Source::Hull => object.serialize_field("type", "convex"),
        Source::Mesh { is_indexed, clockwise } => {
            object.serialize_field("type", "mesh")?;
            object.serialize_field("vertices", geometry.vertices.as_flattened())?;
            if *is_indexed {
                object.serialize_field("indices", geometry.triangles.as_flattened())?;
            }
            object.serialize_field("clockwise", clockwise)
        }
        Source::Heightfield { heights, rows, columns, size } => {
            object.serialize_field("type", "heightfield")?;
            object.serialize_field("heights", heights.as_slice())?;
            object.serialize_field("rows", rows)?;
            object.serialize_field("columns", columns)?;
            object.serialize_field("size", &vec3(*size))
        }
    }
}
