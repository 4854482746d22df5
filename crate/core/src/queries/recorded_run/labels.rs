//! What values, places and contexts are called when they are shown.

use std::collections::BTreeMap;

use callscope_ir::{Order, ScopeKind, Variable};
use callscope_semantics::provenance::{ContextKey, Element, Holder, ThingKind};
use callscope_semantics::{At, FrameId, Place, ValueId};
use rustc_hash::FxHashMap;

use super::Recorded;
use crate::running::graph::one_line;

/// A context's label lists this many values of one parameter.
const MAX_LISTED: usize = 3;

impl Recorded<'_> {
    pub fn short<'n>(&self, name: &'n str) -> &'n str {
        let own = self.prefix.as_deref().and_then(|prefix| name.strip_prefix(prefix));
        let without_packages = || {
            let ends = name.rmatch_indices('.').map(|(end, _)| end);
            let module =
                [name.len()].into_iter().chain(ends).map(|end| &name[..end]).find(|m| self.modules.contains(m))?;
            Some(&name[module.rfind('.')? + 1..])
        };
        own.or_else(|| name.strip_prefix("<builtin>.")).or_else(without_packages).unwrap_or(name)
    }

    pub fn function_label(&self, frame: FrameId) -> &str {
        self.short(self.scope_name(self.record.scope(frame)))
    }

    pub fn line_of(&self, at: At) -> Option<u32> {
        Some(self.location(self.spot(at)?).line)
    }

    /// `def f`, `class Dog`, `Dog@3` for the one made in line 3, and `Dog()` for any.
    pub fn label(&self, value: ValueId) -> String {
        match self.record.things[value].parts[..] {
            [function, receiver] => format!("{} of {}", self.label(function), self.label(receiver)),
            _ => self.site_label(value) + &self.heap_context(value),
        }
    }

    /// The same for all the objects that one instruction makes of one class, in whatever context.
    pub fn site_label(&self, value: ValueId) -> String {
        let thing = &self.record.things[value];
        let name = one_line(self.short(&thing.name)).replace('`', "'");
        match (thing.kind, &thing.parts[..]) {
            (_, &[function, receiver]) => format!("{} of {}", self.site_label(function), self.site_label(receiver)),
            (ThingKind::Function, _) => format!("def {name}"),
            (ThingKind::Class, _) => format!("class {name}"),
            (ThingKind::Module, _) => format!("module {name}"),
            (ThingKind::Object, _) => match (thing.origin.and_then(|at| self.line_of(at)), self.ordinal(value)) {
                (Some(line), 0) => format!("{name}@{line}"),
                (Some(line), ordinal) => format!("{name}@{line}#{ordinal}"),
                (None, _) => format!("{name}()"),
            },
            _ => name,
        }
    }

    fn heap_context(&self, object: ValueId) -> String {
        let Some(origin) = self.record.things[object].origin.map(|at| self.record.project_site(at)) else {
            return String::new();
        };
        match (self.elements_label(origin.frame), self.ordinals()[&object].1) {
            (elements, 0) => elements,
            (elements, clone) => format!("{elements}/{clone}"),
        }
    }

    fn elements(&self, frame: FrameId) -> &[Element] {
        self.record.contexts.get(&(frame, 0)).map_or(&[], |context| &context.elements)
    }

    /// A k-limited context, as in `[12:5, 7:12]` or `[Box@3]`. Nothing for the empty one.
    fn elements_label(&self, frame: FrameId) -> String {
        let label = |&element: &Element| match element {
            Element::Call(at) => {
                self.spot(at).map(|spot| self.location(spot)).map(|at| format!("{}:{}", at.line, at.column))
            }
            Element::Object(object) => Some(self.label(object)),
            Element::Type(scope) => Some(self.short(self.scope_name(scope)).to_owned()),
        };
        let labels = Vec::from_iter(self.elements(frame).iter().filter_map(label));
        if labels.is_empty() { String::new() } else { format!("[{}]", labels.join(", ")) }
    }

    fn ordinal(&self, value: ValueId) -> usize {
        self.ordinals().get(&value).map_or(0, |&(site, _)| site)
    }

    /// For each object that has an origin: which of its line's sites makes it, from the left, and which of that site's
    /// clones it is, if no context is there to tell. Zero where there is only one.
    fn ordinals(&self) -> &FxHashMap<ValueId, (usize, usize)> {
        self.ordinals.get_or_init(|| {
            let mut lines: FxHashMap<_, BTreeMap<_, FxHashMap<_, Vec<ValueId>>>> = FxHashMap::default();
            for (id, thing) in self.record.things.iter_enumerated() {
                let Some(origin) = thing.origin.map(|at| self.record.project_site(at)) else { continue };
                let sites = lines.entry((&thing.name, self.line_of(origin))).or_default();
                sites.entry(self.spot(origin)).or_default().entry(self.elements(origin.frame)).or_default().push(id);
            }
            let mut ordinals = FxHashMap::default();
            for sites in lines.values() {
                let number = |position: usize, count: usize| if count > 1 { position + 1 } else { 0 };
                for (site, clones) in
                    sites.values().enumerate().flat_map(|(site, all)| all.values().map(move |it| (site, it)))
                {
                    let both = |(clone, &id)| (id, (number(site, sites.len()), number(clone, clones.len())));
                    ordinals.extend(clones.iter().enumerate().map(both));
                }
            }
            ordinals
        })
    }

    /// Without the solver's own bookkeeping, and without repeats.
    pub fn labels(&self, values: impl IntoIterator<Item = ValueId>) -> Vec<String> {
        let shown = values.into_iter().filter(|&value| self.record.things[value].kind != ThingKind::Internal);
        let mut labels = Vec::from_iter(shown.map(|value| self.label(value)));
        labels.order();
        labels.dedup();
        labels
    }

    /// As part of a sentence.
    pub fn phrase(&self, value: ValueId) -> String {
        let thing = &self.record.things[value];
        match thing.kind {
            ThingKind::Function | ThingKind::Library => format!("`{}`", self.short(&thing.name)),
            ThingKind::Class => format!("the class `{}`", self.short(&thing.name)),
            ThingKind::Module => format!("the module `{}`", thing.name),
            ThingKind::Object if thing.origin.is_none() => format!("an instance of `{}`", self.short(&thing.name)),
            ThingKind::Object | ThingKind::Constant => format!("`{}`", self.label(value)),
            ThingKind::Unknown | ThingKind::Internal => "an unknown value".to_owned(),
        }
    }

    pub fn variable_name(&self, frame: FrameId, variable: Variable) -> &str {
        let (code, scope) = (&self.program.code, self.record.scope(frame));
        code.text(code.module_of(scope).symbol(code.scope(scope).variables[variable].name))
    }

    /// A place as the function or object that has it, and its name there. None if it is only the solver's business.
    pub fn parts_of(&self, place: Place) -> Option<(Owner, String)> {
        let code = &self.program.code;
        let item = |container, key: String| Some((Owner::Object(container), format!("[{key}]")));
        match place {
            Place::Variable(frame, _) | Place::Member(frame, _) | Place::Return(frame)
                if code.is_model(self.record.scope(frame)) =>
            {
                None
            }
            Place::Variable(frame, variable) | Place::Member(frame, variable) => {
                let scope = code.scope(self.record.scope(frame));
                // A built-in is a global that nothing binds.
                let is_bound = scope.variables[variable].assignments > 0 || scope.kind != ScopeKind::Module;
                is_bound.then(|| (Owner::Frame(frame), self.variable_name(frame, variable).to_owned()))
            }
            Place::Return(frame) => Some((Owner::Frame(frame), "<ret>".to_owned())),
            Place::Field(owner, name) => Some((Owner::Object(owner), format!(".{}", code.text(name)))),
            Place::Item(container, key) => item(container, self.label(key)),
            Place::LooseItems(container) => item(container, "?".to_owned()),
            Place::AllItems(container) if !self.record.has_item_keys => item(container, String::new()),
            _ => None,
        }
    }

    /// `f.x`, `Box@3.run`
    pub fn place_label(&self, place: Place) -> Option<String> {
        if let Place::AllItems(container) = place {
            return Some(format!("{}[]", self.label(container)));
        }
        Some(match self.parts_of(place)? {
            (Owner::Object(owner), name) => self.label(owner) + &name,
            (Owner::Frame(frame), name) => {
                let name = format!("{}.{name}", self.scope_name(self.record.scope(frame)));
                self.short(&name).to_owned() + &self.elements_label(frame)
            }
        })
    }

    /// A place, with what tells it from its other versions and contexts.
    pub fn holder_label(&self, Holder { place, context, version }: Holder) -> Option<String> {
        let mut label = self.place_label(place?)?;
        if let Some(line) = version.and_then(|at| self.line_of(at)) {
            label += &format!(" as assigned in line {line}");
        }
        if let Some((Owner::Frame(frame), _)) = self.parts_of(place?)
            && self.elements(frame).is_empty()
            && let context = self.context_label((frame, context))
            && let Some(detail) = context.strip_prefix(self.function_label(frame))
        {
            label += &if detail.starts_with('(') { format!(" in {context}") } else { detail.to_owned() };
        }
        Some(label)
    }

    /// `same(x = def save)`, `Button.__init__ for Button@3`
    pub fn context_label(&self, key @ (frame, _): ContextKey) -> String {
        let mut label = self.function_label(frame).to_owned() + &self.elements_label(frame);
        let Some(context) = self.record.contexts.get(&key) else { return label };
        let parameters = context.parameters.iter().enumerate().map(|(index, values)| {
            let mut labels = self.labels(values.iter().copied());
            if labels.len() > MAX_LISTED {
                let rest = labels.len() - MAX_LISTED;
                labels.splice(MAX_LISTED.., [format!("{rest} more")]);
            }
            let values = if labels.is_empty() { "nothing".to_owned() } else { labels.join(" | ") };
            format!("{} = {values}", self.variable_name(frame, index.into()))
        });
        if !context.parameters.is_empty() {
            label += &format!("({})", Vec::from_iter(parameters).join(", "));
        }
        if let Some(receiver) = context.receiver {
            label += &format!(" for {}", self.label(receiver));
        }
        if let Some(spot) = context.call.and_then(|at| self.spot(at)) {
            let at = self.location(spot);
            let and = if context.receiver.is_some() { "and" } else { "for" };
            label += &format!(" {and} the call at {}:{}", at.line, at.column);
        }
        label
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Owner {
    Frame(FrameId),
    Object(ValueId),
}
