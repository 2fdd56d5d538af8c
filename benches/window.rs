//! Times the real game in a real window: frame rates, and the pause that each command causes.
//!
//! `cargo bench --bench window -- [LARGE_MAP [MEDIUM_MAP]]`, by default on generated maps of
//! 1024² and 512². `--editor` leaves out the frame rates. `--offscreen` draws into a texture, for a
//! GPU that has no screen. It saves nothing outside a temporary folder.

use std::{
    collections::VecDeque,
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{
    camera::RenderTarget,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    },
    prelude::*,
    render::render_resource::TextureFormat,
    window::{PresentMode, RawHandleWrapper, WindowEvent},
};
use wassa::{
    chase::{Body, ChaseGrid},
    game::{
        self, GameSystems, Launch, Mode,
        editor::Checks,
        session::{self, Edits, OpenMap},
        storage::Folders,
    },
    library::{self, Source},
    map::{self, Map, ReadOptions, Style},
    sim::{self, Enemy, Level, Player, Round},
};

/// One step of the script. It is called each frame until it returns `true`.
type Step = Box<dyn FnMut(&mut World) -> bool + Send + Sync>;

#[derive(Resource, Default)]
struct Script(VecDeque<Step>);

/// When the game's systems began this frame. The renderer runs apart from them.
#[derive(Resource)]
struct FrameBegan(Instant);

/// A command is over once nothing has been left to do for so many frames.
const QUIET_FRAMES: u32 = 15;

/// While this exists, each enemy is drawn by a plain `Sprite` instead.
#[derive(Resource)]
struct PlainSprites;

impl Script {
    fn then(&mut self, work: impl Fn(&mut World) + Send + Sync + 'static) -> &mut Self {
        self.0.push_back(Box::new(move |world| (work(world), true).1));
        self
    }

    /// Lets frames pass for a while, and hands their lengths to `report`.
    fn watch(
        &mut self,
        seconds: f32,
        report: impl Fn(&[Duration]) + Send + Sync + 'static,
    ) -> &mut Self {
        let mut times = Vec::new();
        self.0.push_back(Box::new(move |_| {
            times.push(Instant::now());
            let done = times.len() > 5 && times[0].elapsed().as_secs_f32() > seconds;
            if done {
                report(&times.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>());
            }
            done
        }));
        self
    }

    fn frame_rate(&mut self, name: &'static str) -> &mut Self {
        self.watch(2.0, |_| ()).watch(5.0, move |frames| {
            let rate = frames.len() as f32 / frames.iter().sum::<Duration>().as_secs_f32();
            println!("| {name} | {rate:.1} frames a second |");
        })
    }

    /// Reports the longest frame until the command is over, the longest that the game's own systems
    /// took in one, and the tiles that it changed.
    fn pause(&mut self, name: &'static str) -> &mut Self {
        let (mut longest, mut last, mut quiet_frames) = (Duration::ZERO, None, 0);
        let (mut before, mut busiest): (Option<Map>, _) = (None, Duration::ZERO);
        self.0.push_back(Box::new(move |world| {
            if last.is_some() {
                busiest = busiest.max(world.resource::<FrameBegan>().0.elapsed());
            }
            let map = world.resource::<Level>().map();
            let before = before.get_or_insert_with(|| map.clone());
            if let Some(last) = last.replace(Instant::now()) {
                longest = longest.max(last.elapsed());
            }
            // A large stroke and the checks that follow it take many frames.
            let edits = world.resource::<Edits>();
            let is_quiet = edits.is_settled() && world.resource::<Checks>().is_current(edits);
            quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
            if quiet_frames == QUIET_FRAMES {
                let changed = map.symbols().filter(|&(tile, now)| before.get(tile) != now).count();
                let [longest, busiest] = [longest, busiest].map(|time| time.as_millis());
                println!(
                    "| {name} | longest frame {longest} ms, update {busiest} ms, {changed} tiles |"
                );
            }
            quiet_frames == QUIET_FRAMES
        }));
        self
    }

    /// Presses the keys in order, and lets them all go.
    fn keys(&mut self, codes: &'static [KeyCode]) -> &mut Self {
        self.then(move |world| {
            for (state, &key_code) in [ButtonState::Pressed, ButtonState::Released]
                .into_iter()
                .flat_map(|state| std::iter::repeat(state).zip(codes))
            {
                let logical_key = if key_code == KeyCode::ControlLeft {
                    Key::Control
                } else {
                    Key::Unidentified(NativeKey::Unidentified)
                };
                let input = KeyboardInput {
                    key_code,
                    logical_key,
                    state,
                    text: None,
                    repeat: false,
                    window: Entity::PLACEHOLDER,
                };
                world.write_message(WindowEvent::KeyboardInput(input.clone()));
                world.write_message(input);
            }
        })
    }

    fn open(&mut self, path: PathBuf) -> &mut Self {
        self.then(move |world| {
            world.write_message(FileDragAndDrop::DroppedFile {
                window: Entity::PLACEHOLDER,
                path_buf: path.clone(),
            });
        })
    }
}

fn main() -> Result {
    use KeyCode::*;

    let folder = tempfile::tempdir()?;
    let mut named = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let has_flag = |flag| std::env::args().any(|argument| argument == flag);
    let mut copy = |side| -> Result<_> {
        let map = match named.next() {
            Some(path) => map::load(path.as_ref(), &ReadOptions::default())?.map,
            None => map::generate(Style::Rooms, side, side, 1)?,
        };
        let path = folder.path().join(format!("{side}.txt"));
        map.save(&path)?;
        Ok(path)
    };
    let (large, medium) = (copy(1024)?, copy(512)?);

    let started = Instant::now();
    let mut script = Script::default();
    if has_flag("--offscreen") {
        script.then(draw_offscreen);
    }
    script
        .then(|world| {
            world
                .query::<&mut Window>()
                .iter_mut(world)
                .for_each(|mut window| window.present_mode = PresentMode::AutoNoVsync)
        })
        .watch(0.0, move |_| {
            println!(
                "| Large map: start-up to the sixth frame | {:.2} s |",
                started.elapsed().as_secs_f32()
            )
        });
    let start_up = script.0.len();
    script
        .keys(&[Digit1, Digit2])
        .frame_rate("Large map, following the player")
        .then(|_| println!("| Large map: peak memory so far | {} |", peak_memory()))
        .then(|world| sim::set_horde_size(world, 100_000))
        .keys(&[KeyV])
        .frame_rate("100,000 enemies in view")
        .then(use_plain_sprites)
        .frame_rate("The same with a plain `Sprite` each")
        .then(|world| _ = world.remove_resource::<PlainSprites>())
        .open(medium)
        .watch(0.5, |_| ());
    // A horde that has had longer to gather is dearer to draw, so each rate gets a new one.
    let scatter = |world: &mut World| sim::set_horde_size(world, 10_000);
    for [off, on] in [
        ["Medium map, 10,000 enemies", "The same with every overlay"],
        ["Medium map whole, 10,000 enemies", "The same with every overlay"],
    ] {
        const OVERLAYS: &[KeyCode] = &[Digit1, Digit2, Digit3, Digit4, Digit5];
        script.then(scatter).frame_rate(off).keys(OVERLAYS);
        script.then(scatter).frame_rate(on).keys(OVERLAYS).keys(&[KeyV]);
    }
    script
        .then(|world| session::opening_seeded(Mode::Swarm, 1).run(world))
        .watch(0.5, |_| ())
        .then(|world| {
            // Five seconds into the last wave, with a player who cannot lose.
            world.resource_mut::<Round>().seconds = 335.0;
            world.query::<&mut Player>().iter_mut(world).for_each(|mut it| it.hearts = u8::MAX);
        })
        .keys(&[ArrowRight])
        .watch(14.0, |_| ())
        .frame_rate("Swarm's flood")
        .then(|world| {
            let count = world.query::<&Enemy>().iter(world).len();
            println!("| Its enemies | {count} |");
        });
    if has_flag("--editor") {
        script.0.truncate(start_up);
    }
    script.keys(&[Tab]).watch(0.5, |_| ()).pause("Editor, idle");
    script.open(large.clone()).pause("Open the large map");
    let (edited, mut saved) = (large.clone(), None);
    script.0.push_back(Box::new(move |world| {
        let saved = saved.get_or_insert_with(|| {
            fs::write(&edited, format!("hint: new\n{}", fs::read_to_string(&edited).unwrap()))
                .unwrap();
            Instant::now()
        });
        let shown = world.resource::<Level>().map().header.hint.is_some();
        if shown {
            println!(
                "| From a save on disk to the reloaded map | {} ms |",
                saved.elapsed().as_millis()
            );
        }
        shown
    }));
    script
        .watch(0.5, |_| ())
        .keys(&[ArrowRight, Space])
        .pause("Paint a tile")
        .then(point_at_floor)
        .keys(&[KeyF, Space])
        .pause("Fill the whole floor")
        .keys(&[ControlLeft, KeyZ])
        .pause("Undo the fill")
        .keys(&[ControlLeft, KeyA])
        .keys(&[Digit3])
        .pause("Flip the whole map")
        .keys(&[ControlLeft, KeyC])
        .keys(&[ControlLeft, KeyV])
        .keys(&[Digit5, Space])
        .pause("Copy, turn and paste the whole map")
        .keys(&[ControlLeft, KeyZ])
        .keys(&[ControlLeft, KeyZ])
        .pause("Undo both")
        .then(point_at_floor)
        .keys(&[KeyF, KeyE, Space])
        .pause("Fill the whole floor with hunters")
        .keys(&[ControlLeft, KeyZ])
        .pause("Undo that fill")
        .keys(&[KeyU, Space])
        .pause("Fill the whole floor with one pen")
        .keys(&[ControlLeft, KeyZ])
        .pause("Undo that fill")
        .keys(&[ControlLeft, KeyS])
        .pause("Save")
        .then(|world| {
            session::opening(Source::BuiltIn(library::built_in()[10]), Mode::Edit).run(world)
        })
        .pause("Open a campaign level")
        .then(|world| _ = world.write_message(AppExit::Success));

    println!("| What | Result |\n|---|--:|");
    let map = OpenMap::load(Source::File(large), ReadOptions::default())?;
    game::app(Launch {
        map,
        mode: Mode::Lab,
        enemies: None,
        budget: default(),
        seed: 1,
        screenshot: None,
        folders: Folders::within(folder.path()),
    })
    .insert_resource(script)
    .configure_sets(Update, GameSystems::Horde.run_if(not(resource_exists::<PlainSprites>)))
    .add_systems(First, |world: &mut World| world.insert_resource(FrameBegan(Instant::now())))
    .add_systems(Last, |world: &mut World| {
        world.resource_scope(|world, mut script: Mut<Script>| {
            // A step that starts something is followed at once by the one that times it.
            while script.0.pop_front_if(|step| step(world)).is_some() {}
        });
    })
    .run();
    Ok(())
}

/// Parts the window from the renderer, and gives the camera a texture of the same size.
fn draw_offscreen(world: &mut World) {
    let (window, size) = world
        .query::<(Entity, &Window)>()
        .single(world)
        .map(|(entity, window)| (entity, window.physical_size()))
        .unwrap();
    world.entity_mut(window).remove::<RawHandleWrapper>();
    let texture = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let target = RenderTarget::from(world.add_asset(texture));
    let camera = world.query_filtered::<Entity, With<Camera>>().single(world).unwrap();
    world.entity_mut(camera).insert((target, IsDefaultUiCamera));
}

/// Puts the cursor on plain floor that is joined to the start.
fn point_at_floor(world: &mut World) {
    let map = world.resource::<Level>().map();
    let region = map.reachable_from(map.start_or_default().unwrap());
    let floor = region.into_iter().find(|&tile| map.get(tile) == map::Symbol::Floor).unwrap();
    world.resource_mut::<game::view::Cursor>().point = wassa::chase::centre_of(floor);
}

/// Once an enemy has a `Transform`, the plugin keeps it on the body.
fn use_plain_sprites(world: &mut World) {
    let sprite = Sprite::from_color(Color::srgb(1.0, 0.4, 0.25), Vec2::splat(2.0));
    let mut enemies = world.query_filtered::<(Entity, &Body), With<Enemy>>();
    let place = |body: &Body| world.resource::<ChaseGrid>().to_world(body.position).extend(9.0);
    let drawn = |(enemy, body)| (enemy, (sprite.clone(), Transform::from_translation(place(body))));
    let sprites: Vec<_> = enemies.iter(world).map(drawn).collect();
    world.insert_batch(sprites);
    world.insert_resource(PlainSprites);
}

/// As Linux reports it.
fn peak_memory() -> String {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    kilobytes
        .and_then(|number| number.parse::<u64>().ok())
        .map_or("unknown".into(), |kb| format!("{} MB", kb / 1000))
}
