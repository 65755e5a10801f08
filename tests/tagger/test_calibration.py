import numpy as np
import pytest
from scipy.special import expit

from jadwal.tagger.calibration import calibration_error, fit_calibration


def test_platt_scaling_recovers_a_known_distortion():
    rng = np.random.default_rng(1)
    log_odds = rng.normal(1, 2, 20_000)
    right = rng.random(20_000) < expit(0.6 * log_odds - 0.5)
    assert fit_calibration((expit(log_odds), right)) == pytest.approx([0.6, -0.5], abs=0.05)


def test_the_error_is_the_gap_in_each_bin_weighted_by_its_size():
    confidences, right = np.array([0.95, 0.95, 0.95, 0.35]), np.array([True, True, False, False])
    assert calibration_error(confidences, right) == pytest.approx((0.85 + 0.35) / 4)
