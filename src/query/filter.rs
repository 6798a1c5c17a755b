use crate::api::{ClipPlane, Hit};
use crate::camera::Side;
use crate::check;
use crate::error::{Problem, Result, require};
use crate::index::FilterBounds;
use crate::math::unit;
use crate::shape::{RayRules, Sides};
use crate::store::{Id, Options, Slot, Store};
use glam::DVec3;
use std::fmt;

/// The cost of a shape that is cut by many planes at once grows steeply with their number.
const MAX_CLIP_PLANES: usize = 8;

/// Which colliders a query considers, and which hits of a ray count. The default includes all colliders but sensors.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Filter<'a> {
    mask: u32,
    exclude: &'a [Id],
    /// The owner excluded for the whole query, and the one for the current ray of a batch. 0 excludes nothing.
    exclude_owners: [u32; 2],
    sensors: bool,
    /// None for the default of the query.
    hit_inside: Option<bool>,
    /// None for the default, which a pick takes from each collider.
    backfaces: Option<bool>,
    barycentric: bool,
    /// The layers of the camera, if the query is a pick.
    camera_layers: Option<u32>,
    at: Option<f64>,
    skips_dynamics: bool,
    clip: &'a [ClipPlane],
    only_if: Option<Callback<'a, Id>>,
    accept: Option<Callback<'a, Hit>>,
}

#[derive(Clone, Copy)]
struct Callback<'a, T>(&'a (dyn Fn(T) -> bool + Sync));

impl<T> fmt::Debug for Callback<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a function")
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            exclude: &[],
            exclude_owners: [0; 2],
            sensors: false,
            hit_inside: None,
            backfaces: None,
            barycentric: false,
            camera_layers: None,
            at: None,
            skips_dynamics: false,
            clip: &[],
            only_if: None,
            accept: None,
        }
    }
}

impl<'a> Filter<'a> {
    /// Includes only the colliders that are on one of these layers.
    pub fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Leaves out these colliders.
    pub fn exclude(self, exclude: &'a [Id]) -> Self {
        Self { exclude, ..self }
    }

    /// Leaves out the colliders of this owner, unless it is 0.
    pub fn exclude_owner(self, owner: u32) -> Self {
        Self { exclude_owners: [owner, 0], ..self }
    }

    /// Whether sensors are included.
    pub fn sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Whether a ray that starts inside a solid hits it at 0, or ignores it. By default a raycast hits it and a pick
    /// ignores it.
    pub fn hit_inside(self, hit_inside: bool) -> Self {
        Self { hit_inside: Some(hit_inside), ..self }
    }

    /// Whether triangles are hit from behind too. By default a raycast hits both sides, and a pick sees each collider's
    /// [`pick_side`](crate::Collider::pick_side).
    pub fn backfaces(self, backfaces: bool) -> Self {
        Self { backfaces: Some(backfaces), ..self }
    }

    /// Whether the hit of a ray or a pick on a triangle has its [`barycentric`](crate::Hit::barycentric).
    pub fn barycentric(self, barycentric: bool) -> Self {
        Self { barycentric, ..self }
    }

    /// JavaScript's `where`: the last word on a collider that has passed the other tests. It may be asked about one collider
    /// many times, and may itself query the world.
    pub fn only_if(self, test: &'a (dyn Fn(Id) -> bool + Sync)) -> Self {
        Self { only_if: Some(Callback(test)), ..self }
    }

    /// The last word on the hit of a ray or a pick. If it is false, the ray goes on, within the same collider too. Hits come
    /// in no particular order, so it may be asked about one that a nearer hit then replaces.
    pub fn accept(self, test: &'a (dyn Fn(Hit) -> bool + Sync)) -> Self {
        Self { accept: Some(Callback(test)), ..self }
    }

    /// Up to 8 section planes. For a pick, what is behind any one of them is not there. Other queries take no notice of them.
    pub fn clip(self, planes: &'a [ClipPlane]) -> Self {
        Self { clip: planes, ..self }
    }

    /// Asks the world as it was when the step that made [`tick`](crate::World::tick) this number ran, which must be within its
    /// [history](crate::World::set_history). Between two whole numbers, poses are blended. A move refuses it.
    pub fn at(self, tick: f64) -> Self {
        Self { at: Some(tick), ..self }
    }

    /// That of [`Self::at`].
    #[inline(always)]
    pub(crate) fn tick(&self) -> Option<f64> {
        self.at
    }

    pub(crate) fn without_dynamics(self) -> Self {
        Self { skips_dynamics: true, ..self }
    }

    #[inline(always)]
    pub(crate) fn skips_dynamics(&self) -> bool {
        self.skips_dynamics
    }

    pub(crate) fn for_pick(self, camera_layers: u32) -> Result<Self> {
        require(self.clip.len() <= MAX_CLIP_PLANES, Problem::TooLong(MAX_CLIP_PLANES), "clip")?;
        for (at, &ClipPlane { normal, distance }) in self.clip.iter().enumerate() {
            let checked = check::axis(normal.into(), "normal").and(check::point(DVec3::splat(distance), "distance"));
            checked.map_err(|error| error.within("clip").in_row(at))?;
        }
        Ok(Self { camera_layers: Some(camera_layers), ..self })
    }

    /// The section planes of a pick.
    pub(crate) fn sections(&self) -> impl Iterator<Item = Side> + 'a {
        let planes = if self.camera_layers.is_some() { self.clip } else { &[] };
        planes.iter().map(|plane| Side::new(unit(plane.normal.into()).unwrap_or_default(), -plane.distance))
    }

    /// Whether a ray needs none of `clip`, `only_if` and `accept`.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.clip.is_empty() && !self.has_callbacks()
    }

    #[inline(always)]
    pub(crate) fn has_callbacks(&self) -> bool {
        self.only_if.is_some() || self.accept.is_some()
    }

    /// The word of [`Self::only_if`].
    #[inline]
    pub(crate) fn approves(&self, id: Id) -> bool {
        self.only_if.is_none_or(|test| test.0(id))
    }

    /// The word of [`Self::accept`]. The hit is made only if that is set.
    pub(crate) fn accepts(&self, hit: impl FnOnce() -> Hit) -> bool {
        self.accept.is_none_or(|test| test.0(hit()))
    }

    pub(crate) fn wants_barycentric(&self) -> bool {
        self.barycentric
    }

    /// The sides of a collider's triangles that the query meets. None if it is a pick that does not see the collider.
    #[inline(always)]
    pub(crate) fn sides_of<'s>(&self, store: &'s Store, slot: Slot) -> Option<Sides<'s>> {
        let Some(layers) = self.camera_layers else { return Some(Sides::BOTH) };
        let extras = store.extras(slot);
        (extras.pick_layers & layers != 0).then(|| match self.backfaces {
            Some(true) => Sides::BOTH,
            Some(false) => Sides::FRONT,
            None => extras.sides(),
        })
    }

    pub(crate) fn also_exclude_owner(&mut self, owner: u32) {
        self.exclude_owners[1] = owner;
    }

    #[inline]
    pub(crate) fn ray_rules(&self, max_distance: f64, hits_inside_by_default: bool) -> Result<RayRules> {
        Ok(RayRules {
            max_distance: check::max_distance(max_distance, "max_distance")?,
            hit_inside: self.hit_inside.unwrap_or(hits_inside_by_default),
            backfaces: self.backfaces != Some(false),
        })
    }

    /// Whether a search is worth checking against the [`FilterBounds`] of each node. The owner of one ray in a batch
    /// has too few colliders for that.
    #[inline]
    pub(crate) fn has_layers_or_owner(&self) -> bool {
        self.mask != u32::MAX || self.exclude_owners[0] != 0
    }

    /// Whether it admits every collider that the default filter does.
    #[inline]
    pub(crate) fn excludes_nothing(&self) -> bool {
        self.mask == u32::MAX && self.exclude.is_empty() && self.exclude_owners == [0; 2]
    }

    #[inline]
    pub(crate) fn may_match(&self, bounds: &FilterBounds) -> bool {
        bounds.may_match(self.mask, self.exclude_owners[0])
    }

    #[inline(always)]
    pub(crate) fn admits(&self, id: Id, options: &Options) -> bool {
        options.layers & self.mask != 0
            && (self.sensors || !options.sensor)
            && (self.camera_layers.is_some() || !options.pick_only)
            && (options.owner == 0 || !self.exclude_owners.contains(&options.owner))
            && !self.exclude.contains(&id)
    }
}
