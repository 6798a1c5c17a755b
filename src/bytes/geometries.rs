//! The table of geometries that both kinds of bytes start with.
//!
//! An entry is a geometry's content and then its tree. The hash of the content is the geometry's identity, by which all else
//! names it. So equal geometries are written once, and one that the reader has already need not be written at all.

use super::envelope::{Kind, hash, opened, sealed};
use super::shapes::{LocalRecord, PoseRecord, ShapeRecord, Vector};
use super::stream::{Reader, Writer};
use crate::api::Skin;
use crate::error::{Problem, Result, inconsistent};
use crate::memory;
use crate::shape::{Geometry, Heightfield, Members, PosedSkin, Rig, Source, StoredShape, Thin, ThinKind, Tree, Voxels};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

/// Raise it whenever the lists of a [`Tree`] change their meaning. A tree of any other layout is built again.
const TREE_LAYOUT: u32 = 1;

/// How a content starts. Its lists follow.
#[derive(BorshSerialize, BorshDeserialize)]
enum Head {
    Hull { rounding: f32 },
    Mesh { clockwise: bool },
    Heightfield { columns: u32, size: Vector },
    Voxels { counts: [u32; 3], cell_size: Vector },
    Compound,
    Points,
    Lines,
    Rig { clockwise: bool },
    Skin { rig: u64 },
}

/// The poses of a skin share its rig, which therefore has an entry of its own.
#[derive(Clone)]
enum Entry {
    Geometry(Arc<Geometry>),
    Rig(Arc<Rig>),
}

/// The entries that a reader has, or that a writer knows it to have.
#[derive(Default)]
pub struct Library(HashMap<u64, Entry>);

pub fn write_shape(shape: &StoredShape) -> Result<Vec<u8>> {
    shape.check()?;
    sealed(Kind::Geometry, |out| {
        Library::default().write_table(&mut std::iter::once(shape), out)?;
        out.put(&ShapeRecord::of(shape)?)
    })
}

pub fn read_shape(bytes: &[u8]) -> Result<StoredShape> {
    let (mut reader, mut library) = (opened(Kind::Geometry, bytes)?, Library::default());
    library.read_table(&mut reader)?;
    let shape = reader.get::<ShapeRecord>()?.open(&library)?;
    reader.end().map(|()| shape)
}

pub fn identity_of(geometry: &Geometry) -> Result<u64> {
    remembered(&geometry.identity, &|out| write_geometry(geometry, out))
}

fn identity_of_rig(rig: &Rig) -> Result<u64> {
    remembered(&rig.identity, &|out| write_rig(rig, out))
}

fn remembered(identity: &OnceLock<u64>, write: &dyn Fn(&mut Writer) -> Result<()>) -> Result<u64> {
    if let Some(&known) = identity.get() {
        return Ok(known);
    }
    let mut content = Writer::default();
    write(&mut content).map(|()| *identity.get_or_init(|| hash(&content.0)))
}

impl Library {
    /// Of these shapes, and all that they are made of.
    pub fn of(shapes: &mut dyn Iterator<Item = &StoredShape>) -> Result<Self> {
        let mut library = Self::default();
        for shape in shapes {
            library.add(shape, &mut |_| Ok(()))?;
        }
        Ok(library)
    }

    pub fn geometry(&self, identity: u64) -> Result<Arc<Geometry>> {
        match self.0.get(&identity) {
            Some(Entry::Geometry(geometry)) => Ok(geometry.clone()),
            Some(Entry::Rig(_)) | None => Err(Problem::NoSuchGeometry(identity).of("geometries")),
        }
    }

    /// Writes the entries that some shapes need and the library lacks. Each comes after a 1, and a 0 ends them.
    pub fn write_table(&mut self, shapes: &mut dyn Iterator<Item = &StoredShape>, out: &mut Writer) -> Result<()> {
        let mut write = |entry: &Entry| {
            let mut content = Writer::default();
            let tree = match entry {
                Entry::Geometry(geometry) => write_geometry(geometry, &mut content).and_then(|()| geometry.tree()),
                Entry::Rig(rig) => write_rig(rig, &mut content).and_then(|()| rig.tree()),
            }?;
            out.put(&true)?;
            out.list(&content.0)?;
            out.put(&TREE_LAYOUT)?;
            out.count(tree.len())?;
            tree.iter().try_for_each(|words| out.list(words))
        };
        for shape in shapes {
            self.add(shape, &mut write)?;
        }
        out.put(&false)
    }

    pub fn read_table(&mut self, reader: &mut Reader) -> Result<()> {
        while reader.get()? {
            let (content, layout, mut tree) = (reader.span(1)?, reader.get::<u32>()?, Vec::new());
            for _ in 0..reader.count(4)? {
                memory::push(&mut tree, reader.list()?, "bytes")?;
            }
            let identity = hash(content);
            if !self.0.contains_key(&identity) {
                let entry = self.open(Reader(content), if layout == TREE_LAYOUT { &tree } else { &[] })?;
                self.insert(identity, entry)?;
            }
        }
        Ok(())
    }

    /// Visits each entry that is new, after those that it names.
    fn add(&mut self, shape: &StoredShape, visit: &mut dyn FnMut(&Entry) -> Result<()>) -> Result<()> {
        let StoredShape::Geometry(geometry) = shape else { return Ok(()) };
        let identity = identity_of(geometry)?;
        if self.0.contains_key(&identity) {
            return Ok(());
        }
        for (local, ..) in geometry.as_compound().into_iter().flat_map(Members::parts) {
            self.add(local.shape(), visit)?;
        }
        if let Some(PosedSkin { rig, .. }) = geometry.as_skin()
            && !self.0.contains_key(&identity_of_rig(rig)?)
        {
            visit(self.insert(identity_of_rig(rig)?, Entry::Rig(rig.clone()))?)?;
        }
        visit(self.insert(identity, Entry::Geometry(geometry.clone()))?)
    }

    fn insert(&mut self, identity: u64, entry: Entry) -> Result<&Entry> {
        self.0.try_reserve(1).map_err(|_| Problem::OutOfMemory.of("bytes"))?;
        memory::check_room_to_keep(0, "bytes")?;
        Ok(self.0.entry(identity).or_insert(entry))
    }

    /// Each goes through the same checks as when a caller gives it.
    fn open(&self, mut content: Reader, tree: Tree) -> Result<Entry> {
        let geometry = match content.get()? {
            Head::Hull { rounding } => Geometry::hull(&content.list()?, rounding)?,
            Head::Mesh { clockwise } => {
                let (vertices, triangles) = (content.list()?, content.optional_list::<[u32; 3]>()?);
                Geometry::mesh(&vertices, triangles.as_deref().map(<[_]>::as_flattened), clockwise, tree)?
            }
            Head::Heightfield { columns, size } => {
                let heights = content.list()?;
                let rows = heights.len().checked_div(columns as usize).ok_or_else(|| inconsistent("columns"))?;
                let holes = content.bits(rows.saturating_sub(1) as u64 * u64::from(columns - 1))?;
                Geometry::heightfield(Heightfield::new(&heights, Some(&holes), columns, size.into())?)
            }
            Head::Voxels { counts, cell_size } => {
                let cells = content.bits(counts.into_iter().map(u64::from).fold(1, u64::saturating_mul))?;
                Geometry::voxels(Voxels::new(counts.into(), &cells, cell_size.into())?)
            }
            Head::Compound => {
                let mut parts = (0..content.count(size_of::<[f32; 10]>())?).map(|_| {
                    let (local, pose, solid): (LocalRecord, PoseRecord, Option<bool>) = content.get()?;
                    let local = local.open(self)?;
                    local.shape().is_solid_with(solid, false)?;
                    Ok((local, pose.open()?, solid))
                });
                Geometry::compound(Members::of_parts(&mut parts, tree)?)
            }
            Head::Points => Geometry::thin(Thin::points(&content.list()?, tree)?),
            Head::Lines => Geometry::thin(Thin::lines(&content.list()?, content.optional_list()?.as_deref(), tree)?),
            Head::Rig { clockwise } => {
                let (vertices, triangles) = (content.list()?, content.optional_list()?);
                let (joints, weights, morphs) = (content.optional_list()?, content.optional_list()?, content.list()?);
                let (triangles, joints, weights) = (triangles.as_deref(), joints.as_deref(), weights.as_deref());
                content.end()?;
                let skin = Skin { vertices: &vertices, triangles, clockwise, joints, weights, morphs: &morphs };
                return Ok(Entry::Rig(Arc::new(Rig::new(&skin, tree)?)));
            }
            Head::Skin { rig } => {
                let Some(Entry::Rig(rig)) = self.0.get(&rig) else {
                    return Err(Problem::NoSuchGeometry(rig).of("geometries"));
                };
                Geometry::of_skin(PosedSkin::with_pose(rig.clone(), &content.list()?, &content.list()?)?, "pose")?
            }
        };
        content.end().map(|()| Entry::Geometry(Arc::new(geometry)))
    }
}

fn write_geometry(geometry: &Geometry, out: &mut Writer) -> Result<()> {
    match &geometry.source {
        Source::Hull(hull) => {
            out.put(&Head::Hull { rounding: hull.rounding })?;
            out.list(&hull.points)
        }
        &Source::Mesh { is_indexed, clockwise } => {
            out.put(&Head::Mesh { clockwise })?;
            out.list(&geometry.vertices)?;
            out.optional_list(is_indexed.then_some(&geometry.triangles[..]))
        }
        Source::Heightfield(field) => {
            out.put(&Head::Heightfield { columns: field.columns, size: field.size.into() })?;
            out.list(&field.heights()?)?;
            out.bits(&field.holes()?)
        }
        Source::Voxels(voxels) => {
            out.put(&Head::Voxels { counts: voxels.counts.into(), cell_size: voxels.cell_size.into() })?;
            out.bits(&voxels.cells()?)
        }
        Source::Compound(members) => {
            out.put(&Head::Compound)?;
            out.count(members.parts().len())?;
            members
                .parts()
                .try_for_each(|(local, pose, solid)| out.put(&(LocalRecord::of(local)?, PoseRecord::of(pose), solid)))
        }
        Source::Thin(Thin { vertices, kind, .. }) => {
            out.put(&if matches!(kind, ThinKind::Points) { Head::Points } else { Head::Lines })?;
            out.list(vertices)?;
            match kind {
                ThinKind::Points => Ok(()),
                ThinKind::Lines => out.put(&false),
                ThinKind::IndexedLines(segments) => out.optional_list(Some(segments)),
            }
        }
        Source::Skin(skin) => {
            let (bones, morphs) = skin.pose()?;
            out.put(&Head::Skin { rig: identity_of_rig(&skin.rig)? })?;
            out.list(&bones)?;
            out.list(morphs)
        }
    }
}

fn write_rig(rig: &Rig, out: &mut Writer) -> Result<()> {
    let Skin { vertices, triangles, clockwise, joints, weights, morphs } = rig.view();
    out.put(&Head::Rig { clockwise })?;
    out.list(vertices)?;
    out.optional_list(triangles)?;
    out.optional_list(joints)?;
    out.optional_list(weights)?;
    out.list(morphs)
}
