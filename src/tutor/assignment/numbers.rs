//! Finds a student's numbers.
//!
//! Answer files are marked by finding the numbers again, so version 1 of an assignment must give the same ones in
//! every release. That is why nothing here asks the marker, whose list of mistakes may grow. To draw numbers in
//! another way, give the assignment's format a new version, and keep this file for the old one.

use serde::{Deserialize, Serialize};

use super::{AssignedLab, AssignedTask};
use crate::explain::{Display, RowTrace};
use crate::math::{Random, Stream, fingerprint};
use crate::network::{Network, Parameter, Quantity};
use crate::train::Snapshot;
use crate::{Error, Result};

/// For a sheet of one row. A sheet of more rows has its share of them, so that all take about as long.
const TRIES: usize = 400;
/// Tried in turn where the lab's own rate lowers the error with none of the numbers drawn.
const SPARE_RATES: [f64; 4] = [0.5, 0.1, 0.01, 0.001];
/// With fewer inputs and parameters than this, tenths would give two students of a class the same sheet.
const FEW_NUMBERS: usize = 7;

/// What each fault of a sheet counts for.
const NO_DESCENT: usize = 1_000_000;
const AT_CORNER: usize = 200;
const FLAT_UNIT: usize = 20;
const FAINT: usize = 5;
const ALIKE: usize = 2;

/// Inputs and targets are row after row.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SheetNumbers {
    pub inputs: Vec<f64>,
    pub targets: Vec<f64>,
    pub parameters: Vec<f64>,
    pub rate: f64,
}

impl AssignedTask {
    /// The update lowers the error with them. `student` is an id in its one spelling.
    pub fn numbers(&self, student: &str) -> Result<SheetNumbers> {
        let network = self.lab.network()?;
        let digest = fingerprint(&[], &format!("{}\n{student}", self.title));
        let seed = u32::from_str_radix(&digest[..8], 16).unwrap_or_default();
        let mut dealer = Dealer { lab: &self.lab, network, random: Random::new(seed, Stream::Worksheet) };
        for rate in [self.lab.rate].into_iter().chain(SPARE_RATES) {
            if let Some(numbers) = dealer.search(rate)? {
                return Ok(numbers);
            }
        }
        Err(Error::NoWorksheet.into())
    }
}

struct Dealer<'a> {
    lab: &'a AssignedLab,
    network: Network,
    random: Random,
}

impl Dealer<'_> {
    /// Draws one number again at a time, and keeps it unless the sheet is worse for it.
    fn search(&mut self, rate: f64) -> Result<Option<SheetNumbers>> {
        let mut best = self.deal(rate);
        let mut fewest = faults(&self.lab.update(&best)?);
        for _ in 0..TRIES / self.lab.rows {
            if fewest == 0 {
                break;
            }
            let trial = if fewest >= NO_DESCENT { self.deal(rate) } else { self.varied(&best) };
            let count = faults(&self.lab.update(&trial)?);
            if count <= fewest {
                (fewest, best) = (count, trial);
            }
        }
        Ok((fewest < NO_DESCENT).then_some(best))
    }

    fn deal(&mut self, rate: f64) -> SheetNumbers {
        SheetNumbers {
            inputs: (0..self.lab.rows * self.lab.inputs).map(|_| self.input()).collect(),
            targets: (0..self.lab.rows).flat_map(|_| self.targets_of_row()).collect(),
            parameters: (0..self.network.parameter_count()).map(|_| self.parameter()).collect(),
            rate,
        }
    }

    fn varied(&mut self, numbers: &SheetNumbers) -> SheetNumbers {
        let mut varied = numbers.clone();
        let parameters = numbers.parameters.len();
        let inputs = numbers.inputs.len();
        let place = self.random.below(parameters + inputs + self.lab.rows);
        if place < parameters {
            varied.parameters[place] = self.parameter();
        } else if place < parameters + inputs {
            varied.inputs[place - parameters] = self.input();
        } else {
            let targets = self.targets_of_row();
            let start = (place - parameters - inputs) * targets.len();
            varied.targets[start..start + targets.len()].copy_from_slice(&targets);
        }
        varied
    }

    /// From 0.2 up to `limit`, and never 1, which would hide a factor.
    fn size(&mut self, limit: usize) -> f64 {
        let is_few = self.lab.inputs + self.network.parameter_count() < FEW_NUMBERS;
        let one = if is_few { 100 } else { 10 };
        let least = one / 5;
        let steps = least + self.random.below(limit * one - least - (limit - 1));
        (steps + usize::from(steps >= one)) as f64 / one as f64
    }

    fn signed(&mut self, limit: usize) -> f64 {
        let size = self.size(limit);
        if self.random.below(3) == 0 { -size } else { size }
    }

    fn input(&mut self) -> f64 {
        self.signed(2)
    }

    fn parameter(&mut self) -> f64 {
        self.signed(1)
    }

    /// Ones that the output can reach.
    fn targets_of_row(&mut self) -> Vec<f64> {
        let units = self.network.output().units;
        let activation = self.network.output().activation;
        if activation.mixes_units() {
            let class = self.random.below(units);
            return (0..units).map(|unit| f64::from(unit == class)).collect();
        }
        let target = |_| match activation.definition().bounds {
            _ if self.lab.has_classes => self.random.below(2) as f64,
            Some([least, _]) if least < 0.0 => self.signed(1),
            Some(_) => self.size(1),
            None => self.size(2),
        };
        (0..units).map(target).collect()
    }
}

/// The limits lie between the values that sums of tenths can have, so that no last bit decides a comparison.
fn faults(update: &Snapshot) -> usize {
    let display = Display::default();
    let Some(after) = update.after().cloned().map(Snapshot::new) else { return NO_DESCENT };
    let error = |snapshot| -> f64 {
        update.rows().iter().map(|&row| RowTrace::new(snapshot, &display, row).value(Quantity::Error)).sum()
    };
    let fall = error(update) - error(&after);
    if fall < 1e-9 || update.cost_after().is_none_or(|cost| cost >= update.cost()) {
        return NO_DESCENT;
    }
    let of_row = |&row: &usize| faults_of_row(&RowTrace::new(update, &display, row));
    let faint = update.gradient().iter().filter(|gradient| gradient.abs() < 0.005_000_3).count();
    update.rows().iter().map(of_row).sum::<usize>() + FAINT * (faint + usize::from(fall < 0.000_200_3))
}

/// Units that are saturated, off or at a corner, and numbers so alike that one could be taken for the other.
fn faults_of_row(trace: &RowTrace) -> usize {
    let is_alike = |one: f64, other: f64| (one.abs() - other.abs()).abs() < 0.045_000_3;
    let mut faults = 0;
    for (layer, shape) in trace.network.layers.iter().enumerate() {
        let z = trace.z(layer);
        let pieces = shape.activation.pieces();
        for sum in 0..shape.sums {
            let is_tied = sum % pieces > 0 && is_alike(z[sum] - z[sum - 1], 0.0);
            if is_tied || is_alike(z[sum], 0.0) {
                faults += AT_CORNER;
            } else if pieces == 1 && trace.slope(layer, sum) < 0.150_000_3 {
                faults += FLAT_UNIT;
            }
        }
        let multiplier = |input| trace.multiplier_value(Parameter { layer, sum: 0, input: Some(input) });
        let factors: Vec<f64> = (0..shape.inputs).map(multiplier).chain([1.0]).collect();
        for (place, &one) in factors.iter().enumerate() {
            let is_confused = |&&other: &&f64| {
                is_alike(one, other) || is_alike(one, 2.0 * other) || is_alike(2.0 * one, other)
            };
            faults += ALIKE * factors[..place].iter().filter(is_confused).count();
        }
    }
    faults
}
