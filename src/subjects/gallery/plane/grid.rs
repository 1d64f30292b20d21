//! Fixed-point coordinates. A gallery is scaled and moved onto a grid of 61 bits, so that nearly
//! every predicate is decided in machine integers, however large or small the input's numbers are.

use std::cmp::Ordering;

use certigame_encodings::gallery::{Number, Point, Polygon};
use dashu_int::ops::{BitTest, DivRemEuclid, Gcd};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rayon::prelude::*;

/// The gallery spans at most `2^SPAN_BITS` steps and starts below that, so a product of two
/// differences fits in an `i128` with room to add.
const SPAN_BITS: usize = 60;

/// The similarity `x -> x * scale - offset` from the input's coordinates to the grid's.
pub(crate) struct Grid {
    scale: RBig,
    offset: [IBig; 2],
}

/// A point in the grid's coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ExactPoint {
    /// The coordinates, rounded down.
    pub x: i64,
    pub y: i64,
    /// The true coordinates, if rounding changed them.
    pub fractions: Option<Box<[Fraction; 2]>>,
}

/// A ratio with a positive denominator. It is not reduced, because gcds would dominate the cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fraction {
    pub numerator: IBig,
    pub denominator: IBig,
}

impl Grid {
    /// A grid that has every vertex on it, if the vertices have a modest common denominator.
    pub fn around(polygon: &Polygon) -> Self {
        let ranges = [0, 1].map(|axis| {
            let values = || polygon.vertices().map(|point| coordinates(point)[axis]);
            let least = values().min().cloned().unwrap_or_default();
            (least, values().max().cloned().unwrap_or_default())
        });
        let [width, height] = [0, 1].map(|axis| &ranges[axis].1 - &ranges[axis].0);
        let span = width.max(height);
        let unit = common_denominator(polygon, &span).unwrap_or(UBig::ONE);
        let spare_bits = SPAN_BITS as isize - bits_above(&(span * &unit));
        let scale = RBig::from(unit) * power_of_two(spare_bits);
        // A round offset keeps round points of the grid round in the input's coordinates.
        let offset = ranges.map(|(least, _)| ((least * &scale).floor() >> SPAN_BITS) << SPAN_BITS);
        Self { scale, offset }
    }

    /// The vertices of the polygon that the grid was made for, in order.
    pub fn vertices(&self, polygon: &Polygon) -> Vec<ExactPoint> {
        let vertices: Vec<&Point> = polygon.vertices().collect();
        (vertices.par_iter().with_min_len(1024))
            .map(|vertex| {
                self.exact_point(vertex)
                    .expect("the grid spans the vertices")
            })
            .collect()
    }

    /// `None` if the point is so far off that it cannot be in the gallery.
    pub fn exact_point(&self, point: &Point) -> Option<ExactPoint> {
        ExactPoint::from_fractions([0, 1].map(|axis| {
            let value = coordinates(point)[axis];
            let denominator = IBig::from(value.denominator() * self.scale.denominator());
            Fraction {
                numerator: value.numerator() * self.scale.numerator()
                    - &self.offset[axis] * &denominator,
                denominator,
            }
        }))
    }

    /// The point with these grid coordinates.
    pub fn to_input(&self, [x, y]: [RBig; 2]) -> Point {
        let restore = |value: RBig, offset: &IBig| Number((value + offset) / &self.scale);
        Point::new(restore(x, &self.offset[0]), restore(y, &self.offset[1]))
    }
}

fn coordinates(point: &Point) -> [&RBig; 2] {
    [&point.x.0, &point.y.0]
}

/// A `k` with `value < 2^k`, at most 2 above the least.
fn bits_above(value: &RBig) -> isize {
    value.numerator().bit_len() as isize - value.denominator().bit_len() as isize + 1
}

pub(crate) fn power_of_two(exponent: isize) -> RBig {
    let power = RBig::from(UBig::ONE << exponent.unsigned_abs());
    if exponent < 0 {
        RBig::ONE / power
    } else {
        power
    }
}

/// The least common denominator, unless it would make the gallery too wide for the grid.
fn common_denominator(polygon: &Polygon, span: &RBig) -> Option<UBig> {
    let room = SPAN_BITS as isize - 1 - bits_above(span);
    let mut multiple = UBig::ONE;
    for value in polygon.vertices().flat_map(coordinates) {
        let denominator = value.denominator();
        if !denominator.is_one() && !(&multiple % denominator).is_zero() {
            multiple = denominator / (&multiple).gcd(denominator) * &multiple;
            if multiple.bit_len() as isize > room {
                return None;
            }
        }
    }
    Some(multiple)
}

pub(crate) fn halfway(ends: [&ExactPoint; 2]) -> [RBig; 2] {
    let [from, to] = ends.map(ExactPoint::exact);
    [0, 1].map(|axis| (&from[axis] + &to[axis]) / RBig::from(2))
}

impl ExactPoint {
    pub fn on_grid(x: i64, y: i64) -> Self {
        let fractions = None;
        Self { x, y, fractions }
    }

    /// `None` if a coordinate is outside the grid.
    pub fn from_coordinates(coordinates: [RBig; 2]) -> Option<Self> {
        Self::from_fractions(coordinates.map(|value| {
            let (numerator, denominator) = value.into_parts();
            Fraction {
                numerator,
                denominator: denominator.into(),
            }
        }))
    }

    pub fn from_fractions(fractions: [Fraction; 2]) -> Option<Self> {
        let [x, y] = fractions.each_ref().map(|fraction| {
            let (floor, rest) = (&fraction.numerator).div_rem_euclid(&fraction.denominator);
            let floor = i64::try_from(floor).ok()?;
            (0..=2 << SPAN_BITS)
                .contains(&floor)
                .then_some((floor, rest.is_zero()))
        });
        let ((x, x_is_whole), (y, y_is_whole)) = (x?, y?);
        let fractions = (!(x_is_whole && y_is_whole)).then(|| Box::new(fractions));
        Some(Self { x, y, fractions })
    }

    pub fn is_on_grid(&self) -> bool {
        self.fractions.is_none()
    }

    /// A coarse position along Morton's space-filling curve.
    pub fn z_order(&self) -> u32 {
        let bits = |shift: usize| (self.x >> shift & 1) << 1 | self.y >> shift & 1;
        (0..16).fold(0, |code, level| code << 2 | bits(SPAN_BITS - level) as u32)
    }

    pub fn approximate(&self) -> [f64; 2] {
        [self.x as f64, self.y as f64]
    }

    pub fn exact(&self) -> [RBig; 2] {
        [0, 1].map(|axis| {
            let fraction = self.fraction(axis);
            RBig::from_parts_signed(fraction.numerator, fraction.denominator)
        })
    }

    /// Integers `[X, Y, W]`, with `W > 0`, such that the point is `(X / W, Y / W)`.
    pub fn homogeneous(&self) -> [IBig; 3] {
        match self.fractions.as_deref() {
            None => [self.x.into(), self.y.into(), IBig::ONE],
            Some([x, y]) if x.denominator == y.denominator => {
                [&x.numerator, &y.numerator, &x.denominator].map(IBig::clone)
            }
            Some([x, y]) => [
                &x.numerator * &y.denominator,
                &y.numerator * &x.denominator,
                &x.denominator * &y.denominator,
            ],
        }
    }

    fn fraction(&self, axis: usize) -> Fraction {
        match &self.fractions {
            Some(fractions) => fractions[axis].clone(),
            None => Fraction {
                numerator: [self.x, self.y][axis].into(),
                denominator: IBig::ONE,
            },
        }
    }

    /// Compares the `x` coordinates if `axis` is 0, and the `y` coordinates if it is 1.
    pub fn compare_along(&self, other: &Self, axis: usize) -> Ordering {
        let rounded = [self.x, self.y][axis].cmp(&[other.x, other.y][axis]);
        rounded.then_with(|| match (&self.fractions, &other.fractions) {
            (None, None) => Ordering::Equal,
            (Some(ours), Some(theirs)) if ours[axis] == theirs[axis] => Ordering::Equal,
            _ => {
                let (ours, theirs) = (self.fraction(axis), other.fraction(axis));
                (ours.numerator * theirs.denominator).cmp(&(theirs.numerator * ours.denominator))
            }
        })
    }

    /// By `x`, then by `y`.
    pub fn compare(&self, other: &Self) -> Ordering {
        self.compare_along(other, 0)
            .then_with(|| self.compare_along(other, 1))
    }
}
