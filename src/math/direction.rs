use glam::DVec3;

/// Normalises a vector, or returns None if it is zero. Dividing by the length keeps axis-aligned directions exact.
pub fn unit(vector: DVec3) -> Option<DVec3> {
    let length = vector.length();
    (length > 0.0).then(|| vector / length)
}

/// A unit vector perpendicular to `axis`, which has length 1 or 0. It points upwards unless the axis is
/// nearly vertical.
pub fn perpendicular(axis: DVec3) -> DVec3 {
    let towards = if axis.y.abs() < 0.9 { DVec3::Y } else { DVec3::X };
    unit(towards.reject_from_normalized(axis)).unwrap_or(towards)
}
