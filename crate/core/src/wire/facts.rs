//! A program as relations, for a solver of one's own. `docs/facts.md` gives the rules that go with them.

wire_types! {
    #[derive(Copy, Eq)]
    pub enum ObjectKind {
        Function,
        Staticmethod,
        Classmethod,
        Class,
        /// A list, tuple, set, dict, generator or coroutine.
        Container,
        /// A name without source, such as `<builtin>.print` or `os.getcwd`.
        Library,
    }

    /// `target = object`. An instance has no row, since only a solver can tell which calls make one.
    pub struct AllocateFact {
        pub scope: String,
        pub target: String,
        pub object: String,
        pub kind: ObjectKind,
    }

    /// `target = source`
    pub struct CopyFact {
        pub scope: String,
        pub target: String,
        pub source: String,
    }

    /// `target = base.field`
    pub struct LoadFact {
        pub scope: String,
        pub target: String,
        pub base: String,
        pub field: String,
    }

    /// `base.field = source`
    pub struct StoreFact {
        pub scope: String,
        pub base: String,
        pub field: String,
        pub source: String,
    }

    /// `target = callee(...)`
    pub struct CallFact {
        pub scope: String,
        pub site: String,
        pub target: String,
        pub callee: String,
    }

    pub struct ArgumentFact {
        pub site: String,
        /// From 0, and -1 for a keyword or `**`.
        pub position: i32,
        /// The keyword, `*`, `**`, or empty.
        pub name: String,
        /// For `*` and `**`, it holds the items.
        pub source: String,
    }

    pub struct ParameterFact {
        pub function: String,
        /// From 0, and -1 if no position fills it.
        pub position: i32,
        /// Empty if no keyword fills it. `*` and `**` take the arguments that no other parameter does.
        pub name: String,
        pub variable: String,
        /// The variable that holds its default, or empty.
        pub default: String,
    }

    pub struct ReturnFact {
        pub function: String,
        pub variable: String,
    }

    /// The body of a class binds a name.
    pub struct ClassFact {
        pub owner: String,
        pub name: String,
        pub variable: String,
    }

    /// A class's method resolution order, with the class itself at 0.
    pub struct BaseFact {
        pub owner: String,
        pub position: i32,
        pub ancestor: String,
    }

    /// A place where the program does more than the relations say.
    pub struct OmittedFact {
        pub scope: String,
        pub site: String,
        pub construct: String,
    }

    /// What `callscope facts` writes.
    #[derive(Default)]
    pub struct Facts {
        /// The version of this format: 1.
        pub version: u32,
        pub allocate: Vec<AllocateFact>,
        pub copy: Vec<CopyFact>,
        pub load: Vec<LoadFact>,
        pub store: Vec<StoreFact>,
        pub call: Vec<CallFact>,
        pub argument: Vec<ArgumentFact>,
        pub parameter: Vec<ParameterFact>,
        pub r#return: Vec<ReturnFact>,
        pub class: Vec<ClassFact>,
        pub base: Vec<BaseFact>,
        pub omitted: Vec<OmittedFact>,
    }
}
