//! Writes a directory's report again.

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::runner::Monitor;
use crate::store::{Folder, Saved, rewrite_report};

/// Gives the page's path.
pub(crate) fn report(path: &Path, monitor: &mut dyn Monitor) -> Result<PathBuf, Error> {
    // A lock would create the directory, and leave a file in one that is not ours.
    let folder = Folder::lock_or(&Saved::load(path)?.folder, "copy the directory")?;
    folder.warning.iter().for_each(|warning| monitor.warn(warning));
    rewrite_report(&folder, path)
}
