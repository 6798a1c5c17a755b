//! Sequences of calls: a world's trees, sweep and leashes never lose what a test of everything finds.

use super::input::{Input, body_of, shown};
use super::{check_hit, check_normal};
use crate::character::Gait;
use crate::check;
use crate::collide::OwnedBody;
use crate::colliders::{Descriptor, Id, Move, Options, Transforms};
use crate::error::Result;
use crate::query::{Filter, Hit, single};
use crate::world::World;
use arbitrary::Unstructured;
use std::collections::BTreeSet;

const MOST_COLLIDERS: usize = 96;
const MAX_PAIRS: u32 = 1500;
const EVERYTHING: Filter = Filter { sensors: true, ..Filter::DEFAULT };

/// Plays calls until the bytes run out.
pub fn calls(bytes: &[u8]) {
    let input = &mut Input(Unstructured::new(bytes));
    let (world, saved) = (World::new(MAX_PAIRS), (World::new(0), BTreeSet::new()));
    let mut game = Game { world, open: BTreeSet::new(), saved };
    while !input.0.is_empty() {
        _ = game.play(input);
    }
}

struct Game {
    world: World,
    /// The pairs that have begun and not ended.
    open: BTreeSet<[Id; 2]>,
    saved: (World, BTreeSet<[Id; 2]>),
}

impl Game {
    fn play(&mut self, input: &mut Input) -> Result<()> {
        let ids = self.world.colliders().sorted_ids();
        let id = ids.get(input.below(ids.len() + 1)).copied().unwrap_or(0);
        match shown((input.below(20), id)).0 {
            0..3 => self.add_a_row(input)?,
            3 => _ = self.world.remove(id),
            4 => {
                let shape = input.one_in(2, Input::shape).transpose()?;
                self.world.set(id, &mut Descriptor { placement: input.placement(shape), ..options(input) })?;
            }
            5 => {
                let (rotation, scale) = (input.one_in(2, Input::rotation), input.one_in(4, Input::vector));
                self.world.set_transform(id, Move { position: input.vector(), rotation, scale })?;
            }
            6 => self.world.set_matrix(id, input.matrix())?,
            7 => self.world.teleport(id, input.vector())?,
            8 | 9 => self.drift(input, ids)?,
            10 | 11 => self.step()?,
            12 => self.raycast(input)?,
            13 => self.overlap(input)?,
            14 => self.cast_and_measure(input)?,
            15 | 16 => self.walk(input, id)?,
            17 => {
                self.world.save_in(&mut self.saved.0)?;
                self.saved.1 = self.open.clone();
            }
            18 => {
                self.world.load(&self.saved.0)?;
                self.open = self.saved.1.clone();
            }
            _ => _ = input.one_in(4, |_| self.world.clear()),
        }
        Ok(())
    }

    fn add_a_row(&mut self, input: &mut Input) -> Result<()> {
        let (mut descriptor, pitch) = (Descriptor { placement: input.placed()?, ..options(input) }, input.vector());
        let count = input.one_in(3, |input| input.below(64)).unwrap_or(1);
        for _ in 0..count.min(MOST_COLLIDERS - self.world.colliders().len()) {
            self.world.add(&mut descriptor)?;
            descriptor.placement.position = descriptor.placement.position.map(|position| position + pitch);
        }
        Ok(())
    }

    /// Smooth motion over some steps, which is what puts leashes to use.
    fn drift(&mut self, input: &mut Input, mut ids: Vec<Id>) -> Result<()> {
        let (velocity, stride) = (input.vector() / 16.0, 1 + input.below(4));
        ids.retain(|&id| (id as usize).is_multiple_of(stride));
        for _ in 0..input.below(4) {
            let moved = |&id: &Id| Ok((self.world.position(id)? + velocity * (id % 3) as f32).to_array());
            let positions = &ids.iter().map(moved).collect::<Result<Vec<_>>>()?;
            self.world.set_transforms(&mut ids.clone(), Transforms { positions, rotations: None, scales: None })?;
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.world.step()?;
        let step = self.world.last_step();
        assert!(step.ended.iter().all(|pair| self.open.remove(pair)), "a pair ends that has not begun");
        assert!(step.began.iter().all(|&pair| self.open.insert(pair)), "a pair begins twice");
        assert!(self.open.iter().eq(&step.pairs));
        let all = self.bodies();
        for (count, (b, other, other_options)) in all.iter().enumerate() {
            for (a, one, options) in &all[..count] {
                let may_pair = options.admit(other_options) && !(options.is_static && other_options.is_static);
                let (touch, is_paired) = (may_pair && single::intersects(one, other), self.open.contains(&[*a, *b]));
                let may_have_passed = may_pair && (options.swept || other_options.swept);
                assert!(touch == is_paired || (is_paired && may_have_passed), "{a} and {b}: touch is {touch}");
                if let Some(impact) = self.world.impact(*a, *b) {
                    assert!((0.0..=1.0).contains(&impact.time) && impact.point.is_finite());
                    check_normal(impact.normal);
                }
            }
        }
        Ok(())
    }

    fn raycast(&mut self, input: &mut Input) -> Result<()> {
        let Some(cast) = input.cast()? else { return Ok(()) };
        let hits = self.bodies().into_iter().map(|(id, body, _)| Hit { id, ..single::raycast(&body, &cast) });
        let mut expected: Vec<_> = hits.filter_map(Hit::found).collect();
        expected.sort();
        expected.iter().for_each(check_hit);
        let found = self.world.scope_for_a_ray(EVERYTHING).raycast_all(&cast);
        assert_eq!(found, expected);
        assert_eq!(self.world.scope(EVERYTHING, 100).raycast(&cast).found(), expected.first().copied());
        Ok(())
    }

    fn overlap(&mut self, input: &mut Input) -> Result<()> {
        let shape = body_of(&input.placed()?)?;
        let touching = self.bodies().into_iter().filter(|(_, body, _)| single::intersects(&shape, body));
        let expected: Vec<_> = touching.map(|(id, ..)| id).collect();
        assert_eq!(self.world.scope(EVERYTHING, 1).overlap(&shape, 0.0), expected);
        Ok(())
    }

    fn cast_and_measure(&mut self, input: &mut Input) -> Result<()> {
        let (point, count) = (check::point(input.query(), "point")?, self.bodies().len());
        let mut scope = self.world.scope(EVERYTHING, 2);
        let all = scope.nearest(point, usize::MAX, f64::INFINITY);
        all.iter().for_each(check_hit);
        assert_eq!(all.len(), count);
        let (shape, direction) = (body_of(&input.placed()?)?, check::heading(input.query(), 1.0)?);
        scope.shapecast(&shape, direction, f64::INFINITY)?.found().inspect(check_hit);
        Ok(())
    }

    fn walk(&mut self, input: &mut Input, id: Id) -> Result<()> {
        let up = input.one_in(4, Input::vector).unwrap_or(glam::Vec3::Y);
        let lengths = [0.8, 0.3, 0.3, 0.01].map(|usual| input.one_in(3, Input::number).unwrap_or(usual).abs().into());
        let gait = Gait::new(up.into(), lengths, input.any())?;
        let displacement = check::point(input.query(), "displacement")?;
        let outcome = self.world.walk(id, displacement, &gait, Filter::DEFAULT)?;
        outcome.hits.iter().chain((outcome.ground.id != 0).then_some(&outcome.ground)).for_each(check_hit);
        Ok(())
    }

    /// Made afresh from each collider that is not hidden, in the order of their ids.
    fn bodies(&self) -> Vec<(Id, OwnedBody, Options)> {
        let all = self.world.colliders().sorted_ids().into_iter().map(|id| (id, self.world.get(id).unwrap()));
        all.filter(|(_, collider)| collider.options.enabled && !collider.placed.has_vanished())
            .map(|(id, collider)| (id, OwnedBody::new(collider.placed), collider.options))
            .collect()
    }
}

fn options(input: &mut Input) -> Descriptor {
    let [layers, mask, owner] = [1, 0, 0].map(|least| input.one_in(8, |input| least + input.below(3) as u32));
    let [is_static, swept] = [0; 2].map(|_| input.one_in(2, Input::any));
    let [sensor, enabled] = [0; 2].map(|_| input.one_in(8, Input::any));
    Descriptor { layers, mask, owner, is_static, sensor, enabled, swept, ..Descriptor::default() }
}
