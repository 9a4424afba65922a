"""The H5MD trajectory, against dumps of the same run."""

import importlib.util
import unittest

import h5py
import harness
import numpy as np
import sample
from numpy.testing import assert_allclose, assert_array_equal

DUMP = """
    dump 1 all custom 10 dump id type x y z vx vy vz fx fy fz xu yu zu
    dump_modify 1 format float %.17g
    run 20
    run 10
"""
KJ_PER_MOL = {"lj": 1, "metal": 96.485332123, "real": 4.184}


class Trajectory(sample.Case):
    def record(self, commands, ranks=1, **system):
        self.write_sample(commands, **system)
        self.run_sample("--set", "trajectory=10", "-o", "out.h5", "--force", ranks=ranks)
        return self.folder / "out.h5"

    def test_frames_equal_the_dump(self):
        path = self.record(DUMP, ranks=3, tilts=(1.5, 0, 0), boundary="p p s")
        dump = np.array(list(self.frames("dump").values()))
        with h5py.File(path) as file:
            self.assertEqual(file["particles"], file["md/particles"])
            assert_array_equal(file["h5md"].attrs["version"], [1, 1])
            part = file["particles/trajectory"]
            self.assertEqual(list(part["box"].attrs["boundary"]), ["periodic", "periodic", "none"])
            assert_array_equal(part["position/step"], [0, 10, 20, 30])
            assert_allclose(part["position/time"], [0, 0.05, 0.1, 0.15])
            self.assertEqual(part["position/value"].attrs["units"], "sigma")
            columns = {"id": 0, "species": 1, "position": slice(2, 5)}
            columns |= {"velocity": slice(5, 8), "force": slice(8, 11)}
            for name, column in columns.items():
                assert_array_equal(part[name]["value"], dump[:, :, column])
                self.assertEqual(part[name]["step"], part["box/edges/step"])
            shifts = part["image/value"][:] @ part["box/edges/value"][:]
            assert_allclose(part["position/value"] + shifts, dump[:, :, 11:], atol=1e-12)

    def test_steps_rise_and_new_atoms_start_a_new_part(self):
        path = self.record("""
            run 25
            reset_timestep 0
            run 10
            replicate 2 1 1
            run 10
        """)
        with h5py.File(path) as file:
            first, second = file["particles/trajectory"], file["particles/trajectory.2"]
            assert_array_equal(first["position/step"], [0, 10, 20, 25, 35])
            assert_array_equal(first["script_step"], [0, 10, 20, 0, 10])
            assert_allclose(first["position/time"], first["position/step"][:] * 0.005)
            assert_array_equal(second["script_step"], [20])
            self.assertEqual(second["position/value"].shape, (1, 2 * sample.ATOMS, 3))

    def test_forces_in_electronvolts_are_converted(self):
        with h5py.File(self.record(DUMP, units="metal")) as file:
            force = file["particles/trajectory/force/value"]
            self.assertEqual({force.attrs["unit"], force.attrs["units"]}, {"kJ mol-1 Angstrom-1"})
            assert_allclose(force[3], self.frames("dump")[30][:, 8:11] * KJ_PER_MOL["metal"])

    @unittest.skipUnless(importlib.util.find_spec("MDAnalysis"), "there is no MDAnalysis")
    def test_mdanalysis_opens_the_output(self):
        import MDAnalysis

        for units, energy in KJ_PER_MOL.items():
            with self.subTest(units):
                path = self.record(DUMP, units=units)
                universe = MDAnalysis.Universe.empty(sample.ATOMS).load_new(path, format="H5MD")
                self.assertEqual(len(universe.trajectory), 4)
                frame, dump = universe.trajectory[3], self.frames("dump")[30]
                assert_allclose(frame.dimensions, [6, 6.5, 7, 90, 90, 90])
                assert_allclose(frame.time, 0.15e-3 if units == "real" else 0.15)
                assert_allclose(frame.positions, dump[:, 2:5], rtol=1e-6)
                assert_allclose(frame.forces, dump[:, 8:11] * energy, rtol=1e-6)
                universe.trajectory.close()
        alone = MDAnalysis.Universe(path.rename(path.with_suffix(".h5md")))
        self.assertEqual(len(alone.atoms), sample.ATOMS)


if __name__ == "__main__":
    harness.main()
