//! The other side of `script/boot.ts` and, in a worker, of `script/workers/worker.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = engineReady)]
    pub fn engine_ready(simulate: JsValue);

    /// A text that is not in the program; see `script/shipped.ts`.
    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn shipped(collection: &str, key: &str) -> Option<String>;

    /// Whether the program's second part has come; see `build/parts.ts`. A call into it before then holds the page up.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = isWhole)]
    pub fn is_whole() -> bool;

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = whenWhole)]
    pub fn when_whole(then: JsValue);

    /// Names the text that is about to be read, which is the one to offer should the engine fail.
    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn keep(text: &str);

    /// Whether to open this text, which is so unless the page hung or failed on it the last time.
    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn attempt(text: &str) -> bool;

    /// Lets a text that was held back be opened again.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = clearSuspicion)]
    pub fn clear_suspicion();

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = setFailureWords)]
    pub fn set_failure_words(title: &str, body: &str, download: &str, reload: &str);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = startJob)]
    pub fn start_job(name: &str, input: Vec<u8>, is_urgent: bool, listener: &JsValue) -> u32;

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = cancelJob)]
    pub fn cancel_job(id: u32);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = workerCount)]
    pub fn worker_count() -> usize;

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = serveJobs)]
    pub fn serve_jobs(run: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = reportProgress)]
    pub fn report_progress(progress: Vec<u8>);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = mountEditor)]
    pub fn mount_editor(
        parent: &Element,
        on_ready: JsValue,
        on_change: JsValue,
        on_cursor: JsValue,
        complete: JsValue,
    );

    /// `missing` is shown if the manual cannot be fetched. `open_example` gets an example's id.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = showManual)]
    pub fn show_manual(parent: &Element, page: &str, language: &str, missing: &str, open_example: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn copy(text: &str, report: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost)]
    pub fn download(name: &str, text: &str);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = downloadCharts)]
    pub fn download_charts(name: &str);

    /// Takes the loading screen away. `open` gets what was pasted or typed there; see `script/loading.ts`.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = finishLoading)]
    pub fn finish_loading(open: JsValue);

    /// `receive` gets what comes of each drop or choice of files.
    #[wasm_bindgen(js_namespace = hpalabHost, js_name = onFiles)]
    pub fn on_files(receive: JsValue);

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = chooseFile)]
    pub fn choose_file();

    #[wasm_bindgen(js_namespace = hpalabHost, js_name = chooseFolder)]
    pub fn choose_folder();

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

/// Objects and arrays, where the default would be `Map`s.
pub fn plain(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}
