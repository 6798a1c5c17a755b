//! Fuzzes sequences of calls. The index and the broad phase must find everything that brute force finds.

use super::input::{Input, shown};
use super::{check_hit, check_normal};
use crate::check;
use crate::collide::Placed;
use crate::error::Result;
use crate::index::Demand;
use crate::query::{Hit, single};
use crate::store::{Id, Options};
use crate::{CellPatch, Cells, Collider, Filter, HeightPatch, MoveOptions, State, World};
use arbitrary::Unstructured;
use glam::{DVec3, Vec3};
use std::collections::BTreeSet;

const MAX_COLLIDERS: usize = 96;
const MAX_PAIRS: u32 = 1500;

/// Plays calls until the bytes run out.
pub fn calls(bytes: &[u8]) {
    let input = &mut Input(Unstructured::new(bytes));
    let mut game = Game { world: World::with_max_pairs(MAX_PAIRS), open: BTreeSet::new(), saved: Default::default() };
    while !input.0.is_empty() {
        _ = game.play(input);
    }
}

struct Game {
    world: World,
    /// The pairs that have begun and not ended.
    open: BTreeSet<[Id; 2]>,
    saved: (State, BTreeSet<[Id; 2]>),
}

impl Game {
    fn play(&mut self, input: &mut Input) -> Result<()> {
        let ids = self.world.ids()?;
        let id = ids.get(input.below(ids.len() + 1)).copied().unwrap_or(0);
        match shown((input.below(24), id)).0 {
            0..3 => self.add_a_row(input)?,
            3 => _ = self.world.remove(id),
            4 => {
                let changes = input.one_in(2, Input::shape).transpose()?.map_or_else(Collider::changes, Collider::new);
                let changes = input.place(changes);
                self.world.set(id, with_options(input, changes))?;
            }
            5 => {
                let (rotation, scale) = (input.one_in(2, Input::rotation), input.one_in(4, Input::vector));
                self.world.set_transform(id, input.vector().into(), rotation.map(Into::into), scale.map(Into::into))?;
            }
            6 => self.world.set_matrix(id, &input.matrix())?,
            7 => self.world.teleport(id, input.vector().into())?,
            8 | 9 => self.move_smoothly(input, ids)?,
            10 | 11 => self.step()?,
            12 => self.raycast(input)?,
            13 => self.overlap(input)?,
            14 => self.cast_and_measure(input)?,
            15 | 16 => self.walk(input, id)?,
            17 => {
                self.world.save_into(&mut self.saved.0)?;
                self.saved.1 = self.open.clone();
            }
            18 => {
                self.world.load(&self.saved.0)?;
                self.open = self.saved.1.clone();
            }
            19 => {
                let ids: Vec<_> = ids.into_iter().skip_while(|&other| other < id).take(input.below(6)).collect();
                self.world.set_matrices(&ids, &ids.iter().map(|_| input.matrix()).collect::<Vec<_>>())?;
            }
            20 => {
                let ([row, column], [rows, columns]) =
                    ([0; 2].map(|_| input.below(3) as u32), [0; 2].map(|_| input.below(3) as u32 + 1));
                let heights: Vec<_> = (0..rows * columns).map(|_| input.number()).collect();
                let holes = input.one_in(2, |input| input.cells(((rows - 1) * (columns - 1)) as usize));
                self.world.set_heights(
                    id,
                    shown(HeightPatch { row, column, rows, columns, heights: Some(&heights), holes: holes.as_deref() }),
                )?;
            }
            21 => {
                let (from, cells) = ([0; 3].map(|_| input.below(2) as u32), Cells::All(input.any()));
                self.world.set_cells(id, shown(CellPatch { from, counts: [1; 3], cells }))?;
            }
            22 => self.measure_gap(id, ids.get(input.below(ids.len())).copied().unwrap_or(0))?,
            _ => _ = input.one_in(4, |_| self.world.clear()),
        }
        Ok(())
    }

    fn add_a_row(&mut self, input: &mut Input) -> Result<()> {
        let (collider, start, pitch) = (input.collider()?, input.vector(), input.vector());
        let (collider, count) = (with_options(input, collider), input.one_in(3, |input| input.below(64)).unwrap_or(1));
        for at in 0..count.min(MAX_COLLIDERS - self.world.len()) {
            self.world.add(collider.clone().position(shown(start + pitch * at as f32).into()))?;
        }
        Ok(())
    }

    /// Moves colliders smoothly for a few steps, which exercises the fat AABBs.
    fn move_smoothly(&mut self, input: &mut Input, mut ids: Vec<Id>) -> Result<()> {
        let (velocity, stride) = (input.vector() / 16.0, 1 + input.below(4));
        ids.retain(|&id| (id as usize).is_multiple_of(stride));
        for _ in 0..input.below(4) {
            let moved = |&id: &Id| Ok((Vec3::from(self.world.position(id)?) + velocity * (id % 3) as f32).to_array());
            let positions = ids.iter().map(moved).collect::<Result<Vec<_>>>()?;
            self.world.set_transforms(&ids, &positions, None, None)?;
            self.step()?;
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let step = self.world.step()?;
        assert!(step.ended.iter().all(|pair| self.open.remove(pair)), "a pair ends that has not begun");
        assert!(step.began.iter().all(|&pair| self.open.insert(pair)), "a pair begins twice");
        assert!(self.open.iter().eq(step.pairs));
        let all = self.bodies();
        for (count, (b, other, other_options)) in all.iter().enumerate() {
            for (a, one, options) in &all[..count] {
                let may_pair = options.admit(other_options) && !(options.is_static && other_options.is_static);
                let (touch, is_paired) = (may_pair && single::intersects(one, other), self.open.contains(&[*a, *b]));
                let may_have_passed = may_pair && (options.swept || other_options.swept);
                assert!(touch == is_paired || (is_paired && may_have_passed), "{a} and {b}: touch is {touch}");
                if let Some(impact) = self.world.impact(*a, *b) {
                    assert!((0.0..=1.0).contains(&impact.time) && DVec3::from(impact.point).is_finite());
                    check_normal(impact.normal.into());
                }
            }
        }
        Ok(())
    }

    fn raycast(&self, input: &mut Input) -> Result<()> {
        let Some(cast) = input.cast()? else { return Ok(()) };
        let hits = self.bodies().into_iter().map(|(id, body, _)| Hit { id, ..single::raycast(&body, &cast) });
        let mut expected: Vec<_> = hits.filter_map(Hit::found).collect();
        expected.sort();
        expected.iter().for_each(check_hit);
        assert_eq!(self.world.query(Demand::OneRay, everything(), |scope| scope.raycast_all(&cast))??, expected);
        let nearest = self.world.query(Demand::Searches(100), everything(), |scope| scope.raycast(&cast))?;
        assert_eq!(nearest.found(), expected.first().copied());
        Ok(())
    }

    fn overlap(&self, input: &mut Input) -> Result<()> {
        let collider = input.collider()?;
        let shape = collider.placed()?;
        let touching = self.bodies().into_iter().filter(|(_, body, _)| single::intersects(&shape, body));
        assert_eq!(self.world.overlap(collider, everything())?, touching.map(|(id, ..)| id).collect::<Vec<_>>());
        Ok(())
    }

    fn cast_and_measure(&self, input: &mut Input) -> Result<()> {
        let (point, count) = (check::point(input.query(), "point")?, self.bodies().len());
        self.world.query(Demand::Searches(2), everything(), |scope| {
            let all = scope.nearest(point, usize::MAX, f64::INFINITY)?;
            all.iter().for_each(check_hit);
            assert_eq!(all.len(), count);
            let (shape, direction) = (input.collider()?.placed()?, check::query_direction(input.query(), 1.0)?);
            scope.shapecast(&shape, direction, f64::INFINITY)?.found().inspect(check_hit);
            Ok(())
        })?
    }

    fn measure_gap(&self, a: Id, b: Id) -> Result<()> {
        let (gap, bodies) = (self.world.distance(a, b, f64::INFINITY)?, self.bodies());
        let [Some((_, one, _)), Some((_, other, _))] = [a, b].map(|id| bodies.iter().find(|body| body.0 == id)) else {
            assert_eq!(gap, None);
            return Ok(());
        };
        let gap = gap.expect("there is no limit on the distance");
        assert!(gap.distance >= 0.0 && (DVec3::from(gap.point_a) + DVec3::from(gap.point_b)).is_finite(), "{gap:?}");
        assert!(gap.distance == 0.0 || !single::intersects(one, other), "{gap:?}");
        Ok(())
    }

    fn walk(&mut self, input: &mut Input, id: Id) -> Result<()> {
        let up = input.one_in(4, Input::vector).unwrap_or(Vec3::Y).as_dvec3().into();
        let [max_slope, step_height, snap_to_ground, skin] =
            [0.8, 0.3, 0.3, 0.01].map(|usual| input.one_in(3, Input::number).unwrap_or(usual).abs().into());
        let options = MoveOptions {
            up,
            max_slope,
            step_height,
            snap_to_ground,
            skin,
            carry: input.any(),
            push: id % 2,
            ..MoveOptions::default()
        };
        let outcome = self.world.move_and_slide(id, input.query().into(), &options, Filter::default())?;
        for &crate::Hit { id, distance, point, normal, .. } in outcome.hits.iter().chain(&outcome.ground) {
            check_hit(&Hit { id, distance, point: point.into(), normal: normal.into(), part: None });
        }
        Ok(())
    }

    /// Each collider that is not hidden, rebuilt from what `get` returns, in the order of their ids.
    fn bodies(&self) -> Vec<(Id, Placed, Options)> {
        let all = self.world.ids().unwrap().into_iter().map(|id| {
            let collider = Collider::from(self.world.get(id).unwrap());
            let body = collider.placed().unwrap();
            let options = collider.applied_to_options(Options::default(), body.local.shape()).unwrap();
            (id, body, options)
        });
        all.filter(|(_, body, options)| options.enabled && !body.has_vanished()).collect()
    }
}

fn everything() -> Filter<'static> {
    Filter::default().sensors(true)
}

fn with_options(input: &mut Input, collider: Collider) -> Collider {
    let small = |input: &mut Input| input.below(3) as u32;
    let collider = input.sometimes(8, collider, Collider::layers, |input| 1 + small(input));
    let collider = input.sometimes(8, collider, Collider::mask, small);
    let collider = input.sometimes(8, collider, Collider::owner, small);
    let collider = input.sometimes(2, collider, Collider::fixed, Input::any);
    let collider = input.sometimes(2, collider, Collider::swept, Input::any);
    let collider = input.sometimes(8, collider, Collider::sensor, Input::any);
    input.sometimes(8, collider, Collider::enabled, Input::any)
}
