//! The overlap test for two composites.

use super::{CompositeBody, ConvexBody, Piece, pieces_within};
use crate::bvh::{BvhQuery, Distance};
use crate::math::tolerance::F64_ROUNDING;
use crate::shape::{Convex, Triangle};
use glam::{DVec3, Vec3A};

/// Testing this many parts of one body against each part of the other is faster than searching its BVH for each.
const FEW: usize = 24;

pub fn within(a: &CompositeBody, b: &CompositeBody, margin: f64) -> bool {
    if a.aabb.half_area() <= b.aabb.half_area() { small_within(a, b, margin) } else { small_within(b, a, margin) }
}

// Inlined, it would choose between the two AABBs by a `select` of vectors.
#[inline(never)]
fn small_within(small: &CompositeBody, large: &CompositeBody, margin: f64) -> bool {
    let touch = |one: &ConvexBody, other: &ConvexBody| parts_within(one, other, margin);
    let mut near = Vec::new();
    let has_many = large.any_part_near(Piece::Convex(&small.bounding_body()), margin, &mut |part| {
        near.extend(part.part.map(|id| large.part(id)));
        near.len() > FEW
    });
    if has_many {
        let near_large = |aabb: &_| large.may_touch(aabb, margin);
        return small.any_part(&BvhQuery::new(Distance::Predicate(&near_large)), 0.0, &mut |part| {
            large.any_part_near(Piece::Convex(part), margin, &mut |other| touch(part, other))
        });
    }
    let Some(within) = near.iter().map(|part| part.aabb).reduce(|all, aabb| all.union(&aabb)) else { return false };
    let within = within.intersection(&small.aabb.grown(Vec3A::splat(margin as f32))).grown(Vec3A::splat(margin as f32));
    small.any_part(&BvhQuery { within: Some(&within), ..BvhQuery::new(Distance::Zero) }, 0.0, &mut |part| {
        near.iter().any(|other| touch(part, other))
    })
}

fn parts_within(a: &ConvexBody, b: &ConvexBody, margin: f64) -> bool {
    if !a.aabb.grown(Vec3A::splat(margin as f32)).overlaps(&b.aabb) {
        return false;
    }
    if let (Convex::Triangle(one), Convex::Triangle(other)) = (&a.shape, &b.shape)
        && let Some(do_cross) = clear_verdict(
            one,
            other,
            margin + 2.0 * (a.tolerance + b.tolerance).element_sum(),
            a.aabb.union(&b.aabb).size_sum(),
        )
    {
        return do_cross;
    }
    pieces_within(Piece::Convex(a), Piece::Convex(b), margin)
}

/// Whether two triangles cross, or are more than `gap` apart. None if neither is certain, and GJK must decide.
/// Both fit in a box of this `size`.
///
/// Each triangle cuts the other's plane in a segment, and they cross where those segments overlap (Möller, 1997).
fn clear_verdict(Triangle(a): &Triangle, Triangle(b): &Triangle, gap: f64, size: f64) -> Option<bool> {
    let normal_of = |[p, q, r]: &[DVec3; 3]| (q - p).cross(r - p);
    let heights = |[p, q, r]: &[DVec3; 3], base: DVec3, normal: DVec3| {
        DVec3::new((p - base).dot(normal), (q - base).dot(normal), (r - base).dot(normal))
    };
    let (a_normal, b_normal) = (normal_of(a), normal_of(b));
    let (a_heights, b_heights) = (heights(a, b[0], b_normal), heights(b, a[0], a_normal));
    let noise = F64_ROUNDING * size * size * size;
    let (a_gap, b_gap) = (gap * b_normal.abs().element_sum() + noise, gap * a_normal.abs().element_sum() + noise);
    let is_to_one_side =
        |heights: DVec3, gap: f64| heights.cmpgt(DVec3::splat(gap)).all() | heights.cmplt(DVec3::splat(-gap)).all();
    if is_to_one_side(a_heights, a_gap) | is_to_one_side(b_heights, b_gap) {
        return Some(false);
    }
    let line = a_normal.cross(b_normal);
    let (a_cut, b_cut) =
        (cut(a_heights, a_gap, heights(a, a[0], line))?, cut(b_heights, b_gap, heights(b, a[0], line))?);
    let overlap = a_cut.end.min(b_cut.end) - a_cut.start.max(b_cut.start);
    let doubt = a_cut.doubt + b_cut.doubt + gap * line.abs().element_sum();
    (overlap.abs() > doubt).then_some(overlap > 0.0)
}

/// Where a triangle crosses a plane, measured along a line in that plane.
struct Cut {
    start: f64,
    end: f64,
    /// How much longer the cut could be if the plane were as thick as the gap.
    doubt: f64,
}

/// Takes the heights of the corners above the plane, and their places along the line. None if a corner is in the gap.
fn cut(heights: DVec3, gap: f64, places: DVec3) -> Option<Cut> {
    let sides = heights.is_negative_bitmask();
    let alone = (if sides.count_ones() == 1 { sides } else { !sides }).trailing_zeros() as usize % 3;
    let crossing = |other: usize| {
        let slope = (places[other % 3] - places[alone]) / (heights[alone] - heights[other % 3]);
        (places[alone] + slope * heights[alone], slope.abs() * gap)
    };
    let ((first, first_doubt), (second, second_doubt)) = (crossing(alone + 1), crossing(alone + 2));
    let (start, end) = if first < second { (first, second) } else { (second, first) };
    heights.abs().cmpgt(DVec3::splat(gap)).all().then_some(Cut { start, end, doubt: first_doubt + second_doubt })
}
