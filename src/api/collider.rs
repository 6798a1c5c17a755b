use super::Shape;
use crate::collide::Placed;
use crate::error::{Problem, Result};
use crate::math::{Linear, Pose};
use crate::shape::{LocalShape, PickRange, PickSide, StoredShape};
use crate::store::{Extras, NO_EXTRAS, Options};
use crate::{check, memory};
use glam::{Mat4, Quat, Vec3};
use std::sync::Arc;

/// Describes a collider for [`World::add`](crate::World::add), or changes to one for [`World::set`](crate::World::set).
///
/// A point of the shape goes to `position + rotation × (scale × (offset + offset_rotation × point))`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    shape: Option<Shape>,
    offset: Option<[f32; 3]>,
    offset_rotation: Option<[f32; 4]>,
    matrix: Option<[f32; 16]>,
    position: Option<[f32; 3]>,
    rotation: Option<[f32; 4]>,
    scale: Option<[f32; 3]>,
    layers: Option<u32>,
    mask: Option<u32>,
    owner: Option<u32>,
    fixed: Option<bool>,
    sensor: Option<bool>,
    enabled: Option<bool>,
    swept: Option<bool>,
    solid: Option<Option<bool>>,
    one_way: Option<Option<[f32; 3]>>,
    pick_only: Option<bool>,
    pick_layers: Option<u32>,
    pick_side: Option<PickSide>,
    pick_ranges: Option<Vec<PickRange>>,
}

impl Collider {
    /// By default a collider is at the origin, dynamic, on layer 1, and pairs with every layer.
    pub fn new(shape: Shape) -> Self {
        Self::changes().shape(shape)
    }

    /// Sets nothing, not even a shape. [`World::set`](crate::World::set) changes only the fields that are then set.
    pub fn changes() -> Self {
        Self {
            shape: None,
            offset: None,
            offset_rotation: None,
            matrix: None,
            position: None,
            rotation: None,
            scale: None,
            layers: None,
            mask: None,
            owner: None,
            fixed: None,
            sensor: None,
            enabled: None,
            swept: None,
            solid: None,
            one_way: None,
            pick_only: None,
            pick_layers: None,
            pick_side: None,
            pick_ranges: None,
        }
    }

    /// The shape, in the collider's own space.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.shape = Some(shape);
        self
    }

    /// The position in the world.
    pub fn position(mut self, position: [f32; 3]) -> Self {
        self.position = Some(position);
        self
    }

    /// The rotation, as a quaternion: x, y, z, w.
    pub fn rotation(mut self, rotation: [f32; 4]) -> Self {
        self.rotation = Some(rotation);
        self
    }

    /// The scale along the collider's own axes. A negative scale mirrors it.
    pub fn scale(mut self, scale: [f32; 3]) -> Self {
        self.scale = Some(scale);
        self
    }

    /// A column-major affine matrix, which may have shear. It takes the place of the rotation and the scale, and of the
    /// position unless that is set too.
    pub fn matrix(mut self, matrix: [f32; 16]) -> Self {
        self.matrix = Some(matrix);
        self
    }

    /// Moves the shape within the collider, before the collider's scale and rotation apply.
    pub fn offset(mut self, offset: [f32; 3]) -> Self {
        self.offset = Some(offset);
        self
    }

    /// Rotates the shape within the collider, before the offset applies.
    pub fn offset_rotation(mut self, rotation: [f32; 4]) -> Self {
        self.offset_rotation = Some(rotation);
        self
    }

    /// The bits of the layers that the collider is on.
    pub fn layers(mut self, layers: u32) -> Self {
        self.layers = Some(layers);
        self
    }

    /// The layers that the collider pairs with. Each of two colliders must admit the other.
    pub fn mask(mut self, mask: u32) -> Self {
        self.mask = Some(mask);
        self
    }

    /// Colliders with the same owner never pair, unless that is 0.
    pub fn owner(mut self, owner: u32) -> Self {
        self.owner = Some(owner);
        self
    }

    /// JavaScript's `static`. Two such colliders never pair, and a step spends nothing on them.
    pub fn fixed(mut self, is_fixed: bool) -> Self {
        self.fixed = Some(is_fixed);
        self
    }

    /// A sensor pairs, but blocks no character, and queries skip it unless they ask for sensors.
    pub fn sensor(mut self, is_sensor: bool) -> Self {
        self.sensor = Some(is_sensor);
        self
    }

    /// No step or query sees a disabled collider.
    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.enabled = Some(is_enabled);
        self
    }

    /// A swept collider also pairs with what it passes through between two steps.
    pub fn swept(mut self, is_swept: bool) -> Self {
        self.swept = Some(is_swept);
        self
    }

    /// Whether what a closed mesh encloses, or what is under a heightfield, counts as inside it. True is refused for an open
    /// mesh. None, the default, is true for a closed mesh while it is a sensor, and false otherwise.
    pub fn solid(mut self, is_solid: Option<bool>) -> Self {
        self.solid = Some(is_solid);
        self
    }

    /// A direction in the collider's own space. A character is stopped only by the side that faces it, and passes from
    /// the others. None, the default, stops a character from every side.
    pub fn one_way(mut self, direction: Option<[f32; 3]>) -> Self {
        self.one_way = Some(direction);
        self
    }

    /// Only picks see such a collider. It never pairs or blocks, and no other query meets it. A sprite is one by default.
    pub fn pick_only(mut self, is_pick_only: bool) -> Self {
        self.pick_only = Some(is_pick_only);
        self
    }

    /// A pick sees the collider only if these share a bit with its camera's layers. All 32 bits by default.
    pub fn pick_layers(mut self, layers: u32) -> Self {
        self.pick_layers = Some(layers);
        self
    }

    /// The side of the collider's triangles that a pick sees. Setting it drops any earlier [`Self::pick_ranges`].
    pub fn pick_side(mut self, side: PickSide) -> Self {
        self.pick_side = Some(side);
        self
    }

    /// Triangles that have a side other than [`Self::pick_side`]. The ranges must ascend, and must not overlap.
    pub fn pick_ranges(mut self, ranges: Vec<PickRange>) -> Self {
        self.pick_ranges = Some(ranges);
        self
    }

    /// The shape of a query.
    pub(crate) fn placed(&self) -> Result<Placed> {
        self.applied_to_extras(&NO_EXTRAS)?;
        self.shape_and_pose().map(|(shape, pose)| Placed::new(shape, pose))
    }

    pub(crate) fn shape_and_pose(&self) -> Result<(LocalShape, Pose)> {
        let shape = self.shape.as_ref().ok_or_else(|| Problem::Missing.of("shape"))?;
        let local = self.local_shape(&shape.0, Vec3::ZERO, Quat::IDENTITY)?;
        let is_solid = shape.0.is_solid_with(self.given_solid(), self.sensor == Some(true))?;
        Ok((local.with_solidity(is_solid), self.applied_to_pose(Pose::default())?))
    }

    pub(crate) fn given_solid(&self) -> Option<bool> {
        self.solid.flatten()
    }

    /// None if it changes neither the shape, its offset nor its solidity.
    pub(crate) fn applied_to_shape(
        &self,
        old: &LocalShape,
        options: &Options,
        extras: &Extras,
    ) -> Result<Option<LocalShape>> {
        let is_changed = self.shape.is_some() || self.offset.is_some() || self.offset_rotation.is_some();
        let shape = self.shape.as_ref().map_or(old.shape(), |shape| &shape.0);
        let is_solid =
            shape.is_solid_with(self.solid.unwrap_or(extras.solid), self.sensor.unwrap_or(options.sensor))?;
        let local = || Ok(self.local_shape(shape, old.offset(), old.offset_rotation())?.with_solidity(is_solid));
        (is_changed || is_solid != old.is_solid()).then(local).transpose()
    }

    pub(crate) fn applied_to_pose(&self, mut pose: Pose) -> Result<Pose> {
        if let Some(rotation) = self.rotation {
            pose.set_rotation(check::rotation(Quat::from_array(rotation), "rotation")?);
        }
        if let Some(scale) = self.scale {
            pose.set_scale(check::coordinates(scale.into(), "scale")?);
        }
        if let Some(matrix) = &self.matrix {
            check::matrix(matrix, "matrix")?;
            pose = Pose::from_matrix(matrix);
        }
        if let Some(position) = self.position {
            pose.position = check::coordinates(position.into(), "position")?;
        }
        Ok(pose)
    }

    /// `shape` is the one that the collider will have.
    pub(crate) fn applied_to_options(&self, old: Options, shape: &StoredShape) -> Result<Options> {
        let options = Options {
            layers: self.layers.unwrap_or(old.layers),
            mask: self.mask.unwrap_or(old.mask),
            owner: self.owner.unwrap_or(old.owner),
            is_static: self.fixed.unwrap_or(old.is_static),
            sensor: self.sensor.unwrap_or(old.sensor),
            enabled: self.enabled.unwrap_or(old.enabled),
            swept: self.swept.unwrap_or(old.swept),
            pick_only: self
                .pick_only
                .unwrap_or(old.pick_only || matches!(self.shape, Some(Shape(StoredShape::Sprite(_))))),
        };
        options.check(shape).map(|()| options)
    }

    pub(crate) fn applied_to_extras(&self, old: &Extras) -> Result<Extras> {
        let one_way = self.one_way.map_or(old.one_way, |direction| direction.map(Vec3::from));
        one_way.map(|direction| check::direction(direction, "one_way")).transpose()?;
        Ok(Extras {
            solid: self.solid.unwrap_or(old.solid),
            one_way,
            pick_layers: self.pick_layers.unwrap_or(old.pick_layers),
            pick_side: self.pick_side.unwrap_or(old.pick_side),
            pick_ranges: match &self.pick_ranges {
                Some(ranges) => checked_ranges(ranges)?,
                None => old.pick_ranges.clone().filter(|_| self.pick_side.is_none()),
            },
        })
    }

    fn local_shape(&self, shape: &StoredShape, old_offset: Vec3, old_rotation: Quat) -> Result<LocalShape> {
        shape.check()?;
        let offset = check::coordinates(self.offset.map_or(old_offset, Vec3::from), "offset")?;
        let rotation = check::rotation(self.offset_rotation.map_or(old_rotation, Quat::from_array), "offset_rotation")?;
        Ok(LocalShape::new(shape.clone(), offset, rotation))
    }
}

pub(crate) fn checked_ranges(ranges: &[PickRange]) -> Result<Option<Arc<Vec<PickRange>>>> {
    let overlaps = |pair: &[PickRange]| pair[0].start.checked_add(pair[0].count).is_none_or(|end| end > pair[1].start);
    if let Some(at) = ranges.windows(2).position(overlaps) {
        return Err(Problem::NotAscending.of("pick_ranges").in_row(at + 1));
    }
    let copy = memory::collect(ranges.iter().copied(), "pick_ranges")?;
    Ok((!copy.is_empty()).then(|| Arc::new(copy)))
}

/// All that describes a collider, as [`World::get`](crate::World::get) returns it. Each field is the value of the
/// [`Collider`] method with the same name.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the methods of `Collider` describe them")]
pub struct ColliderInfo {
    pub shape: Shape,
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    /// Only for a collider with shear, which `rotation` and `scale` can only approximate.
    pub matrix: Option<[f32; 16]>,
    pub offset: [f32; 3],
    pub offset_rotation: [f32; 4],
    pub layers: u32,
    pub mask: u32,
    pub owner: u32,
    pub fixed: bool,
    pub sensor: bool,
    pub enabled: bool,
    pub swept: bool,
    pub solid: Option<bool>,
    pub one_way: Option<[f32; 3]>,
    pub pick_only: bool,
    pub pick_layers: u32,
    pub pick_side: PickSide,
    pub pick_ranges: Vec<PickRange>,
}

impl ColliderInfo {
    pub(crate) fn new(local: &LocalShape, pose: &Pose, options: &Options, extras: &Extras) -> Result<Self> {
        let Options { layers, mask, owner, is_static, sensor, enabled, swept, pick_only } = *options;
        Ok(Self {
            shape: Shape(local.shape().clone()),
            position: pose.position.into(),
            rotation: pose.rotation().into(),
            scale: pose.scale().into(),
            matrix: match pose.linear {
                Linear::Orthogonal { .. } => None,
                Linear::Sheared(linear) => Some(Mat4::from_mat3_translation(linear, pose.position).to_cols_array()),
            },
            offset: local.offset().into(),
            offset_rotation: local.offset_rotation().into(),
            layers,
            mask,
            owner,
            fixed: is_static,
            sensor,
            enabled,
            swept,
            solid: extras.solid,
            one_way: extras.one_way.map(Vec3::into),
            pick_only,
            pick_layers: extras.pick_layers,
            pick_side: extras.pick_side,
            pick_ranges: memory::collect(extras.sides().ranges.iter().copied(), "results")?,
        })
    }
}

impl From<ColliderInfo> for Collider {
    fn from(info: ColliderInfo) -> Self {
        Self {
            shape: Some(info.shape),
            offset: Some(info.offset),
            offset_rotation: Some(info.offset_rotation),
            matrix: info.matrix,
            position: Some(info.position),
            rotation: Some(info.rotation),
            scale: Some(info.scale),
            layers: Some(info.layers),
            mask: Some(info.mask),
            owner: Some(info.owner),
            fixed: Some(info.fixed),
            sensor: Some(info.sensor),
            enabled: Some(info.enabled),
            swept: Some(info.swept),
            solid: Some(info.solid),
            one_way: Some(info.one_way),
            pick_only: Some(info.pick_only),
            pick_layers: Some(info.pick_layers),
            pick_side: Some(info.pick_side),
            pick_ranges: Some(info.pick_ranges),
        }
    }
}
