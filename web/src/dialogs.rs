//! The one dialog that is open.

use hpalab_lab::audit::formats::labels;
use hpalab_lab::examples;
use hpalab_lab::messages::{course, frame, page as words, saving, share, version};
use yew::prelude::*;

use crate::cluster::Cluster;
use crate::dialog::Dialog;
use crate::gallery::Gallery;
use crate::lessons::Lessons;
use crate::manual::{Manual, Topic};
use crate::page::Page;
use crate::saving::Saved;
use crate::sharing::{Changes, Share};
use crate::state::{Action, DialogKind, State};
use crate::versions::Versions;

pub fn open_dialog(page: &Page, state: &UseReducerHandle<State>) -> Option<Html> {
    let (kind, state, close) = (state.view.dialog.clone()?, state.clone(), page.on(Action::Open(None)));
    let is_wide = matches!(kind, DialogKind::Examples | DialogKind::Cluster | DialogKind::Manual(_));
    let (title, topic, body) = match kind {
        DialogKind::Examples => {
            let current = examples::with_text(&state.text).map(|example| example.id);
            (words::examples(), None, html!(<Gallery {current} close={close.clone()} />))
        }
        DialogKind::Lessons => {
            (course::lessons(), Some(Topic::Workshop), html!(<Lessons {state} close={close.clone()} />))
        }
        DialogKind::Cluster => {
            (labels::cluster(), Some(Topic::Audit), html!(<Cluster {state} close={close.clone()} />))
        }
        DialogKind::Manual(start) => (frame::manual(), None, html!(<Manual {start} close={close.clone()} />)),
        DialogKind::Saved => (saving::title(), None, html!(<Saved {state} close={close.clone()} />)),
        DialogKind::Versions => {
            let release = state.manifests.as_ref().map(|manifests| manifests.setup.scenario.cluster.release);
            (version::title(), None, html!(<Versions release={release.unwrap_or_default()} />))
        }
        DialogKind::Share => (share::share(), Some(Topic::Sharing), html!(<Share {state} />)),
        DialogKind::Patch => (frame::get_command(), Some(Topic::Sharing), html!(<Changes {state} />)),
    };
    Some(html!(<Dialog title={page.say(title)} {close} {is_wide} {topic}>{body}</Dialog>))
}
