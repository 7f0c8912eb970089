//! From a formula's text to its graph. Each rule of the grammar is one function, loosest first.
//!
//! ```text
//! statement = [name ["(" name {"," name} ")"] "="] sum
//! sum       = product {("+" | "-") product}
//! product   = signed {("*" | "/") signed}
//! signed    = ("+" | "-") signed | power
//! power     = atom ["^" signed]
//! atom      = number | name | name "(" sum ["," sum] ")" | "(" sum ")"
//! ```

use std::collections::BTreeMap;

use super::tokens::{PlacedToken, Token, syntax_error, tokens};
use super::{Graph, Kind, Node, Operation};
use crate::limits::Limit;
use crate::{Error, Result, Syntax};

impl Graph {
    pub fn parse(text: &str) -> Result<Self> {
        let length = text.chars().take(Limit::FormulaLength.most() as usize + 1).count();
        Limit::FormulaLength.check("formula", length as f64)?;
        let tokens = tokens(text)?;
        Parser { text, tokens, next: 0, depth: 0, graph: Self::default(), names: BTreeMap::new() }.formula()
    }
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<PlacedToken>,
    next: usize,
    depth: usize,
    graph: Graph,
    /// The node that each name stands for by now.
    names: BTreeMap<String, usize>,
}

/// The grammar. Each function returns the place of the node that it has read.
impl Parser<'_> {
    fn formula(mut self) -> Result<Graph> {
        while *self.peek(0) != Token::End {
            if !self.takes(';') {
                let node = self.statement()?;
                self.graph.statements.push(node);
            }
        }
        if self.graph.statements.is_empty() {
            Err(self.refuse(self.next, Syntax::Empty))
        } else {
            Ok(self.graph)
        }
    }

    fn statement(&mut self) -> Result<usize> {
        let length = self.heading_length();
        let node = match (self.peek(0).clone(), self.peek(length)) {
            (Token::Name(name), Token::Sign('=')) => {
                self.next += length + 1;
                let value = self.sum()?;
                self.assign(name, value)?
            }
            _ => self.sum()?,
        };
        if self.is_at_end_of_statement() { Ok(node) } else { Err(self.unexpected()) }
    }

    /// How many tokens `f` or `f(x, y)` has, if this statement starts with one. The brackets mean nothing more.
    fn heading_length(&self) -> usize {
        let is_listed = |ahead: &usize| matches!(self.peek(*ahead), Token::Name(_) | Token::Sign(','));
        let end = (2..).find(|ahead| !is_listed(ahead)).unwrap_or_default();
        if *self.peek(1) == Token::Sign('(') && *self.peek(end) == Token::Sign(')') { end + 1 } else { 1 }
    }

    fn sum(&mut self) -> Result<usize> {
        self.left_to_right([('+', Operation::Add), ('-', Operation::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<usize> {
        self.left_to_right([('*', Operation::Multiply), ('/', Operation::Divide)], Self::signed)
    }

    fn left_to_right(
        &mut self,
        signs: [(char, Operation); 2],
        operand: fn(&mut Self) -> Result<usize>,
    ) -> Result<usize> {
        let mut left = operand(self)?;
        while let Some(&(_, operation)) = signs.iter().find(|&&(sign, _)| self.takes(sign)) {
            let right = operand(self)?;
            left = self.apply(operation, vec![left, right])?;
        }
        Ok(left)
    }

    /// Whatever nests comes through here, so this is where depth is counted.
    fn signed(&mut self) -> Result<usize> {
        Limit::Nesting.check("formula", self.depth as f64)?;
        self.depth += 1;
        let node = if self.takes('-') {
            let size = self.signed()?;
            self.apply(Operation::Negate, vec![size])
        } else if self.takes('+') {
            self.signed()
        } else {
            self.power()
        };
        self.depth -= 1;
        node
    }

    fn power(&mut self) -> Result<usize> {
        let base = self.atom()?;
        if !self.takes('^') {
            return Ok(base);
        }
        let exponent = self.signed()?;
        self.apply(Operation::Power, vec![base, exponent])
    }

    fn atom(&mut self) -> Result<usize> {
        let start = self.next;
        let token = self.peek(0).clone();
        let after = self.peek(1).clone();
        self.next += 1;
        match (token, after) {
            (Token::Number(number), _) => self.push(None, Kind::Number(number)),
            (Token::Name(name), Token::Sign('(')) => self.call(&name, start),
            (Token::Name(name), Token::Name(_) | Token::Number(_)) if Operation::named(&name).is_some() => {
                Err(self.refuse(start, Syntax::CallWithoutBrackets))
            }
            (Token::Name(name), Token::Sign('^'))
                if Operation::named(&name).is_some() && *self.peek(2) == Token::Sign('(') =>
            {
                Err(self.refuse(start, Syntax::CallWithoutBrackets))
            }
            (Token::Name(name), _) => self.named(name),
            (Token::Sign('('), _) => {
                let inner = self.sum()?;
                self.close(start)?;
                Ok(inner)
            }
            (Token::Sign(_) | Token::End, _) => Err(self.refuse(start, Syntax::MissingValue)),
        }
    }

    fn call(&mut self, name: &str, start: usize) -> Result<usize> {
        let Some(operation) = Operation::named(name) else {
            let known = Operation::functions().map(|(name, _)| name).collect();
            let is_value = self.names.contains_key(name)
                || name.chars().filter(|letter| letter.is_alphabetic()).count() == 1;
            let problem =
                if is_value { Syntax::ProductWithoutSign } else { Syntax::UnknownFunction { known } };
            return Err(self.refuse(start, problem));
        };
        self.next += 1;
        let mut arguments = vec![self.sum()?];
        while self.takes(',') {
            arguments.push(self.sum()?);
        }
        self.close(start + 1)?;
        if arguments.len() != operation.arity() {
            return Err(self.refuse(start, Syntax::Arguments { wanted: operation.arity() }));
        }
        self.apply(operation, arguments)
    }

    fn close(&mut self, bracket: usize) -> Result<()> {
        if self.takes(')') {
            Ok(())
        } else if self.is_at_end_of_statement() {
            Err(self.refuse(bracket, Syntax::Unclosed))
        } else {
            Err(self.unexpected())
        }
    }
}

/// Making nodes.
impl Parser<'_> {
    fn push(&mut self, name: Option<String>, kind: Kind) -> Result<usize> {
        self.graph.nodes.push(Node { name, kind });
        Limit::Nodes.check("formula", self.graph.nodes.len() as f64)?;
        Ok(self.graph.nodes.len() - 1)
    }

    /// A name that has not been assigned is an input.
    fn named(&mut self, name: String) -> Result<usize> {
        if let Some(&node) = self.names.get(&name) {
            return Ok(node);
        }
        let input = self.push(Some(name.clone()), Kind::Input)?;
        self.names.insert(name, input);
        Ok(input)
    }

    fn assign(&mut self, name: String, mut node: usize) -> Result<usize> {
        if self.graph.nodes[node].name.is_some() {
            node = self.apply(Operation::Copy, vec![node])?;
        }
        self.graph.nodes[node].name = Some(name.clone());
        self.names.insert(name, node);
        Ok(node)
    }

    /// Arithmetic on bare numbers, such as `1/2`, is done at once. Those numbers are the last nodes.
    fn apply(&mut self, operation: Operation, arguments: Vec<usize>) -> Result<usize> {
        let numbers: Option<Vec<f64>> =
            arguments.iter().map(|&node| self.graph.nodes[node].literal()).collect();
        let Some(number) = numbers.and_then(|numbers| worked_out(operation, &numbers)) else {
            return self.push(None, Kind::Operation(operation, arguments));
        };
        self.graph.nodes.truncate(arguments[0]);
        self.push(None, Kind::Number(number))
    }
}

/// None if it fails, so that the failure has a node to be named by.
fn worked_out(operation: Operation, numbers: &[f64]) -> Option<f64> {
    let value = operation.at(numbers[0], numbers.get(1).copied().unwrap_or_default()).value;
    value.is_finite().then_some(value)
}

/// Reading tokens.
impl Parser<'_> {
    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |placed| &placed.token)
    }

    fn takes(&mut self, sign: char) -> bool {
        let is_next = *self.peek(0) == Token::Sign(sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(0), Token::Sign(';') | Token::End)
    }

    /// For a token that follows a whole value, and cannot.
    fn unexpected(&self) -> Box<Error> {
        let problem = match self.peek(0) {
            Token::Sign(')') => Syntax::Unopened,
            Token::Sign(',') => Syntax::Comma,
            Token::Sign('=') => Syntax::Equals,
            Token::Sign(_) | Token::Number(_) | Token::Name(_) | Token::End => Syntax::MissingOperator,
        };
        self.refuse(self.next, problem)
    }

    fn refuse(&self, token: usize, problem: Syntax) -> Box<Error> {
        let PlacedToken { start, end, .. } = self.tokens[token];
        syntax_error(self.text, start, end, problem)
    }
}
