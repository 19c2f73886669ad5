//! The commands that play an experiment: `run`, `compare`, `tournament`, `sweep` and `check-bot`.

use std::path::Path;

use super::args::Play;
use super::restore;
use super::terminal::{Watcher, print, tell};
use crate::error::refuse;
use crate::experiment::{Draft, Shard};
use crate::store::{MANIFEST, Manifest};
use crate::study::Study;
use crate::{Catalog, Error, job, outside};

fn names_file(catalog: &Catalog, target: &str) -> bool {
    catalog.game(target).is_err()
        && (target.contains(['.', '/', '\\'])
            || Path::new(target).is_file()
            || Path::new(target).join(MANIFEST).is_file())
}

/// Tries `bot` at `target`, which is a game or a study file.
pub(super) fn check_bot(
    catalog: &Catalog,
    target: &str,
    bot: &str,
    mut flags: Study,
) -> Result<(), Error> {
    let study = if names_file(catalog, target) {
        Study::load(Path::new(target))?
    } else {
        flags.give("game", vec![target.to_owned()])?;
        Study::default()
    };
    let plan = study.trial(flags, catalog, bot)?.plan()?;
    outside::check_bot(&plan, |passed| print(&format!("ok: it {passed}\n")))?;
    print(&format!("{bot} passes every check.\n"))
}

/// Plays `target`, which is a game, a study file or a manifest, with `flags` over what a file says.
pub(super) fn play(
    catalog: &Catalog,
    command: &str,
    target: &str,
    mut flags: Study,
    play: &Play,
) -> Result<(), Error> {
    play.give(&mut flags)?;
    let path = Path::new(target);
    let is_file = names_file(catalog, target);
    let is_manifest = is_file
        && (path.is_dir() || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    // `run` plays whatever a file describes; the other commands say what they are.
    if !is_manifest && (!is_file || command != "run") {
        flags.give("command", vec![command.to_owned()])?;
    }
    let mut shard = play.shard;
    let (draft, study): (Draft, Study) = if is_manifest {
        if command != "run" {
            refuse!("a manifest is played again with `run`, whichever command wrote it");
        }
        let mut manifest = Manifest::load(path)?;
        flags.amend(&mut manifest.experiment)?;
        shard = shard.or(Some(manifest.shard).filter(|&stored| stored != Shard::WHOLE));
        (restore(catalog, &manifest, path, &play.exec)?, flags)
    } else if is_file {
        let mut study = Study::load(path)?;
        study.override_with(flags);
        (study.draft(catalog)?, study)
    } else {
        flags.give("game", vec![target.to_owned()])?;
        (flags.draft(catalog)?, flags)
    };
    let options = job::Options {
        out: study.out()?,
        threads: study.threads()?,
        shard,
        resume: play.resume,
        force: play.force,
    };
    let plan = draft.plan()?;
    plan.warnings.iter().for_each(|warning| tell("warning", warning));
    let results = job::run(plan, &options, &mut Watcher::new())?;
    print(&results.summary())?;
    if results.is_complete() {
        return Ok(());
    }
    Err(Error::Interrupted(
        "the results are partial; add --resume to the same command to go on".to_owned(),
    ))
}
