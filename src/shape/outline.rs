//! Wireframes for debug drawing.

use super::{
    CapsuleOrCylinder, Composite, Convex, Core, Hull, Instance, Line, Plane, Source, Stretched, Triangle, Unbounded,
    WorldShape,
};
use crate::bvh::{BvhQuery, Distance, Placement};
use crate::gjk::ConvexPair;
use crate::math::perpendicular;
use glam::{DAffine3, DMat3, DVec3};

/// The segments in a half circle.
const HALF_CIRCLE: u32 = 12;
/// The cosine and sine of one segment's angle. They are constants because `f64::cos` may differ between platforms.
const COSINE: f64 = 0.965_925_826_289_068_3;
const SINE: f64 = 0.258_819_045_102_520_74;
/// A plane is drawn as a grid of unit squares, this many to each side of its anchor.
const GRID_HALF_SIZE: i32 = 10;
const RAY_LENGTH: f64 = 100.0;
/// A silhouette's directions lean this far towards the viewer, which picks the near end of an edge that is seen end on.
const TILT: f64 = 1e-6;

/// Receives the two ends of each segment.
pub type Pen<'a> = &'a mut dyn FnMut(DVec3, DVec3);

impl WorldShape<'_> {
    pub fn outline(&self, pen: Pen) {
        match self {
            Self::Convex(convex) => convex.outline(pen),
            Self::Composite(Composite::Mesh(mesh)) => mesh.instance.outline(pen),
            Self::Composite(Composite::Compound(compound)) => compound.outline(pen),
            Self::Unbounded(Unbounded::Line(shape)) => line(shape, pen),
            Self::Unbounded(Unbounded::Plane(plane)) => grid(plane, pen),
        }
    }
}

impl Convex<'_> {
    /// Visits the sharp edges: the straight ones by their ends, and the round ones by their centres and two radii. A lone
    /// corner is an edge of no length.
    pub fn edges(&self, straight: Pen, round: &mut dyn FnMut(DVec3, [DVec3; 2])) {
        match self {
            Self::Cuboid(_) | Self::ShearedBox(_) | Self::Segment(_) | Self::Hull(_) | Self::Triangle(_) => {
                self.outline(straight)
            }
            &Self::CapsuleOrCylinder(CapsuleOrCylinder { centre, axis, half, radius, is_capsule: false }) => {
                let u = perpendicular(axis) * radius;
                [half, -half].into_iter().for_each(|height| round(centre + axis * height, [u, axis.cross(u)]));
            }
            Self::Stretched(Stretched { core: Core::Cone, frame, radius: 0.0 }) => {
                straight(frame.transform_point3(DVec3::Y), frame.transform_point3(DVec3::Y));
                round(frame.transform_point3(DVec3::NEG_Y), [frame.matrix3.x_axis, frame.matrix3.z_axis]);
            }
            Self::Sphere(_)
            | Self::CapsuleOrCylinder(_)
            | Self::Stretched(_)
            | Self::Points(_)
            | Self::Swept(_)
            | Self::Turned(_) => {}
        }
    }

    pub(super) fn outline(&self, pen: Pen) {
        match self {
            Self::Sphere(sphere) => capsule_or_cylinder(
                &CapsuleOrCylinder {
                    centre: sphere.centre,
                    axis: DVec3::Y,
                    half: 0.0,
                    radius: sphere.radius,
                    is_capsule: true,
                },
                pen,
            ),
            Self::Cuboid(cuboid) => box_edges(cuboid.centre, &cuboid.half_axes(), pen),
            Self::ShearedBox(sheared) => box_edges(sheared.centre, &sheared.half_axes, pen),
            Self::CapsuleOrCylinder(shape) => capsule_or_cylinder(shape, pen),
            Self::Segment(shape) => line(shape, pen),
            Self::Hull(hull) => hull_edges(hull, pen),
            Self::Stretched(shape) => stretched(shape, pen),
            Self::Triangle(Triangle(corners)) => triangle(*corners, pen),
            // These exist only inside a query.
            Self::Points(_) | Self::Swept(_) | Self::Turned(_) => {}
        }
    }
}

fn box_edges(centre: DVec3, half_axes: &[DVec3; 3], pen: Pen) {
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|turn| half_axes[(axis + turn) % 3]);
        for middle in [centre + u + v, centre - u + v, centre + u - v, centre - u - v] {
            pen(middle - along, middle + along);
        }
    }
}

/// Draws a ring at each end, four straight sides, and two crossed arches over each round end.
fn capsule_or_cylinder(&CapsuleOrCylinder { centre, axis, half, radius, is_capsule }: &CapsuleOrCylinder, pen: Pen) {
    let u = perpendicular(axis) * radius;
    let (v, top, bottom) = (axis.cross(u), centre + axis * half, centre - axis * half);
    arc(top, u, v, 2 * HALF_CIRCLE, pen);
    if half > 0.0 {
        arc(bottom, u, v, 2 * HALF_CIRCLE, pen);
        [u, v, -u, -v].into_iter().for_each(|spoke| pen(top + spoke, bottom + spoke));
    }
    if is_capsule {
        for spoke in [u, v] {
            arc(top, spoke, axis * radius, HALF_CIRCLE, pen);
            arc(bottom, spoke, axis * -radius, HALF_CIRCLE, pen);
        }
    }
}

/// A rounded shape is drawn by its silhouettes along its own axes, each as it is seen from either side.
fn stretched(shape: &Stretched, pen: Pen) {
    let DAffine3 { matrix3: DMat3 { x_axis: x, y_axis: y, z_axis: z }, translation: centre } = shape.frame;
    if shape.radius > 0.0 {
        for axis in [x, y, z, -x, -y, -z].into_iter().filter_map(DVec3::try_normalize) {
            let (u, v) = axis.any_orthonormal_pair();
            let on_surface = |direction: DVec3| shape.support(direction + axis * TILT) + direction * shape.radius;
            arc(DVec3::ZERO, u, v, 2 * HALF_CIRCLE, &mut |from, to| pen(on_surface(from), on_surface(to)));
        }
    } else if matches!(shape.core, Core::Cone) {
        arc(centre - y, x, z, 2 * HALF_CIRCLE, pen);
        [x, z, -x, -z].into_iter().for_each(|spoke| pen(centre + y, centre - y + spoke));
    } else {
        [(x, y), (y, z), (z, x)].into_iter().for_each(|(u, v)| arc(centre, u, v, 2 * HALF_CIRCLE, pen));
    }
}

/// The arc starts at `centre + from`, and is at `centre + towards` after a quarter turn.
fn arc(centre: DVec3, from: DVec3, towards: DVec3, segments: u32, pen: Pen) {
    let (mut cosine, mut sine, mut last) = (1.0, 0.0, centre + from);
    for _ in 0..segments {
        (cosine, sine) = (cosine * COSINE - sine * SINE, sine * COSINE + cosine * SINE);
        let next = centre + from * cosine + towards * sine;
        pen(std::mem::replace(&mut last, next), next);
    }
}

fn line(line: &Line, pen: Pen) {
    let farthest = if line.end.is_finite() { line.end } else { RAY_LENGTH / line.direction.length() };
    pen(line.at(line.start.max(-farthest)), line.at(farthest));
}

/// Draws a grid, and the plane's normal to show which side of a half-space is outside.
fn grid(&Plane { anchor, normal, .. }: &Plane, pen: Pen) {
    let u = perpendicular(normal);
    let (v, half_size) = (normal.cross(u), f64::from(GRID_HALF_SIZE));
    for count in -GRID_HALF_SIZE..=GRID_HALF_SIZE {
        for (across, along) in [(u, v), (v, u)] {
            let middle = anchor + across * f64::from(count);
            pen(middle - along * half_size, middle + along * half_size);
        }
    }
    pen(anchor, anchor + normal);
}

fn hull_edges(hull: &Instance, pen: Pen) {
    let geometry = hull.geometry;
    let Some(Hull { edges, .. }) = geometry.as_hull() else { return };
    let edges = edges.get_or_init(|| {
        let local = Instance { geometry, frame: DAffine3::IDENTITY };
        ConvexPair::edges_of(&|direction| local.support(direction), geometry.bounds.max_abs().max_element().into())
    });
    edges.iter().for_each(|&[from, to]| pen(hull.to_world(from), hull.to_world(to)));
}

impl Instance<'_> {
    pub(super) fn outline(&self, pen: Pen) {
        let geometry = self.geometry;
        let corners = |index: u32| geometry.corners(index).map(|corner| self.to_world(corner));
        match &geometry.source {
            Source::Heightfield(field) => {
                let kept = (0..field.triangle_count()).filter(|&index| !field.is_in_hole(index));
                kept.for_each(|index| triangle(corners(index), pen));
            }
            Source::Thin(thin) => (0..thin.count()).map(corners).for_each(|[from, to, _]| pen(from, to)),
            Source::Voxels(_) => {
                geometry.search(&BvhQuery::new(Distance::Zero), &Placement::IDENTITY, true, 0.0, &mut |index, _| {
                    // The third edge is a diagonal.
                    corners(index).windows(2).for_each(|edge| pen(edge[0], edge[1]));
                    0.0
                });
            }
            Source::Hull(_) | Source::Mesh { .. } | Source::Skin(_) | Source::Compound(_) => {
                (0..geometry.indices().len() as u32).for_each(|index| triangle(corners(index), pen));
            }
        }
    }
}

fn triangle([a, b, c]: [DVec3; 3], pen: Pen) {
    pen(a, b);
    pen(b, c);
    pen(c, a);
}
