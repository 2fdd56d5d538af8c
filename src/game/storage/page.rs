//! The web page round the browser build: its address, and files in and out through `web/files.js`.
//! Outside a browser, each of these does nothing.

use base64::prelude::*;

/// Whether this is the browser build, whose users know no folders.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

pub fn address() -> Option<String> {
    call("wassaAddress", &[])
}

pub fn download(name: &str, text: &str) {
    call("wassaDownload", &[name, text]);
}

/// Shows the browser's file picker. What is picked comes from [`take_file`].
pub fn pick_file() {
    call("wassaPickFile", &[]);
}

/// The name and the bytes of a file that has been picked, or dropped on the page.
pub fn take_file() -> Option<(String, Vec<u8>)> {
    let answer = call("wassaTakeFile", &[])?;
    let (bytes, name) = answer.split_once(' ')?;
    Some((name.to_owned(), BASE64_STANDARD.decode(bytes).ok()?))
}

#[cfg(target_arch = "wasm32")]
pub(super) fn call(name: &str, arguments: &[&str]) -> Option<String> {
    use web_sys::{
        js_sys::{Array, Function, Reflect},
        wasm_bindgen::{JsCast, JsValue},
    };

    let window = web_sys::window()?;
    let function: Function = Reflect::get(&window, &name.into()).ok()?.dyn_into().ok()?;
    let arguments: Array = arguments.iter().map(|&text| JsValue::from(text)).collect();
    Reflect::apply(&function, &window, &arguments).ok()?.as_string()
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn call(_: &str, _: &[&str]) -> Option<String> {
    None
}
