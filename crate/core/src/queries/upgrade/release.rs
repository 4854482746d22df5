//! The installed functions that another release of their package changes.

use std::collections::{BTreeMap, BTreeSet};

use callscope_ir::Source;

use super::Concern;
use crate::queries::catalogue::last_name;
use crate::queries::changes::{Fingerprints, Kind, Placed, whole_name};
use crate::queries::starts::is_test_file;
use crate::{Error, LibraryFolders, Project, decode};

/// By their paths under site-packages.
pub type Release = BTreeMap<String, Vec<u8>>;

/// An sdist or a checkout has these beside its package.
const NO_PACKAGES: &[&str] = &["conftest", "doc", "docs", "examples", "setup", "test", "tests"];

fn is_compiled(path: &str) -> bool {
    path.ends_with(".so") || path.ends_with(".pyd")
}

fn top(path: &str) -> Option<&str> {
    let name = path.split('/').next()?.split('.').next()?;
    let is_code = path.ends_with(".py") || is_compiled(path);
    Some(name).filter(|name| is_code && !name.contains('-') && !NO_PACKAGES.contains(name))
}

impl Project {
    /// Since the installed release, or since one `before` it that is nearer. Fails if none is among the libraries.
    #[doc(hidden)]
    pub fn changed_by(&self, fixed: &Release, before: Option<&Release>) -> Result<Concern, Error> {
        let tops = BTreeSet::from_iter(fixed.keys().filter_map(|path| top(path)));
        let installed = self.library_folders().map_or(Release::new(), |folders| installed(folders, fixed, &tops));
        let packages = BTreeSet::from_iter(installed.keys().filter_map(|path| top(path)));
        if packages.is_empty() {
            return Err(Error::NotInstalled(Vec::from_iter(tops).join(", ")));
        }
        let installed = before.unwrap_or(&installed);
        let [old, new] = [installed, fixed].map(|release| fingerprints(release, &packages));
        let (gone, come) = (old.not_in(&new), new.not_in(&old));
        let is_version = |piece: &Placed| {
            piece.1.0 == Kind::Variable && piece.1.1.to_lowercase().trim_matches('_').starts_with("version")
        };
        let changed = Vec::from_iter(gone.iter().chain(&come).copied().filter(|piece| !is_version(piece)));

        // What is new matters where it overrides something, or gives an old name another value.
        let overrides = come
            .iter()
            .filter(|it| it.1.0 == Kind::Function && it.1.1.contains('.'))
            .flat_map(|&it| overridden(&old, it));
        let named = gone.iter().chain(&come).filter(|it| it.1.0 == Kind::Statement).flat_map(|&it| named_in(&old, it));
        let touched = gone.iter().copied().chain(old.readers_of(&changed, false)).chain(overrides).chain(named);
        let functions = BTreeSet::from_iter(touched.filter(|it| it.1.0 == Kind::Function).map(whole_name));

        // They run on import, and what they change may show anywhere.
        let is_old =
            |piece: &&Placed| old.0.contains_key(piece.0) && matches!(piece.1.0, Kind::Class | Kind::Statement);
        let is_new_class = |piece: &&Placed| {
            piece.1.0 == Kind::Class && !gone.iter().any(|it| (it.0, &it.1.1) == (piece.0, &piece.1.1))
        };
        let others = changed.iter().filter(is_old).filter(|piece| !is_new_class(piece)).map(|&piece| whole_name(piece));
        let differs = |path: &&String| {
            is_compiled(path) && fixed.get(*path).is_none_or(|it| it.is_empty() || *it != installed[*path])
        };
        let others = BTreeSet::from_iter(others.chain(installed.keys().filter(differs).cloned()));
        Ok(Concern {
            modules: old.0.keys().filter(|module| is_outermost(&old, module)).cloned().collect(),
            functions: Some(functions.into_iter().collect()),
            is_whole_release: true,
            other_changes: others.into_iter().map(Into::into).collect(),
        })
    }
}

/// Importing any other imports one of these.
fn is_outermost(release: &Fingerprints, module: &str) -> bool {
    !module.match_indices('.').any(|(dot, _)| release.0.contains_key(&module[..dot]))
}

/// In a namespace package, other distributions have files too, so only the release's own folders are listed.
fn installed(folders: &dyn LibraryFolders, fixed: &Release, tops: &BTreeSet<&str>) -> Release {
    let own = Vec::from_iter(fixed.keys().filter(|path| top(path).is_some_and(|top| tops.contains(top))));
    let Some(folder) = (0..folders.count()).find(|&at| own.iter().any(|path| folders.read(at, path).is_some())) else {
        return Release::new();
    };
    let mut directories =
        Vec::from_iter(own.iter().filter_map(|path| path.strip_suffix("__init__.py")).map(str::to_owned));
    let (mut paths, mut seen) = (BTreeSet::from_iter(own.into_iter().cloned()), BTreeSet::new());
    while let Some(directory) = directories.pop() {
        for name in folders.list(folder, &directory).into_iter().filter(|_| !seen.contains(&directory)) {
            match format!("{directory}{name}") {
                inner if name.ends_with('/') => {
                    directories.extend(folders.read(folder, &format!("{inner}__init__.py")).map(|_| inner))
                }
                file => paths.extend(top(&file).is_some().then_some(file)),
            }
        }
        seen.insert(directory);
    }
    paths.into_iter().filter_map(|path| folders.read(folder, &path).map(|bytes| (path, bytes))).collect()
}

fn fingerprints(release: &Release, packages: &BTreeSet<&str>) -> Fingerprints {
    let sources = Vec::from_iter(release.iter().filter_map(|(path, bytes)| {
        let is_test = is_test_file(path) && path.contains("/tests/");
        let stem =
            path.strip_suffix(".py").filter(|_| !is_test && top(path).is_some_and(|top| packages.contains(top)))?;
        let (module, is_package) = stem.strip_suffix("/__init__").map_or((stem, false), |package| (package, true));
        Some(Source {
            path: path.clone(),
            module: module.replace('/', "."),
            is_package,
            text: decode(bytes).text.into(),
        })
    }));
    Fingerprints::of_sources(sources.iter().collect(), false)
}

/// The methods of that name in the classes that the method's own class has as bases, if it is new.
fn overridden<'a>(old: &'a Fingerprints, (module, method): Placed) -> Vec<Placed<'a>> {
    let (class, name) = method.1.rsplit_once('.').unwrap_or_default();
    let prints = old.0.get(module).into_iter().flatten();
    let mut classes = Vec::from_iter(prints.clone().filter(|it| it.0 == Kind::Class && it.1 == class));
    classes.retain(|_| !prints.clone().any(|it| it.1 == method.1));
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some(heir) = classes.pop() {
        for base in heir.reads().map(|read| read.trim_start_matches('.')).filter(|&base| seen.insert(base)) {
            let methods =
                Vec::from_iter(old.all().filter(|it| it.1.0 == Kind::Function && it.1.1 == format!("{base}.{name}")));
            classes.extend(
                old.all().map(|it| it.1).filter(|it| methods.is_empty() && it.0 == Kind::Class && it.1 == base),
            );
            found.extend(methods);
        }
    }
    found
}

/// As `load` in `register("tag", Loader.load)`, in the statement's own module.
fn named_in<'a>(old: &'a Fingerprints, (module, statement): Placed) -> Vec<Placed<'a>> {
    let reads = |name: &str| statement.reads().any(|read| read.trim_start_matches('.') == name);
    let is_named = |name: &str| reads(last_name(name)) && name.split('.').next().is_some_and(reads);
    old.all().filter(|&(other, print)| other == module && is_named(&print.1)).collect()
}
