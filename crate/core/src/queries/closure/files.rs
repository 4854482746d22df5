//! Names in what is not Python, or was not parsed: templates, settings, metadata, compiled modules and damaged files.

use std::collections::{BTreeMap, VecDeque};

use callscope_ir::mentions::{HOLE, Text, fits};
use rustc_hash::FxHashSet;

use super::members::Within;
use super::{Cause, Closure, How, Kind, ModuleId};
use crate::input::libraries::LIBRARY_PREFIX;
use crate::input::other_files::{dotted_names, is_settings, is_template, template_words, tokens};
use crate::wire::SourceFile;

/// The methods that the interpreter and the standard library call on objects of any class.
const STANDARD_METHODS: &str = include_str!("standard_methods.txt");

/// What the interpreter and its built-in modules import and call by themselves.
const CALLED_BY_THE_INTERPRETER: &str = "\
    encodings.search_function importlib._bootstrap._find_and_load importlib._bootstrap._handle_fromlist \
    importlib._bootstrap._lock_unlock_module importlib._bootstrap_external._install zipimport.zipimporter \
    copyreg._reduce_ex copyreg.__newobj__ copyreg.__newobj_ex__ copyreg._slotnames re._compile_template \
    _strptime._strptime_datetime _strptime._strptime_time threading._shutdown warnings._showwarnmsg \
    warnings._warn_unawaited_coroutine typing._generic_class_getitem typing._generic_init_subclass \
    typing._make_union typing._typevar_subst typing._type_check typing._paramspec_subst typing._paramspec_prepare_subst \
    typing._typevartuple_prepare_subst";

/// They hold much, and no templates.
const DATA_FOLDERS: &[&str] = &["__pycache__/", "locale/", "locales/", "node_modules/", "static/"];

#[derive(Default)]
pub(super) struct Files {
    /// The entry points in the installed metadata that no code has asked for yet: by group, each with its file.
    groups: Option<BTreeMap<String, Vec<(Text, Text)>>>,
    damaged: FxHashSet<ModuleId>,
    /// The project's JSON files that no code has named yet.
    data: Vec<usize>,
    /// Strings that are yet to be heard.
    pub due: VecDeque<(Text, Cause)>,
}

impl Closure<'_> {
    pub(super) fn read_surroundings(&mut self) {
        let standard = Cause::outside(How::Library("the standard library".into()));
        STANDARD_METHODS.split_whitespace().for_each(|name| self.name_attribute(name, &standard));
        if self.shelf.is_complete {
            self.hear(CALLED_BY_THE_INTERPRETER, &standard);
        }
        for (index, file) in self.shelf.project.other_files.files.iter().enumerate() {
            if is_template(&file.path) {
                self.read_template(&file.path, &file.text, &Cause::outside(How::InFile(file.path.as_str().into())));
            }
            match file.path.to_lowercase().ends_with(".json") {
                true => self.files.data.push(index),
                false => self.read_settings(file),
            }
        }
    }

    fn read_settings(&mut self, file: &SourceFile) {
        let cause = Cause::outside(How::InFile(file.path.as_str().into()));
        let names = dotted_names(if is_settings(&file.path) { &file.text } else { "" });
        self.files.due.extend(names.into_iter().map(|name| (name.into(), cause.clone())));
    }

    /// Most JSON is data or a tool's report. It counts once code spells its name, or the application a name that fits.
    pub(super) fn open_data_files(&mut self, text: &str, is_own: bool) {
        let name = text.rsplit(['/', '\\']).next().unwrap_or(text);
        if name.ends_with(".json") && (is_own || !name.contains(HOLE)) {
            let pattern = if is_own && name == ".json" { "*.json" } else { name }.replace('*', &HOLE.to_string());
            let files = &self.shelf.project.other_files.files;
            let is_named =
                |path: &str| path.rsplit('/').next().is_some_and(|own| own == name || (is_own && fits(&pattern, own)));
            let named = Vec::from_iter(self.files.data.extract_if(.., |index| is_named(&files[*index].path)));
            named.into_iter().for_each(|index| self.read_settings(&files[index]));
        }
    }

    fn read_template(&mut self, path: &str, text: &str, cause: &Cause) {
        template_words(path, text).into_iter().for_each(|word| self.name_attribute(word, cause));
    }

    /// Any word in it may be code.
    pub(super) fn read_damaged(&mut self, module: ModuleId, cause: &Cause) {
        if self.files.damaged.insert(module) {
            let source = self.shelf.modules[module].source.clone();
            let cause = cause.but(How::Unread(source.path.as_str().into()));
            self.earlier.is_needed = true;
            self.hear(&source.text, &cause);
            tokens(&source.text).filter(|it| it.starts_with('.')).for_each(|relative| self.hear(relative, &cause));
            self.import_anything(module, &cause);
        }
    }

    pub(super) fn read_files_of(&mut self, module: ModuleId, cause: &Cause) {
        let (found, is_standard) = (&self.shelf.modules[module], self.shelf.is_standard(module));
        let (folder, path) = (found.folder, found.source.path.trim_start_matches(LIBRARY_PREFIX).to_owned());
        match (found.kind, path.strip_suffix("__init__.py")) {
            _ if is_standard => {}
            (Kind::Compiled, _) => {
                let cause = cause.but(How::Library(self.shelf.name(module).into()));
                // The page keeps only the name of such a file.
                let bytes = self.shelf.read(folder, &path);
                let within = if bytes.is_empty() { Within::Library(module) } else { Within::Application };
                self.hand_everything_over(within, &cause);
                self.read_compiled(&bytes, &cause);
            }
            (Kind::Library, Some(directory)) => self.read_templates_in(folder, directory, cause),
            _ => {}
        }
    }

    /// Compiled code keeps the names that it looks up as strings.
    fn read_compiled(&mut self, bytes: &[u8], cause: &Cause) {
        let strings = bytes.split(|&byte| !byte.is_ascii_alphanumeric() && !b"_.".contains(&byte));
        for name in strings.filter_map(|string| str::from_utf8(string).ok()).filter(|name| name.len() > 2) {
            match name.trim_matches('.').contains('.') {
                true => self.hear(name.trim_matches('.'), cause),
                false => self.name_word(name, cause),
            }
        }
    }

    fn read_templates_in(&mut self, folder: usize, package: &str, cause: &Cause) {
        let mut directories = vec![package.to_owned()];
        while let Some(directory) = directories.pop() {
            let listing = self.shelf.listing(&directory);
            if directory != package && listing.contains_key("__init__.py") && !directory.contains("/templates/") {
                continue;
            }
            for (name, _) in listing.iter().filter(|(_, folders)| folders.contains(&folder)) {
                let path = format!("{directory}{name}");
                if name.ends_with('/') && !DATA_FOLDERS.contains(&name.as_str()) {
                    directories.push(path);
                } else if is_template(&path) {
                    let cause = cause.but(How::InFile(format!("{LIBRARY_PREFIX}{path}").into()));
                    self.read_template(&path, &String::from_utf8_lossy(&self.shelf.read(folder, &path)), &cause);
                }
            }
        }
    }

    /// Code that spells the name of a group of entry points may load them all.
    pub(super) fn open_group(&mut self, name: &str, cause: &Cause) {
        let mut groups = self.files.groups.take().unwrap_or_else(|| self.read_groups());
        if name.contains(char::is_alphabetic) && (!name.contains(HOLE) || name.contains('.')) {
            for (file, value) in groups.extract_if(.., |group, _| fits(name, group)).flat_map(|(_, entries)| entries) {
                let cause = cause.but(How::InFile(file));
                let modules = if self.narrowing.is_none() { self.shelf.find(None, &value) } else { Vec::new() };
                modules.into_iter().for_each(|it| self.pick_from_module(it, &HOLE.to_string(), &cause));
                self.files.due.push_back((value, cause));
            }
        }
        self.files.groups = Some(groups);
    }

    fn read_groups(&mut self) -> BTreeMap<String, Vec<(Text, Text)>> {
        let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (name, folders) in self.shelf.listing("").iter().filter(|(name, _)| name.ends_with("-info/")) {
            let (path, mut group) = (format!("{name}entry_points.txt"), "");
            let bytes = self.shelf.read(folders[0], &path);
            for line in str::from_utf8(&bytes).unwrap_or_default().lines().map(str::trim) {
                group = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')).unwrap_or(group);
                if let Some((_, value)) = line.split_once('=') {
                    let value = value.split('[').next().unwrap_or(value).replace(' ', "");
                    let file = format!("{LIBRARY_PREFIX}{path}");
                    groups.entry(group.to_owned()).or_default().push((file.into(), value.into()));
                }
            }
        }
        groups
    }
}
