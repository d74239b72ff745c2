//! How Argo Rollouts turns a weight into pods where no router splits the traffic.

/// With no router: the canary and stable counts whose ratio comes nearest to the weight. It may take one
/// surge pod to get nearer, and leaves neither side empty at a weight between 0 and 100.
pub(super) fn counts_by_weight(replicas: i32, weight: i32, surge: i32) -> (i32, i32) {
    let hundredths = |total: i32| i64::from(total) * i64::from(weight);
    let (fewer, more) = ((hundredths(replicas) / 100) as i32, ((hundredths(replicas) + 99) / 100) as i32);
    let may_be_empty = weight == 0 || weight == 100 || (replicas == 1 && surge == 0);
    let may_round_down = |total: i32| hundredths(total) % 100 != 50 && (fewer > 0 || may_be_empty);
    let choices = [
        (more, replicas, more < replicas || may_be_empty),
        (fewer, replicas, may_round_down(replicas)),
        (more, replicas + 1, surge > 0),
        (fewer, replicas + 1, surge > 0 && may_round_down(replicas + 1)),
    ];
    let miss =
        |canary: i32, total: i32| (100.0 * f64::from(canary) / f64::from(total) - f64::from(weight)).abs();
    let allowed = choices.into_iter().filter(|(.., is_allowed)| *is_allowed && replicas > 0);
    let nearest = allowed.min_by(|one, other| miss(one.0, one.1).total_cmp(&miss(other.0, other.1)));
    nearest.map_or((0, replicas), |(canary, total, _)| (canary, total - canary))
}

#[cfg(test)]
mod tests {
    use super::counts_by_weight;

    #[test]
    fn pod_counts_come_as_near_to_the_weight_as_they_can() {
        // (replicas, weight, surge) and (canary, stable).
        let cases = [
            ((10, 20, 3), (2, 8)),
            ((10, 41, 0), (4, 6)),
            ((10, 5, 0), (1, 9)),
            ((10, 5, 1), (1, 10)),
            ((4, 20, 1), (1, 4)),
            ((10, 99, 0), (9, 1)),
            ((10, 100, 3), (10, 0)),
            ((0, 50, 1), (0, 0)),
        ];
        for ((replicas, weight, surge), counts) in cases {
            assert_eq!(counts_by_weight(replicas, weight, surge), counts, "{replicas} at {weight}%");
        }
    }
}
