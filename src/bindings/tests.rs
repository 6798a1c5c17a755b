//! The exported `World` in a browser, driven through the staging buffer as the typed layer drives it.

use super::calls::Call;
use super::canvas::measure_canvas;
use super::errors::{REFUSED, Status, refusal};
use super::staging::{MESSAGE_LENGTH, list_address, reserve, with_message};
use super::world::World;
use js_sys::{Float64Array, Reflect, Uint32Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const ABSENT: f64 = 0.0;
const GIVEN: f64 = 1.0;
const SPHERE: [f64; 2] = [0.0, 0.5];
const CUBE: [f64; 4] = [1.0, 1.0, 1.0, 1.0];
/// No limit, and hit from inside and from behind.
const RULES: [f64; 3] = [f64::INFINITY, 1.0, 1.0];
const NO_FILTER: [f64; 1] = [ABSENT];

fn new_world() -> World {
    super::set_up();
    accepted(reserve(1 << 14));
    World::new(1 << 20)
}

fn accepted(status: Status) -> u32 {
    assert_ne!(status, REFUSED);
    status as u32
}

fn memory() -> JsValue {
    wasm_bindgen::memory().unchecked_into::<js_sys::WebAssembly::Memory>().buffer()
}

fn send(parts: &[&[f64]]) {
    with_message(|message| message.reply(&parts.concat()));
}

fn send_ray(origin: [f64; 3], direction: [f64; 3]) {
    send(&[&[0.0; MESSAGE_LENGTH - 7], &origin, &direction, &[f64::INFINITY]]);
}

fn reply<const N: usize>() -> [f64; N] {
    with_message(|message| message.numbers())
}

fn add(world: &mut World, shape: &[f64], position: [f64; 3]) -> u32 {
    send(&[&[GIVEN], shape, &[ABSENT; 3], &[GIVEN], &position, &[ABSENT; 9]]);
    accepted(world.call(Call::Add, 0, 0))
}

fn set_positions(world: &mut World, ids: &[u32], positions: &[[f32; 3]]) -> Status {
    with_message(|message| {
        message.array(ids.len()).copy_from_slice(ids);
        message.rows(ids.len()).copy_from_slice(positions);
    });
    world.call(Call::SetTransforms, ids.len() as u32, 0)
}

/// The pairs, those that began and those that ended, read from the module's memory as JavaScript reads them.
fn step(world: &mut World) -> [Vec<u32>; 3] {
    accepted(world.call(Call::Step, 0, 0));
    let lists = with_message(|message| message.array(6).to_vec());
    let read = |list: usize| {
        let (address, length) = (lists[2 * list], lists[2 * list + 1]);
        // Allocated first, because growing the memory would empty the view.
        let mut ids = vec![0; length as usize];
        Uint32Array::new_with_byte_offset_and_length(&memory(), address, length).copy_to(&mut ids);
        ids
    };
    [0, 1, 2].map(read)
}

fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap()
}

#[wasm_bindgen_test]
fn a_pair_begins_and_ends() {
    let mut world = new_world();
    let a = add(&mut world, &SPHERE, [0.0; 3]);
    let b = add(&mut world, &CUBE, [1.0, 0.0, 0.0]);
    assert_eq!(step(&mut world), [vec![a, b], vec![a, b], vec![]]);
    assert_eq!(step(&mut world), [vec![a, b], vec![], vec![]]);
    assert!(world.remove(b) && world.was_paired(b));
    assert_eq!(step(&mut world), [vec![], vec![], vec![a, b]]);
    assert_eq!(Uint32Array::from(world.ids()).to_vec(), [a]);
}

#[wasm_bindgen_test]
fn the_simd_sweep_finds_the_pairs_of_brute_force() {
    let mut world = new_world();
    let ids: Vec<_> = (0..2000).map(|i| add(&mut world, if i % 2 == 0 { &SPHERE } else { &CUBE }, [0.0; 3])).collect();
    // On eighths every test is exact, so brute force needs no tolerance.
    let mut seed = 1_u32;
    let mut eighths = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 24) as f32 / 8.0
    };
    let positions: Vec<_> = ids.iter().map(|_| [eighths(), eighths(), eighths()]).collect();
    accepted(set_positions(&mut world, &ids, &positions));

    let mut expected = Vec::new();
    for (a, b) in (0..ids.len()).flat_map(|a| (a + 1..2000).map(move |b| (a, b))) {
        let halves = (a % 2 + b % 2) as f32 / 2.0;
        let gap = (glam::Vec3::from(positions[a]) - glam::Vec3::from(positions[b])).abs() - halves;
        if gap.max(glam::Vec3::ZERO).length() <= 1.0 - halves {
            expected.extend([ids[a], ids[b]]);
        }
    }
    assert!(expected.len() > 500);
    assert_eq!(step(&mut world)[0], expected);
}

#[wasm_bindgen_test]
fn the_clock_steps_at_its_rate() {
    let mut world = new_world();
    assert_eq!((0..600).filter(|_| accepted(world.update(1.0 / 120.0)) == 1).count(), 100);
}

#[wasm_bindgen_test]
fn a_ray_and_a_pick_hit_the_nearest() {
    let mut world = new_world();
    add(&mut world, &CUBE, [0.0, 0.0, -9.0]);
    let near = f64::from(add(&mut world, &SPHERE, [0.0, 0.0, -5.0]));
    send_ray([0.0; 3], [0.0, 0.0, -3.0]);
    assert_eq!(world.raycast(false), 1.0);
    assert_eq!(reply(), [near, 4.5, 0.0, 0.0, -4.5, 0.0, 0.0, 1.0]);

    let view = glam::DMat4::IDENTITY.to_cols_array();
    let infinite_projection = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., -1., -1., 0., 0., -2., 0.];
    send(&[
        &RULES,
        &[50.0, 50.0],
        &view,
        &infinite_projection,
        &[-1.0, 1.0],
        &[0.0, 0.0, 100.0, 100.0, 0.0, 1.0],
        &NO_FILTER,
    ]);
    assert_eq!(world.call(Call::PickAll, 0, 0), 18.0);
    let mut hits = [0.0; 18];
    Float64Array::new_with_byte_offset_and_length(&memory(), list_address() as u32, 18).copy_to(&mut hits);
    assert_eq!([hits[0], hits[1], hits[10]], [near, 3.5, 7.5]);
}

#[wasm_bindgen_test]
fn a_mesh_is_hit_and_has_a_contact() {
    let mut world = new_world();
    let corners = [[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
    with_message(|message| message.rows(3).copy_from_slice(&corners));
    // Nine numbers, with no indices, and not clockwise.
    let mesh = add(&mut world, &[11.0, 9.0, ABSENT, 0.0], [0.0; 3]);
    let ball = add(&mut world, &SPHERE, [0.0, 0.25, 0.0]);
    send_ray([0.0, -2.0, -0.75], [0.0, 1.0, 0.0]);
    send(&[&RULES, &NO_FILTER]);
    assert_eq!(world.raycast(true), 1.0);
    assert_eq!(reply(), [mesh.into(), 2.0, 0.0, 0.0, -0.75, 0.0, -1.0, 0.0, 0.0]);
    assert_eq!(world.call(Call::Contact, mesh, ball), 1.0);
    assert_eq!(reply(), [0.25, 0.0, 1.0, 0.0]);
}

#[wasm_bindgen_test]
fn a_refusal_names_its_row_and_changes_nothing() {
    let mut world = new_world();
    let ids = [add(&mut world, &SPHERE, [0.0; 3]), add(&mut world, &CUBE, [0.0; 3])];
    assert_eq!(set_positions(&mut world, &ids, &[[9.0; 3], [0.0, f32::NAN, 0.0]]), REFUSED);
    let error = refusal();
    assert_eq!([field(&error, "field"), field(&error, "index")], [JsValue::from("positions"), JsValue::from(1)]);
    assert_eq!(step(&mut world)[0], ids);
}

#[wasm_bindgen_test]
fn get_and_stats_are_plain_objects() {
    let mut world = new_world();
    let id = add(&mut world, &CUBE, [1.0, 2.0, 3.0]);
    add(&mut world, &SPHERE, [1.0, 2.0, 3.5]);
    step(&mut world);
    let collider = world.get(id, false);
    assert_eq!(field(&collider, "type"), "box");
    assert_eq!(field(&field(&collider, "position"), "y"), 2.0);
    assert_eq!(js_sys::JSON::stringify(&world.stats()).unwrap(), r#"{"axis":2,"candidates":1}"#);
}

#[wasm_bindgen_test]
fn a_canvas_is_measured_through_its_border_scale_and_fit() {
    accepted(reserve(0));
    let window = web_sys::window().unwrap();
    let document = window.document().unwrap();
    let canvas = document.create_element("canvas").unwrap();
    let style = "position: fixed; left: 0; top: 0; width: 400px; height: 300px; border: 12px solid; padding: 20px; \
                 transform: scale(2); transform-origin: 0 0; object-fit: contain; object-position: left 0 bottom 10px";
    canvas.set_attribute("style", style).unwrap();
    document.body().unwrap().append_child(&canvas).unwrap();
    let shown = canvas.get_bounding_client_rect();
    send(&[&[264.0, 214.0, shown.left(), shown.top(), shown.width(), shown.height(), 300.0, 150.0]]);
    assert!(measure_canvas(&window, &canvas));
    assert_eq!(reply(), [100.0, 75.0, 0.0, 90.0, 400.0, 200.0]);
    canvas.remove();
}
