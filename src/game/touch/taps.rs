//! Makes every touch last for a frame.
//!
//! Bevy clicks only what a pointer was over in the frame before, so it would lose a quick tap.

use bevy::{
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::touch::TouchPhase,
    prelude::*,
    time::TimeSystems,
    window::WindowEvent,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, hold_back.after(MessageUpdateSystems).before(TimeSystems));
}

/// Keeps what follows a touch's start for the next frame, in both of the queues that carry it.
fn hold_back(
    (mut events, mut touches): (ResMut<Messages<WindowEvent>>, ResMut<Messages<TouchInput>>),
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut waiting: Local<Vec<WindowEvent>>,
) {
    waiting.extend(cursor.read(&events).cloned());
    if !waiting.iter().any(|event| matches!(event, WindowEvent::TouchInput(_))) {
        return waiting.clear();
    }
    events.clear();
    touches.clear();
    let mut started = Vec::new();
    for event in std::mem::take(&mut *waiting) {
        match event {
            WindowEvent::TouchInput(touch) if started.contains(&touch.id) => {
                waiting.push(event);
                continue;
            }
            WindowEvent::TouchInput(touch) => {
                started.extend((touch.phase == TouchPhase::Started).then_some(touch.id));
                touches.write(touch);
            }
            _ => {}
        }
        events.write(event);
    }
    cursor.clear(&events);
}
