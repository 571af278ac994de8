// The build serves MapLibre beside the page's modules. This tells the type checker so.
export * from "maplibre-gl";
