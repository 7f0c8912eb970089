//! From a graph back to text, with no more brackets than it needs.

use std::fmt;
use std::mem::take;

use super::{Graph, Kind, Operation};
use crate::data::number_text;

/// How a language writes what languages write differently.
pub struct Dialect<'a> {
    pub power: &'static str,
    pub function: &'a dyn Fn(Operation) -> String,
    /// The name of a node that has one.
    pub name: &'a dyn Fn(usize) -> String,
}

/// How tightly a piece of text holds together. Anything looser than its place asks for gets brackets.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Signed,
    Power,
    #[default]
    Atom,
}

#[derive(Default)]
struct Piece(String, Precedence);

impl Piece {
    fn bracketed_for(&self, needed: Precedence) -> String {
        if self.1 < needed { format!("({})", self.0) } else { self.0.clone() }
    }

    fn number(value: f64) -> Self {
        Self(number_text(value), if value.is_sign_negative() { Precedence::Signed } else { Precedence::Atom })
    }
}

/// To seven significant digits.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.6e}").parse().unwrap_or(value)
}

impl Dialect<'_> {
    fn apply(&self, operation: Operation, arguments: &[Piece]) -> Piece {
        let between = |sign: &str, left, right, precedence| {
            Piece(
                format!("{}{sign}{}", arguments[0].bracketed_for(left), arguments[1].bracketed_for(right)),
                precedence,
            )
        };
        match operation {
            Operation::Add => between(" + ", Precedence::Sum, Precedence::Product, Precedence::Sum),
            Operation::Subtract => between(" - ", Precedence::Sum, Precedence::Product, Precedence::Sum),
            Operation::Multiply => between("*", Precedence::Product, Precedence::Signed, Precedence::Product),
            Operation::Divide => between("/", Precedence::Product, Precedence::Signed, Precedence::Product),
            Operation::Power => between(self.power, Precedence::Atom, Precedence::Signed, Precedence::Power),
            Operation::Negate => {
                Piece(format!("-{}", arguments[0].bracketed_for(Precedence::Signed)), Precedence::Signed)
            }
            Operation::Copy => Piece(arguments[0].0.clone(), arguments[0].1),
            function => {
                let inside: Vec<&str> = arguments.iter().map(|Piece(text, _)| text.as_str()).collect();
                Piece(format!("{}({})", (self.function)(function), inside.join(", ")), Precedence::Atom)
            }
        }
    }
}

impl Graph {
    /// What each node stands for. One with no name is written inside the node that uses it, and is left empty.
    pub(super) fn definitions(&self, dialect: &Dialect) -> Vec<String> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (place, node) in self.nodes.iter().enumerate() {
            let mut argument = |&used: &usize| match self.nodes[used].name {
                Some(_) => Piece((dialect.name)(used), Precedence::Atom),
                None => take(&mut pieces[used]),
            };
            let piece = match &node.kind {
                Kind::Input => Piece((dialect.name)(place), Precedence::Atom),
                Kind::Number(number) => Piece::number(*number),
                Kind::Operation(operation, arguments) => {
                    dialect.apply(*operation, &arguments.iter().map(&mut argument).collect::<Vec<_>>())
                }
            };
            pieces.push(piece);
        }
        pieces.into_iter().map(|Piece(text, _)| text).collect()
    }

    fn in_own_dialect<T>(&self, print: impl FnOnce(&Dialect) -> T) -> T {
        print(&Dialect {
            power: "^",
            function: &|function| function.function_name().unwrap_or_default(),
            name: &|place| self.nodes[place].name.clone().unwrap_or_default(),
        })
    }

    /// One node's operation on `values`, such as `ln(-1)`.
    pub(super) fn with_numbers(&self, place: usize, values: &[f64]) -> String {
        let Kind::Operation(operation, arguments) = &self.nodes[place].kind else { return String::new() };
        let numbers: Vec<Piece> =
            arguments.iter().map(|&argument| Piece::number(rounded(values[argument]))).collect();
        self.in_own_dialect(|dialect| dialect.apply(*operation, &numbers).0)
    }
}

/// Parsing this gives the same graph again.
impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut definitions = self.in_own_dialect(|dialect| self.definitions(dialect));
        let mut line = |&place: &usize| {
            let node = &self.nodes[place];
            let definition = take(&mut definitions[place]);
            match &node.name {
                Some(name) if node.kind == Kind::Input || definition.is_empty() => name.clone(),
                Some(name) => format!("{name} = {definition}"),
                None => definition,
            }
        };
        out.write_str(&self.statements.iter().map(&mut line).collect::<Vec<_>>().join("\n"))
    }
}
