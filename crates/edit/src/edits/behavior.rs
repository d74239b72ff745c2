//! Usual choices of windows and policies.

use hpalab_messages::Message;
use hpalab_model::hpa::Direction;
use serde_json::{Value, json};

use super::draft::Draft;
use super::{Refusal, manifests};
use crate::controls::Owner;

mod words {
    hpalab_messages::catalog! {
        quick = "Preset: fast up, fast down" | "预设：快扩快缩";
        cautious = "Preset: fast up, slow down" | "预设：快扩慢缩";
        gentle = "Preset: slow up, slow down" | "预设：慢扩慢缩";
        never_down = "Preset: never scale down" | "预设：从不缩容";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Quick,
    Cautious,
    Gentle,
    NeverDown,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Quick, Self::Cautious, Self::Gentle, Self::NeverDown];

    pub fn label(self) -> Message {
        [words::quick, words::cautious, words::gentle, words::never_down][self as usize]()
    }

    /// A field that is left out has Kubernetes' default.
    fn rules(self, direction: Direction) -> Value {
        let policy = |kind, value, period| json!({"type": kind, "value": value, "periodSeconds": period});
        let rules =
            |window, policies: &[Value]| json!({"stabilizationWindowSeconds": window, "policies": policies});
        match (self, direction) {
            (Self::Gentle, Direction::Up) => rules(60, &[policy("Percent", 50, 60), policy("Pods", 2, 60)]),
            (_, Direction::Up) => rules(0, &[policy("Percent", 100, 15), policy("Pods", 4, 15)]),
            (Self::Quick, Direction::Down) => json!({"stabilizationWindowSeconds": 60}),
            (Self::Cautious | Self::Gentle, Direction::Down) => rules(600, &[policy("Percent", 10, 60)]),
            (Self::NeverDown, Direction::Down) => json!({"selectPolicy": "Disabled"}),
        }
    }
}

/// A tolerance stays as it is.
pub(super) fn use_preset(draft: &mut Draft, preset: Preset) -> Result<(), Refusal> {
    manifests::upgrade(draft)?;
    for direction in Direction::BOTH {
        let (rules, place) = (preset.rules(direction), Owner::Hpa.spec("behavior").key(direction.field()));
        let steps = ["stabilizationWindowSeconds", "selectPolicy", "policies"]
            .map(|key| (place.key(key), rules.get(key).cloned()));
        let (written, removed): (Vec<_>, Vec<_>) = steps.into_iter().partition(|(_, value)| value.is_some());
        draft.write(written.into_iter().chain(removed))?;
    }
    Ok(())
}
