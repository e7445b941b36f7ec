// Runs a Python file under Pyodide with NumPy: node pyodide_host.mjs CACHE FOLDER. FOLDER is mounted at /run.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [cache, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(cache, "node_modules", "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide();
const wheel = readdirSync(cache).find((name) => name.startsWith("numpy-"));
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(new Uint8Array(readFileSync(join(cache, wheel))), "wheel", { extractDir });
pyodide.mountNodeFS("/run", folder);
try {
  pyodide.runPython("import runpy, sys; sys.path.insert(0, '/run'); runpy.run_path('/run/driver.py')");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
