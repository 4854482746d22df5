//! Which classes supply a member: those that a receiver inherits it from, and those that override it.

use std::rc::Rc;

use callscope_ir::Symbol;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::forest::{Forest, Position};
use super::hierarchy::{Class, Classes, Hierarchy};
use super::index::Index;
use super::outline::{Method, Reference, Role};
use super::paths::Paths;

/// Bases that add nothing to call.
const MARKER_MODULES: &[&str] = &["typing", "typing_extensions", "abc"];

/// Where a search for a member looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    /// In the class and its bases.
    Exact,
    /// The same, from the class and from every class below it.
    Overrides,
    /// In what comes after the class, in its own order and in those of the classes below it.
    After,
}

/// The classes whose members each search found. It holds until the next edit.
#[derive(Default)]
pub struct Searches {
    found: FxHashMap<(Class, Symbol, Search), Rc<[Class]>>,
    namesakes: FxHashMap<(Symbol, Role), Rc<Namesakes>>,
    forest: Option<Forest>,
}

/// What all classes bind to one name.
#[derive(Default, Serialize, Deserialize)]
pub struct Namesakes {
    /// Where that is just a function, of the role that was asked for.
    pub functions: Vec<Method>,
    /// The classes where it has yet to be followed.
    pub others: Vec<Method>,
}

/// A name, and the program in which it is sought.
pub struct Sought<'a> {
    pub name: Symbol,
    pub index: &'a Index,
    pub hierarchy: &'a Hierarchy,
    pub paths: &'a Paths,
    pub budget: &'a Budget,
}

impl Searches {
    pub fn owners(&mut self, sought: &Sought, class: Class, search: Search) -> Rc<[Class]> {
        let Sought { name, hierarchy, budget, .. } = *sought;
        if budget.is_exceeded() {
            return Rc::default();
        }
        let forest = self.forest.get_or_insert_with(|| Forest::new(hierarchy, |class| sought.is_open(class), budget));
        let class = if search == Search::Overrides { forest.representative(class) } else { class };
        let owners = self.found.entry((class, name, search));
        owners.or_insert_with(|| sought.owners(forest, class, search).into_iter().collect()).clone()
    }

    pub fn namesakes(&mut self, index: &Index, name: Symbol, role: Role, budget: &Budget) -> Rc<Namesakes> {
        let namesakes = self.namesakes.entry((name, role)).or_insert_with(|| {
            let mut found = Namesakes::default();
            for owner in budget.count(index.owners(name)) {
                match index.methods[owner].outline.members[&name].reference {
                    Reference::Function(function, own) if own == role => found.functions.push(function),
                    Reference::Function(..) | Reference::Unknown => {}
                    _ => found.others.push(owner),
                }
            }
            Rc::new(found)
        });
        namesakes.clone()
    }
}

impl Sought<'_> {
    fn owners(&self, forest: &mut Forest, class: Class, search: Search) -> Classes {
        let (budget, mut owners) = (self.budget, Classes::default());
        let own = Some(class).filter(|_| search != Search::After).into_iter();
        let Some(number) = forest.number(class) else {
            self.find(own, &mut owners);
            return owners;
        };
        let binders = forest.binders(self.index, self.name, budget);
        self.find(own.chain(forest.order_after(number, &binders, budget)), &mut owners);
        let below = budget.count(forest.positions_below(number));
        match search {
            Search::Exact => {}
            Search::After => below.for_each(|Position { root, at }| {
                self.find(forest.order_from(Position { root, at: at + 1 }, &binders), &mut owners)
            }),
            Search::Overrides => {
                owners.extend(budget.count(forest.binders_below(number, &binders)));
                for Position { root, .. } in below {
                    self.find(forest.order_from(Position { root, at: 0 }, &binders), &mut owners);
                    owners.extend(budget.count(forest.binders_below(root, &binders)));
                }
            }
        }
        owners
    }

    /// Whether a class has no source, and may so have any member.
    fn is_open(&self, class: Class) -> bool {
        matches!(class, Class::Library(path) if !MARKER_MODULES.contains(&self.paths.split(path).0))
    }

    /// Adds the first class that binds the name, and those before it that have such a field. If there are none, a base
    /// without source is taken to have it.
    fn find(&self, order: impl Iterator<Item = Class>, owners: &mut Classes) {
        let (mut library, mut is_field) = (None, false);
        for class in self.budget.count(order) {
            match class {
                Class::Own(own) => {
                    let Some(member) = self.index.methods[own].outline.members.get(&self.name) else { continue };
                    owners.insert(class);
                    if !member.is_field {
                        return;
                    }
                    is_field = true;
                }
                Class::Library(_) => library = library.or(Some(class).filter(|&class| self.is_open(class))),
            }
        }
        owners.extend(library.filter(|_| !is_field));
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use callscope_ir::{Interner, ScopeKind, Source};
    use callscope_semantics::{Library, Program};

    use super::super::Cha;
    use super::super::graph::Graph;
    use super::*;
    use crate::{Algorithm, Options};

    /// The definition: every order of every class in the cone.
    fn by_scanning(sought: &Sought, class: Class, search: Search) -> Classes {
        let mut owners = Classes::default();
        let cone = if search == Search::Exact {
            Classes::from_iter([class])
        } else {
            sought.hierarchy.cone([class], sought.budget)
        };
        for below in cone {
            let order = sought.hierarchy.order(below);
            match search {
                Search::After => sought.find(order.skip_while(|&other| other != class).skip(1), &mut owners),
                _ => sought.find(order, &mut owners),
            }
        }
        owners
    }

    /// Mostly single inheritance, with some mixins, bases without source, namesakes, cycles and fields.
    fn random_classes(random: &mut fastrand::Rng) -> String {
        let mut text = String::from("import abc, ext\n");
        for class in 0..20 {
            let bases = (0..[0, 1, 1, 1, 1, 2][random.usize(..6)]).map(|_| match random.usize(..30) {
                0 => format!("C{}", random.usize(..20)),
                1 => "abc.ABC".to_owned(),
                choice if choice < 5 || class == 0 => format!("ext.Base{}", choice % 2),
                _ => format!("C{}", random.usize(..class)),
            });
            let bases = Vec::from_iter(bases).join(", ");
            let body = ["def m(self): pass", "m: int", "pass", "pass", "pass"][random.usize(..5)];
            let name = if random.usize(..10) == 0 { random.usize(..20) } else { class };
            writeln!(text, "class C{name}({bases}):\n    {body}").unwrap();
        }
        text
    }

    #[test]
    fn the_forest_finds_what_a_scan_of_the_cone_does() {
        let mut interner = Interner::new();
        let (library, name) = (Library::new(&mut interner), interner.intern("m"));
        let options = Options::new(&Cha.describe(), None, []).unwrap();
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..200 {
            let text = random_classes(&mut random);
            let source =
                Source { path: "main.py".into(), module: "main".into(), is_package: false, text: text[..].into() };
            let module = callscope_ir::lower(source).link(&mut interner);
            let Graph { index, hierarchy, paths, mut searches, budget, .. } =
                Graph::build(&Program::new(&interner, &library, [&module]), &options, false);
            let sought = Sought { name, index: &index, hierarchy: &hierarchy, paths: &paths, budget: &budget };
            assert_eq!(index.methods.iter().filter(|method| method.kind == ScopeKind::Class).count(), 20);
            for class in hierarchy.classes() {
                for search in [Search::Exact, Search::Overrides, Search::After] {
                    let found = Classes::from_iter(searches.owners(&sought, class, search).iter().copied());
                    assert_eq!(found, by_scanning(&sought, class, search), "{search:?} from {class:?} in\n{text}");
                }
            }
        }
    }
}
