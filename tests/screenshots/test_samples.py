import pytest

from tools.screenshots.samples import altered_copies, samples_in
from tools.screenshots.scoring import Outcome, outcome_of

from ..helpers import SAMPLES

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="needs MINESWEEPER_SAMPLES")


@pytest.mark.parametrize("is_altered", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_real_screenshots_are_read(is_altered):
    outcomes = {True: [], False: []}
    for sample in samples_in(SAMPLES / "screenshots"):
        for pixels in altered_copies(sample).values() if is_altered else [sample.pixels]:
            outcomes[sample.is_classic].append(outcome_of(pixels, sample.rows))
    for is_classic, share in ((True, 0.95), (False, 0.85)):
        group = outcomes[is_classic]
        assert sum(outcome.is_right for outcome in group) >= share * len(group) > 0
        assert group.count(Outcome.SURE) >= len(group) / 2
        assert Outcome.SILENT not in group
