/// A mesh that bones and morph targets move, as in glTF. Start from [`Skin::new`], change its fields, and pass it to
/// [`Shape::skin`](crate::Shape::skin).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin<'a> {
    /// In the rest pose.
    pub vertices: &'a [[f32; 3]],
    /// With None, every three vertices are a triangle.
    pub triangles: Option<&'a [[u32; 3]]>,
    /// Whether the fronts of the triangles are clockwise.
    pub clockwise: bool,
    /// For each vertex, the indices of four bones. Give both these and the weights, or neither.
    pub joints: Option<&'a [[u32; 4]]>,
    /// For each vertex, how much each of its joints moves it. None may be negative.
    pub weights: Option<&'a [[f32; 4]]>,
    /// An offset for each vertex, for one morph target after another.
    pub morphs: &'a [[f32; 3]],
}

impl<'a> Skin<'a> {
    /// A skin with no index, no bones and no morph targets.
    pub fn new(vertices: &'a [[f32; 3]]) -> Self {
        Self { vertices, triangles: None, clockwise: false, joints: None, weights: None, morphs: &[] }
    }
}
