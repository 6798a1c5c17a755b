//! The broad phase against brute force, over many steps of every kind of motion and change.

use super::random::Random;
use crate::broad::BroadPhase;
use crate::candidates::Candidates;
use crate::index::{Demand, Group};
use crate::store::{Id, Slot};
use crate::{Collider, Shape, World};
use glam::{DQuat, DVec3, Vec3};

struct Mover {
    id: Id,
    position: DVec3,
    velocity: DVec3,
    spin: DVec3,
}

#[derive(Clone, Copy)]
struct Scenario {
    count: usize,
    /// Half the side of the cube that the colliders start in.
    half_size: f64,
    /// The chance in each step that a collider changes velocity or teleports.
    swerve: f64,
    /// The chance in each step that a collider is replaced or changes its group.
    churn: f64,
    statics: f64,
}

struct Simulation {
    scenario: Scenario,
    random: Random,
    world: World,
    movers: Vec<Mover>,
    broad: BroadPhase,
}

impl Simulation {
    fn new(scenario: Scenario, seed: u64) -> Self {
        let (world, broad) = (World::new(), BroadPhase::default());
        let mut simulation = Self { scenario, random: Random(seed), world, movers: Vec::new(), broad };
        simulation.movers = (0..scenario.count).map(|_| simulation.add(None)).collect();
        simulation
    }

    fn options(&mut self) -> Collider {
        Collider::changes().fixed(self.random.chance(self.scenario.statics)).enabled(self.random.chance(0.95))
    }

    fn add(&mut self, position: Option<DVec3>) -> Mover {
        let (options, random) = (self.options(), &mut self.random);
        let stretch = if random.chance(0.02) { DVec3::ONE + random.pick(&DVec3::AXES) * 500.0 } else { DVec3::ONE };
        let shape = Shape::cuboid((random.vector(0.1, 1.5) * stretch).as_vec3().into());
        let position = position.unwrap_or_else(|| random.vector(-1.0, 1.0) * self.scenario.half_size);
        let id = self.world.add(options.shape(shape).position(position.as_vec3().into())).unwrap();
        let spin = if stretch == DVec3::ONE { random.vector(-0.02, 0.02) } else { DVec3::ZERO };
        Mover { id, position, velocity: random.vector(-0.1, 0.1) * random.pick(&[0.0, 1.0, 1.0]), spin }
    }

    fn churn(&mut self, at: usize) {
        let Mover { id, position, .. } = self.movers[at];
        if self.random.chance(0.5) {
            // The new collider reuses the slot, and may lie inside the old one's fat AABB.
            self.world.remove(id);
            let position = self.random.chance(0.5).then_some(position);
            self.movers[at] = self.add(position);
        } else {
            let options = self.options();
            self.world.set(id, options).unwrap();
        }
    }

    fn advance(&mut self, step: u32) {
        for at in 0..self.movers.len() {
            if self.random.chance(self.scenario.churn) {
                self.churn(at);
            }
            let (mover, random) = (&mut self.movers[at], &mut self.random);
            if random.chance(self.scenario.swerve) {
                mover.velocity = random.vector(-0.2, 0.2);
                mover.position = random.pick(&[mover.position, mover.position, -mover.position]);
            }
            if !self.world.get(mover.id).unwrap().fixed {
                mover.position += mover.velocity;
                let rotation = DQuat::from_scaled_axis(mover.spin * f64::from(step)).as_quat();
                self.world.set_pose(mover.id, mover.position.as_vec3().into(), rotation.into()).unwrap();
            }
        }
    }

    /// Checks that no overlap is missed and that every candidate is allowed to pair. Returns the number of overlaps.
    fn check(&mut self) -> usize {
        let (store, index) = self.world.parts_mut();
        index.refresh(store).unwrap();
        index.update_bvhs(store, [Demand::Searches(self.scenario.count), Demand::Searches(0)]);
        let (slots, [bvh, _]) = (&index.slots, &index.searchers(store));
        let [dynamics, statics] = [Group::Dynamic, Group::Static].map(|group| slots.groups.members(group));
        let (aabbs, mut found) = (&slots.aabbs, Vec::new());
        let outcome = Candidates::stream(&mut |out| self.broad.run(aabbs, dynamics, bvh, out), &mut |batch| {
            found.extend(batch.iter().map(|&[a, b]| [a.min(b), a.max(b)]));
            Ok(())
        });
        assert!(outcome.is_ok());
        found.sort_unstable();
        let group = |slot: Slot| slots.tags[slot as usize].group;
        for &[a, b] in &found {
            let groups = [group(a), group(b)];
            assert!(a != b && groups.contains(&Group::Dynamic) && !groups.contains(&Group::Hidden), "{a} and {b}");
        }
        let others = |seat: usize| dynamics[..seat].iter().chain(statics);
        let pairs = dynamics.iter().enumerate().flat_map(|(seat, &a)| others(seat).map(move |&b| [a.min(b), a.max(b)]));
        let overlaps = pairs.filter(|&[a, b]| aabbs[a as usize].overlaps(&aabbs[b as usize]));
        overlaps.inspect(|pair| assert!(found.binary_search(pair).is_ok(), "missed {pair:?}")).count()
    }
}

const CALM: Scenario = Scenario { count: 500, half_size: 12.0, swerve: 0.0, churn: 0.0, statics: 0.0 };

#[test]
fn no_overlap_is_missed_in_any_motion() {
    let scenarios = [
        CALM,
        Scenario { swerve: 0.01, statics: 0.3, ..CALM },
        Scenario { swerve: 0.002, churn: 0.001, statics: 0.3, ..CALM },
        Scenario { churn: 0.03, ..CALM },
        Scenario { swerve: 0.9, churn: 0.1, statics: 0.1, ..CALM },
        Scenario { half_size: 3.0, ..CALM },
        Scenario { count: 1500, half_size: 20.0, swerve: 0.01, churn: 0.002, statics: 0.0 },
        Scenario { count: 4, half_size: 0.5, swerve: 0.05, churn: 0.05, statics: 0.5 },
    ];
    for (scenario, seed) in scenarios.into_iter().zip(1..) {
        let (mut simulation, mut overlaps) = (Simulation::new(scenario, seed), 0);
        for step in 0..100 {
            simulation.advance(step);
            overlaps += simulation.check();
        }
        assert!(overlaps > scenario.count, "plot {seed}");
    }
}

#[test]
fn smooth_motion_reuses_fat_aabbs_and_erratic_motion_does_not() {
    let fraction_reused = |scenario: Scenario| {
        let mut simulation = Simulation::new(scenario, 1);
        let reused = (0..200).filter(|&step| {
            simulation.advance(step);
            simulation.check();
            simulation.broad.will_reuse()
        });
        reused.count() as f64 / 200.0
    };
    assert!(fraction_reused(CALM) > 0.8);
    assert!(fraction_reused(Scenario { swerve: 0.9, ..CALM }) < 0.05);
}

#[test]
fn colliders_that_escape_behind_a_long_box_force_a_new_sweep() {
    let mut simulation = Simulation::new(Scenario { count: 2000, ..CALM }, 1);
    let put = |simulation: &mut Simulation, at: usize, position: Vec3, size: Vec3| {
        let changes = Collider::new(Shape::cuboid(size.into())).position(position.into());
        simulation.world.set(simulation.movers[at].id, changes.enabled(true)).unwrap();
    };
    (1..2000).for_each(|at| put(&mut simulation, at, Vec3::X * at as f32, Vec3::ONE));
    put(&mut simulation, 0, Vec3::ZERO, Vec3::new(1e4, 1.0, 1.0));
    (0..3).for_each(|_| _ = simulation.check());
    assert!(simulation.broad.will_reuse());
    (1900..2000).for_each(|at| put(&mut simulation, at, Vec3::X * (at as f32 - 200.5), Vec3::ONE));
    simulation.check();
    assert!(!simulation.broad.will_reuse());
}
