// Reads a level from files that were dropped or picked. Nothing is fetched.

import { Box3, LoadingManager, Mesh, MeshStandardMaterial, Vector3, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import type { Level, SourceLevel } from './level.js';
import { parseObj } from './obj.js';

const endingOf = (name: string) => name.slice(name.lastIndexOf('.')).toLowerCase();
const draco = new DRACOLoader();

// A .gltf file names its buffers, which must have come with it.
async function readGltf(file: File, companions: File[]): Promise<Object3D> {
  const addresses: string[] = [];
  const manager = new LoadingManager().setURLModifier((url) => {
    if (url.startsWith('data:')) return url;
    const name = decodeURIComponent(url.split(/[/\\]/).at(-1) ?? '');
    const companion = companions.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!companion) throw new Error(`it needs ${name}, so open the two together`);
    addresses.push(URL.createObjectURL(companion));
    return addresses[addresses.length - 1];
  });
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => {
    parser.assignTexture = () => Promise.resolve(null); // The level is drawn in plain clay.
    return { name: 'no textures' };
  });
  try {
    return (await loader.parseAsync(await file.arrayBuffer(), '')).scene;
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError)
      throw new Error('it is not glTF, or is cut short', { cause: error });
    throw error;
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
  }
}

function levelOf(name: string, scenery: Object3D): SourceLevel {
  const solids: Mesh[] = [];
  scenery.traverseVisible((object) => {
    if (object instanceof Mesh) solids.push(object as Mesh);
  });
  for (const mesh of solids) {
    const { side } = [mesh.material].flat()[0];
    mesh.material = new MeshStandardMaterial({ color: 0xc9c2b6, roughness: 0.95, flatShading: true, side });
    mesh.castShadow = mesh.receiveShadow = true;
  }
  const width = new Box3().setFromObject(scenery).getSize(new Vector3()).length();
  if (!(width > 0)) throw new Error('it has no triangles, or some that are not numbers');
  // Few levels are under 5 m or over 400 m across, so one that seems to be has other units.
  const metre = width > 5 && width < 400 ? 1 : 10 ** Math.round(Math.log10(width / 100));
  return { name, scenery, solids, marks: {}, doorLeaves: new Map(), metre };
}

export function mainFileOf(files: File[]): File {
  return files.find(({ name }) => ['.glb', '.gltf', '.obj', '.taut'].includes(endingOf(name))) ?? files[0];
}

export async function readLevel(file: File, companions: File[]): Promise<Level> {
  switch (endingOf(file.name)) {
    case '.taut':
      return { name: file.name, file: new Uint8Array(await file.arrayBuffer()) };
    case '.obj':
      return levelOf(file.name, parseObj(await file.text()));
    case '.glb':
    case '.gltf':
      return levelOf(file.name, await readGltf(file, companions));
    default:
      throw new Error('the playground takes .glb, .gltf, .obj and .taut files');
  }
}
