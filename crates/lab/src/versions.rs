//! The table of differences between Kubernetes versions, in words.

use hpalab_messages::{Message, version};
use hpalab_model::Feature;
use hpalab_model::version::{Difference, Evidence};

pub fn change(feature: Feature) -> Message {
    match feature {
        Feature::Behavior => version::behavior(),
        Feature::UtilizationGuard => version::utilization_guard(),
        Feature::IgnoredSamplesDropped => version::ignored_samples_dropped(),
        Feature::PlainValueGuard => version::plain_value_guard(),
        Feature::FailureBlocksScaleDown => version::failure_blocks_scale_down(),
        Feature::WindowsAsEnvelope => version::windows_as_envelope(),
        Feature::MinPolicyHonoured => version::min_policy_honoured(),
        Feature::ServesV2 => version::serves_v2(),
        Feature::PolicyBaseCountsBothDirections => version::policy_base(),
        Feature::UnknownFieldsRefused => version::unknown_fields_refused(),
        Feature::V2Beta1Removed => version::api_removed("autoscaling/v2beta1"),
        Feature::V2Beta2Removed => version::api_removed("autoscaling/v2beta2"),
        Feature::FillInFollowsHighTarget => version::fill_in_follows_target(),
        Feature::NoFillInAtRatioOne => version::no_fill_in_at_one(),
        Feature::ContainerResource => version::container_resource(),
        Feature::StoredAsV2 => version::stored_as_v2(),
        Feature::NativeSidecars => version::native_sidecars(),
        Feature::ToleranceAsBand => version::tolerance_as_band(),
        Feature::ObjectStatusNamesObject => version::object_status(),
        Feature::AbsentContainerIsMissing => version::absent_container(),
        Feature::TargetGroupRequired => version::target_group_required(),
        Feature::MemoryStatusInBinary => version::memory_status(),
        Feature::PodLevelRequests => version::pod_level_requests(),
        Feature::ConfigurableTolerance => version::configurable_tolerance(),
        Feature::AmbiguousSelector => version::ambiguous_selector(),
        Feature::AbsentContainerFails => version::absent_container_fails(),
        Feature::EditSyncsAtOnce => version::edit_syncs_at_once(),
        Feature::StatefulSetMaxUnavailable => version::stateful_set_max_unavailable(),
        Feature::ScaleToZero => version::scale_to_zero(),
        Feature::ScaledToZeroCondition => version::scaled_to_zero_condition(),
    }
}

pub fn evidence(difference: &Difference) -> Message {
    match difference.evidence {
        Evidence::ReleaseNotes => version::from_release_notes(),
        Evidence::Recorded(before, after) if difference.is_assumed() => {
            version::assumed_between(before, after)
        }
        Evidence::Recorded(..) => version::recorded(),
    }
}
