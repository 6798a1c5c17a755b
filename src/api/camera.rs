use crate::error::Result;
use crate::{camera, check};
use glam::{DMat4, DVec2};

/// Any engine's camera: perspective or orthographic, and left- or right-handed. Its matrices are column-major.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// From the world to view space.
    pub view: [f64; 16],
    /// From view space to clip space.
    pub projection: [f64; 16],
    /// The rectangle of the screen that the camera draws to.
    pub viewport: Viewport,
    /// The convention of `projection`, which is WebGL's by default.
    pub depth: ClipDepth,
    /// A pick sees only the colliders whose pick layers share a bit with these. All 32 bits by default.
    pub layers: u32,
}

/// A rectangle of the screen. The y axis points down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewport {
    /// The left edge, 0 by default.
    pub x: f64,
    /// The top edge, 0 by default.
    pub y: f64,
    /// In the units of screen points.
    pub width: f64,
    /// In the units of screen points.
    pub height: f64,
    /// The least value of the depth buffer, 0 by default.
    pub min_depth: f64,
    /// The greatest value of the depth buffer, 1 by default.
    pub max_depth: f64,
}

/// The depth in clip space, from the near plane to the far plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClipDepth {
    /// As in WebGL and OpenGL.
    #[default]
    NegativeOneToOne,
    /// As in WebGPU and Direct3D.
    ZeroToOne,
    /// WebGL's depth, reversed.
    OneToNegativeOne,
    /// WebGPU's depth, reversed.
    OneToZero,
}

/// Which colliders a rectangle or a lasso selects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RectMode {
    /// Those that touch it.
    #[default]
    Touch,
    /// Those that lie wholly inside it.
    Contain,
}

/// How near to a screen point a pick looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    /// In the viewport's units.
    pub radius: f64,
    /// The hit moves to the nearest of these that is within the radius and is not hidden. A vertex comes before an edge.
    pub snap: Option<Snap>,
}

/// What a pick may snap to. An edge between flush triangles is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Snap {
    /// Only vertices.
    Vertex,
    /// Only edges.
    Edge,
    /// A vertex, or else an edge.
    Both,
}

/// What a pick has snapped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A corner, the end of a line, or a point.
    Vertex,
    /// A sharp edge, a border or a line.
    Edge,
}

/// A section plane: the points p for which dot(unit normal, p) = distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPlane {
    /// It points to the side that is kept.
    pub normal: [f64; 3],
    /// From the origin, along the normal.
    pub distance: f64,
}

/// The ray through a screen point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenRay {
    /// On the near plane.
    pub origin: [f64; 3],
    /// Of length 1.
    pub direction: [f64; 3],
}

impl Viewport {
    /// A viewport at the top left of the screen.
    pub fn new(width: f64, height: f64) -> Self {
        Self { x: 0.0, y: 0.0, width, height, min_depth: 0.0, max_depth: 1.0 }
    }
}

impl Camera {
    /// A camera with WebGL's depth.
    pub fn new(view: [f64; 16], projection: [f64; 16], viewport: Viewport) -> Self {
        Self { view, projection, viewport, depth: ClipDepth::default(), layers: u32::MAX }
    }

    /// Where a point of the world is on the screen. The result's z is the depth buffer's value.
    pub fn project(&self, world_point: [f64; 3]) -> Result<[f64; 3]> {
        Ok(self.matrices().project(check::point(world_point.into(), "world_point")?)?.into())
    }

    /// The inverse of [`Self::project`].
    pub fn unproject(&self, screen_point: [f64; 3]) -> Result<[f64; 3]> {
        Ok(self.matrices().unproject(check::point(screen_point.into(), "screen_point")?)?.into())
    }

    /// The ray through a screen point, which may lie outside the viewport.
    pub fn screen_ray(&self, point: [f64; 2]) -> Result<ScreenRay> {
        let (ray, _) = self.matrices().ray(check::screen_point(point, ["x", "y"])?)?;
        Ok(ScreenRay { origin: ray.origin.into(), direction: ray.direction.into() })
    }

    pub(crate) fn matrices(&self) -> camera::Camera {
        let Viewport { x, y, width, height, min_depth, max_depth } = self.viewport;
        let (corner, size, depths) = (DVec2::new(x, y), DVec2::new(width, height), [min_depth, max_depth]);
        camera::Camera {
            view: DMat4::from_cols_array(&self.view),
            projection: DMat4::from_cols_array(&self.projection),
            viewport: camera::Viewport { corner, size, depths },
            clip_depths: match self.depth {
                ClipDepth::NegativeOneToOne => [-1.0, 1.0],
                ClipDepth::ZeroToOne => [0.0, 1.0],
                ClipDepth::OneToNegativeOne => [1.0, -1.0],
                ClipDepth::OneToZero => [1.0, 0.0],
            },
        }
    }
}
