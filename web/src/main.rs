//! The playground page. The text is its only editable state; everything else is derived from it.

mod app;
mod controls;
mod editor;
mod header;
mod history;
mod host;
mod icons;
mod inspector;
mod page;
mod problems;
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
