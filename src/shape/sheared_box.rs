use glam::{DAffine3, DVec3};

/// The points centre + Σ tᵢ · half_axesᵢ with each tᵢ in −1..1. The half axes may be coplanar, parallel or zero.
#[derive(Clone, Debug)]
pub struct ShearedBox {
    pub centre: DVec3,
    pub half_axes: [DVec3; 3],
}

impl ShearedBox {
    /// The image of the cube from −1 to 1.
    pub fn of_cube(&DAffine3 { matrix3, translation }: &DAffine3) -> Self {
        Self { centre: translation, half_axes: [matrix3.x_axis, matrix3.y_axis, matrix3.z_axis] }
    }

    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.centre + self.half_axes.iter().map(|&arm| arm * arm.dot(direction).signum()).sum::<DVec3>()
    }
}
