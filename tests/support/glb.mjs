// Reads a level back from its bytes.

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };

/** Each node by its name: its attributes as lists of vectors, its `triangles`, and its `texture` as a PNG. */
export function readGlb(bytes) {
  const end = 20 + bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, end));
  const view = (index) => {
    const { byteOffset, byteLength } = gltf.bufferViews[index];
    return bytes.subarray(end + 8 + byteOffset, end + 8 + byteOffset + byteLength);
  };
  const vectors = (index, List = Float32Array, width = WIDTHS[gltf.accessors[index].type]) => {
    const numbers = new List(new Uint8Array(view(gltf.accessors[index].bufferView)).buffer);
    return Array.from({ length: numbers.length / width }, (_, i) => [...numbers.subarray(width * i, width * (i + 1))]);
  };
  const nodeOf = ({ mesh, extensions }) => {
    if (mesh === undefined) {
      return { POSITION: [], triangles: [] };
    }
    const [{ attributes, indices, material }] = gltf.meshes[mesh].primitives;
    const all = Object.entries({ ...attributes, ...extensions?.EXT_mesh_gpu_instancing.attributes });
    const texture = gltf.textures[gltf.materials[material].pbrMetallicRoughness.baseColorTexture?.index];
    return {
      ...Object.fromEntries(all.map(([name, index]) => [name, vectors(index)])),
      triangles: vectors(indices, Uint32Array, 3),
      texture: texture && view(gltf.images[texture.source].bufferView),
    };
  };
  return Object.fromEntries(gltf.nodes.map((node) => [node.name, nodeOf(node)]));
}
