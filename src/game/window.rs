//! Opening the window, and saying why if it cannot be opened.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use bevy::{
    app::PluginGroupBuilder,
    extract::sync_world::SyncWorldPlugin,
    input_focus::pointer_focus::PointerFocusPlugin,
    log::LogPlugin,
    prelude::*,
    render::{RenderApp, RenderPlugin, settings::WgpuSettings},
    window::{Monitor, PrimaryMonitor, WindowResizeConstraints},
    winit::WinitPlugin,
};
use bevy_enhanced_input::EnhancedInputPlugin;

use super::{
    Mode, audio, screenshot,
    session::{self, OpenMap, Session},
    storage::Folders,
};
use crate::chase::Budget;

/// The most game time that one slow frame makes up for. Past that, the game slows down.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// The window at first, and the room that a title bar and a task bar take, in logical pixels.
const FIRST_SIZE: UVec2 = UVec2::new(1280, 720);
const SYSTEM_BARS: Vec2 = Vec2::new(0.0, 90.0);

/// How to open the game.
pub struct Launch {
    /// The first map.
    pub map: OpenMap,
    /// What to do on it.
    pub mode: Mode,
    /// Replaces every map's enemies with this many hunters.
    pub enemies: Option<u32>,
    /// The pathfinding allowed in a frame.
    pub budget: Budget,
    /// Decides everything random.
    pub seed: u64,
    /// Where to save a picture after a moment of play, and then exit.
    pub screenshot: Option<PathBuf>,
    /// Where settings, records and levels are kept.
    pub folders: Folders,
}

/// Why the game could not run.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is nowhere to put a window.
    #[error("there is no display to open a window on")]
    NoDisplay,
    /// There is a display, but nothing to draw on it with.
    #[error(
        "the window could not be set up: {0}\n\
         Wassa needs a Vulkan, Metal or DirectX 12 driver and, on Linux, the X11 libraries. On Debian or Ubuntu:\n  \
         sudo apt-get install mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1"
    )]
    NoGraphics(String),
    /// The game stopped, and has said why.
    #[error("the game stopped early")]
    Stopped,
}

/// Runs the game until it is closed.
///
/// # Errors
///
/// If no window can be opened, or a screenshot cannot be saved.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    static DRAWING: AtomicBool = AtomicBool::new(false);

    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(WindowError::NoDisplay);
    }
    // Bevy reports a missing display, library or driver only by panicking. Until the first frame,
    // take a panic as such a report.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if DRAWING.load(Ordering::Relaxed) {
            report(panic);
        }
    }));
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        app(launch).add_systems(PreStartup, || DRAWING.store(true, Ordering::Relaxed)).run()
    }));

    let panic = match ended {
        Ok(AppExit::Success) => return Ok(()),
        Err(panic) if !DRAWING.load(Ordering::Relaxed) => panic,
        _ => return Err(WindowError::Stopped),
    };
    let text = panic.downcast_ref::<String>().map_or("", String::as_str);
    Err(match text {
        _ if text.contains("XOpenDisplayFailed") => WindowError::NoDisplay,
        _ if text.contains("GPU") => WindowError::NoGraphics("no graphics driver was found".into()),
        _ if text.contains(".so") => WindowError::NoGraphics("a system library is missing".into()),
        _ => WindowError::NoGraphics(text.into()),
    })
}

/// The whole game, ready to run.
pub fn app(launch: Launch) -> App {
    let mut app = assemble(engine(), launch);
    // On Linux, the feature `gamepad` puts it among Bevy's default plugins.
    #[cfg(not(any(target_os = "linux", feature = "gamepad")))]
    app.add_plugins(bevy_gilrs::GilrsPlugin);
    app.add_systems(Startup, (fit_monitor, audio::connect_speakers));
    app
}

/// On a small or scaled-up screen, the system knows best how much room its own bars leave.
fn fit_monitor(monitors: Query<(&Monitor, Has<PrimaryMonitor>)>, mut window: Single<&mut Window>) {
    if let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) {
        let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
        if (FIRST_SIZE.as_vec2() + SYSTEM_BARS).cmpgt(room).any() {
            window.set_maximized(true);
        }
    }
}

/// The whole game but for the window and the renderer, ready for `App::update`.
pub fn headless(launch: Launch) -> App {
    let mut app = assemble(headless_engine(), launch);
    app.finish();
    app.cleanup();
    app
}

fn assemble(engine: PluginGroupBuilder, launch: Launch) -> App {
    let Launch { map, mode, enemies, budget, seed, screenshot, folders } = launch;
    let mut map = Some(map);
    let open_first_map = move |world: &mut World| {
        session::open(world, map.take().expect("start-up runs once"), mode);
    };
    let mut app = App::new();
    app.add_plugins(engine)
        .insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .insert_resource(folders)
        .insert_resource(Session::new(enemies, seed))
        .add_plugins(super::plugin)
        .insert_resource(budget)
        .add_systems(PostStartup, open_first_map);
    if let Some(path) = screenshot {
        app.add_plugins(screenshot::plugin(path));
    }
    app
}

fn engine() -> PluginGroupBuilder {
    let window = Window {
        title: "Wassa".into(),
        resolution: FIRST_SIZE.into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 240.0,
            ..default()
        },
        fit_canvas_to_parent: true,
        ..default()
    };
    // Bevy would leave a machine with two cores one thread for systems, and so none to share with.
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = 2;
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .set(TaskPoolPlugin { task_pool_options })
        .set(ImagePlugin::default_nearest())
        // `ui` moves the focus itself. This would clear it at every click.
        .disable::<PointerFocusPlugin>()
        .add(EnhancedInputPlugin)
}

/// The plugins under [`headless`] that are not our own.
pub fn headless_engine() -> PluginGroupBuilder {
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    engine()
        .set(RenderPlugin { render_creation, ..default() })
        // Despawning a sprite reports to this, which only a real renderer would add.
        .add(SyncWorldPlugin::<RenderApp>::default())
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
}
