/**
 * A number for people to read.
 * @param {number} value
 * @param {number} digits how many significant ones to keep
 * @param {number} [decimals] how many to keep after the point, if that is more
 */
export function formatNumber(value, digits, decimals = 0) {
  const text = value.toLocaleString("en", {
    maximumSignificantDigits: digits,
    maximumFractionDigits: decimals,
    roundingPriority: "morePrecision",
    signDisplay: "negative",
  });
  return text.replace("-", "−");
}

/** @param {number} metres */
export function formatLength(metres) {
  const [size, unit] = metres >= 1000 ? [1000, "km"] : metres >= 1 ? [1, "m"] : [0.001, "mm"];
  return `${formatNumber(metres / size, 3)} ${unit}`;
}

/** @param {number} km2 */
export function formatArea(km2) {
  return km2 >= 0.1 ? `${formatNumber(Number(km2.toPrecision(3)), 3)} km²` : `${formatNumber(km2 * 1e6, 3)} m²`;
}
