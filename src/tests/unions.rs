//! Cones, ellipsoids, rounded shapes, compounds and voxels, against every other shape. For parry, each is a union of its own
//! shapes, each under a transform.

use super::exact::{BOUNDED, CONVEX, Exact, Kind, random_setting};
use super::oracle::{from_parry, to_parry};
use super::random::Random;
use crate::{Collider, Filter, Shape, World};
use glam::{DAffine3, DQuat, DVec3, Vec3};
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::details::{
    closest_points_support_map_support_map, local_ray_intersection_with_support_map_with_params,
};
use parry3d_f64::query::gjk::VoronoiSimplex;
use parry3d_f64::query::{ClosestPoints, Ray};
use parry3d_f64::shape::{SharedShape, SupportMap};

const CASES: u64 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Plain(Kind),
    Cone,
    Ellipsoid,
    RoundedBox,
    RoundedCylinder,
    RoundedCone,
    RoundedHull,
    Compound,
    Voxels,
}

use Form::*;
const FORMS: [Form; 8] = [Cone, Ellipsoid, RoundedBox, RoundedCylinder, RoundedCone, RoundedHull, Compound, Voxels];

/// It is in a space in which the shapes are near the origin, and about 1 in size.
struct Piece {
    shape: SharedShape,
    transform: DAffine3,
    rounding: f64,
}

impl SupportMap for Piece {
    fn local_support_point(&self, direction: Vector) -> Vector {
        let local = to_parry(self.transform.matrix3.transpose() * from_parry(direction));
        let point = from_parry(self.shape.as_support_map().unwrap().local_support_point(local));
        to_parry(self.transform.transform_point3(point)) + direction.normalize() * self.rounding
    }
}

struct Setting {
    random: Random,
    size: f64,
    centre: DVec3,
    /// In units of the size.
    margin: f64,
}

impl Setting {
    fn new(seed: u64) -> Self {
        let mut random = Random(seed);
        let (size, centre, margin) = random_setting(&mut random);
        Self { random, size, centre, margin: 2.0 * margin / size }
    }

    fn pieces_of(&self, exact: &Exact, rounding: f64) -> Vec<Piece> {
        let piece = |exact: &Exact| {
            let (pose, shape) = exact.piece_in_parry(self.centre, self.size);
            let rotation = DQuat::from_array(pose.rotation.to_array());
            Piece {
                shape,
                transform: DAffine3::from_rotation_translation(rotation, from_parry(pose.translation)),
                rounding,
            }
        };
        exact.pieces().iter().map(piece).collect()
    }

    fn shape(&mut self, form: Form) -> (Collider, Vec<Piece>) {
        let kind = match form {
            Plain(kind) => kind,
            RoundedCylinder => Kind::Cylinder,
            RoundedHull => Kind::Hull,
            Cone | Ellipsoid | RoundedBox | RoundedCone | Compound | Voxels => Kind::Box,
        };
        let exact = Exact::random(&mut self.random, kind, self.size, self.centre);
        let (collider, to_world, size) = (exact.collider(), exact.to_world(), exact.vector.as_vec3());
        let info = {
            let mut world = World::new();
            world.add(collider.clone()).and_then(|id| world.get(id)).unwrap()
        };
        let rounding = (self.random.between(0.01, 0.5) * self.size) as f32;
        let scaled_rounding = f64::from(rounding * Vec3::from(info.scale).abs().max_element()) / self.size;
        let transform =
            DAffine3::from_scale(DVec3::splat(1.0 / self.size)) * DAffine3::from_translation(-self.centre) * to_world;
        let stretched = |shape, stretch, rounding| {
            vec![Piece { shape, transform: transform * DAffine3::from_scale(stretch), rounding }]
        };
        let (cone, as_cone) = (Shape::cone(size.x, size.y), SharedShape::cone(exact.vector.y / 2.0, exact.vector.x));
        let (shape, pieces) = match form {
            Plain(_) => (info.shape, self.pieces_of(&exact, 0.0)),
            RoundedBox | RoundedCylinder | RoundedHull => {
                (info.shape.rounded(rounding).unwrap(), self.pieces_of(&exact, scaled_rounding))
            }
            Cone => (cone, stretched(as_cone, DVec3::ONE, 0.0)),
            RoundedCone => (cone.rounded(rounding).unwrap(), stretched(as_cone, DVec3::ONE, scaled_rounding)),
            Ellipsoid => (Shape::ellipsoid(size.into()), stretched(SharedShape::ball(0.5), exact.vector, 0.0)),
            Compound => self.compound(&to_world),
            Voxels => {
                let cells: Vec<u8> = (0..12).map(|cell| (cell == 4 || self.random.chance(0.5)).into()).collect();
                let block = |cell: usize| {
                    let centre = DVec3::new((cell % 3) as f64, (cell / 3 % 2) as f64, (cell / 6) as f64) + 0.5;
                    let transform =
                        transform * DAffine3::from_scale(exact.vector / 2.0) * DAffine3::from_translation(centre);
                    Piece { shape: SharedShape::cuboid(0.5, 0.5, 0.5), transform, rounding: 0.0 }
                };
                let pieces = (0..12).filter(|&cell| cells[cell] != 0).map(block).collect();
                (Shape::voxels([3, 2, 2], &cells, (size / 2.0).into()).unwrap(), pieces)
            }
        };
        (collider.shape(shape), pieces)
    }

    /// For parry, each part is placed as a collider of its own would be, by the product of the two transforms.
    fn compound(&mut self, to_world: &DAffine3) -> (Shape, Vec<Piece>) {
        let (mut parts, mut pieces) = (Vec::new(), Vec::new());
        let kinds: Vec<_> = CONVEX.into_iter().filter(|&kind| kind != Kind::Aabb).chain([Kind::Mesh]).collect();
        for at in 0..3 {
            let kind = if at == 0 { Kind::Box } else { self.random.pick(&kinds) };
            let part = Exact::random(&mut self.random, kind, self.size / 2.0, DVec3::ZERO);
            let pose = Exact { offset: DVec3::ZERO, offset_rotation: DQuat::IDENTITY, ..part.clone() }.to_world();
            let DAffine3 { matrix3, translation: position } = *to_world * pose;
            let apart =
                Exact { position, shear: Some(matrix3), rotation: DQuat::IDENTITY, scale: DVec3::ONE, ..part.clone() };
            parts.push(part.collider());
            pieces.extend(self.pieces_of(&apart, 0.0));
        }
        (Shape::compound(&parts).unwrap(), pieces)
    }
}

/// The distance after `b` has been moved, according to parry.
fn gap(a: &[Piece], b: &[Piece], shift: DVec3) -> f64 {
    let pose = Pose::from_translation(to_parry(shift));
    let gap = |(a, b)| match closest_points_support_map_support_map::<Piece, Piece>(&pose, a, b, f64::MAX) {
        ClosestPoints::WithinMargin(on_a, on_b) => on_a.distance(pose * on_b),
        ClosestPoints::Intersecting | ClosestPoints::Disjoint => 0.0,
    };
    a.iter().flat_map(|a| b.iter().map(move |b| (a, b))).map(gap).fold(f64::MAX, f64::min)
}

fn for_random_pairs(mut check: impl FnMut(&mut World, [&[Piece]; 2], &Setting, &str)) {
    for a in FORMS {
        for b in FORMS.into_iter().chain(BOUNDED.map(Plain)) {
            for seed in 0..CASES {
                let (mut setting, mut world) = (Setting::new(seed), World::new());
                let [one, other] = [a, b].map(|form| setting.shape(form));
                [one.0, other.0].into_iter().for_each(|collider| _ = world.add(collider).unwrap());
                check(&mut world, [&one.1, &other.1], &setting, &format!("{a:?} and {b:?}, seed {seed}"));
            }
        }
    }
}

fn shift_second(world: &mut World, shift: DVec3) {
    let position = Vec3::from(world.position(2).unwrap()).as_dvec3() + shift;
    world.set_position(2, position.as_vec3().into()).unwrap();
}

#[test]
fn pairs_and_distances_agree_with_parry() {
    let (mut touching, mut apart) = (0, 0);
    for_random_pairs(|world, [a, b], &Setting { size, margin, .. }, name| {
        let (expected, found) = (gap(a, b, DVec3::ZERO), world.distance(1, 2, f64::INFINITY).unwrap().unwrap());
        assert!((found.distance / size - expected).abs() < margin, "{found:?} against {expected}: {name}");
        assert_eq!(world.step().unwrap().pairs.len(), usize::from(found.distance == 0.0), "{name}");
        *(if expected == 0.0 { &mut touching } else { &mut apart }) += 1;
        for (point, other) in [(found.point_a, 2), (found.point_b, 1)] {
            let off =
                world.nearest(point, f64::INFINITY, Filter::default().exclude(&[other])).unwrap().unwrap().distance;
            assert!(off < margin * size, "a point is {off} off its shape: {name}");
        }
        if expected > 2.0 * margin {
            assert_eq!(world.distance(2, 1, found.distance - margin * size).unwrap(), None, "{name}");
            shift_second(world, DVec3::from(found.point_a) - DVec3::from(found.point_b));
            assert_eq!(world.step().unwrap().pairs.len(), 1, "the gap is closed: {name}");
        }
    });
    assert!(touching > 2000 && apart > 2000, "{touching} touch and {apart} do not");
}

#[test]
fn a_contact_takes_the_second_shape_just_clear() {
    let mut checked = 0;
    for_random_pairs(|world, [a, b], &Setting { size, margin, .. }, name| {
        // The contact with a surface of triangles heeds only those that are touched, and is tested in `surfaces.rs`.
        let has_triangles =
            a.iter().chain(b).any(|piece| piece.shape.as_triangle().is_some()) || name.contains("Voxels");
        let Some(contact) = world.contact(1, 2).ok().flatten().filter(|_| !has_triangles) else { return };
        let (normal, depth) = (DVec3::from(contact.normal), contact.depth / size);
        shift_second(world, normal * contact.depth);
        let left = world.contact(1, 2).unwrap().map_or(0.0, |contact| contact.depth / size);
        assert!(left < 4.0 * margin, "{left} is left after {contact:?}: {name}");
        assert!(gap(a, b, normal * depth) < 4.0 * margin, "{contact:?} goes too far: {name}");
        checked += 1;
    });
    assert!(checked > 2000, "{checked} contacts");
}

#[test]
fn rays_agree_with_parry() {
    let mut hits = 0;
    for (form, seed) in FORMS.into_iter().flat_map(|form| (0..2000).map(move |seed| (form, seed))) {
        let mut setting = Setting::new(seed);
        let (collider, pieces) = setting.shape(form);
        let Setting { mut random, size, centre, margin } = setting;
        let origin = random.vector(-3.0, 3.0);
        let direction = (pieces[0].transform.translation + random.vector(-1.0, 1.0) - origin).normalize();
        let by_parry = |origin: DVec3| {
            let (ray, simplex) = (Ray::new(to_parry(origin), to_parry(direction)), &mut VoronoiSimplex::new());
            let hit =
                |piece| local_ray_intersection_with_support_map_with_params::<Piece>(piece, simplex, &ray, 100.0, true);
            pieces.iter().filter_map(hit).map(|hit| hit.time_of_impact).fold(100.0, f64::min)
        };
        // A ray that grazes has no one right answer.
        let expected = by_parry(origin);
        if DVec3::AXES
            .iter()
            .flat_map(|&axis| [axis, -axis])
            .any(|axis| (by_parry(origin + axis * margin) - expected).abs() > 10.0 * margin)
        {
            continue;
        }
        let hit = crate::raycast(
            &collider,
            (centre + origin * size).into(),
            direction.into(),
            f64::INFINITY,
            Filter::default(),
        )
        .unwrap();
        let distance = hit.map_or(100.0, |hit| hit.distance / size);
        assert!((distance - expected).abs() < 10.0 * margin, "{hit:?} against {expected}: {form:?}, seed {seed}");
        let Some(hit) = hit.filter(|_| distance > 0.0) else { continue };
        // The piece that is hit lies behind the plane of the hit.
        let (normal, point) = (DVec3::from(hit.normal), (DVec3::from(hit.point) - centre) / size);
        let rise = |piece: &Piece| (from_parry(piece.local_support_point(to_parry(normal))) - point).dot(normal).abs();
        assert!(
            normal.dot(direction) < 0.0 && pieces.iter().any(|piece| rise(piece) < 10.0 * margin),
            "{hit:?}: {form:?}, seed {seed}"
        );
        hits += 1;
    }
    assert!(hits > 4000, "{hits} hits");
}
