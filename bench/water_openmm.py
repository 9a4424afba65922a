"""The water of bench/in.water in OpenMM, with lengths in Angstrom and energies in kcal/mol."""

import time

import numpy as np
import openmm
from openmm import unit

NM, KJ = 0.1, 4.184  # an Angstrom and a kcal
# Mass, charge, sigma and epsilon.
OXYGEN, HYDROGEN = (15.9994, -0.8476, 3.166, 0.1553), (1.008, 0.4238, 1, 0)
HYDROGENS_APART = 2 * np.sin(np.radians(109.47 / 2))


def make_system(atoms: int, edges: np.ndarray, cutoff: float, tolerance: float) -> openmm.System:
    system, pairs = openmm.System(), openmm.NonbondedForce()
    system.setDefaultPeriodicBoxVectors(*(openmm.Vec3(*row) for row in np.diag(NM * edges)))
    pairs.setNonbondedMethod(pairs.PME)
    pairs.setCutoffDistance(NM * cutoff)
    pairs.setEwaldErrorTolerance(tolerance)
    pairs.setUseDispersionCorrection(False)
    for first in range(0, atoms, 3):
        for mass, charge, sigma, epsilon in (OXYGEN, HYDROGEN, HYDROGEN):
            system.addParticle(mass)
            pairs.addParticle(charge, NM * sigma, KJ * epsilon)
        for i, j, length in ((0, 1, 1), (0, 2, 1), (1, 2, HYDROGENS_APART)):
            system.addConstraint(first + i, first + j, NM * length)
            pairs.addException(first + i, first + j, 0, 1, 0)
    system.addForce(pairs)
    return system


def measure(
    system: openmm.System, device: str, positions: np.ndarray, velocities: np.ndarray, steps: int
) -> tuple[float, np.ndarray]:
    """Million atom-steps per second, and the first forces. Velocities are in Angstrom/fs."""
    platform, settings = ("CUDA", {"Precision": "mixed"}) if device == "cuda" else ("CPU", {})
    integrator = openmm.VerletIntegrator(0.002)
    integrator.setConstraintTolerance(1e-6)
    context = openmm.Context(system, integrator, openmm.Platform.getPlatform(platform), settings)
    context.setPositions(NM * positions)
    context.setVelocities(1000 * NM * velocities)
    forces = context.getState(forces=True).getForces(asNumpy=True)

    def advance() -> float:
        start = time.perf_counter()
        integrator.step(steps)
        context.getState(energy=True)  # waits for the device
        return time.perf_counter() - start

    advance()
    rate = 1e-6 * len(positions) * steps / advance()
    return rate, forces.value_in_unit(unit.kilocalorie_per_mole / unit.angstrom)
