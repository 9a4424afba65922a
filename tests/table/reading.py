"""Has the plugin in reader.c read many files in one job."""

import json

import harness

READER = str(harness.BUILD / "tests/table/reader.so")


class Reading(harness.Case):
    def read_files(self, files, *words, **options):
        """`files` maps paths to the names to read. Gives {name: column} or a message for each."""
        stage = {"use": READER, "files": files, **options}
        self.write("job.yaml", json.dumps({"stages": [stage]}, ensure_ascii=False))
        lines = self.run_input("job.yaml", *words).stdout.splitlines()
        self.assertEqual(len(lines), len(files))
        return [self.outcome(json.loads(line)) for line in lines]

    def outcome(self, columns):
        status, message = columns.pop("status"), columns.pop("error")
        if status:
            self.assertEqual(status, 2, message)
            return message
        for column in columns.values():
            column["values"] = [float(word) for word in column["values"].split()]
        return columns

    def read_texts(self, cases, *words):
        """Each case is a file's text or bytes, and the names to read."""
        files = {}
        for index, (content, names) in enumerate(cases):
            path = self.folder / f"{index}.csv"
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            files[path.name] = list(names)
        return self.read_files(files, *words)

    def assert_values(self, columns, expected):
        self.assertIsInstance(columns, dict)
        self.assertEqual([column["values"] for column in columns.values()], expected)
