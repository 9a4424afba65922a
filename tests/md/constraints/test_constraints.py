"""fix shake and fix rattle against LAMMPS, and what they say when they fail."""

import re

import oracle
from harness import Case, thermo_tables
from molecules import ETHYL, LOPSIDED, PAIR, TERMS, WATER, data_file

SPECIES = [WATER, LOPSIDED, PAIR, ETHYL]
FILES = {
    "tilted.data": data_file(SPECIES, 4, 4.6, (3, -2, 4)),
    "thin.data": data_file(SPECIES, 2, 4.6),
    "drop.data": data_file(SPECIES, 4, 4.6, (3, -2, 4), margin=6),
}


def system(file="tilted.data"):
    return f"""units real
atom_style full
read_data {file}
pair_style lj/cut 6
pair_coeff * * 0.02 1.8
pair_coeff 1 1 0.15 3.1
pair_coeff 3 3 0.1 3.0
neighbor 0.6 bin{TERMS}
group some id 1:150
group light type 2 4
compute some some temp
thermo_style custom step temp pe ebond eangle press pxx pyy pxy pxz pyz vol c_some
thermo_modify format float %.15g
"""


# LAMMPS neither corrects the velocities of a cluster that straddles a periodic face, nor counts its
# restraints only once. So it gets a drop in the middle of the box, and yoke the same at a corner.
DROP = system("drop.data") + "displace_atoms all move ${shift} ${shift} ${shift}\n"
ALL = "1e-12 100 0 b 1 2 a 1 2"
WARM = "velocity all create 400 4711 loop all"
NVE = f"{WARM}\nfix move all nve"
SCENARIOS = {
    "shake": f"{system()}fix hold all shake 1e-12 100 20 m 1 2 a 1 2\n{NVE}\nrun 25\nrun 15",
    "rattle": f"{DROP}{WARM}\nfix move all nvt temp 300 300 50\n"
    f"fix hold all rattle {ALL}\nrun 25\nrun 15",
    "loose": f"{system()}fix hold all shake 1e-3 10 0 t 2 4 a 2\n{NVE}\nrun 40",
    "group": f"{system()}fix hold some shake {ALL}\n{NVE}\ntimestep 1\nrun 40",
    "npt": f"{system()}fix hold all shake {ALL}\n{WARM}\n"
    "fix move all npt temp 300 300 50 tri 1 1 200\nrun 40",
    "no virial": f"{system()}fix hold all shake {ALL}\nfix_modify hold virial no\n{NVE}\nrun 5",
    "partial": f"{system()}fix hold all shake {ALL}\n{NVE}\ncompute flat all temp/partial 1 0 1\n"
    "thermo_modify temp flat\nrun 5",
    "stress": f"{system()}fix hold all shake {ALL}\n{NVE}\ncompute s all stress/atom NULL fix\n"
    "compute sum light reduce sum c_s[*]\nthermo_style custom step c_sum[*]\n"
    "thermo_modify format float %.15g\nrun 20",
    "unfix": f"{system()}fix hold all shake {ALL}\n{NVE}\nrun 10\nunfix hold\ntimestep 0.5\nrun 10",
    "thin": f"{system('thin.data')}fix hold all shake {ALL}\n{NVE}\nrun 40",
    "rattle nve": f"{DROP}{NVE}\nfix hold all rattle {ALL}\nrun 40",
    "minimise": f"{DROP}fix hold all shake {ALL} kbond 900\n"
    "thermo_style custom step pe f_hold fnorm\nthermo_modify format float %.15g\n"
    "minimize 0 0 5 100",
}


def results(output, names):
    """For each scenario, its thermo rows, its counts of clusters and its statistics."""
    return {
        name: {
            "rows": [list(row.values()) for table in thermo_tables(part) for row in table],
            "clusters": re.findall(r"(\d+) = # of (?:size|frozen)", part),
            "statistics": [
                list(map(float, line.split()))
                for line in re.findall(r"^(?:Bond|Angle):(.*)", part, re.MULTILINE)
            ],
        }
        for name, part in oracle.outputs(output, names).items()
    }


def ask(lammps):
    for name, text in FILES.items():
        (lammps.folder / name).write_text(text)
    script = "variable shift index 0\n" + oracle.in_turn(SCENARIOS, SCENARIOS)
    return results(lammps.run(script), SCENARIOS)


class Molecules(Case):
    def setUp(self):
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)

    def compare_rows(self, rows, expected, limit):
        for row, answers in zip(rows, expected, strict=True):
            for found, answer in zip(row, answers, strict=True):
                self.assertAlmostEqual(found, answer, delta=limit * max(1, abs(answer)), msg=row)

    def compare(self, names, ranks):
        answers = oracle.answers(__file__)
        self.write("in.test", oracle.in_turn(SCENARIOS, names))
        done = self.run_input("--precision", "double", "in.test", "-var", "shift", 14, ranks=ranks)
        for name, found in results(done.stdout, names).items():
            with self.subTest(name):
                self.assertEqual(found["clusters"], answers[name]["clusters"])
                self.compare_rows(found["rows"], answers[name]["rows"], 1e-8)
                self.compare_rows(found["statistics"], answers[name]["statistics"], 1e-6)

    def fails(self, commands, message, status, ranks=1):
        self.write("in.test", system() + commands)
        done = self.run_input("--precision", "double", "in.test", status=status, ranks=ranks)
        self.assertRegex(done.stderr, message)


class Quick(Molecules):
    def test_shake_and_rattle(self):
        self.compare(["shake", "rattle"], 1)


class Thorough(Molecules):
    def test_one_rank(self):
        self.compare(list(SCENARIOS), 1)

    def test_four_ranks(self):
        self.compare(list(SCENARIOS), 4)


class Trouble(Molecules):
    def test_commands(self):
        refused = {
            "shake 0 10 0 b 1": "tolerance must be positive",
            "shake 1e-4 10 0": "constraint or keyword",
            "shake 1e-4 10 0 b": "bond type",
            "shake 1e-4 10 0 b 4": "bond type",
            "shake 1e-4 10 0 b 1 mol water": "'mol' is not supported",
            "shake 1e-4 10 0 b 1\nfix more all rattle 1e-4 10 0 b 2": "fix hold holds constraints",
            "shake 1e-4 10 0 b 1\nreplicate 2 1 1": "fix hold would not hold the copies",
            "shake 1e-4 10 0 b 1\ntimestep 0": "need a timestep other than 0",
            "rattle 1e-4 10 0 b 1\nfix move all nve": "define it after fix move",
            "shake 1e-4 10 0 b 1 a 1\nangle_coeff 1 50 180": "angle type 1 cannot be held",
            "shake 1e-4 10 0 b 2 3": r"atom \d+ has chosen bonds to .* at most 4 atoms",
        }
        for fix, message in refused.items():
            with self.subTest(fix):
                self.fails(f"fix hold all {fix}\nrun 0", rf"in\.test:\d+: .*{message}", 2)

    def test_connected_clusters(self):
        self.write("ethyl.data", data_file([ETHYL], 2, 5))
        commands = "group part id 1 2 3 6\nfix hold part shake 1e-4 10 0 t 3"
        self.write("in.test", system("ethyl.data") + commands)
        error = self.run_input("in.test", status=2, ranks=2).stderr
        self.assertRegex(error, "clusters around atoms (1 and 2|2 and 1) are connected")

    def test_a_blow_is_named_with_its_step(self):
        for species, atoms in ((WATER, "1, 2 and 3"), (PAIR, "1 and 2"), (ETHYL, "1, 3, 4 and 5")):
            with self.subTest(atoms):
                self.write("tilted.data", data_file([species], 4, 4.6, (3, -2, 4)))
                commands = (
                    "group hit id 1\nvariable blow equal 1e5*(step==7)\n"
                    f"fix blow hit addforce v_blow v_blow v_blow\nfix hold all shake {ALL}\n"
                    f"{NVE}\nrun 50"
                )
                self.fails(commands, f"atoms {atoms} cannot be met at step 7", 1, ranks=2)

    def test_a_deleted_member(self):
        commands = f"fix hold all shake {ALL}\ngroup gone id 2\ndelete_atoms group gone bond yes"
        self.fails(f"{commands}\nrun 0", "atoms 1, 2 and 3 misses an atom at step 0", 1)

    def test_too_few_iterations_give_one_warning(self):
        self.write("in.test", f"{system()}fix hold all shake 1e-12 2 0 b 2\n{NVE}\nrun 20")
        error = self.run_input("--precision", "double", "in.test").stderr
        warnings = re.findall(r"atoms \d+, .* not converged in 2 iterations at step 0", error)
        self.assertEqual(len(warnings), 1, error)


if __name__ == "__main__":
    oracle.main(__file__, ask)
