//! A system to run once, when a key or a widget asks for it.

use std::sync::Arc;

use bevy::{
    ecs::system::{RunSystemError, RunSystemOnce},
    prelude::*,
};

/// A one-shot system that takes a `T`. If it returns an error, the user is shown it.
pub struct Task<T = ()>(Arc<dyn Fn(&mut World, T) -> Result<(), RunSystemError> + Send + Sync>);

/// A [`Task`] has returned this error.
#[derive(Event)]
pub struct Failed(pub String);

impl Task {
    pub fn new<M>(system: impl IntoSystem<(), (), M> + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |world, ()| world.run_system_once(system.clone())))
    }

    pub fn run(&self, world: &mut World) {
        self.run_with(world, ());
    }
}

impl<T: 'static> Task<T> {
    /// From a system whose first parameter is `In<T>`.
    pub fn with<M>(system: impl IntoSystem<In<T>, (), M> + Clone + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |world, input| world.run_system_once_with(system.clone(), input)))
    }

    pub fn run_with(&self, world: &mut World, input: T) {
        if let Err(RunSystemError::Failed(error)) = self.0(world, input) {
            // With `RUST_BACKTRACE` set, numbered frames follow the message.
            let is_frame = |line: &str| {
                line.trim_start().split_once(": ").is_some_and(|(at, _)| at.parse::<u8>().is_ok())
            };
            let text = error.to_string();
            let message = Vec::from_iter(text.lines().take_while(|line| !is_frame(line)));
            world.trigger(Failed(message.join("\n")));
        }
    }
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Command for Task {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.run(world);
    }
}

/// A [`Task`], or a system that can be one.
pub trait IntoTask<Marker> {
    fn into_task(self) -> Task;
}

impl IntoTask<()> for Task {
    fn into_task(self) -> Task {
        self
    }
}

impl<M, S: IntoSystem<(), (), M> + Clone + Send + Sync + 'static> IntoTask<(M,)> for S {
    fn into_task(self) -> Task {
        Task::new(self)
    }
}
