// The page's address holds the whole view: ?<the tiles' query>#zoom/lat/lon/bearing/pitch[/3d][/labels][/place=id]

import { roundView } from "./camera.js";
import { DEFAULT_LAYER, SATELLITE_LAYER, urlOf } from "./query.js";

/** @import { View } from "./camera.js" */
/** @import { Parameter } from "./catalog.js" */
/** @import { Query } from "./query.js" */

/** @typedef {{query: Query, view?: View, solid: boolean, labels?: boolean, place?: number}} Address */

/** What an address with no parameters shows. */
const OPENING = { world: "tellus", layer: SATELLITE_LAYER };

/** A part of the fragment that is not one of its numbers. */
const OPTION = /^(3d|labels|place=.*)$/;

/**
 * Each parameter goes under its own name. Unknown names stay, for the server to pass through or
 * refuse. Like the server, it ignores the case of ASCII letters alone.
 * @param {URLSearchParams} search
 * @param {Parameter[]} parameters
 * @returns {Query}
 */
function parseQuery(search, parameters) {
  /** @type {Query} */
  const known = {};
  /** @type {Query} */
  const others = {};
  for (const [key, value] of search) {
    const typed = key.trim().toLowerCase();
    const parameter = parameters.find(({ name, alias }) => typed === name || typed === alias);
    if (!parameter) {
      others[key.trim()] = value;
    } else if (!parameter.chosenByMap) {
      known[parameter.name] = value.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    }
  }
  const terrain = Object.keys(known).length > 0 ? known : OPENING;
  return { ...terrain, layer: terrain.layer || DEFAULT_LAYER, ...others };
}

/**
 * @param {string} href
 * @param {Parameter[]} parameters
 * @returns {Address}
 */
export function parseAddress(href, parameters) {
  const { searchParams, hash } = new URL(href);
  const query = parseQuery(searchParams, parameters);
  const parts = hash.slice(1).split("/");
  const [zoom, lat, lon, bearing = 0, pitch = 0] = parts.filter((part) => !OPTION.test(part)).map(Number);
  const isView = [zoom, lat, lon, bearing, pitch].every(Number.isFinite) && Math.abs(lat) <= 90;
  const place = hash.match(/\bplace=(\d+)/)?.[1];
  return {
    query,
    view: isView ? { zoom, lat, lon, bearing, pitch } : undefined,
    solid: isView && parts.includes("3d"),
    labels: parts.includes("labels"),
    place: place ? Number(place) : undefined,
  };
}

/** @param {Address} address */
export function formatAddress({ query, view, solid, labels, place }) {
  if (!view) {
    return urlOf("", query);
  }
  const { zoom, lat, lon, bearing, pitch } = roundView(view);
  const options = [solid && "3d", labels && "labels", place !== undefined && `place=${place}`].filter(Boolean);
  return `${urlOf("", query)}#${[zoom, lat, lon, bearing, pitch, ...options].join("/")}`;
}
