//! A symbol for every node of a graph. No two are alike.

use std::collections::BTreeSet;

use crate::graph::Graph;

/// For the nodes that have no name. It lacks the letters that look like digits or constants.
const LETTERS: &str = "abcdghkmnpqrsuv";

/// Written `base_sub^sup`. A number inside another node's formula has an empty one.
pub fn symbols(graph: &Graph) -> Vec<String> {
    let mut symbols = vec![String::new(); graph.nodes.len()];
    let mut taken = BTreeSet::new();
    for (place, node) in graph.nodes.iter().enumerate() {
        if let Some(name) = &node.name {
            symbols[place] = unlike_others(&symbol_of(name), &mut taken);
        }
    }
    if symbols[graph.result()].is_empty() {
        symbols[graph.result()] = unlike_others("f", &mut taken);
    }

    let bases: BTreeSet<&str> = taken.iter().filter_map(|symbol| symbol.split(['_', '^']).next()).collect();
    let free = |letters: &str| -> Vec<String> {
        letters.chars().map(String::from).filter(|letter| !bases.contains(letter.as_str())).collect()
    };
    let letters = free(LETTERS);
    let numbered = free("tvus").into_iter().next().unwrap_or("node".into());
    let unnamed: Vec<usize> =
        (0..symbols.len()).filter(|&place| symbols[place].is_empty() && !graph.is_literal(place)).collect();
    for (count, &place) in unnamed.iter().enumerate() {
        let has_letters = unnamed.len() <= letters.len();
        let symbol = if has_letters { letters[count].clone() } else { format!("{numbered}_{}", count + 1) };
        symbols[place] = unlike_others(&symbol, &mut taken);
    }
    symbols
}

/// `w11` is w₁₁, `net_h1` is net with h1 below, and `z1_r2` is z with 1,r2 below.
fn symbol_of(name: &str) -> String {
    let end_of_base =
        name.find(|letter: char| letter == '_' || letter.is_ascii_digit()).unwrap_or(name.len());
    let (base, below) = name.split_at(end_of_base);
    let below = below.strip_prefix('_').unwrap_or(below);
    if base.is_empty() || below.is_empty() {
        name.replace('_', "‗")
    } else {
        format!("{base}_{}", below.replace('_', ","))
    }
}

/// A name that is assigned again gets a prime, then two, and after that a count.
fn unlike_others(symbol: &str, taken: &mut BTreeSet<String>) -> String {
    let primed = ["", "^′", "^″"].into_iter().map(String::from);
    let mut candidates =
        primed.chain((3..).map(|count| format!("^({count})"))).map(|mark| format!("{symbol}{mark}"));
    let free = candidates.find(|candidate| !taken.contains(candidate)).unwrap_or_default();
    taken.insert(free.clone());
    free
}
