import { type IUniform, type Material, ShaderChunk } from "three";
import { uniforms } from "./settings";

export interface Patch {
  name: string;
  uniforms?: Record<string, IUniform>;
  /** Declarations and functions, and code to add after three.js's own named chunks. */
  vertex?: [string, Record<string, string>];
  fragment?: [string, Record<string, string>];
  /** Reads colours and normals within each triangle. Multisampling reads past a thin one's edges. */
  centroid?: boolean;
}

function patchSource(source: string, change: Patch["vertex"]): string {
  if (!change) return source;
  let patched = source.replace("void main", `${change[0]}\n$&`);
  for (const [chunk, code] of Object.entries(change[1])) {
    patched = patched.replace(`#include <${chunk}>`, `$&\n${code}`);
  }
  return patched;
}

function withCentroids(source: string): string {
  return source.replace(
    /#include <((?:color|normal)_pars_\w+)>/g,
    (_, name: keyof typeof ShaderChunk) =>
      ShaderChunk[name].replaceAll("varying", "centroid varying"),
  );
}

/** Adds to a built-in material's shaders, which keeps its lights, shadows and haze. */
export function patched<Kind extends Material>(material: Kind, ...patches: Patch[]): Kind {
  material.customProgramCacheKey = () => patches.map((patch) => patch.name).join();
  material.onBeforeCompile = (shader) => {
    for (const patch of patches) {
      Object.assign(shader.uniforms, uniforms, patch.uniforms);
      shader.vertexShader = patchSource(shader.vertexShader, patch.vertex);
      shader.fragmentShader = patchSource(shader.fragmentShader, patch.fragment);
      if (!patch.centroid) continue;
      shader.vertexShader = withCentroids(shader.vertexShader);
      shader.fragmentShader = withCentroids(shader.fragmentShader);
    }
  };
  return material;
}
