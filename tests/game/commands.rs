//! The `wassa` program, run as people run it: alone in an empty folder, with no display.

use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
};

use assert_cmd::{assert::Assert, prelude::*};
use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wassa"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Assert {
        self.command(arguments).assert()
    }

    fn text(&self, arguments: &str, status: i32) -> String {
        String::from_utf8(self.run(arguments).code(status).get_output().stdout.clone()).unwrap()
    }

    fn json(&self, arguments: &str, status: i32) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"), status)).unwrap()
    }

    /// The message of a command that is refused.
    fn refusal(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments).code(2).stdout("").get_output().stderr.clone())
            .unwrap()
    }
}

#[test]
fn route_draws_with_the_floor_symbol_that_the_map_does_not_use() {
    let folder = Folder::with(&[("dots.txt", "S#G\n..."), ("rings.txt", "SxG\nooo")]);
    assert_eq!(
        folder.text("route dots.txt", 0),
        "cost: 4\ntiles: 0,0 0,1 1,1 2,1 2,0\n\nS#G\nooo\n"
    );
    assert!(folder.text("route rings.txt --moves king", 0).ends_with("SxG\no.o\n"));
}

#[test]
fn route_gives_the_known_answers_on_built_in_levels() {
    let route = Folder::with(&[]).json("route classic-8x8 --moves four", 0);
    assert_eq!((&route["found"], route["cost"].as_f64()), (&json!(true), Some(20.0)));
    assert_eq!((&route["path"][0], &route["path"][20]), (&json!([0, 7]), &json!([7, 0])));
}

#[test]
fn route_goes_to_the_nearest_exit_that_it_can_reach() {
    let route = Folder::with(&[("exits.txt", "G#G.....S.G")]).json("route exits.txt", 0);
    assert_eq!(route["cost"].as_f64(), Some(2.0));
}

#[test]
fn route_takes_a_size_and_costs() {
    let folder = Folder::with(&[("gaps.txt", "S.#G.\n.....\n..#..\n..~..\n.....")]);
    let cost = |options| {
        folder.json(&format!("route gaps.txt --moves four {options}"), 0)["cost"].as_f64()
    };
    assert_eq!(cost(""), Some(5.0));
    assert_eq!(cost("--size 2"), Some(13.0));
    assert_eq!(cost("--size 2 --costs floor=2,mud=9"), Some(32.0));
    assert_eq!(cost("--costs wall=2"), Some(4.0));
    for (options, cause) in [
        ("--size 5", "1 to 4"),
        ("--size 3", "does not fit"),
        ("--costs mud=16", "1 to 15"),
        ("--costs lava=2", "floor, mud"),
        ("--costs mud=2,mud=3", "twice"),
    ] {
        assert!(folder.refusal(&format!("route gaps.txt {options}")).contains(cause), "{options}");
    }
}

#[test]
fn no_route_is_status_1_and_bad_input_is_status_2() {
    let folder = Folder::with(&[("shut.txt", "S#G"), ("typo.txt", "S..\n.?G")]);
    assert_eq!(folder.json("route shut.txt", 1), json!({"found": false, "cost": null, "path": []}));
    for (arguments, cause) in [
        ("route shut.txt --to 1,0", "tile 1,0 is a wall"),
        ("route shut.txt --from -1,0", "tile -1,0 is off the map"),
        ("check typo.txt", "typo.txt:2:2:"),
        ("typo.txt", "typo.txt:2:2:"),
        ("check missing.txt", "missing.txt"),
        ("sim clasic", "classic-25x10"),
        ("sim shut.txt --enemies 1000001", "1000000"),
        ("sim shut.txt --trace ./shut.txt", "overwrite the map"),
        ("missing.tmx --mode edit", "missing.tmx"),
        ("sim shut.txt --budget 2", "500us"),
        ("generate maze --size 5000x10", "4096"),
    ] {
        let message = folder.refusal(arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_scenario_counts_its_wrong_answers() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
    let scenario = "version 1\n0 m 3 2 0 0 2 0 4\n0 m 3 2 0 0 2 1 2.5\n";
    let report =
        Folder::with(&[("m.map", map), ("m.scen", scenario)]).json("route m.map --scen m.scen", 1);
    assert_eq!((&report["queries"], &report["wrong"]), (&json!(2), &json!(1)));
}

#[test]
fn a_scenario_may_have_ends_in_walls_and_queries_with_no_route() {
    let map = "type octile\nheight 1\nwidth 5\nmap\n..W..\n";
    let scenario = "0 m 2 0 4 0 2.00\n0 m 0 0 4 0 0\n0 m 0 0 1 0 1\n";
    let report =
        Folder::with(&[("m.map", map), ("m.scen", scenario)]).json("route m.map --scen m.scen", 0);
    assert_eq!([&report["queries"], &report["skipped"], &report["wrong"]], [3, 1, 0]);
}

#[test]
fn any_command_takes_a_shared_code() {
    let folder = Folder::with(&[("my.txt", "name: Mine\nS#G\n...")]);
    let code = folder.text("share my.txt", 0);
    assert_eq!(folder.json(&format!("check {code}"), 0)["name"], "Mine");
    assert_eq!(folder.json(&format!("route https://example.org/#{code}"), 0)["cost"], 4.0);
    folder.run(&format!("check {}", &code[..20])).code(2);
}

#[test]
fn check_says_when_it_is_unsure_and_takes_the_flags() {
    let layer = |name, data| json!({"name": name, "width": 3, "height": 1, "data": data});
    let layers = [layer("a", [1, 1, 1]), layer("b", [2, 0, 0]), layer("c", [0, 0, 2])];
    let map = json!({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers});
    let folder = Folder::with(&[("m.tmj", &map.to_string()), ("m.csv", "0,-1,1")]);
    assert!(
        folder.text("check m.tmj", 0).contains("unsure:  no walls were found. Try --walls 'b'")
    );
    let report = folder.json("check m.tmj --walls b --walls c", 0);
    assert_eq!((&report["rows"], &report["unsure"]), (&json!(["#.#"]), &Value::Null));
    assert_eq!(folder.json("check m.csv --legend -1=mud", 0)["rows"], json!([".~#"]));
    folder.run("check m.csv --walls b").code(2);
}

#[test]
fn check_reports_terrain_counts_and_what_is_cut_off() {
    let report = Folder::with(&[("my.txt", "S~D#$\nE.G#K")]).json("check my.txt", 0);
    assert_eq!(report["rows"], json!([".~D#.", "...#."]));
    assert_eq!([&report["start"], &report["exit"]], [&json!([0, 0]), &json!([2, 1])]);
    assert_eq!([&report["enemies"], &report["gems"]], [&json!(2), &json!(1)]);
    assert!(report["notes"].to_string().contains("the gem at 4,0 is cut off"));
}

#[test]
fn sim_brings_everyone_home_and_traces_from_before_the_first_move() {
    let folder = Folder::with(&[]);
    let run = |trace: &str| {
        let report = folder.json(&format!("sim classic-25x10 --enemies 5 --frames 1200 --vanish --budget 50steps --trace {trace}"), 0);
        assert_eq!([&report["enemies"], &report["arrived"]], [&json!(5); 2]);
        assert!(report["route_age_frames"]["max"].as_f64().unwrap() >= 1.0);
        fs::read_to_string(folder.0.path().join(trace)).unwrap()
    };
    let trace = run("first.csv");
    assert!(
        trace.starts_with("frame,id,x,y\n0,0,3.5,2.5\n0,1,")
            && trace.ends_with("\n1200,0,3.5,2.5\n")
    );
    assert_eq!(trace, run("second.csv"));
}

#[test]
fn sim_plays_a_round_to_its_end_by_rushing_or_by_a_plan() {
    let folder = Folder::with(&[
        ("gap.txt", "enemies: none\n$.S.VV.G"),
        ("chase.txt", "S.......$#G\n#######EEE#"),
        ("leap.plan", "\u{feff}// Leap\r\nGo 0, 0\r\ngo 3,0\r\n\r\ndash\r\ngo 7,0 // out\r\n"),
        ("typo.plan", "go 1,0\njump"),
    ]);
    let won = folder.json("sim gap.txt --plan leap.plan", 0);
    assert_eq!(
        [&won["outcome"], &won["hearts"], &won["score"]],
        [&json!("escaped"), &json!(3), &json!(1600)]
    );
    assert_eq!(folder.json("sim gap.txt --player rush --frames 600", 0)["outcome"], json!(null));
    assert_eq!(folder.json("sim chase.txt --player rush", 0)["outcome"], json!("caught"));
    assert!(folder.refusal("sim gap.txt --plan typo.plan").contains("typo.plan:2: `jump`"));
}

#[test]
fn a_generated_level_can_be_played_from_its_file() {
    let level = Folder::with(&[]).text("generate caves --size 30x20 --seed 4", 0);
    assert_eq!(Folder::with(&[("new.txt", &level)]).json("route new.txt", 0)["found"], json!(true));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_chase_runs_in_the_terminal() {
    let text = Folder::with(&[("my.txt", "S...\n.##.\n...E")]).text("my.txt", 0);
    assert!(text.starts_with("There is no display"));
    assert_eq!((text.matches('@').count(), text.contains('\x1b')), (4, false));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut command = folder.command("generate maze --size 1000x1000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    child.wait_with_output().unwrap().assert().success().stderr("");
}

#[test]
fn no_output_replaces_a_file_of_another_kind() {
    let folder = Folder::with(&[("a.txt", "S.G"), ("b.txt", "S..G")]);
    let path = |name| folder.0.path().join(name);
    fs::hard_link(path("a.txt"), path("hard.csv")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("b.txt", path("soft.png")).unwrap();
    image::RgbImage::new(1280, 720).save(path("tiles.png")).unwrap();
    for name in ["a.txt", "b.txt", "hard.csv", "soft.png", "tiles.png"] {
        let Ok(before) = fs::read(path(name)) else { continue };
        for command in ["a.txt --screenshot", "sim a.txt --frames 1 --trace"] {
            assert!(folder.refusal(&format!("{command} {name}")).contains("overwrite"));
        }
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }

    // An earlier one of the same kind may go.
    (0..2).for_each(|_| _ = folder.run("sim a.txt --frames 1 --trace run.csv").success());
    fs::write(path("shot.png"), b"\x89PNG...tEXtSoftware\0Wassa").unwrap();
    assert!(folder.refusal("a.txt --screenshot shot.png").contains("no display"));
}
