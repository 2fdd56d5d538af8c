//! The A* loop. Every search in the crate is this loop over some [`SearchSpace`].

mod bucket_queue;

pub use self::bucket_queue::{BUCKET, BucketQueue, bucket_of};
use super::metric::Units;

/// How far a search for one route has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It needs more steps.
    Searching,
    /// It has a route.
    Found,
    /// The goal cannot be reached.
    NoRoute,
}

/// The nodes that wait to be expanded.
pub trait OpenList {
    /// A place, and what was known of it when it was queued.
    type Node: Copy;

    /// No entry has a lower priority than this. `Units::MAX` if there is none.
    fn floor(&self) -> Units;

    /// Takes the next entry, with its priority.
    fn pop(&mut self) -> Option<(Self::Node, Units)>;

    fn count_expansion(&mut self);
}

/// What is being searched: tiles, jump points, or blocks of tiles.
pub trait SearchSpace<O: OpenList> {
    /// The priority of the best way to the goal so far. `Units::MAX` if there is none, or no goal.
    fn best(&self) -> Units;

    /// Whether nothing better has been found for `node` since it was queued.
    fn is_current(&self, node: O::Node) -> bool;

    /// Relaxes the places that `node` leads to, and queues those that gain.
    fn expand(&mut self, node: O::Node, open: &mut O);
}

/// Expands nodes until nothing that waits could better the goal (`true`), or until `steps` is
/// spent (`false`). All its state is in `space` and `open`, so calling it again carries on.
#[inline(always)]
pub fn advance<O: OpenList>(
    space: &mut impl SearchSpace<O>,
    open: &mut O,
    steps: &mut u32,
) -> bool {
    loop {
        let best = space.best();
        if open.floor() >= best {
            return true;
        }
        let Some(left) = steps.checked_sub(1) else { return false };
        *steps = left;
        if let Some((node, priority)) = open.pop()
            && priority < best
            && space.is_current(node)
        {
            open.count_expansion();
            space.expand(node, open);
        }
    }
}
