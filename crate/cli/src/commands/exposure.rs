//! `callscope reach --fixed-in` and `--advisories`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use callscope_core::export::to_json;
use callscope_core::wire::{AdvisoryAnswers, Conclusion, Exposure, FORMAT_VERSION, Upgrade};
use callscope_core::{Asking, Concern, Project, Release, conclude, report};

use super::subject::{Subject, saved_in};
use super::{AnswerIsInDoubt, AnswerIsNo};
use crate::advisories::{self, Match, archives, read_release};
use crate::arguments::{Environment, Input, Reach, ReachFormat};
use crate::libraries::{self, AUTO};
use crate::output::Destination;
use crate::sources::{relative, root_of};
use crate::terminal;

const MANIFESTS: [&str; 4] = ["requirements.txt", "pyproject.toml", "setup.py", "Pipfile"];

pub fn exposure(mut arguments: Reach) -> Result<()> {
    let destination = Destination::new(arguments.output.file.take())?;
    let environment = &mut arguments.method.scope.environment;
    if environment.libraries.is_empty() {
        environment.libraries.push(AUTO.into());
    }
    // They are compared before the analysis, so that a wrong path shows at once.
    let open =
        |environment: &Environment| libraries::open(environment, Default::default())?.context("there are no libraries");
    let mut installed = Project::default();
    installed.set_libraries(Some(open(environment)?));
    let folders = open(environment)?;
    if saved_in(&arguments.input)?.is_some() {
        environment.libraries.clear();
    }
    let ask = |concerns: &[Concern]| {
        let mut subject = Subject::open(&arguments.input, &arguments.method)?;
        let conclusions = conclude(concerns, |to| subject.reach(to, &arguments.from, Asking::ForUse))?;
        anyhow::Ok((subject.run().clone(), conclusions))
    };

    if arguments.advisories.is_empty() {
        let concern = installed.changed_by(&release(&arguments)?, None)?;
        let (run, mut conclusions) = ask(std::slice::from_ref(&concern))?;
        let upgrade =
            Upgrade { version: FORMAT_VERSION, run, packages: concern.modules, conclusion: conclusions.remove(0) };
        destination.write(&match arguments.format {
            ReachFormat::Text => report::upgrade_text(&upgrade, arguments.verbose),
            _ => to_json(&upgrade, 2),
        })?;
        return status(&[&upgrade.conclusion], arguments.strict);
    }
    let read = arguments.advisories.iter().map(|path| advisories::read(path)).collect::<Result<Vec<_>>>()?.concat();
    let (matches, unmatched) = advisories::matches(read, &*folders, &installed, &arguments.fixed_in)?;
    let (run, conclusions) = ask(&Vec::from_iter(matches.iter().map(|it| it.concern.clone())))?;
    let mut advisories =
        Vec::from_iter(matches.into_iter().zip(conclusions).map(|(it, conclusion)| Match::answer(it, conclusion)));
    advisories.sort_by_key(|it| {
        (std::cmp::Reverse(it.conclusion.level), it.conclusion.certain, it.package.clone(), it.id.clone())
    });
    let all = AdvisoryAnswers { version: FORMAT_VERSION, run, advisories, unmatched };
    if let wanted @ [_, ..] = &all.wanted_releases()[..] {
        let wanted = wanted.join(", ");
        terminal::note(&format!(
            "to learn whether the flawed code is called, give --fixed-in a folder with the wheels of {wanted}"
        ));
    }
    destination.write(&match arguments.format {
        ReachFormat::Text => report::advisories_text(&all, arguments.verbose),
        ReachFormat::Json => to_json(&all, 2),
        ReachFormat::Sarif => sarif(&all, &arguments.input),
    })?;
    status(&Vec::from_iter(all.advisories.iter().map(|it| &it.conclusion)), arguments.strict)
}

/// Several are one upgrade. A folder is a release, unless it has wheels and no code.
fn release(arguments: &Reach) -> Result<Release> {
    let mut whole = Release::new();
    for path in &arguments.fixed_in {
        let mut files = read_release(path)?;
        for archive in
            archives(std::slice::from_ref(path))?.into_iter().take(if files.is_empty() { usize::MAX } else { 0 })
        {
            let more = read_release(&archive)?;
            let twice = more.keys().find(|file| file.ends_with(".py") && files.contains_key(*file));
            ensure!(twice.is_none(), "{} has several releases of one package; name one of them", path.display());
            files.extend(more);
        }
        ensure!(files.keys().any(|file| file.ends_with(".py")), "{} has no Python file and no wheel", path.display());
        whole.extend(files);
    }
    Ok(whole)
}

fn status(conclusions: &[&Conclusion], is_strict: bool) -> Result<()> {
    match conclusions.iter().any(|it| it.level == Exposure::Called) {
        true => Ok(()),
        false if is_strict && conclusions.iter().any(|it| !it.certain) => Err(AnswerIsInDoubt.into()),
        false => Err(AnswerIsNo.into()),
    }
}

/// Code scanning wants paths from the repository's root, which is taken to be the working folder.
fn sarif(all: &AdvisoryAnswers, input: &Input) -> String {
    let (here, first) = (dunce::canonicalize(".").unwrap_or_default(), &input.paths[0]);
    let root = root_of(first, input.package.as_deref()).ok().filter(|root| root.starts_with(&here) && *root != here);
    let prefix = root.map_or(String::new(), |root| relative(&root, &here) + "/");
    let mut manifests = [&*prefix, ""].into_iter().flat_map(|folder| MANIFESTS.map(|name| format!("{folder}{name}")));
    report::sarif(
        all,
        &prefix,
        &manifests.find(|path| Path::new(path).is_file()).unwrap_or_else(|| relative(first, &here)),
    )
}
