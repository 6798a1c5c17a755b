use super::Shape;
use crate::colliders::Descriptor;
use glam::Quat;

/// A shape, its place and its options: what [`World::add`](super::World::add) takes. A query reads only the first two.
#[derive(Clone)]
#[must_use]
pub struct Collider(pub(super) Descriptor);

impl Collider {
    /// At the origin, dynamic, on layer 1, and pairing with every layer.
    pub fn new(shape: Shape) -> Self {
        let mut descriptor = Descriptor::default();
        descriptor.placement.shape = Some(shape.0);
        Self(descriptor)
    }

    /// In the world.
    pub fn position(mut self, position: [f32; 3]) -> Self {
        self.0.placement.position = Some(position.into());
        self
    }

    /// A quaternion: x, y, z, w.
    pub fn rotation(mut self, rotation: [f32; 4]) -> Self {
        self.0.placement.rotation = Some(Quat::from_array(rotation));
        self
    }

    /// Along the collider's own axes. A negative scale mirrors it.
    pub fn scale(mut self, scale: [f32; 3]) -> Self {
        self.0.placement.scale = Some(scale.into());
        self
    }

    /// Moves the shape within the collider, before that is scaled and turned.
    pub fn offset(mut self, offset: [f32; 3]) -> Self {
        self.0.placement.offset = Some(offset.into());
        self
    }

    /// The bits of the layers that it is on.
    pub fn layers(mut self, layers: u32) -> Self {
        self.0.layers = Some(layers);
        self
    }

    /// The layers that it pairs with. Each of two colliders must admit the other.
    pub fn mask(mut self, mask: u32) -> Self {
        self.0.mask = Some(mask);
        self
    }

    /// Colliders with the same owner never pair, unless that is 0.
    pub fn owner(mut self, owner: u32) -> Self {
        self.0.owner = Some(owner);
        self
    }

    /// JavaScript's `static`. Two such colliders never pair, and a step spends nothing on them.
    pub fn fixed(mut self, is_fixed: bool) -> Self {
        self.0.is_static = Some(is_fixed);
        self
    }

    /// A sensor pairs, but blocks no character, and queries skip it unless they ask.
    pub fn sensor(mut self, is_sensor: bool) -> Self {
        self.0.sensor = Some(is_sensor);
        self
    }

    /// A swept collider also pairs with what it passes through between two steps.
    pub fn swept(mut self, is_swept: bool) -> Self {
        self.0.swept = Some(is_swept);
        self
    }
}
