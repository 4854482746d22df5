//! A solver's edges, without the sets that have no name: `x → t → y` is shown as `x → y`.

use callscope_semantics::Var;
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Hidden {
    sources: Vec<String>,
    successors: Vec<Var>,
}

#[derive(Default)]
pub struct Links {
    names: FxHashMap<Var, String>,
    hidden: FxHashMap<Var, Hidden>,
}

/// A name, and a name or value that it has been assigned.
pub type Arrow = (String, String);

impl Links {
    pub fn name(&mut self, set: Var, name: String) {
        self.names.insert(set, name);
    }

    pub fn link(&mut self, from: Var, to: Var) -> Vec<Arrow> {
        let sources = match self.names.get(&from) {
            Some(name) => vec![name.clone()],
            None => {
                let hidden = self.hidden.entry(from).or_default();
                hidden.successors.push(to);
                hidden.sources.clone()
            }
        };
        sources.into_iter().flat_map(|source| self.seed(source, to)).collect()
    }

    pub fn seed(&mut self, source: String, to: Var) -> Vec<Arrow> {
        let (mut pending, mut arrows) = (vec![to], Vec::new());
        while let Some(set) = pending.pop() {
            if let Some(name) = self.names.get(&set) {
                arrows.push((name.clone(), source.clone()));
            } else if let hidden = self.hidden.entry(set).or_default()
                && !hidden.sources.contains(&source)
            {
                hidden.sources.push(source.clone());
                pending.extend(&hidden.successors);
            }
        }
        arrows
    }
}
