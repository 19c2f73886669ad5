//! Joins the shards of one experiment into the directory that a single run would have written.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use sleuthsim_games::InputError;

use crate::Error;
use crate::error::refuse;
use crate::experiment::{Experiment, Shard};
use crate::store::{Folder, GAMES, GamesFile, Manifest, Results};

/// How many missing shards an error lists.
const MOST_LISTED: usize = 20;

/// Merges the shards in `folders`, in any order, into `out`.
pub fn merge(folders: &[PathBuf], out: &Path, force: bool) -> Result<Results, Error> {
    let mut shards =
        folders.iter().map(|folder| Results::load(folder)).collect::<Result<Vec<_>, _>>()?;
    shards.sort_by_key(|shard| shard.manifest.shard.index);
    check(&shards, out)?;
    let first = &shards[0].manifest;
    let mut timing = first.timing.clone();
    timing.seconds = shards.iter().map(|shard| shard.manifest.timing.seconds).sum();
    let mut merged =
        Results::new(out, Manifest::new(first.experiment.clone(), Shard::WHOLE, timing));

    let folder = Folder::lock(out)?;
    folder.clear(&merged.manifest.files, force)?;
    merged.begin(&folder)?;
    let mut games = GamesFile::open(&folder, &merged)?;
    for shard in &shards {
        merged.tally.merge(&shard.tally);
        games.as_mut().map_or(Ok(()), |games| append_rows(&shard.folder.join(GAMES), games))?;
    }
    merged.publish(&folder, games, true)?;
    Ok(merged)
}

/// `shards` are in the order of their numbers.
fn check(shards: &[Results], out: &Path) -> Result<(), InputError> {
    let Some(first) = shards.first() else {
        refuse!("name the directories of the shards to merge")
    };
    let count = first.manifest.shard.count;
    for shard in shards {
        check_one(shard, first, out)?;
    }
    if let Some([one, other]) =
        shards.windows(2).find(|pair| pair[0].manifest.shard == pair[1].manifest.shard)
    {
        let (shard, one, other) =
            (one.manifest.shard, one.folder.display(), other.folder.display());
        refuse!("shard {shard} is repeated, in {one} and {other}; name each shard once");
    }
    let is_missing = |index: &u32| {
        shards.binary_search_by_key(index, |shard| shard.manifest.shard.index).is_err()
    };
    let missing: Vec<_> = (1..=count)
        .filter(is_missing)
        .take(MOST_LISTED)
        .map(|index| format!("{index}/{count}"))
        .collect();
    match count as usize - shards.len() {
        0 => Ok(()),
        1 => refuse!("shard {} is missing", missing[0]),
        lack => refuse!(
            "{lack} shards are missing: {}{}",
            missing.join(", "),
            if lack > MOST_LISTED { ", …" } else { "" }
        ),
    }
}

fn check_one(shard: &Results, first: &Results, out: &Path) -> Result<(), InputError> {
    let (manifest, name, first_name) =
        (&shard.manifest, shard.folder.display(), first.folder.display());
    manifest.check_results_version(&shard.folder)?;
    if let Some(difference) =
        Experiment::difference(&first.manifest.experiment, &manifest.experiment)
    {
        refuse!("{name} (here) is from another experiment than {first_name} (there): {difference}");
    }
    if manifest.shard.count != first.manifest.shard.count {
        refuse!(
            "{name} is shard {} and {first_name} is shard {}, so they are of different splits",
            manifest.shard,
            first.manifest.shard
        );
    }
    if !shard.is_complete() {
        refuse!("shard {} in {name} is not complete; finish it with --resume", manifest.shard);
    }
    let games = shard.folder.join(GAMES);
    let has_its_length = games.metadata().is_ok_and(|file| file.len() == shard.games.bytes);
    if manifest.experiment.per_game && !(has_its_length && shard.games.begins(&games)) {
        refuse!("{} is missing, or has changed since it was written", games.display());
    }
    if out
        .canonicalize()
        .is_ok_and(|out| shard.folder.canonicalize().is_ok_and(|shard| shard == out))
    {
        refuse!("{name} is one of the shards; merge into another directory");
    }
    Ok(())
}

fn append_rows(path: &Path, games: &mut GamesFile) -> Result<(), Error> {
    let unreadable = |error| Error::Failed(format!("cannot read {}: {error}", path.display()));
    let mut reader = BufReader::with_capacity(1 << 20, File::open(path).map_err(unreadable)?);
    reader.skip_until(b'\n').map_err(unreadable)?;
    loop {
        let rows = reader.fill_buf().map_err(unreadable)?;
        let length = rows.len();
        if length == 0 {
            return Ok(());
        }
        games.append(rows)?;
        reader.consume(length);
    }
}
