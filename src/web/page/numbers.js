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
