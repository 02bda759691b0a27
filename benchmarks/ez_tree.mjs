// Times the peer, ez-tree, growing its Oak Medium from each seed given on the command line.
// It loads its textures on import, which outside a browser needs this much of a document.
globalThis.document = {
  createElementNS: () => ({ addEventListener() {}, removeEventListener() {} }),
};
const { Tree } = await import("@dgreenheck/ez-tree");

const WARM_UP_TREES = 60;
const tree = new Tree();
tree.loadPreset("Oak Medium");

function grow(seed) {
  tree.options.seed = seed;
  const start = performance.now();
  tree.generate();
  return performance.now() - start;
}

for (let seed = 0; seed < WARM_UP_TREES; seed++) grow(seed);
const milliseconds = process.argv.slice(2).map((seed) => grow(Number(seed)));
console.log(JSON.stringify({ milliseconds, triangles: tree.triangleCount }));
