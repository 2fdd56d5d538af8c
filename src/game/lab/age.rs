//! How old each enemy's route is. Marks take the enemies' place, since sprites would cover them.

use bevy::prelude::*;

use super::{
    Searches,
    overlays::{Overlay, Overlays, SMALLEST_DETAIL},
    searches::top_left,
};
use crate::{
    chase::{Body, ChaseStatus},
    game::{
        GameSystems,
        assets::Cell,
        ui::palette,
        view::{Batch, View},
    },
};

/// With more enemies than this, they are pixels of the overlay.
const MOST_MARKS: usize = 20_000;
/// For each [`Age`].
pub const COLOURS: [Color; 3] = [palette::SKY, palette::ORANGE, Color::WHITE];
const SHAPES: [Cell; 3] = [Cell::DISC, Cell::SOLID, Cell::RING];

#[derive(Clone, Copy)]
pub enum Age {
    Current,
    Older,
    NoRoute,
}

pub fn plugin(app: &mut App) {
    let is_off = |overlays: Res<Overlays>| !overlays.contains(&Overlay::Age);
    app.configure_sets(Update, GameSystems::Horde.run_if(is_off));
}

pub fn of_each<'a>(searches: &'a Searches) -> impl Iterator<Item = (&'a Body, Age)> {
    searches.chasers.iter().map(|(enemy, body, status, _)| {
        let field = searches.routes.field(enemy);
        let entry = field.map(|field| field.entry(&searches.grid, top_left(field, body)));
        let age = match (entry, status) {
            (Some(Some(entry)), _) if entry.settled => Age::Current,
            (Some(Some(_)), _) | (None, ChaseStatus::Stale) => Age::Older,
            (None, ChaseStatus::Chasing | ChaseStatus::Arrived | ChaseStatus::CutOff) => {
                Age::Current
            }
            _ => Age::NoRoute,
        };
        (body, age)
    })
}

pub fn has_marks(searches: &Searches, view: &View) -> bool {
    view.scale >= SMALLEST_DETAIL && searches.chasers.count() <= MOST_MARKS
}

pub fn draw(
    (overlays, view, fixed): (Res<Overlays>, Res<View>, Res<Time<Fixed>>),
    searches: Searches,
    mut batch: ResMut<Batch>,
) {
    if overlays.contains(&Overlay::Age) && has_marks(&searches, &view) {
        for (body, age) in of_each(&searches) {
            let (shape, at) = (SHAPES[age as usize], body.drawn(fixed.overstep_fraction()));
            batch.tinted(shape, at, 0.75, palette::INK);
            batch.tinted(shape, at, 0.6, COLOURS[age as usize]);
        }
    }
}
