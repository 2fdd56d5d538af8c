//! Scrolling a list by dragging it.

use bevy::{prelude::*, ui::Pressed, ui_widgets::ScrollArea};

/// A finger that moves further than this many pixels is not pressing a button.
const SLOP: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scroll);
}

fn scroll(
    drag: On<PointerDrag>,
    mut commands: Commands,
    scale: Res<UiScale>,
    mut areas: Query<(&mut ScrollPosition, &ComputedNode), With<ScrollArea>>,
) {
    let Ok((mut position, node)) = areas.get_mut(drag.entity) else { return };
    let hidden = (node.content_size().y - node.size().y) * node.inverse_scale_factor;
    if drag.pointer.id.is_touch() && hidden > 0.0 {
        position.y = (position.y - drag.delta.y / scale.0).clamp(0.0, hidden);
        if drag.distance.y.abs() > SLOP {
            commands.entity(drag.original_event_target()).try_remove::<Pressed>();
        }
    }
}
