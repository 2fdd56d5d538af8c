//! Arrows that briefly show the enemies' new routes, after the ground changes or a lure drops.

use bevy::{platform::collections::HashSet, prelude::*};

use crate::{
    chase::{Routes, tile_at},
    game::{
        assets::Cell,
        ui::palette,
        view::{Batch, View},
    },
    sim::{Asleep, Enemy, EventKind, GameEvent},
};

/// Seconds for which the arrows show.
const SHOW_TIME: f32 = 1.8;
/// How fast they spread from the enemies, in tiles a second.
const SPREAD: f32 = 60.0;
/// The most enemies whose routes are followed.
const SAMPLES: usize = 24;

pub(super) fn draw(
    (time, view, routes): (Res<Time>, Res<View>, Routes),
    enemies: Query<Entity, (With<Enemy>, Without<Asleep>)>,
    mut events: MessageReader<GameEvent>,
    mut batch: ResMut<Batch>,
    mut left: Local<f32>,
) {
    let area = view.area();
    let changes = |event: &&GameEvent| {
        (event.kind.reroutes() || event.kind == EventKind::Lured) && area.contains(event.at)
    };
    *left = if events.read().filter(changes).count() > 0 {
        SHOW_TIME
    } else {
        *left - time.delta_secs()
    };
    if *left <= 0.0 {
        return;
    }

    let reach = ((SHOW_TIME - *left) * SPREAD) as usize;
    let mut drawn = HashSet::new();
    for enemy in enemies.iter().step_by(enemies.count() / SAMPLES + 1) {
        let route: Vec<_> = routes.ahead(enemy).skip(1).take(reach).collect();
        // Routes that meet go on together, and need drawing once.
        for (step, number) in
            route.windows(2).take_while(|step| drawn.insert(tile_at(step[0]))).zip(0u8..)
        {
            let pulse = 0.75 + 0.25 * (*left * 14.0 + f32::from(number) * 0.9).sin();
            let tint = palette::CORAL.with_alpha(pulse * (*left * 2.0).min(1.0));
            batch.turned(
                Cell::CHEVRON,
                step[0],
                (step[1] - step[0]).normalize_or_zero() * 0.7,
                tint,
            );
        }
    }
}
