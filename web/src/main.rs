//! The playground page. The text is its only editable state; everything else is derived from it.

mod address;
mod api;
mod app;
mod browser;
mod cause;
mod cluster;
mod controls;
mod deferred;
mod dialog;
mod dialogs;
mod dock;
mod editor;
mod failure;
mod fix;
mod gallery;
mod guesses;
mod header;
mod history;
mod host;
mod icons;
mod import;
mod inspector;
mod jobs;
mod lessons;
mod manual;
mod map;
mod page;
mod pasted;
mod problems;
mod runs;
mod saving;
mod sharing;
mod situations;
mod state;
mod storage;
mod summary;
mod table;
mod task;
mod theme;
mod timeline;
mod tuner;
mod versions;
mod welcome;
mod why;
mod widgets;
mod workers;
mod workloads;

fn main() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    hpalab_lab::messages::shipped::set_source(host::shipped);
    if web_sys::window().is_none() {
        return workers::serve();
    }
    api::publish();
    let root = gloo::utils::document().get_element_by_id("page").expect("index.html has it");
    yew::Renderer::<app::App>::with_root(root).render();
}
