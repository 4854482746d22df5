//! Which of the functions that nothing has called become entry points, and when: roots, and what has been handed over.
//!
//! A function should not be seeded if seeding another would call it. So seeds come in waves: first those that no
//! unreached function mentions by name, with their callees analysed before the next wave is chosen. The members of a
//! wave are chosen together, so the result does not depend on how they sort.

use callscope_ir::{Op, Order, ScopeKind, Symbol};
use rustc_hash::FxHashMap;

use crate::{Component, Program, ScopeId, World};

/// After this many waves in a row, mentions are ignored for one: each wave costs a solver a round of updates.
const MAX_CAREFUL_WAVES: u32 = 6;

struct Candidate {
    function: ScopeId,
    component: Component,
    /// The function around it, which must run first.
    enclosing: Option<ScopeId>,
    /// What a caller would write. Other special methods are called without a name, so any code may call them.
    called_as: Option<Symbol>,
    mentions: Vec<Symbol>,
}

pub struct Waves {
    unreached: Vec<Candidate>,
    careful_waves: u32,
    /// How many hand-overs have been looked at.
    handovers: usize,
}

impl Waves {
    pub fn new(program: &Program) -> Self {
        Self {
            unreached: program.root_functions().map(|function| Candidate::new(program, function)).collect(),
            careful_waves: 0,
            handovers: 0,
        }
    }

    /// The functions to seed now, module by module in source order.
    pub fn next(&mut self, world: &World) -> Option<Vec<ScopeId>> {
        let new = &world.handovers()[std::mem::replace(&mut self.handovers, world.handovers().len())..];
        let handed = new.iter().map(|handover| handover.to).filter(|&function| !world.program.is_root(function));
        self.unreached.extend(handed.map(|function| Candidate::new(world.program, function)));
        self.unreached.order_by_key(|candidate| candidate.function);
        self.unreached.dedup_by_key(|candidate| candidate.function);
        self.unreached.retain(|candidate| !world.is_reached(candidate.function));
        let mut mentioned: FxHashMap<(Component, Symbol), u32> = FxHashMap::default();
        for other in &self.unreached {
            other.mentions.iter().for_each(|&name| *mentioned.entry((other.component, name)).or_default() += 1);
        }
        let may_be_careful = self.careful_waves < MAX_CAREFUL_WAVES;
        let is_root = |candidate: &Candidate| {
            let only_by_itself = |name| {
                let count = mentioned.get(&(candidate.component, name));
                count.is_none_or(|&count| count == 1 && candidate.mentions.contains(&name))
            };
            may_be_careful && candidate.called_as.is_some_and(only_by_itself)
        };
        let outermost =
            self.unreached.iter().filter(|candidate| candidate.enclosing.is_none_or(|outer| world.is_reached(outer)));
        let has_roots = outermost.clone().any(is_root);
        let wave: Vec<_> =
            outermost.filter(|candidate| !has_roots || is_root(candidate)).map(|seed| seed.function).collect();
        self.careful_waves = if has_roots { self.careful_waves + 1 } else { 0 };
        (!wave.is_empty()).then_some(wave)
    }
}

impl Candidate {
    fn new(program: &Program, function: ScopeId) -> Self {
        let (scope, module) = (program.scope(function), program.module_of(function));
        let names = &program.library.names;
        let name = module.symbol(scope.name);
        let class = scope.parent.map(|parent| &module.scopes[parent]).filter(|parent| parent.kind == ScopeKind::Class);
        let called_as = match class {
            Some(class) if name == names.init || name == names.new => Some(module.symbol(class.name)),
            Some(_) if program.text(name).starts_with("__") && program.text(name).ends_with("__") => None,
            _ => Some(name),
        };

        let outers = scope.outers.iter().map(|&(owner, variable)| module.scopes[owner].variables[variable].name);
        let attributes = scope.instructions.iter().filter_map(|instruction| match instruction.op {
            Op::GetAttribute { name, .. } | Op::ImportFrom { name, .. } => Some(name),
            _ => None,
        });
        let mut mentions: Vec<_> = outers.chain(attributes).collect();
        mentions.order();
        mentions.dedup();

        let mut around = std::iter::successors(program.parent(function), |&inner| program.parent(inner));
        let enclosing =
            around.find(|&outer| program.scope(outer).kind.is_callable()).filter(|&outer| program.is_root(outer));
        Self {
            function,
            component: program.component(function),
            enclosing,
            called_as,
            mentions: mentions.into_iter().map(|name| module.symbol(name)).collect(),
        }
    }
}
