//! A float32 filter for cylinders and hulls against other convex shapes, four pairs at a time.
//!
//! It is a form of GJK with no branches. It keeps a sphere that is known to lie inside the Minkowski difference, and in
//! each round blends it with the last few support points to bring it nearer to the origin. By convexity the blend is
//! inside too. The shapes touch once the sphere holds the origin, and are apart once a support point proves a gap.
//! Neither proof depends on how well the blend was chosen, and a pair that is too close to call is left to the float64
//! test.

use super::{PlacedRef, Verdicts};
use crate::math::{Vec3x4, clamp_lanes};
use crate::proxy::{Class, Proxy, Proxy4};
use crate::shape::{Geometry, Hull};
use glam::{Vec3A, Vec4};
use wide::{f32x4, i32x4};

/// The rounds of two passes. One round decides most pairs, and gathering the rest afresh keeps all four lanes busy.
pub const QUICK: usize = 1;
pub const THOROUGH: usize = 10;
/// Each support point is drawn this fraction of the way to the first sphere, and so gets a share of its radius. Without
/// that, a blend of support points would have no room for rounding error.
const SHRINK: f32 = 1.0 / 256.0;

/// `collider` takes each of the numbers in the four pairs. No class may be `General` or `Unbounded`.
#[inline(always)]
pub fn verdicts<'a>(pairs: [[u32; 2]; 4], collider: impl Fn(u32) -> PlacedRef<'a>, rounds: usize) -> Verdicts {
    let mut operands = [[Operand::of(&collider(pairs[0][0])); 4]; 2];
    for at in 1..8 {
        operands[at / 4][at % 4] = Operand::of(&collider(pairs[at % 4][at / 4]));
    }
    search(&Shapes::new(&operands[0]), &Shapes::new(&operands[1]), rounds)
}

#[derive(Clone, Copy)]
struct Operand<'a> {
    proxy: &'a Proxy,
    is_cylinder: bool,
    /// A hull, and its scale with the signs.
    hull: Option<(&'a Hull, &'a Geometry)>,
    scale: Vec3A,
}

impl<'a> Operand<'a> {
    #[inline(always)]
    fn of(collider: &PlacedRef<'a>) -> Self {
        let mut operand = Self {
            proxy: collider.proxy,
            is_cylinder: collider.class == Class::Cylinder,
            hull: None,
            scale: Vec3A::ZERO,
        };
        if collider.class == Class::Hull
            && let Some((local, poses, lane)) = collider.source
            && let Some(geometry) = local.shape().geometry()
        {
            (operand.hull, operand.scale) = (geometry.as_hull().map(|hull| (hull, geometry)), poses.scale(lane).into());
        }
        operand
    }
}

/// A sphere inside the Minkowski difference of the two cores.
#[derive(Clone, Copy)]
struct Ball {
    centre: Vec3x4,
    radius: f32x4,
}

impl Ball {
    #[inline(always)]
    fn towards(self, other: Self, fraction: f32x4) -> Self {
        self.plus(self, other, fraction)
    }

    /// Adds a fraction of the difference between two other spheres.
    #[inline(always)]
    fn plus(self, from: Self, to: Self, fraction: f32x4) -> Self {
        Self {
            centre: self.centre + (to.centre - from.centre) * fraction,
            radius: self.radius + (to.radius - from.radius) * fraction,
        }
    }

    #[inline(always)]
    fn select(mask: f32x4, yes: Self, no: Self) -> Self {
        Self { centre: Vec3x4::select(mask, yes.centre, no.centre), radius: mask.select(yes.radius, no.radius) }
    }
}

/// The first step of GJK, which most pairs get no farther than.
#[inline(always)]
fn nearest_on_edge(from: Ball, to: Ball) -> Ball {
    let path = to.centre - from.centre;
    from.towards(to, clamp_lanes(-from.centre.dot(path) / path.dot(path), f32x4::ZERO, f32x4::ONE))
}

/// One step of GJK. Returns the blend of the four spheres whose centre is nearest to the origin, and replaces one of
/// the three in `simplex` that the blend does not need by the newest.
#[inline(always)]
fn nearest_blend(simplex: &mut [Ball; 3], newest: Ball) -> Ball {
    let [a, b, c] = *simplex;
    let edges = [a.centre - newest.centre, b.centre - newest.centre, c.centre - newest.centre];
    let (zero, mut kept) = (f32x4::ZERO, [a, b]);
    let (mut blend, mut most) = (newest, f32x4::NEG_INFINITY);
    for (first, second, pair) in [(0, 1, [a, b]), (1, 2, [b, c]), (2, 0, [c, a])] {
        let ([s, t], gain) = nearest_on_face(newest.centre, edges[first], edges[second]);
        let is_better = gain.simd_gt(most);
        most = is_better.select(gain, most);
        blend = Ball::select(is_better, newest.towards(pair[0], s).plus(newest, pair[1], t), blend);
        kept = [Ball::select(is_better, pair[0], kept[0]), Ball::select(is_better, pair[1], kept[1])];
    }
    *simplex = [newest, kept[0], kept[1]];

    let (across, towards) = (edges[0].cross(edges[1]), newest.centre.cross(edges[2]));
    let per_volume = f32x4::ONE / across.dot(edges[2]);
    let (s, t, u) = (
        edges[1].dot(towards) * per_volume,
        -edges[0].dot(towards) * per_volume,
        -newest.centre.dot(across) * per_volume,
    );
    let holds_origin = s.simd_ge(zero) & t.simd_ge(zero) & u.simd_ge(zero) & (s + t + u).simd_le(f32x4::ONE);
    Ball::select(holds_origin, newest.towards(a, s).plus(newest, b, t).plus(newest, c, u), blend)
}

/// The point nearest to the origin inside a triangle, or failing that on its first edge, as a fraction of each edge.
/// Also returns how much less its squared distance is than the corner's.
#[inline(always)]
fn nearest_on_face(corner: Vec3x4, first: Vec3x4, second: Vec3x4) -> ([f32x4; 2], f32x4) {
    let (ff, fs, ss) = (first.dot(first), first.dot(second), second.dot(second));
    let (along_first, along_second) = (-corner.dot(first), -corner.dot(second));
    let per_area = f32x4::ONE / (ff * ss - fs * fs);
    let (s, t) = ((along_first * ss - along_second * fs) * per_area, (along_second * ff - along_first * fs) * per_area);
    let is_inside = s.simd_gt(f32x4::ZERO) & t.simd_gt(f32x4::ZERO) & (s + t).simd_le(f32x4::ONE);
    let (s, t) = (is_inside.select(s, clamp_lanes(along_first / ff, f32x4::ZERO, f32x4::ONE)), is_inside & t);
    ([s, t], s * (along_first * 2.0 - s * ff - t * fs * 2.0) + t * (along_second * 2.0 - t * ss))
}

#[inline(never)]
fn search(a: &Shapes, b: &Shapes, rounds: usize) -> Verdicts {
    let apart = b.proxies.centre - a.proxies.centre;
    let (radius, doubt) = (a.proxies.radius + b.proxies.radius, a.proxies.doubt(&b.proxies));
    let (in_a, in_b) = (a.inner_ball(apart), b.inner_ball(-apart));
    let first = Ball { centre: apart + in_b.centre - in_a.centre, radius: in_a.radius + in_b.radius };
    let (mut ball, mut simplex, mut verdicts) = (first, [first; 3], Verdicts { touching: 0, apart: 0 });
    for round in 0..=rounds {
        let distance = ball.centre.length();
        verdicts.touching |= (distance + doubt).simd_le(ball.radius + radius).to_bitmask();
        if round == rounds || verdicts.touching | verdicts.apart == 0b1111 {
            break;
        }
        let point = apart + b.support(-ball.centre) - a.support(ball.centre);
        verdicts.apart |=
            (point.dot(ball.centre).simd_gt((radius + doubt) * distance) & distance.simd_gt(doubt)).to_bitmask();
        let newest = Ball { centre: point, radius: f32x4::ZERO }.towards(first, SHRINK.into());
        if round == 0 {
            (ball, simplex[0]) = (nearest_on_edge(first, newest), newest);
        } else {
            ball = nearest_blend(&mut simplex, newest);
        }
    }
    verdicts
}

/// The cores of four shapes, each measured from the centre of its proxy.
struct Shapes<'a> {
    proxies: Proxy4,
    is_cylinder: f32x4,
    is_hull: f32x4,
    hulls: [Option<(&'a Hull, &'a Geometry)>; 4],
    /// The scale of each hull, with its signs, and the sphere inside it before that scale.
    scale: Vec3x4,
    hull_balls: Ball,
}

impl<'a> Shapes<'a> {
    #[inline(never)]
    fn new([a, b, c, d]: &[Operand<'a>; 4]) -> Self {
        let mask = |test: fn(&Operand) -> bool| {
            let bit = |operand, lane: u32| i32::from(test(operand)) << lane;
            let bits = i32x4::splat(bit(a, 0) | bit(b, 1) | bit(c, 2) | bit(d, 3));
            bytemuck::cast((bits & i32x4::from_array([1, 2, 4, 8])).simd_gt(i32x4::ZERO))
        };
        let ball = |operand: &Operand| {
            operand
                .hull
                .map_or(Vec4::ZERO, |(hull, faces)| (hull.centre - faces.bounds.centre()).extend(hull.inner_radius))
        };
        let (centre, radius) = Vec3x4::split([ball(a), ball(b), ball(c), ball(d)]);
        Self {
            proxies: Proxy4::load([a.proxy, b.proxy, c.proxy, d.proxy]),
            is_cylinder: mask(|operand| operand.is_cylinder),
            is_hull: mask(|operand| operand.hull.is_some()),
            hulls: [a.hull, b.hull, c.hull, d.hull],
            scale: Vec3x4::from_rows([a.scale, b.scale, c.scale, d.scale]),
            hull_balls: Ball { centre, radius },
        }
    }

    /// The largest sphere inside each core. In a long or a wide one, it is placed as near to `target` as it fits.
    #[inline(always)]
    fn inner_ball(&self, target: Vec3x4) -> Ball {
        let Proxy4 { rotation, half, .. } = &self.proxies;
        let least = |Vec3x4 { x, y, z }: Vec3x4| x.fast_min(y).fast_min(z);
        let Vec3x4 { x, y, z } = rotation.apply_transpose(target).clamp_to(*half + -least(*half));
        let in_box = Vec3x4::new(x & !self.is_cylinder, y, z & !self.is_cylinder);
        Ball {
            centre: rotation.apply(Vec3x4::select(self.is_hull, self.hull_balls.centre.times(self.scale), in_box)),
            radius: self.is_hull.select(self.hull_balls.radius * least(self.scale.abs()), least(*half)),
        }
    }

    #[inline(always)]
    fn support(&self, direction: Vec3x4) -> Vec3x4 {
        let Proxy4 { rotation, half, .. } = &self.proxies;
        let local @ Vec3x4 { x, y, z } = rotation.apply_transpose(direction);
        let mut point = Vec3x4::new(half.x.copysign(x), half.y.copysign(y), half.z.copysign(z));
        if self.is_cylinder.any() {
            // The added term keeps a direction along the axis from being divided by zero.
            let to_rim = half.x / (x * x + z * z + f32::MIN_POSITIVE).sqrt();
            point = Vec3x4::select(self.is_cylinder, Vec3x4::new(x * to_rim, point.y, z * to_rim), point);
        }
        if self.is_hull.any() {
            point = Vec3x4::select(self.is_hull, self.hull_supports(local), point);
        }
        rotation.apply(point)
    }

    #[inline(never)]
    fn hull_supports(&self, direction: Vec3x4) -> Vec3x4 {
        let directions = direction.times(self.scale).rows();
        let vertex = |lane: usize| {
            self.hulls[lane].map_or(Vec3A::ZERO, |(hull, faces)| hull.rough_support(faces, directions[lane]))
        };
        Vec3x4::from_rows([vertex(0), vertex(1), vertex(2), vertex(3)]).times(self.scale)
    }
}
