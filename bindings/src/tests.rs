//! The exports in a browser, driven through the staging buffer as the typed layer drives them.

use crate::messages::{
    self, Add, Call, ColliderFields, Field, List, PerRow, Raycast, RunStep, SetTransforms, Shape, Update,
};
use crate::refusal::take_refusal;
use crate::staging::{reserve, with_buffer};
use crate::world::World;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const SPHERE: Shape = Shape::Sphere { radius: 0.5 };
const CUBE: Shape = Shape::Box { size: [1.0; 3], rounding: None };

/// None if the export refuses the request.
fn call<C: Call>(request: C, export: impl FnOnce() -> bool) -> Option<C::Reply> {
    assert!(reserve(0));
    with_buffer(|message, _| request.write(message));
    export().then(|| with_buffer(|message, _| Field::read(message)))
}

/// Puts a list among those of the next request, `start` words in.
fn staged<T: bytemuck::Pod>(start: usize, items: &[T]) -> List<T> {
    let words: &[u32] = bytemuck::cast_slice(items);
    assert!(reserve(start + words.len()));
    with_buffer(|_, lists| bytemuck::cast_slice_mut(lists)[start..][..words.len()].copy_from_slice(words));
    List::new(start as u32, items.len() as u32)
}

fn add(world: &mut World, shape: Shape, position: [f32; 3]) -> u32 {
    let fields = ColliderFields { position: Some(position), ..Field::read(&[0.0; ColliderFields::WIDTH]) };
    call(Add { collider: messages::Collider { shape, fields } }, || world.add()).unwrap()
}

fn set_positions(world: &mut World, ids: &[u32], positions: &[[f32; 3]]) -> Option<()> {
    let (positions, ids) = (PerRow(staged(ids.len(), positions)), staged(0, ids));
    call(SetTransforms { ids, positions, rotations: None, scales: None }, || world.set_transforms())
}

/// How many pairs there are, how many began and how many ended.
fn step(world: &mut World) -> [u32; 3] {
    let step = call(RunStep {}, || world.run_step()).unwrap();
    [step.pairs.length, step.began.length, step.ended.length]
}

#[wasm_bindgen_test]
fn a_pair_begins_and_ends() {
    let mut world = World::new();
    let (a, b) = (add(&mut world, SPHERE, [0.0; 3]), add(&mut world, CUBE, [1.0, 0.0, 0.0]));
    assert_eq!([step(&mut world), step(&mut world)], [[1, 1, 0], [1, 0, 0]]);
    assert!(world.remove(b) && world.was_paired(b) && world.has(a));
    assert_eq!(step(&mut world), [0, 0, 1]);
}

#[wasm_bindgen_test]
fn the_simd_step_finds_the_pairs_of_brute_force() {
    let mut world = World::new();
    let ids: Vec<_> = (0..2000).map(|i| add(&mut world, if i % 2 == 0 { SPHERE } else { CUBE }, [0.0; 3])).collect();
    // On eighths every test is exact, so brute force needs no tolerance.
    let mut seed = 1_u32;
    let mut eighths = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as f32 / 8.0
    };
    let positions: Vec<_> = ids.iter().map(|_| [eighths(), eighths(), eighths()]).collect();
    set_positions(&mut world, &ids, &positions).unwrap();

    let mut expected = Vec::new();
    for (a, b) in (0..ids.len()).flat_map(|a| (a + 1..2000).map(move |b| (a, b))) {
        let halves = (a % 2 + b % 2) as f32 / 2.0;
        let gap = |axis: usize| ((positions[a][axis] - positions[b][axis]).abs() - halves).max(0.0).powi(2);
        if gap(0) + gap(1) + gap(2) <= (1.0 - halves).powi(2) {
            expected.push([ids[a], ids[b]]);
        }
    }
    assert!(expected.len() > 250);
    assert_eq!(world.0.step().unwrap().pairs, expected);
}

#[wasm_bindgen_test]
fn the_clock_steps_at_its_rate() {
    let mut world = World::new();
    let steps = (0..600).filter_map(|_| call(Update { seconds: 1.0 / 120.0 }, || world.update()).unwrap());
    assert_eq!(steps.count(), 100);
}

#[wasm_bindgen_test]
fn a_ray_hits_the_nearest_and_names_a_triangle() {
    let mut world = World::new();
    add(&mut world, CUBE, [0.0, 0.0, -9.0]);
    let near = add(&mut world, SPHERE, [0.0, 0.0, -5.0]);
    let vertices = staged(0, &[[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0]]);
    let mesh = add(&mut world, Shape::Mesh { vertices, indices: None, clockwise: None }, [0.0, 2.0, 0.0]);
    let hit = |direction| {
        let hit = call(Raycast { origin: [0.0; 3], direction, options: None }, || world.raycast()).unwrap();
        hit.map(|hit| (hit.id, hit.distance, hit.normal, hit.triangle))
    };
    assert_eq!(hit([0.0, 0.0, -3.0]), Some((near, 4.5, [0.0, 0.0, 1.0], None)));
    assert_eq!(hit([0.0, 1.0, 0.0]), Some((mesh, 2.0, [0.0, -1.0, 0.0], Some(0))));
    assert_eq!(hit([1.0, 0.0, 0.0]), None);
}

#[wasm_bindgen_test]
fn a_refusal_names_its_row_and_changes_nothing() {
    let mut world = World::new();
    let ids = [add(&mut world, SPHERE, [0.0; 3]), add(&mut world, CUBE, [0.0; 3])];
    assert_eq!(set_positions(&mut world, &ids, &[[9.0; 3], [0.0, f32::NAN, 0.0]]), None);
    assert!(take_refusal().starts_with("invalid-argument positions at index 1 must be finite"));
    assert_eq!(step(&mut world), [1, 1, 0]);
}
