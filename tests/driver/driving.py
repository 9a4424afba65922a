"""What the driver's tests share: the test plugins, and ways to look at a run."""

import json

import harness

GOOD = harness.BUILD / "tests/driver/good"
BAD = harness.BUILD / "tests/driver/bad"


class Case(harness.Case):
    def yoke(self, *words, env=None, **options):
        return super().yoke(*words, env={"YOKE_PLUGIN_PATH": str(GOOD), **(env or {})}, **options)

    def run_job(self, text, *words, **options):
        self.write("job.yaml", text)
        return self.run_input("job.yaml", *words, **options)

    def echoed(self, done):
        """The options that each stage of the plugin `echo` got."""
        return [json.loads(line) for line in done.stdout.splitlines()]

    def assert_has(self, found, **expected):
        self.assertEqual({key: found[key] for key in expected}, expected)

    def assert_says(self, done, *parts):
        """Require that stderr has every part, and the first of them once."""
        for part in parts:
            self.assertIn(part, done.stderr)
        self.assertEqual(done.stderr.count(parts[0]), 1, done.stderr)

    def outputs(self):
        return sorted(path.name for path in self.folder.glob("*.h5"))
