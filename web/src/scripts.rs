//! What the page's scripts offer. Each says there what it does.

use std::time::{Duration, SystemTime};

use js_sys::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub type Given;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Given) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Given) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn modified(this: &Given) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn handle(this: &Given) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = knownAs)]
    pub fn known_as(this: &Given) -> Option<String>;

    #[wasm_bindgen(js_name = hasPickers)]
    pub fn has_pickers() -> bool;
    #[wasm_bindgen(catch, js_name = pickFiles)]
    pub async fn pick_files(extensions: Vec<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = pickFolder)]
    pub async fn pick_folder() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = pickPlace)]
    pub async fn pick_place(name: &str) -> Result<JsValue, JsValue>;
    pub fn download(name: &str, bytes: Vec<u8>);
}

#[wasm_bindgen(raw_module = "./handles.js")]
extern "C" {
    pub fn link(path: &str, given: &Given);
    #[wasm_bindgen(js_name = isLinked)]
    pub fn is_linked(path: &str) -> bool;
    #[wasm_bindgen(js_name = askToRead)]
    pub fn ask_to_read(path: &str);
    #[wasm_bindgen(catch, js_name = prepareToWrite)]
    pub async fn prepare_to_write(path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = writeInPlace)]
    pub async fn write_in_place(path: &str, bytes: Vec<u8>) -> Result<(), JsValue>;
}

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn keep(path: &str, kept: usize, added: Vec<u8>, is_work: bool);
    pub fn forget(path: &str);
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = showState)]
    pub fn show_state(title: &str, is_unsaved: bool, is_busy: bool);
}

/// The words of what a script threw.
pub fn cause(thrown: JsValue) -> String {
    Error::from(thrown).message().into()
}

/// A script's time, which is in milliseconds.
pub fn time(milliseconds: f64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds as u64)
}
