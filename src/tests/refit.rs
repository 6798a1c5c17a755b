//! The float32 refit against the float64 shapes, and the decomposition of matrices against glam's composition.

use super::exact::{BOUNDED, Exact, Kind, random_setting, touch};
use super::random::Random;
use crate::collide::Placed;
use crate::math::{Linear, Pose, Pose4, axes_of};
use crate::proxy::{Class, LocalProxy, LocalProxy4, refit};
use glam::{DMat3, DMat4, DQuat, DVec3};

fn any_shape(random: &mut Random) -> (Exact, f64) {
    let ((size, centre, margin), kind) = (random_setting(random), random.pick(&BOUNDED));
    let mut shape = Exact::random(random, kind, size, centre);
    if random.chance(0.3) {
        shape.offset = random.vector(-3.0, 3.0) * size;
    }
    (shape, margin)
}

#[test]
fn a_proxy_and_its_aabb_hold_the_shape_and_are_tight_round_a_sphere_or_a_box() {
    for seed in 0..30_000 {
        let random = &mut Random(seed);
        let (shape, margin) = any_shape(random);
        let body = shape.body();
        let (proxy, aabb, class) = (body.get().proxy, body.get().aabb, body.get().class);
        let axes = axes_of(proxy.rotation.as_dquat());
        for direction in [DVec3::X, DVec3::NEG_Y, DVec3::Z, axes.x_axis, -axes.y_axis, random.direction()] {
            let farthest = shape.farthest(direction);
            let is_in_aabb = farthest.cmpge(aabb.min.as_dvec3()).all() && farthest.cmple(aabb.max.as_dvec3()).all();
            let extent =
                (axes.transpose() * direction).abs().dot(proxy.half.as_dvec3()) + f64::from(proxy.centre_and_radius.w);
            let spare = extent - direction.dot(farthest - proxy.centre().as_dvec3());
            assert!(is_in_aabb && spare >= -direction.abs().dot(proxy.tolerance.as_dvec3()), "seed {seed}: {shape:?}");
            assert!(
                !matches!(class, Class::Sphere | Class::Box | Class::Capsule) || spare < margin,
                "seed {seed}: {shape:?}"
            );
        }
    }
}

#[test]
fn offsets_and_matrices_keep_spheres_and_boxes_on_their_closed_forms() {
    for seed in 0..3000 {
        let random = &mut Random(seed);
        let (kind, class) =
            random.pick(&[(Kind::Sphere, Class::Sphere), (Kind::Box, Class::Box), (Kind::Aabb, Class::Box)]);
        let mut shape = Exact::random(random, kind, 1.0, DVec3::ZERO);
        shape.shear = random.chance(0.5).then_some(DMat3::IDENTITY);
        shape.offset = random.vector(-1.0, 1.0);
        if shape.shear.is_some() || shape.scale.abs() != DVec3::splat(shape.scale.x.abs()) {
            shape.offset_rotation = DQuat::IDENTITY;
        }
        assert_eq!(shape.body().get().class, class, "seed {seed}: {shape:?}");
    }
}

#[test]
fn a_fit_does_not_depend_on_its_lane_or_on_the_other_three() {
    for seed in 0..5000 {
        let random = &mut Random(seed);
        let bodies: [Placed; 4] = std::array::from_fn(|_| any_shape(random).0.body());
        let (mut local, mut poses, mut proxies) = (LocalProxy4::default(), Pose4::default(), Default::default());
        for (lane, body) in bodies.iter().enumerate() {
            local.set(lane, &LocalProxy::of(&body.local));
            poses.set(lane, &body.pose());
        }
        let fitted = refit(&local, &poses, &bodies.each_ref().map(|body| body.local.clone()), &mut proxies);
        for (lane, alone) in bodies.iter().map(Placed::get).enumerate() {
            let together = (&proxies[lane], &fitted.aabbs[lane], fitted.classes[lane]);
            assert_eq!(together, (alone.proxy, alone.aabb, alone.class), "seed {seed}");
        }
    }
}

#[test]
fn a_matrix_gives_back_its_rotation_and_scale_in_any_lane() {
    for seed in 0..20_000 {
        let random = &mut Random(seed);
        let matrices = [(); 4].map(|()| {
            let mut scale =
                random.vector(-6.0, 6.0).map(|exponent| 10_f64.powf(exponent)) * random.direction().signum();
            if random.chance(0.1) {
                scale[random.below(3)] = 0.0;
            }
            DMat4::from_scale_rotation_translation(scale, random.rotation(), random.vector(-9.0, 9.0)).as_mat4()
        });
        let (mut together, alone) = (Pose4::default(), matrices.map(|matrix| Pose::from_matrix(matrix.as_ref())));
        let is_flat = |pose: &Pose| pose.scale().abs().min_element() == 0.0;
        if together.set_matrices(&matrices.map(|matrix| matrix.to_cols_array())).is_some() {
            assert_eq!([0, 1, 2, 3].map(|lane| together.get(lane)), alone, "seed {seed}");
        } else {
            assert!(alone.iter().any(is_flat), "seed {seed}");
        }
        let (pose, matrix) = (alone[0], matrices[0]);
        assert!(matches!(pose.linear, Linear::Orthogonal { .. }), "seed {seed}");
        assert_eq!(pose.position, matrix.w_axis.truncate());
        let again = axes_of(pose.rotation().as_dquat()) * DMat3::from_diagonal(pose.scale().as_dvec3());
        for axis in 0..3 {
            let column = matrix.col(axis).truncate().as_dvec3();
            assert!(again.col(axis).distance(column) <= 2.5e-7 * column.length(), "seed {seed}");
        }
    }
}

#[test]
fn a_level_floor_a_million_wide_stays_level_when_a_matrix_places_it() {
    for seed in 0..5000 {
        let random = &mut Random(seed);
        let mut floor = Exact::new(Kind::Box, DVec3::ZERO, DVec3::ONE);
        // A three.js plane, rotated to lie flat.
        floor.rotation =
            DQuat::from_rotation_y(random.between(0.0, 6.3)) * DQuat::from_rotation_x(-std::f64::consts::FRAC_PI_2);
        (floor.scale, floor.shear) = (random.vector(1e6, 2e6).with_z(0.0), Some(DMat3::IDENTITY));
        floor.scale.z = random.pick(&[0.0, 0.01]);
        let ball = Exact::new(Kind::Sphere, DVec3::ZERO, DVec3::ONE);
        let resting = ball.moved(random.vector(-3e5, 3e5).with_y(1.0 + floor.scale.z / 2.0));
        assert!(touch(&floor, &resting) && !touch(&floor, &resting.moved(DVec3::Y * 0.01)), "seed {seed}");
    }
}
