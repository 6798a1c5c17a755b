use super::{Collider, ColliderId, Contact, Error, Filter, Hit, Impact, Move, MoveOptions, Result, Step};
use crate::colliders::{self, Descriptor};
use crate::{check, world};
use glam::Quat;

const DEFAULT_MAX_PAIRS: u32 = 1 << 23;

/// Colliders, who touches whom, and what a ray hits. It stays on the thread that made it.
pub struct World(pub(super) world::World);

/// What [`World::save`] returns. Any world may load it, any number of times.
pub struct State(world::World);

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl World {
    /// An empty world, in which a step may find 2²³ pairs.
    pub fn new() -> Self {
        Self::with_max_pairs(DEFAULT_MAX_PAIRS)
    }

    /// A step that finds more pairs than this fails, and keeps the last step's.
    pub fn with_max_pairs(max_pairs: u32) -> Self {
        Self(world::World::new(max_pairs))
    }

    /// How many colliders there are, disabled ones included.
    pub fn len(&self) -> usize {
        self.0.colliders().len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the new collider's id.
    pub fn add(&mut self, mut collider: Collider) -> Result<ColliderId> {
        self.0.add(&mut collider.0).map_err(Error::new)
    }

    /// False if it was already gone. The next step ends its pairs.
    pub fn remove(&mut self, id: ColliderId) -> bool {
        self.0.remove(id)
    }

    /// Whether it has been added, and not removed.
    pub fn has(&self, id: ColliderId) -> bool {
        self.0.colliders().find(id).is_some()
    }

    /// Where a collider is now.
    pub fn position(&self, id: ColliderId) -> Result<[f32; 3]> {
        self.0.position(id).map(Into::into).map_err(Error::new)
    }

    /// Keeps the rotation and the scale.
    pub fn set_position(&mut self, id: ColliderId, position: [f32; 3]) -> Result<()> {
        self.place(id, position, None)
    }

    /// Keeps the scale. The rotation is a quaternion: x, y, z, w.
    pub fn set_pose(&mut self, id: ColliderId, position: [f32; 3], rotation: [f32; 4]) -> Result<()> {
        self.place(id, position, Some(Quat::from_array(rotation)))
    }

    /// Moves a collider without sweeping, and off its last ground.
    pub fn teleport(&mut self, id: ColliderId, position: [f32; 3]) -> Result<()> {
        self.0.teleport(id, position.into()).map_err(Error::new)
    }

    /// No step or query sees a disabled collider.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<()> {
        self.0.set(id, &mut Descriptor { enabled: Some(enabled), ..Descriptor::default() }).map_err(Error::new)
    }

    /// Finds the touching pairs now.
    pub fn step(&mut self) -> Result<Step<'_>> {
        self.0.step().map_err(Error::new)?;
        let world::Step { pairs, began, ended, .. } = self.0.last_step();
        Ok(Step { pairs, began, ended })
    }

    /// None unless the two touch now, whatever their layers and owners.
    pub fn contact(&self, a: ColliderId, b: ColliderId) -> Result<Option<Contact>> {
        Ok(self.0.contact(a, b).map_err(Error::new)?.map(|gap| Contact {
            normal: gap.normal.into(),
            depth: gap.depth(),
            point_a: gap.on_a().into(),
            point_b: gap.on_b.into(),
        }))
    }

    /// None unless the two were a pair in the last step, and one was swept.
    pub fn impact(&self, a: ColliderId, b: ColliderId) -> Option<Impact> {
        let impact = self.0.impact(a, b)?;
        Some(Impact { time: impact.time, point: impact.point.into(), normal: impact.normal.into() })
    }

    /// JavaScript's `move`: takes a bounded convex collider as far as it can go, sliding along what it meets.
    pub fn move_and_slide(
        &mut self,
        id: ColliderId,
        displacement: [f64; 3],
        options: &MoveOptions,
        filter: Filter,
    ) -> Result<Move> {
        let displacement = check::point(displacement.into(), "displacement").map_err(Error::new)?;
        let outcome =
            options.gait().and_then(|gait| self.0.walk(id, displacement, &gait, filter.0)).map_err(Error::new)?;
        let (ground, hits) = (Hit::unless_missed(outcome.ground), Hit::list(outcome.hits));
        Ok(Move { position: outcome.position.into(), ground, hits })
    }

    /// For rollback. Holds the colliders, ids and pairs, and shares hulls and triangles.
    pub fn save(&self) -> Result<State> {
        let mut state = State(world::World::new(0));
        self.0.save_in(&mut state.0).map_err(Error::new)?;
        Ok(state)
    }

    /// Goes back to a state, and keeps its own limit on pairs.
    pub fn load(&mut self, state: &State) -> Result<()> {
        self.0.load(&state.0).map_err(Error::new)
    }

    /// Wireframes of the colliders that a query with this filter sees, as the two ends of each segment.
    pub fn debug_lines(&self, filter: Filter) -> Result<Vec<[[f32; 3]; 2]>> {
        self.0.wireframe(filter.0).map_err(Error::new)
    }

    fn place(&mut self, id: ColliderId, position: [f32; 3], rotation: Option<Quat>) -> Result<()> {
        self.0
            .set_transform(id, colliders::Move { position: position.into(), rotation, scale: None })
            .map_err(Error::new)
    }
}
