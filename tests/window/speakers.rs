//! A PulseAudio server with no sound card, and what it has been sent.

use std::{
    fs::{self, File},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;
use wassa::game::{assets, audio::RATE};

use crate::game::wait_for;

pub struct Speakers {
    folder: TempDir,
    processes: [Child; 2],
}

impl Speakers {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("socket");
        let command = |name| {
            let mut command = Command::new(name);
            command.env("HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path());
            command.env_remove("XDG_CONFIG_HOME");
            command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").stderr(Stdio::null());
            command
        };
        let server = command("pulseaudio")
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L"])
            .arg(format!("module-null-sink format=float32le channels=1 rate={RATE} norewinds=1"))
            .arg("-L")
            .arg(format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ))
            .spawn()
            .expect("pulseaudio");
        wait_for(|found| found == "true", || socket.exists().to_string());
        let recorder = command("parec")
            .args(["--device=null.monitor", "--format=float32le", "--channels=1"])
            .args(["--latency-msec=50", &format!("--rate={RATE}"), "--server"])
            .arg(&socket)
            .stdout(File::create(folder.path().join("recording")).unwrap())
            .spawn()
            .expect("parec");
        Self { folder, processes: [recorder, server] }
    }

    /// What `PULSE_SERVER` should be.
    pub fn address(&self) -> String {
        format!("unix:{}", self.folder.path().join("socket").display())
    }

    /// Every sample so far.
    pub fn recording(&self) -> Vec<f32> {
        let bytes = fs::read(self.folder.path().join("recording")).unwrap();
        bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect()
    }

    /// Whether some part of the recording is much like a short stretch of this file in `assets`,
    /// which begins so many seconds in.
    pub fn have_played(&self, file: &str, from: f32) -> bool {
        let decoder = rodio::Decoder::new(std::io::Cursor::new(assets::read(file))).unwrap();
        let wanted = Vec::from_iter(decoder.skip((from * RATE.get() as f32) as usize).take(1024));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let are_alike = |a: &[f32], b: &[f32]| dot(a, b) > 0.7 * (dot(a, a) * dot(b, b)).sqrt();
        // A glance at the start rules out most parts.
        let matches =
            |part: &[f32]| [48, 1024].iter().all(|&n| are_alike(&part[..n], &wanted[..n]));
        self.recording().windows(wanted.len()).any(matches)
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        for process in &mut self.processes {
            _ = process.kill();
            _ = process.wait();
        }
    }
}
