//! The names that Python gives a meaning to.

use callscope_ir::{Interner, Operator, Symbol};

macro_rules! names {
    ($($field:ident $text:literal,)*) => {
        pub struct Names {
            $(pub $field: Symbol,)*
            operators: Vec<OperatorMethods>,
        }

        impl Names {
            pub(crate) fn new(interner: &mut Interner) -> Self {
                let operators = Operator::ALL.iter().map(|&operator| OperatorMethods::new(operator, interner)).collect();
                Self { $($field: interner.intern($text),)* operators }
            }
        }
    };
}

names! {
    aenter "__aenter__", aexit "__aexit__", aiter "__aiter__", anext "__anext__", await_ "__await__",
    bool "__bool__", call "__call__", class "__class__", class_getitem "__class_getitem__", delattr "__delattr__",
    delete "__delete__", delitem "__delitem__", enter "__enter__", exit "__exit__", format "__format__",
    func "__func__", get "__get__", getattr "__getattr__", getitem "__getitem__", init "__init__",
    init_subclass "__init_subclass__", invert "__invert__", iter "__iter__", len "__len__", name "__name__",
    neg "__neg__", new "__new__", next "__next__", pos "__pos__", repr "__repr__", self_ "__self__", set "__set__",
    set_name "__set_name__", setattr "__setattr__", setitem "__setitem__", str "__str__",
    wrapped "__wrapped__", attrs_pre_init "__attrs_pre_init__", attrs_post_init "__attrs_post_init__",
    conftest "conftest", dict "__dict__", eq "__eq__", exceptions "exceptions",
    getattribute "__getattribute__", hash "__hash__", match_args "__match_args__", post_init "__post_init__", value "value",
    index "__index__", instancecheck "__instancecheck__", prepare "__prepare__", metaclass_slot "<metaclass>", unnamed "<unnamed>", length "<length>", called "_called",
    bases "__bases__", mro "__mro__", members "__members__", mro_entries "__mro_entries__", missing_member "_missing_",
    subclasscheck "__subclasscheck__", subclasshook "__subclasshook__", keys "keys",
    abs "__abs__", divmod "__divmod__", float "__float__", int "__int__", missing "__missing__",
    reversed "__reversed__", round "__round__",
    items "items", setattr_function "setattr", getter "getter", setter "setter", deleter "deleter", fget "fget", fset "fset", fdel "fdel", metaclass "metaclass",
}

#[derive(Clone, Copy)]
pub struct OperatorMethods {
    pub plain: Symbol,
    pub reflected: Symbol,
    pub in_place: Symbol,
}

impl OperatorMethods {
    fn new(operator: Operator, interner: &mut Interner) -> Self {
        let (plain, reflected) = operator.methods();
        Self {
            plain: interner.intern(&format!("__{plain}__")),
            reflected: interner.intern(&format!("__{reflected}__")),
            in_place: interner.intern(&format!("__i{plain}__")),
        }
    }
}

impl Names {
    pub fn operator(&self, operator: Operator) -> OperatorMethods {
        self.operators[operator as usize]
    }
}

/// The public names of the `builtins` module, up to Python 3.14.
pub const BUILTINS: &str = "
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
    BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
    ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception ExceptionGroup
    FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
    IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
    ModuleNotFoundError NameError NotADirectoryError NotImplemented
    NotImplementedError OSError OverflowError PendingDeprecationWarning
    PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError ResourceWarning
    RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit
    TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
    UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError
    __import__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile
    complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash
    help hex id input int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow
    print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
";
