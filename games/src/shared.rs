//! Costly tables, kept once however many rule sets and bots need them.

use std::fmt::{self, Debug};
use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::InputError;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

/// The memory that all [`Shared`] values of this process hold.
pub fn bytes_in_use() -> usize {
    BYTES_IN_USE.load(Ordering::Relaxed)
}

/// All that some tables are built from.
///
/// [`Recipe::build`] is given nothing else, so equal recipes give equal tables, and no list of the
/// settings that matter has to be kept in step with the code.
pub trait Recipe: PartialEq + Send + Sync + 'static {
    /// The tables.
    type Made: Send + Sync + 'static;

    /// Builds them. It may ask another [`Pantry`] for their parts.
    fn build(&self) -> Self::Made;

    /// About how much memory they hold, without parts that are [`Shared`] themselves.
    fn bytes(made: &Self::Made) -> usize;
}

/// A [`Recipe`] that holds a user's input, and so may be refused.
pub trait TrialRecipe: PartialEq + Send + Sync + 'static {
    /// The tables.
    type Made: Send + Sync + 'static;

    /// Builds them, or says what is wrong with the input.
    fn try_build(&self) -> Result<Self::Made, InputError>;

    /// As [`Recipe::bytes`].
    fn size(made: &Self::Made) -> usize;
}

impl<R: Recipe> TrialRecipe for R {
    type Made = R::Made;

    fn try_build(&self) -> Result<R::Made, InputError> {
        Ok(self.build())
    }

    fn size(made: &R::Made) -> usize {
        R::bytes(made)
    }
}

/// Remembers what has been made for as long as anyone holds it. Keep one in a `static`.
pub struct Pantry<D: TrialRecipe>(Mutex<Vec<Weak<Jar<D>>>>);

impl<D: TrialRecipe> Pantry<D> {
    /// An empty one.
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// What `recipe` makes. Threads that ask for equal recipes wait for one build.
    ///
    /// A refusal is not kept, so that each names the file of its own recipe.
    pub fn try_get(&self, recipe: D) -> Result<Shared<D::Made>, InputError> {
        let recipe = Arc::new(recipe);
        let jar = self.jar_for(&recipe);
        let mut contents = jar.made.lock().unwrap_or_else(PoisonError::into_inner);
        let made = match &*contents {
            Some((made, _)) => Arc::clone(made),
            None => {
                let made = recipe.try_build()?;
                let bytes = D::size(&made);
                BYTES_IN_USE.fetch_add(bytes, Ordering::Relaxed);
                Arc::clone(&contents.insert((Arc::new(made), bytes)).0)
            }
        };
        drop(contents);
        Ok(Shared { made, jar: AssertUnwindSafe(jar) })
    }

    fn jar_for(&self, recipe: &Arc<D>) -> Arc<Jar<D>> {
        let mut jars = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = jars.iter().rev().filter_map(Weak::upgrade).find(|jar| jar.recipe == *recipe);
        found.unwrap_or_else(|| {
            let jar = Arc::new(Jar { recipe: Arc::clone(recipe), made: Mutex::new(None) });
            jars.retain(|jar| jar.strong_count() > 0);
            jars.push(Arc::downgrade(&jar));
            jar
        })
    }
}

impl<R: Recipe> Pantry<R> {
    /// What `recipe` makes. Threads that ask for equal recipes wait for one build.
    pub fn get(&self, recipe: R) -> Shared<R::Made> {
        self.try_get(recipe).expect("a recipe is never refused")
    }
}

impl<D: TrialRecipe> Default for Pantry<D> {
    fn default() -> Self {
        Self::new()
    }
}

/// A recipe, with its tables and their size once they are built.
struct Jar<D: TrialRecipe> {
    recipe: Arc<D>,
    made: Mutex<Option<(Arc<D::Made>, usize)>>,
}

impl<D: TrialRecipe> Drop for Jar<D> {
    fn drop(&mut self) {
        let made = self.made.get_mut().unwrap_or_else(PoisonError::into_inner);
        BYTES_IN_USE.fetch_sub(made.as_ref().map_or(0, |made| made.1), Ordering::Relaxed);
    }
}

/// Tables from a [`Pantry`]. Clones share them.
///
/// Two are equal if their recipes are, so one can be part of another recipe.
pub struct Shared<T> {
    /// Beside the jar, so that reading them takes no lock.
    made: Arc<T>,
    jar: AssertUnwindSafe<Arc<dyn Send + Sync>>,
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { made: Arc::clone(&self.made), jar: AssertUnwindSafe(Arc::clone(&self.jar)) }
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.made, &other.made)
    }
}

impl<T: Debug> Debug for Shared<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.made.fmt(formatter)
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

    #[derive(PartialEq)]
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
        assert!(held[0] == held[2] && held[0] != held[1]);
        drop(held);
        SQUARES.get(Squares(3));
        assert_eq!(BUILDS.load(Ordering::Relaxed), 3);
    }
}
