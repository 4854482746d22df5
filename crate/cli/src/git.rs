//! Revisions of the repository around the working folder. Nothing here writes to it.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use callscope_core::{layout, may_name_code};

use crate::folders::Scratch;
use crate::sources::relative;

const SUBMODULE_MODE: &str = "160000";

pub struct Repository {
    top: PathBuf,
    /// The project's folder within it, which is empty or ends in a slash.
    prefix: String,
}

/// A revision, or the work tree.
#[derive(Clone)]
pub struct Revision {
    pub name: String,
    /// None for the work tree.
    pub tree: Option<String>,
}

pub struct ChangedFile {
    /// From the project's folder.
    pub path: String,
    /// It is a plain file in both versions.
    pub is_edited: bool,
}

fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().context("--git needs the program git")?;
    ensure!(
        output.status.success(),
        "git: {}",
        String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ")
    );
    Ok(output.stdout)
}

fn text(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&run(command)?).trim_end_matches(['\r', '\n', '\0']).to_owned())
}

/// Whether an analysis may read a file, or notice that it is there.
pub fn shapes_the_project(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_sign = layout::is_manifest_path(name) || layout::compiled_module(name).is_some();
    layout::is_source_path(name)
        || layout::may_be_script(name)
        || is_sign
        || [".gitignore", "pyvenv.cfg"].contains(&name)
}

impl Repository {
    pub fn around(package: Option<&Path>) -> Result<Self> {
        let top = text(Command::new("git").args(["rev-parse", "--show-toplevel"]))?;
        let top = dunce::canonicalize(&top).with_context(|| format!("cannot read {top}"))?;
        let mut prefix = String::new();
        if let Some(package) = package {
            let folder =
                dunce::canonicalize(package).with_context(|| format!("cannot read --package {}", package.display()))?;
            ensure!(folder.starts_with(&top), "--package {} is not in the repository", package.display());
            prefix = if folder == top { prefix } else { relative(&folder, &top) + "/" };
        }
        Ok(Self { top, prefix })
    }

    fn git(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(&self.top)
            .args(["--no-optional-locks", "--literal-pathspecs"])
            .args(arguments)
            .stdin(Stdio::null());
        command
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    pub fn folder(&self) -> PathBuf {
        self.top.join(&self.prefix)
    }

    /// As in Git, `a..b` is two revisions, and `a...b` starts where they parted.
    pub fn revisions(&self, old: &str, new: Option<&str>) -> Result<[Revision; 2]> {
        let or_head = |name: &'_ str| if name.is_empty() { "HEAD".to_owned() } else { name.to_owned() };
        let (first, second) = old.split_once("...").or(old.split_once("..")).unwrap_or((old, ""));
        ensure!(second.is_empty() || new.is_none(), "{old} names both versions already");
        let (first, new) = (or_head(first), new.or(Some(second).filter(|second| !second.is_empty())));
        let mut start = self.revision(&first)?;
        if old.contains("...") {
            let parting = text(&mut self.git(&["merge-base", "--end-of-options", &first, new.unwrap_or("HEAD")]));
            start.tree = self
                .revision(
                    &parting
                        .map_err(|_| anyhow!("{old}: no common ancestor was found; a shallow clone may lack it"))?,
                )?
                .tree;
        }
        Ok([
            start,
            new.map_or(Ok(Revision { name: "the work tree".to_owned(), tree: None }), |new| self.revision(new))?,
        ])
    }

    fn revision(&self, name: &str) -> Result<Revision> {
        let tree =
            text(&mut self.git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{tree}}")]));
        let tree = tree.map_err(|_| anyhow!("the repository has no revision `{name}`; a shallow clone may lack it"))?;
        Ok(Revision { name: name.to_owned(), tree: Some(tree) })
    }

    /// The files of the work tree that Git does not track yet count as added.
    pub fn changed_files(&self, old: &Revision, new: &Revision) -> Result<Vec<ChangedFile>> {
        let within = ["--", if self.prefix.is_empty() { "." } else { &self.prefix }];
        let trees = Vec::from_iter([old, new].into_iter().filter_map(|it| it.tree.as_deref()));
        let (differing, untracked) = rayon::join(
            || {
                text(
                    self.git(&["diff", "--raw", "-z", "--no-renames", "--no-ext-diff", "--ignore-submodules"])
                        .args(&trees)
                        .args(within),
                )
            },
            || {
                new.tree
                    .is_none()
                    .then(|| text(self.git(&["ls-files", "-z", "--others", "--exclude-standard"]).args(within)))
            },
        );
        let (differing, untracked) = (differing?, untracked.transpose()?.unwrap_or_default());
        let fields = Vec::from_iter(differing.split('\0'));
        let tracked =
            fields.chunks_exact(2).map(|pair| (pair[1], pair[0].ends_with('M') && pair[0].starts_with(":100")));
        let all = tracked.chain(untracked.split_terminator('\0').map(|path| (path, false)));
        Ok(all
            .filter_map(|(path, is_edited)| {
                Some(ChangedFile { path: path.strip_prefix(&self.prefix)?.to_owned(), is_edited })
            })
            .collect())
    }

    pub fn read(&self, revision: &Revision, path: &str) -> Result<Vec<u8>> {
        match &revision.tree {
            Some(tree) => run(&mut self.git(&["cat-file", "blob", &format!("{tree}:{}{path}", self.prefix)])),
            None => Ok(std::fs::read(self.folder().join(path))?),
        }
    }

    /// From the project's folder. Their files are in the work tree, but in no revision.
    pub fn submodules(&self) -> Result<Vec<String>> {
        let listing = if self.top.join(".gitmodules").is_file() {
            text(&mut self.git(&["ls-files", "-z", "--stage"]))?
        } else {
            String::new()
        };
        let links =
            listing.split('\0').filter(|row| row.starts_with(SUBMODULE_MODE)).filter_map(|row| row.split_once('\t'));
        Ok(links.filter_map(|(_, path)| Some(path.strip_prefix(&self.prefix)?.to_owned())).collect())
    }

    /// The project's folder in that revision, with the files that an analysis reads. Git writes them, through an index of our own.
    pub fn check_out(&self, revision: &Revision, scratch: &Scratch) -> Result<PathBuf> {
        let Some(tree) = &revision.tree else { return Ok(self.folder()) };
        let (index, copy) = (scratch.path("index"), scratch.path(tree));
        let git = |arguments: &[&str]| {
            let mut command = self.git(&["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"]);
            command.env("GIT_INDEX_FILE", &index).args(arguments);
            command
        };
        run(&mut git(&["read-tree", tree]))?;
        let is_read = |path: &str| path.starts_with(&self.prefix) && (shapes_the_project(path) || may_name_code(path));
        let mut wanted = tempfile::tempfile()?;
        let listing = run(&mut git(&["ls-files", "-z"]))?;
        let paths = listing
            .split_inclusive(|&byte| byte == 0)
            .filter(|path| is_read(String::from_utf8_lossy(path).trim_end_matches('\0')));
        wanted.write_all(&Vec::from_iter(paths.flatten().copied()))?;
        wanted.rewind()?;
        run(git(&["checkout-index", "-z", "--stdin", "--force", &format!("--prefix={}/", copy.display())])
            .stdin(wanted))?;
        std::fs::create_dir_all(copy.join(&self.prefix))?;
        Ok(copy.join(&self.prefix))
    }
}
