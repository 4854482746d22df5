//! `callscope diff --git`, from nothing or from a saved state.

use std::fs;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use callscope_core::wire;
use callscope_core::{Project, Sources, State, layout, may_name_code};

use super::sides::{Side, compare};
use crate::arguments::{Diff, Input, Method};
use crate::commands::analyser;
use crate::folders::Scratch;
use crate::git::{ChangedFile, Repository, Revision, shapes_the_project};
use crate::output::Destination;
use crate::sources::{NoPythonFile, relative, source};
use crate::terminal;

const NAMES_SHOWN: usize = 3;
/// Starts a state's file, so that no other is overwritten.
const MARK: &[u8] = b"callscope state\n";

struct History<'a> {
    repository: Repository,
    scratch: Scratch,
    method: &'a Method,
}

pub fn diff(Diff { old, new, packages, method, state, .. }: &Diff) -> Result<wire::Diff> {
    ensure!(packages.len() <= 1, "with --git, give --package once");
    let repository = Repository::around(packages.first().map(PathBuf::as_path))?;
    let [old, new] =
        repository.revisions(&old.to_string_lossy(), new.as_ref().map(|it| it.to_string_lossy()).as_deref())?;
    let history = History { repository, scratch: Scratch::new()?, method };
    let changed = history.repository.changed_files(&old, &new)?;
    note_other_files(&changed);
    if let Some(diff) = state.as_ref().map(|file| history.follow(file, &old, &new, &changed)).transpose()?.flatten() {
        return Ok(diff);
    }
    let (old, new) = (history.side(&old)?, history.side(&new)?);
    ensure!(
        !old.sources.files.is_empty() || !new.sources.files.is_empty(),
        NoPythonFile(format!("{} or {}", old.name, new.name))
    );
    // Most of its warnings would come twice.
    compare(Side { shown_in: None, ..old }, new, method, true)
}

fn note_other_files(changed: &[ChangedFile]) {
    let others = Vec::from_iter(
        changed.iter().filter(|file| file.is_edited && may_name_code(&file.path)).map(|file| &*file.path),
    );
    if !others.is_empty() {
        let more = if others.len() > NAMES_SHOWN {
            format!(" and {} more", others.len() - NAMES_SHOWN)
        } else {
            String::new()
        };
        let names = others[..others.len().min(NAMES_SHOWN)].join(", ");
        terminal::note(&format!(
            "templates, settings or data have changed too, and may affect anything: {names}{more}"
        ));
    }
}

impl History<'_> {
    fn side(&self, revision: &Revision) -> Result<Side> {
        let (folder, home) = (self.repository.check_out(revision, &self.scratch)?, self.repository.folder());
        // A path of the work tree means the same in a copy.
        let anchored = |pattern: &String| match dunce::canonicalize(pattern).ok().filter(|path| path.starts_with(&home))
        {
            Some(path) if pattern.contains(['/', '\\']) => format!("/{}", relative(&path, &home)),
            _ => pattern.clone(),
        };
        let submodules = self
            .repository
            .submodules()?
            .into_iter()
            .map(|path| format!("/{path}"))
            .filter(|_| revision.tree.is_none());
        let excluded = Vec::from_iter(self.method.scope.excluded.iter().map(anchored).chain(submodules));
        let input = Input { paths: vec![folder.clone()], package: Some(folder) };
        let sources = match Side::read(input.clone(), &excluded) {
            Err(error) if error.is::<NoPythonFile>() => Sources::default(),
            side => side?.sources,
        };
        Ok(Side { name: revision.name.clone(), input, excluded, base: home.clone(), sources, shown_in: Some(home) })
    }

    /// None if the run cannot be kept, or cannot follow.
    fn follow(
        &self,
        file: &Path,
        old: &Revision,
        new: &Revision,
        changed: &[ChangedFile],
    ) -> Result<Option<wire::Diff>> {
        let Some(mut state) = self.state_of(old, file)?.map(ManuallyDrop::new) else { return Ok(None) };
        let changed = Vec::from_iter(changed.iter().filter(|file| shapes_the_project(&file.path)));
        let mut texts = Vec::new();
        for ChangedFile { path, .. } in changed.iter().take_while(|it| {
            it.is_edited && state.has(&it.path) && layout::is_python_path(&it.path) && !it.path.ends_with("setup.py")
        }) {
            let bytes = self.repository.read(new, path)?;
            texts.extend(
                Some(source(path.clone(), Ok(&bytes[..]), 0))
                    .filter(|(_, problems)| problems.is_empty())
                    .and_then(|it| it.0),
            );
        }
        let diff = match texts.len() == changed.len() {
            true => state.follow_texts(texts),
            false => state.follow_sources(self.side(new)?.with_other_files()),
        };
        terminal::diagnostics(&Project::default(), &state.diagnostics, &self.repository.folder());
        Ok(diff)
    }

    /// Brings the file up to that revision, if it stands for another.
    fn state_of(&self, revision: &Revision, file: &Path) -> Result<Option<State>> {
        let (analyser, destination) = (analyser(self.method)?, Destination::new(Some(file.to_owned()))?);
        ensure!(analyser.is_incremental(), "--state is for an incremental algorithm; add -a cha");
        let build = std::env::current_exe().and_then(fs::metadata).map_or(0, |about| about.len());
        let options = (analyser.configuration(), &self.method.scope.excluded, self.repository.prefix());
        let (key, label) =
            (format!("{} {build} {options:?}", env!("CARGO_PKG_VERSION")), revision.tree.clone().unwrap_or_default());

        let bytes = ManuallyDrop::new(fs::read(file).unwrap_or_default());
        ensure!(
            bytes.is_empty() || bytes.starts_with(MARK),
            "{} is not a state that Callscope saved, and is left as it is",
            file.display()
        );
        let saved = bytes.strip_prefix(MARK).and_then(|bytes| State::from_bytes(bytes, &key, &analyser));
        if saved.as_ref().is_some_and(|state| state.label == label) {
            return Ok(saved);
        } else if saved.is_none() && !bytes.is_empty() {
            terminal::note(&format!(
                "{} is damaged, or of another build or other options, so it is made again",
                file.display()
            ));
        }
        let side = Side { shown_in: None, ..self.side(revision)? };
        let mut state = saved.and_then(|mut state| state.follow_sources(side.with_other_files()).map(|_| state));
        if state.is_none() {
            let mut project = Project::default();
            side.enter(&mut project, self.method)?;
            state = State::new(project, analyser)?;
        }
        if let Some(state) = &mut state {
            state.label = label;
            destination.write_with(|out| out.write_all(MARK).and_then(|()| out.write_all(&state.to_bytes(&key))))?;
        }
        Ok(state)
    }
}
