//! Buffers that a thread keeps from one use to the next.
//!
//! Fresh ones would cost more in page faults than a small board does in work.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// No thread uses more at once. Without a limit, one that drops what others took would hoard them.
const MOST_OF_A_TYPE: usize = 3;

thread_local! {
    /// They go with the run's threads.
    static SPARES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// A value that may hold what its last user left, and that goes back to the thread when dropped.
pub struct Spare<T: Any>(Option<Box<T>>);

impl<T: Any + Default> Spare<T> {
    pub fn take() -> Spare<T> {
        let used = SPARES.with_borrow_mut(|spares| {
            let last = spares.iter().rposition(|spare| spare.is::<T>())?;
            spares.remove(last).downcast().ok()
        });
        Spare(Some(used.unwrap_or_default()))
    }
}

impl<T: Any> Drop for Spare<T> {
    fn drop(&mut self) {
        SPARES.with_borrow_mut(|spares| {
            if spares.iter().filter(|spare| spare.is::<T>()).count() < MOST_OF_A_TYPE {
                spares.extend(self.0.take().map(|spare| spare as Box<dyn Any>));
            }
        });
    }
}

impl<T: Any> Deref for Spare<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only a drop takes it")
    }
}

impl<T: Any> DerefMut for Spare<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("only a drop takes it")
    }
}
