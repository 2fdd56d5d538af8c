//! How large the interface is drawn.

use bevy::prelude::*;

use super::{Inset, Widget};
use crate::game::input::Device;

/// The window for which it is laid out.
const USUAL: Vec2 = Vec2::new(1280.0, 720.0);
/// The least room that it fits in; and the least on a phone, where pages scroll instead.
const SMALLEST: Vec2 = Vec2::new(780.0, 600.0);
const SMALLEST_BY_TOUCH: Vec2 = Vec2::new(780.0, 420.0);
/// The height of a control that a finger can hit, in the window's logical pixels.
const FINGER: f32 = 40.0;

/// Windows gives a minimised window no size. Nothing should be fitted to that.
pub fn is_minimised(window: Single<&Window>) -> bool {
    window.physical_size().min_element() == 0
}

pub(super) fn fit_window(
    window: Single<&Window>,
    (device, insets): (Res<Device>, Query<&Inset>),
    mut scale: ResMut<UiScale>,
) {
    let has_sidebar = insets.iter().any(|inset| inset.left + inset.right > 0.0);
    let least = if *device == Device::Touch && !has_sidebar { SMALLEST_BY_TOUCH } else { SMALLEST };
    let wanted = real_scale(window.physical_size().as_vec2(), window.scale_factor(), least);
    if scale.0 != wanted / window.scale_factor() {
        scale.0 = wanted / window.scale_factor();
    }
}

/// Real pixels to one of the interface's. Whole halves keep the pixels of the font and icons whole.
fn real_scale(window: Vec2, system: f32, least: Vec2) -> f32 {
    let halves = |scale: f32| (scale * 2.0).floor() / 2.0;
    let wanted = halves((window / USUAL).min_element()).max(halves(system + 0.25)).max(1.0);
    let fitting = (window / least).min_element();
    wanted.min(if fitting < 1.0 { fitting.max(0.1) } else { halves(fitting) })
}

/// Makes every control tall enough for a finger.
pub(super) fn fit_fingers(widgets: &mut [Widget], scale: f32) {
    for widget in widgets {
        if widget.kind.is_control() && widget.node.min_height == Val::Auto {
            widget.node.min_height = px(FINGER / scale);
        }
        fit_fingers(&mut widget.children, scale);
    }
}
