"""Runs LAMMPS scripts with mistakes in them: `scripts.py YOKE FOLDER FIRST_SEED LAST_SEED`."""

import random
import re
import sys

import seeds
import test_styles
from trials import Trials, last_words

ATTEMPTS = 10  # of one seed
NUMBER = re.compile(r"-?\d*\.?\d+(e-?\d+)?")
WHOLE = "0 0 -1 1 2 3 1000 2147483647".split()
REAL = "0 0 -1 0.5 1e4 -1e4 1e-9 1e-300 1e9 1e30 1e300 -1e300".split()
ODD_FORMULAS = "0 -1 1e300 -1e300 1e300*1e300 1e300*1e300*0 1e-300 1e12 step*1e6 -step".split()
# What users do between two runs. Braces stand for a name that the script has, or an odd number.
CHANGES = """\
unfix {fix} | uncompute {compute} | undump {dump} | variable {variable} delete
region {region} delete | group {group} delete | group {group} clear
group {group} dynamic all region {region} every 2 | delete_atoms group {group}
delete_atoms group all | delete_atoms region {region} compress no
delete_atoms random fraction 0.98 yes all NULL 7 | delete_atoms overlap {odd} all all
create_atoms 1 single 0 0 0 | create_atoms 1 random 20 7 NULL | create_atoms 1 box
replicate 2 1 1 | reset_timestep 0 | reset_timestep 7 | reset_timestep 9007199254740900
timestep {odd} | mass * {odd} | change_box all triclinic | change_box all ortho
change_box all x scale {odd} remap | change_box all y scale {odd} | change_box all xy delta {odd}
change_box all boundary s s p | change_box all boundary f m p | change_box all boundary s s s
change_box all boundary p p p | displace_atoms {group} move {odd} 0 0 | set group {group} x {odd}
set atom 2 vx {odd} | set group all x 1 y 1 z 0 | set group all type 1
set group {group} image 2147483647 0 0 | set group all charge {odd} | velocity all set 0 0 0
velocity {group} scale {odd} | velocity {group} create {odd} 7 rot yes
velocity {group} zero angular | velocity all scale 1 temp {compute} | pair_style none
pair_style zero {odd}; pair_coeff * * | kspace_style none | bond_style none | neighbor {odd} bin
neigh_modify once yes | neigh_modify every 50 check no | comm_modify cutoff {odd}
neigh_modify exclude group {group} all | special_bonds lj/coul 1 1 1 | special_bonds lj/coul 0 0 0
minimize 0 0 2 4 | min_style fire; minimize 0 0 2 4 | run 0 | run 3 pre no post no
run 2 start 0 stop 0 | thermo_style one | thermo_modify lost ignore | thermo_modify temp {compute}
thermo_modify press {compute} | fix_modify {fix} temp {compute} | fix_modify {fix} press {compute}
fix_modify {fix} energy yes | compute_modify {compute} extra/dof {odd} | balance 0.9 rcb
balance 0.9 shift xy 3 1 weight neigh {odd} | fix even all balance 2 0.9 rcb | write_data x.data
write_restart x.restart; clear; read_restart x.restart
write_dump {group} custom x.txt id xs {value} | dump more {group} custom 2 y.txt id xu {value}
dump more {group} dcd 2 x.dcd | print "$({value})" | thermo_style custom step {value}
fix more {group} ave/time 1 2 2 {value}
fix more {group} ave/histo 1 1 1 0 1 3 {value} mode vector
fix more {group} ave/atom 1 2 2 {value}
compute more {group} reduce max {value}; thermo_style custom c_more
print "$(xcm({group},x)) $(gyration({group},{region})) $(omega({group},x)) $(bound({group},xmin))"
variable {variable} delete; variable {variable} equal {formula}
variable {variable} delete; variable {variable} atom {value}
variable {variable} delete; variable {variable} equal {value}
variable {variable} delete; variable {variable} string a
uncompute {compute}; compute {compute} all ke/atom
uncompute {compute}; compute {compute} {group} temp
uncompute {compute}; compute {compute} all rdf 3
uncompute {compute}; compute {compute} all chunk/atom type | unfix {fix}; fix {fix} all viscous 1
region {region} delete; region {region} sphere 0 0 0 {odd}"""


USES = [
    "thermo_style custom step c_{}",
    "thermo_style custom step c_{}[1]",
    "fix use all ave/time 1 1 1 c_{}[*] mode vector",
    "fix use all ave/chunk 1 2 2 {} vx density/mass",
    "dump use all custom 1 use.txt c_{}",
    "dump use all custom 1 use.txt c_{}[1]",
]
BORROWED = seeds.commands_of_tests()


SILICON = """units metal
lattice diamond 5.43
region box block 0 2 0 2 0 2
create_box 1 box
create_atoms 1 box
mass 1 28
pair_style tersoff
pair_coeff * * Si_1989.tersoff Si
thermo_modify lost ignore
velocity all create 900 7
fix 1 all nve
run 4"""
SPARSE = (
    seeds.FULL
    + """pair_style lj/cut/coul/cut 8
pair_coeff * * 0.1 1
kspace_style none
fix 1 all nve
thermo_modify lost ignore lost/bond ignore
run 4"""
)


def tidy(script):
    """Its commands, one to a line, with short runs."""
    script = re.sub(r"(?m)^\s*run (\d+)", lambda run: f"run {min(int(run[1]), 20)}", script)
    lines = (line.strip() for line in re.sub(r"&\s*\n", "", script).splitlines())
    return [line for line in lines if line and line[0] != "#"]


def samples():
    named = [
        getattr(test_styles, name)
        for name in "AVERAGES FORCES SHEAR BAROSTATS SHAKE RATTLE".split()
    ]
    kernels = seeds.FILES["in.kernels"].replace("tests/md/every_kernel/", "")
    kernels = kernels.replace("0 4 0 4 -0.5 4.5", "0 2 0 2 -0.5 2.5").replace("INF 0 4", "INF 0 2")
    # These few hold most of the styles.
    varied = [*named, *kernels.split("\nclear\n"), *seeds.SCRIPTS[:7], SILICON, SPARSE]
    return [tidy(script) for script in 5 * varied + list(seeds.scenarios())]


def fill(template, lines, choose):
    """Its commands, or none if the script lacks what they name."""
    names = {"odd": choose(WHOLE + REAL), "formula": choose(ODD_FORMULAS)}
    values = []
    known = [*lines, "compute thermo_temp", "compute thermo_press", "group all"]
    for kind in "fix", "compute", "variable", "dump", "region", "group":
        if defined := [line.split()[1] for line in known if line.startswith(kind + " ")]:
            names[kind] = choose(defined)
            values += [f"{kind[0]}_{names[kind]}"] * (kind[0] in "fcv")
    names["value"] = choose(values) + choose(["", "", "", "[1]", "[1]", "[2][1]"])
    try:
        return template.format(**names).split("; ")
    except KeyError:
        return []


def borrow(line, lines, choose):
    """A command of another script, on a group of this one; a compute is put to use."""
    words = line.split()
    if words[0] not in ("fix", "compute", "dump") or len(words) < 4:
        return [line] * (words[0] not in ("shell", "quit", "jump", "run", "log", "include"))
    words[2:3] = fill("{group}", lines, choose)
    return [" ".join(words), *[choose(USES).format(words[1])] * (words[0] == "compute")]


def mutate(lines, other, rng):
    first_run = next((k for k, line in enumerate(lines) if re.match("run|minimize", line)), 0)
    late = rng.randint(first_run, len(lines))
    styles = [k for k, line in enumerate(lines) if re.match("fix|compute|dump|k|min|neigh", line)]
    at = rng.choice(rng.choice([range(len(lines)), styles or [0], styles or [0]]))
    words = lines[at].split()
    numbers = [k for k, word in enumerate(words) if k > 1 and NUMBER.fullmatch(word)]
    kind = rng.random()
    if kind < 0.3 and numbers and words[0] not in ("minimize", "region"):
        k = rng.choice(numbers)
        words[k] = rng.choice(WHOLE if words[k].isdigit() and rng.random() < 0.6 else REAL)
        lines[at] = " ".join(words)
    elif kind < 0.36 and numbers and words[0] == "fix":
        words[rng.choice(numbers)] = "v_odd"
        style = rng.choice(["equal", "equal", "atom"])
        lines[at : at + 1] = [f"variable odd {style} {rng.choice(ODD_FORMULAS)}", " ".join(words)]
    elif kind < 0.45 and words[0] in ("fix", "compute", "dump"):
        lines[at : at + 1] = [
            rng.choice(["group few empty", "group few id 1", "group few id 1 2"]),
            " ".join([*words[:2], "few", *words[3:]]),
        ]
    elif 0.45 < kind < 0.48:
        del lines[at]
    elif 0.48 < kind < 0.54:
        lines.insert(late, lines.pop(at) if rng.random() < 0.5 else lines[at])
    elif 0.54 < kind < 0.7:
        lines[late:late] = borrow(
            rng.choice(rng.choice([other, BORROWED])), lines[:late], rng.choice
        )
    else:
        change = fill(rng.choice(re.split(r" \| |\n", CHANGES)), lines[:late], rng.choice)
        if change and rng.random() < 0.1:
            change = ["run 4 every 2 " + " ".join(f"'{line}'" for line in change)]
        lines[late:late] = change


def judge(trials, name, lines, rng):
    script = "\n".join([*lines, "run 4\n"])
    files = {name: text for name, text in seeds.FILES.items() if name in script}
    trials.begin({"in.x": script, **files})
    device, ranks = rng.choices([("cpu", 1), ("cpu", 2), ("check", 1)], [45, 10, 45])[0]
    status, messages, symptom = trials.run("in.x", "--device", device, ranks=ranks)
    if status and not symptom and not re.search(r"yoke: .*(\w:[1-9]\d*: |step \d)", messages):
        symptom = "no line is named: " + last_words(messages)
    trials.note(name, status, messages, symptom)
    return status == 0


def main(program, folder, first, last):
    """Mistakes that a script survives pile up in it."""
    trials, scripts = Trials(program, folder), samples()
    for seed in range(int(first), int(last) + 1):
        rng = random.Random(seed)
        survivor = rng.choice(scripts)
        for attempt in range(ATTEMPTS):
            lines = list(survivor)
            while lines == survivor or rng.random() < 0.3:
                mutate(lines, rng.choice(scripts), rng)
            if judge(trials, f"{seed}-{attempt}", lines, rng):
                survivor = lines
    print(dict(trials.outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
