use glam::DVec3;

/// The points centre + Σ tᵢ · half_axesᵢ with each tᵢ in −1..1. The half axes may be coplanar, parallel or zero.
#[derive(Clone, Debug)]
pub struct ShearedBox {
    pub centre: DVec3,
    pub half_axes: [DVec3; 3],
}

impl ShearedBox {
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.centre + self.half_axes.iter().map(|&arm| arm * arm.dot(direction).signum()).sum::<DVec3>()
    }
}
