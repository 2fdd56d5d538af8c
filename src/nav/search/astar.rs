//! The A* loop. Every search in the crate is this loop over some [`Space`].

use super::open::Open;
use crate::nav::moves::Units;

/// What is being searched: tiles, the corners of walls, or patches of tiles.
pub trait Space {
    /// A place, and what was known of it when it was queued.
    type Node: Copy;

    /// The priority of the best way to the goal so far. `Units::MAX` if there is none, or no goal.
    fn best(&self) -> Units;

    /// Whether nothing better has been found for `node` since it was queued.
    fn is_current(&self, node: Self::Node) -> bool;

    /// Relaxes the places that `node` leads to, and queues those that gain.
    fn expand(&mut self, node: Self::Node, open: &mut Open<Self::Node>);
}

/// Expands nodes until nothing that waits could better the goal (`true`), or until `steps` is
/// spent (`false`). All its state is in `space` and `open`, so calling it again carries on.
#[inline(always)]
pub fn advance<S: Space>(space: &mut S, open: &mut Open<S::Node>, steps: &mut u32) -> bool {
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
            open.expanded += 1;
            space.expand(node, open);
        }
    }
}
