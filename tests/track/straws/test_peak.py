"""The input that comes with yoke: straw-sim, track, histogram and fit."""

from harness import DEVICE, SOURCE, main
from numpy.testing import assert_allclose
from straws import StrawCase, read_group


class Peak(StrawCase):
    def run_peak(self, collisions):
        """The fit, the hits, and the bytes that were downloaded other than the stored tracks."""
        job = SOURCE / "inputs/momentum-peak.yaml"
        self.run_input(job, "--set", f"collisions={collisions}", "-o", "out.h5", "--force")
        with self.open() as out:
            fitted = dict(zip(out["fit/name"].asstr(), out["fit/value"]))
            stored = sum(column.nbytes for column in read_group(out["track"]).values())
            return (
                fitted,
                out["straw-sim"].attrs["hits"],
                out["timing/download_bytes"][:].sum() - stored,
            )

    def test_the_peak_is_recovered_without_downloading_hits(self):
        fitted, hits, downloaded = self.run_peak(1200)
        assert_allclose(fitted["peak"], 0.8, rtol=0.003)
        self.assertLess(abs(fitted["width"]), 0.02)
        if DEVICE == "cpu":
            return  # the host is the device
        # The times at the cuts do cross, but under half a byte of each further hit's 12.
        _, fewer_hits, for_fewer = self.run_peak(300)
        self.assertTrue(0 < for_fewer < 400_000, for_fewer)
        self.assertLess(downloaded - for_fewer, (hits - fewer_hits) / 2)


if __name__ == "__main__":
    main()
