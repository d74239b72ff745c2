//! The playground page. The text is its only editable state; everything else is derived from it.

mod address;
mod app;
mod browser;
mod controls;
mod dialog;
mod editor;
mod fix;
mod header;
mod history;
mod host;
mod icons;
mod import;
mod inspector;
mod lessons;
mod page;
mod problems;
mod sharing;
mod state;
mod storage;
mod summary;
mod table;
mod theme;
mod timeline;
mod versions;
mod why;
mod widgets;

fn main() {
    std::panic::set_hook(Box::new(|panic| gloo::console::error!(panic.to_string())));
    host::publish_engine();
    yew::Renderer::<app::App>::new().render();
}
