//! Code without source, known by its dotted name, and the models that stand in for some of it.

use std::rc::Rc;

use callscope_ir::{ScopeKind, Symbol, Variable};
use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{At, FrameId, World};
use crate::library::{BUILTIN, Intrinsic};
use crate::stubs::Stub;
use crate::value::PathId;
use crate::{Feature, Library, ScopeId, Value, ValueId};

#[derive(Clone)]
pub(crate) struct Path {
    pub text: String,
    pub intrinsic: Option<Intrinsic>,
    pub is_builtin: bool,
    /// Its last part is capitalised, so calling it makes an object whose methods can be named.
    pub looks_like_class: bool,
    /// The model that replaces it.
    pub model: Option<ScopeId>,
    /// The function, class or method that works beside it.
    pub hook: Option<ScopeId>,
    stub: Option<Rc<Stub>>,
}

#[derive(Default)]
pub(super) struct Paths {
    all: IndexVec<PathId, Path>,
    by_text: FxHashMap<String, PathId>,
    extended: FxHashMap<(PathId, Symbol), PathId>,
    /// By the number of a site.
    allocated: FxHashMap<(PathId, u32), PathId>,
    model_globals: FxHashMap<(ScopeId, Variable), ValueId>,
}

impl World<'_> {
    pub(crate) fn path(&self, id: PathId) -> &Path {
        &self.paths.all[id]
    }

    pub(super) fn path_texts(&mut self) -> Vec<String> {
        std::mem::take(&mut self.paths.all).into_iter().map(|path| path.text).collect()
    }

    pub(crate) fn path_named(&mut self, text: &str) -> PathId {
        if let Some(&known) = self.paths.by_text.get(text) {
            return known;
        }
        let (first, last) = (text.split('.').next().unwrap_or(text), text.rsplit('.').next().unwrap_or(text));
        if first == "builtins" {
            return self.path_named(&text.replacen(first, BUILTIN, 1));
        }
        let is_builtin = first == BUILTIN;
        let has_models = self.has(if is_builtin { Feature::BuiltinResults } else { Feature::Libraries });
        let library = self.program.library;
        let method = || {
            let (class, name) = text.rsplit_once('.')?;
            let class = library.named(class).filter(|&class| library.role(class).is_beside)?;
            library.hook_method(class, self.program.interner.find(name)?)
        };
        let (model, method) = (library.named(text).filter(|_| has_models), method().filter(|_| has_models));
        let id = self.paths.all.push(Path {
            text: text.to_owned(),
            intrinsic: Intrinsic::named(text),
            is_builtin,
            looks_like_class: last.trim_start_matches('_').starts_with(char::is_uppercase),
            model: model.filter(|&model| !library.role(model).is_beside),
            hook: model.filter(|&model| library.role(model).is_beside).or(method),
            stub: None,
        });
        self.paths.by_text.insert(text.to_owned(), id);
        id
    }

    pub(crate) fn extend_path(&mut self, path: PathId, name: Symbol) -> PathId {
        if let Some(&known) = self.paths.extended.get(&(path, name)) {
            return known;
        }
        let extended = self.path_named(&[&self.path(path).text, self.text(name)].join("."));
        self.paths.extended.insert((path, name), extended);
        extended
    }

    /// A new object of a class without source. One that a model keeps things on, such as a router, gets a copy of
    /// the name for each place where it is made.
    pub(crate) fn external_instance(&mut self, mut class: PathId, at: At) -> ValueId {
        if self.policy.has_allocation_sites && self.path(class).hook.is_some() {
            let key = (class, self.site_number(self.project_site(at)));
            let Paths { all, allocated, .. } = &mut self.paths;
            class = *allocated.entry(key).or_insert_with(|| all.push(all[class].clone()));
        }
        self.intern(Value::ExternalInstance(class))
    }

    /// What typeshed says of a name. The page fetches its table when this is first asked.
    pub(crate) fn stub(&mut self, path: PathId) -> Rc<Stub> {
        let has_table = self.has(Feature::Libraries);
        let Path { text, is_builtin, stub, .. } = &mut self.paths.all[path];
        let describe = || match has_table && !*is_builtin && !Library::stands_in_for(text) {
            true => Stub::of(text),
            false => Stub::Unknown,
        };
        stub.get_or_insert_with(|| Rc::new(describe())).clone()
    }

    pub(crate) fn member_stub(&mut self, class: PathId, name: Symbol) -> Rc<Stub> {
        let member = self.extend_path(class, name);
        self.stub(member)
    }

    /// What a dotted name stands for: its model if there is one, or else just the name.
    pub(crate) fn external(&mut self, path: PathId, detours: u8) -> ValueId {
        match self.path(path).model {
            Some(model) => self.definition(model),
            None => self.intern(Value::External { path, detours }),
        }
    }

    /// A name without source as a value, whether or not it has a model.
    pub fn library_name(&mut self, text: &str) -> ValueId {
        let path = self.path_named(text);
        self.intern(Value::External { path, detours: 0 })
    }

    /// The model of the built-in type that a name stands for, in any profile.
    pub(crate) fn builtin_class(&mut self, path: PathId) -> Option<ValueId> {
        let path = Some(self.path(path)).filter(|path| path.is_builtin)?;
        let model = self.program.library.definition(&path.text)?;
        (self.program.scope(model).kind == ScopeKind::Class).then(|| self.definition(model))
    }

    pub(crate) fn builtin(&mut self, name: Symbol) -> ValueId {
        let builtins = self.path_named(BUILTIN);
        let path = self.extend_path(builtins, name);
        self.external(path, 0)
    }

    /// The class or function that a scope defines, where the scopes around it have one frame each.
    pub fn definition(&mut self, scope: ScopeId) -> ValueId {
        let value = match self.program.parent(scope) {
            Some(parent) if self.program.scope(scope).kind != ScopeKind::Class => {
                Value::Function(scope, self.frame_of(parent))
            }
            _ => Value::Class(self.frame_of(scope)),
        };
        let defined = self.intern(value);
        self.model_lineage(defined);
        defined
    }

    /// The class or function that a scope defines in one frame of the scope around it.
    pub(crate) fn defined_in(&mut self, scope: ScopeId, parent: FrameId) -> ValueId {
        let value = match self.program.scope(scope).kind {
            ScopeKind::Class => Value::Class(self.frame_in_context(scope, parent, 0)),
            _ => Value::Function(scope, parent),
        };
        self.intern(value)
    }

    /// The body of a model module never runs: a global there is a model that it defines or imports, or else a built-in.
    pub(crate) fn model_global(&mut self, body: ScopeId, global: Variable) -> ValueId {
        if let Some(&known) = self.paths.model_globals.get(&(body, global)) {
            return known;
        }
        let module = self.program.module_of(body);
        let name = module.symbol(self.program.scope(body).variables[global].name);
        let value = match self.program.library.named(&[&module.source.module, self.text(name)].join(".")) {
            Some(own) => self.definition(own),
            None => self.builtin(name),
        };
        self.paths.model_globals.insert((body, global), value);
        value
    }
}
