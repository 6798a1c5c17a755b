//! Wireframes, for people to look at.

use super::geometry::widened;
use super::{Form, Instance, Line, Plane, Rod};
use crate::gjk::Pair;
use crate::math::perpendicular;
use glam::{DAffine3, DVec3};

/// A half circle has 12 segments. Constants, because a sine would add a kilobyte to the module.
const HALF_CIRCLE: u32 = 12;
const COSINE: f64 = 0.965_925_826_289_068_3;
const SINE: f64 = 0.258_819_045_102_520_74;
/// A plane is drawn as a grid of unit squares, this many to each side of its anchor.
const GRID_REACH: i32 = 10;
const RAY_LENGTH: f64 = 100.0;

/// Is given the two ends of each segment.
pub type Pen<'a> = &'a mut dyn FnMut(DVec3, DVec3);

impl Form<'_> {
    pub fn outline(&self, pen: Pen) {
        match self {
            Self::Sphere(sphere) => rod(
                &Rod { centre: sphere.centre, axis: DVec3::Y, half: 0.0, radius: sphere.radius, has_round_ends: true },
                pen,
            ),
            Self::Cuboid(cuboid) => box_edges(cuboid.centre, &cuboid.arms(), pen),
            Self::ShearedBox(sheared) => box_edges(sheared.centre, &sheared.arms, pen),
            Self::Rod(shape) => rod(shape, pen),
            Self::Line(shape) => line(shape, pen),
            Self::Plane(plane) => grid(plane, pen),
            Self::Hull(hull) => hull_edges(hull, pen),
            Self::Mesh(mesh) => triangles(mesh, pen),
            Self::Triangle(_) | Self::Frustum(_) | Self::Swept(_) => unreachable!(),
        }
    }
}

/// `origin + direction · distance`, kept apart because it is used so often.
#[inline(never)]
fn along(origin: &DVec3, direction: &DVec3, distance: f64) -> DVec3 {
    *origin + *direction * distance
}

#[inline(never)]
fn box_edges(centre: DVec3, arms: &[DVec3; 3], pen: Pen) {
    for edge in 0..12 {
        let arm = |turn: usize| &arms[(edge + turn) % 3];
        let sign = |bit: usize| if (edge / 3) & bit == 0 { 1.0 } else { -1.0 };
        let middle = along(&along(&centre, arm(1), sign(1)), arm(2), sign(2));
        pen(along(&middle, arm(0), -1.0), along(&middle, arm(0), 1.0));
    }
}

/// For each end and each of two sides: half a ring, a straight side, and an arch over a round end.
#[inline(never)]
fn rod(&Rod { centre, axis, half, radius, has_round_ends }: &Rod, pen: Pen) {
    let mut spoke = perpendicular(axis);
    for quarter in 0..4 {
        let sign = if quarter < 2 { 1.0 } else { -1.0 };
        let (end, next) = (along(&centre, &axis, sign * half), axis.cross(spoke));
        if quarter == 0 || (quarter == 2 && half > 0.0) {
            arc(&end, [&spoke, &next], [radius; 2], 2 * HALF_CIRCLE, pen);
        }
        if has_round_ends {
            arc(&end, [&spoke, &axis], [radius, sign * radius], HALF_CIRCLE, pen);
        }
        if half > 0.0 {
            let start = along(&end, &spoke, radius);
            pen(start, along(&start, &axis, -2.0 * sign * half));
        }
        spoke = next;
    }
}

#[inline(never)]
fn arc(centre: &DVec3, [from, towards]: [&DVec3; 2], radii: [f64; 2], segments: u32, pen: Pen) {
    let (mut cosine, mut sine, mut last) = (1.0, 0.0, along(centre, from, radii[0]));
    for _ in 0..segments {
        (cosine, sine) = (cosine * COSINE - sine * SINE, sine * COSINE + cosine * SINE);
        let next = along(&along(centre, from, radii[0] * cosine), towards, radii[1] * sine);
        pen(std::mem::replace(&mut last, next), next);
    }
}

fn line(line: &Line, pen: Pen) {
    let farthest = if line.end.is_finite() { line.end } else { RAY_LENGTH / line.direction.length() };
    pen(
        along(&line.origin, &line.direction, line.start.max(-farthest)),
        along(&line.origin, &line.direction, farthest),
    );
}

/// With a stalk along its normal, so that the solid side of a half-space can be told.
fn grid(&Plane { anchor, normal, .. }: &Plane, pen: Pen) {
    let across = perpendicular(normal);
    let (axes, reach) = ([across, normal.cross(across)], f64::from(GRID_REACH));
    for count in -2 * GRID_REACH..2 * GRID_REACH + 2 {
        let turn = count as usize % 2;
        let middle = along(&anchor, &axes[turn], f64::from(count >> 1));
        pen(along(&middle, &axes[1 - turn], -reach), along(&middle, &axes[1 - turn], reach));
    }
    pen(anchor, along(&anchor, &normal, 1.0));
}

fn hull_edges(hull: &Instance, pen: Pen) {
    let geometry = &hull.geometry;
    let edges = geometry.edges.get_or_init(|| {
        let unplaced = Instance::new(geometry.clone(), DAffine3::IDENTITY, false, DVec3::ZERO);
        Pair::edges_of(&|direction| unplaced.support(direction), geometry.bounds.reach().max_element().into())
    });
    edges.iter().for_each(|&[from, to]| pen(hull.to_world(from), hull.to_world(to)));
}

fn triangles(mesh: &Instance, pen: Pen) {
    for corners in &mesh.geometry.triangles {
        let corner = |at: usize| mesh.to_world(widened(&mesh.geometry.vertices[corners[at % 3] as usize]));
        (0..3).for_each(|at| pen(corner(at), corner(at + 1)));
    }
}
