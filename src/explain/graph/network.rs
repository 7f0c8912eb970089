//! A network's update as a formula, written from the same trees that its lab prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Example, GraphNotes};
use crate::Result;
use crate::data::{PlaneInput, number_text};
use crate::explain::RowTrace;
use crate::graph::{Graph, Operation, is_in_name};
use crate::network::formula::{Formula, Function, Role, Term, f};
use crate::network::{Parameter, Quantity};

/// A batch of more rows than this is too tangled to read, so only the row on screen is written.
const MOST_ROWS: usize = 4;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct NetworkSource {
    /// Whether the result is the update's cost. If not, it is the error of the row on screen.
    pub is_whole_update: bool,
}

/// The graph of the update on screen, with the network's parameters marked as parameters.
pub fn of_network(update: &RowTrace) -> Result<GraphNotes> {
    let (example, _) = as_example(update)?;
    Ok(GraphNotes { is_of_network: true, ..example.notes(update.rate().value) })
}

/// Its figures are the engine's.
pub(super) fn as_example(update: &RowTrace) -> Result<(Example, NetworkSource)> {
    let batch = update.snapshot.rows();
    let is_readable = batch.len() <= MOST_ROWS && batch.contains(&update.row);
    match is_readable.then(|| Writer::new(update, true).write(batch).ok()).flatten() {
        Some(example) => Ok((example, NetworkSource { is_whole_update: true })),
        None => {
            Ok((Writer::new(update, false).write(&[update.row])?, NetworkSource { is_whole_update: false }))
        }
    }
}

struct Writer<'a> {
    update: &'a RowTrace<'a>,
    is_whole_update: bool,
    example: Example,
    /// By the number, and by the ending of its row.
    names: BTreeMap<(Option<Quantity>, String), String>,
    /// What the names of the row being written end with.
    ending: String,
}

impl<'a> Writer<'a> {
    fn new(update: &'a RowTrace<'a>, is_whole_update: bool) -> Self {
        Self {
            update,
            is_whole_update,
            example: Example::default(),
            names: BTreeMap::new(),
            ending: String::new(),
        }
    }

    fn write(mut self, rows: &[usize]) -> Result<Example> {
        let update = self.update;
        let mut errors = Vec::new();
        for &row in rows {
            if rows.len() > 1 {
                self.ending = format!("_r{}", update.snapshot.setup().data.source.number(row));
            }
            errors.push(self.write_row(&update.by_hand(row)));
        }
        if self.is_whole_update && !update.decides_update() {
            self.write_cost(&errors);
        }
        self.note_figures();
        // Reading it and printing it again leaves only the brackets that it needs.
        let formula = Graph::parse(&self.example.formula)?.to_string();
        Ok(Example { formula, ..self.example })
    }

    /// Returns the name of the row's error.
    fn write_row(&mut self, trace: &RowTrace) -> String {
        for (layer, shape) in trace.network.layers.iter().enumerate() {
            for sum in 0..shape.sums {
                let equation = trace.sum_equation(layer, sum, None);
                self.assign(&equation.left, &equation.right);
            }
            for unit in (0..shape.units).filter(|_| !trace.naming.is_merged(layer)) {
                let equation = trace.activation_equation(layer, unit);
                // An activation that a formula can call by name is one node.
                let has_name = Operation::Activate(shape.activation).function_name().is_some();
                let called = || Formula::activate(shape.activation, trace.z_term(layer, unit));
                self.assign(&equation.left, &if has_name { called() } else { equation.right });
            }
        }
        let error = trace.error_equation();
        self.assign(&error.left, &error.right)
    }

    fn write_cost(&mut self, errors: &[String]) {
        let update = self.update;
        let objective = &update.snapshot.setup().objective;
        let mut cost = errors.join(" + ");
        let divisor = objective.reduction.divisor(errors.len());
        if divisor > 1.0 {
            cost = format!("({cost})/{}", number_text(divisor));
        }
        let weights = || {
            let weights = Parameter::all(update.network).filter(|parameter| parameter.input.is_some());
            weights.map(|weight| update.leaf(weight.into()))
        };
        if objective.l1 > 0.0 {
            let sizes = Formula::sum(weights().map(|weight| Function::Abs.of(weight)).collect());
            cost = format!("{cost} + {}", self.text(&(f(objective.l1) * sizes)));
        }
        if objective.l2 > 0.0 {
            let squares = Formula::sum(weights().map(Formula::squared).collect());
            cost = format!("{cost} + {}", self.text(&(f(objective.l2 / 2.0) * squares)));
        }
        self.ending.clear();
        let name = self.name(&Term::new(update.naming.cost(), update.snapshot.cost(), Role::Forward));
        self.example.formula += &format!("{name} = {cost}\n");
    }

    fn note_figures(&mut self) {
        let update = self.update;
        let printed = |value: f64| format!("{value:.8}");
        let result =
            if self.is_whole_update { update.snapshot.cost() } else { update.value(Quantity::Error) };
        self.example.result = Some(printed(result));
        for parameter in Parameter::all(update.network) {
            let name = self.name(&update.term(parameter.into()));
            let derivative =
                if self.is_whole_update { update.gradient(parameter) } else { update.derivative(parameter) };
            self.example.derivatives.insert(name.clone(), printed(derivative.value));
            self.example.learn.extend(update.is_trained(parameter).then_some(name));
        }
    }

    fn assign(&mut self, term: &Term, formula: &Formula) -> String {
        let definition = self.text(formula);
        let name = self.name(term);
        self.example.formula += &format!("{name} = {definition}\n");
        name
    }

    /// A term's symbol, as a name that no other number has. A given number's value is noted too.
    fn name(&mut self, term: &Term) -> String {
        let is_parameter = matches!(term.quantity, Some(Quantity::Parameter(_)));
        let key = (term.quantity, if is_parameter { String::new() } else { self.ending.clone() });
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        let mut name = self.made_input(term).map_or_else(|| name_of(&term.symbol), String::from) + &key.1;
        while self.names.values().any(|other| *other == name) {
            name.push_str("_2");
        }
        if term.role == Role::Given {
            self.example.values.insert(name.clone(), term.value);
        }
        self.names.insert(key, name.clone());
        name
    }

    /// A name for an input such as x₁², whose symbol is a formula.
    fn made_input(&self, term: &Term) -> Option<&'static str> {
        let Some(Quantity::Input { input }) = term.quantity else { return None };
        match self.update.naming.features.get(input)? {
            PlaneInput::X1 | PlaneInput::X2 => None,
            PlaneInput::X1Squared => Some("square_x1"),
            PlaneInput::X2Squared => Some("square_x2"),
            PlaneInput::X1X2 => Some("product_x1x2"),
            PlaneInput::SinX1 => Some("sin_x1"),
            PlaneInput::SinX2 => Some("sin_x2"),
        }
    }

    /// With brackets round everything.
    fn text(&mut self, formula: &Formula) -> String {
        let text = match formula {
            Formula::Term { term } => self.name(term),
            Formula::Constant { value } => number_text(*value),
            Formula::Sum { terms } => self.sum(terms),
            Formula::Negative { inner } => format!("-{}", self.text(inner)),
            Formula::Product { factors } | Formula::Times { factors } => self.joined(factors, "*"),
            Formula::Quotient { top, bottom } => format!("{}/{}", self.text(top), self.text(bottom)),
            Formula::Power { base, exponent } => format!("{}^{}", self.text(base), self.text(exponent)),
            Formula::Call { function, arguments } => {
                let name = Operation::Call(*function).function_name().unwrap_or_default();
                format!("{name}({})", self.joined(arguments, ","))
            }
            Formula::Activate { activation, inner } => {
                Operation::Activate(*activation).function_name().unwrap_or_default() + &self.text(inner)
            }
            // A forward pass that is written by hand, for one row, has none of these.
            Formula::Rest(_)
            | Formula::Transpose { .. }
            | Formula::Total { .. }
            | Formula::Because { .. } => String::new(),
        };
        format!("({text})")
    }

    fn sum(&mut self, terms: &[Formula]) -> String {
        let signed = terms.iter().map(|term| match term {
            Formula::Negative { inner } => format!("-{}", self.text(inner)),
            _ => format!("+{}", self.text(term)),
        });
        signed.collect()
    }

    fn joined(&mut self, parts: &[Formula], sign: &str) -> String {
        parts.iter().map(|part| self.text(part)).collect::<Vec<_>>().join(sign)
    }
}

/// `w_11^(2)` is `w11_2`, and `net_h1` stays as it is. A sum that a notation writes as `α_1 − γ_1` is `z1`.
fn name_of(symbol: &str) -> String {
    let mut parts: Vec<&str> =
        symbol.split(|letter| letter == '_' || !is_in_name(letter)).filter(|part| !part.is_empty()).collect();
    if symbol.contains(" − ") {
        parts =
            vec!["z", parts.first().copied().unwrap_or_default(), parts.get(1).copied().unwrap_or_default()];
    }
    if !parts.first().is_some_and(|base| base.starts_with(char::is_alphabetic)) {
        parts.insert(0, "v");
    }
    let below = parts[1..].join("_");
    let needs_sign = below.starts_with(|first: char| !first.is_ascii_digit());
    format!("{}{}{below}", parts[0], if needs_sign { "_" } else { "" })
}
