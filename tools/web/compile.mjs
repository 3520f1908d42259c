// Copies in.zip to out.zip, with bytecode in place of each module. Only Pyodide's Python can make it.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(`${process.argv[2]}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // a sixth smaller
pyodide.FS.writeFile("in.zip", readFileSync("in.zip"));
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

with ZipFile("in.zip") as source, ZipFile("out.zip", "w") as target:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            level = 0 if "pyodide" in name else 2  # Pyodide reads its own docstrings
            code = compile(data, name, "exec", optimize=level)
            name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        target.writestr(name, data)
`);
writeFileSync("out.zip", pyodide.FS.readFile("out.zip"));
