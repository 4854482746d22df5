//! The functions of `held.rs`. The path is relative to the wasm package, in `web/src/wasm/`.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../tables.js")]
extern "C" {
    pub fn character(name: &str) -> Option<char>;
    pub fn identifier(written: &str) -> String;
    pub fn encoding(label: &str) -> Option<String>;
    pub fn decode(encoding: &str, bytes: &[u8]) -> String;
    pub fn stdlib_row(name: &str) -> Option<String>;
    pub fn fits(encoding: &str, bytes: &[u8]) -> bool;
}
