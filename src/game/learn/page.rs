//! The page of a lesson: its words above the boards, and its controls below them.

use bevy::prelude::*;

use super::{
    LESSONS, Setting, Solved, Study,
    board::{Drawing, Look},
    layout::{HEADER, LINE, Layout, TRANSPORT},
    pointer::Pointer,
    shapes::{layer, rounded},
};
use crate::{
    game::{
        assets::Cell,
        input::{Shortcuts, perform},
        ui::{
            Picture, Widget, button_with, centred, column, gap, icon, palette, picture, row,
            slider, small, spring, text, wrapped,
        },
    },
    nav::Ground,
};

pub(super) fn describe(
    (study, layout, pointer): (Res<Study>, Res<Layout>, Res<Pointer>),
    (solved, shortcuts): (Res<Solved>, Shortcuts),
) -> Widget {
    let page = Page { study: &study, shortcuts: &shortcuts };
    let tall = |widget: Widget, height: f32| widget.style(|node| node.height = px(height));
    let lesson = study.setup().lesson;
    let words = column([
        tall(page.header(&solved), HEADER),
        tall(column([text(lesson.text, palette::CREAM)]), layout.text_height),
        tall(page.exercise(), LINE),
        spring(),
        tall(page.settings(), layout.settings_height),
        tall(column([text(&study.scene().sentence, palette::SKY)]), 2.0 * LINE),
        tall(page.transport(), TRANSPORT),
        tall(page.tools(), LINE + 4.0),
    ]);

    let drawings = (study.scene().boards.iter().zip(&layout.boards))
        .map(|(board, &area)| Drawing { study: &study, board, area, side: layout.tile });
    let boards = drawings.map(|drawing| {
        let list = match &drawing.board.chase {
            Some(chase) => drawing.work(chase),
            None if layout.has_table => drawing.table(),
            None => drawing.strip(),
        };
        let over = pointer.over.filter(|_| pointer.hold.is_none());
        let tooltip = over.and_then(|(_, tile)| drawing.tooltip(tile, layout.page));
        layer([list, drawing.draw(&pointer), layer(tooltip)])
    });
    centred([tall(words.width(layout.page.width()), layout.page.height()), layer(boards)])
        .pinned(UiRect::ZERO)
        .background(palette::INK)
}

struct Page<'a, 'w, 's> {
    study: &'a Study,
    shortcuts: &'a Shortcuts<'w, 's>,
}

impl Page<'_, '_, '_> {
    /// A button for an action, with its key.
    fn button(&self, action: &str, label: Widget) -> Widget {
        let key = small(self.shortcuts.key(action), palette::GOLD);
        plate(button_with(action, [label, key], perform(action)))
    }

    fn header(&self, solved: &Solved) -> Widget {
        let tabs = (1..=LESSONS.len()).map(|number| {
            let name = format!("lesson {number}");
            let star = icon(Cell::STAR, 16.0).pinned(UiRect {
                right: px(-7),
                top: px(-5),
                ..UiRect::AUTO
            });
            let star = solved.lessons.contains(&number).then_some(star);
            let face = [text(number.to_string(), palette::CREAM)].into_iter().chain(star);
            plate(button_with(&name, face, perform(&name))).selected(number == self.study.index + 1)
        });
        let is_last = self.study.index + 1 == LESSONS.len();
        let next = text(if is_last { "To the lab" } else { "Next" }, palette::CREAM);
        row([
            text(
                format!("{}. {}", self.study.index + 1, self.study.setup().lesson.title),
                palette::TEAL,
            ),
            spring(),
            row(tabs).spacing(4.0),
            gap(2.0),
            self.button("next lesson", next).selected(self.study.is_solved()),
            self.button("pause", text("Menu", palette::CREAM)),
        ])
    }

    fn exercise(&self) -> Widget {
        let exercise = &self.study.setup().lesson.exercise;
        match self.study.is_solved() {
            true => row([
                icon(Cell::STAR, 16.0),
                text(format!("Yes! {}", exercise.answer), palette::TEAL),
            ]),
            false => row([text(format!("Try: {}", exercise.question), palette::GOLD)]),
        }
    }

    fn settings(&self) -> Widget {
        let setup = self.study.setup();
        let group = |(number, &(setting, _)): (usize, &(Setting, usize))| {
            let options = setting.options().iter().enumerate().map(|(option, &name)| {
                let choose = move |mut study: ResMut<Study>| study.choose(setting, option);
                plate(button_with(
                    format!("{} {name}", setting.name()),
                    [small(name, palette::CREAM)],
                    choose,
                ))
                .selected(option == setup.choice(setting))
            });
            let key = self.shortcuts.key(&format!("setting {number}"));
            row([
                small(setting.name(), palette::DIM),
                small(format!("[{key}]"), palette::GOLD),
                row(options).spacing(2.0),
                small(
                    setting.meanings().get(setup.choice(setting)).copied().unwrap_or(""),
                    palette::TEAL,
                ),
            ])
        };
        wrapped(setup.lesson.settings.iter().enumerate().map(group))
            .style(|node| node.align_content = AlignContent::Start)
    }

    fn transport(&self) -> Widget {
        let (step, last) = (self.study.scene().step, self.study.end().step);
        let arrow = |action, face| {
            plate(button_with(action, [text(face, palette::CREAM)], perform(action)))
        };
        let play = match () {
            () if self.study.is_playing() => "Pause",
            () if step == last => "Replay",
            () => "Play",
        };
        let scrub = |In(step): In<f32>, mut study: ResMut<Study>| study.go_to(step as u32);
        let unit = if self.study.scene().subject().chase.is_some() { "frame" } else { "step" };
        row([
            self.button("play steps", column([text(play, palette::CREAM)]).width(62.0)),
            arrow("step back", "← Back"),
            arrow("step on", "Step →"),
            slider("steps", step as f32, (0.0..=last as f32, 1.0), scrub).grow(),
            row([spring(), text(format!("{unit} {step} of {last}"), palette::CREAM)]).width(160.0),
        ])
    }

    fn tools(&self) -> Widget {
        let word = |word| small(word, palette::CREAM);
        let brush = |name, ground| {
            self.button(&format!("paint {name}"), word(name)).selected(self.study.brush == ground)
        };
        let key =
            |sample, meaning| row([sample, small(meaning, palette::DIM), gap(2.0)]).spacing(4.0);
        let look = |look: Look, meaning| key(look.apply(gap(14.0), 3.0), meaning);
        row([
            small("paint", palette::DIM),
            brush("wall", Ground::Wall),
            brush("mud", Ground::Mud),
            self.button("reset lesson", word("reset")),
            self.button("help", word("keys")),
            spring(),
            look(Look::Open, "open"),
            look(Look::Closed, "closed"),
            key(
                Look::Closed.apply(gap(14.0), 3.0).border(UiRect::all(px(2)), Color::WHITE),
                "latest",
            ),
            look(Look::Route, "route"),
            key(
                picture(Picture::Sprite(Cell::POINTER), palette::SKY).size(16.0, 16.0),
                "to parent",
            ),
        ])
    }
}

fn plate(button: Widget) -> Widget {
    rounded(button.background(palette::SHADE), 5.0)
}
