//! GJK on the screen: the distance between the picture of a convex shape, and a point or a segment.

use super::Screen;
use super::cut::Cut;
use crate::math::clamped_ratio;
use glam::{DVec2, DVec3};

const MAX_STEPS: usize = 48;
/// In pixels. Two distances on the screen count as the same if they are this near.
pub const PIXEL_TIE: f64 = 1e-6;

/// A point of the shape, and its picture less a point of the segment.
#[derive(Clone, Copy)]
pub struct Spot {
    pub offset: DVec2,
    pub point: DVec3,
    w: f64,
}

impl Spot {
    /// The spot whose picture is a fraction of the way to another's.
    pub fn towards(&self, other: &Self, fraction: f64) -> Self {
        let share = clamped_ratio(fraction * self.w, fraction * self.w + (1.0 - fraction) * other.w);
        let (offset, point) = (self.offset.lerp(other.offset, fraction), self.point.lerp(other.point, share));
        Self { offset, point, w: self.w + (other.w - self.w) * share }
    }

    /// The fraction of the way to another spot at which the offset is least.
    pub fn nearest_fraction(&self, other: &Self) -> f64 {
        let edge = other.offset - self.offset;
        clamped_ratio(-self.offset.dot(edge), edge.length_squared())
    }

    fn nearest_towards(&self, other: &Self) -> Self {
        self.towards(other, self.nearest_fraction(other))
    }
}

impl Screen<'_> {
    pub(super) fn spot(&self, point: DVec3) -> Spot {
        let (offset, w) = self.project(point);
        Spot { offset, point, w }
    }

    /// The point of a shape whose picture is nearest to the centre. None if the centre is inside the picture.
    pub(super) fn nearest_spot(&self, cut: &Cut) -> Option<Spot> {
        self.approach(cut, [DVec2::ZERO; 2], true)
    }

    pub(super) fn crosses(&self, cut: &Cut, segment: [DVec2; 2]) -> bool {
        self.approach(cut, segment, false).is_none_or(|spot| spot.offset.length() <= PIXEL_TIE)
    }

    /// Unless `is_exact`, it ends as soon as it finds a line that separates the two.
    fn approach(&self, cut: &Cut, [from, to]: [DVec2; 2], is_exact: bool) -> Option<Spot> {
        let relative = |point: DVec3, end: DVec2| {
            let spot = self.spot(point);
            Spot { offset: spot.offset - end, ..spot }
        };
        let first = relative(cut.support(-self.near_plane().inwards), from);
        let (mut edge, mut nearest) = ([first; 2], first);
        for _ in 0..MAX_STEPS {
            let distance = nearest.offset.length();
            if distance <= PIXEL_TIE {
                break;
            }
            // Under perspective, this is not the support point of the picture. But it is past the line if any point is.
            let (axis, bar) =
                (nearest.offset / distance, if is_exact { distance - PIXEL_TIE / 16.0 } else { PIXEL_TIE });
            let end = if axis.dot(to) > axis.dot(from) { to } else { from };
            let next = relative(cut.support(-self.gradient(axis, axis.dot(end) + bar)), end);
            if next.offset.dot(axis) >= bar {
                break;
            }
            let [a, b, c] = [edge[0].offset, edge[1].offset, next.offset];
            let areas = DVec3::new(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
            let is_wide = areas.element_sum().abs() > PIXEL_TIE * (a.distance(c) + b.distance(c));
            if is_wide && (areas.min_element() >= 0.0 || areas.max_element() <= 0.0) {
                return None;
            }
            let [one, other] = edge.map(|kept| kept.nearest_towards(&next));
            (edge, nearest) = if one.offset.length_squared() <= other.offset.length_squared() {
                ([edge[0], next], one)
            } else {
                ([edge[1], next], other)
            };
        }
        Some(nearest)
    }
}
