// The build serves the npm package's scripts beside the page's modules. This tells the type checker so.
export * from "../../wasm/package/pool.js";
