//! The contact of a compound or a solid as a whole, where the shortest way out of one part may lead into the next.
//!
//! The planes of single parts are kept if the deepest of them frees the pair, since no way out can be shorter. Otherwise a few
//! directions are followed until the pair is free, and the best is settled on to the surface, as in `surface_settle.rs`.

use super::contact::convex_separation;
use super::surface::{blend, deepest_of, shortest_push, surface_planes};
use super::surface_plane::{SurfacePlane, reach_of};
use super::surface_settle::{LIFT, MAX_PASSES, MAX_PLANES};
use super::{CompositeBody, ConvexBody, Piece};
use crate::bvh::{BvhQuery, Distance};
use crate::gjk::{ConvexPair, Separation};
use crate::math::{fast_max, radix, unit};
use crate::shape::{CapsuleOrCylinder, Convex};
use glam::{DMat3, DVec3, Vec3A};

/// A direction that has passed through this many parts is taken to pass through them all.
const MAX_CROSSED: usize = 32;

/// Whether any convex piece of the body that is pushed passes a test.
type Movers<'a> = &'a dyn Fn(&mut dyn FnMut(&ConvexBody) -> bool) -> bool;

/// Takes the planes of the single parts that a convex body touches, and returns those of the whole compound.
pub(super) fn past_seams(compound: &CompositeBody, body: &ConvexBody, planes: Vec<SurfacePlane>) -> Vec<SurfacePlane> {
    // A point or a line would fit in a seam, so it is given a thickness that rounding cannot hide.
    let radius = 4.0 * reach_of(&compound.part(planes[0].part), body);
    if let Some(shape) = thickened(&body.shape, radius) {
        let thick = ConvexBody { shape, aabb: body.aabb.grown(Vec3A::splat(radius as f32)), ..*body };
        let exit = Exit { surface: compound, movers: &|test| test(&thick) };
        return deepened(exit.improved(deepened(planes, radius), compound), -radius);
    }
    Exit { surface: compound, movers: &|test| test(body) }.improved(planes, compound)
}

/// Whether a body overlaps no part by more than rounding after a push.
pub(super) fn is_free(surface: &CompositeBody, body: &ConvexBody, push: DVec3) -> bool {
    Exit { surface, movers: &|test| test(body) }.overlap_after(push, &mut |_, _| ()).is_none()
}

/// None if the shape has a thickness already.
fn thickened(shape: &Convex, radius: f64) -> Option<Convex<'static>> {
    let is_thin = matches!(shape, Convex::Sphere(_) | Convex::Segment(_)) && shape.radius() < radius;
    let along = if let Convex::Segment(line) = shape { line.at(line.end) - line.at(line.start) } else { DVec3::ZERO };
    let (centre, axis, half) = (shape.centre(), unit(along).unwrap_or(DVec3::Y), along.length() / 2.0);
    is_thin.then_some(Convex::CapsuleOrCylinder(CapsuleOrCylinder {
        centre,
        axis,
        half,
        radius: shape.radius() + radius,
        is_capsule: true,
    }))
}

/// The planes of a body that has grown by a radius.
fn deepened(mut planes: Vec<SurfacePlane>, radius: f64) -> Vec<SurfacePlane> {
    for SurfacePlane { separation, .. } in &mut planes {
        separation.distance -= radius;
        separation.on_b -= separation.normal * radius;
    }
    planes
}

/// The separation of two composites, of which at least one has convex parts.
pub(super) fn composite_contact(a: &CompositeBody, b: &CompositeBody) -> Option<Separation> {
    let (forwards, backwards) = (|| pushing(a, b), || pushing(b, a).map(|separation| separation.flipped()));
    if b.shape.has_convex() && (!a.shape.has_convex() || b.aabb.size_sum() <= a.aabb.size_sum()) {
        // A solid mesh of one may hold all that it touches of the other, and only the other order finds that.
        forwards().or_else(backwards)
    } else {
        backwards().or_else(forwards)
    }
}

fn pushing(surface: &CompositeBody, pushed: &CompositeBody) -> Option<Separation> {
    let within = surface.aabb.grown(Vec3A::splat(surface.aabb.size_sum().min(pushed.aabb.size_sum()) as f32));
    let query = BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) };
    let mut planes: Vec<SurfacePlane> = Vec::new();
    pushed.any_part(&query, 0.0, &mut |part| {
        planes.extend(surface_planes(surface, part));
        while planes.len() > MAX_PLANES {
            let distance = |&at: &usize| radix::double_to_integer(planes[at].separation.distance);
            planes.swap_remove((0..planes.len()).max_by_key(distance).unwrap_or(0));
        }
        false
    });
    blend(&Exit { surface, movers: &|test| pushed.any_part(&query, 0.0, test) }.improved(planes, pushed))
}

struct Exit<'a> {
    surface: &'a CompositeBody<'a>,
    movers: Movers<'a>,
}

impl Exit<'_> {
    /// The axes of `compound` are among the directions that are tried.
    fn improved(&self, planes: Vec<SurfacePlane>, compound: &CompositeBody) -> Vec<SurfacePlane> {
        let Some(deepest) = deepest_of(planes.iter()) else { return planes };
        if self.overlap_after(deepest.normal * deepest.depth(), &mut |_, _| ()).is_none() {
            return planes
                .into_iter()
                .filter(|plane| plane.separation.normal.dot(deepest.normal) > 1.0 - LIFT)
                .collect();
        }
        let part_axes = if let Convex::Cuboid(cuboid) = self.surface.part(planes[0].part).shape {
            cuboid.axes
        } else {
            DMat3::ZERO
        };
        let frames = [compound.shape.to_world().matrix3, self.surface.shape.to_world().matrix3, part_axes];
        let axes =
            frames.into_iter().flat_map(|axes| [axes.y_axis, axes.x_axis, axes.z_axis]).flat_map(|axis| [axis, -axis]);
        let ways =
            shortest_push(&planes).into_iter().chain(planes.iter().map(|plane| plane.separation.normal)).chain(axes);
        let (mut best, mut tried) = (None::<SurfacePlane>, Vec::new());
        for direction in ways.filter_map(unit) {
            if !tried.iter().any(|&other: &DVec3| other.distance(direction) < LIFT) {
                tried.push(direction);
                best = self
                    .along(direction, best.map_or(f64::INFINITY, |best| best.separation.depth() - best.slack))
                    .or(best);
            }
        }
        best.map_or(planes, |best| self.settled(best))
    }

    /// Goes in one direction until the pair is free. The plane is across that direction, and None if it is beyond `limit`.
    fn along(&self, direction: DVec3, limit: f64) -> Option<SurfacePlane> {
        let mut last = None::<SurfacePlane>;
        for crossed in 0..=MAX_CROSSED {
            let travel = last.map_or(0.0, |plane| plane.separation.depth());
            let next = self.overlap_after(direction * travel, &mut |part, mover| {
                let mut plane = SurfacePlane::along(direction, part, mover);
                let clear = plane.separation.depth() + reach_of(part, mover);
                let (from, to) = (|way| mover.shape.support(way) + direction * clear, |way| part.shape.support(way));
                let pair = ConvexPair::new(&from, &to, [mover.shape.radius(), part.shape.radius()]);
                if let Some((back, meeting)) = pair.cast(-direction, clear) {
                    let travel = fast_max(clear - back, travel);
                    plane.separation =
                        Separation { normal: direction, distance: -travel, on_b: meeting.on_b - direction * travel };
                }
                if crossed == MAX_CROSSED {
                    plane.separation.distance =
                        self.lowest_along(direction) - self.surface.shape.support(direction).dot(direction);
                }
                plane
            });
            match next {
                Some(plane) if plane.separation.depth() >= limit => return None,
                Some(plane) => last = Some(plane),
                None => break,
            }
        }
        let push = direction * last?.separation.depth();
        last.filter(|_| !(self.movers)(&mut |mover| self.surface.shape.encloses(mover.shape.centre() + push)))
    }

    fn lowest_along(&self, direction: DVec3) -> f64 {
        let mut lowest = f64::INFINITY;
        (self.movers)(&mut |mover| {
            lowest = lowest.min(mover.shape.height_over(DVec3::ZERO, direction));
            false
        });
        lowest
    }

    /// Shortens a push that frees the pair, for as long as it can.
    fn settled(&self, start: SurfacePlane) -> Vec<SurfacePlane> {
        let (mut best, mut free) = (vec![start], start.separation.normal * start.separation.depth());
        for _ in 0..MAX_PASSES {
            let Some((planes, push)) = self.separating_planes(free * (1.0 + LIFT)) else { break };
            let has_converged = push.distance(free) <= start.slack;
            (best, free) = (planes, push);
            if has_converged {
                break;
            }
        }
        best
    }

    /// Planes that separate the pair after the push `free`, and the shortest push in front of them all.
    fn separating_planes(&self, free: DVec3) -> Option<(Vec<SurfacePlane>, DVec3)> {
        let (mut planes, mut push) = (Vec::new(), DVec3::ZERO);
        while let Some(plane) = self.overlap_after(push, &mut |part, mover| {
            let separation = convex_separation(&part.shape, &moved(mover, free).shape);
            let plane = SurfacePlane { separation, ..SurfacePlane::along(separation.normal, part, mover) };
            (separation.depth() <= reach_of(part, mover)).then(|| plane.before_push(free))
        }) {
            planes.push(plane.filter(|_| planes.len() < MAX_PLANES)?);
            push = shortest_push(&planes)?;
        }
        (!planes.is_empty()).then_some((planes, push))
    }

    /// Finds a part and a mover that overlap by more than rounding after a push. `use_it` gets the mover as it was before.
    fn overlap_after<T>(&self, push: DVec3, use_it: &mut dyn FnMut(&ConvexBody, &ConvexBody) -> T) -> Option<T> {
        let mut result = None;
        self.find_overlap(push, &mut |part, mover| result = Some(use_it(part, mover)));
        result
    }

    fn find_overlap(&self, push: DVec3, found: &mut dyn FnMut(&ConvexBody, &ConvexBody)) {
        (self.movers)(&mut |mover| {
            let pushed = moved(mover, push);
            self.surface.any_part_near(Piece::Convex(&pushed), 0.0, &mut |part| {
                let is_deep = convex_separation(&part.shape, &pushed.shape).depth() > reach_of(part, mover);
                if is_deep {
                    found(part, mover);
                }
                is_deep
            })
        });
    }
}

fn moved<'a>(body: &ConvexBody<'a>, push: DVec3) -> ConvexBody<'a> {
    let mut body = body.clone();
    body.translate(push);
    body
}
