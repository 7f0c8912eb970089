//! Points in the plane, generated from a seed and then edited by hand.
//!
//! Saved states hold only the settings, so what a seed gives must never change.

use std::f64::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::{Classes, Column, Source, Split};
use crate::math::functions::{exp_of, sin};
use crate::math::{Matrix, Random, Stream};

/// The points lie within about this distance of the origin.
const REACH: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Circle,
    Xor,
    Blobs,
    Spiral,
    ThreeClasses,
    Plane,
    Hills,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Generated {
    pub shape: Shape,
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub points: usize,
    /// The standard deviation of each point's shift, as a share of the shape's radius.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub noise: f64,
    /// (x₁, x₂, class or value). They are training rows.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub added: Vec<[f64; 3]>,
    /// Row numbers, from 1, that count the generated points and then the added ones.
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub removed: Vec<usize>,
}

impl Shape {
    /// 0 for a surface.
    pub fn classes(self) -> usize {
        match self {
            Self::Plane | Self::Hills => 0,
            Self::ThreeClasses => 3,
            _ => 2,
        }
    }

    /// `along` runs from 0 to 1 through the points.
    fn point(self, class: f64, along: f64, random: &mut Random) -> [f64; 3] {
        let polar = |radius: f64, angle: f64| [radius * sin(angle + PI / 2.0), radius * sin(angle), class];
        let (u, v) = (random.uniform(), random.uniform());
        let (x, y) = (REACH * (2.0 * u - 1.0), REACH * (2.0 * v - 1.0));
        let hill = |at: f64| exp_of(-((x - at) * (x - at) + (y - at) * (y - at)) / 6.0);
        match self {
            Self::Circle => polar(if class == 1.0 { 2.3 * u.sqrt() } else { 3.5 + 1.5 * u }, TAU * v),
            Self::Xor => {
                [(0.4 + 0.92 * x.abs()).copysign(x), (0.4 + 4.6 * v).copysign(x * (0.5 - class)), class]
            }
            Self::Blobs => {
                [4.0 * class - 2.0 + 0.9 * random.normal(), 4.0 * class - 2.0 + 0.9 * random.normal(), class]
            }
            Self::Spiral => polar(0.4 + 4.6 * along, 3.5 * PI * along + PI * class),
            Self::ThreeClasses => polar(0.8 + 4.2 * along, 2.0 * along + 0.7 * u + TAU * class / 3.0),
            Self::Plane => [x, y, (x + y) / (2.0 * REACH)],
            Self::Hills => [x, y, hill(2.2) - hill(-2.2)],
        }
    }
}

impl Generated {
    /// The split is made before the edits, so that an edit moves no other point between training and test.
    pub fn source(&self, seed: u32, test_share: f64) -> Source {
        let mut random = Random::new(seed, Stream::Points);
        let mut point = |i: usize| {
            let class = i.checked_rem(self.shape.classes()).unwrap_or(0) as f64;
            let [x, y, target] = self.shape.point(class, i as f64 / self.points as f64, &mut random);
            [x + REACH * self.noise * random.normal(), y + REACH * self.noise * random.normal(), target]
        };
        let mut points: Vec<[f64; 3]> = (0..self.points).map(&mut point).collect();
        let mut held_out = Split::Random.held_out(&self.of_points(&points), test_share, seed);
        points.extend(&self.added);
        held_out.resize(points.len(), false);
        let mut stays = vec![true; points.len()];
        self.removed.iter().for_each(|&number| stays[number - 1] = false);
        let kept: Vec<usize> = (0..points.len()).filter(|&row| stays[row]).collect();
        Source {
            held_out: Some(kept.iter().map(|&row| held_out[row]).collect()),
            numbers: kept.iter().map(|row| row + 1).collect(),
            ..self.of_points(&kept.iter().map(|&row| points[row]).collect::<Vec<_>>())
        }
    }

    fn of_points(&self, points: &[[f64; 3]]) -> Source {
        let names: Vec<String> =
            ["A", "B", "C"][..self.shape.classes()].iter().map(|&name| name.into()).collect();
        Source {
            columns: ["x₁", "x₂"].map(|name| Column { name: name.into(), ..Column::default() }).into(),
            inputs: Matrix::from_values(2, points.iter().flat_map(|point| [point[0], point[1]]).collect()),
            target: "Y".into(),
            targets: names
                .is_empty()
                .then(|| Matrix::from_values(1, points.iter().map(|point| point[2]).collect())),
            classes: (!names.is_empty())
                .then(|| Classes { names, labels: points.iter().map(|point| point[2] as usize).collect() }),
            ..Source::default()
        }
    }
}
