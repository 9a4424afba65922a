"""Many ranks, and ranks that only TCP connects, agree with one. Too slow for every change."""

import os
import shutil
import subprocess

import h5py
import numpy as np
from harness import DEVICE, YOKE, Case, main

SCRIPT = """
    lattice fcc 0.8442
    region box block 0 10 0 10 0 10
    create_box 1 box
    create_atoms 1 box
    mass 1 1
    velocity all create 3 5 loop geom
    pair_style lj/cut 2.5
    pair_coeff 1 1 1 1
    neigh_modify every 1 delay 0 check yes
    fix move all nve
    run 20
    write_dump all custom atoms.txt id xu yu zu vx vy vz modify sort id format float %.17g
"""
OPTIONS = ["in.melt", "--precision", "double", "-o", "out.h5", "--force"]
SUBNET = "192.0.2"  # reserved for examples, and here only inside the test's own namespaces


class Agreement(Case):
    def setUp(self):
        super().setUp()
        self.write("in.melt", SCRIPT)
        self.run_input(*OPTIONS)
        self.alone = np.loadtxt(self.folder / "atoms.txt", skiprows=9)
        (self.folder / "atoms.txt").unlink()

    def compare(self, ranks):
        atoms = np.loadtxt(self.folder / "atoms.txt", skiprows=9)
        np.testing.assert_allclose(atoms, self.alone, rtol=0, atol=1e-10)
        with h5py.File(self.folder / "out.h5") as output:
            self.assertEqual(len(output["run/placement/host"]), ranks)
            return set(output["run/placement/host"].asstr()), output["run/transport"].asstr()[()]


class ManyRanks(Agreement):
    def test_27(self):
        self.run_input(*OPTIONS, ranks=27)
        self.compare(27)

    def test_64(self):
        self.run_input(*OPTIONS, ranks=64)
        self.compare(64)


class TwoNodes(Agreement):
    """Each node is a network namespace with its own host name, and a cable joins the two."""

    def open_node(self, name):
        """Returns the process that keeps the namespaces, and the words that enter them."""
        kinds = ["--net", "--uts", "--mount"]
        # UCX looks for networks in /sys, which shows those of whoever mounted it.
        life = 'hostname "$0" && mount -t sysfs sysfs /sys && echo && exec cat'
        keeper = subprocess.Popen(
            ["unshare", *kinds, "sh", "-c", life, name],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.addCleanup(keeper.communicate)
        if not keeper.stdout.readline():
            self.skipTest("this user may not create network namespaces")
        return keeper.pid, ["nsenter", *kinds, "--wd", "--target", str(keeper.pid)]

    def connect_nodes(self):
        (_, here), (far_process, there) = self.open_node("near"), self.open_node("far")
        cable = f"ip link add wire type veth peer name wire netns {far_process}"
        subprocess.run([*here, *cable.split()], check=True)
        for number, node in enumerate((here, there), 1):
            setup = f"addr add {SUBNET}.{number}/24 dev wire\nlink set wire up\nlink set lo up\n"
            subprocess.run([*node, "ip", "-batch", "-"], input=setup, text=True, check=True)
        await_link = "until grep -qx up /sys/class/net/wire/operstate; do sleep 0.1; done"
        for node in here, there:
            subprocess.run([*node, "sh", "-c", await_link], timeout=60, check=True)
        return here, there

    def test_tcp(self):
        if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
            self.skipTest("it needs unshare, nsenter and ip")
        here, there = self.connect_nodes()
        # In place of ssh: drops its options and the host, and runs the rest on the other node.
        agent = self.write(
            "agent",
            f"""
            #!/bin/sh
            while [ "${{1#-}}" != "$1" ]; do shift; done
            shift
            exec {" ".join(there)} sh -c "$*"
            """,
        )
        agent.chmod(0o700)
        settings = {
            "OMPI_MCA_plm_rsh_agent": str(agent),
            "PRTE_MCA_plm_ssh_agent": str(agent),
            "OMPI_MCA_btl": "^ofi,uct,openib",
            "HYDRA_LAUNCHER": "rsh",
            "HYDRA_LAUNCHER_EXEC": str(agent),
            "HYDRA_IFACE": "wire",
            "UCX_TLS": "tcp,self",  # it would find the memory that the nodes share
            "UCX_NET_DEVICES": "wire",
        }
        launcher = [os.environ["YOKE_MPIEXEC"], "-host", f"{SUBNET}.1:2,{SUBNET}.2:2", "-n", "4"]
        command = [*here, *launcher, YOKE, "run", "--device", DEVICE, *OPTIONS]
        environment = {**os.environ, **settings}
        subprocess.run(
            command,
            cwd=self.folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            timeout=300,
            check=True,
        )
        hosts, transport = self.compare(4)
        self.assertEqual(hosts, {"near", "far"})
        self.assertIn(transport, ["mpi"] if DEVICE == "cpu" else ["ipc+staging", "ipc+mpi"])
        # The halos alone are several times this much.
        counters = subprocess.check_output([*there, "cat", "/proc/net/dev"], text=True)
        self.assertGreater(int(counters.split("wire:")[1].split()[0]), 500_000)


if __name__ == "__main__":
    main()
