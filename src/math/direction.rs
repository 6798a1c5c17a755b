use glam::DVec3;

/// None for a vector of no length. It divides by the length, so that a vector along an axis gives exactly that axis.
pub fn unit(vector: DVec3) -> Option<DVec3> {
    let length = vector.length();
    (length > 0.0).then(|| vector / length)
}

/// A direction at right angles to an axis of length 1 or 0: up, as far as that is possible.
pub fn perpendicular(axis: DVec3) -> DVec3 {
    let towards = if axis.y.abs() < 0.9 { DVec3::Y } else { DVec3::X };
    unit(towards.reject_from_normalized(axis)).unwrap_or(towards)
}
