//! The other side of `script/boot.ts`.

use hpalab_lab::{Options, analyze_text, json};
use hpalab_messages::Language;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = engineReady)]
    fn engine_ready(simulate: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = mountEditor)]
    pub fn mount_editor(
        parent: &Element,
        on_ready: JsValue,
        on_change: JsValue,
        on_cursor: JsValue,
        complete: JsValue,
    );

    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn copy(text: &str, report: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = downloadCharts)]
    pub fn download_charts(name: &str);

    /// `receive` gets the text of each file that is dropped or chosen, or nothing if it is not text.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = onFile)]
    pub fn on_file(receive: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = chooseFile)]
    pub fn choose_file();

    #[derive(Clone, PartialEq)]
    pub type Editor;

    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);

    #[wasm_bindgen(method, js_name = setProblems)]
    pub fn set_problems(this: &Editor, problems: JsValue);

    #[wasm_bindgen(method, js_name = setLabel)]
    pub fn set_label(this: &Editor, label: &str);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: u32);
}

/// Gives `window.hpalab.simulate` its engine.
pub fn publish_engine() {
    let simulate =
        |text: String| plain(&json::simulation(&analyze_text(&text, &Options::default()), Language::English));
    engine_ready(Closure::<dyn Fn(String) -> JsValue>::new(simulate).into_js_value());
}

/// Objects and arrays, where the default would be `Map`s.
pub fn plain(value: &serde_json::Value) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}
