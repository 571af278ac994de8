import assert from "node:assert/strict";

export function assertNear(found, expected, tolerance, what = "") {
  assert.ok(Math.abs(found - expected) <= tolerance, `${what} ${found}, not ${expected}`);
}

export function assertAllNear(found, expected, tolerance) {
  assert.equal(found.length, expected.length);
  found.forEach((value, i) => assertNear(value, expected[i], tolerance, `[${i}]`));
}
