//! The little that the protocols need from an algorithm.

use callscope_ir::{Symbol, Temp, Variable};
use index_vec::define_index_type;

use crate::protocols::{Argument, Passing, Uses};
use crate::provenance::Journal;
use crate::{At, CallKind, Component, FrameId, Postponed, Rule, ScopeId, ValueId, World};

define_index_type! {
    /// A set of values, in the solver's own numbering.
    pub struct Var = u32;
}

/// Somewhere that values are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Temp(FrameId, Temp),
    /// A variable, as code sees it by name.
    Variable(FrameId, Variable),
    /// A variable of a module or class body, as an attribute. Only a flow-sensitive solver tells the two apart.
    Member(FrameId, Variable),
    Return(FrameId),
    Field(ValueId, Symbol),
    /// The default of a function's parameter.
    Default(ValueId, Variable),
    /// A container's item under a constant key.
    Item(ValueId, ValueId),
    /// A container's items that may be under any key.
    LooseItems(ValueId),
    AllItems(ValueId),
    /// What iterating over a mapping gives.
    Keys(ValueId),
    /// The constant keys that have items, each as a [`crate::Value::Key`].
    UsedKeys(ValueId),
    /// What a generator or coroutine returns.
    Outcome(ValueId),
    /// What is sent into a generator.
    Sent(ValueId),
    /// Not empty once an object is initialised again, or gets a field whose name no assignment spells out.
    Rewritten(ValueId),
    /// The possible method resolution orders of a class.
    Lineages(ValueId),
    Subclasses(ValueId),
    /// The raised instances of a class, or with `UNKNOWN`, of any class, in some related code.
    Raised(ValueId, Component),
    /// Not empty once some class has been given this attribute from outside its body.
    SetOnSomeClass(Symbol),
    /// A library's decorated function, once it is called under its name in place of its wrapper.
    Unwrapped(ScopeId),
}

impl Place {
    /// The object that this place is a part of.
    pub fn owner(&mut self) -> Option<&mut ValueId> {
        match self {
            Self::Field(owner, _)
            | Self::Item(owner, _)
            | Self::LooseItems(owner)
            | Self::AllItems(owner)
            | Self::Keys(owner)
            | Self::UsedKeys(owner)
            | Self::Outcome(owner)
            | Self::Sent(owner)
            | Self::Rewritten(owner) => Some(owner),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// An assignment: a flow-sensitive solver may forget the old value.
    Replace,
    Add,
}

/// Names a piece of work that need only be set up once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    Constant(ValueId),
    /// What a search of a class for a name finds.
    Lookup(ValueId, Symbol),
    /// The same for its metaclass.
    MetaclassLookup(ValueId, Symbol),
    /// What the instances of a class and of its ancestors hold under a name.
    InheritedFields(ValueId, Symbol),
    /// The receivers for which one call reaches one function.
    Receivers {
        result: Var,
        arguments: u32,
        frame: FrameId,
    },
    /// Not empty once the call of this number, in any context, has a callee that its arguments fit.
    Fitting(u32),
    /// The result of a call that the instruction being executed passes on, in an eager solver.
    PassedOn {
        callee: ValueId,
        first: u32,
        count: u16,
        depth: u8,
        kind: CallKind,
    },
    /// The item under a key of the containers that one call unpacks.
    Unpacked {
        at: At,
        containers: Var,
        key: ValueId,
    },
    /// The hashing of a set of keys by one instruction.
    Hashed {
        at: At,
        keys: Var,
        is_sequence: bool,
        is_lookup: bool,
    },
    /// The handing over of a container's items by one instruction, to the taker with this number.
    HandedOver {
        at: At,
        container: ValueId,
        via: Option<u32>,
        depth: u8,
    },
    /// The methods of a lineage that are handed over.
    Methods {
        lineage: ValueId,
        uses: Uses,
        is_made: bool,
    },
    /// The handing over of those at the instruction of this number, in any context.
    MethodsAt {
        site: u32,
        methods: Var,
        via: Option<u32>,
    },
    /// The copying of a right operand's items into the container that an operator gives.
    Combined {
        container: ValueId,
        right: Var,
        result: Var,
    },
    /// One value on a walk through wrappers or containers, for the set that takes what the walk finds.
    Visit {
        result: Var,
        value: ValueId,
    },
    /// An intermediate result of the instruction that fills `result`.
    Step {
        result: Var,
        step: u8,
    },
    /// What the instruction which fills `result` computes for the action of this number.
    Before {
        result: Var,
        action: u32,
    },
    /// The items of all the containers that the instruction which fills `result` meets with the action of this number.
    Items {
        result: Var,
        action: u32,
    },
}

/// What a solver may choose a context by.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub function: ScopeId,
    /// The frame in which it was defined.
    pub parent: FrameId,
    pub receiver: Option<ValueId>,
    pub(crate) arguments: &'a [Argument],
    pub at: At,
}

impl Invocation<'_> {
    /// What a parameter is given by its position.
    pub fn argument(&self, parameter: Variable) -> Option<Var> {
        let mut positional = self.arguments.iter().take_while(|argument| argument.passing == Passing::Positional);
        Some(positional.nth(parameter.index().checked_sub(self.receiver.iter().len())?)?.values)
    }
}

/// A solver may be *eager*: a [`Var`] is what it holds now, rules apply at once, and the instruction is executed again
/// when something that it read has grown. Or it may be *standing*: each instruction is executed once, and its flows and
/// rules stay in force. The protocols fill a `Var` before they use it, so they suit both.
pub trait Solver<'p> {
    const IS_EAGER: bool = false;
    fn world(&mut self) -> &mut World<'p>;

    /// A new, empty set.
    fn fresh(&mut self) -> Var;

    /// The set for a piece of work, and whether the work is still to be set up. An eager solver shares little.
    fn shared(&mut self, _work: Shared) -> (Var, bool) {
        (self.fresh(), true)
    }

    /// Lets another set stand for a piece of work from now on.
    fn keep(&mut self, _work: Shared, _set: Var) {}

    /// Whether a piece of work that needs no set of its own is still to be done.
    fn is_first(&mut self, work: Shared) -> bool {
        self.shared(work).1
    }

    /// `value ∈ to`
    fn add(&mut self, value: ValueId, to: Var);

    /// `from ⊆ to`
    fn flow(&mut self, from: Var, to: Var);

    /// Calls [`crate::apply_to`] with the rule for each value in the set.
    fn each(&mut self, of: Var, rule: Rule);

    /// Applies the rule to [`ValueId::MISSING`] if the set is still empty once the solver has settled. Any sooner, and
    /// the result would depend on the order of work.
    fn if_empty(&mut self, of: Var, rule: Rule);

    fn read(&mut self, place: Place) -> Var;

    fn write(&mut self, place: Place, from: Var, update: Update);

    /// The set that collects the result of the instruction being executed.
    fn output(&mut self, frame: FrameId, temp: Temp) -> Var;

    /// The object that stands for a new instance of a class.
    fn allocate(&mut self, class: ValueId, at: At) -> ValueId;

    /// Runs a function, or the body of a module or class. A parameter may be given several sets.
    fn invoke(&mut self, frame: FrameId, arguments: &[(Variable, Var)], result: Var);

    /// The frame in which a function runs for a call. None if that waits for the next round.
    fn frame_for_call(&mut self, Invocation { function, parent, at, .. }: Invocation) -> Option<FrameId> {
        Some(self.world().frame_for_call(function, parent, at))
    }

    /// False only if a call that has got a frame for one such receiver gets the same frame for every other.
    fn may_tell_apart(&self, _function: ScopeId, _receiver: ValueId) -> bool {
        true
    }

    /// Applies a rule to a value again in the next round. An eager solver repeats the whole instruction instead.
    fn postpone(&mut self, rule: Rule, value: ValueId) {
        let world = self.world();
        let postponed = Postponed::new(world, rule, value);
        world.postponed.push(postponed);
    }

    /// The `self` of a method that nothing calls.
    fn any_instance(&mut self, class: ValueId) -> Var {
        let instance = self.world().instance(class, None);
        self.constant(instance)
    }

    /// The set of one value.
    fn constant(&mut self, value: ValueId) -> Var {
        let (var, is_new) = self.shared(Shared::Constant(value));
        if is_new {
            self.world().note(|journal| journal.mark_constant(var));
            self.add(value, var);
        }
        var
    }

    /// Does some work for the reason that `enter` gives to the journal.
    #[inline]
    fn noting<T>(&mut self, enter: impl FnOnce(&mut Journal), work: impl FnOnce(&mut Self) -> T) -> T {
        self.world().note(enter);
        let result = work(self);
        self.world().note(Journal::leave);
        result
    }
}
