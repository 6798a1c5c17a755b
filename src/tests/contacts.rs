//! Penetration depths and casts for every supported pair of shapes, against parry.
//!
//! The results should agree within the margin from `random_setting`. If they do not, the support points decide: they
//! give the overlap of two convex shapes along any direction, and the depth is the smallest such overlap.

use super::exact::{CONVEX, Exact, KINDS, Kind, SURFACES, UNBOUNDED, random_setting, touch};
use super::oracle::{from_parry, to_parry};
use super::random::Random;
use crate::gjk::Separation;
use crate::index::Demand;
use crate::query::{Filter, Hit, single};
use crate::world::World;
use glam::DVec3;
use parry3d_f64::math::Vector;
use parry3d_f64::query::{self, ShapeCastOptions};

const CASES: u64 = 400;

struct Case {
    a: Exact,
    b: Exact,
    size: f64,
    margin: f64,
    random: Random,
}

fn cases(a_kind: Kind, b_kind: Kind) -> impl Iterator<Item = Case> {
    (0..CASES).map(move |seed| {
        let mut random = Random(seed);
        let (size, centre, margin) = random_setting(&mut random);
        let a = Exact::random(&mut random, a_kind, size, centre);
        let b = Exact::random(&mut random, b_kind, size, centre);
        let b = b.moved((a.position - b.position) * random.pick(&[0.0, 0.7, 1.0]));
        Case { a, b, size, margin, random }
    })
}

fn world_of(shapes: &[&Exact]) -> World {
    let mut world = World::with_max_pairs(1);
    for shape in shapes {
        world.add(shape.collider()).unwrap();
    }
    world
}

/// Splits a thin plane into its two half-spaces. Any other shape is returned unchanged.
fn sides(shape: &Exact) -> Vec<Exact> {
    let side = |sign: f64| Exact { kind: Kind::HalfSpace, vector: shape.vector * sign, ..shape.clone() };
    if shape.kind == Kind::Plane { vec![side(1.0), side(-1.0)] } else { vec![shape.clone()] }
}

/// How far `b` must move along a direction to be clear of `a`. Both are convex.
pub fn overlap_along(a: &Exact, b: &Exact, normal: DVec3) -> f64 {
    (a.farthest(normal) - b.farthest(-normal)).dot(normal)
}

/// The depth that parry reports for two convex shapes, and their true overlap along parry's normal.
fn depth_by_parry(a: &Exact, b: &Exact, size: f64) -> Option<(f64, f64)> {
    let by_side = sides(a).into_iter().map(|a| {
        let ((a_pose, a_shape), (b_pose, b_shape)) =
            (a.piece_in_parry(a.position, size), b.piece_in_parry(a.position, size));
        let contact = query::contact(&a_pose, &*a_shape, &b_pose, &*b_shape, 0.0).unwrap()?;
        Some((-contact.dist * size, overlap_along(&a, b, from_parry(contact.normal1))))
    });
    by_side.collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Checks that the witness points lie on the shapes, and that moving by the depth separates the shapes.
pub fn check_witnesses(a: &Exact, b: &Exact, separation: &Separation, margin: f64) {
    assert!((separation.normal.length() - 1.0).abs() < 1e-9, "{separation:?} {a:?} {b:?}");
    for (shape, point) in [(a, separation.on_a()), (b, separation.on_b)] {
        let off = single::closest_point(&shape.body(), point, true).distance(point);
        assert!(off < margin, "a point is {off} off its surface: {separation:?} {a:?} {b:?}");
    }
    let left = overlap_along(a, b, separation.normal) + separation.distance;
    assert!(left.abs() < margin_for(a, margin), "moving by the depth leaves {left}: {separation:?} {a:?} {b:?}");
}

/// Checks that no sampled direction, near the normal or far from it, separates the shapes with a shorter move.
pub fn check_is_least(a: &Exact, b: &Exact, separation: &Separation, margin: f64) {
    let random = &mut Random(0);
    for spread in [100.0, 0.3, 0.01].repeat(60) {
        let direction = (separation.normal + random.direction() * spread).normalize();
        assert!(
            overlap_along(a, b, direction) > -separation.distance - margin,
            "{direction} beats {separation:?}: {a:?} {b:?}"
        );
    }
}

/// A ray is hundreds of units long here, which magnifies the rounding error of its direction.
fn margin_for(shape: &Exact, margin: f64) -> f64 {
    margin * if shape.kind == Kind::Ray { 30.0 } else { 1.0 }
}

pub fn contact(a: &Exact, b: &Exact) -> Option<Separation> {
    let contact = world_of(&[a, b]).contact(1, 2).unwrap();
    assert_eq!(contact.is_some(), touch(a, b), "{a:?} {b:?}");
    contact.map(|contact| {
        let (normal, on_b) = (DVec3::from(contact.normal), DVec3::from(contact.point_b));
        Separation { normal, distance: normal.dot(on_b - DVec3::from(contact.point_a)), on_b }
    })
}

/// Checks the depth of two convex shapes, and returns whether parry agrees with it.
fn checked_depth(a: &Exact, b: &Exact, size: f64, margin: f64) -> Option<bool> {
    let (reported, shown) = depth_by_parry(a, b, size).unwrap_or((0.0, f64::INFINITY));
    let Some(separation) = contact(a, b) else {
        assert!(reported < margin, "parry finds a depth of {reported}: {a:?} {b:?}");
        return None;
    };
    check_witnesses(a, b, &separation, margin);
    assert!(-separation.distance < shown + margin, "parry parts them by {shown}: {separation:?} {a:?} {b:?}");
    let agrees = (reported + separation.distance).abs() < margin;
    if !agrees {
        check_is_least(a, b, &separation, margin);
    }
    Some(agrees)
}

#[test]
fn depths_agree_with_parry_or_are_shown_to_be_right() {
    let (mut agreed, mut parry_erred) = (0, 0);
    for (a_kind, b_kind) in CONVEX.into_iter().chain(UNBOUNDED).flat_map(|a| CONVEX.map(|b| (a, b))) {
        for Case { a, b, size, margin, .. } in cases(a_kind, b_kind) {
            if let Some(agrees) = checked_depth(&a, &b, size, margin) {
                *(if agrees { &mut agreed } else { &mut parry_erred }) += 1;
            }
        }
    }
    println!("{agreed} depths agree, and parry errs in {parry_erred}");
    assert!(agreed > 15_000 && parry_erred < agreed / 100);
}

#[test]
fn a_push_from_a_crumpled_surface_clears_the_triangles_that_were_touched() {
    let (mut cleared, mut opposed) = (0, 0);
    for (a_kind, b_kind) in SURFACES.into_iter().flat_map(|a| CONVEX.map(|b| (a, b))) {
        for Case { a, b, size, margin, .. } in cases(a_kind, b_kind) {
            let Some(separation) = contact(&a, &b) else { continue };
            let off = single::closest_point(&b.body(), separation.on_b, true).distance(separation.on_b);
            assert!(off < margin, "the point is {off} off the shape: {separation:?} {a:?} {b:?}");
            let pushed = b.moved(separation.normal * -separation.distance);
            let depth =
                |shape: &Exact, piece: &Exact| depth_by_parry(piece, shape, size).map_or(0.0, |(depth, _)| depth);
            let touched: Vec<_> = a.pieces().into_iter().filter(|piece| touch(piece, &b)).collect();
            let is_clear = touched.iter().all(|piece| depth(&pushed, piece) < 4.0 * margin);
            assert!(is_clear || touched.len() > 1, "one triangle cannot oppose itself: {separation:?} {a:?} {b:?}");
            *(if is_clear { &mut cleared } else { &mut opposed }) += 1;
        }
    }
    assert!(cleared > 2000 && opposed < cleared / 20, "{cleared} are cleared and {opposed} are not");
}

#[test]
fn a_surface_leaves_a_plane_by_its_deepest_vertex() {
    for (a_kind, b_kind) in [Kind::Plane, Kind::HalfSpace].into_iter().flat_map(|a| SURFACES.map(|b| (a, b))) {
        for Case { a, b, margin, .. } in cases(a_kind, b_kind) {
            if let Some(separation) = contact(&a, &b) {
                let depths = sides(&a).into_iter().map(|side| overlap_along(&side, &b, side.anchor_and_direction().1));
                assert!((separation.distance + depths.fold(f64::MAX, f64::min)).abs() < margin, "{a:?} {b:?}");
                check_witnesses(&a, &b, &separation, margin);
            }
        }
    }
}

fn cast_by_parry(moving: &Exact, direction: DVec3, target: &Exact, size: f64) -> Option<f64> {
    let (pose, shape) = moving.in_parry(moving.position, size);
    let cast = |piece: &Exact| {
        let (target_pose, target) = piece.piece_in_parry(moving.position, size);
        let hit = query::cast_shapes(
            &pose,
            to_parry(direction),
            &*shape,
            &target_pose,
            Vector::ZERO,
            &*target,
            ShapeCastOptions::default(),
        );
        hit.unwrap().map(|hit| hit.time_of_impact * size)
    };
    // A shape always starts inside one of a thin plane's half-spaces, so hits at 0 are dropped.
    sides(target)
        .iter()
        .flat_map(Exact::pieces)
        .filter_map(|piece| cast(&piece))
        .filter(|&travel| travel > 0.0)
        .reduce(f64::min)
}

/// Checks that the hit's plane separates the shapes, that the cast moves into it, and that the point lies on both.
pub fn check_hit(moving: &Exact, direction: DVec3, target: &Exact, hit: &Hit, margin: f64) {
    let arrived = moving.moved(direction * hit.distance);
    let piece = &target.pieces()[hit.part.map_or(0, |part| part.index()) as usize];
    let margin = margin_for(target, margin) + 1e-6 * hit.distance;
    let overlap = overlap_along(piece, &arrived, hit.normal);
    assert!(overlap.abs() < margin && hit.normal.dot(direction) < 0.0, "{overlap}: {hit:?} {moving:?} {target:?}");
    // For a grazing hit, the error in the point is about the square root of the error in the distance.
    let margin = margin * if hit.normal.dot(direction) > -1e-3 { 10.0 } else { 1.0 };
    for shape in [piece, &arrived] {
        let off = single::closest_point(&shape.body(), hit.point, false).distance(hit.point);
        assert!(off < margin, "the point is {off} off: {hit:?} {direction} {moving:?} {target:?}");
    }
}

pub fn shapecast(moving: &Exact, direction: DVec3, target: &Exact) -> Option<Hit> {
    world_of(&[target])
        .query(Demand::Searches(1), Filter::default(), |scope| {
            scope.shapecast(&moving.body(), Some(direction), f64::INFINITY)
        })
        .flatten()
        .unwrap()
        .found()
}

#[test]
fn casts_agree_with_parry_or_are_shown_to_be_right() {
    let (mut agreed, mut missed, mut parry_erred) = (0, 0, 0);
    for (moving_kind, target_kind) in CONVEX.into_iter().flat_map(|a| KINDS.map(|b| (a, b))) {
        for Case { a, b: target, size, margin, mut random } in cases(moving_kind, target_kind) {
            let direction = if random.chance(0.3) { random.pick(&DVec3::AXES) } else { random.direction() };
            let moving = a.moved(direction * size * -random.between(3.0, 12.0));
            if touch(&moving, &target) {
                continue;
            }
            let hit = shapecast(&moving, direction, &target);
            hit.inspect(|hit| check_hit(&moving, direction, &target, hit, margin));
            match (hit, cast_by_parry(&moving, direction, &target, size)) {
                (None, None) => missed += 1,
                (Some(hit), Some(travel)) if (hit.distance - travel).abs() * -hit.normal.dot(direction) < margin => {
                    agreed += 1
                }
                (hit, travel) => {
                    // If parry reports an earlier hit, the shapes must be apart there or only graze.
                    if let Some(travel) = travel.filter(|&travel| hit.is_none_or(|hit| travel < hit.distance)) {
                        let deeper = contact(&target, &moving.moved(direction * (travel + margin)));
                        assert!(
                            deeper.is_none_or(|separation| -separation.distance < margin / 4.0),
                            "{travel} {hit:?} {direction} {moving:?} {target:?}"
                        );
                    }
                    parry_erred += 1;
                }
            }
        }
    }
    println!("{agreed} casts agree, {missed} miss in both, and parry errs in {parry_erred}");
    assert!(agreed > 15_000 && missed > 3000 && parry_erred < agreed / 100);
}
