//! The table of KEDA's scalers.

use std::sync::LazyLock;

pub(super) struct Scaler {
    pub kind: &'static str,
    /// The first that is written counts, here and below.
    pub target_keys: Vec<&'static str>,
    pub default_target: Option<f64>,
    pub activation_keys: Vec<&'static str>,
    pub default_activation: f64,
    traits: Vec<&'static str>,
}

pub(super) static SCALERS: LazyLock<Vec<Scaler>> = LazyLock::new(|| {
    let rows = include_str!("scalers.txt").lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| Scaler::parse(row).expect("a row has six cells")).collect()
});

impl Scaler {
    fn parse(row: &'static str) -> Option<Self> {
        let list = |cell: &'static str| cell.split(',').filter(|word| *word != "-").collect();
        let mut cells = row.split(" | ");
        Some(Self {
            kind: cells.next()?,
            target_keys: list(cells.next()?),
            default_target: cells.next()?.parse().ok(),
            activation_keys: list(cells.next()?),
            default_activation: cells.next()?.parse().ok()?,
            traits: list(cells.next()?),
        })
    }

    pub fn of(kind: &str) -> Option<&'static Self> {
        SCALERS.iter().find(|scaler| scaler.kind == kind)
    }

    pub fn has(&self, name: &str) -> bool {
        self.traits.contains(&name)
    }
}

/// Every type of trigger.
pub(super) fn kinds() -> impl Iterator<Item = &'static str> + Clone {
    ["cpu", "memory", "cron"].into_iter().chain(SCALERS.iter().map(|scaler| scaler.kind))
}

/// Whether any type keeps its target under this key.
pub(super) fn is_target_key(key: &str) -> bool {
    SCALERS.iter().any(|scaler| scaler.target_keys.contains(&key))
}
