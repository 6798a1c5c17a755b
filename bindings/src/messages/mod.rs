//! Every message between JavaScript and Rust, described once.
//!
//! The macros here make the Rust types and their encoding. `src/bin/typescript.rs` reads the same descriptions, and
//! writes `js/generated/messages.ts` in each build. The typed layer names every field that it passes, so `tsc` fails if
//! the two sides disagree.
//!
//! A field has the same name in JavaScript, in camel case. It may end with one of these modifiers:
//! - `as Flat`: its own fields are read from the object that holds it.
//! - `as Prefixed`: error messages put its name before those of its own fields, as in `camera.view`.
//! - `as Nullable`: null counts as left out.

mod fields;
#[macro_use]
mod macros;
pub mod schema;

pub use fields::{Bits, Call, Callback, Field, List, OneOrMoreIds, OrNull, PerRow, Scale, Shared};

/// How many numbers a request or a reply may have.
pub const MESSAGE_LENGTH: usize = 176;
/// The crate's limit on a shape's triangles or points. JavaScript checks it before it copies them.
pub const MAX_PARTS: u32 = 1 << 24;
/// The same, for the samples of a heightfield, the cells of voxels and the parts of a compound.
pub const MAX_SAMPLES: u32 = 1 << 27;
pub const MAX_CELLS: u32 = 1 << 28;
pub const MAX_COMPOUND_PARTS: u32 = 1 << 20;

/// Bytes, four to a word. The message's other fields say how many there are.
pub type Bytes = List<u32>;

tagged_union! {
    Shape {
        Sphere "sphere" { radius: f32 },
        Box "box" { size: [f32; 3], rounding: Option<f32> },
        Aabb "aabb" { min: [f32; 3], max: [f32; 3] },
        Plane "plane" { normal: [f32; 3], distance: f32 },
        Segment "segment" { start: [f32; 3], end: [f32; 3] },
        Ray "ray" { origin: [f32; 3], direction: [f32; 3] },
        HalfSpace "halfspace" { normal: [f32; 3], distance: f32 },
        Capsule "capsule" { radius: f32, length: f32 },
        Cylinder "cylinder" { radius: f32, height: f32, rounding: Option<f32> },
        Cone "cone" { radius: f32, height: f32, rounding: Option<f32> },
        Ellipsoid "ellipsoid" { size: [f32; 3] },
        Geometry "geometry" { geometry: Shared },
        Convex "convex" { points: List<[f32; 3]>, rounding: Option<f32> },
        Mesh "mesh" { vertices: List<[f32; 3]>, indices: Option<List<[u32; 3]>> as Nullable, clockwise: Option<bool> },
        Heightfield "heightfield" {
            heights: List<f32>,
            rows: u32,
            columns: u32,
            size: [f32; 3],
            holes: Option<Bytes> as Nullable,
        },
        Voxels "voxels" { counts: [u32; 3], cells: Bytes, cell_size: Option<Scale> },
        Compound "compound" { parts: Shared },
        Points "points" { vertices: List<[f32; 3]> },
        Lines "lines" { vertices: List<[f32; 3]>, indices: Option<List<[u32; 2]>> as Nullable },
        Sprite "sprite" { anchor_x: Option<f32>, anchor_y: Option<f32>, angle: Option<f32>, constant_size: Option<bool> },
        Skin "skin" {
            vertices: List<[f32; 3]>,
            indices: Option<List<[u32; 3]>> as Nullable,
            clockwise: Option<bool>,
            joints: Option<List<[u32; 4]>>,
            weights: Option<List<[f32; 4]>>,
            morphs: Option<List<[f32; 3]>>,
        },
    }
}

choices! {
    Inside { Hit "hit", Skip "skip" }
    PickSide { Both "both", Front "front", Back "back" }
    Snap { Vertex "vertex", Edge "edge", Both "both" }
    RectMode { Touch "touch", Contain "contain" }
    ClipDepth {
        NegativeOneToOne "negative-one-to-one",
        ZeroToOne "zero-to-one",
        OneToNegativeOne "one-to-negative-one",
        OneToZero "one-to-zero"
    }
}

// The parts of requests.
records! {
    Collider { shape: Shape as Flat, fields: ColliderFields as Flat }
    ColliderFields {
        offset: Option<[f32; 3]>,
        offset_rotation: Option<[f32; 4]>,
        matrix: Option<[f32; 16]>,
        position: Option<[f32; 3]>,
        rotation: Option<[f32; 4]>,
        scale: Option<Scale>,
        layers: Option<Bits>,
        mask: Option<Bits>,
        owner: Option<u32>,
        r#static: Option<bool>,
        sensor: Option<bool>,
        enabled: Option<bool>,
        swept: Option<bool>,
        solid: Option<OrNull<bool>>,
        one_way: Option<OrNull<[f32; 3]>>,
        pick_only: Option<bool>,
        pick_layers: Option<Bits>,
        pick_side: Option<PickSide>,
        pick_ranges: Option<List<[u32; 3]>>,
    }
    Filter { mask: Option<Bits>, exclude_owner: Option<u32>, sensors: Option<bool>, exclude: Option<OneOrMoreIds>, r#where: Option<Callback>, at: Option<f64> }
    RayOptions {
        max_distance: Option<f64>,
        inside: Option<Inside>,
        backfaces: Option<bool>,
        barycentric: Option<bool>,
        accept: Option<Callback>,
        filter: Filter as Flat,
    }
    PickOptions { radius: Option<f64>, snap: Option<Snap>, clip: Option<List<[f64; 4]>>, ray: RayOptions as Flat }
    BatchOptions {
        max_distances: Option<PerRow<f64>>,
        exclude_owners: Option<PerRow<u32>>,
        ray: RayOptions as Flat,
    }
    RangeOptions { max_distance: Option<f64>, filter: Filter as Flat }
    OverlapOptions { margin: Option<f64>, filter: Filter as Flat }
    RectOptions { mode: Option<RectMode>, backfaces: Option<bool>, clip: Option<List<[f64; 4]>>, filter: Filter as Flat }
    PointOptions { surface: Option<bool> }
    MoveOptions {
        up: Option<[f64; 3]>,
        max_slope: Option<f64>,
        step_height: Option<f64>,
        snap_to_ground: Option<f64>,
        skin: Option<f64>,
        min_step_width: Option<f64>,
        carry: Option<bool>,
        push: Option<Bits>,
        filter: Filter as Flat,
    }
    SkinPose { bones: Option<List<[f32; 16]>>, morphs: Option<List<f32>> }
    HeightPatch { row: u32, column: u32, rows: u32, columns: u32, heights: Option<List<f32>>, holes: Option<Bytes> }
    CellPatch { from: [u32; 3], counts: [u32; 3], cells: Option<Bytes>, fill: bool }
    DistanceOptions { max_distance: Option<f64> }
    WorldOptions { tick_rate: Option<f64>, max_pairs: Option<u32>, history: Option<u32> }
    Camera {
        depth: Option<ClipDepth>,
        layers: Option<Bits>,
        view: [f64; 16],
        projection: [f64; 16],
        viewport: Viewport as Prefixed,
    }
    Viewport { x: Option<f64>, y: Option<f64>, width: f64, height: f64, min_depth: Option<f64>, max_depth: Option<f64> }
}

// The replies.
records! {
    Point { point: [f64; 3] }
    Bounds { min: [f64; 3], max: [f64; 3] }
    Hit {
        id: u32,
        distance: f64,
        point: [f64; 3],
        normal: [f64; 3],
        triangle: Option<u32>,
        part: Option<u32>,
        bone: Option<u32>,
        barycentric: Option<[f64; 3]>,
        snapped: Option<Snap>,
    }
    Hits { hits: List<Hit> }
    Blob { words: Bytes, length: u32 }
    Hash { high: u32, low: u32 }
    Questions { keys: List<[u32; 2]>, hits: List<Hit> }
    Ids { ids: List<u32> }
    Floats { floats: List<f32> }
    RayHits { ids: List<u32>, distances: List<f64>, normals: List<[f64; 3]> }
    Step { pairs: List<[u32; 2]>, began: List<[u32; 2]>, ended: List<[u32; 2]> }
    Contact { normal: [f64; 3], depth: f64, point_a: [f64; 3], point_b: [f64; 3] }
    Gap { distance: f64, point_a: [f64; 3], point_b: [f64; 3] }
    Impact { time: f64, point: [f64; 3], normal: [f64; 3] }
    Move { position: [f64; 3], ground: Option<Hit>, hits: List<Hit>, carried: [f64; 3], crushed: bool }
    Moves { positions: List<[f32; 3]>, carried: List<[f32; 3]>, grounds: List<u32>, flags: List<u32> }
    ScreenRay { origin: [f64; 3], direction: [f64; 3] }
    Stats { axis: u32, candidates: f64 }
}

// Each call has an export with its name in snake case: a method of the class after `on`, or else a function.
calls! {
    Configure on World { options: WorldOptions } -> ();
    SetTickRate on World { tick_rate: f64 } -> ();
    GetStats on World {} -> Stats;
    Add on World { collider: Collider } -> u32;
    Get on World { id: u32 } -> Collider;
    GetShape on World { id: u32, with_lists: bool } -> Shape;
    Set on World { shape: Option<Shape>, changes: ColliderFields, id: u32 } -> ();
    CountMeshVertices on World { id: u32 } -> u32;
    SetVertices on World { vertices: List<[f32; 3]>, changes: ColliderFields, id: u32 } -> ();
    GetIds on World {} -> Ids;
    GetPosition on World { id: u32 } -> Point;
    GetBounds on World { id: u32 } -> Bounds;
    SetTransform on World { position: [f32; 3], rotation: Option<[f32; 4]>, scale: Option<Scale>, id: u32 } -> ();
    SetMatrix on World { world_matrix: [f32; 16], id: u32 } -> ();
    SetTransforms on World {
        ids: List<u32>,
        positions: PerRow<[f32; 3]>,
        rotations: Option<PerRow<[f32; 4]>>,
        scales: Option<PerRow<[f32; 3]>>,
    } -> ();
    SetMatrices on World { ids: List<u32>, matrices: PerRow<[f32; 16]> } -> ();
    SetSkinPose on World { pose: SkinPose, id: u32 } -> ();
    SetHeights on World { patch: HeightPatch, id: u32 } -> ();
    SetCells on World { patch: CellPatch, id: u32 } -> ();
    RunStep on World {} -> Step;
    Update on World { seconds: f64 } -> Option<Step>;
    Teleport on World { position: [f32; 3], id: u32 } -> ();
    MoveAndSlide on World { displacement: [f64; 3], options: MoveOptions, id: u32 } -> Move;
    MoveMany on World { ids: List<u32>, displacements: PerRow<[f64; 3]>, options: MoveOptions } -> Moves;
    ShiftOrigin on World { origin: [f64; 3] } -> ();

    Raycast on World { origin: [f64; 3], direction: [f64; 3], options: Option<RayOptions> } -> Option<Hit>;
    RaycastAll on World { origin: [f64; 3], direction: [f64; 3], options: RayOptions } -> Hits;
    RaycastMany on World { rays: List<[f64; 6]>, options: BatchOptions } -> RayHits;
    Pick on World { x: f64, y: f64, camera: Camera as Prefixed, options: PickOptions } -> Option<Hit>;
    PickAll on World { x: f64, y: f64, camera: Camera as Prefixed, options: PickOptions } -> Hits;
    PickRect on World { x0: f64, y0: f64, x1: f64, y1: f64, camera: Camera as Prefixed, options: RectOptions } -> Ids;
    PickPolygon on World { points: List<[f64; 2]>, camera: Camera as Prefixed, options: RectOptions } -> Ids;
    IsBlocked on World { from: [f64; 3], to: [f64; 3], options: Option<RayOptions> } -> bool;
    Overlap on World { shape: Collider, options: OverlapOptions } -> Ids;
    Nearest on World { point: [f64; 3], options: RangeOptions } -> Option<Hit>;
    NearestMany on World { point: [f64; 3], count: u32, options: RangeOptions } -> Hits;
    Shapecast on World { shape: Collider, direction: [f64; 3], options: RangeOptions } -> Option<Hit>;
    GetContact on World { a: u32, b: u32 } -> Option<Contact>;
    GetContacts on World { pairs: List<[u32; 2]> } -> Floats;
    GetDistance on World { a: u32, b: u32, options: DistanceOptions } -> Option<Gap>;
    GetImpact on World { a: u32, b: u32 } -> Option<Impact>;
    DebugLines on World { options: Filter } -> Floats;

    Build on SharedShape { shape: Shape } -> ();
    AddPart on SharedShape { part: Collider } -> ();

    WriteGeometry on SharedShape {} -> Blob;
    ReadGeometry on SharedShape { bytes: Blob } -> ();
    WriteState on State {} -> Blob;
    ReadState on State { bytes: Blob } -> Ids;
    GetDeparted on State {} -> Ids;
    HashState on State {} -> Hash;

    GiveVerdicts { verdicts: List<[u32; 2]>, doubts: u32 } -> ();
    TakeQuestions {} -> Questions;
    Contains { shape: Collider, point: [f64; 3] } -> bool;
    ClosestPoint { shape: Collider, point: [f64; 3], options: PointOptions } -> Point;
    Intersects { a: Collider as Prefixed, b: Collider as Prefixed } -> bool;
    RaycastShape { shape: Collider, origin: [f64; 3], direction: [f64; 3], options: RayOptions } -> Option<Hit>;
    GetScreenRay { x: f64, y: f64, camera: Camera as Prefixed } -> ScreenRay;
    Project { world_point: [f64; 3], camera: Camera as Prefixed } -> Point;
    Unproject { screen_point: [f64; 3], camera: Camera as Prefixed } -> Point;
}
