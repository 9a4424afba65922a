"""Holds today's headers and binaries to the rules of docs/compatibility.md."""

import re
import subprocess
from pathlib import Path

import h5py
from harness import BUILD, SOURCE, Case, main

HERE = Path(__file__).resolve().parent
FROZEN = [f"-I{HERE}/frozen"]
TODAY = [f"-I{SOURCE}/{part}/include" for part in ("core", "plugins/md", "plugins/fit")]
ALL_HEADERS = "#include <yoke/fit.h>\n#include <yoke/md.h>\n#include <yoke/md_style.h>\n"

# Besides those with a struct_size: the structs whose size a plugin states, or that it never makes.
GROWING = """
    yoke_services yoke_option yoke_port yoke_offer yoke_symbol yoke_column yoke_translation
    yoke_fit_parameter yoke_fit_set yoke_fit_points md_services md_instance md_words md_state
    md_units md_topology md_atom_buffers md_list_arguments md_pair_values md_resolved_terms
    md_potential_file md_value_facts md_measures""".split()
ENUM_ENDS = ["MD_KINDS_END"]  # counts that no struct's size depends on


def tool(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def preprocess(includes, *flags):
    return tool("cc", "-E", "-P", *flags, *includes, "-", input=ALL_HEADERS)


def structs(text):
    """The declarations of each struct's members, without blanks. The tables are structs too."""
    found = re.findall(r"struct ((?:yoke|md)_\w+) \{(.*?)\}", text, re.S)
    return {name: re.sub(r"\s", "", body).split(";")[:-1] for name, body in found}


def enumerators(text):
    bodies = re.findall(r"\benum\b[\w\s]*\{(.*?)\}", text, re.S)
    names = re.findall(r"(?:^|,)\s*((?:YOKE|MD)_\w+)", ",".join(bodies))
    return [name for name in names if name not in ENUM_ENDS]


class Headers(Case):
    def test_structs_and_tables_only_grow_at_their_ends(self):
        old, new = structs(preprocess(FROZEN)), structs(preprocess(TODAY))
        self.assertLessEqual(set(GROWING), set(old))
        for name, members in old.items():
            grows = name in GROWING or "struct_size" in members[0]
            with self.subTest(name):
                self.assertEqual(new[name][: len(members)] if grows else new[name], members)

    def test_constants_keep_their_values(self):
        names = [*enumerators(preprocess(FROZEN)), "YOKE_ABI", "YOKE_ALL_ROWS"]
        self.assertIn("MD_KSPACE", names)
        lines = "".join(f'printf("{name} %lld\\n", (long long){name});' for name in names)
        source = self.write("values.c", f"{ALL_HEADERS}int main(void) {{ {lines} }}")

        def values(includes):
            tool("cc", *includes, source, "-o", self.folder / "values")
            return tool(self.folder / "values").splitlines()

        self.assertEqual(values(TODAY), values(FROZEN))

    def test_no_name_disappears(self):
        def names(includes):
            text = preprocess(includes, "-dD")
            return set(re.findall(r"\b(?:yoke|md|YOKE|MD)_\w+", text))

        self.assertEqual(names(FROZEN) - names(TODAY), set())

    def test_the_macros_work_in_cxx(self):
        flags = ["-std=c++17", "-Wall", "-Werror", "-shared", "-fPIC", *TODAY]
        tool("c++", *flags, HERE / "macros.cpp", "-o", self.folder / "macros.so")
        self.write("job.yaml", "stages: [{use: macros.so}]")
        self.assertEqual(self.run_input("job.yaml").stdout, "9 12 15\n")


class Words(Case):
    def test_no_command_option_or_key_disappears(self):
        for line in (HERE / "words.txt").read_text().splitlines()[1:]:
            topic, *words = line.split()
            page = self.yoke(*([topic] if topic == "--help" else ["plugins", topic])).stdout
            self.assertEqual(set(words) - set(re.findall(r"^  ([-\w]+)", page, re.M)), set(), topic)


class Binaries(Case):
    def test_the_exported_symbols(self):
        for line in (HERE / "exports.txt").read_text().splitlines()[1:]:
            pattern, *names = line.split()
            paths = list(BUILD.glob(pattern))
            self.assertTrue(paths, pattern)
            for path in paths:
                ours = re.findall(r" (\w) ((?:yoke|md)\w*)", tool("nm", "-D", path))
                self.assertEqual([name for _, name in ours], names, path)
                self.assertNotIn("U", dict(ours), path)

    def results(self, example, plugins):
        job = SOURCE / "examples" / example / "job.yaml"
        self.run_input(job, "--plugin-path", plugins, "-o", "out.h5", "--force")
        found = {}

        def note(path, item):
            if isinstance(item, h5py.Dataset) and item.dtype.kind in "fiu":
                found[path] = item[()].tobytes()

        with h5py.File(self.folder / "out.h5") as output:
            output.visititems(note)
        return {path: data for path, data in found.items() if not path.startswith("timing/")}

    def test_plugins_built_against_the_frozen_headers(self):
        for name in ("heat", "contacts", "my_lj", "geometric"):
            folder = SOURCE / "examples" / name
            flags = ["-shared", "-fPIC", *FROZEN, "-o", self.folder / f"{name}.so"]
            if (folder / "kernels.h").exists():
                flags.append(f"-DYOKE_KERNELS={name}_kernels,kernels.h")
            tool("cc", *flags, f"{name}.c", "-lm", cwd=folder)
            with self.subTest(name):
                old, new = self.results(name, self.folder), self.results(name, BUILD / "examples")
                self.assertTrue(old)
                self.assertEqual([path for path in new if old[path] != new[path]], [])


if __name__ == "__main__":
    main()
