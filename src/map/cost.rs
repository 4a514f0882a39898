//! A cost with up to three decimals, held exactly.

use std::fmt;
use std::str::FromStr;

/// A whole number of thousandths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cost(pub(crate) u64);

/// Why a number is no [`Cost`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number from 0 to 100,000,000 with up to three decimals")]
pub(crate) struct BadCost;

impl Cost {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1000);
    /// The longest way on the largest map then still adds up exactly in an `f64`.
    const MAX: f64 = 1e8;

    pub(crate) fn of(number: f64) -> Result<Self, BadCost> {
        let cost = Self::nearest(number);
        ((0.0..=Self::MAX).contains(&number) && cost.as_f64() == number)
            .then_some(cost)
            .ok_or(BadCost)
    }

    pub(crate) fn nearest(number: f64) -> Self {
        Self((number * 1000.0).round() as u64)
    }

    pub(crate) fn as_f64(self) -> f64 {
        self.0 as f64 / 1000.0
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl FromStr for Cost {
    type Err = BadCost;

    fn from_str(text: &str) -> Result<Self, BadCost> {
        Self::of(text.trim().parse().map_err(|_| BadCost)?)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_f64().fmt(out)
    }
}

impl serde::Serialize for Cost {
    /// A whole cost is written without a point, like a length.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % Self::ONE.0 {
            0 => serializer.serialize_u64(self.0 / Self::ONE.0),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}
