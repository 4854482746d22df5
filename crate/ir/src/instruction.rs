//! The instruction set. It stays close to the source: what `with`, `for` or `+` means is left to the analysis.

use crate::{LocalScope, Name, Outer, Span, Temp, TypeExpression, Variable};

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Temp(Temp),
    Local(Variable),
    Outer(Outer),
    Constant(Constant),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    None,
    /// A small integer that could be an index or a key.
    Int(u32),
    /// `-n`, for a small `n`: a position from the end.
    FromEnd(u32),
    /// A short string that could be a key or a name.
    Str(Name),
    AnyInt,
    AnyStr,
    Bool,
    Float,
    Bytes,
    /// The class whose body encloses this code: `__class__`, and the first argument of a bare `super()`.
    DefiningClass,
    /// A value that no analysis tracks.
    Unknown,
}

#[derive(Clone, Debug)]
pub enum Op {
    /// `target = value`, where the target is a variable, or a temp that merges the branches of an expression.
    Assign {
        target: Operand,
        value: Operand,
    },
    /// Opens a module body for each global that may be read while unbound, when Python falls back on the built-ins.
    Fallback {
        global: Variable,
    },
    Import {
        result: Temp,
        module: Name,
    },
    ImportFrom {
        result: Temp,
        module: Name,
        name: Name,
    },
    ImportStar {
        module: Name,
    },
    /// The defaults follow the order of [`crate::Signature::with_default`].
    Function {
        result: Temp,
        scope: LocalScope,
        defaults: Box<[Operand]>,
    },
    /// The arguments are the bases and the keywords, `metaclass` among them.
    Class {
        result: Temp,
        scope: LocalScope,
        arguments: Box<[Argument]>,
    },
    Decorate {
        result: Temp,
        decorator: Operand,
        subject: Operand,
    },
    Call {
        result: Temp,
        callee: Operand,
        arguments: Box<[Argument]>,
    },
    /// `is_import_path`: only attributes lie between an imported name and this one, as in `os.path.join`.
    GetAttribute {
        result: Temp,
        object: Operand,
        name: Name,
        is_import_path: bool,
    },
    SetAttribute {
        object: Operand,
        name: Name,
        value: Operand,
    },
    DeleteAttribute {
        object: Operand,
        name: Name,
    },
    /// A display such as `[a, b]` or `{k: v}`, as pairs of key and item. The keys of a sequence are its positions.
    Container {
        result: Temp,
        kind: ContainerKind,
        entries: Box<[(Operand, Operand)]>,
    },
    /// One more entry of a comprehension, or of a display after a `*`.
    AddItem {
        container: Operand,
        key: Operand,
        item: Operand,
    },
    /// `**source` in a dictionary display, without the keys that come after it.
    Merge {
        container: Operand,
        source: Operand,
        except: Box<[Operand]>,
    },
    GetItem {
        result: Temp,
        object: Operand,
        key: Operand,
    },
    SetItem {
        object: Operand,
        key: Operand,
        value: Operand,
    },
    DeleteItem {
        object: Operand,
        key: Operand,
    },
    /// `object[start:stop]`. Without a window, the bounds are not constant.
    Slice {
        result: Temp,
        object: Operand,
        window: Option<Window>,
    },
    /// One target of `a, b = sequence`. After a starred target, the position counts from the end.
    Unpack {
        result: Temp,
        sequence: Operand,
        position: Constant,
    },
    /// The items that a `for` loop takes from an iterable.
    Iterate {
        result: Temp,
        iterable: Operand,
        is_async: bool,
    },
    Enter {
        result: Temp,
        manager: Operand,
        is_async: bool,
    },
    Exit {
        manager: Operand,
        is_async: bool,
    },
    Binary {
        result: Temp,
        operator: Operator,
        left: Operand,
        right: Operand,
        is_in_place: bool,
    },
    Unary {
        result: Temp,
        operator: UnaryOperator,
        operand: Operand,
    },
    Await {
        result: Temp,
        value: Operand,
    },
    /// The result is what `send` passes in.
    Yield {
        result: Temp,
        value: Operand,
    },
    Return {
        value: Operand,
    },
    Raise {
        exception: Operand,
    },
    /// The exception bound by `except class as name`.
    Catch {
        result: Temp,
        class: Operand,
        is_group: bool,
    },
    /// A copy of a value that the text declares a type for.
    Annotated {
        result: Temp,
        value: Operand,
        annotation: Box<TypeExpression>,
    },
    /// A positional part of a class pattern: the attribute that `__match_args__` names.
    MatchArgument {
        result: Temp,
        subject: Operand,
        position: u32,
    },
    /// An f-string with one field, as far as it may be a name: `prefix + value + suffix`.
    Join {
        result: Temp,
        prefix: Name,
        value: Operand,
        suffix: Name,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub kind: ArgumentKind,
    pub value: Operand,
    /// Where it is written, if it is a literal that the operand does not keep exactly.
    pub literal: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    Positional,
    Keyword(Name),
    /// `*values`
    Star,
    /// `**values`
    DoubleStar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerKind {
    List,
    Tuple,
    Set,
    Dict,
    Generator,
}

/// The positions from `start` up to, but without, `stop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    pub start: u16,
    pub stop: u16,
}

impl Window {
    pub fn from(start: u16) -> Self {
        Self { start, stop: u16::MAX }
    }
}

macro_rules! operators {
    ($($name:ident $sign:literal $method:literal $reflected:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Operator { $($name,)* }

        impl Operator {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn sign(self) -> &'static str {
                match self { $(Self::$name => $sign,)* }
            }

            /// The special methods tried on the left operand and then on the right, without their underscores.
            pub fn methods(self) -> (&'static str, &'static str) {
                match self { $(Self::$name => ($method, $reflected),)* }
            }
        }
    };
}

operators! {
    Add "+" "add" "radd",
    Subtract "-" "sub" "rsub",
    Multiply "*" "mul" "rmul",
    MatrixMultiply "@" "matmul" "rmatmul",
    Divide "/" "truediv" "rtruediv",
    FloorDivide "//" "floordiv" "rfloordiv",
    Modulo "%" "mod" "rmod",
    Power "**" "pow" "rpow",
    ShiftLeft "<<" "lshift" "rlshift",
    ShiftRight ">>" "rshift" "rrshift",
    And "&" "and" "rand",
    Or "|" "or" "ror",
    Xor "^" "xor" "rxor",
    Equal "==" "eq" "eq",
    NotEqual "!=" "ne" "ne",
    Less "<" "lt" "gt",
    LessOrEqual "<=" "le" "ge",
    Greater ">" "gt" "lt",
    GreaterOrEqual ">=" "ge" "le",
    Contains "contains" "contains" "contains",
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        self as u8 >= Self::Equal as u8
    }

    /// The order that holds exactly where this one does not.
    pub fn opposite(self) -> Option<Self> {
        let pairs = [[Self::Less, Self::GreaterOrEqual], [Self::Greater, Self::LessOrEqual]];
        pairs.into_iter().find(|pair| pair.contains(&self))?.into_iter().find(|&other| other != self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Negate,
    Plus,
    Invert,
    /// The test of an `if`, `while`, `not`, `and` or `or`.
    Truth,
    /// The three conversions of an f-string.
    Format,
    Str,
    Repr,
}

impl Op {
    /// The temp that this instruction alone defines.
    pub fn result(&self) -> Option<Temp> {
        use Op::*;
        match *self {
            Import { result, .. }
            | ImportFrom { result, .. }
            | Function { result, .. }
            | Class { result, .. }
            | Decorate { result, .. }
            | Call { result, .. }
            | GetAttribute { result, .. }
            | Container { result, .. }
            | GetItem { result, .. }
            | Slice { result, .. }
            | Unpack { result, .. }
            | Iterate { result, .. }
            | Enter { result, .. }
            | Binary { result, .. }
            | Unary { result, .. }
            | Await { result, .. }
            | Yield { result, .. }
            | Catch { result, .. }
            | Annotated { result, .. }
            | MatchArgument { result, .. }
            | Join { result, .. } => Some(result),
            _ => None,
        }
    }

    /// Whether other functions plainly run here, leaving aside operators and properties.
    pub fn runs_other_code(&self) -> bool {
        use Op::*;
        self.is_call()
            || matches!(
                self,
                Class { .. }
                    | Import { .. }
                    | ImportFrom { .. }
                    | ImportStar { .. }
                    | Iterate { .. }
                    | Enter { .. }
                    | Exit { .. }
                    | Await { .. }
                    | Yield { .. }
            )
    }

    /// Whether the source spells out a call here. Many other instructions may call special methods.
    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call { .. } | Self::Decorate { .. })
    }
}

impl Operand {
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_))
    }
}
