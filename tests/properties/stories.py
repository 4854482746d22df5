"""Overwrites, copies and calls a few places under random control flow, to catch a value that is forgotten too soon."""

import re

PRELUDE = """\
coins_0 = iter(COINS)
def flip_0(): return next(coins_0, False)
class Problem_0(Exception): pass
def risk_0():
    if flip_0(): raise Problem_0
class Quiet_0:
    def __enter__(self): pass
    def __exit__(self, *details): return True
class Box_0:
    def __init__(self, action): self.field_0 = action
    def put_0(self, action): self.field_0 = action
    def run_0(self): self.field_0()
class Crate_0(Box_0):
    def run_0(self): self.field_0()
class Tin_0(Box_0):
    def run_0(self): self.field_0()
"""
START = """\
first_0, second_0 = NEW, NEW
box_0, crate_0 = Box_0(NEW), Crate_0(NEW)
table_0, row_0 = {'key_0': NEW, 'key_1': NEW}, [NEW, NEW]
"""
VARIABLES = ["first_0", "second_0", "box_0", "crate_0", "table_0", "row_0"]
PLACES = [
    *("first_0", "second_0", "box_0.field_0", "crate_0.field_0", "Box_0.shared_0"),
    *("table_0['key_0']", "table_0['key_1']", "row_0[0]", "row_0[1]", "row_0[-1]"),
]
COMMON = ["PLACE = NEW", "PLACE = NEW", "PLACE = PLACE", "PLACE()", "PLACE()", "PLACE()", "risk_0()"]
RARE = [
    *("PLACE, PLACE = PLACE, PLACE", "PLACE = PLACE = NEW", "PLACE = NEW if flip_0() else PLACE"),
    *("BOX = BOX", "BOX = CLASS(PLACE)", "BOX.put_0(NEW)", "BOX.run_0()", "setattr(BOX, 'field_0', NEW)"),
    *("flip_0() and (first_0 := NEW)", "[second_0 := each for each in row_0 if flip_0()]"),
    *("row_0.insert(0, NEW)", "row_0.append(NEW); del row_0[0]", "row_0.reverse()", "row_0[:1] = [NEW, NEW]"),
    *("row_0 = [NEW] + row_0", "row_0 += [NEW]", "row_0 = row_0[::-1]", "row_0[flip_0()] = NEW"),
    *("table_0.update(key_0=NEW)", "table_0 = {**table_0, 'key_1': NEW}", "table_0 |= {'key_0': NEW}"),
    "table_0['key_0' if flip_0() else 'key_1'] = NEW",
]
TESTS = [
    *("flip_0()", "flip_0()", "not flip_0()", "isinstance(BOX, CLASS)", "not isinstance(BOX, (CLASS, CLASS))"),
    *("isinstance(BOX, CLASS) and flip_0()", "isinstance(BOX, CLASS) or flip_0()", "type(BOX) is CLASS"),
]


class Story:
    def __init__(self, writer):
        self.writer, self.random = writer, writer.random
        self.places = self.random.sample(PLACES, self.random.randint(2, 4))
        self.simple = COMMON + self.random.sample(RARE, 5)
        self.targets = []

    def write(self):
        writer = self.writer
        writer.lines += PRELUDE.replace("COINS", str(self.random.choices([0, 1], k=30))).splitlines()
        top = len(writer.lines)
        self.line("Box_0.shared_0 = NEW")
        if writer.chance(0.4):
            self.tell("global")
        else:
            with writer.block("def story_0()"):
                self.tell("nonlocal")
            writer.lines += ["story_0()", "story_0()"]
        writer.lines[top:top] = [f"def {target}(): pass" for target in self.targets]

    def tell(self, declaration):
        writer = self.writer
        for line in START.splitlines():
            self.line(line)
        for _ in range(self.random.randint(0, 2)):
            helper, is_generator = writer.name("helper"), writer.chance(0.3)
            with writer.block(f"def {helper}()"):
                top = len(writer.lines)
                self.statements(1, ["return", "raise Problem_0"])
                if is_generator:
                    writer.write("yield")
                    self.statements(1, ["return"])
                # Only those that it needs: a variable that a helper assigns is easier to get right.
                code = compile("\n".join(writer.lines[top - 1 :]).lstrip(), "helper", "exec").co_consts[0]
                assigned = [name for name in VARIABLES if name in code.co_varnames + code.co_cellvars]
                writer.lines[top:top] = [f"{writer.indent}{declaration} {name}" for name in assigned]
            if is_generator:
                writer.write(f"running{helper} = {helper}()")
            self.simple += [f"next(running{helper}, None)" if is_generator else f"{helper}()"] * 2
        for _ in range(3):
            with writer.block("try"):
                self.statements(2, ["raise Problem_0"] + ["return"] * (declaration == "nonlocal"))
            with writer.block("except Problem_0"):
                self.line("PLACE()")
            self.line("PLACE()")

    def statements(self, depth, exits):
        for _ in range(self.random.randint(1, 4)):
            if depth and self.writer.chance(0.4):
                self.compound(depth - 1, exits)
            else:
                self.line(self.random.choice(self.simple))
        if self.writer.chance(0.15):
            self.line(self.random.choice(["", "if flip_0(): "]) + self.random.choice(exits))

    def compound(self, depth, exits):
        test, other = self.random.choices(TESTS, k=2)
        headers = self.random.choice([
            [f"if {test}"], [f"if {test}", "else"], [f"if {test}", f"elif {other}", "else"],
            ["while flip_0()"], ["while flip_0()", "else"], ["while True"],
            ["for _ in range(2)"], ["for first_0 in row_0[:2]", "else"], ["with Quiet_0()"],
            ["try", "finally"], ["try", "except Problem_0"], ["try", "except Exception", "else", "finally"],
        ])  # fmt: skip
        for header in headers:
            with self.writer.block(self.filled(header)):
                if header == "while True":
                    self.line("if not flip_0(): break")
                if "BOX" in header or (header == "else" and "BOX" in headers[0]):
                    self.line("BOX.run_0()")
                is_loop = header.startswith(("while", "for"))
                self.statements(depth, exits + ["break", "continue"] * 2 * is_loop)

    def line(self, text):
        self.writer.write(self.filled(text))

    def filled(self, text):
        def choose(word):
            if word[0] == "NEW":
                self.targets.append(self.writer.name("target"))
                return self.targets[-1]
            choices = {"PLACE": self.places, "BOX": ["box_0", "crate_0"], "CLASS": ["Box_0", "Crate_0", "Tin_0"]}
            return self.random.choice(choices[word[0]])

        return re.sub("NEW|PLACE|BOX|CLASS", choose, text)
