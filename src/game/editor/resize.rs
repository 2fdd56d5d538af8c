//! The page that resizes the map.

use bevy::prelude::*;

use super::{shortcut, unless_reserved};
use crate::{
    game::{
        input::InputApp,
        paint, session,
        ui::{
            self, Menu, Page, Widget, button, button_with, card, centred, column, field, gap,
            labelled, palette, row, text,
        },
        view::Cursor,
    },
    map::{Align, Anchor, Map, Resized},
    nav::MAX_SIDE,
    sim::Level,
};

const PAGE: &str = "resize";
const ROWS: [(Align, &str); 3] =
    [(Align::Start, "top"), (Align::Middle, "middle"), (Align::End, "bottom")];
const COLUMNS: [(Align, &str); 3] =
    [(Align::Start, "left"), (Align::Middle, "centre"), (Align::End, "right")];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Request>()
        .add_action(shortcut("resize", "Resize", &unless_reserved("Ctrl+r", "Ctrl+d")), open);
}

/// What has been entered on the page.
#[derive(Resource, Default, Clone, PartialEq)]
struct Request {
    /// The width and the height.
    sides: [String; 2],
    anchor: Anchor,
}

impl Request {
    fn applied_to(&self, map: &Map) -> Result<Resized, String> {
        let [Ok(width), Ok(height)] = self.sides.each_ref().map(|side| side.trim().parse()) else {
            return Err(format!("Each side is a whole number from 1 to {MAX_SIDE}."));
        };
        map.resize(width, height, self.anchor).map_err(|error| error.to_string())
    }
}

fn open(level: Res<Level>, mut request: ResMut<Request>, mut menu: ResMut<Menu>) {
    request.sides = [level.map().width(), level.map().height()].map(|side| side.to_string());
    menu.open(Page::new(PAGE, page));
}

fn page(
    (request, level): (Res<Request>, Res<Level>),
    mut preview: Local<Option<(Request, Result<Option<String>, String>)>>,
) -> Widget {
    preview.take_if(|(asked, _)| *asked != *request);
    let (_, loss) = preview.get_or_insert_with(|| {
        (request.clone(), request.applied_to(level.map()).map(|resized| resized.loss()))
    });
    let side = |name: &'static str, axis: usize| {
        let typing = move |In(typed), mut request: ResMut<Request>| request.sides[axis] = typed;
        let nudge = |sign: &str, by: i32| {
            let change = move |mut request: ResMut<Request>| {
                let now: u32 = request.sides[axis].trim().parse().unwrap_or(0);
                request.sides[axis] = now.saturating_add_signed(by).clamp(1, MAX_SIDE).to_string();
            };
            button_with(format!("{name} {sign}"), [text(sign, palette::CREAM)], change)
                .background(palette::SHADE)
        };
        let field = field(name, &request.sides[axis], typing).width(80.0);
        (field, [nudge("-", -1), nudge("+", 1)])
    };
    let ((width, width_buttons), (height, height_buttons)) = (side("Width", 0), side("Height", 1));
    let anchor = |(y, down): (Align, &str), (x, across): (Align, &str)| {
        let set = move |mut request: ResMut<Request>| request.anchor = Anchor { x, y };
        button_with(format!("{down} {across}"), [], set)
            .size(26.0, 26.0)
            .background(palette::SHADE)
            .selected(request.anchor == Anchor { x, y })
    };
    let anchors = ROWS.map(|y| row(COLUMNS.map(|x| anchor(y, x))).spacing(2.0));
    let (verdict, colour, verb) = match loss {
        Ok(None) => ("Nothing is lost.".into(), palette::TEAL, "Resize"),
        Ok(Some(loss)) => (format!("This removes {loss}."), palette::YELLOW, "Crop"),
        Err(error) => (error.clone(), palette::CORAL, "Resize"),
    };
    let lines = [
        labelled("Width", row([width].into_iter().chain(width_buttons))),
        labelled("Height", row([height.on_submit(apply)].into_iter().chain(height_buttons))),
        labelled("Keep in place", column(anchors).spacing(2.0)),
        gap(6.0),
        centred([text(verdict, colour)]).style(|node| node.min_height = px(50)),
        button(verb, apply),
        button("Cancel", ui::back),
    ];
    card("Size", palette::CREAM, lines).width(420.0)
}

fn apply(world: &mut World) -> Result {
    let request = world.resource::<Request>().clone();
    let Resized { map, shift, .. } = request.applied_to(session::settle(world))?;
    let corner = UVec2::new(map.width(), map.height()).as_vec2();
    paint::replace(world, map);
    session::restart(world);
    let mut cursor = world.resource_mut::<Cursor>();
    let moved = cursor.point + IVec2::new(shift.x, shift.y).as_vec2();
    cursor.point = moved.clamp(Vec2::splat(0.5), corner - 0.5);
    Ok(())
}
