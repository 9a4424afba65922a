"""The forces and virials of fixes are the derivatives of their energies."""

from derivatives import assert_derivatives
from harness import Case, main

WELL = """
variable energy atom 0.1*x*y+cos(z)
variable fx atom -0.1*y
variable fy atom -0.1*x
variable fz atom sin(z)
"""


def terms(fixes, keywords, before=""):
    before += "group one type 1\ngroup two type 2\n"
    return {fix: f"{before}fix f one {fix}\nfix_modify f {keywords}" for fix in fixes}


class Derivatives(Case):
    def test_forces_and_virials(self):
        # A wall's virial is that of a wall which follows the strain, as those at the edges do.
        walls = [
            f"wall/{style} zlo EDGE 0.2 1.1 4 zhi EDGE 0.3 0.9 5"
            for style in ("lj93", "lj126", "harmonic")
        ]
        fixes = terms([*walls, "addforce 0.3 -0.2 0.5"], "energy yes virial yes")
        assert_derivatives(self, fixes, boundary="p p f")

    def test_forces(self):
        fixes = [
            "addforce v_fx v_fy v_fz energy v_energy",
            "gravity 0.1 spherical 30 70",
            "indent 2 sphere 1 1 1 4 units box",
            "indent 2 cylinder z 5 4 1.5 side in units box",
            "indent 2 plane y 4 hi units box",
            "spring tether 3 1 NULL 2 0.5",
            "spring couple two 3 1 -2 0.5 4",
        ]
        assert_derivatives(self, terms(fixes, "energy yes", WELL), virial=False)

    def test_springs_to_origins(self):
        # The origins must not follow the sample's displacement, so they are noted at x = 2 id.
        commands = """
            variable there atom 2*id-x
            variable back atom c_moved[1]*-1
            compute moved all displace/atom
            displace_atoms all move v_there 0 0 units box
            fix f all spring/self 0.3 x
            fix_modify f energy yes
            displace_atoms all move v_back 0 0 units box
        """
        assert_derivatives(self, {"spring/self": commands}, virial=False)


if __name__ == "__main__":
    main()
