//! A running game, and hands to work it with.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, ExitStatus},
    sync::{Mutex, MutexGuard},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::speakers::Speakers;

/// How long to wait for anything, even with software rendering on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Game {
    child: Child,
    folder: TempDir,
    window: String,
    pub speakers: Speakers,
    /// There is one keyboard focus, so there is one game at a time.
    _turn: MutexGuard<'static, ()>,
}

fn xdotool(arguments: &str) -> String {
    let output = Command::new("xdotool").args(arguments.split(' ')).output().expect("xdotool");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

pub fn wait_for(wanted: impl Fn(&str) -> bool, look: impl Fn() -> String) -> String {
    let started = Instant::now();
    loop {
        let seen = look();
        if wanted(&seen) {
            return seen;
        }
        assert!(started.elapsed() < PATIENCE, "still seeing {seen:?}");
        sleep(Duration::from_millis(50));
    }
}

fn command(folder: &TempDir, speakers: &Speakers) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wassa"));
    command
        .current_dir(folder)
        .envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path())));
    command.env("PULSE_SERVER", speakers.address());
    command
}

impl Game {
    pub fn on(map: &str, arguments: &[&str]) -> Self {
        Self::start(Some(map), arguments)
    }

    pub fn start(map: Option<&str>, arguments: &[&str]) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(|failed| failed.into_inner());
        let folder = tempfile::tempdir().unwrap();
        let speakers = Speakers::start();
        let mut command = command(&folder, &speakers);
        if let Some(map) = map {
            fs::write(folder.path().join("map.txt"), map).unwrap();
            command.arg("map.txt");
        }
        let child = command.args(arguments).spawn().unwrap();
        let mut game = Self { child, folder, window: String::new(), speakers, _turn };
        game.find_window();
        game
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Taps each of the keys, which have spaces between.
    pub fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            xdotool(&format!("key {key} sleep 0.3"));
        }
    }

    pub fn hold(&self, key: &str, seconds: f32) {
        xdotool(&format!("keydown {key} sleep {seconds} keyup {key}"));
    }

    pub fn await_title(&self, title: &str) {
        wait_for(
            |seen| seen == format!("Wassa: {title}"),
            || xdotool(&format!("getwindowname {}", self.window)),
        );
    }

    pub fn await_map(&self, text: &str) {
        wait_for(|seen| seen == text, || fs::read_to_string(self.path("map.txt")).unwrap());
    }

    /// Waits until `wanted` holds for the red, green and blue at a pixel of the window.
    pub fn await_pixel(&self, x: u32, y: u32, wanted: impl Fn([u8; 3]) -> bool) {
        let look = || {
            let arguments = ["-window", &self.window, "png:-"];
            let png = Command::new("import").args(arguments).output().expect("ImageMagick").stdout;
            let pixel = image::load_from_memory(&png).unwrap().into_rgb8()[(x, y)].0;
            if wanted(pixel) { String::new() } else { format!("{pixel:?}") }
        };
        wait_for(str::is_empty, look);
    }

    /// Stops the game as `kill` does, and starts it again in the same folder with no arguments.
    pub fn terminate_and_restart(&mut self) {
        assert!(Command::new("kill").arg(self.child.id().to_string()).status().unwrap().success());
        self.wait();
        self.child = command(&self.folder, &self.speakers).spawn().unwrap();
        self.find_window();
    }

    fn find_window(&mut self) {
        self.window =
            wait_for(|found| !found.is_empty(), || xdotool("search --onlyvisible --name ^Wassa"));
        // The first frames compile shaders.
        sleep(Duration::from_secs(2));
        xdotool(&format!("windowfocus {}", self.window));
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
