//! The stick and the buttons. Sizes are in the window's pixels, since fingers do not shrink with
//! the interface.

use bevy::{input::InputSystems, prelude::*};

use crate::game::{
    GameSystems, Mode,
    assets::Cell,
    input::{Device, OnScreen, capitalised},
    ui::{Inset, Menu, Panel, Picture, Widget, column, nothing, palette, picture, text},
};

/// How far the finger moves for full speed, and how far for none.
const REACH: f32 = 30.0;
const DEAD_ZONE: f32 = 4.0;
/// A button counts as pressed this far outside its edge.
const MARGIN: f32 = 8.0;

const WAYS: [(&str, Vec2); 4] =
    [("up", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("down", Vec2::Y), ("right", Vec2::X)];

/// Each action's picture, its radius, and its centre from the bottom right corner.
const ABILITIES: [(&str, Cell, f32, Vec2); 3] = [
    ("dash", Cell::DASH_ICON, 42.0, Vec2::new(-62.0, -88.0)),
    ("door", Cell::DOOR_ICON, 30.0, Vec2::new(-152.0, -76.0)),
    ("lure", Cell::LURE_ICON, 30.0, Vec2::new(-48.0, -178.0)),
];
const PAUSE_RADIUS: f32 = 22.0;

pub(super) fn plugin(app: &mut App) {
    let each_frame = (lay_out, press).chain().after(InputSystems).before(GameSystems::Keys);
    app.init_resource::<Pad>()
        .add_systems(PreUpdate, each_frame)
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn((Panel::new(draw), GlobalZIndex(5)))
        });
}

#[derive(Resource, Default)]
struct Pad {
    buttons: Vec<Button>,
    steers: bool,
    stick: Option<Stick>,
}

struct Button {
    action: &'static str,
    cell: Cell,
    radius: f32,
    centre: Vec2,
}

#[derive(Clone, Copy)]
struct Stick {
    finger: u64,
    centre: Vec2,
    /// From the centre to the finger.
    tilt: Vec2,
}

impl Button {
    fn is_under(&self, touch: &bevy::input::touch::Touch) -> bool {
        touch.start_position().distance(self.centre) < self.radius + MARGIN
    }
}

fn lay_out(
    (mode, menu, device): (Res<State<Mode>>, Res<Menu>, Res<Device>),
    (window, scale, insets): (Single<&Window>, Res<UiScale>, Query<&Inset>),
    mut pad: ResMut<Pad>,
) {
    pad.steers = mode.is_for_playing() && !menu.is_open();
    pad.buttons.clear();
    if *device != Device::Touch || menu.is_open() {
        return;
    }
    let bars = insets.iter().map(|inset| Vec2::new(inset.right, inset.top));
    let corner = bars.fold(Vec2::ZERO, Vec2::max) * scale.0 + PAUSE_RADIUS + MARGIN;
    let centre = Vec2::new(window.width() - corner.x, corner.y);
    pad.buttons.push(Button {
        action: "pause",
        cell: Cell::PAUSE_ICON,
        radius: PAUSE_RADIUS,
        centre,
    });
    for (action, cell, radius, offset) in ABILITIES.into_iter().filter(|_| mode.is_for_playing()) {
        pad.buttons.push(Button { action, cell, radius, centre: window.size() + offset });
    }
}

fn press(touches: Res<Touches>, mut pad: ResMut<Pad>, mut on_screen: ResMut<OnScreen>) {
    let Pad { buttons, steers, stick } = &mut *pad;
    on_screen.0.values_mut().for_each(|value| *value = 0.0);
    for button in &*buttons {
        on_screen.0.insert(button.action, touches.iter().any(|t| button.is_under(t)).into());
    }

    let held = stick.and_then(|stick| Some((touches.get_pressed(stick.finger)?, stick.centre)));
    let new = || {
        let free = touches.iter().find(|&t| !buttons.iter().any(|button| button.is_under(t)))?;
        Some((free, free.start_position()))
    };
    *stick = held.or_else(new).filter(|_| *steers).map(|(touch, centre)| {
        // The centre trails the finger, so that turning back never takes long.
        let tilt = (touch.position() - centre).clamp_length_max(REACH);
        Stick { finger: touch.id(), centre: touch.position() - tilt, tilt }
    });
    if let Some(stick) = stick.filter(|stick| stick.tilt.length() > DEAD_ZONE) {
        on_screen.0.extend(WAYS.map(|(way, axis)| (way, stick.tilt.dot(axis).max(0.0) / REACH)));
    }
}

fn draw(pad: Res<Pad>, on_screen: Res<OnScreen>, scale: Res<UiScale>) -> Widget {
    if pad.buttons.is_empty() {
        return nothing();
    }
    let disc = |centre: Vec2, radius: f32, colour: Color, children: Vec<Widget>| {
        let (corner, width) = ((centre - radius) / scale.0, 2.0 * radius / scale.0);
        column(children)
            .pinned(UiRect { left: px(corner.x), top: px(corner.y), ..UiRect::AUTO })
            .size(width, width)
            .background(colour)
            .border(UiRect::all(px(2)), palette::CREAM.with_alpha(0.4))
            .style(|node| {
                node.border_radius = BorderRadius::MAX;
                node.align_items = AlignItems::Center;
                node.justify_content = JustifyContent::Center;
            })
    };
    let faint = palette::INK.with_alpha(0.55);
    let buttons = pad.buttons.iter().map(|button| {
        let is_down = on_screen.0.get(button.action).is_some_and(|&value| value > 0.0);
        let mut face = vec![picture(Picture::Sprite(button.cell), Color::WHITE).size(32.0, 32.0)];
        if button.action != "pause" {
            face.push(text(capitalised(button.action), palette::CREAM));
        }
        disc(button.centre, button.radius, if is_down { palette::SLATE } else { faint }, face)
    });
    let stick = pad.stick.into_iter().flat_map(|Stick { centre, tilt, .. }| {
        let knob = disc(centre + tilt, 18.0, palette::TEAL.with_alpha(0.6), Vec::new());
        [disc(centre, REACH + 18.0, faint, Vec::new()), knob]
    });
    column(buttons.chain(stick)).pinned(UiRect::ZERO)
}
