//! Costly tables, kept once however many rule sets and bots need them.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

/// The memory that all [`Shared`] values of this process hold.
pub fn bytes_in_use() -> usize {
    BYTES_IN_USE.load(Ordering::Relaxed)
}

/// All that some tables are built from.
///
/// [`Recipe::build`] is given nothing else, so equal recipes give equal tables, and no list of the
/// settings that matter has to be kept in step with the code.
pub trait Recipe: Eq + Hash + Send + Sync + 'static {
    /// The tables.
    type Made: Send + Sync + 'static;

    /// Builds them. It may ask another [`Pantry`] for their parts.
    fn build(&self) -> Self::Made;

    /// About how much memory they hold, without parts that are [`Shared`] themselves.
    fn bytes(made: &Self::Made) -> usize;
}

/// Remembers what has been made for as long as anyone holds it. Keep one in a `static`.
pub struct Pantry<R: Recipe>(LazyLock<Mutex<Jars<R>>>);

type Jars<R> = HashMap<Arc<R>, Weak<Jar<<R as Recipe>::Made>>>;

impl<R: Recipe> Pantry<R> {
    /// An empty one.
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    /// What `recipe` makes. Threads that ask for equal recipes wait for one build.
    pub fn get(&self, recipe: R) -> Shared<R::Made> {
        let recipe = Arc::new(recipe);
        let mut jars = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let jar = jars.get(&recipe).and_then(Weak::upgrade).unwrap_or_else(|| {
            let jar = Arc::new(Jar(OnceLock::new()));
            jars.retain(|_, jar| jar.strong_count() > 0);
            jars.insert(Arc::clone(&recipe), Arc::downgrade(&jar));
            jar
        });
        drop(jars);
        let (made, _) = jar.0.get_or_init(|| {
            let made = recipe.build();
            let bytes = R::bytes(&made);
            BYTES_IN_USE.fetch_add(bytes, Ordering::Relaxed);
            (Arc::new(made), bytes)
        });
        Shared { made: Arc::clone(made), _jar: jar }
    }
}

impl<R: Recipe> Default for Pantry<R> {
    fn default() -> Self {
        Self::new()
    }
}

/// The tables and their size, once they are built.
#[derive(Debug)]
struct Jar<T>(OnceLock<(Arc<T>, usize)>);

impl<T> Drop for Jar<T> {
    fn drop(&mut self) {
        BYTES_IN_USE.fetch_sub(self.0.get().map_or(0, |made| made.1), Ordering::Relaxed);
    }
}

/// Tables from a [`Pantry`]. Clones share them.
#[derive(Debug)]
pub struct Shared<T> {
    /// Beside the jar, so that reading them takes no test.
    made: Arc<T>,
    _jar: Arc<Jar<T>>,
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { made: Arc::clone(&self.made), _jar: Arc::clone(&self._jar) }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.made
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static BUILDS: AtomicUsize = AtomicUsize::new(0);

    #[derive(PartialEq, Eq, Hash)]
    struct Squares(usize);

    impl Recipe for Squares {
        type Made = Vec<usize>;

        fn build(&self) -> Vec<usize> {
            BUILDS.fetch_add(1, Ordering::Relaxed);
            (0..self.0).map(|root| root * root).collect()
        }

        fn bytes(made: &Vec<usize>) -> usize {
            size_of_val(&made[..])
        }
    }

    #[test]
    fn equal_recipes_are_built_once_for_as_long_as_they_are_held() {
        static SQUARES: Pantry<Squares> = Pantry::new();
        let held = [3, 4, 3].map(|count| SQUARES.get(Squares(count)));
        assert_eq!((&*held[2], BUILDS.load(Ordering::Relaxed)), (&vec![0, 1, 4], 2));
        assert!(std::ptr::eq(&*held[0], &*held[2]));
        drop(held);
        SQUARES.get(Squares(3));
        assert_eq!(BUILDS.load(Ordering::Relaxed), 3);
    }
}
