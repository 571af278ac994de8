// The island as the three.js recipe of docs/engines.md loads it, with a sea, a sun and a camera.
import { launch } from "./browser.mjs";
import { EXAMPLES, loadIsland } from "./island.mjs";
import { startDaemon } from "../support/daemon.mjs";

/** Runs in the page. */
async function photograph({ THREE, tile, island }, { width, height, from, to }) {
  // The sea shows the world"s own colours, unshaded, and their edge runs on to the horizon.
  const reach = 12;
  const colours = `${tile}&layer=relief&exaggeration=0&size=1024`;
  const map = await new THREE.TextureLoader().loadAsync(colours);
  map.colorSpace = THREE.SRGBColorSpace;
  map.center.setScalar(0.5);
  map.repeat.setScalar(reach);
  const side = reach * island.geometry.parameters.width;
  const water = new THREE.PlaneGeometry(side, side, 32, 32).rotateX(-Math.PI / 2);
  const sea = new THREE.Mesh(water, new THREE.MeshBasicMaterial({ map }));
  for (const texture of [map, island.material.map, island.material.normalMap]) {
    texture.anisotropy = 8;
  }

  const sun = new THREE.DirectionalLight("#fff4e0", 3.6);
  sun.position.set(-5, 4, 1.5);
  const scene = new THREE.Scene().add(island, sea, sun, new THREE.AmbientLight("#b4ccff", 1));
  scene.background = new THREE.Color("#c4dcee");
  scene.fog = new THREE.Fog(scene.background, 5000, 42000);

  const camera = new THREE.PerspectiveCamera(26, width / height, 500, 60000);
  camera.position.set(...from);
  camera.lookAt(...to);
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}

/** A PNG"s bytes. */
export async function islandPicture() {
  const daemon = await startDaemon(EXAMPLES);
  const browser = await launch();
  try {
    const { recipe } = await loadIsland(browser, daemon.url);
    const view = { width: 2560, height: 1120, from: [-900, 2700, 7100], to: [0, -130, 450] };
    return Buffer.from((await recipe.evaluate(photograph, view)).split(",")[1], "base64");
  } finally {
    await Promise.all([browser.close(), daemon.stop()]);
  }
}
