//! What typeshed says of the standard library, from the table that `scripts/typeshed.py` writes.
//!
//! | row | meaning |
//! |---|---|
//! | `NAME m` | a module |
//! | `NAME = OTHER` | another name of a module or class |
//! | `NAME c BASES` | a class. The base `?` is not in the table, and may have any member. |
//! | `NAME f TYPE USES` | a function, its result, and the methods that its parameters are there for; `*` takes anything |
//! | `NAME v TYPE` | a variable or property |
//!
//! A type is a union, as in `None|list[str]`. `?` is unknown, and `anystr` is `str`, or `bytes` for an argument that is.

use callscope_tables::stdlib_row;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stub {
    /// The table says nothing.
    Unknown,
    /// Its class is known, and has no such member.
    Absent,
    Module(String),
    Class(String),
    Function {
        result: String,
        uses: String,
    },
    Variable(String),
}

impl Stub {
    pub fn of(name: &str) -> Self {
        if let Some(row) = stdlib_row(name) {
            return Self::parse(name, &row, name.rsplit_once('.').map_or(name, |(owner, _)| owner));
        }
        let Some((owner, last)) = name.rsplit_once('.') else { return Self::Unknown };
        match Self::of(owner) {
            Self::Module(module) if module != owner => Self::of(&[&module, last].join(".")),
            Self::Class(class) => Self::member(&class, &class, last),
            // `sys.stdout.write`, and `threading.RLock.acquire` for the object that this function makes.
            Self::Variable(types) | Self::Function { result: types, .. } => {
                let class = parts(&types, '|').find(|name| name.contains('.') && !name.contains('['));
                class.map_or(Self::Unknown, |class| Self::member(class, class, last))
            }
            _ => Self::Unknown,
        }
    }

    fn parse(name: &str, row: &str, receiver: &str) -> Self {
        let mut fields = row.split(' ');
        let [kind, first, second] = std::array::from_fn(|_| fields.next().unwrap_or_default());
        match kind {
            "m" => Self::Module(name.to_owned()),
            "=" => Self::of(first),
            "c" => Self::Class(name.to_owned()),
            "f" => Self::Function { result: first.replace("Self", receiver), uses: second.to_owned() },
            _ => Self::Variable(first.replace("Self", receiver)),
        }
    }

    fn member(receiver: &str, class: &str, member: &str) -> Self {
        let name = [class, member].join(".");
        if let Some(row) = stdlib_row(&name) {
            return Self::parse(&name, &row, receiver);
        }
        let Some(bases) = stdlib_row(class).and_then(|row| Some(row.strip_prefix('c')?.to_owned())) else {
            return Self::Unknown;
        };
        // The table leaves out most private and special members.
        let is_open = member.starts_with('_') || stdlib_row(&[class, "__getattr__"].join(".")).is_some();
        let mut found = if is_open { Self::Unknown } else { Self::Absent };
        for base in parts(bases.trim(), ',') {
            match Self::member(receiver, base, member) {
                Self::Absent => {}
                Self::Unknown => found = Self::Unknown,
                known => return known,
            }
        }
        found
    }

    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown | Self::Absent)
    }
}

/// Splits a text at a separator outside brackets.
pub(crate) fn parts(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_between = move |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        depth == 0 && letter == separator
    };
    text.split(is_between).filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(name: &str) -> String {
        match Stub::of(name) {
            Stub::Function { result, .. } | Stub::Variable(result) => result,
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn members_are_found_through_bases_aliases_and_variables() {
        assert_eq!(result("pathlib.Path.parent"), "pathlib.Path");
        assert_eq!(result("sqlite3.dbapi2.Connection.execute"), "sqlite3.Cursor");
        assert_eq!(result("sys.stdout.write"), "int");
        assert_eq!(result("pathlib.Path.no_such"), "Absent");
        assert_eq!(result("argparse.Namespace.no_such"), "Unknown");
        assert_eq!(result("requests.get"), "Unknown");
    }
}
