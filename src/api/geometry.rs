//! Tests of single shapes. They read only the shape, the transform and the solidity of a [`Collider`], and give the same results as a
//! world does.

use super::{Collider, Filter, Hit};
use crate::check;
use crate::error::Result;
use crate::query::{self, Cast, single};

/// Whether a point lies in or on a shape.
pub fn contains(shape: &Collider, point: [f64; 3]) -> Result<bool> {
    Ok(single::contains(&shape.placed()?, check::point(point.into(), "point")?))
}

/// The point of a shape that is nearest to `point`. A point inside a solid is its own answer, unless `surface` is true.
pub fn closest_point(shape: &Collider, point: [f64; 3], surface: bool) -> Result<[f64; 3]> {
    Ok(single::closest_point(&shape.placed()?, check::point(point.into(), "point")?, surface).into())
}

/// Whether two shapes touch, by the test that a step uses.
pub fn intersects(a: &Collider, b: &Collider) -> Result<bool> {
    let placed = |shape: &Collider, name| shape.placed().map_err(|error| error.within(name));
    Ok(single::intersects(&placed(a, "a")?, &placed(b, "b")?))
}

/// Where a ray first meets a shape. The hit's id is 0. Of the filter, only `hit_inside`, `backfaces`,
/// `barycentric` and `accept` matter.
pub fn raycast(
    shape: &Collider,
    origin: [f64; 3],
    direction: [f64; 3],
    max_distance: f64,
    filter: Filter,
) -> Result<Option<Hit>> {
    let shape = shape.placed()?;
    let cast = Cast::checked(origin.into(), direction.into(), max_distance, &filter)?;
    let described = |hit| {
        let mut hit = Hit::on_shape(hit, &shape.local, &shape.pose());
        if filter.wants_barycentric() {
            hit.add_barycentric(&shape.local, &shape.pose());
        }
        hit
    };
    let accept = |hit: &query::Hit| filter.accepts(|| described(*hit));
    let cast = cast.map(|cast| Cast { accept: filter.has_callbacks().then_some(&accept), ..cast });
    Ok(cast.and_then(|cast| single::raycast(&shape, &cast).found()).map(described))
}
