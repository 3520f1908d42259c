// A pack is a gzipped tar file, under a name that no host will unzip on the way. The browser
// inflates it while Pyodide is still starting, in a tenth of the time that Python would take.

const BLOCK = 512;

export async function fetchPack(url) {
  const inflated = (await fetch(url)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/** Write a pack's files into a folder of Pyodide's file system. */
export function unpack({ FS }, tar, folder) {
  const field = (from, length) => new TextDecoder().decode(tar.subarray(from, from + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const [path, size] = [`${folder}/${field(at, 100)}`, parseInt(field(at + 124, 12), 8)];
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}
