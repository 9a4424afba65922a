"""Real ranks, placed on mock cards."""

import json
import os
import socket

import harness

HERE = harness.BUILD / "tests/placement"
MASKS = ("CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES")


class Placement(harness.Case):
    def place(self, *words, verb="run", ranks=1, status=0, **env):
        """Returns the ranks' records, and keeps yoke's own lines of stderr in `said`."""
        options = {"ranks": ranks, "status": status, "env": env, "program": HERE / "place_ranks"}
        self.done = self.yoke(verb, HERE / "mocks", *words, **options)
        self.said = [line for line in self.done.stderr.splitlines() if line.startswith("yoke:")]
        lines = [line for line in self.done.stdout.splitlines() if line.startswith("{")]
        return sorted(map(json.loads, lines), key=lambda record: record["rank"])

    def uuids(self, *words, **options):
        return [record["uuid"] for record in self.place(*words, **options)]

    def contexts(self):
        log = self.folder / "contexts.log"
        return sorted(log.read_text().split()) if log.exists() else []

    def assert_said(self, *parts):
        self.assertEqual(len(self.said), 1, self.done.stderr)
        for part in parts:
            self.assertIn(part, self.said[0])

    def test_ranks_that_each_see_their_own_card_zero(self):
        cards = {"MOCK_CARDS_0": "GPU-b:shared", "MOCK_CARDS_1": "GPU-a:shared"}
        records = self.place("cuda", ranks=2, **cards)
        self.assertEqual([record["uuid"] for record in records], ["GPU-b", "GPU-a"])
        self.assertEqual(records[1]["host"], socket.gethostname())
        self.assertEqual(records[1]["pci"], "0000:3b:00.0")
        self.assertEqual(self.said, [])

    def test_sharing_is_announced_once(self):
        uuids = self.uuids("cuda", ranks=4, MOCK_CARDS="GPU-a:shared GPU-b:shared")
        self.assertEqual(uuids, ["GPU-a", "GPU-a", "GPU-b", "GPU-b"])
        self.assert_said("2 ranks share a GPU")

    def test_auto_says_what_it_found(self):
        self.assertEqual(self.place("auto", MOCK_CARDS="GPU-a:shared")[0]["backend"], "cuda")
        self.assert_said("using the cuda back end", "Mock")

    def test_auto_tries_cuda_and_then_hip(self):
        amd = {"MOCK_HIP_CARDS": "GPU-5f1c:shared GPU-a07e:shared"}
        records = self.place("auto", ranks=2, **amd)
        self.assertEqual([record["uuid"] for record in records], ["GPU-5f1c", "GPU-a07e"])
        self.assert_said("using the hip back end")
        self.assertEqual(self.uuids("auto", "GPU-a0", **amd), ["GPU-a07e"])
        self.assertEqual(self.uuids("auto", MOCK_CARDS="GPU-a:shared", **amd), ["GPU-a"])

    def test_auto_says_why_it_takes_the_cpu(self):
        self.assertEqual(self.place("auto")[0]["backend"], "cpu")
        self.assert_said("using the cpu back end", "no driver", *MASKS)

    def test_auto_takes_one_back_end_for_all_ranks(self):
        records = self.place("auto", ranks=2, MOCK_CARDS_0="GPU-a:shared", MOCK_CARDS_1="")
        self.assertEqual([record["backend"] for record in records], ["cpu", "cpu"])
        self.assert_said("rank 1", "no GPU is visible")

    def test_a_named_back_end_never_falls_back_and_shows_the_masks(self):
        masks = {"CUDA_VISIBLE_DEVICES": "1", "ROCR_VISIBLE_DEVICES": "%s"}
        self.assertEqual(self.place("cuda", ranks=2, status=1, MOCK_CARDS="", **masks), [])
        self.assert_said("CUDA_VISIBLE_DEVICES='1'", "ROCR_VISIBLE_DEVICES='%s'", *MASKS)

    def test_gpus_asks_for_a_gpu(self):
        self.place("auto", "0", status=1)
        self.assert_said("--gpus needs a GPU", "cuda: no driver", "hip: no driver")
        self.place("cpu", "0", status=2)
        self.assert_said("--gpus")

    def test_only_the_chosen_card_gets_a_context(self):
        cards = "GPU-a:prohibited GPU-b:exclusive GPU-c:exclusive"
        self.assertEqual(self.uuids("cuda", MOCK_CARDS=cards), ["GPU-b"])
        self.assertEqual(self.contexts(), ["GPU-b"])

    def test_prohibited_cards_are_named_as_such(self):
        self.place("cuda", status=1, MOCK_CARDS="GPU-a:prohibited")
        self.assert_said("compute mode prohibited")

    def test_a_card_of_another_job_is_passed_over(self):
        self.write("GPU-a.held", "")
        cards = "GPU-a:exclusive GPU-b:exclusive GPU-c:exclusive"
        self.assertEqual(self.uuids("cuda", ranks=2, MOCK_CARDS=cards), ["GPU-c", "GPU-b"])
        self.assertEqual(self.contexts(), ["GPU-a", "GPU-b", "GPU-c"])

    def test_a_named_card_is_not_passed_over(self):
        self.write("GPU-a.held", "")
        self.place("cuda", "0", status=1, MOCK_CARDS="GPU-a:exclusive GPU-b:shared")
        self.assert_said("GPU-a", "compute mode exclusive", "busy")

    def test_extra_ranks_move_to_a_card_that_shares(self):
        uuids = self.uuids("cuda", ranks=4, MOCK_CARDS="GPU-a:exclusive GPU-b:shared")
        self.assertEqual(sorted(uuids), ["GPU-a", "GPU-b", "GPU-b", "GPU-b"])

    def test_an_exclusive_card_refuses_a_second_rank(self):
        self.place("auto", ranks=2, status=1, MOCK_CARDS="GPU-a:exclusive")
        self.assert_said("rank ", "compute mode exclusive", "MPS")

    def test_an_exclusive_card_is_shared_under_mps(self):
        uuids = self.uuids("cuda", ranks=2, MOCK_CARDS="GPU-a:exclusive", MOCK_MPS="1")
        self.assertEqual(uuids, ["GPU-a", "GPU-a"])

    def test_cpu_ranks_divide_the_cores(self):
        node = "package:2 core:4 pu:1"
        records = self.place("cpu", ranks=2, HWLOC_SYNTHETIC=node)
        self.assertEqual([(r["cpus"], r["threads"]) for r in records], [("0-3", 4), ("4-7", 4)])

    def test_the_record_is_the_real_binding(self):
        for record in self.place("cpu", ranks=2):
            spans = [[int(end) for end in span.split("-")] for span in record["cpus"].split(",")]
            self.assertEqual(sum(span[-1] - span[0] + 1 for span in spans), record["affinity"])

    def test_a_binding_from_outside_stays(self):
        allowed = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, allowed)
        os.sched_setaffinity(0, {max(allowed)})
        (record,) = self.place("cpu")
        self.assertEqual((record["cpus"], record["threads"]), (str(max(allowed)), 1))

    def test_listing_opens_nothing(self):
        self.place("auto", verb="list", ranks=2, MOCK_CARDS="GPU-a:exclusive GPU-b:shared")
        self.assertRegex(self.done.stdout, r"0  Mock .* exclusive +0000:3b:00.0 +GPU-a\n")
        self.assertRegex(self.done.stdout, r"\n +1 .* GPU-b\n$")
        self.assertEqual(self.contexts(), [])


if __name__ == "__main__":
    harness.main()
