//! Sharing the horde among the cores, in batches of a table's rows.
//!
//! The hot systems read each table as slices, through `Query::contiguous_iter_mut`. A loop over
//! slices touches only the columns that a row needs, where `par_iter_mut` steps through them all.
//! Bevy has no slices to give once a game registers a sparse disabling component, so each of those
//! systems can also go through its query item by item.

use std::{
    ops::Range,
    sync::{Mutex, PoisonError},
};

use bevy::{
    ecs::change_detection::{ContiguousComponentTicksMut, ContiguousMut, MaybeLocation, Tick},
    prelude::*,
    tasks::ComputeTaskPool,
};

/// The rows in a batch.
pub(super) const BATCH: usize = 512;
/// So many batches are done before another thread could wake.
const FEW: usize = 4;

/// Calls `each` with every one of `batches`, and its rows in a table of so many `rows`.
#[inline]
pub(super) fn for_each<T>(
    rows: usize,
    batches: impl Iterator<Item = T> + Send,
    each: impl Fn(Range<usize>, T) + Sync,
) {
    let ranges = (0..rows).step_by(BATCH).map(|first| first..rows.min(first + BATCH));
    let queue = Mutex::new(ranges.zip(batches));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || std::iter::from_fn(next).for_each(|(rows, batch)| each(rows, batch));
    match ComputeTaskPool::try_get().filter(|_| rows > FEW * BATCH) {
        // This thread works too, and takes the place of one of the pool's.
        Some(pool) => drop(pool.scope(|scope| {
            (1..pool.thread_num()).for_each(|_| scope.spawn(async { work() }));
            work();
        })),
        None => work(),
    }
}

/// Some rows of one batch.
pub(super) struct Picked {
    rows: [u16; BATCH],
    count: usize,
}

impl Picked {
    /// Those of `rows` that are `wanted`.
    #[inline(always)]
    pub fn of(rows: impl Iterator<Item = usize>, mut wanted: impl FnMut(usize) -> bool) -> Self {
        let mut picked = Self { rows: [0; BATCH], count: 0 };
        // No branch depends on the answer, so none is mispredicted.
        for row in rows {
            picked.rows[picked.count % BATCH] = row as u16;
            picked.count += usize::from(wanted(row));
        }
        picked
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.count].iter().map(|&row| row.into())
    }
}

/// A table's column, of which only some rows will be changed.
pub(super) struct Column<'w, T>(&'w mut [T], ContiguousComponentTicksMut<'w>);

impl<'w, T: Component> Column<'w, T> {
    pub fn new(column: ContiguousMut<'w, T>) -> Self {
        const { assert!(!T::HAS_SUMMARY_TICK, "a batch marks its rows, and not the whole column") };
        let (values, ticks) = ContiguousMut::bypass_change_detection_split(column);
        Self(values, ticks)
    }

    pub fn batches(&mut self) -> impl Iterator<Item = Batch<'_, T>> {
        let (now, caller) = (self.1.this_run(), MaybeLocation::caller());
        let chunks = self.0.chunks_mut(BATCH).zip(self.1.changed_mut().chunks_mut(BATCH));
        chunks.map(move |(values, changed)| Batch { values, changed, now, added: now, caller })
    }
}

/// One batch of a [`Column`].
pub(super) struct Batch<'a, T> {
    pub values: &'a mut [T],
    changed: &'a mut [Tick],
    now: Tick,
    /// These two stand in for what a [`Mut`] also points to.
    added: Tick,
    caller: MaybeLocation,
}

impl<T> Batch<'_, T> {
    /// The value in a row of this batch. Writing to it marks it as changed.
    #[inline(always)]
    pub fn row(&mut self, row: usize) -> Mut<'_, T> {
        let (value, changed) = (&mut self.values[row], &mut self.changed[row]);
        Mut::new(value, &mut self.added, changed, None, self.now, self.now, self.caller.as_mut())
    }
}
