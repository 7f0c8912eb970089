//! A network's update for the marker: each line worked out, with or without a slip, and what a slip is called.

use std::slice::from_ref;

use super::estimate::{Estimate, Rounding};
use super::lines::{Line, Lines, Stage};
use super::marking::is_same;
use super::mistakes::{HubChange, Slip, has_slope, loss_factor};
use super::solution::{Markable, Solution};
use super::verdict::Verdict;
use crate::network::formula::{Formula, Term, f};
use crate::network::{Parameter, Quantity};

impl Markable for Lines<'_> {
    type Line = Line;
    type Slip = Slip;

    fn true_value(&self, line: Line) -> f64 {
        self.value(line)
    }

    fn old_value(&self, line: Line) -> Option<f64> {
        let Line::NewValue(parameter) = line else { return None };
        Some(self.trace().term(parameter.into()).value)
    }

    fn slips(&self, line: Line) -> Vec<Slip> {
        Slip::all_on_the_way_to(line, self)
    }

    fn work_out(solution: &Solution<Self>, line: Line, slip: Option<Slip>) -> Estimate {
        let comes_later = slip.is_some_and(|slip| slip.stage() > line.stage());
        if comes_later { solution.result(line, None) } else { solution.work_out(line, slip) }
    }

    fn wrong(unrounded: &Solution<Self>, line: Line, slips: &[Slip]) -> Verdict {
        let lines = unrounded.lines;
        let mut verdict = Verdict::wrong_by(slips.iter().map(|slip| slip.mistake(lines)));
        verdict.conventions = slips.iter().filter_map(|slip| slip.convention()).collect();
        // Two losses that give the same answer are, for this exercise, the same loss.
        verdict.conventions.dedup_by_key(|convention| std::mem::discriminant(convention));
        if let Some(slip) = unrounded.only_mistake(line, slips) {
            verdict.mistake = Some(slip.mistake(lines));
            verdict.culprits = layer_of(line).map_or(Vec::new(), |layer| slip.culprits(layer, lines));
        }
        verdict
    }
}

fn layer_of(line: Line) -> Option<usize> {
    match line.quantity() {
        Quantity::Hub { layer, .. } => Some(layer),
        Quantity::Parameter(parameter) => Some(parameter.layer),
        Quantity::Input { .. }
        | Quantity::Target { .. }
        | Quantity::Z { .. }
        | Quantity::A { .. }
        | Quantity::Error => None,
    }
}

impl Solution<'_, Lines<'_>> {
    /// None if two mistakes fit. But where one input is twice another, taking the wrong one is a slip
    /// in this very line, and is put before leaving out the ½ in a line that the student has not shown.
    fn only_mistake(&self, line: Line, slips: &[Slip]) -> Option<Slip> {
        let first = *slips.first()?;
        let value = |slip| self.result(line, Some(slip)).value;
        let gives_way = |other: Slip| {
            matches!((first, other), (Slip::OtherInput { .. }, Slip::Loss(_)))
                && is_same(value(other), value(first))
        };
        let agrees =
            |&other: &Slip| other.mistake(self.lines) == first.mistake(self.lines) || gives_way(other);
        slips.iter().all(agrees).then_some(first)
    }

    fn leaf(&self, term: &Term, place: usize, slip: Option<Slip>) -> Estimate {
        match self.lines.line_of(term, place) {
            Some(line) => self.earlier(line, slip),
            None => self.given(term),
        }
    }

    fn work_out(&self, line: Line, slip: Option<Slip>) -> Estimate {
        if let Some(result) = slip.and_then(|slip| self.with_slip_in(line, slip)) {
            return result;
        }
        let by_formula = || {
            self.rounding
                .evaluate(&self.lines.equation(line).right, &|term| self.leaf(term, line.place(), slip))
        };
        match line {
            Line::OfRow { place, quantity } => match quantity {
                Quantity::Error => by_formula().scaled(self.loss_factor(slip)),
                Quantity::Hub { layer, sum } => self.hub(place, layer, sum, slip),
                Quantity::Input { .. }
                | Quantity::Target { .. }
                | Quantity::Z { .. }
                | Quantity::A { .. }
                | Quantity::Parameter(_) => by_formula(),
            },
            Line::Gradient(parameter) => self.gradient(parameter, slip),
            Line::NewValue(_) => by_formula(),
        }
    }

    /// None unless the slip takes the place of this very line's formula.
    fn with_slip_in(&self, line: Line, slip: Slip) -> Option<Estimate> {
        let trace = &self.lines.rows[line.place()];
        let parameter =
            if let Quantity::Parameter(parameter) = line.quantity() { Some(parameter) } else { None };
        let derivative_of = parameter.filter(|_| line.stage() == Stage::Derivatives);
        let hub = |layer, sum| self.leaf(&trace.term(Quantity::Hub { layer, sum }), line.place(), None);
        let delta = |layer, sum| hub(layer, sum).scaled(trace.naming.sign(Quantity::Hub { layer, sum }));
        match slip {
            Slip::Negated(at) => (at == line).then(|| self.result(line, None).scaled(-1.0)),
            Slip::LastTermNegated(at) => (at == line).then(|| self.with_last_term_negated(line)),
            Slip::NewValueFor(at) => parameter.filter(|_| at == line).map(|of| self.new_value(of, None)),
            Slip::ChangeFor(at) => parameter
                .filter(|_| at == line)
                .map(|of| self.new_value(of, None).plus(Estimate::exact(-trace.term(of.into()).value))),
            Slip::OnlyHub { sum } => {
                derivative_of.map(|of| delta(of.layer, sum).scaled(trace.multiplier_value(of)))
            }
            Slip::NoInput => derivative_of.map(|of| delta(of.layer, of.sum)),
            Slip::BareHub => derivative_of.map(|of| hub(of.layer, of.sum)),
            Slip::OtherInput { input } => derivative_of.map(|of| {
                let other = trace.term(Quantity::incoming(of.layer, input));
                delta(of.layer, of.sum).times(self.leaf(&other, line.place(), None))
            }),
            Slip::OutputHubsNegated | Slip::Loss(_) | Slip::Reduction(_) | Slip::InHubs { .. } => None,
        }
    }

    fn with_last_term_negated(&self, line: Line) -> Estimate {
        let Formula::Sum { mut terms } = self.lines.equation(line).right.clone() else {
            return Estimate::exact(f64::NAN);
        };
        let negated = terms.pop().map(|last| -last);
        terms.extend(negated);
        self.rounding.evaluate(&Formula::Sum { terms }, &|term| self.leaf(term, line.place(), None))
    }

    fn loss_factor(&self, slip: Option<Slip>) -> f64 {
        let Some(Slip::Loss(loss)) = slip else { return 1.0 };
        loss_factor(loss, self.lines).unwrap_or(f64::NAN)
    }

    fn new_value(&self, parameter: Parameter, slip: Option<Slip>) -> Estimate {
        match self.lines.new_value(parameter) {
            Some(line) => self.result(line, slip),
            None => self.true_new_value(parameter),
        }
    }

    fn true_new_value(&self, parameter: Parameter) -> Estimate {
        Estimate::exact(self.lines.trace().new_value(parameter).map_or(f64::NAN, |new| new.value))
    }

    /// What reaches the unit, times its slope.
    fn hub(&self, place: usize, layer: usize, sum: usize, slip: Option<Slip>) -> Estimate {
        let trace = &self.lines.rows[place];
        let equation = self.lines.equation(Line::OfRow { place, quantity: Quantity::Hub { layer, sum } });
        let is_output = layer == trace.last();
        let factor = match slip {
            _ if !is_output => 1.0,
            Some(Slip::OutputHubsNegated) => -1.0,
            _ => self.loss_factor(slip),
        };
        let change = match slip {
            Some(Slip::InHubs { layer: at, change }) if at.is_none_or(|at| at == layer) => Some(change),
            _ => None,
        };
        let leaves = |term: &Term| match (change, term.quantity) {
            (Some(HubChange::OwnNewWeights), Some(Quantity::Parameter(weight))) => {
                self.new_value(weight, slip).kept_to(self.rounding.lines)
            }
            (Some(HubChange::NewWeights), Some(Quantity::Parameter(weight))) => {
                self.true_new_value(weight).kept_to(self.rounding.lines)
            }
            _ => self.leaf(term, place, slip),
        };
        let (mut reaching, slope) = match &equation.right {
            Formula::Times { factors } if has_slope(trace, layer) => factors.split_at(factors.len() - 1),
            whole => return self.rounding.evaluate(whole, &leaves).scaled(factor),
        };
        if let (Some(HubChange::OnlyPath { sum }), [Formula::Sum { terms }], false) =
            (change, reaching, is_output)
        {
            let Some(path) = terms.get(sum) else { return Estimate::exact(f64::NAN) };
            reaching = from_ref(path);
        }
        let mut reached = self.rounding.product(reaching, &leaves).scaled(factor);
        if reaching.len() > 1 || factor.fract() != 0.0 {
            reached = reached.kept_to(self.rounding.parts);
        }
        let slope = match change {
            Some(HubChange::NoSlope) => return reached,
            Some(HubChange::SlopeOfOutput) => self.slope_of_output(&slope[0], place, layer, sum),
            Some(HubChange::OwnNewWeights | HubChange::NewWeights | HubChange::OnlyPath { .. }) | None => {
                self.rounding.evaluate(&slope[0], &leaves)
            }
        };
        reached.times(slope.kept_to(self.rounding.slopes))
    }

    /// φ′(a): the slope's formula with a for z, and so with φ(a) for a.
    fn slope_of_output(&self, slope: &Formula, place: usize, layer: usize, sum: usize) -> Estimate {
        if self.lines.trace().activation(layer).pieces() > 1 {
            return self.rounding.evaluate(slope, &|term| self.leaf(term, place, None));
        }
        let line = Line::OfRow { place, quantity: Quantity::A { layer, unit: sum } };
        let a = self.earlier(line, None);
        let again =
            self.rounding.evaluate(&self.lines.equation(line).right, &|_| a).kept_to(self.rounding.slopes);
        self.rounding.evaluate(slope, &|term| if term.quantity == Some(line.quantity()) { again } else { a })
    }

    /// The rows' derivatives together, and the penalty.
    fn gradient(&self, parameter: Parameter, slip: Option<Slip>) -> Estimate {
        let trace = self.lines.trace();
        let rows = trace.snapshot.rows().len();
        let reduction = self.lines.settings().reduction;
        let penalty =
            parameter.input.map_or(f(0.0), |_| trace.penalised(f(0.0), trace.term(parameter.into())));
        let total = if self.lines.has_batch {
            let of_row = |place| self.earlier(Line::OfRow { place, quantity: parameter.into() }, slip);
            (0..rows).map(of_row).fold(Estimate::default(), Estimate::plus)
        } else {
            let true_penalty = Rounding::NONE.evaluate(&penalty, &|term| Estimate::exact(term.value)).value;
            let reduced = trace.gradient(parameter).value - true_penalty;
            Estimate::exact(reduced * reduction.divisor(rows) * self.loss_factor(slip))
        };
        let used = if let Some(Slip::Reduction(other)) = slip { other } else { reduction };
        let penalty = self.rounding.evaluate(&penalty, &|term| self.leaf(term, 0, None));
        total.scaled(1.0 / used.divisor(rows)).plus(penalty)
    }
}
