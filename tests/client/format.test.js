import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber, typeset } from "../../svmviz/ui/frontend/format.js";

const read = (text, isWhole) => readNumber(text, "x", [-10_000, 10_000], isWhole);

test("a number is read as people type it", () => {
  const typed = ["1/3", " −2,5 ", "1e-3", "-1 / 4", ".5", "0,5/2"];
  assert.deepEqual(
    typed.map((text) => read(text)),
    [1 / 3, -2.5, 0.001, -0.25, 0.5, 0.25],
  );
  assert.equal(read("1,000", true), 1000);
});

test("what is not one gets its own reason", () => {
  for (const text of ["three", "", "1/0", "1/2/3", "0x10"])
    assert.match(read(text), /must be a number, such as/);
  assert.match(read("1,000"), /could mean 1000 or 1.000/);
  assert.match(read("1e9"), /from -10000 to 10000/);
  assert.match(read("1/2", true), /whole number/);
});

test("numbers are written short, with a true minus", () => {
  assert.deepEqual(
    [typeset(-0.5), typeset(2 / 3, 3), typeset(-1e-7), typeset(3e9)],
    ["−0.5", "0.667", "−1e−7", "3e9"],
  );
});
