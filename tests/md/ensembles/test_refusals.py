"""Mistakes are named with their line."""

from ensembles import EnsembleCase
from harness import main
from scenarios import CUBE

MISTAKES = {
    "fix a all nvt": "'temp Tstart Tstop Tdamp' is missing",
    "fix b all nvt temp 1 1 0": "Tdamp must be positive",
    "fix c all nvt temp 1 1 1 iso 1 1 1": "nvt has no barostat",
    "fix d all npt temp 1 1 1": "a pressure is missing",
    "fix e all nph tri 1 1 1": "xy needs a triclinic box",
    "fix f all nph x 1 1 1 y 2 2 1 couple xy": "x and y are coupled",
    "fix g all npt temp 1 1 1 iso 1 1 1 update dipole": "unsupported keyword 'update'",
    "fix h all langevin 1 1 1 7 gjf vhalf": "only 'gjf no'",
    "fix i all deform 1 x volume": "'volume' needs another axis",
    "compute j heavy pressure thermo_temp": "must be all",
    "compute k all pressure thermo_pe": "compute thermo_pe is not a temperature",
    "compute l all pressure NULL": "needs a temperature compute",
    "thermo_modify press thermo_temp": "one like pressure is needed",
}

CONFLICTS = {
    "fix a all nph iso 1 1 1\nfix b all deform 1 y erate 1": "also changes the box's y",
    "compute a all temp\nfix b all nvt temp 1 1 1\nfix_modify b temp a\nuncompute a": "no compute",
    "velocity all set 0 0 0\nfix a all nph iso 1 1 1": "'ptemp'",
    "variable t equal 1-step\nfix a all langevin v_t 0 1 7": "the temperature -1 at step 2",
}


class Refusals(EnsembleCase):
    def test_mistakes_in_one_command(self):
        line = CUBE.count("\n") + 1
        for command, cause in MISTAKES.items():
            with self.subTest(command):
                message = self.script(CUBE + command, status=2).stderr
                self.assertIn(f"in.test:{line}: ", message)
                self.assertIn(cause, message)

    def test_commands_that_do_not_fit_together(self):
        for commands, cause in CONFLICTS.items():
            with self.subTest(cause):
                self.assertIn(cause, self.script(f"{CUBE}{commands}\nrun 5", status=2).stderr)


if __name__ == "__main__":
    main()
