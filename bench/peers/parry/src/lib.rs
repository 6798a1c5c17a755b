//! parry3d used for collision alone, behind raw exports. Build it from this folder: `cargo build --release`.
mod collider;
mod pairs;
mod world;

use collider::{Hull, PlacedCapsule, Posed, Primitive};
use parry3d::math::Vector;
use parry3d::query::Ray;
use parry3d::shape::{Ball, Capsule, ConvexPolyhedron, Cuboid};
use world::{AnyWorld, World};

/// The shapes of a world that is yet to be created. Only one of the lists may be used.
#[derive(Default)]
pub struct Shapes {
    primitives: Vec<Posed<Primitive>>,
    capsules: Vec<PlacedCapsule>,
    hulls: Vec<Posed<Hull>>,
}

/// JavaScript can hold only a thin pointer.
pub struct Handle(Box<dyn AnyWorld>);

#[no_mangle]
pub extern "C" fn floats(count: usize) -> *mut f32 {
    vec![0.0; count].leak().as_mut_ptr()
}

/// # Safety
/// `points` holds `count` floats, 3 for each point.
#[no_mangle]
pub unsafe extern "C" fn new_hull(points: *const f32, count: usize) -> Hull {
    let points: Vec<_> = std::slice::from_raw_parts(points, count).chunks_exact(3).map(Vector::from_slice).collect();
    Box::leak(Box::new(ConvexPolyhedron::from_convex_hull(&points).expect("the points span a volume")))
}

#[no_mangle]
pub extern "C" fn new_shapes() -> Box<Shapes> {
    Box::default()
}

#[no_mangle]
pub extern "C" fn add_ball(shapes: &mut Shapes, radius: f32) {
    shapes.primitives.push(Posed::new(Primitive::Ball(Ball::new(radius))));
}

#[no_mangle]
pub extern "C" fn add_cuboid(shapes: &mut Shapes, width: f32, height: f32, depth: f32) {
    shapes.primitives.push(Posed::new(Primitive::Cuboid(Cuboid::new(Vector::new(width, height, depth) / 2.0))));
}

/// The capsule lies along y, with its centre at `x`, `y`, `z`.
#[no_mangle]
pub extern "C" fn add_capsule(shapes: &mut Shapes, radius: f32, length: f32, x: f32, y: f32, z: f32) {
    let (centre, half) = (Vector::new(x, y, z), Vector::Y * length / 2.0);
    shapes.capsules.push(PlacedCapsule::new(Capsule::new(centre - half, centre + half, radius)));
}

#[no_mangle]
pub extern "C" fn add_hull(shapes: &mut Shapes, hull: Hull) {
    shapes.hulls.push(Posed::new(hull));
}

/// Returns null if the shapes are of more than one kind.
///
/// # Safety
/// `poses` holds a position (3 floats) for each shape, then as many rotations (4).
#[no_mangle]
pub unsafe extern "C" fn create(shapes: Box<Shapes>, moving: usize, poses: *const f32) -> Option<Box<Handle>> {
    let Shapes { primitives, capsules, hulls } = *shapes;
    let poses = std::slice::from_raw_parts(poses, 7 * (primitives.len() + capsules.len() + hulls.len()));
    let world: Box<dyn AnyWorld> = match (primitives.len(), capsules.len(), hulls.len()) {
        (_, 0, 0) => Box::new(World::new(primitives, moving, poses)),
        (0, _, 0) => Box::new(World::new(capsules, moving, poses)),
        (0, 0, _) => Box::new(World::new(hulls, moving, poses)),
        _ => return None,
    };
    Some(Box::new(Handle(world)))
}

#[no_mangle]
pub extern "C" fn input(w: &mut Handle) -> *mut f32 {
    w.0.input().as_mut_ptr()
}

#[no_mangle]
pub extern "C" fn step(w: &mut Handle, optimise: u32, rebuild: u32) -> i32 {
    w.0.step(optimise, rebuild)
}

#[no_mangle]
pub extern "C" fn cast(w: &mut Handle, x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32, reach: f32) -> i32 {
    w.0.cast(&Ray::new(Vector::new(x, y, z), Vector::new(dx, dy, dz)), reach)
}

#[no_mangle]
pub extern "C" fn hit(w: &Handle) -> *const f32 {
    w.0.hit().as_ptr()
}
