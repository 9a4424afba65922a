"""Seeded random tables in random dialects: each reads back exactly, and damage never passes."""

import gzip
import os
import random

import harness
from reading import Reading

SEED = int(os.environ.get("YOKE_TEST_SEED", "1"))
TITLES = ["Results", "Run 17 of the second series", "Sample: Cu, annealed; 3 days"]
NOTES = ["ok", "see log", "a,b", "c;d", 'a "hot" day']


class Table:
    def __init__(self, dice):
        self.dice = dice
        self.separator = dice.choice([",", ", ", ";", "\t", " ", "   "])
        self.has_commas = dice.random() < 0.4
        self.quotes_all = dice.random() < 0.2
        self.tail = self.separator * dice.randint(0, 1)
        self.header = dice.choice(["plain", "plain", "comment", None])
        width = dice.randint(2, 6)
        self.names = [f"{'y' if self.header else 'c'}{k + 1}" for k in range(width)]
        rows = [[self.number() for _ in self.names] for _ in range(dice.randint(3, 12))]
        # A cell in each column that shows what the decimal mark is.
        rows[dice.randrange(len(rows))] = [f"{dice.uniform(-99, 99):.2f}" for _ in self.names]
        self.columns = [[float(cell.replace("D", "e")) for cell in cells] for cells in zip(*rows)]
        self.rows = [[c.replace(".", "," if self.has_commas else ".") for c in r] for r in rows]
        self.has_notes = dice.random() < 0.3

    def number(self):
        form = self.dice.choice(["%d", "%.1f", "%.3f", "%.9f", "%g", "%.15g", "%.18e", "%.5E"])
        most = 200 if form[-1] in "geE" and self.dice.random() < 0.2 else 6
        value = self.dice.gauss(0, 1) * 10.0 ** self.dice.randint(-most, most)
        return (form % value).replace("E", "D")

    def join(self, cells):
        def quoted(cell):
            needs_quotes = self.quotes_all or self.separator[0] in cell or '"' in cell
            return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell

        return self.separator.join(map(quoted, cells)) + self.tail

    def head(self):
        dice = self.dice
        # Above rows without a header, a title with separators could be one.
        titles = TITLES if self.header == "plain" else TITLES[:2]
        lines = [dice.choice(titles)] if dice.random() < 0.3 else []
        labels = [dice.choice([name, name.upper(), f"{name} (m s-1)"]) for name in self.names]
        if self.header:
            mark = dice.choice(["# ", "%"]) if self.header == "comment" else ""
            lines.append(mark + self.join(labels + ["note"] * self.has_notes))
        return lines

    def render(self):
        """The file's bytes, and the line of each row."""
        dice, lines, numbers = self.dice, self.head(), []
        for index, row in enumerate(self.rows):
            if dice.random() < 0.2:
                lines.append(dice.choice(["", self.separator * 2] + ["# 1,2 3"] * (index > 0)))
            lines.append(self.join(row + [dice.choice(NOTES)] * self.has_notes))
            numbers.append(len(lines))
        end = dice.choice(["\n", "\r\n", "\r"])
        self.text = dice.choice(["", "\ufeff"]) + end.join(lines) + end * dice.randint(0, 2)
        return dice.choice([bytes, bytes, gzip.compress])(self.text.encode()), numbers

    def damage(self):
        """Break a row, often the first, and return its index."""
        index = self.dice.choice([0, self.dice.randrange(len(self.rows))])
        row = self.rows[index]
        column = self.dice.randrange(len(row))
        kind = self.dice.choice(["letter", "nan", "short", "long"])
        cell = row[column]
        row[column : column + 1] = {"letter": [cell + "x"], "nan": ["NaN"], "short": []}.get(
            kind, [cell, "7"]
        )
        return index


class Dialects(Reading):
    def tables(self):
        dice = random.Random(SEED)
        return [Table(dice) for _ in range(400)]

    def test_tables_read_back(self):
        tables = self.tables()
        files = [table.render() for table in tables]
        results = self.read_texts([(data, t.names) for (data, _), t in zip(files, tables)])
        for table, (_, lines), columns in zip(tables, files, results):
            with self.subTest(table.text):
                self.assert_values(columns, table.columns)
                self.assertIn(f":{lines[-1]}: column 1", columns[table.names[0]]["last"])

    def test_damage_is_named_by_its_line(self):
        tables = self.tables()
        broken = [table.damage() for table in tables]
        files = [table.render() for table in tables]
        results = self.read_texts([(data, t.names) for (data, _), t in zip(files, tables)])
        for table, row, (_, lines), message in zip(tables, broken, files, results):
            with self.subTest(table.text):
                self.assertIn(f".csv:{lines[row]}: ", message)


if __name__ == "__main__":
    harness.main()
