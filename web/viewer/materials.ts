import {
  type Material,
  type Mesh,
  MeshBasicMaterial,
  MeshDepthMaterial,
  MeshLambertMaterial,
  type MeshStandardMaterial,
} from "three";
import waterSource from "./shaders/water.glsl";
import windSource from "./shaders/wind.glsl";
import { HORIZON } from "./sky";

/** Seconds, shared by every shader. */
export const clock = { value: 0 };

function withWind<Kind extends Material>(material: Kind, sway: number): Kind {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { time: clock, sway: { value: sway } });
    shader.vertexShader = shader.vertexShader
      .replace("void main", `uniform float time, sway;\nattribute vec2 motion;\n${windSource}\n$&`)
      .replace(
        "#include <begin_vertex>",
        `$&
        vec3 wind = seedscapeWind(motion, position, instanceMatrix[3].xyz, sway, time);
        transformed += wind * sway * mat3(instanceMatrix);`,
      );
  };
  return material;
}

/** Light comes through a petal or leaf, so its far side is lit nearly as its near side is. */
function withTranslucency(material: Material): void {
  const before = material.onBeforeCompile;
  material.customProgramCacheKey = () => "translucent";
  material.onBeforeCompile = (shader, renderer) => {
    before(shader, renderer);
    shader.fragmentShader = shader.fragmentShader.replace(
      "#include <normal_fragment_maps>",
      "normal = normalize(normal + viewMatrix[1].xyz * 0.9 + vec3(0.0, 0.0, 0.35));",
    );
  };
}

function water(): Material {
  const material = new MeshLambertMaterial({ transparent: true });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, { time: clock, sky: { value: HORIZON } });
    const shared = "varying vec4 flow;\nvarying vec3 toEye;\n";
    shader.vertexShader = shader.vertexShader
      .replace("void main", `${shared}attribute vec2 motion;\n$&`)
      .replace(
        "#include <begin_vertex>",
        "$&\nflow = vec4(uv, motion);\ntoEye = cameraPosition - position;",
      );
    shader.fragmentShader = shader.fragmentShader
      .replace("void main", `${shared}uniform float time;\nuniform vec3 sky;\n${waterSource}\n$&`)
      .replace(
        "#include <color_fragment>",
        "diffuseColor = seedscapeWater(flow.xy, flow.zw, normalize(toEye), sky, time);",
      );
  };
  return material;
}

/** Gives a mesh from the file the viewer's matte finish, wind and water. */
export function dress(mesh: Mesh, sway: number): void {
  const loaded = mesh.material as MeshStandardMaterial | MeshBasicMaterial;
  const motion = mesh.geometry.getAttribute("uv1");
  if (motion) mesh.geometry.setAttribute("motion", motion);
  mesh.receiveShadow = true;
  if (loaded.name === "water") {
    mesh.material = water();
    return;
  }
  const { map, alphaTest, side, vertexColors } = loaded;
  if (map) map.anisotropy = 4;
  const Finish = loaded instanceof MeshBasicMaterial ? MeshBasicMaterial : MeshLambertMaterial;
  mesh.material = new Finish({ map, alphaTest, side, vertexColors });
  mesh.castShadow = loaded.name !== "grass" && loaded.name !== "stage";
  if (motion && sway) {
    withWind(mesh.material, sway);
    mesh.customDepthMaterial = withWind(new MeshDepthMaterial({ map, alphaTest }), sway);
    if (loaded.name === "petals") withTranslucency(mesh.material);
  }
}
