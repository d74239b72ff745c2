//! Something that moves by pointer or by arrow keys, within the element that contains it.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::page::use_page;
use crate::state::Action;

/// A pointer must move this far along an axis before that axis changes, so a click changes nothing.
const SLACK_PIXELS: f64 = 4.0;
const SHIFT_FACTOR: f64 = 10.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Axis {
    pub value: f64,
    /// How much the containing element spans.
    pub span: f64,
    /// Values snap to multiples of it. At 0 the axis is fixed.
    pub step: f64,
}

impl Axis {
    fn shifted(self, by: f64) -> f64 {
        if self.step > 0.0 { ((self.value + by) / self.step).round() * self.step } else { self.value }
    }

    fn dragged(self, pixels: f64, extent: f64) -> f64 {
        if pixels.abs() < SLACK_PIXELS { self.value } else { self.shifted(pixels / extent * self.span) }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: Classes,
    pub style: String,
    pub label: String,
    pub x: Axis,
    #[prop_or_default]
    pub y: Axis,
    /// The edit that puts it at these values.
    pub edit: Callback<[f64; 2], hpalab_lab::edits::Edit>,
    #[prop_or_default]
    pub select: Callback<()>,
    #[prop_or_default]
    pub remove: Callback<()>,
    #[prop_or_default]
    pub children: Html,
}

/// Where a drag began. The scales are kept, since the drag itself may change them.
#[derive(Clone, Copy)]
struct Grip {
    pointer: [f64; 2],
    extent: [f64; 2],
    axes: [Axis; 2],
    last: [f64; 2],
}

#[component]
pub fn Handle(props: &Props) -> Html {
    let (page, node, grip) = (use_page(), use_node_ref(), use_mut_ref(|| None::<Grip>));
    let (axes, position) =
        ([props.x, props.y], |event: &PointerEvent| [event.client_x(), -event.client_y()].map(f64::from));

    let onpointerdown = {
        let (node, grip) = (node.clone(), grip.clone());
        move |event: PointerEvent| {
            let Some(element) = node.cast::<HtmlElement>().filter(|_| event.button() == 0) else { return };
            let _ = element.set_pointer_capture(event.pointer_id());
            let bounds = element.offset_parent().as_ref().map(Element::get_bounding_client_rect);
            let extent = bounds.map_or([1.0; 2], |bounds| [bounds.width(), bounds.height()]);
            grip.replace(Some(Grip {
                pointer: position(&event),
                extent,
                axes,
                last: axes.map(|axis| axis.value),
            }));
        }
    };
    let onpointermove = {
        let (page, grip, edit) = (page.clone(), grip.clone(), props.edit.clone());
        move |event: PointerEvent| {
            let Some(held) = *grip.borrow() else { return };
            let values = [0, 1].map(|axis| {
                held.axes[axis].dragged(position(&event)[axis] - held.pointer[axis], held.extent[axis])
            });
            if values != held.last {
                grip.replace(Some(Grip { last: values, ..held }));
                page.send(Action::Drag(edit.emit(values)));
            }
        }
    };
    let release = {
        let page = page.clone();
        Callback::from(move |_: PointerEvent| grip.take().into_iter().for_each(|_| page.send(Action::Drop)))
    };
    let onkeydown = {
        let (edit, remove) = (props.edit.clone(), props.remove.clone());
        move |event: KeyboardEvent| {
            let (axis, direction) = match event.key().as_str() {
                "ArrowLeft" => (0, -1.0),
                "ArrowRight" => (0, 1.0),
                "ArrowDown" => (1, -1.0),
                "ArrowUp" => (1, 1.0),
                "Delete" | "Backspace" => return remove.emit(()),
                _ => return,
            };
            if axes[axis].step > 0.0 {
                event.prevent_default();
                let mut values = axes.map(|axis| axis.value);
                values[axis] +=
                    direction * axes[axis].step * if event.shift_key() { SHIFT_FACTOR } else { 1.0 };
                page.send(Action::Edit(edit.emit(values)));
            }
        }
    };
    html! {
        <button ref={node} class={classes!("handle", props.class.clone())} style={props.style.clone()} title={props.label.clone()}
            aria-label={props.label.clone()} onclick={props.select.reform(|_| ())} {onpointerdown} {onpointermove}
            onpointerup={release.clone()} onpointercancel={release} {onkeydown}>
            {props.children.clone()}
        </button>
    }
}
