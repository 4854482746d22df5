//! Types as filters: what `isinstance` has shown, and what a signature declares.
//!
//! A test is trusted. An annotation is not: a value that does not fit is only held back, and let through if few kinds
//! were. So a stand-in or a lie is followed, and only the mixture that imprecision makes is stopped.

use callscope_ir::{Operand, TypeExpression, Variable};
use callscope_semantics::{At, Fit, FrameId, Limit, ScopeId, Solver, Type, ValueId, Var, Weight};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::assumptions::Need;
use super::solver::{Fusion, Watcher};
use super::stores::Known;

/// More kinds of misfit than this at one annotation are taken for imprecision.
const MAX_MISFITS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Passes what may be of the type or, if not `is_instance`, what may not be.
    Test {
        expected: TypeId,
        is_instance: bool,
        to: Var,
    },
    Declared {
        expected: TypeId,
        to: Var,
    },
}

#[derive(Default)]
pub struct Filters {
    types: IndexSet<Type, FxBuildHasher>,
    /// By the address of the expression, since every context of a function asks again.
    resolved: FxHashMap<*const TypeExpression, TypeId>,
    /// For each declared node: the kinds of value that did not fit.
    misfit_kinds: FxHashMap<Var, Vec<ValueId>>,
    held: Vec<(ValueId, Var)>,
}

impl Fusion<'_> {
    pub(super) fn type_id(&mut self, within: ScopeId, expression: &TypeExpression) -> TypeId {
        let Filters { types, resolved, .. } = &mut self.filters;
        let resolve = || TypeId(types.insert_full(self.world.program.resolve_type(within, expression)).0 as u32);
        *resolved.entry(expression).or_insert_with(resolve)
    }

    pub(super) fn intern_type(&mut self, resolved: Type) -> TypeId {
        TypeId(self.filters.types.insert_full(resolved).0 as u32)
    }

    pub(super) fn type_of(&self, id: TypeId) -> &Type {
        &self.filters.types[id.0 as usize]
    }

    /// Whether `isinstance` may have this outcome for a value.
    pub(super) fn passes(&self, value: ValueId, expected: TypeId, is_instance: bool) -> bool {
        self.world.fits(value, self.type_of(expected)) != if is_instance { Fit::No } else { Fit::Yes }
    }

    pub(super) fn apply_filter(&mut self, filter: Filter, value: ValueId) {
        self.world.spend(1);
        match filter {
            Filter::Test { expected, is_instance, to } => {
                if self.passes(value, expected, is_instance) {
                    self.add(value, to);
                }
            }
            Filter::Declared { expected, to } => {
                let is_harmless = matches!(self.world.weight(value), Weight::Free | Weight::Constant { .. });
                if is_harmless || self.world.fits(value, self.type_of(expected)) > Fit::Unlikely {
                    return self.add(value, to);
                }
                let kind = self.world.class_of(value).unwrap_or(value);
                let kinds = self.filters.misfit_kinds.entry(to).or_default();
                if kinds.len() <= MAX_MISFITS {
                    if !kinds.contains(&kind) {
                        kinds.push(kind);
                    }
                    self.filters.held.push((value, to));
                }
            }
        }
    }

    /// Returns whether any value was waiting.
    pub(super) fn release_held_values(&mut self) -> bool {
        let held = std::mem::take(&mut self.filters.held);
        for &(value, to) in &held {
            if self.filters.misfit_kinds[&to].len() <= MAX_MISFITS {
                self.add(value, to);
            } else {
                self.world.lose(Limit::Misfits, MAX_MISFITS as u64);
            }
        }
        !held.is_empty()
    }

    /// The values of a node that pass a test.
    pub(super) fn tested(&mut self, values: Var, expected: TypeId, is_instance: bool) -> Var {
        let to = self.fresh();
        self.watch(values, Watcher::Filter(Filter::Test { expected, is_instance, to }));
        to
    }

    pub(super) fn narrow(&mut self, at: At, subject: Operand, class: &TypeExpression, is_instance: bool) {
        let Some(values) = self.operand_node(at.frame, subject) else { return };
        let expected = self.type_id(self.world.scope_id(at.frame), class);
        let narrowed = self.tested(values, expected, is_instance);
        self.returns.note_test(narrowed, values, (expected, is_instance));
        if is_instance {
            self.expect(narrowed, expected, Need::IfUnknown);
        }
        let path = self.path_of(subject);
        match (subject, &mut self.walk) {
            (Operand::Local(variable), Some(walk)) => walk.here.set(variable, narrowed),
            (Operand::Temp(temp), Some(walk)) if path.is_none() => {
                walk.temps[temp.index()] = Some(narrowed).filter(|_| is_instance).or(walk.temps[temp.index()])
            }
            _ => path.into_iter().for_each(|path| self.remember(Known { path, values: narrowed, is_stored: false })),
        }
    }

    pub(super) fn declared_type(&mut self, frame: FrameId, annotation: Option<&TypeExpression>) -> Option<TypeId> {
        let annotation = annotation.filter(|_| self.ideas.annotations)?;
        let id = self.type_id(self.world.scope_id(frame), annotation);
        Some(id).filter(|&id| self.type_of(id).0 != [callscope_semantics::Alternative::Any])
    }

    /// The node for a parameter's values inside the function.
    pub(super) fn declared_parameter(&mut self, frame: FrameId, parameter: Variable, given: Var) -> Var {
        let annotations = &self.world.scope(frame).declarations.annotations;
        let annotation =
            annotations.iter().find(|(annotated, _)| *annotated == parameter).map(|(_, annotation)| annotation);
        let scope = self.world.scope(frame);
        let items = scope
            .declarations
            .extra_positional
            .as_ref()
            .filter(|_| scope.signature.extra_positional == Some(parameter));
        if let Some(items) = self.declared_type(frame, items) {
            let tuple = self.intern_type(self.world.program.tuple_of(self.type_of(items).clone()));
            self.note_declared(given, tuple);
        }
        self.declared_type(frame, annotation).map_or(given, |expected| self.filtered(given, expected))
    }

    /// The values of a node, as far as a declared type lets them through or adds to them.
    pub(super) fn filtered(&mut self, values: Var, expected: TypeId) -> Var {
        let to = self.fresh();
        self.watch(values, Watcher::Filter(Filter::Declared { expected, to }));
        self.expect(to, expected, Need::IfUnknown);
        self.note_declared(to, expected);
        to
    }

    /// The node for a function's `return` statements.
    pub(super) fn declared_result(&mut self, frame: FrameId, to: Var) -> Var {
        let scope = self.world.scope(frame);
        let annotation = scope.declarations.returns.as_ref().filter(|_| !scope.is_generator && !scope.is_async);
        let Some(expected) = self.declared_type(frame, annotation) else { return to };
        let returned = self.fresh();
        self.watch(returned, Watcher::Filter(Filter::Declared { expected, to }));
        self.expect(to, expected, Need::IfUnknown);
        returned
    }
}
