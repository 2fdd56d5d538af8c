//! The whole game without a window, and hands to work it with.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    reflect::enums::{DynamicEnum, DynamicVariant},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
};
use tempfile::TempDir;
use wassa::{
    chase::{Budget, centre_of},
    game::{
        self, Launch, Mode,
        input::{Listener, Shortcut},
        session::OpenMap,
        storage::Folders,
        ui::{Control, Menu},
        view::View,
    },
    library::Source,
    map::{Map, ReadOptions},
    nav::Tile,
    sim::Level,
};

/// Each frame is one fixed step.
const FRAME: Duration = Duration::from_nanos(16_666_667);

pub struct Game {
    pub app: App,
    /// Holds its settings and its maps.
    pub folder: Arc<TempDir>,
}

impl Game {
    /// As `wassa --mode MODE` opens.
    pub fn new(mode: Mode) -> Self {
        Self::in_folder(Self::empty_folder(), None, mode)
    }

    /// On a map with this text, in the file `map.txt`.
    pub fn on(map: &str, mode: Mode) -> Self {
        let folder = Self::empty_folder();
        fs::write(folder.path().join("map.txt"), map).unwrap();
        Self::in_folder(folder, Some("map.txt"), mode)
    }

    pub fn empty_folder() -> Arc<TempDir> {
        Arc::new(tempfile::tempdir().unwrap())
    }

    /// With what is in `folder` already: for a later run, or for two games at once.
    pub fn in_folder(folder: Arc<TempDir>, file: Option<&str>, mode: Mode) -> Self {
        let load = |name| {
            OpenMap::load_or_guess(Source::File(folder.path().join(name)), ReadOptions::default())
        };
        let map = file.map_or_else(|| OpenMap::usual(mode, 1).unwrap(), |name| load(name).unwrap());
        let mut app = game::headless(Launch {
            map,
            mode,
            enemies: None,
            budget: Budget::Steps(100_000),
            seed: 1,
            screenshot: None,
            folders: Folders::within(folder.path()),
        });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut game = Self { app, folder };
        game.frames(3);
        game
    }

    pub fn frames(&mut self, count: u32) -> &mut Self {
        (0..count).for_each(|_| self.app.update());
        self
    }

    pub fn seconds(&mut self, seconds: f32) -> &mut Self {
        self.frames((seconds * 60.0).ceil() as u32)
    }

    /// Lets frames pass until work on another thread has made `done` true.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&mut Self) -> bool) -> &mut Self {
        let started = std::time::Instant::now();
        while !done(self.frames(1)) {
            assert!(started.elapsed().as_secs() < 120, "it never happened");
        }
        self
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn mode(&self) -> Mode {
        **self.get::<State<Mode>>()
    }

    /// The name of the page on top.
    pub fn page(&self) -> Option<&'static str> {
        self.get::<Menu>().top()
    }

    /// The map, with every edit.
    pub fn map(&self) -> &Map {
        self.get::<Level>().map()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// All the text that is on screen, a line for each piece.
    pub fn text(&mut self) -> String {
        let world = self.app.world_mut();
        let mut texts = world.query::<(&Text, &ComputedNode)>();
        let shown = texts.iter(world).filter(|(_, node)| !node.is_empty());
        shown.map(|(text, _)| format!("{}\n", text.0)).collect()
    }

    #[track_caller]
    pub fn sees(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
        self
    }

    /// Taps the first key that is bound to the action with this name.
    #[track_caller]
    pub fn act(&mut self, name: &str) -> &mut Self {
        let key = self.key_of(name);
        self.press(&key)
    }

    /// Holds the first key of the action with this name.
    #[track_caller]
    pub fn hold(&mut self, name: &str, seconds: f32) -> &mut Self {
        let key = self.key_of(name);
        self.key(&key, true).seconds(seconds).key(&key, false).frames(2)
    }

    #[track_caller]
    fn key_of(&mut self, name: &str) -> String {
        let world = self.app.world_mut();
        let mut shortcuts = world.query::<&Shortcut>();
        let shortcut = shortcuts.iter(world).find(|shortcut| shortcut.name == name);
        shortcut.and_then(|shortcut| shortcut.keys.first()).expect("a key for the action").0.clone()
    }

    /// Taps each of the keys, which are written as a `Shortcut`'s are.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.key(key, true).key(key, false).frames(3);
        }
        self
    }

    /// Types into the field that has the focus.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        assert!(self.get::<Listener>().typing, "no field has the focus");
        for letter in text.chars() {
            let logical = Key::Character(letter.to_string().into());
            self.send_key(KeyCode::KeyQ, logical.clone(), true);
            self.send_key(KeyCode::KeyQ, logical, false);
            self.frames(2);
        }
        self.frames(1)
    }

    /// Sends a key going down or up, with its modifiers, on an American keyboard. No frame passes.
    pub fn key(&mut self, key: &str, down: bool) -> &mut Self {
        let name = key.trim_start_matches("Ctrl+").trim_start_matches("Shift+");
        if key.starts_with("Ctrl+") {
            self.send_key(KeyCode::ControlLeft, Key::Control, down);
        }
        if key.contains("Shift+") {
            self.send_key(KeyCode::ShiftLeft, Key::Shift, down);
        }
        let variant = |name: &str| DynamicEnum::new(name, DynamicVariant::Unit);
        let code = |name: &str| KeyCode::from_reflect(&variant(name)).expect("a key's name");
        let typed = Key::Character(name.into());
        match name.as_bytes() {
            [b'a'..=b'z'] => {
                self.send_key(code(&format!("Key{}", name.to_uppercase())), typed, down)
            }
            [b'0'..=b'9'] => self.send_key(code(&format!("Digit{name}")), typed, down),
            [_] => self.send_key(KeyCode::Backquote, typed, down),
            _ if name.starts_with("Key") => {
                self.send_key(code(name), Key::Unidentified(NativeKey::Unidentified), down);
            }
            _ => self.send_key(code(name), Key::from_reflect(&variant(name)).unwrap(), down),
        }
        self
    }

    fn send_key(&mut self, key_code: KeyCode, logical_key: Key, down: bool) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        let (state, window) = (state(down), self.window());
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }

    /// Sends an event as a window would.
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
    }

    pub fn window(&mut self) -> Entity {
        let world = self.app.world_mut();
        world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap()
    }

    /// The part of the window that shows the control with this name, on the top page if it has one.
    #[track_caller]
    pub fn control(&mut self, name: &str) -> Rect {
        let world = self.app.world_mut();
        let mut controls = world.query_filtered::<(
            &Name,
            &ComputedNode,
            &UiGlobalTransform,
            &bevy::ui::ComputedStackIndex,
        ), With<Control>>();
        let shown = Vec::from_iter(controls.iter(world).filter(|(_, node, ..)| !node.is_empty()));
        let named = shown.iter().filter(|(other, ..)| other.as_str() == name);
        let Some((_, node, transform, _)) = named.max_by_key(|(.., stack)| stack.0) else {
            panic!(
                "no control {name:?} in {:?}",
                Vec::from_iter(shown.iter().map(|c| c.0.as_str()))
            );
        };
        Rect::from_center_size(transform.translation, node.size())
    }

    /// Clicks the control with this name, with the mouse.
    #[track_caller]
    pub fn click(&mut self, name: &str) -> &mut Self {
        let pixel = self.control(name).center();
        self.move_mouse(pixel)
            .mouse(MouseButton::Left, true)
            .mouse(MouseButton::Left, false)
            .frames(2)
    }

    /// Drags the left button from one tile to another.
    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.point_at(from).mouse(MouseButton::Left, true);
        self.point_at(to).mouse(MouseButton::Left, false).frames(1)
    }

    pub fn point_at(&mut self, (x, y): (i32, i32)) -> &mut Self {
        self.move_mouse(self.get::<View>().pixel_of(centre_of(Tile::new(x, y))))
    }

    pub fn move_mouse(&mut self, position: Vec2) -> &mut Self {
        let window = self.window();
        for position in [position + 0.25, position] {
            self.send(CursorMoved { window, position, delta: None });
        }
        self.frames(1)
    }

    pub fn mouse(&mut self, button: MouseButton, down: bool) -> &mut Self {
        let window = self.window();
        self.send(MouseButtonInput { button, state: state(down), window });
        self.frames(1)
    }

    /// Turns the wheel up by so many notches.
    pub fn wheel(&mut self, y: f32) -> &mut Self {
        let (window, unit) = (self.window(), MouseScrollUnit::Line);
        self.send(MouseWheel { unit, x: 0.0, y, window, phase: TouchPhase::Moved });
        self.frames(2)
    }
}

fn state(down: bool) -> ButtonState {
    if down { ButtonState::Pressed } else { ButtonState::Released }
}
