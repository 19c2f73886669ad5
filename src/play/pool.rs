//! The threads that set bots up and play games.

use std::sync::Arc;

use rayon::prelude::*;

use crate::error::Error;

/// Some threads, or else only the caller's. Clones share them.
#[derive(Clone)]
pub struct Pool(Option<Arc<rayon::ThreadPool>>);

impl Pool {
    /// The caller's own thread. A run can then be stopped only between games.
    pub const CALLER: Self = Self(None);

    /// Starts so many threads, or else one for each core.
    pub fn new(threads: Option<usize>) -> Result<Self, Error> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(cores).max(1);
        match rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build() {
            Ok(pool) => Ok(Self(Some(Arc::new(pool)))),
            Err(error) => Err(Error::Failed(format!("cannot start {threads} threads: {error}"))),
        }
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    pub(crate) fn is_caller(&self) -> bool {
        self.0.is_none()
    }

    /// Tasks start in the order given.
    pub(crate) fn spawn(&self, task: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(pool) => pool.spawn_fifo(task),
            None => task(),
        }
    }

    pub(crate) fn map<A: Sync, B: Send>(
        &self,
        items: &[A],
        work: impl Fn(&A) -> B + Send + Sync,
    ) -> Vec<B> {
        match &self.0 {
            Some(pool) if items.len() > 1 => pool.install(|| items.par_iter().map(work).collect()),
            _ => items.iter().map(work).collect(),
        }
    }
}
