//! What a recorded run shows. The analysis has no positions, so it leaves a trail, which gets them here.

use std::rc::Rc;

use callscope_ir::{Op, Operand, Symbol};
use callscope_semantics::provenance::{Event, FactId, Journal, Move, Record};
use callscope_semantics::{
    At, Basis, Call, CallKind, Callee, Findings, Place, Policy, Program, ScopeId, Value, ValueId, World,
};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::calls::{Edge, Target};
use super::graph::Graph;
use super::hierarchy::Class;
use super::meanings::{Meaning, Meanings};
use super::outline::{Method, Reference, Role};
use super::search::{Namesakes, Search};
use crate::support::stage;
use crate::{Content, Options, Panel, Presentation, Shape};

const HIERARCHY: usize = 0;
const METHODS: usize = 1;
/// RTA's own panel, after these.
const INSTANTIATED: usize = 2;

pub const PRESENTATION: Presentation = Presentation {
    panels: &[
        Panel {
            title: "Class hierarchy",
            hint: "An arrow leads from a class to its base.",
            shape: Shape::Graph,
            content: Content::Rows,
        },
        Panel {
            title: "Methods",
            hint: "What each class itself defines.",
            shape: Shape::Table,
            content: Content::Rows,
        },
    ],
    rule: |step| match step {
        Move::Class => "createCH",
        Move::Search => "resolveMethods",
        Move::Name => "by name",
        Move::Annotation | Move::New => "declared type",
        Move::Function | Move::Import => "declaration",
        _ => "createCG",
    },
};

#[derive(Clone)]
pub enum Hop {
    Bases(Method, Vec<Class>),
    /// The hops that follow are for this instruction.
    Site(Method, u32),
    /// A module or class binds a name to these.
    Member(Method, Symbol, Meanings),
    Annotated(Meanings),
    /// What the callee may be or, if true, the object that it is read from.
    Subjects(Meanings, bool),
    Dispatch(Class, Symbol, Search, Meanings),
    Edge(Edge),
    Guess(Rc<Namesakes>, CallKind),
    /// RTA: the site makes the first instance of a class.
    Instantiated(Method),
    /// RTA: the next edge counts because this site has instantiated a class.
    Receiver {
        class: Method,
        made: (Method, u32),
    },
}

struct Writer<'a, 'p> {
    graph: &'a Graph,
    world: World<'p>,
    scopes: IndexVec<Method, ScopeId>,
    library: FxHashMap<&'a str, u32>,
    site: Option<At>,
    /// The latest fact about each value, for the present site.
    facts: FxHashMap<ValueId, FactId>,
    libraries_met: Vec<FactId>,
    /// For RTA: the instance that lets the next edge count.
    instance: Option<FactId>,
}

pub fn write(
    graph: &Graph,
    program: &Program,
    options: &Options,
    findings: &Findings,
    trail: Vec<Hop>,
) -> Option<Box<Record>> {
    let policy =
        Policy { profile: graph.profile, instance_is_class: true, recording: options.recording, ..Policy::default() };
    let mut scopes = IndexVec::from_vec(vec![ScopeId::new(0); graph.outgoing.len()]);
    graph.scopes(program).for_each(|(scope, method)| scopes[method] = scope);
    let mut writer = Writer {
        graph,
        world: World::new(program, policy),
        scopes,
        library: findings.library_names.iter().map(String::as_str).zip(0..).collect(),
        site: None,
        facts: FxHashMap::default(),
        libraries_met: Vec::new(),
        instance: None,
    };
    stage(&mut writer.world, "Hierarchy");
    for hop in trail {
        if writer.world.is_recording() {
            writer.follow(hop);
        }
    }
    writer.world.take_record()
}

impl Writer<'_, '_> {
    fn follow(&mut self, hop: Hop) -> Option<()> {
        match hop {
            Hop::Bases(class, bases) => self.bases(class, &bases)?,
            Hop::Site(method, instruction) => {
                if self.site.is_none() {
                    stage(&mut self.world, "Calls");
                }
                let at = At { frame: self.world.frame_of(self.scopes[method]), instruction };
                self.site = Some(at);
                self.facts.clear();
                self.libraries_met.clear();
                self.world.journal()?.visit(at, 0);
            }
            _ if self.site.is_none() => {}
            Hop::Member(owner, name, found) => self.import(self.scopes[owner], name, &found)?,
            Hop::Annotated(found) => {
                for meaning in found {
                    let value = self.value(meaning);
                    self.state(value, None, Move::Annotation, "An annotation declares {}, or one of a class below.");
                }
            }
            Hop::Subjects(found, is_receiver) => {
                let at = if is_receiver { self.attribute_read() } else { self.site }?;
                for meaning in found {
                    let fact = self.fact_of(meaning);
                    self.given(at, fact, |_| {});
                }
            }
            Hop::Dispatch(class, name, search, found) => self.dispatch(class, name, search, &found)?,
            Hop::Edge(edge) => self.edge(edge.target, edge.kind, edge.basis)?,
            Hop::Guess(namesakes, kind) => {
                for &function in &namesakes.functions {
                    self.edge(Target::Own(function), kind, Basis::Name)?;
                }
            }
            Hop::Instantiated(class) => {
                let (name, site) = (self.name(Class::Own(class)), self.site?);
                let maker = self.world.scope(site.frame).qualified_name.clone();
                let journal = self.world.journal()?;
                journal.enter_because(
                    Some(site),
                    Move::New,
                    &format!("{{}} instantiates `{name}`, so its methods count."),
                );
                journal.event(Event::Remark);
                journal.event(Event::Row(INSTANTIATED, name, vec![maker]));
                journal.leave();
            }
            Hop::Receiver { class, made: (method, instruction) } => {
                let made = At { frame: self.world.frame_of(self.scopes[method]), instruction };
                let (object, site) = (self.value(Meaning::Instance(Class::Own(class))), self.site.replace(made));
                self.instance =
                    self.state(object, None, Move::Name, "Reached code makes {}, so the receiver may be one.");
                self.site = site;
            }
        }
        Some(())
    }

    fn name(&self, class: Class) -> String {
        let path = match class {
            Class::Own(own) => self.graph.index.methods[own].name,
            Class::Library(path) => path,
        };
        self.graph.paths.text(path).to_owned()
    }

    fn bases(&mut self, class: Method, bases: &[Class]) -> Option<()> {
        let (name, program) = (self.name(Class::Own(class)), self.world.program);
        let bases = Vec::from_iter(bases.iter().map(|&base| self.name(base)));
        let members = self.graph.index.methods[class].outline.members.iter();
        let methods = members.filter(|(_, member)| matches!(member.reference, Reference::Function(..)));
        let methods = methods.map(|(&name, _)| program.text(name).to_owned()).collect();
        let text = match &bases[..] {
            [] => format!("`{name}` has no base."),
            _ => format!("`{name}` inherits from `{}`.", bases.join("`, `")),
        };
        let at = self.definition_site(self.scopes[class]);
        let journal = self.world.journal()?;
        journal.enter_because(at, Move::Class, &text);
        journal.event(Event::Remark);
        journal.event(Event::Row(HIERARCHY, name.clone(), bases));
        journal.event(Event::Row(METHODS, name, methods));
        journal.leave();
        Some(())
    }

    /// The `def`, `lambda` or `class` of a scope.
    fn definition_site(&mut self, defined: ScopeId) -> Option<At> {
        let program = self.world.program;
        let (parent, local) = (program.parent(defined)?, program.local_scope(defined));
        let instruction = program.scope(parent).instructions.iter().position(
            |instruction| matches!(instruction.op, Op::Function { scope, .. } | Op::Class { scope, .. } if scope == local),
        )?;
        Some(At { frame: self.world.frame_of(parent), instruction: instruction as u32 })
    }

    /// For a method call: the instruction that reads the method.
    fn attribute_read(&self) -> Option<At> {
        let site = self.site?;
        let before = &self.world.scope(site.frame).instructions[..=site.instruction as usize];
        let (Op::Call { callee, .. } | Op::Decorate { decorator: callee, .. }) = before.last()?.op else { return None };
        let read = before.iter().rposition(|other| other.op.result().map(Operand::Temp) == Some(callee))?;
        Some(At { instruction: read as u32, ..site })
    }

    fn value(&mut self, meaning: Meaning) -> ValueId {
        let paths = &self.graph.paths;
        match meaning {
            Meaning::Function(own, _) | Meaning::Class { class: own, .. } => self.world.definition(self.scopes[own]),
            Meaning::Instance(Class::Own(class)) | Meaning::Descriptor(class) | Meaning::Super(class) => {
                let class = self.world.definition(self.scopes[class]);
                self.world.instance(class, None)
            }
            Meaning::Module(path)
            | Meaning::Library(path)
            | Meaning::Literal(path)
            | Meaning::Instance(Class::Library(path)) => self.world.library_name(paths.text(path)),
            Meaning::Inherited(class, name) => {
                self.world.library_name(&[paths.text(class), self.world.program.text(name)].join("."))
            }
            Meaning::Unknown => ValueId::UNKNOWN,
        }
    }

    /// The latest fact about a meaning, or else the declaration that it starts from.
    fn fact_of(&mut self, meaning: Meaning) -> Option<FactId> {
        let value = self.value(meaning);
        if let Some(&known) = self.facts.get(&value) {
            return Some(known);
        }
        let at = match meaning {
            Meaning::Function(own, _) | Meaning::Class { class: own, .. } => self.definition_site(self.scopes[own]),
            Meaning::Instance(_) | Meaning::Descriptor(_) | Meaning::Super(_) => {
                return self.state(value, None, Move::New, "The text itself shows the receiver's class: it is {}.");
            }
            _ => self.site,
        };
        let premise = self.libraries_met.last().copied().filter(|_| at == self.site);
        let at = at?;
        let result = self.world.scope(at.frame).instructions[at.instruction as usize].op.result();
        let place = result.filter(|_| Some(at) != self.site).map(|temp| Place::Temp(at.frame, temp));
        let fact = self.given(at, premise, |journal| {
            let holder = place.map(|place| journal.holder(Some(place), 0, None));
            journal.fact(value, holder, None)
        })?;
        self.facts.insert(value, fact);
        Some(fact)
    }

    fn given<T>(&mut self, at: At, premise: Option<FactId>, entry: impl FnOnce(&mut Journal) -> T) -> Option<T> {
        let journal = self.world.journal()?;
        journal.enter(at);
        journal.enter_given(premise);
        let result = entry(journal);
        (0..2).for_each(|_| journal.leave());
        Some(result)
    }

    /// A fact at the present site, in this algorithm's own words. It may be copied from one fact, and rest on another.
    fn state(
        &mut self,
        value: ValueId,
        sources: Option<[Option<FactId>; 2]>,
        kind: Move,
        text: &str,
    ) -> Option<FactId> {
        let ([from, premise], journal) = (sources.unwrap_or_default(), self.world.journal()?);
        journal.enter_because(self.site, kind, text);
        journal.enter_given(premise);
        let fact = journal.fact(value, None, from);
        (0..2).for_each(|_| journal.leave());
        self.facts.insert(value, fact);
        Some(fact)
    }

    /// A step for a member that is bound by an import.
    fn import(&mut self, owner: ScopeId, name: Symbol, found: &[Meaning]) -> Option<()> {
        let scope = self.world.program.scope(owner);
        let variable = scope.variable_named(name)?;
        let instruction = scope.instructions.windows(2).position(|pair| {
            matches!(pair[0].op, Op::Import { .. } | Op::ImportFrom { .. })
                && matches!(pair[1].op, Op::Assign { target, .. } if target == Operand::Local(variable))
        })?;
        let at = At { frame: self.world.frame_of(owner), instruction: instruction as u32 };
        for &meaning in found {
            let value = self.value(meaning);
            let defined = match self.world.value(value) {
                Value::Function(scope, _) => Some(scope),
                Value::Class(body) => Some(self.world.scope_id(body)),
                _ => None,
            };
            if defined.is_some_and(|defined| self.world.program.parent(defined) == Some(owner)) {
                continue;
            }
            let from = if defined.is_some() { self.fact_of(meaning) } else { self.facts.get(&value).copied() };
            let fact = self.given(at, None, |journal| {
                let holder = journal.holder(Some(Place::Variable(at.frame, variable)), 0, None);
                journal.fact(value, Some(holder), from)
            })?;
            self.facts.insert(value, fact);
            if matches!(meaning, Meaning::Library(_)) {
                self.libraries_met.push(fact);
            }
        }
        Some(())
    }

    fn dispatch(&mut self, class: Class, name: Symbol, search: Search, found: &[Meaning]) -> Option<()> {
        let place = match search {
            Search::Exact => "and its bases",
            Search::Overrides => "its bases and every class below it",
            Search::After => "from the next class in its order on",
        };
        let comma = if search == Search::Overrides { "," } else { "" };
        let (receiver, name) = (self.name(class), self.world.program.text(name));
        let receiver = receiver.rsplit('.').next().unwrap_or_default();
        let text = format!("The search for `{name}` in `{receiver}`{comma} {place} finds {{}}.");
        let instance = self.value(Meaning::Instance(class));
        let premise = self.facts.get(&instance).copied();
        for &meaning in found.iter().filter(|meaning| matches!(meaning, Meaning::Function(..) | Meaning::Inherited(..)))
        {
            let from = if let Meaning::Function(..) = meaning { self.fact_of(meaning) } else { None };
            let value = self.value(meaning);
            self.state(value, Some([from, premise]), Move::Search, &text)?;
        }
        Some(())
    }

    fn edge(&mut self, target: Target, kind: CallKind, basis: Basis) -> Option<()> {
        let (meaning, callee) = match target {
            Target::Own(own) => (Meaning::Function(own, Role::Plain), Callee::Project(self.scopes[own])),
            Target::Library(path) => {
                (Meaning::Library(path), Callee::Library(*self.library.get(self.graph.paths.text(path))?))
            }
        };
        let (site, mut fact) = (self.site?, self.fact_of(meaning));
        if let Some(instance) = self.instance.take() {
            let value = self.value(meaning);
            fact = self.state(value, Some([fact, Some(instance)]), Move::Name, "That instance has {} as its method.");
        } else if basis == Basis::Name {
            let text = "The receiver has no declared class, so every method of this name counts, and {} is one.";
            let value = self.value(meaning);
            fact = self.state(value, Some([fact, None]), Move::Name, text);
        }
        let (caller, scope) = (self.world.scope_id(site.frame), self.world.scope(site.frame));
        let span = scope.instructions[site.instruction as usize].span;
        let call = Call { caller, callee, span, kind, basis };
        if scope.instructions[site.instruction as usize].op.is_call() {
            return self.given(site, fact, |journal| journal.call(call));
        }
        // A first premise would pass for the value of the operand, which here is the receiver.
        self.given(site, None, |journal| {
            journal.enter_given(fact);
            journal.call(call);
            journal.leave();
        })
    }
}
