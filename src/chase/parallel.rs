//! Sharing the horde among the cores, when it is large enough to pay.

use bevy::{
    ecs::{
        batching::BatchingStrategy,
        query::{IterQueryData, QueryFilter, QueryItem},
    },
    prelude::*,
};

/// Fewer chasers than this are done before another thread could wake.
pub(super) const FEW: usize = 2048;

/// Calls `each` for every item of `query`.
#[inline]
pub(super) fn for_each<'s, D: IterQueryData, F: QueryFilter>(
    query: &mut Query<'_, 's, D, F>,
    each: impl Fn(QueryItem<'_, 's, D>) + Clone + Send + Sync,
) {
    if query.count() <= FEW {
        query.iter_mut().for_each(each);
    } else {
        let batches = BatchingStrategy::new().min_batch_size(FEW).batches_per_thread(8);
        query.par_iter_mut().batching_strategy(batches).for_each(each);
    }
}
