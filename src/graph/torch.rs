//! A graph as a PyTorch script that prints the same gradients.

use super::print::{Dialect, rounded};
use super::{Graph, Kind, Operation, Passes};
use crate::data::number_text;
use crate::network::formula::functions::Torch;

/// Python's own words, and the script's.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield \
    __debug__ print torch F leaf";

impl Graph {
    pub fn torch_script(&self, passes: &Passes) -> String {
        let names = self.python_names();
        let dialect = Dialect { power: "**", function: &called, name: &|place| names[place].clone() };
        let definitions = self.definitions(&dialect);
        let leads_to_result = self.leads_to_result();
        let used = || (0..self.nodes.len()).filter(|&place| leads_to_result[place]);

        let mut helpers = vec![
            "def leaf(value):\n    return torch.tensor(value, dtype=torch.float64, requires_grad=True)\n"
                .into(),
        ];
        let mut leaves = String::new();
        let mut steps = String::new();
        for place in used() {
            let name = &names[place];
            let node = &self.nodes[place];
            let is_assigned = node.name.is_some() || place == self.result();
            if is_assigned && node.arguments().is_empty() {
                leaves += &format!("{name} = leaf({})\n", number_text(passes.values[place]));
            } else if is_assigned {
                steps += &format!("{name} = {}\n", definitions[place]);
            }
            if let Kind::Operation(operation, _) = node.kind {
                helpers.extend(helper(operation).filter(|helper| !helpers.contains(helper)));
            }
        }
        let has_gradient = |&place: &usize| {
            let node = &self.nodes[place];
            node.name.is_some() && node.arguments().is_empty() && passes.gradients[place].is_finite()
        };
        let printed = used().filter(has_gradient).map(|place| {
            format!("print({}.grad)  # {}\n", names[place], number_text(rounded(passes.gradients[place])))
        });
        let body = format!("{}\n{leaves}{steps}{}.backward()\n", helpers.join("\n"), names[self.result()]);
        let functional = if body.contains("F.") { "import torch.nn.functional as F\n" } else { "" };
        format!("import torch\n{functional}\n{body}{}", printed.collect::<String>())
    }

    /// No two are the same, so that an input keeps its `grad` when its name is assigned again.
    fn python_names(&self) -> Vec<String> {
        let mut taken: Vec<String> = RESERVED.split_whitespace().map(String::from).collect();
        taken.extend(Operation::functions().map(|(_, function)| called(function)));
        let name_of = |place: usize| {
            let own = self.nodes[place].name.as_deref().or((place == self.result()).then_some("f"));
            let Some(own) = own else { return String::new() };
            let stem: String = own.chars().map(in_python).collect();
            let mut candidates =
                (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
            let name = candidates.find(|name| !taken.contains(name)).unwrap_or_default();
            taken.push(name.clone());
            name
        };
        (0..self.nodes.len()).map(name_of).collect()
    }
}

/// Python takes these letters as they are. It refuses some others, and takes some for one another.
fn in_python(letter: char) -> char {
    match letter {
        'a'..='z' | 'A'..='Z' | '0'..='9' | 'α'..='ω' | 'Α'..='Ω' | 'ŷ' | '一'..='龥' => letter,
        '₀'..='₉' => char::from(b'0' + (letter as u32 - '₀' as u32) as u8),
        _ => '_',
    }
}

fn called(operation: Operation) -> String {
    match operation {
        Operation::Call(function) => match function.definition().torch {
            Torch::Library(name) | Torch::Own { name, .. } => name.into(),
        },
        Operation::Activate(activation) if helper(operation).is_none() => {
            activation.definition().python.torch.into()
        }
        _ => operation.function_name().unwrap_or_default(),
    }
}

/// The definition of a function that PyTorch lacks, or has with another rule for ties.
fn helper(operation: Operation) -> Option<String> {
    match operation {
        Operation::Call(function) => {
            let Torch::Own { name, body } = function.definition().torch else { return None };
            let arguments = ["a", "b"][..function.arity()].join(", ");
            Some(format!("def {name}({arguments}):\n    {}\n", body.join("\n    ")))
        }
        Operation::Activate(activation) => {
            let body = activation.definition().python.torch.strip_prefix("lambda z: ")?;
            Some(format!("def {}(z):\n    return {body}\n", operation.function_name()?))
        }
        _ => None,
    }
}
