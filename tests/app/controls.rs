//! Playing by gamepad, by touch and by rebound keys; and the assists.

use bevy::{
    input::{
        gamepad::{
            GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
            RawGamepadButtonChangedEvent, RawGamepadEvent,
        },
        touch::TouchPhase,
    },
    prelude::*,
    window::WindowFocused,
};
use wassa::{
    chase::Body,
    game::{Mode, input::Shortcuts},
    sim::{Level, Player, Round},
};

use crate::{CORRIDOR, harness::Game};

impl Game {
    fn plug_in(&mut self) -> Entity {
        let world = self.app.world_mut();
        let (pad, name) = (world.spawn_empty().id(), "Pad".into());
        let connection = GamepadConnection::Connected { name, vendor_id: None, product_id: None };
        world.write_message(GamepadConnectionEvent::new(pad, connection));
        self.frames(1);
        pad
    }

    fn push(&mut self, pad: Entity, button: GamepadButton) -> &mut Self {
        for value in [1.0, 0.0] {
            let event = RawGamepadButtonChangedEvent::new(pad, button, value);
            self.app.world_mut().write_message(RawGamepadEvent::Button(event));
            self.frames(3);
        }
        self
    }

    fn tilt(&mut self, pad: Entity, value: f32) -> &mut Self {
        let event = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::LeftStickX, value);
        self.app.world_mut().write_message(RawGamepadEvent::Axis(event));
        self
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        let window = self.window();
        self.send(TouchInput { phase, position, window, force: None, id });
        self
    }

    /// A tap that begins and ends within one frame.
    fn tap(&mut self, at: Vec2) -> &mut Self {
        self.touch(9, TouchPhase::Started, at).touch(9, TouchPhase::Ended, at).frames(5)
    }

    fn player<C: Component>(&self) -> &C {
        self.app.world().get(self.get::<Level>().player()).unwrap()
    }

    fn has_dashed(&self) -> bool {
        self.player::<Player>().dash.readiness() < 1.0
    }

    fn fill(&mut self, text: &'static str) -> String {
        let fill = |In(text): In<&'static str>, shortcuts: Shortcuts| shortcuts.fill(text);
        self.app.world_mut().run_system_cached_with(fill, text).unwrap()
    }

    fn rebind(&mut self, control: &str, key: &str) -> &mut Self {
        self.click(control).sees("Press a key").press(key)
    }
}

#[test]
fn a_gamepad_wins_a_level_at_the_speed_of_its_stick_and_works_the_pages() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let pad = game.plug_in();
    let slow = game.tilt(pad, 0.5).seconds(0.4).player::<Body>().velocity.x;
    let fast = game.tilt(pad, 1.0).seconds(0.4).player::<Body>().velocity.x;
    assert!(slow > 1.0 && slow < 0.6 * fast, "{slow} and {fast}");
    assert_eq!(game.fill("{dash} {move}"), "A the left stick");

    assert_eq!(game.tilt(pad, 0.0).push(pad, GamepadButton::Start).page(), Some("pause"));
    assert_eq!(game.push(pad, GamepadButton::Start).page(), None);
    assert!(game.push(pad, GamepadButton::South).has_dashed());
    assert_eq!(game.tilt(pad, 1.0).seconds(2.5).tilt(pad, 0.0).page(), Some("result"));
    assert_eq!(game.push(pad, GamepadButton::South).page(), None);

    let mut game = Game::new(Mode::Title);
    let pad = game.plug_in();
    game.push(pad, GamepadButton::South).push(pad, GamepadButton::East);
    assert_eq!(game.page(), Some("title"));
    game.push(pad, GamepadButton::South).push(pad, GamepadButton::South);
    assert_eq!((game.mode(), game.page()), (Mode::Play, None));
}

#[test]
fn rebound_keys_win_a_level_show_in_hints_and_are_kept() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    assert_eq!(game.fill("{dash}, {move}, {x} {"), "Space, arrows or WASD, {x} {");
    game.act("pause").click("Settings").click("Keys");
    game.rebind("Right, key 1", "l").rebind("Dash, key 1", "Enter").rebind("Door, key 1", "Escape");
    assert_eq!(game.page(), Some("keys"));

    let mut game = Game::in_folder(game.folder.clone(), Some("map.txt"), Mode::Play);
    assert_eq!(game.fill("{dash} {door} {right}"), "Enter E L");
    let start = game.player::<Body>().position;
    assert_eq!(game.press("Space ArrowRight").seconds(0.2).player::<Body>().position, start);
    assert!(game.press("Enter").has_dashed());
    assert_eq!(game.key("l", true).seconds(2.5).page(), Some("result"));
}

#[test]
fn a_key_that_is_taken_is_swapped_and_no_action_is_left_without_one() {
    let mut game = Game::new(Mode::Title);
    game.click("Settings").click("Keys").rebind("Dash, key 1", "e").sees("Door is now Space");
    game.rebind("Dash, key 2", "f").sees("the only key for lure");
    assert_eq!(game.fill("{dash} {door} {lure}"), "E Space F");
    assert_eq!(game.click("Use the usual keys").fill("{dash} {door}"), "Space E");
}

#[test]
fn a_key_that_was_down_when_the_focus_left_is_let_go() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let window = game.window();
    game.key("Ctrl+Tab", true).frames(2);
    game.send(WindowFocused { window, focused: false });
    game.send(WindowFocused { window, focused: true });
    assert!(game.frames(2).press("Space").has_dashed());
}

#[test]
fn two_fingers_run_and_dash_and_quick_taps_work_the_pages() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    let thumb = Vec2::new(200.0, 500.0);
    game.touch(1, TouchPhase::Started, thumb).frames(1);
    game.touch(1, TouchPhase::Moved, thumb + Vec2::X * 60.0).seconds(0.3);
    assert!(game.tap(Vec2::new(1220.0, 650.0)).has_dashed());
    assert_eq!(game.fill("{dash}"), "Dash");
    assert_eq!(game.seconds(2.5).touch(1, TouchPhase::Ended, thumb).page(), Some("result"));

    let again = game.control("Try again");
    assert!(again.height() >= 40.0);
    assert_eq!(game.tap(again.center()).page(), None);
    assert_eq!(game.tap(Vec2::new(1250.0, 80.0)).page(), Some("pause"));
}

#[test]
fn dragging_a_list_scrolls_it_and_presses_nothing() {
    let mut game = Game::new(Mode::Title);
    game.click("Settings").click("Keys").resize(1280, 420, 1.0).tap(Vec2::ONE);
    let from = game.control("Down, key 1").center();
    game.touch(1, TouchPhase::Started, from).frames(1);
    for step in 1..=5 {
        game.touch(1, TouchPhase::Moved, from - Vec2::Y * 10.0 * step as f32).frames(1);
    }
    let to = from - Vec2::Y * 50.0;
    assert_eq!(game.touch(1, TouchPhase::Ended, to).frames(3).page(), Some("keys"));
    assert_eq!(game.control("Down, key 1").center(), to);
}

#[test]
fn the_slower_game_is_slower() {
    let mut game = Game::on(CORRIDOR, Mode::Play);
    game.act("pause").click("Settings").click("Game speed");
    game.press("ArrowLeft ArrowLeft ArrowLeft ArrowLeft").sees("50%").press("Escape Escape");
    let before = game.hold("up", 1.0).get::<Round>().seconds;
    assert!((game.seconds(1.0).get::<Round>().seconds - before - 0.5).abs() < 0.02);
}
