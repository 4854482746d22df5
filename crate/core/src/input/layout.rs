//! From paths to import names. Paths are relative, with forward slashes; a folder's ends in one, or is empty.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};

use callscope_ir::Order;

use crate::wire::Diagnostic;

/// Whether a folder met while searching holds tools, caches or installed libraries instead of the project.
pub fn is_skipped_folder(name: &str) -> bool {
    name.starts_with('.') || matches!(name, "__pycache__" | "__MACOSX" | "node_modules" | "site-packages")
}

/// Whether a file met while searching a folder is part of the project.
pub fn is_source_path(path: &str) -> bool {
    let (folder, name) = split(path);
    stem(name) != name && !name.starts_with('.') && !folder.split('/').any(is_skipped_folder)
}

/// The same for a library or a suite, which has no use for notebooks.
pub fn is_python_path(path: &str) -> bool {
    is_source_path(path) && !is_notebook_path(path)
}

/// Whether a file is a script if it [starts like one](is_python_shebang).
pub fn may_be_script(path: &str) -> bool {
    let (folder, name) = split(path);
    !name.is_empty() && !name.contains('.') && !folder.split('/').any(is_skipped_folder)
}

/// As many bytes as it takes to tell.
pub const SHEBANG_BYTES: usize = 256;

pub fn is_python_shebang(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&start[..start.len().min(SHEBANG_BYTES)]);
    let line = start.trim_start_matches('\u{feff}').lines().next().and_then(|line| line.strip_prefix("#!"));
    let runs_python = |word: &str| word.starts_with("python") || word.starts_with("pypy") || word == "uv";
    line.is_some_and(|line| line.split_whitespace().map(|word| split(word).1).any(runs_python))
}

/// Whether a file marks the folder of a Python project. `setup.py` and `manage.py` do too, but are source.
pub fn is_manifest_path(path: &str) -> bool {
    matches!(split(path).1, "pyproject.toml" | "setup.cfg")
}

/// The last name of the module that a file is, declares or is built into, if that has no Python source.
pub fn compiled_module(path: &str) -> Option<&str> {
    const EXTENSIONS: [&str; 14] =
        ["so", "pyd", "pyc", "pyi", "pyx", "c", "cc", "cpp", "rs", "f90", "pyf", "i", "py.in", "pyx.in"];
    let (name, rest) = split(path).1.split_once('.')?;
    let is_known = EXTENSIONS.contains(&rest) || rest.ends_with(".so") || rest.ends_with(".pyd");
    (is_known && !name.is_empty()).then_some(name)
}

/// The nearest folder around a file that has one of these manifests.
pub(crate) fn project_folder<'a>(path: &str, manifests: &'a [String]) -> Option<&'a str> {
    manifests.iter().map(|manifest| split(manifest).0).filter(|folder| path.starts_with(folder)).max()
}

pub fn is_notebook_path(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

/// Where a file of a wheel is installed among the libraries.
pub fn installed_path(path: &str) -> &str {
    match Vec::from_iter(path.splitn(3, '/'))[..] {
        [data, "purelib" | "platlib", rest] if data.ends_with(".data") => rest,
        _ => path,
    }
}

/// Whether this file makes its folder a package.
pub fn is_package_file(path: &str) -> bool {
    stem(split(path).1) == "__init__"
}

/// The root of a set of files: the folder that holds them all, or the parent of the outermost package around it.
pub fn find_root<'a>(paths: &[&'a str]) -> &'a str {
    let packages = package_folders(paths);
    let mut root = paths.first().map_or("", |path| split(path).0);
    while !root.is_empty() && (packages.contains(root) || !paths.iter().all(|path| path.starts_with(root))) {
        root = split(&root[..root.len() - 1]).0;
    }
    root
}

#[derive(Debug, PartialEq)]
pub(crate) struct ModuleName {
    pub name: String,
    pub is_package: bool,
}

/// Names each path, from the outermost of `roots` that holds it. A file that is shadowed by another takes the name
/// of its whole path, or has none if that is taken too; either way there is a diagnostic.
pub(crate) fn name_modules(paths: &[&str], roots: &[String]) -> (Vec<Option<ModuleName>>, Vec<Diagnostic>) {
    let packages = package_folders(paths);
    let mut claims: Vec<_> = (paths.iter().enumerate())
        .map(|(index, path)| {
            let root = roots.iter().filter(|root| path.starts_with(*root)).map(String::len).min().unwrap_or(0);
            let root = src_root(path, root, &packages).unwrap_or(root);
            (root, module_name(&path[root..]), index)
        })
        .collect();
    // As in Python, the first root wins, and there a package wins over a module, and `.py` over other extensions.
    // A script without one cannot be imported, so it comes last.
    claims.order_by_key(|(root, module, index)| {
        let path = paths[*index];
        (may_be_script(path), &path[..*root], !module.is_package, !path.ends_with(".py"), path)
    });

    let mut names: Vec<_> = paths.iter().map(|_| None).collect();
    let mut owners = BTreeMap::new();
    let mut claim = |module: ModuleName, index: usize| match owners.entry(module.name.clone()) {
        Entry::Occupied(owner) => Err((module.name, *owner.get())),
        Entry::Vacant(free) => {
            free.insert(paths[index]);
            names[index] = Some(module);
            Ok(())
        }
    };
    let shadowed: Vec<_> =
        claims.into_iter().filter_map(|(_, module, index)| Some((claim(module, index).err()?, index))).collect();
    let diagnostics = shadowed.into_iter().map(|((name, owner), index)| {
        let mut fallback = module_name(paths[index]);
        if may_be_script(paths[index]) {
            fallback.name.push_str("_script");
        }
        let renamed = format!("analysed as `{}`", fallback.name);
        let outcome = if claim(fallback, index).is_ok() { &renamed } else { "left out" };
        let message = format!("the module `{name}` is {owner}, so this file is {outcome}");
        // Imports go by paths, so another name loses nothing.
        if outcome == renamed {
            Diagnostic::note(paths[index], message)
        } else {
            Diagnostic::for_file(paths[index], message)
        }
    });
    let diagnostics = diagnostics.collect();
    (names, diagnostics)
}

/// The length of the first `src/` folder below `root` that is neither a package nor inside one.
fn src_root(path: &str, root: usize, packages: &BTreeSet<&str>) -> Option<usize> {
    (path[root..].match_indices('/'))
        .map(|(slash, _)| &path[..=root + slash])
        .take_while(|folder| !packages.contains(folder))
        .find(|folder| *folder == "src/" || folder.ends_with("/src/"))
        .map(str::len)
}

fn module_name(path: &str) -> ModuleName {
    let (folder, name) = split(path);
    match folder.strip_suffix('/') {
        Some(package) if is_package_file(name) => ModuleName { name: package.replace('/', "."), is_package: true },
        _ => ModuleName { name: folder.replace('/', ".") + stem(name), is_package: false },
    }
}

fn package_folders<'a>(paths: &[&'a str]) -> BTreeSet<&'a str> {
    paths.iter().filter(|path| is_package_file(path)).map(|path| split(path).0).collect()
}

/// A path's folder and its last part.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// A file's name without its Python extension, if it has one.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if ["py", "pyw", "ipynb"].iter().any(|known| extension.eq_ignore_ascii_case(known)) => {
            stem
        }
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[&str], roots: &[&str]) -> String {
        let roots: Vec<_> = roots.iter().map(|root| root.to_string()).collect();
        let names = name_modules(paths, &roots).0.into_iter();
        let words = names.map(|module| module.map_or("-".into(), |m| m.name + if m.is_package { "/" } else { "" }));
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn modules_have_their_import_names() {
        let paths = ["__init__.py", "a/__init__.py", "a/b.py", "space/c.PY", "gui.pyw", "script"];
        assert_eq!(names(&paths, &[]), "__init__ a/ a.b space.c gui script");
    }

    #[test]
    fn src_is_a_root_unless_it_is_a_package_or_in_one() {
        assert_eq!(names(&["src/shop/cart.py", "api/src/app.py", "mysrc/a.py"], &[]), "shop.cart app mysrc.a");
        assert_eq!(names(&["src/__init__.py", "src/a.py"], &[]), "src/ src.a");
        assert_eq!(names(&["a/__init__.py", "a/src/b.py"], &[]), "a/ a.src.b");
    }

    #[test]
    fn the_outermost_root_names_a_file() {
        assert_eq!(names(&["app/util/a.py", "tools/b.py"], &["app/util/", "app/", "tools/"]), "util.a b");
    }

    #[test]
    fn a_shadowed_file_is_renamed_or_left_out_whatever_the_order() {
        assert_eq!(names(&["a.py", "a/__init__.py", "src/a.py"], &[]), "- a/ src.a");
        assert_eq!(names(&["src/a.py", "a/__init__.py", "a.py"], &[]), "src.a a/ -");
        assert_eq!(names(&["a.PY", "a.py"], &[]), "- a");
        let (_, diagnostics) = name_modules(&["src/a.py", "a.py"], &[]);
        assert_eq!(diagnostics[0].message, "the module `a` is a.py, so this file is analysed as `src.a`");
    }

    #[test]
    fn the_root_is_the_common_folder_outside_any_package() {
        assert_eq!(find_root(&["shop-1.0/src/shop/__init__.py", "shop-1.0/setup.py"]), "shop-1.0/");
        assert_eq!(find_root(&["lib/shop/__init__.py", "lib/shop/pay/__init__.py"]), "lib/");
        assert_eq!(find_root(&["shop/__init__.py"]), "");
        assert_eq!(find_root(&["a/x.py", "ab/y.py"]), "");
        assert_eq!(find_root(&[]), "");
    }

    #[test]
    fn only_the_projects_own_python_files_are_picked() {
        assert!(["a.py", "a/b.PY", "gui.pyw"].into_iter().all(is_python_path));
        assert!(
            !["a.pyc", "a.pyi", "py", "._a.py", ".git/a.py", "env/site-packages/a.py"].into_iter().any(is_python_path)
        );
    }
}
