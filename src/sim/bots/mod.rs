//! Players that are programs. Each works the [`Controls`](super::Controls) as the keyboard does.

mod autopilot;
mod pilot;
mod plan;
mod tour;

pub use autopilot::Autopilot;
pub(super) use autopilot::roam;
pub use pilot::Pilot;
pub(super) use pilot::follow_plan;
pub use plan::{Order, Plan, PlanError};
